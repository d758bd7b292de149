//! Where a proof is out of reach, the effort goes in turns to a better bound and a better plan.

use std::time::Duration;

use grid_core::{Instant, Rng};

use crate::halt::Halt;

pub(crate) struct TimeSplit {
    clock: Clock,
    on_bound: Duration,
    /// Draws the patterns that are tried on the plan.
    pub(crate) rng: Rng,
}

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub(crate) start: Instant,
    pub(crate) time: Duration,
}

impl Clock {
    pub(crate) fn new(time: Duration) -> Self {
        Self { start: Instant::now(), time }
    }
    pub(crate) fn check(self) -> Result<(), Halt> {
        if self.start.elapsed() < self.time { Ok(()) } else { Err(Halt::Spent) }
    }
}

impl TimeSplit {
    pub(crate) fn new(time: Duration) -> Self {
        Self { clock: Clock::new(time), on_bound: Duration::ZERO, rng: Rng::new(0) }
    }

    pub(crate) fn clock(&self) -> Clock {
        self.clock
    }

    /// Whether the bound has had no more than half of the time.
    pub(crate) fn is_for_bound(&self) -> bool {
        self.on_bound <= self.clock.start.elapsed() / 2
    }

    /// Counts the time of `work` as the bound's.
    pub(crate) fn on_bound<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let before = Instant::now();
        let result = work();
        self.on_bound += before.elapsed();
        result
    }
}
