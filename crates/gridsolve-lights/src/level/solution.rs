//! What solving a level returns.

use grid_core::Status;

/// A plan for a [`Level`](super::Level) and how much is proven about it, or a certificate that there
/// is none.
#[derive(Clone, Debug)]
pub struct LevelSolution {
    pub(super) nullity: Option<usize>,
    pub(super) outcome: Result<Found, Vec<u8>>,
}

/// The best plan that a search has met.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub(super) plan: Vec<u8>,
    /// No plan that the search has not met has fewer presses.
    pub(super) unmet: u64,
}

pub(super) fn presses(plan: &[u8]) -> u64 {
    plan.iter().map(|&times| u64::from(times)).sum()
}

impl Found {
    pub(super) fn proven(plan: Vec<u8>) -> Self {
        Self { plan, unmet: u64::MAX }
    }

    /// The outcome of both searches together.
    pub(super) fn or(self, other: Self) -> Self {
        let unmet = self.unmet.min(other.unmet);
        let is_better = (presses(&other.plan), &other.plan) < (presses(&self.plan), &self.plan);
        Self { plan: if is_better { other.plan } else { self.plan }, unmet }
    }
}

impl LevelSolution {
    /// The plan's number of presses, or `None` if there is no solution.
    pub fn answer(&self) -> Option<u64> {
        self.plan().map(presses)
    }

    /// How often to press each button, or `None` if there is no solution.
    ///
    /// A proven plan is the least of the shortest ones, as a sequence. So it is the same on every
    /// run, by either method, at any thread count and on any processor.
    pub fn plan(&self) -> Option<&[u8]> {
        self.outcome.as_ref().ok().map(|found| &found.plan[..])
    }

    /// If there is no solution: a weight for each light. Modulo the number of colours, no press
    /// changes the lights' weighted sum, though it must change. Under the uniform goal the weights
    /// also sum to 0. [`Level::check_certificate`](super::Level::check_certificate) confirms it.
    pub fn certificate(&self) -> Option<&[u8]> {
        self.outcome.as_ref().err().map(|weights| &weights[..])
    }

    /// No plan has fewer presses than this. It equals the answer exactly when that is proven.
    pub fn bound(&self) -> Option<u64> {
        let Found { unmet, .. } = self.outcome.as_ref().ok()?;
        let answer = self.answer()?;
        // Until ties are settled too, the plan must not pass for the proven one.
        Some(if *unmet > answer { answer } else { answer.saturating_sub(1).min(*unmet) })
    }

    /// How much is proven.
    pub fn status(&self) -> Status {
        match self.answer() {
            None => Status::Impossible,
            answer if answer == self.bound() => Status::Proven,
            Some(_) => Status::Unproven,
        }
    }

    /// With a prime number of colours K, there are K^nullity plans that change nothing.
    pub fn nullity(&self) -> Option<usize> {
        self.nullity
    }
}
