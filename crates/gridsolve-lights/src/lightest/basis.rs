//! Linear algebra on vectors of one word.

use grid_core::row::is_odd;

/// Independent signatures, numbered in the order that they were added.
#[derive(Clone, Default)]
pub(super) struct Basis {
    /// Reduced rows, each with its pivot bit and with the members whose sum it is.
    rows: Vec<Row>,
}

#[derive(Clone, Copy)]
struct Row {
    value: u64,
    pivot: u64,
    members: u64,
}

impl Basis {
    pub(super) fn dimension(&self) -> usize {
        self.rows.len()
    }

    /// Adds `signature`, and returns true, if it is independent of the members.
    pub(super) fn add(&mut self, signature: u64) -> bool {
        let (value, members) = self.reduce(signature);
        if value != 0 {
            let new =
                Row { value, pivot: 1 << value.ilog2(), members: members | 1 << self.rows.len() };
            for row in self.rows.iter_mut().filter(|row| row.value & new.pivot != 0) {
                row.value ^= new.value;
                row.members ^= new.members;
            }
            self.rows.push(new);
        }
        value != 0
    }

    /// The members that sum to `signature`, which must be in their span.
    pub(super) fn coordinates(&self, signature: u64) -> u64 {
        self.reduce(signature).1
    }

    /// An index whose dot product with member `i` is bit `i` of `products`.
    pub(super) fn index_with(&self, products: u64) -> u64 {
        self.rows.iter().filter(|row| is_odd(row.members & products)).map(|row| row.pivot).sum()
    }

    fn reduce(&self, signature: u64) -> (u64, u64) {
        self.rows.iter().fold((signature, 0), |(value, members), row| {
            let taken = u64::from(signature & row.pivot != 0).wrapping_neg();
            (value ^ row.value & taken, members ^ row.members & taken)
        })
    }
}
