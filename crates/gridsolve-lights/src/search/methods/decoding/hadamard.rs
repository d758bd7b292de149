//! Weighs every solution of a part, in one transform.

use std::ops::Range;
use std::sync::Mutex;

use grid_core::lock;

use super::terms::{Choice, Terms};
use super::transform::{Collector, transform};
use super::{Context, Report, Standing};
use crate::halt::Halt;

struct Decoded<'a> {
    best: Mutex<Choice>,
    report: Report<'a>,
}

impl Collector for Decoded<'_> {
    fn wants_one(&self) -> bool {
        true
    }

    fn ceiling(&self, indices: Range<u64>) -> Option<u64> {
        let best = *lock(&self.best);
        best.weight.checked_sub(u64::from(best.index <= indices.start.into()))
    }

    fn take(&self, found: &mut [Choice]) {
        let mut best = lock(&self.best);
        *best = found.iter().copied().fold(*best, Choice::min);
    }

    fn poll(&self, share: f64) -> Result<(), Halt> {
        let weight = lock(&self.best).weight;
        (self.report)(Standing { weight, bound: 0, share })
    }
}

/// Makes `best` the best choice, or the best so far once `report` stops it.
pub(super) fn improve(
    terms: &Terms,
    best: &mut Choice,
    context: Context,
    report: Report,
) -> Result<(), Halt> {
    if terms.dimension() <= 3 {
        *best =
            (0..1 << terms.dimension()).map(|index| terms.weigh(index)).fold(*best, Choice::min);
        return Ok(());
    }
    let collector = Decoded { best: Mutex::new(*best), report };
    let finished = transform(terms.all(), terms.dimension(), context, &collector);
    *best = *lock(&collector.best);
    finished
}
