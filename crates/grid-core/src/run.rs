//! One solver call's view of its options: stopping, progress and threads.

mod families;
#[cfg(feature = "parallel")]
mod helpers;
mod options;
mod rng;

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fearless_simd::Level;

pub use families::UnknownFamily;
pub use options::{Event, Method, Options, Progress, SolveError, Status};
pub use rng::Rng;
/// The clock of [`Options::deadline`]: `std::time::Instant`, except in a browser.
pub use web_time::Instant;

const REPORT_INTERVAL: Duration = Duration::from_millis(50);
const PACE_KNOWN: Duration = Duration::from_millis(250);

/// The time is up, or the cancel flag is set. Every step of a search passes this on with `?`.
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
/// let run = Run::new(&options);
/// let best = AtomicU64::new(0);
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
    /// Of the proof that is running.
    proof: Mutex<Option<Pace>>,
}

#[derive(Clone, Copy, Debug)]
struct Pace {
    start: Instant,
    /// Of the work, from 0 to 1.
    share: f64,
}

impl Pace {
    fn time_left(self, now: Instant) -> Option<Duration> {
        let spent = Some(now - self.start).filter(|&spent| spent >= PACE_KNOWN)?;
        Duration::try_from_secs_f64(spent.as_secs_f64() * (1.0 - self.share) / self.share).ok()
    }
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

    /// When the time is up, if ever.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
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
            .unwrap_or_else(helpers::usual_threads);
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
            let percent_done = proof.map(|proof| (100.0 * proof.share) as u8);
            let time_left = proof.and_then(|proof| proof.time_left(now));
            callback(Progress { best, bound, out_of_reach, percent_done, time_left });
        }
    }

    /// Tells the next reports what share of a proof is done, from 0 to 1, or that none is running.
    pub fn expect_proof(&self, share: Option<f64>) {
        if self.options.on_progress.is_some() {
            let mut proof = lock(&self.proof);
            let start = proof.map_or_else(Instant::now, |proof| proof.start);
            *proof = share.map(|share| Pace { start, share });
        }
    }

    /// Tells [the listener](Options::on_event) that `method` is chosen. `why` is put in words only
    /// if there is one.
    #[inline]
    pub fn explain(&self, method: &'static str, why: impl Display) {
        if let Some(listener) = &self.options.on_event {
            listener(Event::Chose { method, why: why.to_string() });
        }
    }

    /// Does the `work` of `method`, and tells the listener how long it took.
    #[inline]
    pub fn timed<T>(&self, method: &'static str, work: impl FnOnce() -> T) -> T {
        let listener = self.options.on_event.as_ref().map(|listener| (listener, Instant::now()));
        let result = work();
        if let Some((listener, start)) = listener {
            listener(Event::Ran { method, time: start.elapsed() });
        }
        result
    }

    /// [Explains](Self::explain) a method, and [runs](Self::timed) it at once.
    #[inline]
    pub fn only<T>(&self, method: &'static str, why: impl Display, work: impl FnOnce() -> T) -> T {
        self.explain(method, why);
        self.timed(method, work)
    }

    /// Hands the numbers below `count` to `task` in order, each thread having its own `state`.
    /// Other threads join in only if the work is `worth_threads`.
    ///
    /// # Errors
    /// The first that a task returns, which ends the handing out.
    pub fn tasks<S, E: Send>(
        &self,
        count: usize,
        worth_threads: bool,
        state: impl Fn() -> S + Sync,
        task: impl Fn(&mut S, usize) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        const ENDED: usize = usize::MAX / 2;
        let next = AtomicUsize::new(0);
        let first_error = Mutex::new(None);
        let worker = || {
            let mut own = None;
            while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&at| at < count) {
                if let Err(error) = task(own.get_or_insert_with(&state), index) {
                    next.store(ENDED, Relaxed);
                    lock(&first_error).get_or_insert(error);
                }
            }
        };
        match worth_threads && count > 1 {
            #[cfg(feature = "parallel")]
            true => helpers::share(self.threads().min(count) - 1, &worker),
            _ => worker(),
        }
        lock(&first_error).take().map_or(Ok(()), Err)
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
