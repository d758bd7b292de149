//! Branch and bound, from the last placement backwards.
//!
//! The score never falls when a cell's earlier quality or weight rises. So a stand-in, the cellwise
//! maximum of all ingredients, bounds every choice of the earlier placements, and the maximum of a
//! block of ingredients bounds every choice from that block. The corners are chosen before the
//! ingredients, which splits off the cells that one placement has to itself: those are bounded by
//! the best real ingredient, far below the stand-in. Turning the whole kiln fixes the last corner.
//!
//! With three picks, random input leaves about n² of its n³ plans to look at. Candidates lie across
//! vector lanes, so 32 are scored by a few instructions a cell.

mod best;
mod blocks;
mod crossing;
mod grouping;
mod pricing;
mod scan;
mod search;
mod shapes;
mod shortfalls;
mod sieve;
mod tables;
mod tail;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use grid_core::{Run, Stopped};

use crate::{Solution, Workshop};
use best::Best;
use search::Search;
use tables::Tables;

/// Where the methods for large input begin. Tests lower these.
#[derive(Clone, Copy)]
struct Thresholds {
    shapes_worth_grouping: usize,
    /// Placements evaluated in about the time that starting threads takes.
    work_worth_threads: u64,
    /// Placements evaluated before the further bounds are worth a try.
    work_before_sieve: u64,
    /// With fewer candidates for the second step, crossing them with the first never pays.
    candidates_worth_crossing: usize,
    /// Placements evaluated between looks at the clock.
    poll_interval: u64,
}

const TUNED: Thresholds = Thresholds {
    shapes_worth_grouping: 512,
    work_worth_threads: 1 << 19,
    work_before_sieve: 1 << 20,
    candidates_worth_crossing: 40,
    poll_interval: 1 << 20,
};

/// A bound and an index in one word, ordered by bound and then by lower index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u32);

impl Ranked {
    #[inline(always)]
    fn new(bound: i16, index: usize) -> Self {
        Self((bound as u32) << 16 | (0xffff - index as u32))
    }

    #[inline(always)]
    fn bound(self) -> i16 {
        (self.0 >> 16) as i16
    }

    #[inline(always)]
    fn index(self) -> usize {
        0xffff - (self.0 & 0xffff) as usize
    }
}

pub(crate) fn solve(workshop: &Workshop, run: &Run) -> Solution {
    solve_at(workshop, run, Level::new(), TUNED)
}

fn solve_at(workshop: &Workshop, run: &Run, level: Level, thresholds: Thresholds) -> Solution {
    let tables = Tables::new(workshop, run, level, thresholds);
    let best = Best::new(&tables.roots);
    let evaluated = AtomicU64::new(0);
    let new_search = || Search::new(&tables, &best, run);
    let explore = |search: &mut Search, root: usize| {
        let before = search.scanner.evaluated;
        let explored = dispatch!(level, simd => search.explore(simd, root));
        evaluated.fetch_add(search.scanner.evaluated - before, Relaxed);
        explored
    };

    // Small searches end on this thread. In huge ones, even the first root is long work.
    let roots = tables.roots.len();
    let huge = (roots as f64).powi(tables.picks as i32) > 1e10;
    let worth_threads = || huge || evaluated.load(Relaxed) >= thresholds.work_worth_threads;
    let search_all = || {
        let mut search = new_search();
        let mut next = 0;
        while next < roots && best.is_open(next) && !worth_threads() {
            explore(&mut search, next)?;
            next += 1;
        }
        let open = (next..roots).take_while(|&root| best.is_open(root)).count();
        run.tasks(open, true, new_search, |search, root| explore(search, next + root))
    };
    // The roots that a stop leaves open show in the bound.
    let _: Result<(), Stopped> = search_all();
    best.solution(evaluated.into_inner())
}
