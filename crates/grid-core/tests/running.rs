//! Stopping and threads, from the outside.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use grid_core::{Options, Run, Stopped};

fn count_tasks(options: &Options) -> (Result<(), Stopped>, usize) {
    let run = Run::new(options);
    let done = AtomicUsize::new(0);
    let task = |_: &mut (), _| run.check().map(|()| _ = done.fetch_add(1, Relaxed));
    (run.tasks(100, true, || (), task), done.into_inner())
}

#[test]
fn a_time_limit_counts_from_each_call() {
    assert_eq!(count_tasks(&Options::new().time_limit(Duration::ZERO)), (Err(Stopped), 0));
    assert_eq!(count_tasks(&Options::new().time_limit(Duration::MAX)), (Ok(()), 100));
}

/// The pools' other threads are released only afterwards, so waiting for them would hang.
#[test]
fn tasks_never_wait_for_a_busy_pool() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let busy = rayon::current_num_threads() + 2;
    let [started, released] = [(); 2].map(|()| Arc::new(Barrier::new(busy + 1)));
    for thread in 0..busy {
        let barriers = [started.clone(), released.clone()];
        let block = move || barriers.iter().for_each(|barrier| _ = barrier.wait());
        if thread < 2 { pool.spawn(block) } else { rayon::spawn(block) }
    }
    started.wait();
    assert_eq!(count_tasks(&Options::new()), (Ok(()), 100));
    assert_eq!(pool.install(|| count_tasks(&Options::new())), (Ok(()), 100));
    released.wait();
}
