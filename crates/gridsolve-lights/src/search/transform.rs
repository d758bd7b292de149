//! The weights of all 2^d indices by the Walsh–Hadamard transform, a block at a time.
//!
//! An index's lowest bits pick a vector lane, the next ones a slot of a table that fits the cache,
//! and the rest a block. Blocks are independent and cost a few vector additions for each vector.
//!
//! ```text
//! index   [ block ..................... | slot: 9 to 15 bits | lane: 2 to 6 bits ]
//!
//! for each term:  table[its slot bits][lane] += value * sign(its block bits · block)
//!                                                     * sign(its lane bits · lane)
//! for each bit b of a slot, and each slot s without it:
//!     table[s], table[s | b] = table[s] + table[s | b], table[s] - table[s | b]
//! score = table[slot][lane], and weight = (total - score) / 2
//! ```
//!
//! `screen` does most blocks in narrow lanes. What it cannot decide, `exact` does in wide ones.

mod exact;
mod screen;
mod table;
#[cfg(test)]
mod tests;

use std::ops::Range;

use exact::Exact;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use screen::{Screen, Width};
use table::{INNER_BITS, Wave};

use crate::context::Context;
use crate::halt::Halt;
use crate::problem::terms::{Choice, Term, spread, total};

/// The most lane bits of the exact transform at any level. Smaller transforms are padded to this.
const LANE_BITS: usize = 5;
const MAX_TABLE_BITS: usize = 15;
/// A block has at most 2^this indices.
const MAX_BLOCK_BITS: usize = 20;
const THREADED_BITS: usize = 22;
const BLOCKS_PER_TASK: u64 = 8;

/// Takes the light indices of each block.
pub(crate) trait Collector: Sync {
    /// Whether the least of a block's lightest indices is enough.
    fn wants_one(&self) -> bool;

    /// The heaviest weight that is wanted of these indices, if any is.
    fn ceiling(&self, indices: Range<u64>) -> Option<u64>;

    fn take(&self, found: &mut [Choice]);

    /// Is told what share of the transform is done.
    fn poll(&self, share: f64) -> Result<(), Halt>;
}

/// The work of a transform, in nanoseconds.
pub(crate) fn cost(terms: impl Iterator<Item = Term> + Clone, dimension: usize) -> f64 {
    let each = match Width::for_spread(spread(terms.clone())) {
        Some(Width::Byte) => 0.028,
        Some(Width::Short) => 0.056,
        None => 0.2,
    };
    // Adding a term in takes longer than transforming a slot, and the table grows only so far.
    let count = terms.count() as f64;
    let crowding = 1.0 + 1.6 * count / count.clamp(4096.0, f64::from(1 << MAX_TABLE_BITS));
    each * crowding * 2f64.powi(dimension as i32)
}

/// Passes every index below 2^`dimension`, which is at most 2^63, by `collector`.
pub(crate) fn transform(
    terms: impl Iterator<Item = Term> + Clone,
    dimension: usize,
    context: Context,
    collector: &dyn Collector,
) -> Result<(), Halt> {
    let waves: Vec<Wave> = terms.clone().map(Wave::from).collect();
    let wanted_bits = context.thresholds.table_bits.max(waves.len().max(1).ilog2() as usize);
    // A slot holds a vector of each width, and each of its lanes may become a find.
    let threads = if dimension > THREADED_BITS { context.run.threads() } else { 1 };
    let slots = context.memory_share() / threads / (128 + (size_of::<Choice>() << LANE_BITS));
    let most_bits = (slots.max(1).ilog2() as usize).clamp(INNER_BITS, MAX_TABLE_BITS);
    let total = total(terms.clone());
    let spread = spread(terms);
    let table_bits = wanted_bits.min(most_bits);
    let job = Job { waves, dimension, total, spread, table_bits, context, collector };
    dispatch!(context.vectors, simd => job.run_at(simd))
}

struct Job<'a> {
    waves: Vec<Wave>,
    dimension: usize,
    total: u64,
    spread: f64,
    table_bits: usize,
    context: Context<'a>,
    collector: &'a dyn Collector,
}

/// Does one block after another, in a table of its own.
trait Worker {
    /// Adds the wanted indices of the block from `first`. Returns false if it could not tell them.
    fn block(&mut self, first: u64, ceiling: u64, found: &mut Vec<Choice>) -> bool;
}

/// One way to transform blocks of 2^`bits` indices.
struct Stage<'a> {
    bits: usize,
    hire: Box<dyn Fn() -> Box<dyn Worker + 'a> + Sync + 'a>,
}

impl Job<'_> {
    fn run_at<S: Simd>(&self, simd: S) -> Result<(), Halt> {
        let screen = match Width::for_spread(self.spread) {
            Some(Width::Byte) => Screen::<S, S::i8s>::stage(simd, self),
            Some(Width::Short) => Screen::<S, S::i16s>::stage(simd, self),
            None => None,
        };
        let most_bits = screen.as_ref().map_or(self.dimension.max(LANE_BITS), |stage| stage.bits);
        let exact = if self.total <= i16::MAX as u64 {
            Exact::<S, S::i16s>::stage(simd, self, most_bits)
        } else if self.total <= i32::MAX as u64 {
            Exact::<S, S::i32s>::stage(simd, self, most_bits)
        } else {
            Exact::<S, S::i64s>::stage(simd, self, most_bits)
        };
        self.run(&screen.into_iter().chain([exact]).collect::<Vec<_>>())
    }

    fn run(&self, stages: &[Stage]) -> Result<(), Halt> {
        let bits = stages[0].bits;
        let blocks = 1u64 << self.dimension.saturating_sub(bits);
        let tasks =
            usize::try_from(blocks.div_ceil(BLOCKS_PER_TASK)).map_err(|_| Halt::TooLarge)?;
        let hire = || (stages.iter().map(|stage| (stage.bits, (stage.hire)())).collect(), vec![]);
        let task = |(workers, found): &mut (Vec<_>, _), task: usize| {
            // Shuffled, so that blocks which are skipped together do not distort the share done.
            let first = (task.wrapping_mul(0x9E37_79B1) % tasks) as u64 * BLOCKS_PER_TASK;
            for block in first..blocks.min(first + BLOCKS_PER_TASK) {
                self.block(block << bits, workers, found);
            }
            self.collector.poll(task as f64 / tasks as f64)
        };
        self.context.run.tasks(tasks, self.dimension > THREADED_BITS, hire, task)
    }

    fn block<'w>(
        &self,
        first: u64,
        workers: &mut [(usize, Box<dyn Worker + 'w>)],
        found: &mut Vec<Choice>,
    ) {
        let [(bits, worker), wider @ ..] = workers else { return };
        let indices = first..first + (1 << *bits);
        let Some(ceiling) = self.collector.ceiling(indices.clone()) else { return };
        found.clear();
        if worker.block(first, ceiling.min(self.total), found) {
            self.collector.take(found);
        } else {
            indices.step_by(1 << wider[0].0).for_each(|first| self.block(first, wider, found));
        }
    }

    fn score(&self, weight: u64) -> i64 {
        self.total as i64 - 2 * weight as i64
    }

    fn weight(&self, score: i64) -> u64 {
        (self.total as i64 - score) as u64 / 2
    }
}
