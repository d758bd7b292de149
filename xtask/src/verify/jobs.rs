//! Runs checks side by side, and prints each one's outcome in one piece.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use xshell::Cmd;

pub struct Job<'a> {
    name: String,
    /// Returns its report.
    work: Box<dyn FnOnce() -> Result<String> + Send + 'a>,
}

impl<'a> Job<'a> {
    pub fn new(name: impl Into<String>, work: impl FnOnce() -> Result<String> + Send + 'a) -> Self {
        Self { name: name.into(), work: Box::new(work) }
    }
}

pub fn run_all(jobs: Vec<Job>) -> Result<()> {
    let waiting = Mutex::new(jobs.into_iter());
    let next = || waiting.lock().ok()?.next();
    let failed = AtomicUsize::new(0);
    let worker = || {
        while let Some(Job { name, work }) = next() {
            let start = Instant::now();
            match work() {
                Ok(report) => println!("ok    {name}, in {:.1?}: {report}", start.elapsed()),
                Err(error) => {
                    failed.fetch_add(1, Relaxed);
                    println!("FAIL  {name}: {error:#}");
                }
            }
        }
    };
    // One more than the cores, since some of the checks mostly wait.
    let workers = thread::available_parallelism().map_or(1, usize::from) + 1;
    thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(worker))));
    let failed = failed.into_inner();
    ensure!(failed == 0, "{failed} of the checks failed");
    Ok(())
}

/// Runs tests, and reports how many passed.
pub fn passed(tests: Cmd) -> Result<String> {
    let output = tests.quiet().ignore_status().output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.success(), "\n{text}{}", String::from_utf8_lossy(&output.stderr));
    let count = |line: &str| {
        line.strip_prefix("test result: ok. ")?.split(' ').next()?.parse::<usize>().ok()
    };
    Ok(format!("{} passed", text.lines().filter_map(count).sum::<usize>()))
}
