//! What a solver returns.

use grid_core::{BitGrid, Status};

use crate::bound::Bound;

/// A plan and how much is proven about it, or a certificate that there is none. With the feature
/// `serde`, it is saved as `gridsolve solve --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    nullity: usize,
    outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Outcome {
    Plan { presses: BitGrid, count: u64, bound: Bound },
    Certificate(BitGrid),
}

impl Solution {
    pub(crate) fn new(nullity: usize, presses: BitGrid, bound: Bound) -> Self {
        let count = presses.count_ones();
        let bound = bound.beside(count);
        Self { nullity, outcome: Outcome::Plan { presses, count, bound } }
    }

    /// The plan with its presses and its bound, unless there is none.
    pub(crate) fn found(&self) -> Option<(u64, Bound, &BitGrid)> {
        let Outcome::Plan { presses, count, bound } = &self.outcome else { return None };
        Some((*count, *bound, presses))
    }

    pub(crate) fn unsolvable(nullity: usize, certificate: BitGrid) -> Self {
        Self { nullity, outcome: Outcome::Certificate(certificate) }
    }

    /// The [plan](Self::plan), without copying it: a large board's takes up to 128 MiB.
    pub fn into_plan(self) -> Option<BitGrid> {
        match self.outcome {
            Outcome::Plan { presses, .. } => Some(presses),
            Outcome::Certificate(_) => None,
        }
    }

    /// The plan's number of presses, or `None` if there is no solution.
    pub fn answer(&self) -> Option<u64> {
        match self.outcome {
            Outcome::Plan { count, .. } => Some(count),
            Outcome::Certificate(_) => None,
        }
    }

    /// The cells to press, or `None` if there is no solution.
    ///
    /// Where it [is the least](Self::is_least) of the minimal ones, it is the same on every run, by
    /// either method, at any thread count and on any processor.
    pub fn plan(&self) -> Option<&BitGrid> {
        match &self.outcome {
            Outcome::Plan { presses, .. } => Some(presses),
            Outcome::Certificate(_) => None,
        }
    }

    /// If there is no solution: cells of which every press toggles an even number, while an odd
    /// number of them must change. [`Board::check_certificate`](crate::Board::check_certificate)
    /// confirms it.
    pub fn certificate(&self) -> Option<&BitGrid> {
        match &self.outcome {
            Outcome::Plan { .. } => None,
            Outcome::Certificate(cells) => Some(cells),
        }
    }

    /// How much is proven.
    pub fn status(&self) -> Status {
        match self.outcome {
            Outcome::Plan { count, bound, .. } => bound.status(count),
            Outcome::Certificate(_) => Status::Impossible,
        }
    }

    /// Whether the answer is proven: no plan is shorter, or there is none at all.
    pub fn is_optimal(&self) -> bool {
        self.answer() == self.bound()
    }

    /// Whether the plan is proven to be the least of the minimal ones, read row by row as a string.
    ///
    /// An optimal plan is, unless the search ended between proving the count and settling the tie.
    pub fn is_least(&self) -> bool {
        matches!(self.outcome, Outcome::Plan { count, bound, .. } if bound.settles(count))
    }

    /// No plan has fewer presses than this. It equals the answer exactly when that is proven.
    pub fn bound(&self) -> Option<u64> {
        match self.outcome {
            Outcome::Plan { count, bound, .. } => Some(bound.fewest(count)),
            Outcome::Certificate(_) => None,
        }
    }

    /// A solvable board of this size, holes and rules has 2^nullity solutions.
    pub fn nullity(&self) -> usize {
        self.nullity
    }
}
