//! What the solver returns.

use grid_core::Status;

use crate::Machine;

/// A plan and how much is proven about it, or the proven fact that there is none. With the feature
/// `serde`, it is saved as `gridsolve solve --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    outcome: Result<Found, Option<Vec<i64>>>,
    #[cfg(feature = "serde")]
    pub(crate) name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub(crate) plan: Vec<u64>,
    /// No plan has fewer presses.
    pub(crate) bound: u64,
    pub(crate) is_least: bool,
}

impl Found {
    pub(crate) fn least(plan: Vec<u64>) -> Self {
        Self { bound: plan.iter().sum(), plan, is_least: true }
    }
}

impl Solution {
    #[cfg_attr(not(feature = "serde"), expect(unused_variables, reason = "only its name is saved"))]
    pub(crate) fn new(machine: &Machine, outcome: Result<Found, Option<Vec<i64>>>) -> Self {
        Self {
            outcome,
            #[cfg(feature = "serde")]
            name: machine.name().map(String::from),
        }
    }

    /// The plan's number of presses, or `None` if there is no plan.
    pub fn answer(&self) -> Option<u64> {
        self.plan().map(|plan| plan.iter().sum())
    }

    /// How often to press each button, or `None` if there is no plan.
    ///
    /// Where it [is the least](Self::is_least) of the shortest ones, it is the same on every run, by
    /// either method and on any processor.
    pub fn plan(&self) -> Option<&[u64]> {
        self.outcome.as_ref().ok().map(|found| &found.plan[..])
    }

    /// A weight for each counter, such that no press lowers the weighted sum, though it must fall.
    /// [`Machine::check_certificate`] confirms it.
    ///
    /// There is one whenever not even fractions of presses reach the targets, unless it would need a
    /// weight past 2^53. Where only fractions do, the search is the proof.
    pub fn certificate(&self) -> Option<&[i64]> {
        self.outcome.as_ref().err()?.as_deref()
    }

    /// No plan has fewer presses than this. It equals the answer exactly when that is proven.
    pub fn bound(&self) -> Option<u64> {
        self.outcome.as_ref().ok().map(|found| found.bound)
    }

    /// Whether the answer is proven: no plan is shorter, or there is none at all.
    pub fn is_optimal(&self) -> bool {
        self.answer() == self.bound()
    }

    /// Whether the plan is proven to be the least of the shortest ones, as a sequence.
    ///
    /// An optimal plan is, unless the search ended between proving the count and settling the tie.
    pub fn is_least(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|found| found.is_least)
    }

    /// How much is proven.
    pub fn status(&self) -> Status {
        match self.plan() {
            None => Status::Impossible,
            Some(_) if self.is_optimal() => Status::Proven,
            Some(_) => Status::Unproven,
        }
    }
}
