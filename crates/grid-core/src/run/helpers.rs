//! The threads that help a search.
//!
//! They are a rayon pool of our own. In the caller's pool a search would have to wait for its jobs
//! to start, however long the caller's other work takes, and no deadline could hold.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::{mem, process, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// One search has these at a time. Others that run beside it keep the cores busy by themselves.
static HELPERS: Mutex<Option<Helpers>> = Mutex::new(None);

struct Helpers {
    pool: ThreadPool,
    /// The process that has the threads. One that was forked from it has none of them.
    process: u32,
}

/// As many threads as the pool that the caller is in, or else as rayon would start.
pub(crate) fn usual_threads() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    match rayon::current_thread_index() {
        Some(_) => rayon::current_num_threads(),
        None => *CORES.get_or_init(|| {
            // A builder is the only way to ask rayon without starting its global pool.
            let mut count = 0;
            let idle = ThreadPoolBuilder::new().spawn_handler(|_| {
                count += 1;
                Ok(())
            });
            drop(idle.build());
            count.max(1)
        }),
    }
}

/// Runs `worker` on this thread, so that work never waits for a thread to wake, and on up to
/// `helpers` more. If the system refuses them, it runs alone.
pub(crate) fn share(helpers: usize, worker: &(dyn Fn() + Sync)) {
    let mut kept = match HELPERS.try_lock() {
        Ok(kept) if helpers > 0 => kept,
        Err(TryLockError::Poisoned(kept)) if helpers > 0 => kept.into_inner(),
        _ => return worker(),
    };
    // To drop them would take locks that their threads may have held.
    mem::forget(kept.take_if(|kept| kept.process != process::id()));
    if kept.as_ref().is_none_or(|kept| kept.pool.current_num_threads() < helpers) {
        let pool = ThreadPoolBuilder::new().num_threads(helpers).build().ok();
        *kept = pool.map(|pool| Helpers { pool, process: process::id() });
    }
    let Some(Helpers { pool, .. }) = &*kept else { return worker() };
    let beside = |helpers: usize| {
        pool.in_place_scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(|_| worker()));
            worker();
        });
    };
    if rayon::current_thread_index().is_none() {
        return beside(helpers);
    }
    // While a thread of the caller's pool waits for a scope, it takes on that pool's other jobs.
    thread::scope(|scope| {
        let _refused = thread::Builder::new().spawn_scoped(scope, || beside(helpers - 1));
        worker();
    });
}
