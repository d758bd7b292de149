//! How much a search has proven. Every method, and both kinds of solution, say it this way.

use grid_core::Status;

/// A lower bound on the presses of the plans that a search has not yet seen.
///
/// Beside a best plan of 16 presses:
///
/// | Bound | What is proven |
/// | --- | --- |
/// | 15 | Only that the answer is 15 or 16 |
/// | 16 | The answer, though another plan of 16 might be less |
/// | 17 or more | The answer, and that the plan is the least of the shortest |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bound(pub(crate) u64);

/// The best plan that a search has met.
#[derive(Clone, Debug)]
pub(crate) struct Found<P = Vec<u8>> {
    pub(crate) plan: P,
    /// Its presses, where there are no costs.
    pub(crate) cost: u64,
    pub(crate) bound: Bound,
}

/// A part of a plan that was searched on its own.
#[derive(Clone, Copy)]
pub(crate) struct Searched {
    pub(crate) presses: u64,
    pub(crate) bound: Bound,
}

impl Bound {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL_MET: Self = Self(u64::MAX);

    /// For a plan of so many `presses`, some of which are in `parts` that do not affect each other.
    pub(crate) fn of_parts(presses: u64, parts: &[Searched]) -> Self {
        if parts.iter().all(|part| part.bound.settles(part.presses)) {
            return Self::ALL_MET;
        }
        debug_assert!(parts.iter().map(|part| part.presses).sum::<u64>() <= presses);
        Self(presses.saturating_sub(parts.iter().map(Searched::gap).sum()))
    }

    /// For a plan that nobody tried to shorten. It claims no proof, even where `floor` would give one.
    pub(crate) fn unsearched(presses: u64, floor: u64) -> Self {
        Self(floor.min(presses.saturating_sub(1)))
    }

    /// Whether a best plan of so many presses is the least of the shortest.
    pub(crate) fn settles(self, presses: u64) -> bool {
        self.0 > presses || presses == 0
    }

    /// The one value for all that prove the same of a best plan, so that equal solutions compare equal.
    pub(crate) fn beside(self, presses: u64) -> Self {
        if self.settles(presses) { Self::ALL_MET } else { self }
    }

    /// The fewest presses that any plan could have, beside a best one of so many.
    pub(crate) fn fewest(self, presses: u64) -> u64 {
        self.0.min(presses)
    }

    pub(crate) fn status(self, presses: u64) -> Status {
        if self.0 >= presses { Status::Proven } else { Status::Unproven }
    }
}

impl Searched {
    /// How many presses fewer the part might still have.
    pub(crate) fn gap(&self) -> u64 {
        self.presses.saturating_sub(self.bound.0)
    }
}
