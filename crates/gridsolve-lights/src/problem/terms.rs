//! A part of up to 128 dimensions, boiled down to what decides its solutions' weights.
//!
//! A solution is an index of d bits, and a cell is pressed according to the dot product of that
//! index with the cell's signature. Cells with one signature merge into one term.

use grid_core::row::bit;
use grid_core::{BitGrid, Pos};
use rustc_hash::FxHashMap;

use super::parts::Parts;
use super::tariff::{Tariff, cost_of};
use crate::algebra::kernel::Kernel;
use crate::context::Context;
use crate::halt::{Halt, Poll};
use crate::problem::basis::{Basis, Index, dot, ones};

/// More terms than this could not be searched in good time, in over 32 dimensions.
const MAX_TERMS: usize = 1 << 20;
/// In the tracing, and in the copies that the methods make.
const BYTES_PER_TERM: usize = 160;
/// Past 64 dimensions a word is kept for each cell, on boards of up to this many.
const MAX_WIDE_CELLS: usize = 1 << 22;

/// Costs `value` when the dot product is odd, or `-value` when it is even.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) signature: Index,
    pub(crate) value: i64,
}

/// An index's *score* is this, less twice its weight.
pub(crate) fn total(terms: impl Iterator<Item = Term>) -> u64 {
    terms.map(|term| term.value.unsigned_abs()).sum()
}

/// The standard deviation of the scores, if no two terms share a signature.
pub(crate) fn spread(terms: impl Iterator<Item = Term>) -> f64 {
    terms.map(|term| (term.value as f64).powi(2)).sum::<f64>().sqrt()
}

pub(crate) fn quarter_of(pos: Pos) -> usize {
    2 * (pos.row % 2) + pos.col % 2
}

/// As [`Kernel::trace`] for up to 128 patterns, with a visit for each row and column.
pub(crate) fn trace(
    kernel: &dyn Kernel,
    sums: &[Vec<usize>],
    poll: Poll,
    mut visit: impl FnMut(usize, usize, Index) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let size = kernel.size();
    let (first, further) = sums.split_at(sums.len().min(64));
    let mut high = Vec::new();
    if !further.is_empty() {
        if size.cells() > MAX_WIDE_CELLS {
            return Err(Halt::TooLarge);
        }
        kernel.trace(further, size.rows(), &mut |_, signatures| {
            high.extend_from_slice(&signatures[..size.cols()]);
            poll()
        })?;
    }
    kernel.trace(first, size.rows(), &mut |row, signatures| {
        let high = high.get(row * size.cols()..).unwrap_or_default();
        for (col, &low) in signatures[..size.cols()].iter().enumerate() {
            let high = high.get(col).copied().unwrap_or(0);
            visit(row, col, Index::from(high) << 64 | Index::from(low))?;
        }
        if row % 16 == 15 { poll() } else { Ok(()) }
    })
}

/// A solution. Of two that weigh the same, the lower index is the lesser when read row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Choice {
    /// Its cost, beyond what every solution has.
    pub(crate) weight: u64,
    pub(crate) index: Index,
}

pub(crate) struct Terms {
    /// By the parity of the cell's row, then of its column.
    pub(crate) quarters: [Vec<Term>; 4],
    /// The first cells, row by row, whose signatures are independent. An index is their presses,
    /// the first cell's highest.
    leading: Basis,
    /// Which of those cells the traced plan presses, the first cell's lowest.
    leading_presses: Index,
}

#[derive(Clone, Default)]
struct Tracing {
    quarters: [FxHashMap<Index, i64>; 4],
    found: usize,
    leading: Basis,
    leading_presses: Index,
}

impl Terms {
    /// Of a whole kernel. It ends early if they are too many.
    pub(crate) fn of(
        kernel: &dyn Kernel,
        plan: &BitGrid,
        tariff: Option<&Tariff>,
        context: Context,
        poll: Poll,
    ) -> Result<Self, Halt> {
        let whole = Parts::one((0..kernel.nullity()).collect());
        Ok(Self::of_parts(kernel, &whole, &[0], plan, tariff, context, poll)?.remove(0))
    }

