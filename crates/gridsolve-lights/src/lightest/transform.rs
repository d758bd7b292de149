//! The weights of all 2^d indices by the Walsh–Hadamard transform, a block at a time.
//!
//! An index's lowest bits pick a vector lane, the next ones a slot of a table that fits the cache,
//! and the rest a block. Blocks are independent and cost a few vector additions for each vector.
//!
//! ```text
//! index   [ block ..................... | slot: 9 to 15 bits | lane: 3 to 5 bits ]
//!
//! for each term:  table[its slot bits][lane] += value * sign(its block bits · block)
//!                                                     * sign(its lane bits · lane)
//! for each bit b of a slot, and each slot s without it:
//!     table[s], table[s | b] = table[s] + table[s | b], table[s] - table[s | b]
//! weight = (total - table[slot][lane]) / 2
//! ```

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use grid_core::row::bits;
use grid_core::{Run, Stopped};

use super::Context;
use super::terms::{Choice, Term};
use grid_core::row::is_odd;

/// The most lane bits of any level. Smaller transforms are padded to this.
const LANE_BITS: usize = 5;
/// A table of 2^this vectors fits the first-level cache.
const INNER_BITS: usize = 9;
const MAX_TABLE_BITS: usize = 15;
const THREADED_BITS: usize = 22;
const BLOCKS_PER_TASK: u64 = 8;

/// Takes the light indices of each block.
pub(super) trait Collector: Sync {
    /// The heaviest weight that is wanted from the block that starts at `first`, given its
    /// `lightest`, and how many are wanted, lowest index first.
    fn wants(&self, first: u64, lightest: u64) -> Option<(u64, usize)>;

    /// Takes one block's finds, which may be none.
    fn take(&self, found: &mut [Choice]) -> Result<(), Stopped>;
}

/// Passes every index below 2^`dimension` by `collector`.
pub(super) fn transform(
    terms: Vec<Term>,
    dimension: usize,
    context: Context,
    collector: &impl Collector,
) -> Result<(), Stopped> {
    let total: u64 = terms.iter().map(|term| u64::from(term.value.unsigned_abs())).sum();
    let wanted_bits = context.thresholds.table_bits.max(terms.len().max(1).ilog2() as usize);
    // A slot holds a vector, and each of its lanes may become a find.
    let threads = if dimension > THREADED_BITS { context.run.threads() } else { 1 };
    let slots = context.memory_share() / threads / (64 + (size_of::<Choice>() << LANE_BITS));
    let most_bits = (slots.max(1).ilog2() as usize).clamp(INNER_BITS, MAX_TABLE_BITS);
    let job = Job { terms, dimension, total, table_bits: wanted_bits.min(most_bits) };
    job.run(context.level, context.run, collector)
}

struct Job {
    terms: Vec<Term>,
    dimension: usize,
    /// A transformed value is this, less twice the weight.
    total: u64,
    table_bits: usize,
}

/// A lane's type: 16 bits while the sums fit, else 32.
trait Lane: Copy + Into<i64> {
    fn wrapping(value: i64) -> Self;
}

impl Lane for i16 {
    #[inline(always)]
    fn wrapping(value: i64) -> Self {
        value as Self
    }
}

impl Lane for i32 {
    #[inline(always)]
    fn wrapping(value: i64) -> Self {
        value as Self
    }
}

impl Job {
    fn run(self, level: Level, run: &Run, collector: &dyn Collector) -> Result<(), Stopped> {
        dispatch!(level, simd => self.run_at(simd, run, collector))
    }

    fn run_at<S: Simd>(self, simd: S, run: &Run, collector: &dyn Collector) -> Result<(), Stopped> {
        if self.total <= i16::MAX as u64 {
            self.run_with::<S, S::i16s>(simd, run, collector)
        } else {
            self.run_with::<S, S::i32s>(simd, run, collector)
        }
    }

