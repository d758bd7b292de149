//! When the search looks up from its work, and when it gives up.

use grid_core::{Instant, Run};

use super::int::Halt;

/// Work is counted in numbers handled.
const WORK_PER_POLL: usize = 1 << 17;
/// So much is done however little effort is allowed, which is the same on every machine.
const LEAST_WORK: usize = 1 << 24;

pub(super) struct Clock<'a> {
    run: &'a Run<'a>,
    /// Of the first poll. Most searches end before it, and never ask the time.
    start: Option<Instant>,
    work: usize,
    since_poll: usize,
    /// The presses of the best plan so far, and a bound.
    pub(super) best: Option<u64>,
    pub(super) bound: u64,
}

impl<'a> Clock<'a> {
    pub(super) fn new(run: &'a Run) -> Self {
        Self { run, start: None, work: 0, since_poll: 0, best: None, bound: 0 }
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.since_poll += work;
        if self.since_poll < WORK_PER_POLL { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        self.work = self.work.saturating_add(std::mem::take(&mut self.since_poll));
        if let Some(best) = self.best {
            self.run.report(best, self.bound, false);
        }
        self.run.check().map_err(|_| Halt::Stopped)?;
        let spent = self.start.get_or_insert_with(Instant::now).elapsed();
        if self.work > LEAST_WORK && spent > self.run.effort() { Err(Halt::Spent) } else { Ok(()) }
    }
}
