//! Meets in the middle, which suits few presses among many buttons.
//!
//! Write a plan as its buttons in rising order, such as `3 17 17 40`. A table holds what each
//! possible second half does to the lights. Each first half then asks it for what is still missing.
//! Four presses among 300 buttons take 2 × 45,150 steps, and not 344 million.
//!
//! Of two plans of one length the least presses later buttons, so its list is the greater. Halves are
//! therefore taken from the greatest down, and the first that meet are the answer.

mod halves;
mod lanes;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use halves::{Halves, STEPS_PER_POLL};

use crate::bound::Bound;
use crate::halt::Halt;
use crate::problem::links::Extent;
use crate::problem::{Ask, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, FAIR, LIKELY, Method, Standing, Turn};

/// The bits of a row of the table that name its buttons.
const BITS_PER_HALF: u32 = 48;
/// Before its first step it hashes what each button does.
const START: f64 = 2e3;
const WORK_PER_LINK: f64 = 10.0;
/// An insertion and a look-up, in a table that fits the cache and in one that does not.
const CACHE_BYTES: f64 = 4e6;
const IN_CACHE: (f64, f64) = (30.0, 5.0);
const IN_MEMORY: (f64, f64) = (70.0, 12.0);
/// Beyond this, work is as good as endless.
const ENDLESS: f64 = 1e30;

/// A step tries the plans with as many presses as the bound. It counts presses, so it takes no costs.
#[derive(Default)]
pub(super) struct Meet {
    halves: Option<Halves>,
    /// The presses of the halves in its table.
    tabled: Option<u64>,
    /// That of the step which it last bid for.
    share_of_proof: f64,
}

/// How many of so many `presses` go into the table.
fn half(problem: &Problem, buttons: usize, presses: u64) -> u64 {
    let widest = u64::from(BITS_PER_HALF / (buttons.ilog2() + 1)).min(presses / 2);
    let bytes = |half| TableSize::of(choices(buttons, half, problem.colours())).bytes();
    (0..=widest).rev().find(|&half| bytes(half) <= problem.memory as f64).unwrap_or(0)
}

/// The work of trying so many `presses`, after a step that has left this table.
fn work(problem: &Problem, buttons: usize, presses: u64, tabled: &mut Option<u64>) -> f64 {
    let choices = |presses| choices(buttons, presses, problem.colours());
    let half = half(problem, buttons, presses);
    let is_cached = TableSize::of(choices(half)).bytes() < CACHE_BYTES;
    let (per_insertion, per_lookup) = if is_cached { IN_CACHE } else { IN_MEMORY };
    let insertions = if tabled.replace(half) == Some(half) { 0.0 } else { choices(half) };
    // In two colours, the way to a list of most of the buttons leads through all the shorter ones.
    let first = if problem.colours() == 2 {
        (presses - half).min(buttons as u64 / 2)
    } else {
        presses - half
    };
    insertions * per_insertion + choices(first) * per_lookup
}

impl Method for Meet {
    fn bid(&mut self, problem: &Problem, best: &Best) -> Option<Bid> {
        let applies = |extent: &Extent| {
            extent.buttons > 0 && problem.tariff.is_none() && problem.ask != Ask::Count
        };
        let extent = problem.extent().filter(applies)?;
        let start =
            if self.halves.is_none() { START + WORK_PER_LINK * extent.links as f64 } else { 0.0 };
        let mut tabled = self.tabled;
        // Without a plan there may be no end.
        let most = best.ceiling().min(extent.buttons as u64 * u64::from(problem.colours() - 1));
        let mut steps = (best.bound().0..=most)
            .map(|presses| work(problem, extent.buttons, presses, &mut tabled));
        let next = start + steps.next()?;
        let in_reach =
            |sum: f64, work| Some(sum + work).filter(|&sum| sum <= problem.context.allowance.proof);
        let proof = in_reach(0.0, next).and_then(|next| steps.try_fold(next, in_reach));
        self.share_of_proof = proof.map_or(0.0, |proof| next / proof.max(1.0));
        // On a sparse wiring the trellis nearly always wins.
        let share = if extent.is_sparse && !extent.has_few_lights() { FAIR } else { LIKELY };
        Some(Bid::chance(next, share).or_proof(proof))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let links = problem.links();
        let Bound(presses) = turn.best.bound();
        let buttons = links.moves.len() - links.usable.left_out();
        let half = half(problem, buttons, presses);
        let steps = choices(buttons, presses - half, problem.colours());
        let share_of_proof = self.share_of_proof;
        self.tabled = Some(half);
        let halves = self.halves.get_or_insert_with(|| Halves::new(problem.ring, links));
        let polls = AtomicU64::new(0);
        let poll = || {
            let done = (polls.fetch_add(1, Relaxed) * STEPS_PER_POLL as u64) as f64 / steps;
            let share = done.min(1.0) * share_of_proof;
            (turn.watch)(Standing { cost: turn.best.cost(), bound: Bound::NONE, share })
        };
        match halves.plan_of(links, presses, half, &poll)? {
            Some(plan) => {
                turn.best.offer(problem.plan(plan));
                turn.best.settle(None);
            }
            None => turn.best.raise(Bound(presses + 1)),
        }
        Ok(())
    }
}

/// The words of the table. Both are powers of two.
struct TableSize {
    rows: u64,
    filter: u64,
}

impl TableSize {
    /// At most half of the rows are used, and each half has 16 bits of the filter or more.
    fn of(halves: f64) -> Self {
        // No more of them could be named.
        let halves = (halves.round() as u64).min(1 << BITS_PER_HALF);
        Self {
            rows: (2 * halves + 2).next_power_of_two(),
            filter: halves.div_ceil(4).next_power_of_two(),
        }
    }

    fn bytes(&self) -> f64 {
        8.0 * (self.rows + self.filter) as f64
    }
}

/// The ways to make so many presses. In two colours no button is pressed twice.
pub(super) fn choices(buttons: usize, presses: u64, colours: u8) -> f64 {
    let buttons = buttons as f64;
    let places = if colours == 2 { buttons } else { buttons + presses as f64 - 1.0 };
    let chosen = (presses as f64).min(places - presses as f64);
    let mut ways = if chosen < 0.0 { 0.0 } else { 1.0 };
    for taken in 0..chosen as u64 {
        ways *= (places - taken as f64) / (taken + 1) as f64;
        if ways > ENDLESS {
            break;
        }
    }
    ways
}
