#![doc = include_str!("../README.md")]

mod algebra;
mod board;
mod bound;
mod context;
mod exhaustive;
mod generate;
mod halt;
mod level;
mod problem;
mod search;
mod short_cuts;
mod solver;
mod survey;
#[cfg(test)]
mod testing;

use algebra::gf2;
pub use board::replay::PlanError;
pub use board::rules::{Press, Rules};
pub use board::solution::Solution;
pub use board::{Board, PuzzleError};
use context::Context;
use fearless_simd::Level as Vectors;
pub use generate::pack::{Pack, PackOrder};
pub use generate::{
    Family, GenerateError, generate, generate_with_presses, generate_with_presses_under,
};
use grid_core::Run;
pub use grid_core::text::Lines;
pub use grid_core::{
    BitGrid, Event, Method, Options, Parsed, Pos, Progress, ReadError, ReadErrorKind, Size,
    SizeError, SolveError, Status, Stopped, Turns, UnknownFamily,
};
#[cfg(feature = "serde")]
pub use level::SavedNumbers;
pub use level::{Cells, Goal, Level, LevelError, LevelPlanError, LevelSolution, Wiring};
use problem::Ask;
pub use solver::Solver;
pub use survey::{BoardCount, Survey};

/// Finds the fewest presses, or a certificate that there is no solution.
///
/// Finding one solution of a plain board takes O((cells + cols²) / 64). Proving the minimum takes
/// about 2^(nullity / 2) steps, which is seconds on 79×79 (nullity 64). Where a proof is out of
/// reach this searches for five seconds, and [`Solution::is_optimal`] is false.
///
/// # Panics
/// If the system refuses the memory, which [`solve_with`] returns as an error.
pub fn solve(board: &Board) -> Solution {
    solve_with(board, &Options::new()).expect("the default options neither stop nor refuse")
}

/// Like [`solve`], with a choice of method, threads, memory, effort, stopping and progress.
///
/// # Errors
/// [`SolveError::TooLarge`] if [`Method::Exhaustive`] could not finish. [`SolveError::Stopped`] if
/// a large board with holes, wrapping or another press shape is stopped before its first solution.
/// [`SolveError::OutOfMemory`] if the system refuses the memory for such a board.
pub fn solve_with(board: &Board, options: &Options) -> Result<Solution, SolveError> {
    Solver::new().solve(board, options)
}

/// Finds some solution, or a certificate that there is none, without minimising.
///
/// # Errors
/// As for [`solve_with`].
pub fn solve_any(board: &Board, options: &Options) -> Result<Solution, SolveError> {
    let run = Run::new(options);
    match run.method() {
        Method::Exhaustive => solver::board::try_all(board, Context::new(&run)),
        _ => solver::board::solve(board, Ask::Any, Context::new(&run)),
    }
}

/// How many plans have as few presses as `solution`, which is this board's. A board without any has 0.
///
/// It takes about as long as the solve did, and always succeeds up to 2^40 solutions. It is `None` if the
/// answer is not proven, or the count is out of reach, stopped, or 2^64 or more.
///
/// ```
/// use gridsolve_lights::{Board, Options, count_shortest, solve};
///
/// let board: Board = "11111\n11111\n11111\n11111\n11111".parse()?;
/// assert_eq!(count_shortest(&board, &solve(&board), &Options::new()), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count_shortest(board: &Board, solution: &Solution, options: &Options) -> Option<u64> {
    let Some(plan) = solution.plan() else { return Some(0) };
    if !solution.is_optimal() || board.replay(plan).is_err() {
        return None;
    } else if solution.nullity() == 0 {
        return Some(1);
    }
    solver::board::count(board, plan, Context::new(&Run::new(options)))
}

/// One press of the plan that [`solve`] finds, or `None` if the board is solved or cannot be.
///
/// It costs a whole solve, and is part of a minimal plan whenever that solve is proven. For a
/// deadline, take a press from the plan of [`solve_with`].
pub fn hint(board: &Board) -> Option<Pos> {
    solve(board).plan()?.ones().next()
}

/// The nullity of a plain board of this size, in O(rows · cols / 64) and without any board.
///
/// For other rules, see [`Solution::nullity`].
///
/// ```
/// use gridsolve_lights::{Size, nullity};
///
/// assert_eq!(nullity(Size::new(5, 5)?), 2);
/// # Ok::<(), gridsolve_lights::SizeError>(())
/// ```
pub fn nullity(size: Size) -> usize {
    gf2::nullity(size, Vectors::new())
}

/// A basis of the quiet patterns: the sets of presses that change nothing.
///
/// There are as many as the nullity, and each is made when it is asked for. Adding any of them to
/// a solution gives another.
pub fn quiet_patterns(board: &Board) -> impl ExactSizeIterator<Item = BitGrid> + use<> {
    let options = Options::new().memory(usize::MAX);
    let run = Run::new(&options);
    let system = gf2::System::new(board, &run, Vectors::new());
    let kernel = system.ok().and_then(|system| system.into_kernel(&run).ok());
    let kernel = kernel.expect("the default options never stop");
    (0..kernel.nullity()).map(move |index| kernel.pattern(&[index]))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_board, blank, config, lit, with_holes};

    proptest! {
        #![proptest_config(config(100))]

        #[test]
        fn hints_solve_a_board_in_its_fewest_presses(mut board in any_board((1..7usize, 1..7usize))) {
            let answer = solve(&board).answer();
            let mut presses = 0;
            while let Some(press) = hint(&board) {
                prop_assert!(!board.is_solved() && Some(presses) < answer);
                board.press(press).unwrap();
                presses += 1;
            }
            prop_assert_eq!((board.is_solved(), presses), (answer.is_some(), answer.unwrap_or(0)));
        }
    }

    #[test]
    fn a_small_board_that_is_stopped_at_once_still_has_a_plan() {
        let stopped = Options::new().time_limit(Duration::ZERO);
        let small = lit(&with_holes(blank(200, 200), 20, 1), Family::Solvable, 1);
        let solution = solve_with(&small, &stopped).unwrap();
        assert_eq!(small.replay(solution.plan().unwrap()).ok(), solution.answer());
        let large = with_holes(blank(257, 256), 20, 1);
        assert_eq!(solve_with(&large, &stopped).err(), Some(SolveError::Stopped));
    }

    #[test]
    fn making_a_board_can_be_stopped() {
        let stopped = Options::new().time_limit(Duration::ZERO);
        let made = generate_with_presses_under(&blank(5, 5), 15, 0, &stopped);
        assert_eq!(made, Err(GenerateError::Stopped(Stopped)));
    }
}
