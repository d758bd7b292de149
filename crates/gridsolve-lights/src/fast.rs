//! Linear algebra says which press sets solve the board; a search then finds the lightest of them.

use fearless_simd::Level as Vectors;
use grid_core::{Run, SolveError};

use crate::lightest::{Context, Lightest, lightest};
use crate::linear::System;
use crate::{Board, Solution};

pub(crate) fn solve(board: &Board, run: &Run) -> Result<Solution, SolveError> {
    solve_at(board, Context::new(run))
}

pub(crate) fn solve_at(board: &Board, context: Context) -> Result<Solution, SolveError> {
    let system = System::new(board, context.run, context.vectors)?;
    let some = some_solution(board, &system, context.run)?;
    if some.is_optimal() {
        return Ok(some);
    }
    let Ok(kernel) = system.into_kernel(context.run) else { return Ok(some) };
    let plan = some.into_plan().expect("a certificate is optimal");
    let Lightest { plan, gap } = lightest(&*kernel, plan, board.least_presses(), context);
    let bound = plan.count_ones().saturating_sub(gap);
    Ok(match gap {
        0 => Solution::proven(kernel.nullity(), plan),
        _ => Solution::unproven(board, kernel.nullity(), plan, bound),
    })
}

pub(crate) fn solve_any(board: &Board, run: &Run) -> Result<Solution, SolveError> {
    some_solution(board, &System::new(board, run, Vectors::new())?, run)
}

fn some_solution(board: &Board, system: &System, run: &Run) -> Result<Solution, SolveError> {
    let nullity = system.nullity();
    Ok(match system.solve(board, run)? {
        Ok(plan) if nullity == 0 => Solution::proven(nullity, plan),
        Ok(plan) => Solution::unproven(board, nullity, plan, 0),
        Err(certificate) => Solution::unsolvable(nullity, certificate),
    })
}
