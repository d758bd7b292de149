//! Plans of any of the three puzzles, and what is claimed about them.

use grid_core::BitGrid;
use gridsolve_atelier::Placement;
use gridsolve_crosses::Cross;

/// The judge's answer for a board that cannot be solved.
pub const UNSOLVABLE: i64 = -1;

#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    Placements(Vec<Placement>),
    /// Two crosses in a legal plan.
    Crosses(Vec<Cross>),
    Presses(BitGrid),
    Certificate(BitGrid),
    /// JSON's null, with no certificate.
    Nothing,
}

/// What `solve` found.
#[derive(Clone, Debug)]
pub struct Report {
    pub answer: i64,
    pub bound: i64,
    pub nullity: Option<usize>,
    pub plan: Plan,
}

impl Report {
    pub fn is_optimal(&self) -> bool {
        self.answer == self.bound
    }
}

/// What a saved plan says. Only the plan itself is required.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub answer: Option<i64>,
    pub optimal: Option<bool>,
    pub bound: Option<i64>,
    pub plan: Plan,
}
