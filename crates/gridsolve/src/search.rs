//! One search after another under the command's options, with progress and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gridsolve_kit::{Ask, Options, Puzzle, Report, Settings, SolveError};

use crate::failure::{Exit, Result};
use crate::output::say;
use crate::progress::{Bar, watcher};
use crate::signals::Interrupt;

/// Reading may take this much longer than the time limit, so that a short limit still gives a plan.
const READING_GRACE: Duration = Duration::from_millis(500);
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// The puzzles of a stream whose answers have been printed.
static ANSWERED: AtomicUsize = AtomicUsize::new(0);
static IS_READING: AtomicBool = AtomicBool::new(true);

pub struct Searcher<P: Puzzle> {
    ask: Ask,
    prepared: P::Prepared,
    deadline: Option<Instant>,
    /// Without the reports.
    quiet: Options,
    options: Options,
    bar: Arc<Bar>,
    interrupted: Arc<AtomicBool>,
}

impl<P: Puzzle> Searcher<P> {
    /// Starts the time limit.
    pub fn new(settings: Settings, is_verbose: bool) -> Result<Self> {
        let limit = settings.time("--time-limit");
        limit.inspect(|&limit| end_reading_after(limit));
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        let interrupted = Interrupt::catch()?.flag();
        let bar = Arc::new(Bar::new());
        let quiet = settings.options().cancel_flag(interrupted.clone());
        let effort = settings.time("--effort").unwrap_or(Options::DEFAULT_EFFORT);
        let mut options = quiet.clone().on_progress(watcher(bar.clone(), effort));
        if is_verbose {
            let bar = bar.clone();
            options = options.on_event(move |event| bar.say(&event.to_string()));
        }
        Ok(Self {
            ask: settings.ask(),
            prepared: P::Prepared::default(),
            deadline,
            quiet,
            options,
            bar,
            interrupted,
        })
    }

    #[inline]
    pub fn solve(&mut self, puzzle: &P) -> std::result::Result<Report<P::Plan>, SolveError> {
        let _interrupt = Interrupt::catch_again();
        IS_READING.store(false, Relaxed);
        let report = puzzle.search(&mut self.prepared, &self.options, self.ask);
        self.bar.clear();
        report
    }

    /// Gives `work` options that report nothing. Meanwhile, as in [`Self::solve`], Ctrl-C ends a search and
    /// not the process.
    #[inline]
    pub fn quietly<T>(&mut self, work: impl FnOnce(&mut P::Prepared, &Options) -> T) -> T {
        let _interrupt = Interrupt::catch_again();
        IS_READING.store(false, Relaxed);
        work(&mut self.prepared, &self.quiet)
    }

    /// Until the next search, the time limit may end the process.
    #[inline]
    pub fn reads(&self) {
        IS_READING.store(true, Relaxed);
    }

    pub fn has_read(&self) {
        IS_READING.store(false, Relaxed);
    }

    pub fn has_answered(&self, count: usize) {
        ANSWERED.store(count, Relaxed);
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn was_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// What to tell of an answer that is not proven, unless any plan was asked for.
    #[inline]
    pub fn doubt(&self, report: &Report<P::Plan>) -> Option<String> {
        report.doubt(P::AIM).filter(|_| self.ask != Ask::Any)
    }
}

pub fn out_of_time(answered: usize) -> String {
    format!("note: the --time-limit ran out after board {answered}")
}

/// A read that waits on a silent pipe cannot look at the clock, so another thread does.
fn end_reading_after(limit: Duration) {
    let watch = move || {
        std::thread::sleep(limit.saturating_add(READING_GRACE));
        while !IS_READING.load(Relaxed) {
            std::thread::sleep(BETWEEN_LOOKS);
        }
        if let answered @ 1.. = ANSWERED.load(Relaxed) {
            say(out_of_time(answered));
            std::process::exit(Exit::Unproven as i32);
        }
        say("error: the --time-limit ran out while the input was still being read");
        std::process::exit(Exit::BadInput as i32);
    };
    // Without the thread, the limit holds for the search alone.
    let _ = std::thread::Builder::new().spawn(watch);
}
