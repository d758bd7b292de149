//! The threads that help a search.
//!
//! They are a rayon pool of our own. In the caller's pool a search would have to wait for its jobs
//! to start, however long the caller's other work takes, and no deadline could hold.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// One search has these at a time. Others that run beside it keep the cores busy by themselves.
static HELPERS: Mutex<Option<ThreadPool>> = Mutex::new(None);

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
    let mut pool = match HELPERS.try_lock() {
        Ok(pool) if helpers > 0 => pool,
        Err(TryLockError::Poisoned(pool)) if helpers > 0 => pool.into_inner(),
        _ => return worker(),
    };
    if pool.as_ref().is_none_or(|pool| pool.current_num_threads() < helpers) {
        *pool = ThreadPoolBuilder::new().num_threads(helpers).build().ok();
    }
    let Some(pool) = &*pool else { return worker() };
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