    fn run_with<S: Simd, V: SimdInt<S, Element: Lane>>(
        mut self,
        simd: S,
        run: &Run,
        collector: &dyn Collector,
    ) -> Result<(), Stopped> {
        let lane_bits = V::LEN.ilog2() as usize;
        self.table_bits = self.table_bits.min(self.dimension.max(LANE_BITS) - lane_bits);
        let block_bits = lane_bits + self.table_bits;
        self.terms.sort_unstable_by_key(|term| term.signature % (1 << block_bits));

        let sign = |product: usize| Lane::wrapping(if is_odd(product as u64) { -1 } else { 1 });
        let signs: Vec<V> =
            (0..V::LEN).map(|own| V::from_fn(simd, |lane| sign(own & lane))).collect();
        let blocks = 1u64 << self.dimension.saturating_sub(block_bits);
        let state = || (vec![signs[0]; 1 << self.table_bits], Vec::new());
        run.tasks(
            blocks.div_ceil(BLOCKS_PER_TASK) as usize,
            self.dimension > THREADED_BITS,
            state,
            |(table, found), task| {
                let first = task as u64 * BLOCKS_PER_TASK;
                (first..blocks.min(first + BLOCKS_PER_TASK)).try_for_each(|block| {
                    found.clear();
                    simd.vectorize(
                        #[inline(always)]
                        || self.block(simd, block << block_bits, &signs, table, collector, found),
                    );
                    collector.take(found)
                })
            },
        )
    }

    #[inline(always)]
    fn block<S: Simd, V: SimdInt<S, Element: Lane>>(
        &self,
        simd: S,
        first: u64,
        signs: &[V],
        table: &mut [V],
        collector: &dyn Collector,
        found: &mut Vec<Choice>,
    ) {
        let (inner_bits, slots) = (self.table_bits.min(INNER_BITS), table.len());
        let mut terms = &self.terms[..];
        for (number, inner) in table.chunks_exact_mut(1 << inner_bits).enumerate() {
            inner.fill(splat(simd, 0));
            while let [term, rest @ ..] = terms {
                let slot = (term.signature / V::LEN as u64) as usize & (slots - 1);
                let Some(sum) = inner.get_mut(slot - (number << inner_bits)) else { break };
                let value =
                    i64::from(term.value) * (1 - 2 * i64::from(is_odd(term.signature & first)));
                *sum += signs[term.signature as usize % V::LEN] * splat::<S, V>(simd, value);
                terms = rest;
            }
            butterflies(inner, 0..inner_bits);
        }
        butterflies(table, inner_bits..self.table_bits);

        let weight = |value: V::Element| (self.total as i64 - value.into()) as u64 / 2;
        let mut highest = table[0];
        for &values in table.iter() {
            highest = highest.max(values);
        }
        let Some((ceiling, count)) = collector.wants(first, weight(highest.reduce_max())) else {
            return;
        };
        let floor: V = splat(simd, self.total as i64 - 2 * ceiling.min(self.total) as i64);
        for (slot, values) in table.iter().enumerate() {
            for lane in bits(values.simd_ge(floor).to_bitmask()) {
                let index = first + (slot * V::LEN + lane) as u64;
                if found.len() == count || index.unbounded_shr(self.dimension as u32) != 0 {
                    return;
                }
                found.push(Choice { weight: weight(values[lane]), index });
            }
        }
    }
}

#[inline(always)]
fn splat<S: Simd, V: SimdInt<S, Element: Lane>>(simd: S, value: i64) -> V {
    V::splat(simd, Lane::wrapping(value))
}

/// Transforms along these bits of the slot, three at a time where it can.
#[inline(always)]
fn butterflies<S: Simd, V: SimdInt<S>>(table: &mut [V], mut slot_bits: Range<usize>) {
    while !slot_bits.is_empty() {
        let stride = 1 << slot_bits.start;
        slot_bits.start += match slot_bits.len() {
            1 => pass::<S, V, 2>(table, stride),
            2 | 4 => pass::<S, V, 4>(table, stride),
            _ => pass::<S, V, 8>(table, stride),
        };
    }
}

#[inline(always)]
fn pass<S: Simd, V: SimdInt<S>, const RADIX: usize>(table: &mut [V], stride: usize) -> usize {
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
                        (values[low], values[high]) =
                            (values[low] + values[high], values[low] - values[high]);
                    }
                }
            }
            for leg in 0..RADIX {
                group[at + leg * stride] = values[leg];
            }
        }
    }
    RADIX.ilog2() as usize
}
