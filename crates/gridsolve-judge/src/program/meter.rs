//! Holds a running process, with all that it has started, to its limits.

use std::time::{Duration, Instant};

use super::confinement::Leave;
use super::limits::{Limits, MOST_WRITTEN_BYTES};
use super::outcome::Ending;
use super::platform::{self, Descendants};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// A program may wait for this many times its limit.
const WAITING_FACTOR: u32 = 3;
/// On the clock, no run lasts longer than this many times its limit, however busy the machine is.
const CLOCK_FACTOR: u32 = 30;

pub(super) struct Meter<'a> {
    descendants: &'a Descendants,
    process: u32,
    limits: Limits,
    leave: Option<&'a Leave>,
    start: Instant,
    last_look: Instant,
    waited: Duration,
    pub(super) peak_bytes: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(
        descendants: &'a Descendants,
        process: u32,
        limits: Limits,
        leave: Option<&'a Leave>,
    ) -> Self {
        let start = Instant::now();
        Self {
            descendants,
            process,
            limits,
            leave,
            start,
            last_look: start,
            waited: Duration::ZERO,
            peak_bytes: 0,
        }
    }

    /// The limit that has been passed, if any.
    pub(super) fn look(&mut self) -> Option<Ending> {
        let interval = self.last_look.elapsed();
        if interval < BETWEEN_LOOKS {
            return None;
        }
        self.last_look += interval;
        let usage = self.descendants.usage(self.process);
        self.peak_bytes = self.peak_bytes.max(usage.bytes);
        if !usage.is_runnable {
            self.waited += interval;
        }
        let Limits { time, bytes } = self.limits;
        let longest = time.saturating_mul(CLOCK_FACTOR);
        let longest_wait = time.saturating_mul(WAITING_FACTOR);
        if bytes.is_some_and(|limit| usage.bytes > limit) {
            Some(Ending::OutOfMemory)
        } else if usage.time > time {
            Some(Ending::TimedOut)
        } else if self.start.elapsed() > longest {
            Some(Ending::Overdue(longest))
        } else if self.waited > longest_wait {
            // Where processes cannot be watched, one that computes seems to wait too.
            Some(if platform::can_watch() {
                Ending::Idle(longest_wait)
            } else {
                Ending::Overdue(longest_wait)
            })
        } else if self.leave.is_some_and(|leave| leave.written_bytes() > MOST_WRITTEN_BYTES) {
            Some(Ending::Flooded)
        } else {
            None
        }
    }
}
