//! Weighs every solution of a part, in one transform.

use std::sync::Mutex;

use grid_core::internal::lock;

use super::Effort;
use super::terms::{Choice, Terms};
use super::transform::{Collector, transform};

/// The work of weighing 2^`dimension` solutions, in words handled.
pub(super) fn cost(dimension: usize) -> f64 {
    2f64.powi(dimension as i32)
}

struct Lightest<'a> {
    best: Mutex<Choice>,
    go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

impl Collector for Lightest<'_> {
    fn wants(&self, first: u64, lightest: u64) -> Option<(u64, usize)> {
        (Choice { weight: lightest, index: first } < *lock(&self.best)).then_some((lightest, 1))
    }

    fn take(&self, found: &mut [Choice]) -> bool {
        let mut best = lock(&self.best);
        *best = found.iter().copied().fold(*best, Choice::min);
        let weight = best.weight;
        drop(best);
        (self.go_on)(weight)
    }
}

/// The best choice, or as an error the best so far once `go_on`, given its weight, says to stop.
pub(super) fn lightest(
    terms: &Terms,
    known: Choice,
    effort: Effort,
    go_on: &(dyn Fn(u64) -> bool + Sync),
) -> Result<Choice, Choice> {
    if terms.dimension() <= 3 {
        return Ok((0..1 << terms.dimension())
            .map(|index| terms.weigh(index))
            .fold(known, Choice::min));
    }
    let collector = Lightest { best: Mutex::new(known), go_on };
    let finished = transform(terms.all().collect(), terms.dimension(), effort, &collector);
    let best = *lock(&collector.best);
    if finished { Ok(best) } else { Err(best) }
}
