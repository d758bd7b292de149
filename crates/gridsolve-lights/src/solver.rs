//! One search after another, with what the last one worked out about its rules.

use std::fmt;

use grid_core::{Method, Options, Run, SolveError};

use crate::search::level::PreparedLevel;
use crate::search::methods::exhaustive;
use crate::search::methods::words::board::PreparedBoard;
use crate::search::{self};
use crate::{Board, Level, LevelSolution, Solution};

/// Solves many puzzles, and eliminates and orders their rules only when those change.
///
/// It gives the same plans as [`solve_with`](crate::solve_with) and [`Level::solve_with`]. For
/// several threads, give each its own.
///
/// ```
/// use gridsolve_lights::{Cells, Goal, Level, Options, Solver, Wiring};
///
/// let wiring = Wiring::Buttons(vec![vec![0, 1], vec![1, 2], vec![2]]);
/// let like = Level::new(Cells::list([0, 0, 0]), 3, wiring, Goal::Dark)?;
/// let mut solver = Solver::new();
/// for (lights, answer) in [([2, 2, 0], 1), ([2, 1, 2], 2)] {
///     let level = like.with_lights(&Cells::list(lights), Goal::Dark)?;
///     assert_eq!(solver.solve_level(&level, &Options::new())?.answer(), Some(answer));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    board: Option<Box<PreparedBoard>>,
    level: Option<Box<PreparedLevel>>,
}

impl Solver {
    /// A solver that has seen no rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Like [`solve_with`](crate::solve_with).
    ///
    /// # Errors
    /// As for that.
    pub fn solve(&mut self, board: &Board, options: &Options) -> Result<Solution, SolveError> {
        let run = Run::new(options);
        match run.method() {
            Method::Exhaustive => exhaustive::board::solve(board, &run),
            _ => search::board::solve(board, &mut self.board, &run),
        }
    }

    /// Like [`Level::solve_with`].
    ///
    /// # Errors
    /// As for that.
    #[inline]
    pub fn solve_level(
        &mut self,
        level: &Level,
        options: &Options,
    ) -> Result<LevelSolution, SolveError> {
        level.solve_after(&mut self.level, options)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
