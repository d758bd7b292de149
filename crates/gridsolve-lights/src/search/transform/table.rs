//! Fills a table of vectors from the terms, and transforms it.

use std::ops::Range;

use fearless_simd::prelude::*;
use grid_core::row::is_odd;

use crate::problem::terms::Term;

/// A table of 2^this vectors fits the first-level cache.
pub(super) const INNER_BITS: usize = 9;

/// A term whose signature fits a word.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    signature: u64,
    value: i64,
}

impl From<Term> for Wave {
    fn from(Term { signature, value }: Term) -> Self {
        Self { signature: signature as u64, value }
    }
}

/// A lane's type.
pub(super) trait Lane: Copy + Into<i64> + Send + Sync {
    const MAX: i64;

    fn wrapping(value: i64) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const MAX: i64 = <$lane>::MAX as i64;

            #[inline(always)]
            fn wrapping(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}
lanes!(i8, i16, i32, i64);

#[inline(always)]
pub(super) fn splat<S: Simd, V: SimdInt<S, Element: Lane>>(simd: S, value: i64) -> V {
    V::splat(simd, Lane::wrapping(value))
}

/// The terms in the order of their slots.
pub(super) struct Layout<S, V> {
    simd: S,
    /// For each inner table, its terms with their slots there.
    inners: Vec<Vec<Placed>>,
    /// For each choice of lane bits, all ones in the lanes where the sign is negative; and beside
    /// it, the opposite.
    signs: Vec<[V; 2]>,
    pub(super) slot_bits: usize,
}

#[derive(Clone, Copy)]
struct Placed {
    signature: u64,
    value: i64,
    slot: u16,
    lane: u16,
}

impl<S: Simd, V: SimdInt<S, Element: Lane>> Layout<S, V> {
    pub(super) const LANE_BITS: usize = V::LEN.ilog2() as usize;

    /// An inner table has 2^`inner_bits` slots.
    pub(super) fn new(simd: S, waves: &[Wave], slot_bits: usize, inner_bits: usize) -> Self {
        let mut inners = vec![Vec::new(); 1 << (slot_bits - inner_bits)];
        for &Wave { signature, value } in waves {
            let slot = (signature >> Self::LANE_BITS) as usize % (1 << slot_bits);
            let lane = (signature % V::LEN as u64) as u16;
            let inner = slot >> inner_bits;
            let slot = (slot % (1 << inner_bits)) as u16;
            inners[inner].push(Placed { signature, value, slot, lane });
        }
        let signs = |own: usize| {
            let sign = |lane: usize| Lane::wrapping(-i64::from(is_odd((own & lane) as u64)));
            let signs = V::from_fn(simd, sign);
            [signs, signs ^ splat::<S, V>(simd, -1)]
        };
        Self { simd, inners, signs: (0..V::LEN).map(signs).collect(), slot_bits }
    }

    pub(super) fn table(&self) -> Vec<V> {
        vec![self.signs[0][0]; 1 << self.slot_bits]
    }

    /// How many levels of the transform no lane can overflow in, if the filling itself is safe.
    pub(super) fn safe_levels(&self) -> Option<usize> {
        let inner_bits = self.slot_bits - self.inners.len().ilog2() as usize;
        let mut sums = vec![0; 1 << self.slot_bits];
        for (sums, inner) in sums.chunks_mut(1 << inner_bits).zip(&self.inners) {
            inner.iter().for_each(|term| sums[usize::from(term.slot)] += term.value.abs());
        }
        let fits = |&levels: &usize| {
            sums.chunks(1 << levels).all(|sums| sums.iter().sum::<i64>() < V::Element::MAX)
        };
        (0..=self.slot_bits).take_while(fits).last()
    }

    /// Transforms the block from `first` along the lowest `levels` bits of the slot. Sums saturate
    /// after the first `safe` levels.
    #[inline(always)]
    pub(super) fn transform(&self, first: u64, table: &mut [V], levels: usize, safe: usize) {
        let slots = table.len() / self.inners.len();
        let signs = &self.signs[..V::LEN];
        for (inner, terms) in table.chunks_exact_mut(slots).zip(&self.inners) {
            inner.fill(splat(self.simd, 0));
            for term in terms {
                let signs = &signs[usize::from(term.lane) % V::LEN];
                let negated = signs[usize::from(is_odd(term.signature & first))];
                let value: V = splat(self.simd, term.value);
                inner[usize::from(term.slot)] += (value ^ negated) - negated;
            }
            butterflies(inner, 0..slots.ilog2() as usize, safe);
        }
        butterflies(table, slots.ilog2() as usize..levels, safe);
    }
}

/// Transforms along these bits of the slot, three at a time where it can.
#[inline(always)]
fn butterflies<S: Simd, V: SimdInt<S>>(table: &mut [V], mut slot_bits: Range<usize>, safe: usize) {
    while !slot_bits.is_empty() {
        let stride = 1 << slot_bits.start;
        let levels = if slot_bits.len() == 4 { 2 } else { slot_bits.len().min(3) };
        slot_bits.start += levels;
        // The usual strides are spelt out, so that their passes need no checks of bounds.
        match (levels, stride, slot_bits.start <= safe) {
            (1, ..) => pass::<S, V, 2, true>(table, stride),
            (2, ..) => pass::<S, V, 4, true>(table, stride),
            (_, 1, true) => pass::<S, V, 8, false>(table, 1),
            (_, 8, true) => pass::<S, V, 8, false>(table, 8),
            (_, 8, false) => pass::<S, V, 8, true>(table, 8),
            (_, 64, true) => pass::<S, V, 8, false>(table, 64),
            (_, 64, false) => pass::<S, V, 8, true>(table, 64),
            _ => pass::<S, V, 8, true>(table, stride),
        }
    }
}

#[inline(always)]
fn pass<S: Simd, V: SimdInt<S>, const RADIX: usize, const SATURATES: bool>(
    table: &mut [V],
    stride: usize,
) {
    // Few processors can saturate lanes of 32 bits or more, which are never overfilled anyway.
    let saturates = SATURATES && size_of::<V::Element>() < 4;
    for group in table.chunks_exact_mut(RADIX * stride) {
        for at in 0..stride {
            let mut values = [group[at]; RADIX];
            for leg in 1..RADIX {
                values[leg] = group[at + leg * stride];
            }
            for round in 0..RADIX.ilog2() {
                for low in 0..RADIX {
                    let high = low | 1 << round;
                    if high != low {
                        let a = values[low];
                        let b = values[high];
                        (values[low], values[high]) = match saturates {
                            true => (a.saturating_add(b), a.saturating_sub(b)),
                            false => (a + b, a - b),
                        };
                    }
                }
            }
            for leg in 0..RADIX {
                group[at + leg * stride] = values[leg];
            }
        }
    }
}
