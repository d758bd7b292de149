//! Linear algebra says which press sets solve the board; a search then finds the lightest of them.

use fearless_simd::Level;
use grid_core::SolveError;
use grid_core::internal::Run;

use crate::lightest::{Effort, TUNED, lightest};
use crate::linear::System;
use crate::{Board, Solution};

pub(crate) fn solve(board: &Board, run: &Run) -> Result<Solution, SolveError> {
    solve_at(board, Effort { run, level: Level::new(), thresholds: TUNED })
}

pub(crate) fn solve_at(board: &Board, effort: Effort) -> Result<Solution, SolveError> {
    let system = System::new(board, effort.run, effort.level)?;
    let some = some_solution(board, &system, effort.run)?;
    if some.is_optimal() {
        return Ok(some);
    }
    let Some(kernel) = system.into_kernel(effort.run) else { return Ok(some) };
    let plan = some.into_plan().expect("a certificate is optimal");
    let (plan, gap) = lightest(board, &*kernel, plan, effort);
    let bound = plan.count_ones().saturating_sub(gap);
    Ok(match gap {
        0 => Solution::proven(kernel.nullity(), plan),
        _ => Solution::unproven(board, kernel.nullity(), plan, bound),
    })
}

pub(crate) fn solve_any(board: &Board, run: &Run) -> Result<Solution, SolveError> {
    some_solution(board, &System::new(board, run, Level::new())?, run)
}

fn some_solution(board: &Board, system: &System, run: &Run) -> Result<Solution, SolveError> {
    let nullity = system.nullity();
    Ok(match system.solve(board, run)? {
        Ok(plan) if nullity == 0 => Solution::proven(nullity, plan),
        Ok(plan) => Solution::unproven(board, nullity, plan, 0),
        Err(certificate) => Solution::unsolvable(nullity, certificate),
    })
}
