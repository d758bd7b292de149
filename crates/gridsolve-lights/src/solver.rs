//! Takes a board or a level to a problem and back, and keeps what was worked out about its rules.

pub(crate) mod board;
mod level;

use std::fmt;

use grid_core::{Method, Options, Run, SolveError};
use level::PreparedLevel;

use crate::context::Context;
use crate::problem::Ask;
use crate::search::methods::METHODS;
use crate::short_cuts::words::board::PreparedBoard;
use crate::short_cuts::{listing, words};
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
    skipped: Vec<&'static str>,
}

impl Solver {
    /// A solver that has seen no rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// The names of all methods, as [events](Options::on_event) give them. They may change with any release.
    pub fn methods() -> impl Iterator<Item = &'static str> {
        [words::NAME, listing::NAME].into_iter().chain(METHODS.iter().map(|method| method.name))
    }

    /// A solver with only some of the [methods](Self::methods), for comparing them. What it proves
    /// is the same, but it may prove less. Most methods need `algebra` beside them.
    ///
    /// ```
    /// use gridsolve_lights::{Board, Options, Solver};
    ///
    /// let board: Board = "1111\n1111\n1111\n1111".parse()?;
    /// let mut solver = Solver::using(|method| ["algebra", "meet"].contains(&method));
    /// assert_eq!(solver.solve(&board, &Options::new())?.bound(), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn using(is_used: impl Fn(&str) -> bool) -> Self {
        Self {
            skipped: Self::methods().filter(|method| !is_used(method)).collect(),
            ..Self::default()
        }
    }

    /// Like [`solve_with`](crate::solve_with).
    ///
    /// # Errors
    /// As for that.
    pub fn solve(&mut self, board: &Board, options: &Options) -> Result<Solution, SolveError> {
        let run = Run::new(options);
        let context = Context { skipped: &self.skipped, ..Context::new(&run) };
        if run.method() == Method::Exhaustive {
            return board::try_all(board, context);
        }
        let in_words =
            context.allows(words::NAME).then(|| words::board::solve(board, &mut self.board, &run));
        in_words.flatten().map_or_else(|| board::solve(board, Ask::Cheapest, context), Ok)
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
        let run = Run::new(options);
        level.solve_after(&mut self.level, Context { skipped: &self.skipped, ..Context::new(&run) })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
