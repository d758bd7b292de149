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
mod kinds;
mod pricing;
mod ranked;
mod scan;
mod search;
mod shapes;
mod shortfalls;
mod sieve;
mod tables;
mod tail;
#[cfg(test)]
mod tests;
mod thresholds;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level as Vectors, dispatch};
use grid_core::{Run, Stopped};

use crate::{Solution, Workshop};
use best::Best;
use search::Search;
use tables::Tables;
use thresholds::{TUNED, Thresholds};

pub(crate) fn solve(workshop: &Workshop, run: &Run) -> Solution {
    solve_at(workshop, run, Vectors::new(), TUNED)
}

fn solve_at(workshop: &Workshop, run: &Run, vectors: Vectors, thresholds: Thresholds) -> Solution {
    let tables = Tables::new(workshop, run, vectors, thresholds);
    let best = Best::new(&tables.roots);
    let evaluated = AtomicU64::new(0);
    let new_search = || Search::new(&tables, &best, run);
    let explore = |search: &mut Search, root: usize| {
        let before = search.scanner.evaluated;
        let explored = dispatch!(vectors, simd => search.explore(simd, root));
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
