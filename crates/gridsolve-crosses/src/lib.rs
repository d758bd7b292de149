#![doc = include_str!("../README.md")]

mod board;
mod exhaustive;
mod fast;
mod generate;
mod replay;
mod solution;

use grid_core::Run;

pub use board::Board;
pub use generate::{Family, generate};
pub use grid_core::{
    BitGrid, Event, Method, Options, Parsed, Pos, Progress, ReadError, ReadErrorKind, Size,
    SizeError, SolveError, Status, Turns, UnknownFamily, text::Lines,
};
pub use replay::PlanError;
pub use solution::{Cross, Solution};

/// Finds the highest product and two crosses that reach it, in time linear in the board.
pub fn solve(board: &Board) -> Solution {
    fast::solve(board, &Run::new(&Options::new()))
}

/// Like [`solve`], with a choice of method, threads, stopping and progress.
///
/// # Errors
/// [`SolveError::TooLarge`] if [`Method::Exhaustive`] is given over 2,500 cells.
pub fn solve_with(board: &Board, options: &Options) -> Result<Solution, SolveError> {
    let run = Run::new(options);
    match run.method() {
        Method::Exhaustive => {
            run.only("exhaustive", "it was asked for", || exhaustive::solve(board, &run))
        }
        _ => Ok(run.only("staircase", "it suits every board", || fast::solve(board, &run))),
    }
}
