//! Lays down every first cross, and grows a second one from every cell that is left.

use std::sync::Mutex;

use grid_core::{Grid, Offset, Pos, Run, SolveError, lock};

use crate::solution::product;
use crate::{Board, Cross, Solution};

const MAX_CELLS: usize = 2500;
const CELLS_WORTH_THREADS: usize = 150;

pub(crate) fn solve(board: &Board, run: &Run) -> Result<Solution, SolveError> {
    let size = board.size();
    if size.cells() > MAX_CELLS {
        return Err(SolveError::TooLarge { limit: "2,500 cells" });
    }
    let centres: Vec<Pos> = board.open().ones().collect();
    let widest = Cross::new(Pos::default(), (size.rows().min(size.cols()) - 1) / 2).area();

    let best = Mutex::new(None);
    let finished = run.tasks(
        centres.len(),
        size.cells() > CELLS_WORTH_THREADS,
        || (),
        |(), at| {
            let mut free = Grid::from(board.open());
            let mut own = None;
            for first in 0..fitting_sizes(&free, centres[at]) {
                tips(centres[at], first).into_iter().for_each(|tip| free[tip] = false);
                for &centre in &centres {
                    for second in 0..fitting_sizes(&free, centre) {
                        let plan =
                            Some([Cross::new(centres[at], first), Cross::new(centre, second)]);
                        own = if product(plan) > product(own) { plan } else { own };
                    }
                }
            }
            // A tie goes to the earlier first centre, whichever thread finishes first.
            let rank = |plan: &Option<[Cross; 2]>| {
                (product(*plan), plan.map(|[first, _]| std::cmp::Reverse(first.centre)))
            };
            let mut best = lock(&best);
            *best = std::cmp::max_by_key(*best, own, rank);
            run.report(product(*best), widest * widest, false);
            best.map_or(Ok(()), |_| run.check())
        },
    );
    let plan = *lock(&best);
    Ok(Solution::new(plan, finished.err().map(|_| widest * widest)))
}

/// The four ends of a cross.
fn tips(centre: Pos, size: usize) -> [Pos; 4] {
    Offset::SIDES.map(|side| centre + side * size as isize)
}

/// How many sizes, from 0 up, fit at `centre`.
fn fitting_sizes(free: &Grid<bool>, centre: Pos) -> usize {
    let fits =
        |&size: &usize| tips(centre, size).into_iter().all(|tip| free.get(tip) == Some(&true));
    (0..).take_while(fits).count()
}
