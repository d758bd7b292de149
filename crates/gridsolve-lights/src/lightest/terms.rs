//! A part of up to 64 dimensions, boiled down to what decides its solutions' weights.
//!
//! A solution is an index of d bits, and a cell is pressed according to the dot product of that
//! index with the cell's signature. Cells with one signature merge into one term.

use grid_core::row::{bit, bits, is_odd};
use grid_core::{BitGrid, Pos, Stopped};
use rustc_hash::FxHashMap;

use super::basis::Basis;
use super::parts::Parts;
use super::{Context, Kernel, Poll};

/// More terms than this could not be searched in good time, in over 32 dimensions.
const MAX_TERMS: usize = 1 << 20;
/// In the tally, and in the copies that the methods make.
const BYTES_PER_TERM: usize = 96;

/// Costs `value` presses when the dot product is odd, or `-value` when it is even.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) signature: u64,
    pub(super) value: i32,
}

/// A solution. Of two that weigh the same, the lower index is the lesser when read row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    /// The presses beyond those that every solution has.
    pub(super) weight: u64,
    pub(super) index: u64,
}

pub(super) struct Terms {
    /// By the parity of the cell's row, then of its column.
    pub(super) quarters: [Vec<Term>; 4],
    /// The first cells, row by row, whose signatures are independent. An index is their presses,
    /// the first cell's highest.
    leading: Basis,
    /// Which of those cells the traced plan presses, the first cell's lowest.
    leading_presses: u64,
}

#[derive(Clone, Default)]
struct Tally {
    quarters: [FxHashMap<u64, i32>; 4],
    leading: Basis,
    leading_presses: u64,
}

impl Terms {
    /// Traces the parts numbered `which`, all at once since they share no cell. A single part also
    /// ends early if it has too many terms.
    pub(super) fn of_parts(
        kernel: &dyn Kernel,
        parts: &Parts,
        which: &[usize],
        plan: &BitGrid,
        context: Context,
        poll: Poll,
    ) -> Result<Vec<Self>, Stopped> {
        if which.is_empty() {
            return Ok(Vec::new());
        }
        let mut sums: Vec<Vec<usize>> = Vec::new();
        let mut slots = vec![0; parts.groups.len()];
        for (slot, &part) in which.iter().enumerate() {
            slots[part] = slot;
            sums.resize(sums.len().max(parts.groups[part].len()), Vec::new());
            sums.iter_mut().zip(&parts.groups[part]).for_each(|(sum, &pattern)| sum.push(pattern));
        }
        let mut tallies = vec![Tally::default(); which.len()];
        // Up to 2^14 signatures in each quarter always fit, which a search of a sub-space counts on.
        let fitting = (context.memory_share() / BYTES_PER_TERM).max(4 << 14);
        // In few dimensions the lists are short, and leave their memory to the terms.
        let most = if sums.len() > 32 { fitting.min(MAX_TERMS) } else { fitting.saturating_mul(4) };
        kernel.trace(&sums, kernel.size().rows(), &mut |row, signatures| {
            let presses = plan.row(row);
            for (col, &signature) in signatures.iter().enumerate().filter(|cell| *cell.1 != 0) {
                let part = parts.owner(Pos::new(row, col));
                let (tally, pressed) = (&mut tallies[slots[part]], bit(presses, col));
                let found = tally.leading.dimension();
                if found < parts.groups[part].len() && tally.leading.add(signature) {
                    tally.leading_presses |= u64::from(pressed) << found;
                }
                let quarter = &mut tally.quarters[2 * (row % 2) + col % 2];
                *quarter.entry(signature).or_insert(0) += 1 - 2 * i32::from(pressed);
            }
            match &tallies[..] {
                [tally] if tally.quarters.iter().map(FxHashMap::len).sum::<usize>() > most => {
                    Err(Stopped)
                }
                _ if row % 16 == 15 => poll(),
                _ => Ok(()),
            }
        })?;
        Ok(tallies.into_iter().map(Self::new).collect())
    }

    fn new(Tally { quarters, leading, leading_presses }: Tally) -> Self {
        let mut terms = Self { quarters: Default::default(), leading, leading_presses };
        terms.quarters = quarters.map(|quarter| {
            let term = |(signature, value): (u64, i32)| {
                let coordinates = terms.leading.coordinates(signature);
                let value = if is_odd(coordinates & leading_presses) { -value } else { value };
                Term { signature: terms.mirrored(coordinates), value }
            };
            quarter.into_iter().filter(|&(_, value)| value != 0).map(term).collect()
        });
        terms
    }

    pub(super) fn dimension(&self) -> usize {
        self.leading.dimension()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Term> + '_ {
        self.quarters.iter().flatten().copied()
    }

    pub(super) fn weigh(&self, index: u64) -> Choice {
        let costs = |term: &Term| is_odd(term.signature & index) == (term.value > 0);
        Choice {
            weight: self.all().filter(costs).map(|t| u64::from(t.value.unsigned_abs())).sum(),
            index,
        }
    }

    /// The traced plan.
    pub(super) fn current(&self) -> Choice {
        self.weigh(self.mirrored(self.leading_presses))
    }

    /// Which of the part's basis patterns take the traced plan to `index`.
    pub(super) fn change_to(&self, index: u64) -> impl Iterator<Item = usize> + use<> {
        bits(self.leading.index_with(self.mirrored(index) ^ self.leading_presses))
    }

    fn mirrored(&self, bits: u64) -> u64 {
        bits.reverse_bits().unbounded_shr(64 - self.dimension() as u32)
    }
}
