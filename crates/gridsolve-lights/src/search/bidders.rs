//! Ranks the methods' bids for one problem.
//!
//! A step's *rank* is all the work that its method will then have done, over the method's share. So
//! the methods get the time in proportion to their shares. A proof ranks at half of its work. Say
//! `fourier` would take a minute, and `meet` has a share of 1: then `meet` has half a minute to find a
//! short plan before `fourier` runs.

use std::fmt;

use super::best::Best;
use super::method::{Bid, Method, Turn, Watch};
use super::methods::METHODS;
use crate::halt::Halt;
use crate::problem::Problem;

const RANK_OF_PROOF: f64 = 0.5;
/// A proof of so little work is taken without hearing the later bids.
const AT_ONCE: f64 = 2e4;
/// No chance is worth its start against a proof that ranks lower than this.
const LEAST_RANK: f64 = 5e4;
/// A step that only gains waits for so long, since most searches end sooner.
const LEAST_RANK_OF_GAIN: f64 = 1e8;
/// What is left of its share to a step that only gains, where a proof is in reach anyway, and the most
/// work that its method then does.
const GAIN_BESIDE_PROOF: f64 = 0.02;
const MOST_BESIDE_PROOF: f64 = 2e8;
/// A method with a smaller share than this gets only so much work to settle a tie.
const LEAST_SHARE_FOR_TIE: f64 = 0.5;
const GLANCE_AT_TIE: f64 = 2e5;
/// A method keeps its rank until it has spent so many times as much, which makes the turns few.
const TURN_GROWTH: f64 = 1.5;

#[derive(Default)]
pub(super) struct Bidders([Bidder; METHODS.len()]);

#[derive(Default)]
struct Bidder {
    method: Option<Box<dyn Method>>,
    is_retired: bool,
    spent: f64,
    /// What it had spent when its turn began.
    ranked: f64,
}

/// The bid that has won.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    method: usize,
    pub(super) rank: f64,
    /// Of its next step.
    pub(super) work: f64,
    /// Whether it has won by its proof.
    pub(super) is_proof: bool,
    /// The cheapest proof that any method has in reach.
    pub(super) proof: Option<f64>,
}

impl Choice {
    pub(super) fn name(&self) -> &'static str {
        METHODS[self.method].name
    }

    pub(super) fn is_at_once(&self) -> bool {
        self.rank <= RANK_OF_PROOF * AT_ONCE
    }

    fn of_proof(method: usize, bid: Bid, proof: f64) -> Self {
        let work = bid.work.min(proof);
        Self { method, rank: RANK_OF_PROOF * proof, work, is_proof: true, proof: Some(proof) }
    }
}

impl Bidders {
    /// `None` if no method has a step that the problem's allowance covers.
    pub(super) fn choose(&mut self, problem: &Problem, best: &Best) -> Option<Choice> {
        let allowance = problem.context.allowance;
        let mut bids = [None; METHODS.len()];
        let mut chosen: Option<Choice> = None;
        for (at, (bidder, listed)) in self.0.iter_mut().zip(&METHODS).enumerate() {
            if bidder.is_retired || !problem.context.allows(listed.name) {
                continue;
            }
            let method = bidder.method.get_or_insert_with(listed.start);
            let Some(bid) = method.bid(problem, best) else { continue };
            bids[at] = Some(bid);
            let Some(proof) = bid.proof.filter(|&proof| proof <= allowance.proof) else { continue };
            let choice = Choice::of_proof(at, bid, proof);
            if choice.is_at_once() {
                return Some(choice);
            } else if chosen.is_none_or(|chosen| choice.rank < chosen.rank) {
                chosen = Some(choice);
            }
        }
        let proof = chosen.and_then(|chosen| chosen.proof);
        for (method, bid) in bids.into_iter().enumerate() {
            let Some(Bid { work, share, may_end, .. }) = bid else { continue };
            let spent = self.0[method].spent;
            let suits_tie =
                may_end && (share >= LEAST_SHARE_FOR_TIE || spent + work < GLANCE_AT_TIE);
            let share = match may_end {
                _ if best.is_cost_proven() && !suits_tie => continue,
                false if proof.is_some() && spent > MOST_BESIDE_PROOF => continue,
                false if proof.is_some() => share * GAIN_BESIDE_PROOF,
                _ => share,
            };
            let wait =
                if may_end { LEAST_RANK } else { LEAST_RANK_OF_GAIN.min(allowance.step / 8.0) };
            let rank = wait + (self.0[method].ranked + work) / share;
            let is_allowed = work < allowance.step && rank.is_finite();
            if is_allowed && chosen.is_none_or(|chosen| rank < chosen.rank) {
                chosen = Some(Choice { method, rank, work, is_proof: false, proof });
            }
        }
        chosen
    }

    /// The only error is that the search was stopped.
    pub(super) fn step(
        &mut self,
        choice: Choice,
        problem: &Problem,
        best: &Best,
        watch: Watch,
    ) -> Result<(), Halt> {
        let bidder = &mut self.0[choice.method];
        let method = bidder.method.as_mut().expect("it has bid");
        let stepped = method.step(problem, &Turn { best, is_proof: choice.is_proof, watch });
        bidder.spent += choice.work;
        if bidder.spent > TURN_GROWTH * bidder.ranked {
            bidder.ranked = bidder.spent;
        }
        if stepped.is_err() {
            *bidder = Bidder { is_retired: true, ..Bidder::default() };
        }
        if stepped == Err(Halt::Stopped) { stepped } else { Ok(()) }
    }
}

/// Why it was chosen.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(METHODS[self.method].purpose)?;
        match self.proof.filter(|_| self.is_proof) {
            Some(0.0) => Ok(()),
            Some(proof) => write!(f, ", which takes about {:.3} ms", proof / 1e6),
            None => write!(f, ", with a step of about {:.3} ms", self.work / 1e6),
        }
    }
}
