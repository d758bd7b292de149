//! The lightest of the 2^nullity solutions, and of those the least when read row by row.
//!
//! The quiet patterns are split into parts that share no cell, and each is minimised alone:
//!
//! | Method | Steps | Where it applies |
//! | --- | --- | --- |
//! | `flat` | 2^d | d up to 40 |
//! | `quarters` | about 2^(d/2) | d up to 64, if each quarter of the cells spans about d/2 dimensions |
//! | `sets` | grows with the answer | any d; it proves light answers and bounds heavy ones |
//!
//! A search returns a plan and a gap: how many presses fewer a plan might still have. A gap of 0
//! means that ties are settled too.

mod basis;
mod flat;
mod hard;
mod parts;
mod quarters;
mod sets;
mod terms;
#[cfg(test)]
mod tests;
mod transform;

use std::sync::Mutex;

use fearless_simd::Level;
use grid_core::BitGrid;
use grid_core::internal::{Run, lock};

use crate::Board;
use crate::linear::Kernel;
use parts::Parts;
use terms::Terms;

/// Where the methods for large input begin. Tests lower these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// Parts of up to this many dimensions go straight to the flat transform.
    pub(crate) easy: usize,
    /// The most dimensions that the flat transform is trusted to finish.
    pub(crate) flat: usize,
    /// A transform's table has at least 2^this vectors.
    pub(crate) table_bits: usize,
    /// A quarter's first list holds about 2^(its dimension / 2) entries, times this.
    pub(crate) first_list: usize,
    /// This many of a quarter's lightest states, at least one, are paired one at a time.
    pub(crate) arm: usize,
    /// The flat transform weighs this many solutions in the time that one cell takes to trace.
    pub(crate) values_per_cell: f64,
}

pub(crate) const TUNED: Thresholds = Thresholds {
    easy: 22,
    flat: 40,
    table_bits: 12,
    first_list: 8,
    arm: 64,
    values_per_cell: 256.0,
};

/// How the search is to run.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) level: Level,
    pub(crate) thresholds: Thresholds,
}

/// Turns one part's figures into the whole board's.
#[derive(Clone, Copy)]
struct Watch<'a> {
    effort: Effort<'a>,
    /// The presses on the other cells, and what is proven about those.
    other_presses: u64,
    other_bound: u64,
    least_presses: u64,
    out_of_reach: bool,
}

impl Watch<'_> {
    /// Reports progress. Returns false if the search is to stop.
    fn go_on(&self, presses: u64, bound: u64) -> bool {
        let best = self.other_presses + presses;
        let bound = (self.other_bound + bound).max(self.least_presses).min(best);
        self.effort.run.report(best, bound, self.out_of_reach);
        !self.effort.run.stopped()
    }
}

pub(crate) fn lightest(
    board: &Board,
    kernel: &dyn Kernel,
    plan: BitGrid,
    effort: Effort,
) -> (BitGrid, u64) {
    let Some(parts) = Parts::find(board, kernel, effort) else { return unsearched(plan) };
    if !parts.hubs.is_empty() {
        return through_hubs(board, kernel, &parts, plan, effort);
    }
    let (easy, hard): (Vec<_>, Vec<_>) = (0..parts.groups.len())
        .partition(|&part| parts.groups[part].len() <= effort.thresholds.easy);
    match settle(kernel, &parts, &easy, &plan, effort) {
        Some(changed) => {
            hard::settle(board, kernel, &parts, &hard, changed.unwrap_or(plan), effort)
        }
        None => unsearched(plan),
    }
}

fn unsearched(plan: BitGrid) -> (BitGrid, u64) {
    let gap = plan.count_ones();
    (plan, gap)
}

/// Minimises many small parts from one trace. Returns `None` if stopped, and else the new plan, if
/// it differs.
fn settle(
    kernel: &dyn Kernel,
    parts: &Parts,
    which: &[usize],
    plan: &BitGrid,
    effort: Effort,
) -> Option<Option<BitGrid>> {
    let (mut sum, go_on) = (Vec::new(), || !effort.run.stopped());
    for (&part, terms) in which.iter().zip(Terms::of_parts(kernel, parts, which, plan, &go_on)?) {
        let best = flat::lightest(&terms, terms.current(), effort, &|_| go_on()).ok()?;
        sum.extend(terms.change_to(best.index).map(|index| parts.groups[part][index]));
    }
    Some((!sum.is_empty()).then(|| changed(kernel, plan, &sum)))
}

/// Tries every sum of the hubs, and under each minimises the parts that they alone joined.
fn through_hubs(
    board: &Board,
    kernel: &dyn Kernel,
    parts: &Parts,
    plan: BitGrid,
    effort: Effort,
) -> (BitGrid, u64) {
    let all: Vec<usize> = (0..parts.groups.len()).collect();
    let best = Mutex::new((plan.count_ones(), plan.clone()));
    let finished = effort.run.tasks(
        1 << parts.hubs.len(),
        plan.size().cells() > 4096,
        || (),
        |(), choice| {
            let hubs: Vec<usize> =
                grid_core::internal::bits(choice as u64).map(|hub| parts.hubs[hub]).collect();
            let start = changed(kernel, &plan, &hubs);
            let Some(settled) = settle(kernel, parts, &all, &start, effort) else { return false };
            let (settled, mut best) = (settled.unwrap_or(start), lock(&best));
            let found = (settled.count_ones(), settled);
            if found < *best {
                *best = found;
            }
            effort.run.report(best.0, board.least_presses(), false);
            true
        },
    );
    let plan = lock(&best).1.clone();
    if finished { (plan, 0) } else { unsearched(plan) }
}

/// The plan with a quiet pattern added.
fn changed(kernel: &dyn Kernel, plan: &BitGrid, sum: &[usize]) -> BitGrid {
    let mut pattern = kernel.pattern(sum);
    pattern ^= plan;
    pattern
}
