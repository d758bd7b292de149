//! How many plans are the shortest.

use std::cmp::Ordering;

/// The lowest weight that has been met, and how many plans have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) presses: u64,
    pub(crate) plans: u64,
}

impl Tally {
    /// Before any plan of up to so many presses has been met.
    pub(crate) fn up_to(presses: u64) -> Self {
        Self { presses, plans: 0 }
    }

    /// With so many more `plans` of so many `presses`. `None` if that makes 2^64 or more.
    pub(crate) fn with(self, presses: u64, plans: u64) -> Option<Self> {
        Some(match presses.cmp(&self.presses) {
            Ordering::Less => Self { presses, plans },
            Ordering::Equal => Self { presses, plans: self.plans.checked_add(plans)? },
            Ordering::Greater => self,
        })
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, presses: u64) {
        if presses < self.presses {
            *self = Self::up_to(presses);
        }
        self.plans += u64::from(presses == self.presses);
    }
}
