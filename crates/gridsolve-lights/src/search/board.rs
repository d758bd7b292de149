//! Linear algebra says which press sets solve the board; a search then finds the lightest of them.

use fearless_simd::Level as Vectors;
use grid_core::{BitGrid, Run, SolveError};

use super::methods::decoding::{Context, Decoded, decode};
use super::methods::words::board::PreparedBoard;
use super::methods::{decoding, words};
use super::tally::Tally;
use crate::algebra::gf2::System;
use crate::bound::Bound;
use crate::{Board, Solution};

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
    let Decoded { plan, bound } = match system.into_kernel(run) {
        Ok(kernel) => {
            let why = format_args!("2^{nullity} solutions in two colours");
            run.only("decoding", why, || decode(&*kernel, plan, floor, context))
        }
        Err(_) => Decoded { plan, bound: Bound::NONE },
    };
    debug_assert!(board.replay(&plan).is_ok_and(|presses| presses >= floor));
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
    decoding::tally(&*kernel, plan, context).ok()
}
