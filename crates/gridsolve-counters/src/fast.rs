//! The equations leave a lattice of plans, and a search finds its least point without negative presses.
//!
//! The least is by the sum first, and then by each button in turn. Each of those is lowered as far as it
//! goes and then held, which takes a dimension away, until only a line is left.

mod clock;
mod int;
mod lattice;
mod reduce;
mod search;
mod tableau;

use grid_core::{Run, SolveError};
use ibig::IBig;

use crate::Machine;
use crate::solution::Found;
use clock::Clock;
use int::{Halt, Int};
use lattice::Lattice;
use reduce::GramSchmidt;
use search::Search;
use tableau::Tableau;

/// While the counters are met, a lattice with a larger entry than this is reduced.
const LARGE: i64 = 1 << 20;
/// With so few buttons no entry can grow far.
const FEW_BUTTONS: usize = 16;
/// Up to here every reader of JSON keeps a whole number exactly.
const MOST_WEIGHT: i64 = 1 << 53;
const OUT_OF_REACH: &str = "what the effort allows: no plan was found, and none was ruled out";

pub(crate) fn solve(machine: &Machine, run: &Run) -> Result<Option<Found>, SolveError> {
    let mut clock = Clock::new(run);
    match solve_in::<i64>(machine, &mut clock) {
        Err(Halt::Overflow) => solve_in::<IBig>(machine, &mut clock),
        solved => solved,
    }
    .map_err(|halt| {
        if halt == Halt::Stopped {
            SolveError::Stopped
        } else {
            SolveError::PastLimit { limit: OUT_OF_REACH }
        }
    })
}

#[cfg(test)]
pub(crate) fn solve_in_large_numbers(machine: &Machine, run: &Run) -> Option<Found> {
    solve_in::<IBig>(machine, &mut Clock::new(run)).unwrap()
}

/// The buttons that the least plan could press: they do something, fit, and no later one does the same.
fn useful<'a>(machine: &'a Machine, rises: &[i64]) -> Vec<(usize, &'a [u32])> {
    let mut useful: Vec<(usize, &[u32])> = Vec::with_capacity(machine.buttons().len());
    let mut marks = [0u64; Machine::MAX_BUTTONS];
    for (button, steps) in machine.buttons().enumerate().rev() {
        let fits = steps
            .iter()
            .zip(rises)
            .fold(true, |fits, (&steps, &rise)| fits & (i64::from(steps) <= rise));
        let mark = steps.iter().fold(0, |mark, &steps| mark << 1 | u64::from(steps > 0));
        let is_twin =
            useful.iter().zip(&marks).any(|(&(_, later), &own)| own == mark && later == steps);
        if fits && mark != 0 && !is_twin {
            marks[useful.len()] = mark;
            useful.push((button, steps));
        }
    }
    useful.reverse();
    useful
}

fn solve_in<I: Int>(machine: &Machine, clock: &mut Clock) -> Result<Option<Found>, Halt> {
    let mut rises = [0; Machine::MAX_COUNTERS];
    rises.iter_mut().zip(machine.rises()).for_each(|(place, rise)| *place = rise);
    let rises = &rises[..machine.counters()];
    let useful = useful(machine, rises);
    let mut lattice = Lattice::<I>::new(useful.iter().map(|&(_, steps)| steps), rises);
    while lattice.has_open_counter() {
        if !lattice.meet_counter()? {
            return Ok(None);
        }
        keep_small(&mut lattice, clock)?;
    }
    let plan = |point: &[I]| {
        let mut plan = vec![0; machine.buttons().len()];
        for (&(button, _), presses) in useful.iter().zip(point) {
            plan[button] = presses.to_word().expect("it is within the targets") as u64;
        }
        plan
    };

    let mut search = Search::new(rises.iter().sum(), clock);
    let sum = lattice.buttons;
    for entry in [sum].into_iter().chain(0..sum) {
        if lattice.dimension <= 1 {
            break;
        }
        match (search.settle(&mut lattice, entry), &search.best) {
            (Ok(()), Some(_)) => {}
            (Err(Halt::Stopped | Halt::Spent), Some(best)) => {
                let plan = plan(best);
                let bound = search.clock.bound.min(plan.iter().sum());
                return Ok(Some(Found { plan, bound, is_least: false }));
            }
            (ended, _) => return ended.map(|()| None),
        }
    }
    Ok(lattice.end_of_line()?.then(|| Found::least(plan(lattice.point()))))
}

#[inline]
fn keep_small<I: Int>(lattice: &mut Lattice<I>, clock: &mut Clock) -> Result<(), Halt> {
    let is_large = |value: &I| value.magnitude() > LARGE.into();
    if lattice.buttons > FEW_BUTTONS && lattice.vectors().flatten().any(is_large) {
        GramSchmidt::reduce(lattice, &vec![1.0; lattice.buttons], clock)?;
    }
    Ok(())
}

/// Weights under which no button lowers the sum, while the rises sum to -1 or less (Farkas's lemma).
pub(crate) fn certificate(machine: &Machine, run: &Run) -> Option<Vec<i64>> {
    let mut clock = Clock::new(run);
    let weights = match weights::<i64>(machine, &mut clock) {
        Err(Halt::Overflow) => weights::<IBig>(machine, &mut clock),
        weights => weights,
    };
    weights.ok().flatten()
}

fn weights<I: Int>(machine: &Machine, clock: &mut Clock) -> Result<Option<Vec<i64>>, Halt> {
    let buttons: Vec<&[u32]> = machine.buttons().collect();
    let rises: Vec<i64> = machine.rises().collect();
    let entry = |counter: Option<usize>, row: usize| {
        I::from(match (counter, buttons.get(row)) {
            (Some(counter), Some(steps)) => steps[counter].into(),
            (Some(counter), None) => -rises[counter],
            (None, Some(_)) => 0,
            (None, None) => -1,
        })
    };
    let mut tableau = Tableau::new(buttons.len() + 1, rises.len(), entry, clock)?;
    if !tableau.optimise(&I::zero(), clock)? {
        return Ok(None);
    }
    let common =
        tableau.multiples().iter().try_fold(I::zero(), |common, weight| common.gcd(weight))?;
    let weight = |weight: &I| {
        weight
            .div_floor_by(&common)
            .to_word()
            .filter(|weight| weight.unsigned_abs() <= MOST_WEIGHT as u64)
    };
    Ok(tableau.multiples().iter().map(weight).collect())
}
