//! Weighs every solution of a part, in one transform.

use std::sync::Mutex;

use grid_core::{Stopped, lock};

use super::Context;
use super::terms::{Choice, Terms};
use super::transform::{Collector, transform};

/// The work of weighing 2^`dimension` solutions, in words handled.
pub(super) fn cost(dimension: usize) -> f64 {
    2f64.powi(dimension as i32)
}

struct Lightest<'a> {
    best: Mutex<Choice>,
    poll: &'a (dyn Fn(u64) -> Result<(), Stopped> + Sync),
}

impl Collector for Lightest<'_> {
    fn wants(&self, first: u64, lightest: u64) -> Option<(u64, usize)> {
        (Choice { weight: lightest, index: first } < *lock(&self.best)).then_some((lightest, 1))
    }

    fn take(&self, found: &mut [Choice]) -> Result<(), Stopped> {
        let mut best = lock(&self.best);
        *best = found.iter().copied().fold(*best, Choice::min);
        let weight = best.weight;
        drop(best);
        (self.poll)(weight)
    }
}

/// Makes `best` the best choice, or the best so far once `poll`, given its weight, stops it.
pub(super) fn improve(
    terms: &Terms,
    best: &mut Choice,
    context: Context,
    poll: &(dyn Fn(u64) -> Result<(), Stopped> + Sync),
) -> Result<(), Stopped> {
    if terms.dimension() <= 3 {
        *best =
            (0..1 << terms.dimension()).map(|index| terms.weigh(index)).fold(*best, Choice::min);
        return Ok(());
    }
    let collector = Lightest { best: Mutex::new(*best), poll };
    let finished = transform(terms.all().collect(), terms.dimension(), context, &collector);
    *best = *lock(&collector.best);
    finished
}
