//! Turns 2^d steps into about 2^(d/2).
//!
//! Split the cells four ways by the parity of row and column. Often each quarter's presses depend on
//! only about d/2 bits, its *state*, so a small transform lists the states with the best scores. A
//! quarter's *score* is its cells less twice its presses. The states of any two quarters then fix a
//! solution, and if a ≥ b are a solution's two best scores, it scores at most a + 3b in all.
//!
//! ```text
//! 0 1 0 1 0        b ▲     ╱        Pairs are walked from the highest a + 3b down,
//! 2 3 2 3 2          │   ╱▓▓        until that falls below the best solution's score.
//! 0 1 0 1 0          │ ╱░░▒▓▓
//! 2 3 2 3 2          ╱░░░░░░░▒▓     ▓ walked   ▒ next   ░ listed, and never needed
//! 0 1 0 1 0          └──────────► a
//! ```
//!
//! The dimensions are measured, not assumed: where two quarters' spans overlap, only states that
//! agree are paired, and where they fall short, every value of the missing bits is tried.

mod filter;
mod linear;
mod list;
mod pairing;
mod quarter;
mod scorer;
mod search;
#[cfg(test)]
mod tests;
mod ties;
mod walk;

use std::sync::Mutex;

use pairing::Pairing;
use quarter::{Quarter, View};
use search::Search;
pub(super) use ties::Ties;

use super::symmetry::Symmetry;
use super::terms::{Choice, Terms, spread, total};
use super::{Context, Report, transform};

/// The most dimensions of a quarter, and the most that two together may miss.
const MAX_QUARTER: usize = 48;
const MAX_MISSING: usize = 17;
/// The work of looking one pair up, in words handled.
const WORK_PER_PAIR: f64 = 8.0;

pub(super) struct Quarters {
    dimension: usize,
    /// A solution's score is this, less twice its weight.
    total: i64,
    /// The standard deviation of a quarter's score, if all four were alike.
    spread: f64,
    symmetries: Vec<Symmetry>,
    /// One for each set of quarters that the symmetries take to each other.
    quarters: Vec<Quarter>,
    views: Vec<View>,
    /// Where the lightest solutions are to be counted.
    pub(super) ties: Option<Mutex<Ties>>,
}

impl Quarters {
    /// `symmetries` must be a group, with the identity first.
    pub(super) fn new(terms: &Terms, symmetries: Vec<Symmetry>, context: Context) -> Self {
        let mut quarters = Vec::new();
        let mut views = Vec::<View>::new();
        for (place, terms) in terms.quarters.iter().enumerate() {
            if views.iter().all(|view| view.place != place) {
                let (quarter, own) =
                    Quarter::new(terms, place, quarters.len(), &symmetries, context);
                quarters.push(quarter);
                views.extend(own);
            }
        }
        let total = total(terms.all()) as i64;
        let spread = spread(terms.all()) / 2.0;
        Self {
            dimension: terms.dimension(),
            total,
            spread,
            symmetries,
            quarters,
            views,
            ties: None,
        }
    }

    /// The expected work in words handled, which is infinite where the split does not apply, or
    /// where lists that fit in the memory would be too short.
    pub(super) fn cost(&self, context: Context) -> f64 {
        let fits = |quarter: &Quarter| {
            let needed = quarter.states() * 2f64.powf(-(self.dimension as f64) / 4.0);
            quarter.dimension <= MAX_QUARTER && needed <= self.capacity(context) as f64
        };
        if !self.quarters.iter().all(fits) {
            return f64::INFINITY;
        }
        self.quarters.iter().map(Quarter::cost).sum::<f64>() + self.cost_of_pairs()
    }

    /// On a random board, about a fifteenth of the square root of all solutions for each pairing.
    fn cost_of_pairs(&self) -> f64 {
        let cost = |views: [&View; 2]| {
            let [first, second] = views.map(|view| self.quarters[view.quarter].states());
            let pairs = first * second * 2f64.powf(-(self.dimension as f64) / 2.0) / 15.0;
            pairs * Pairing::work_per_pair(self.dimension, views)
        };
        self.paired_views().map(cost).sum()
    }

    /// The lists take three eighths of the memory, and their filters two.
    fn capacity(&self, context: Context) -> usize {
        context.run.memory() / 8 * 3 / size_of::<u64>() / self.quarters.len()
    }

    /// The view that stands for a place: the first.
    fn view_of(&self, place: usize) -> &View {
        self.views.iter().find(|view| view.place == place).expect("each place has a view")
    }

    /// Some image of any solution has its best score in a listed quarter's own view.
    fn paired_views(&self) -> impl Iterator<Item = [&View; 2]> {
        self.quarters.iter().flat_map(|quarter| {
            let others = self.views.iter().filter(|view| view.place != quarter.place);
            others.map(|other| [self.view_of(quarter.place), other])
        })
    }

    /// Improves `best`, and returns a weight that no unseen solution is under. The search is complete
    /// if that exceeds the best; it ends early if stopped, or out of `budget` or memory.
    pub(super) fn improve(
        &self,
        best: &mut Choice,
        budget: f64,
        context: Context,
        report: Report,
    ) -> u64 {
        let (found, bound) = Search::run(self, *best, budget, context, report);
        *best = found;
        bound
    }

    fn score(&self, choice: Choice) -> i64 {
        self.total - 2 * choice.weight as i64
    }
}
