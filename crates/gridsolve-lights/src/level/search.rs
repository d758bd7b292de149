//! The shortest of a level's solutions, and of those the least as a sequence.
//!
//! | Method | Steps | Where it applies |
//! | --- | --- | --- |
//! | `tree` | the lights | Each button sits on a light, and the links form no cycle |
//! | `boards` | the boards times the buttons | Few lights, however many buttons |
//! | `binary` | see `lightest` | Two colours |
//! | `fold` | the solutions of each part | Up to 2^38 solutions, whatever the size |
//! | `coset` | grows with the answer | Few solutions, or a light answer; it also gives a bound |

mod binary;
pub(super) mod boards;
mod coset;
mod fold;
mod parts;
pub(super) mod tree;

use grid_core::{Run, Stopped};

use super::Level;
use super::solution::Found;
use super::solve::Algebra;
use boards::Boards;
use parts::Parts;

/// Where the methods for large input begin. Tests lower these.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thresholds {
    /// Up to this many solutions are simply walked.
    pub(super) few: f64,
    /// The table of boards takes a step in the time that so many solutions are weighed.
    pub(super) solutions_per_step: f64,
    /// The most steps, or solutions, that a proof is expected to take: a few minutes' worth.
    pub(super) reach: f64,
}

pub(super) const TUNED: Thresholds =
    Thresholds { few: 16_384.0, solutions_per_step: 1.0, reach: 3e11 };
const STEPS_PER_SECOND: f64 = 1.5e9;

/// `starts` are solutions over the algebra's unknowns, one for each way to end that has any.
pub(super) fn shortest(
    level: &Level,
    algebra: &Algebra,
    starts: Vec<Vec<u8>>,
    search: Option<Thresholds>,
    run: &Run,
) -> Found {
    let starts: Vec<Vec<u8>> = starts.into_iter().map(|start| algebra.plan(start)).collect();
    let solutions: f64 = algebra.system.orders().map(f64::from).product();
    let unsearched = |unmet| {
        starts
            .iter()
            .map(|plan| Found { plan: plan.clone(), unmet })
            .reduce(Found::or)
            .expect("there is a start")
    };
    if solutions == 1.0 {
        return unsearched(u64::MAX);
    }
    let searched = search.ok_or(Stopped).and_then(|mut thresholds| {
        thresholds.reach = thresholds.reach.max(run.effort().as_secs_f64() * STEPS_PER_SECOND);
        by_best_method(level, algebra, &starts, solutions, thresholds, run)
    });
    let mut found = searched.unwrap_or_else(|Stopped| unsearched(0));
    if found.unmet < u64::MAX {
        found.unmet = found.unmet.max(least_presses(level, algebra));
    }
    found
}

fn by_best_method(
    level: &Level,
    algebra: &Algebra,
    starts: &[Vec<u8>],
    solutions: f64,
    thresholds: Thresholds,
    run: &Run,
) -> Result<Found, Stopped> {
    let ring = algebra.ring;
    let is_many = solutions > thresholds.few;
    let kernel = algebra.kernel(run)?;
    let parts = Parts::new(ring, &kernel, level.buttons(), is_many);
    let rival = (parts.solutions() * starts.len() as f64).min(thresholds.reach);
    if is_many
        && Boards::steps(level, algebra, run)
            .is_some_and(|steps| steps * thresholds.solutions_per_step < rival)
    {
        return Ok(Found::proven(Boards::new(level, ring, run)?.own_plan()));
    }
    let effort = run.effort() / starts.len() as u32;
    let improve = |start: &Vec<u8>| match ring.modulus() {
        2 if is_many => binary::shortest(level, &kernel, start, least_presses(level, algebra), run),
        _ => parts.shortest(start.clone(), thresholds, effort, run),
    };
    starts.iter().map(improve).reduce(Found::or).ok_or(Stopped)
}

/// A bound that needs no search: one press moves the lights only so far.
fn least_presses(level: &Level, algebra: &Algebra) -> u64 {
    let reach = |button| level.moves(button).map(|(_, steps)| u64::from(steps)).sum();
    let reach: u64 = (0..level.buttons()).map(reach).max().unwrap_or(0);
    let least = |changes: Vec<u8>| super::solution::presses(&changes).div_ceil(reach.max(1));
    level.changes(algebra.ring).map(least).min().unwrap_or(0)
}