    /// Traces the parts numbered `which`, all at once since they share no cell. A single part also
    /// ends early if it has too many terms.
    pub(crate) fn of_parts(
        kernel: &dyn Kernel,
        parts: &Parts,
        which: &[usize],
        plan: &BitGrid,
        tariff: Option<&Tariff>,
        context: Context,
        poll: Poll,
    ) -> Result<Vec<Self>, Halt> {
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
        let mut tracings = vec![Tracing::default(); which.len()];
        // Up to 2^14 signatures in each quarter always fit, which a search of a sub-space counts on.
        let fitting = (context.memory_share() / BYTES_PER_TERM).max(4 << 14);
        // In few dimensions the lists are short, and leave their memory to the terms.
        let most = if sums.len() > 32 { fitting.min(MAX_TERMS) } else { fitting.saturating_mul(4) };
        let mut count = 0;
        let is_single = which.len() == 1;
        let cols = plan.size().cols();
        trace(kernel, &sums, poll, |row, col, signature| {
            if signature == 0 {
                return Ok(());
            }
            let pos = Pos::new(row, col);
            let pressed = bit(plan.row(row), col);
            let button = row * cols + col;
            let part = parts.owner(button).expect("a pattern presses it");
            let tracing = &mut tracings[slots[part]];
            if tracing.found < parts.groups[part].len() && tracing.leading.add(signature) {
                tracing.leading_presses |= Index::from(pressed) << tracing.found;
                tracing.found += 1;
            }
            let new = || {
                count += 1;
                0
            };
            let value = i64::from(cost_of(tariff, button)) * (1 - 2 * i64::from(pressed));
            *tracing.quarters[quarter_of(pos)].entry(signature).or_insert_with(new) += value;
            if is_single && count > most { Err(Halt::TooLarge) } else { Ok(()) }
        })?;
        Ok(tracings.into_iter().map(Self::new).collect())
    }

    fn new(Tracing { quarters, leading, leading_presses, .. }: Tracing) -> Self {
        let mut terms = Self { quarters: Default::default(), leading, leading_presses };
        terms.quarters = quarters.map(|quarter| {
            let term = |(signature, value): (Index, i64)| {
                let (signature, is_flipped) = terms.restated(signature, false);
                Term { signature, value: if is_flipped { -value } else { value } }
            };
            quarter.into_iter().filter(|&(_, value)| value != 0).map(term).collect()
        });
        terms
    }

    /// From a cell's traced signature and whether the plan presses it: its signature for an index,
    /// and whether index 0 presses it.
    pub(crate) fn restated(&self, signature: Index, pressed: bool) -> (Index, bool) {
        let coordinates = self.leading.coordinates(signature);
        (self.mirrored(coordinates), pressed ^ dot(coordinates, self.leading_presses))
    }

    pub(crate) fn dimension(&self) -> usize {
        self.leading.dimension()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Term> + Clone + '_ {
        self.quarters.iter().flatten().copied()
    }

    pub(crate) fn weigh(&self, index: Index) -> Choice {
        let costs = |term: &Term| dot(term.signature, index) == (term.value > 0);
        Choice { weight: total(self.all().filter(costs)), index }
    }

    /// The traced plan.
    pub(crate) fn current(&self) -> Choice {
        self.weigh(self.mirrored(self.leading_presses))
    }

    /// Which of the part's basis patterns take the traced plan to `index`.
    pub(crate) fn change_to(&self, index: Index) -> impl Iterator<Item = usize> + use<> {
        ones(self.leading.index_with(self.mirrored(index) ^ self.leading_presses))
    }

    fn mirrored(&self, bits: Index) -> Index {
        bits.reverse_bits().unbounded_shr(Index::BITS - self.dimension() as u32)
    }
}
