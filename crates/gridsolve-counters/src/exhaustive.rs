//! Tries every number of presses of every button, in order.

use grid_core::{Run, SolveError, Stopped};

use crate::Machine;
use crate::solution::Found;

const MOST_PLANS: f64 = (1 << 28) as f64;
const LIMIT: &str = "2^28 plans that keep each button within the targets";
const PLANS_PER_POLL: u64 = 1 << 16;

struct Search<'a> {
    buttons: Vec<&'a [u32]>,
    plan: Vec<u64>,
    best: Option<Vec<u64>>,
    tried: u64,
    run: &'a Run<'a>,
}

/// How often a button fits into what is left. One that does nothing is never worth a press.
fn room(steps: &[u32], left: &[i64]) -> i64 {
    let fits = steps.iter().zip(left).filter(|&(&steps, _)| steps > 0);
    fits.map(|(&steps, left)| left / i64::from(steps)).min().unwrap_or(0).max(0)
}

pub(crate) fn solve(machine: &Machine, run: &Run) -> Result<Option<Found>, SolveError> {
    let rises: Vec<i64> = machine.rises().collect();
    let plans: f64 = machine.buttons().map(|steps| room(steps, &rises) as f64 + 1.0).product();
    if plans > MOST_PLANS {
        return Err(SolveError::TooLarge { limit: LIMIT });
    }
    let mut search = Search {
        buttons: machine.buttons().collect(),
        plan: Vec::new(),
        best: None,
        tried: 0,
        run,
    };
    match (search.extend(rises), search.best) {
        (Ok(()), best) => Ok(best.map(Found::least)),
        (Err(Stopped), Some(plan)) => Ok(Some(Found { plan, bound: 0, is_least: false })),
        (Err(Stopped), None) => Err(SolveError::Stopped),
    }
}

impl Search<'_> {
    fn extend(&mut self, mut left: Vec<i64>) -> Result<(), Stopped> {
        let Some(&steps) = self.buttons.get(self.plan.len()) else {
            let presses = |plan: &[u64]| plan.iter().sum::<u64>();
            let is_shorter =
                || self.best.as_ref().is_none_or(|best| presses(&self.plan) < presses(best));
            if left.iter().all(|&left| left == 0) && is_shorter() {
                self.best = Some(self.plan.clone());
            }
            self.tried += 1;
            return if self.tried.is_multiple_of(PLANS_PER_POLL) {
                self.run.check()
            } else {
                Ok(())
            };
        };
        for times in 0..=room(steps, &left) as u64 {
            self.plan.push(times);
            self.extend(left.clone())?;
            self.plan.pop();
            left.iter_mut().zip(steps).for_each(|(left, &steps)| *left -= i64::from(steps));
        }
        Ok(())
    }
}
