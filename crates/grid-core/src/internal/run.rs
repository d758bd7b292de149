//! One solver call's view of its options: stopping, progress and threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{Method, Options, Progress};

const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// Locks a mutex. A worker's panic reaches the caller anyway, so poisoning adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug)]
pub struct Run<'a> {
    options: &'a Options,
    /// When progress was last reported, and whether that was as out of reach.
    reported: Mutex<Option<(Instant, bool)>>,
    #[cfg(feature = "parallel")]
    helpers: std::sync::OnceLock<Option<rayon::ThreadPool>>,
}

impl<'a> Run<'a> {
    #[inline]
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            reported: Mutex::new(None),
            #[cfg(feature = "parallel")]
            helpers: std::sync::OnceLock::new(),
        }
    }

    pub fn method(&self) -> Method {
        self.options.method
    }

    pub fn memory(&self) -> usize {
        self.options.memory
    }

    pub fn effort(&self) -> Duration {
        self.options.effort
    }

    #[inline]
    pub fn stopped(&self) -> bool {
        self.options.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
            || self.options.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Passes on a best answer and a bound, unless the last report was a moment ago.
    pub fn report(&self, best: u64, bound: u64, out_of_reach: bool) {
        let Some(callback) = &self.options.on_progress else { return };
        let Ok(mut reported) = self.reported.try_lock() else { return };
        let now = Instant::now();
        if reported.is_none_or(|(then, was)| was != out_of_reach || now >= then + REPORT_INTERVAL) {
            *reported = Some((now, out_of_reach));
            callback(Progress { best, bound, out_of_reach });
        }
    }

    /// Hands the numbers below `count` to `task` in order, each thread having its own `state`.
    /// A task that returns false ends the handing out. Returns whether none did.
    pub fn tasks<S>(
        &self,
        count: usize,
        worth_threads: bool,
        state: impl Fn() -> S + Sync,
        task: impl Fn(&mut S, usize) -> bool + Sync,
    ) -> bool {
        const ENDED: usize = usize::MAX / 2;
        let next = AtomicUsize::new(0);
        let worker = || {
            let mut own = None;
            while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&at| at < count) {
                if !task(own.get_or_insert_with(&state), index) {
                    next.store(ENDED, Relaxed);
                }
            }
        };
        if worth_threads && count > 1 {
            self.on_every_thread(&worker);
        } else {
            worker();
        }
        next.into_inner() < ENDED
    }

    #[cfg(not(feature = "parallel"))]
    fn on_every_thread(&self, worker: &(dyn Fn() + Sync)) {
        worker();
    }

    /// The calling thread is one of the workers, so work never waits for a thread to wake.
    #[cfg(feature = "parallel")]
    fn on_every_thread(&self, worker: &(dyn Fn() + Sync)) {
        fn share<'s>(scope: &rayon::Scope<'s>, helpers: usize, worker: &'s (dyn Fn() + Sync)) {
            (0..helpers).for_each(|_| scope.spawn(move |_| worker()));
            worker();
        }
        let build = |helpers| rayon::ThreadPoolBuilder::new().num_threads(helpers).build().ok();
        match self.options.threads {
            0 => rayon::in_place_scope(|s| share(s, rayon::current_num_threads() - 1, worker)),
            1 => worker(),
            threads => match self.helpers.get_or_init(|| build(threads - 1)) {
                Some(pool) => pool.in_place_scope(|s| share(s, threads - 1, worker)),
                // The system refused the threads; the answer does not depend on them.
                None => worker(),
            },
        }
    }
}
