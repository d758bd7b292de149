//! The Viterbi algorithm on the code's trellis, pruned by the dual of the linear relaxation.
//!
//! It suits wirings in which a button moves a few lights, however many solutions they have.
//!
//! | Step | Module | What it gives |
//! | --- | --- | --- |
//! | Split each button's cost among its lights | `ascent` | Shares, in floating point. Any are valid |
//! | Let each light reach its goal alone | `dual` | A lower bound, in integers |
//! | Take the buttons along the frontier | `viterbi`, `branches` | The cheapest plans within a beam, and a bound on all others |
//! | Choose among those | `paths` | The least of them, and their number |
//!
//! Each round improves the shares and widens the beam, until the bound passes the best plan. Lights
//! that no chain of buttons joins are searched apart, each as a `component`.

mod ascent;
mod branches;
mod component;
mod dual;
mod paths;
#[cfg(test)]
mod tests;
mod viterbi;
mod whole;

use std::sync::Arc;

use whole::Trellis;

use crate::algebra::modular::{Frontier, Ring};
use crate::halt::Halt;
use crate::problem::Problem;
use crate::problem::links::{Extent, Links};
use crate::problem::tariff::Price;
use crate::search::best::Best;
use crate::search::method::{Bid, FAIR, LIKELY, Method, SLIM, Turn};

/// The most links times colours. It also keeps every sum of shares within 64 bits.
const MOST_SHARES: usize = 1 << 24;
/// Putting the buttons in order, and setting the components up.
const ORDERING_PER_LINK: f64 = 200.0;
const START_PER_LINK: f64 = 10.0;
/// Its first rounds are too narrow to judge it by. After those, its share is so many times less
/// while it is not promising.
const FREE_ROUNDS: usize = 2;
const HANDICAP: f64 = 8.0;

/// One component of a wiring.
struct Graph {
    ring: Ring,
    frontier: Arc<Frontier>,
    /// By button.
    prices: Arc<[Price]>,
}

impl Graph {
    fn colours(&self) -> usize {
        self.ring.modulus().into()
    }
}

#[derive(Default)]
pub(super) struct ByTrellis {
    trellis: Option<Trellis>,
    rounds: usize,
    /// The cost of the last plan that it was offered.
    offered: Option<u64>,
}

/// Before it has shown anything. The shares are fitted to the `sweep` benchmark.
fn usual_share(problem: &Problem, extent: Extent) -> f64 {
    if problem.is_board_like() {
        // A board is either lightly scrambled or out of its reach, and the information sets do the first.
        let has_rival = problem.colours() == 2 && problem.tariff.is_none();
        return if has_rival { SLIM } else { FAIR };
    }
    match extent {
        _ if extent.is_sparse || problem.tariff.is_some() => LIKELY,
        _ if extent.has_few_lights() => 0.7,
        _ => FAIR,
    }
}

impl Method for ByTrellis {
    fn bid(&mut self, problem: &Problem, best: &Best) -> Option<Bid> {
        let fits = |extent: &Extent| extent.links * usize::from(problem.colours()) <= MOST_SHARES;
        let extent = problem.extent().filter(fits)?;
        let usual = usual_share(problem, extent);
        let Some(trellis) = &mut self.trellis else {
            let per_link = if extent.width.is_some() { START_PER_LINK } else { ORDERING_PER_LINK };
            return Some(Bid::chance(per_link * extent.links as f64, usual));
        };
        if self.offered.replace(best.cost()) != Some(best.cost()) {
            best.plan()
                .iter()
                .for_each(|plan| trellis.offer(&plan.times(problem.links().moves.len())));
        }
        let is_close = trellis.bound().0 >= best.ceiling() - best.ceiling() / 4;
        let share = match self.rounds {
            1.. if is_close || trellis.leads() => {
                if extent.has_few_lights() {
                    usual
                } else {
                    LIKELY
                }
            }
            FREE_ROUNDS.. => usual / HANDICAP,
            _ => usual,
        };
        Some(Bid::chance(trellis.next_work(), share).or_proof(trellis.most_work()))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let Some(trellis) = &mut self.trellis else {
            let Links { moves, changes, usable } = problem.links();
            let frontiers = usable.frontiers(moves, changes.len(), problem.context.run)?;
            let prices = (0..moves.len()).map(|button| problem.price(button)).collect();
            let trellis = Trellis::new(problem.ring, frontiers, prices, changes, problem.memory);
            self.trellis = Some(trellis.ok_or(Halt::TooLarge)?);
            return Ok(());
        };
        self.rounds += 1;
        let finished = trellis.round(turn.best.ceiling(), &|| turn.poll());
        // The components that were finished count, however the round ended.
        trellis.plan().into_iter().for_each(|plan| turn.best.offer(problem.plan(plan)));
        turn.best.raise(trellis.bound());
        if turn.best.is_settled() {
            turn.best.settle(trellis.count());
        }
        finished
    }
}
