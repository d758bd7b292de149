//! Plans and solutions.

use grid_core::{Pos, Status, Turns};

/// One step of a plan: an ingredient, turned and put into the kiln.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The ingredient's index, from 0.
    pub ingredient: usize,
    /// How it is turned before it goes in.
    pub turns: Turns,
    /// The kiln cell under its top left corner; the row and the column are 0 or 1.
    pub top_left: Pos,
}

impl Placement {
    /// A step of a plan; [`Workshop::replay`](crate::Workshop::replay) says whether it is legal.
    pub const fn new(ingredient: usize, turns: Turns, top_left: Pos) -> Self {
        Self { ingredient, turns, top_left }
    }
}

/// A plan, its score, and how much is proven about it.
#[derive(Clone, Debug, Eq)]
pub struct Solution {
    pub(crate) plan: Vec<Placement>,
    pub(crate) answer: u64,
    pub(crate) bound: u64,
    pub(crate) evaluated: u64,
}

/// [`Solution::evaluated`] is left out, since it depends on how the threads met.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        (&self.plan, self.answer, self.bound) == (&other.plan, other.answer, other.bound)
    }
}

impl Solution {
    /// The plan's score.
    pub fn answer(&self) -> u64 {
        self.answer
    }

    /// The placements, in the order that they go in.
    ///
    /// Each method's optimal plan is the same on every run, at any thread count and on any processor.
    /// Where several plans are best, the two methods may choose different ones.
    pub fn plan(&self) -> &[Placement] {
        &self.plan
    }

    /// How much is proven. There is always a plan.
    pub fn status(&self) -> Status {
        if self.is_optimal() { Status::Proven } else { Status::Unproven }
    }

    /// Whether the search ran to its end, so that no plan scores more.
    pub fn is_optimal(&self) -> bool {
        self.answer == self.bound
    }

    /// No plan scores more than this. It equals the answer exactly when the plan is optimal.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// How many placements were scored or bounded: a measure of work for benchmarks, which may
    /// differ between runs and releases.
    pub fn evaluated(&self) -> u64 {
        self.evaluated
    }
}
