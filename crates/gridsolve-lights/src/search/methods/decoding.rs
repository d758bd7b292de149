//! The lightest of the 2^nullity solutions, and of those the least when read row by row.
//!
//! In coding theory this is decoding a coset of a binary linear code, here a [`Kernel`]. The quiet
//! patterns are split into parts that share no cell, and each is minimised alone:
//!
//! | Method | Steps | Where it applies |
//! | --- | --- | --- |
//! | `hadamard` | 2^d | any d up to 40, and beyond that while it takes minutes or fits the effort |
//! | `quarters` | about 2^(d/2) | d up to about 90, if each quarter of the cells spans about d/2 dimensions |
//! | `information_sets` | grows with the answer | any d; it proves light answers and bounds heavy ones |

mod basis;
mod count;
pub(crate) mod hadamard;
pub(crate) mod information_sets;
mod parts;
mod quarters;
pub(crate) mod strategy;
mod symmetry;
mod terms;
#[cfg(test)]
mod tests;
mod transform;
pub(crate) mod wiring;

use std::sync::Mutex;

pub(crate) use count::tally;
use fearless_simd::Level as Vectors;
use grid_core::row::bits;
use grid_core::{BitGrid, Run, lock};
use parts::Parts;
pub(crate) use strategy::ALWAYS_IN_REACH;
use terms::Terms;

use crate::algebra::gf2::kernel::Kernel;
use crate::bound::Bound;
use crate::halt;
use crate::halt::Halt;

const CELLS_TRACED_PER_SECOND: f64 = 1e8;

/// Where the methods for large input begin. Tests lower these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// Parts of up to this many dimensions go straight to the Hadamard transform.
    pub(crate) easy: usize,
    /// The most dimensions that the Hadamard transform can number, whatever the effort.
    pub(crate) hadamard: usize,
    /// A transform's table has at least 2^this vectors.
    pub(crate) table_bits: usize,
    /// A quarter's first list holds this many in 2^(d/4) of its states.
    pub(crate) first_list: f64,
    /// A state has at least this many bits below its label.
    pub(crate) unlabelled: usize,
    /// The Hadamard transform weighs this many solutions in the time that one cell takes to trace.
    pub(crate) values_per_cell: f64,
    /// Up to here information sets are made in no time, so they come before any transform.
    pub(crate) few_cells: usize,
}

pub(crate) const TUNED: Thresholds = Thresholds {
    easy: 22,
    hadamard: 60,
    table_bits: 12,
    first_list: 12.0,
    unlabelled: transform::MAX_BLOCK_BITS,
    values_per_cell: 256.0,
    few_cells: 1 << 10,
};

/// What every step of a search runs under.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) vectors: Vectors,
    pub(crate) thresholds: Thresholds,
}

impl<'a> Context<'a> {
    pub(crate) fn new(run: &'a Run) -> Self {
        Self { run, vectors: Vectors::new(), thresholds: TUNED }
    }

    /// What each of the terms, the information sets and the transforms' tables may take. The
    /// quarters' lists have the other five eighths.
    fn memory_share(&self) -> usize {
        self.run.memory() / 8
    }

    /// How many cells may be traced for a step that proves nothing: about the effort's worth, but
    /// always enough for a board of ordinary size.
    fn cells_in_effort(&self) -> usize {
        (self.run.effort().as_secs_f64().max(0.3) * CELLS_TRACED_PER_SECOND) as usize
    }
}

/// How far the search of a part's terms has come.
#[derive(Clone, Copy)]
struct Standing {
    /// The best choice's.
    weight: u64,
    /// No choice that has not been met weighs less.
    bound: u64,
    /// Of the work that a proof is expected to take.
    share: f64,
}

/// As [`halt::Poll`], with news.
type Report<'a> = &'a (dyn Fn(Standing) -> Result<(), Halt> + Sync);

/// The best plan that a search found.
pub(crate) struct Decoded {
    pub(crate) plan: BitGrid,
    pub(crate) bound: Bound,
}

impl Decoded {
    fn unsearched(plan: BitGrid) -> Self {
        Self { plan, bound: Bound::NONE }
    }
}

/// Improves `plan` by the kernel's patterns. `floor` is a known bound, for the reports of progress.
pub(crate) fn decode(kernel: &dyn Kernel, plan: BitGrid, floor: u64, context: Context) -> Decoded {
    let Ok(parts) = Parts::find(kernel, context) else { return Decoded::unsearched(plan) };
    if !parts.hubs.is_empty() {
        return through_hubs(kernel, &parts, plan, floor, context);
    }
    let (small, large): (Vec<_>, Vec<_>) = (0..parts.groups.len())
        .partition(|&part| parts.groups[part].len() <= context.thresholds.easy);
    match minimise_small_parts(kernel, &parts, &small, &plan, context) {
        Ok(better) => {
            strategy::minimise(kernel, &parts, &large, better.unwrap_or(plan), floor, context)
        }
        Err(_) => Decoded::unsearched(plan),
    }
}

/// Minimises the parts numbered `which` from one trace. Returns the new plan, if it differs.
fn minimise_small_parts(
    kernel: &dyn Kernel,
    parts: &Parts,
    which: &[usize],
    plan: &BitGrid,
    context: Context,
) -> Result<Option<BitGrid>, Halt> {
    let mut sum = Vec::new();
    let poll = || halt::check(context.run);
    for (&part, terms) in
        which.iter().zip(Terms::of_parts(kernel, parts, which, plan, context, &poll)?)
    {
        let mut best = terms.current();
        hadamard::improve(&terms, &mut best, context, &|_| poll())?;
        sum.extend(terms.change_to(best.index).map(|index| parts.groups[part][index]));
    }
    Ok((!sum.is_empty()).then(|| kernel.changed(plan, &sum)))
}

/// Tries every sum of the hubs, and under each minimises the parts that they alone joined.
fn through_hubs(
    kernel: &dyn Kernel,
    parts: &Parts,
    plan: BitGrid,
    floor: u64,
    context: Context,
) -> Decoded {
    let all: Vec<usize> = (0..parts.groups.len()).collect();
    let best = Mutex::new((plan.count_ones(), plan.clone()));
    let try_hubs = |_: &mut (), choice: usize| -> Result<(), Halt> {
        let hubs: Vec<usize> = bits(choice as u64).map(|hub| parts.hubs[hub]).collect();
        let start = kernel.changed(&plan, &hubs);
        let found = minimise_small_parts(kernel, parts, &all, &start, context)?.unwrap_or(start);
        let found = (found.count_ones(), found);
        let mut best = lock(&best);
        if found < *best {
            *best = found;
        }
        context.run.report(best.0, floor, false);
        Ok(())
    };
    let tried =
        context.run.tasks(1 << parts.hubs.len(), plan.size().cells() > 4096, || (), try_hubs);
    let plan = lock(&best).1.clone();
    if tried.is_ok() { Decoded { plan, bound: Bound::ALL_MET } } else { Decoded::unsearched(plan) }
}
