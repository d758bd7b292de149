//! One search after another under the command's options, with progress and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gridsolve_kit::{Options, Puzzle, Report, Settings, SolveError};

use crate::failure::{Exit, Result};
use crate::output::say;
use crate::progress::{Bar, watcher};
use crate::signals::Interrupt;

/// Reading may take this much longer than the time limit, so that a short limit still gives a plan.
const READING_GRACE: Duration = Duration::from_millis(500);
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

static IS_READING: AtomicBool = AtomicBool::new(true);

pub struct Searcher {
    settings: Settings,
    /// Without the reports.
    quiet: Options,
    options: Options,
    bar: Arc<Bar>,
    interrupted: Arc<AtomicBool>,
}

impl Searcher {
    /// Starts the time limit.
    pub fn new(settings: Settings, is_verbose: bool) -> Result<Self> {
        if let Some(limit) = settings.time("--time-limit") {
            end_reading_after(limit);
        }
        let interrupted = Interrupt::catch()?.flag();
        let bar = Arc::new(Bar::new());
        let quiet = settings.options().cancel_flag(interrupted.clone());
        let effort = settings.time("--effort").unwrap_or(Options::DEFAULT_EFFORT);
        let mut options = quiet.clone().on_progress(watcher(bar.clone(), effort));
        if is_verbose {
            let bar = bar.clone();
            options = options.on_event(move |event| bar.say(&event.to_string()));
        }
        Ok(Self { settings, quiet, options, bar, interrupted })
    }

    #[inline]
    pub fn solve<P: Puzzle>(&self, puzzle: &P) -> std::result::Result<Report<P::Plan>, SolveError> {
        self.during(|_| puzzle.solve_under(&self.options, &self.settings))
    }

    /// Gives `work` options that report nothing. Meanwhile Ctrl-C ends a search, and not the process.
    #[inline]
    pub fn during<T>(&self, work: impl FnOnce(&Options) -> T) -> T {
        let _interrupt = Interrupt::catch_again();
        IS_READING.store(false, Relaxed);
        let result = work(&self.quiet);
        self.bar.clear();
        result
    }

    /// Until the next search, the time limit may end the process.
    #[inline]
    pub fn reads(&self) {
        IS_READING.store(true, Relaxed);
    }

    pub fn has_read(&self) {
        IS_READING.store(false, Relaxed);
    }

    pub fn was_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// What to tell of an answer that is not proven, unless any plan was asked for.
    #[inline]
    pub fn doubt<P: Puzzle>(&self, report: &Report<P::Plan>) -> Option<String> {
        report.doubt(P::AIM).filter(|_| !self.settings.has("--any"))
    }
}

/// A read that waits on a silent pipe cannot look at the clock, so another thread does.
fn end_reading_after(limit: Duration) {
    let watch = move || {
        std::thread::sleep(limit.saturating_add(READING_GRACE));
        while !IS_READING.load(Relaxed) {
            std::thread::sleep(BETWEEN_LOOKS);
        }
        say("error: the --time-limit ran out while the input was still being read");
        std::process::exit(Exit::BadInput as i32);
    };
    // Without the thread, the limit holds for the search alone.
    let _ = std::thread::Builder::new().spawn(watch);
}
