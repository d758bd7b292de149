//! Linear algebra says which press sets solve the board; a search then finds the lightest of them.

use fearless_simd::Level as Vectors;
use grid_core::{BitGrid, Run, SolveError};

use crate::bound::Bound;
use crate::lightest::{self, Context, Lightest, lightest};
use crate::linear::System;
use crate::tally::Tally;
use crate::words::board::PreparedBoard;
use crate::{Board, Solution, words};

pub(crate) fn solve(
    board: &Board,
    prepared: &mut Option<Box<PreparedBoard>>,
    run: &Run,
) -> Result<Solution, SolveError> {
    words::board::solve(board, prepared, run).map_or_else(|| solve_at(board, Context::new(run)), Ok)
}

pub(crate) fn solve_at(board: &Board, context: Context) -> Result<Solution, SolveError> {
    let run = context.run;
    let (system, some) = some_solution(board, run, context.vectors)?;
    if some.is_optimal() {
        return Ok(some);
    }
    let nullity = some.nullity();
    let floor = board.least_presses();
    let plan = some.into_plan().expect("a certificate is optimal");
    let Lightest { plan, bound } = match system.into_kernel(run) {
        Ok(kernel) => {
            let why = format_args!("2^{nullity} solutions in two colours");
            run.only("bits", why, || lightest(&*kernel, plan, floor, context))
        }
        Err(_) => Lightest { plan, bound: Bound::NONE },
    };
    Ok(Solution::new(nullity, plan, bound.max(Bound(floor))))
}

pub(crate) fn solve_any(board: &Board, run: &Run) -> Result<Solution, SolveError> {
    Ok(some_solution(board, run, Vectors::new())?.1)
}

pub(crate) fn unsearched(board: &Board, nullity: usize, plan: BitGrid) -> Solution {
    let bound = Bound::unsearched(plan.count_ones(), board.least_presses());
    Solution::new(nullity, plan, bound)
}

fn some_solution(
    board: &Board,
    run: &Run,
    vectors: Vectors,
) -> Result<(System, Solution), SolveError> {
    run.only("algebra", "it gives a first plan, or shows that there is none", || {
        let system = System::new(board, run, vectors)?;
        let nullity = system.nullity();
        let some = match system.solve(board, run)? {
            Ok(plan) if nullity == 0 => Solution::new(nullity, plan, Bound::ALL_MET),
            Ok(plan) => unsearched(board, nullity, plan),
            Err(certificate) => Solution::unsolvable(nullity, certificate),
        };
        Ok((system, some))
    })
}

/// `plan` must solve the board.
pub(crate) fn tally(board: &Board, plan: &BitGrid, context: Context) -> Option<Tally> {
    let system = System::new(board, context.run, context.vectors).ok()?;
    let kernel = system.into_kernel(context.run).ok()?;
    lightest::tally(&*kernel, plan, context).ok()
}
