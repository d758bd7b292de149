//! Belief propagation. It needs no elimination, finds short plans on large sparse wirings, and proves
//! nothing.
//!
//! | Step | Module | What it does |
//! | --- | --- | --- |
//! | Min-sum | `messages` | The lights tell their buttons what each number of presses would cost the others |
//! | Reinforcement | `messages` | Each button leans more and more on its last belief, until all agree |
//! | Mending | `mending` | Puts the last wrong lights right, by short chains of presses |
//! | Crossover | `crossover` | Takes the better of the new plan and the best, wherever they differ |
//!
//! The first attempt has no reinforcement, which suits a light scramble. Each later one leans more
//! slowly, and has other noise to break its ties.

mod crossover;
mod mending;
mod messages;

use messages::{Messages, Network};

use crate::halt::Halt;
use crate::problem::{Ask, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, FAIR, LIKELY, Method, SLIM, Turn};

/// The first attempt ends after so many rounds that bring it no closer.
const PATIENCE: usize = 6;
/// How much more of its last belief a button leans on in each round of the second attempt. Each
/// attempt after that has a share of the one before, and after so many they begin again.
const FIRST_HASTE: f32 = 0.01;
const SLOWING: f32 = 0.7;
const SPEEDS: u64 = 12;
/// Once a button leans on this much of its belief, little changes any more.
const MOST_LEANING: f32 = 0.4;
const WORK_PER_LINK: f64 = 20.0;
const WORK_PER_BRANCH: f64 = 2.5;
/// Several rounds make a step, where they are quicker than this.
const LEAST_STEP: f64 = 5e4;
/// The trellis has few states where fewer lights are open than this.
const NARROW: usize = 64;
/// A message and its copies, for each link and colour.
const BYTES_PER_MESSAGE: usize = 16;

#[derive(Default)]
pub(super) struct Belief {
    state: Option<(Network, Messages)>,
    attempt: u64,
    round: usize,
    /// The fewest wrong lights of this attempt, and the round that had them.
    closest: Option<(usize, usize)>,
    /// The attempts since the last that gave a better plan.
    misses: u32,
    /// Whether the first attempt left no light wrong. Later ones then seldom do better.
    has_converged: bool,
}

fn work_of_round(problem: &Problem, links: usize) -> f64 {
    links.max(1) as f64 * WORK_PER_BRANCH * f64::from(problem.colours()).powi(2)
}

impl Belief {
    /// Its share of the time shrinks while it gains nothing.
    fn earned(&self) -> f64 {
        let share = if self.has_converged { SLIM } else { 4.0 * LIKELY };
        share / (1.0 + f64::from(self.misses) / 4.0)
    }

    fn haste(&self) -> f32 {
        let slowed = |later: u64| FIRST_HASTE * SLOWING.powi((later % SPEEDS) as i32);
        self.attempt.checked_sub(1).map_or(0.0, slowed)
    }

    /// Counts a round that has left so many lights `wrong`, and says whether the attempt is over.
    fn is_over(&mut self, wrong: usize) -> bool {
        let closest =
            self.closest.map_or((wrong, self.round), |closest| closest.min((wrong, self.round)));
        self.closest = Some(closest);
        wrong == 0
            || match self.attempt {
                0 => self.round >= closest.1 + PATIENCE,

                _ => self.haste() * self.round as f32 >= MOST_LEANING,
            }
    }
}

impl Method for Belief {
    fn bid(&mut self, problem: &Problem, best: &Best) -> Option<Bid> {
        let extent = problem.extent().filter(|extent| extent.is_sparse)?;
        let bytes = extent.links.saturating_mul(BYTES_PER_MESSAGE * usize::from(problem.colours()));
        if problem.ask == Ask::Count || best.is_cost_proven() || bytes > problem.memory.max(1 << 20)
        {
            return None;
        }
        let start = if self.state.is_none() { WORK_PER_LINK * extent.links as f64 } else { 0.0 };
        let work = start + work_of_round(problem, extent.links).max(LEAST_STEP);
        let is_narrow = extent.width.is_none_or(|width| width < NARROW);
        let has_legal_plan = best.cost() <= best.ceiling();
        Some(match self.attempt {
            _ if problem.is_board_like() => Bid::gain(work, SLIM),
            _ if is_narrow && has_legal_plan => {
                Bid::gain(work, FAIR / (2.0 + f64::from(self.misses)))
            }
            // A first attempt that succeeds is usually proven by the next bound.
            0 => Bid::chance(work, if has_legal_plan { FAIR } else { LIKELY }),
            _ if !has_legal_plan => Bid::gain(work, 2.0 * LIKELY),
            _ => Bid::gain(work, self.earned()),
        })
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let poll = || turn.poll();
        let (network, mut messages) = self.state.take().unwrap_or_else(|| {
            let network = Network::of(problem);
            let messages = Messages::new(&network, 0, false);
            (network, messages)
        });
        let rounds = (LEAST_STEP / work_of_round(problem, network.links())).ceil() as usize;
        for _ in 0..rounds {
            self.round += 1;
            let wrong = messages.round(&network, self.haste() * self.round as f32, &poll)?;
            if self.is_over(wrong) {
                let before = turn.best.cost();
                offer(&network, &messages, problem, turn)?;
                self.misses = if turn.best.cost() < before { 0 } else { self.misses + 1 };
                self.has_converged |= self.attempt == 0 && wrong == 0;
                (self.attempt, self.round, self.closest) = (self.attempt + 1, 0, None);
                messages =
                    Messages::new(&network, self.attempt, turn.best.cost() > turn.best.ceiling());
                break;
            }
        }
        self.state = Some((network, messages));
        poll()
    }
}

/// Makes a plan of an attempt, if its wrong lights can be mended.
fn offer(
    network: &Network,
    messages: &Messages,
    problem: &Problem,
    turn: &Turn,
) -> Result<(), Halt> {
    let Some(mut plan) =
        mending::mended(network, messages.plan.clone(), messages.missing.clone(), &|| turn.poll())?
    else {
        return Ok(());
    };
    if let Some(best) = turn.best.plan() {
        let other = best.times(plan.len());
        crossover::improve(network, &mut plan, &other, problem.tariff);
    }
    turn.best.offer(problem.plan(plan));
    Ok(())
}
