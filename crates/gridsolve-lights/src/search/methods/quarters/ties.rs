//! The lightest solutions that the quarters have met. They may meet one twice, so they remember each.

use rustc_hash::FxHashSet;

use crate::problem::basis::Index;
use crate::problem::terms::Choice;

const MOST_TIES: usize = 1 << 20;

pub(super) struct Ties {
    weight: u64,
    indices: FxHashSet<Index>,
}

impl Ties {
    pub(super) fn up_to(weight: u64) -> Self {
        Self { weight, indices: FxHashSet::default() }
    }

    pub(super) fn add(&mut self, choice: Choice) {
        if choice.weight < self.weight {
            self.weight = choice.weight;
            self.indices.clear();
        }
        if choice.weight == self.weight && self.indices.len() < MOST_TIES {
            self.indices.insert(choice.index);
        }
    }

    /// `None` if they were too many to remember.
    pub(super) fn count(&self) -> Option<u64> {
        (self.indices.len() < MOST_TIES).then_some(self.indices.len() as u64)
    }
}
