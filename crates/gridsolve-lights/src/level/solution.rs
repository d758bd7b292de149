//! What solving a level returns.

use grid_core::Status;

use crate::bound::{Bound, Found};

/// A plan for a [`Level`](super::Level) and how much is proven about it, or a certificate that there
/// is none. With the feature `serde`, it is saved as `gridsolve solve --json` prints it.
#[derive(Clone, Debug)]
pub struct LevelSolution {
    pub(crate) nullity: Option<usize>,
    pub(crate) outcome: Outcome,
    /// The plan is saved in their shape.
    #[cfg(feature = "serde")]
    pub(crate) rules: std::sync::Arc<super::LevelRules>,
    #[cfg(feature = "serde")]
    pub(crate) name: Option<String>,
}

/// The best plan, or else a certificate if there is one.
pub(crate) type Outcome = Result<Found, Option<Vec<u8>>>;

impl PartialEq for LevelSolution {
    fn eq(&self, other: &Self) -> bool {
        let proof = |solution: &Self| (solution.bound(), solution.is_least(), solution.nullity);
        self.plan() == other.plan()
            && self.certificate() == other.certificate()
            && proof(self) == proof(other)
    }
}

impl Eq for LevelSolution {}

impl super::Level {
    #[inline]
    pub(crate) fn solution(&self, nullity: Option<usize>, outcome: Outcome) -> LevelSolution {
        debug_assert!(match &outcome {
            Ok(found) => self.replay(&found.plan) == Ok(found.cost),
            Err(weights) =>
                weights.as_ref().is_none_or(|weights| self.check_certificate(weights).is_ok()),
        });
        LevelSolution {
            nullity,
            outcome,
            #[cfg(feature = "serde")]
            rules: self.rules.clone(),
            #[cfg(feature = "serde")]
            name: self.name.clone(),
        }
    }
}

pub(crate) fn presses(plan: &[u8]) -> u64 {
    plan.iter().map(|&times| u64::from(times)).sum()
}

impl Found {
    /// For a level without costs.
    #[inline]
    pub(crate) fn proven(plan: Vec<u8>) -> Self {
        Self { cost: presses(&plan), plan, bound: Bound::ALL_MET }
    }
}

impl LevelSolution {
    /// The plan's number of presses, or its cost where the level has [costs](super::Level::with_costs).
    /// `None` if there is no solution.
    pub fn answer(&self) -> Option<u64> {
        self.outcome.as_ref().ok().map(|found| found.cost)
    }

    /// The plan's number of presses, whatever they cost.
    pub fn presses(&self) -> Option<u64> {
        self.plan().map(presses)
    }

    /// How often to press each button, or `None` if there is no solution.
    ///
    /// Where it [is the least](Self::is_least) of the shortest ones, it is the same on every run, by
    /// either method, at any thread count and on any processor.
    pub fn plan(&self) -> Option<&[u8]> {
        self.outcome.as_ref().ok().map(|found| &found.plan[..])
    }

    /// If there is no solution: a weight for each light. Modulo the number of colours, no press
    /// changes the lights' weighted sum, though it must change. Under the uniform goal the weights
    /// also sum to 0. [`Level::check_certificate`](super::Level::check_certificate) confirms it.
    ///
    /// A locked button may change the sum. A level that only its other limits make impossible has none.
    pub fn certificate(&self) -> Option<&[u8]> {
        self.outcome.as_ref().err()?.as_deref()
    }

    /// No plan has fewer presses, or a lower cost, than this. It equals the answer exactly when that is proven.
    pub fn bound(&self) -> Option<u64> {
        self.outcome.as_ref().ok().map(|found| found.bound.fewest(found.cost))
    }

    /// How much is proven.
    pub fn status(&self) -> Status {
        self.outcome.as_ref().map_or(Status::Impossible, |found| found.bound.status(found.cost))
    }

    /// Whether the answer is proven: no plan is shorter, or there is none at all.
    pub fn is_optimal(&self) -> bool {
        self.answer() == self.bound()
    }

    /// Whether the plan is proven to be the least of the shortest ones, as a sequence.
    ///
    /// A proven plan is, unless the search ended between proving the count and settling the tie.
    pub fn is_least(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|found| found.bound.settles(found.cost))
    }

    /// The [plan](Self::plan), without copying it.
    pub fn into_plan(self) -> Option<Vec<u8>> {
        self.outcome.ok().map(|found| found.plan)
    }

    /// With a prime number of colours K, there are K^nullity plans that change nothing.
    pub fn nullity(&self) -> Option<usize> {
        self.nullity
    }
}
