#![doc = include_str!("../README.md")]

mod exhaustive;
mod fast;
mod generate;
mod ingredient;
mod replay;
mod solution;
mod text;
mod workshop;

use grid_core::Run;

pub use generate::{Family, generate};
pub use grid_core::{
    Event, Method, Options, Parsed, Pos, Progress, ReadError, ReadErrorKind, SolveError, Status,
    Turns, UnknownFamily, text::Lines,
};
pub use ingredient::{Colour, Ingredient};
pub use replay::{Kiln, PlanError};
pub use solution::{Placement, Solution};
pub use workshop::{PuzzleError, Rules, Workshop};

/// Finds the highest score and a plan that reaches it.
///
/// With three picks, ten random ingredients take microseconds and a thousand a fraction of a
/// second. The worst case is O((16n)^picks); [`solve_with`] can set a deadline.
pub fn solve(workshop: &Workshop) -> Solution {
    fast::solve(workshop, &Run::new(&Options::new()))
}

/// Like [`solve`], with a choice of method, threads, stopping and progress.
///
/// # Errors
/// [`SolveError::TooLarge`] if [`Method::Exhaustive`] would have over 2^32 plans to try.
pub fn solve_with(workshop: &Workshop, options: &Options) -> Result<Solution, SolveError> {
    let run = Run::new(options);
    match run.method() {
        Method::Exhaustive => {
            run.only("exhaustive", "it was asked for", || exhaustive::solve(workshop, &run))
        }
        _ => {
            Ok(run.only("branch and bound", "it suits every workshop", || {
                fast::solve(workshop, &run)
            }))
        }
    }
}
