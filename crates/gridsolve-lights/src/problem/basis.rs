//! Linear algebra on vectors of up to 128 bits.

/// A solution, or a signature to multiply one by.
pub(crate) type Index = u128;

/// The dot product over GF(2).
#[inline(always)]
pub(crate) fn dot(first: Index, second: Index) -> bool {
    let both = first & second;
    grid_core::row::is_odd(both as u64 ^ (both >> 64) as u64)
}

/// Bit `i` is the dot product of `index` with `signatures[i]`.
pub(crate) fn products(signatures: &[Index], index: Index) -> Index {
    signatures.iter().rev().fold(0, |all, &signature| all << 1 | Index::from(dot(signature, index)))
}

/// The sum of the `vectors` whose bit is set in `which`.
pub(crate) fn sum_of(vectors: &[Index], which: Index) -> Index {
    ones(which).fold(0, |sum, bit| sum ^ vectors[bit])
}

pub(crate) fn ones(vector: Index) -> impl Iterator<Item = usize> {
    use grid_core::row::bits;
    bits(vector as u64).chain(bits((vector >> 64) as u64).map(|bit| 64 + bit))
}

/// Independent signatures, numbered in the order that they were added.
#[derive(Clone, Default)]
pub(crate) struct Basis {
    /// By pivot bit: the reduced row, and the members whose sum it is.
    values: Vec<Index>,
    members: Vec<Index>,
    pivots: Index,
}

impl Basis {
    pub(crate) fn dimension(&self) -> usize {
        self.pivots.count_ones() as usize
    }

    /// Adds `signature`, and returns true, if it is independent of the members.
    pub(crate) fn add(&mut self, signature: Index) -> bool {
        let value = signature ^ sum_of(&self.values, signature & self.pivots);
        let Some(pivot) = value.checked_ilog2().map(|pivot| pivot as usize) else { return false };
        let members = self.coordinates(signature) | 1 << self.dimension();
        for row in ones(self.pivots) {
            if self.values[row] >> pivot & 1 == 1 {
                self.values[row] ^= value;
                self.members[row] ^= members;
            }
        }
        for (rows, row) in [(&mut self.values, value), (&mut self.members, members)] {
            rows.resize(rows.len().max(pivot + 1), 0);
            rows[pivot] = row;
        }
        self.pivots |= 1 << pivot;
        true
    }

    /// The members that sum to `signature`, which must be in their span.
    pub(crate) fn coordinates(&self, signature: Index) -> Index {
        sum_of(&self.members, signature & self.pivots)
    }

    /// An index whose dot product with member `i` is bit `i` of `wanted`.
    pub(crate) fn index_with(&self, wanted: Index) -> Index {
        products(&self.members, wanted)
    }
}
