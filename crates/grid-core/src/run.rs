//! One solver call's view of its options: stopping, progress and threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fearless_simd::Level;

use crate::{Instant, Method, Options, Progress, SolveError};

const REPORT_INTERVAL: Duration = Duration::from_millis(50);
const PACE_KNOWN: Duration = Duration::from_millis(250);

/// Work was cut short. Every step of a search says so with this error, and passes it on with `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Stopped;

impl From<Stopped> for SolveError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What a solver needs of its [`Options`] while it runs.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
///
/// use grid_core::{Options, Run};
///
/// let options = Options::new();
/// let (run, best) = (Run::new(&options), AtomicU64::new(0));
/// let finished = run.tasks(100, true, || (), |(), task| {
///     best.fetch_max((task * 37 % 101) as u64, Relaxed);
///     run.report(best.load(Relaxed), 100, false);
///     run.check()
/// });
/// assert_eq!((finished, best.into_inner()), (Ok(()), 100));
/// ```
#[derive(Debug)]
pub struct Run<'a> {
    options: &'a Options,
    deadline: Option<Instant>,
    /// When progress was last reported, and whether that was as out of reach.
    reported: Mutex<Option<(Instant, bool)>>,
    /// When the proof that is running began, and the share of it that is done.
    proof: Mutex<Option<(Instant, f64)>>,
}

impl<'a> Run<'a> {
    /// Starts a run, and with it the [time limit](Options::time_limit).
    #[inline]
    pub fn new(options: &'a Options) -> Self {
        let limit = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let deadline = limit.into_iter().chain(options.deadline).min();
        Self { options, deadline, reported: Mutex::new(None), proof: Mutex::new(None) }
    }

    /// The options for a solver call within this run, which ends when this does.
    pub fn inner_options(&self) -> Options {
        Options { deadline: self.deadline, time_limit: None, ..self.options.clone() }
    }

    /// See [`Options::method`].
    pub fn method(&self) -> Method {
        self.options.method
    }

    /// See [`Options::memory`].
    pub fn memory(&self) -> usize {
        self.options.memory
    }

    /// See [`Options::effort`].
    pub fn effort(&self) -> Duration {
        self.options.effort
    }

    /// The most threads that [`Run::tasks`] uses.
    pub fn threads(&self) -> usize {
        #[cfg(feature = "parallel")]
        return Some(self.options.threads)
            .filter(|&n| n > 0)
            .unwrap_or_else(crate::helpers::usual_threads);
        #[cfg(not(feature = "parallel"))]
        1
    }

    /// Call this every few milliseconds.
    ///
    /// # Errors
    /// Once the time is up or the cancel flag is set.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        let stopped = self.options.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if stopped { Err(Stopped) } else { Ok(()) }
    }

    /// Passes on a [`Progress`], unless the last one was a moment ago.
    pub fn report(&self, best: u64, bound: u64, out_of_reach: bool) {
        let Some(callback) = &self.options.on_progress else { return };
        let Ok(mut reported) = self.reported.try_lock() else { return };
        let now = Instant::now();
        if reported.is_none_or(|(then, was)| was != out_of_reach || now >= then + REPORT_INTERVAL) {
            *reported = Some((now, out_of_reach));
            let proof = *lock(&self.proof);
            let percent_done = proof.map(|(_, share)| (100.0 * share) as u8);
            let time_left =
                proof.filter(|&(start, _)| now >= start + PACE_KNOWN).and_then(|(start, share)| {
                    Duration::try_from_secs_f64((now - start).as_secs_f64() * (1.0 - share) / share)
                        .ok()
                });
            callback(Progress { best, bound, out_of_reach, percent_done, time_left });
        }
    }

    /// Tells the next reports what share of a proof is done, from 0 to 1, or that none is running.
    pub fn expect_proof(&self, share: Option<f64>) {
        if self.options.on_progress.is_some() {
            let mut proof = lock(&self.proof);
            *proof =
                share.map(|share| (proof.map_or_else(Instant::now, |(start, _)| start), share));
        }
    }

    /// Hands the numbers below `count` to `task` in order, each thread having its own `state`.
    /// Other threads join in only if the work is `worth_threads`.
    ///
    /// # Errors
    /// If a task is stopped, which ends the handing out.
    pub fn tasks<S>(
        &self,
        count: usize,
        worth_threads: bool,
        state: impl Fn() -> S + Sync,
        task: impl Fn(&mut S, usize) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        const ENDED: usize = usize::MAX / 2;
        let next = AtomicUsize::new(0);
        let worker = || {
            let mut own = None;
            while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&at| at < count) {
                if task(own.get_or_insert_with(&state), index).is_err() {
                    next.store(ENDED, Relaxed);
                }
            }
        };
        match worth_threads && count > 1 {
            #[cfg(feature = "parallel")]
            true => crate::helpers::share(self.threads().min(count) - 1, &worker),
            _ => worker(),
        }
        if next.into_inner() < ENDED { Ok(()) } else { Err(Stopped) }
    }
}

/// Locks what the tasks share. A task's panic reaches the caller anyway, so poisoning is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Every level of fearless_simd that this processor runs, best first, for testing a kernel at each.
pub fn vector_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if best.as_sse2().is_some() {
        let all = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        return all.into_iter().flatten().collect();
    }
    vec![best]
}
