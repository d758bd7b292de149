//! How many plans are the shortest.

/// The fewest presses that have been met, and how many plans have them.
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

    #[inline(always)]
    pub(crate) fn add(&mut self, presses: u64) {
        if presses < self.presses {
            *self = Self::up_to(presses);
        }
        self.plans += u64::from(presses == self.presses);
    }
}
