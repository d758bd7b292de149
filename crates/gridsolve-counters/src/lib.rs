#![doc = include_str!("../README.md")]

mod exhaustive;
mod fast;
mod generate;
mod machine;
mod machine_line;
mod replay;
mod solution;
#[cfg(feature = "serde")]
mod stored;
#[cfg(test)]
mod tests;
mod text;

use grid_core::Run;

pub use generate::{Family, generate};
pub use grid_core::{
    Event, Method, Options, Parsed, Progress, ReadError, ReadErrorKind, SolveError, Status,
    UnknownFamily, text::Lines,
};
pub use machine::{Machine, MachineError};
pub use machine_line::{MachineLine, Refusal};
pub use replay::PlanError;
pub use solution::Solution;

/// Finds the fewest presses, or shows that there is no plan.
///
/// The time hardly depends on the targets. It grows with the *spare* buttons, those beyond the number
/// of counters: three take microseconds, and twelve take milliseconds. Where a proof is out of reach
/// this searches for five seconds, and [`Solution::is_optimal`] is false.
///
/// # Errors
/// [`SolveError::PastLimit`] if that search neither finds a plan nor rules one out.
pub fn solve(machine: &Machine) -> Result<Solution, SolveError> {
    solve_with(machine, &Options::new())
}

/// Like [`solve`], with a choice of method, effort, stopping and progress.
///
/// # Errors
/// As for [`solve`]. [`SolveError::Stopped`] if it is stopped before its first plan, and
/// [`SolveError::TooLarge`] if [`Method::Exhaustive`] could not finish.
pub fn solve_with(machine: &Machine, options: &Options) -> Result<Solution, SolveError> {
    let run = Run::new(options);
    let found = match run.method() {
        Method::Exhaustive => {
            run.only("exhaustive", "it was asked for", || exhaustive::solve(machine, &run))
        }
        _ => run.only("lattice", "it suits every machine", || fast::solve(machine, &run)),
    }?;
    debug_assert!(found.as_ref().is_none_or(|found| machine.replay(&found.plan).is_ok()));
    let certify =
        || run.only("certificate", "there is no plan", || fast::certificate(machine, &run));
    Ok(Solution::new(machine, found.ok_or_else(certify)))
}
