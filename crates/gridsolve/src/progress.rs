//! Progress on standard error.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use gridsolve_kit::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::output::say;

/// Quicker runs show nothing.
const PATIENCE: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// A bar that appears once a run has taken a while, and only in a terminal.
pub struct Bar {
    start: Instant,
    bar: OnceLock<Option<ProgressBar>>,
}

impl Bar {
    pub fn new() -> Self {
        Self { start: Instant::now(), bar: OnceLock::new() }
    }

    /// `done` goes from 0 to 1.
    pub fn show(&self, done: f64, message: impl FnOnce() -> String) {
        if self.start.elapsed() < PATIENCE {
            return;
        }
        let make = || {
            let style = ProgressStyle::with_template("{elapsed:>4} [{bar:24}] {msg}").ok()?;
            let bar = ProgressBar::new(STEPS).with_style(style.progress_chars("=> "));
            io::stderr().is_terminal().then(|| bar.with_elapsed(self.start.elapsed()))
        };
        if let Some(bar) = self.bar.get_or_init(make) {
            bar.set_position((done * STEPS as f64) as u64);
            bar.set_message(message());
        }
    }

    pub fn say(&self, line: &str) {
        match self.bar.get() {
            Some(Some(bar)) => bar.suspend(|| say(line)),
            _ => say(line),
        }
    }

    pub fn clear(&self) {
        self.bar.get().into_iter().flatten().for_each(ProgressBar::finish_and_clear);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Shows a search's best plan and bound; the bar is full when they meet, or when the proof is done.
pub fn watcher(bar: Arc<Bar>, effort: Duration) -> impl Fn(Progress) + Send + Sync {
    let warned = AtomicBool::new(false);
    move |Progress { best, bound, out_of_reach, percent_done, time_left, .. }| {
        if out_of_reach && !warned.swap(true, Relaxed) {
            let effort = humantime::format_duration(effort);
            bar.say(&format!("note: a proof is out of reach; searching for {effort} (--effort sets this, --any skips it)"));
        }
        let closeness = best.min(bound) as f64 / best.max(bound).max(1) as f64;
        bar.show(percent_done.map_or(closeness, |percent| f64::from(percent) / 100.0), || {
            let proof = percent_done.zip(time_left).map_or(String::new(), |(percent, left)| {
                format!("proof {percent}% done, about {:#} left; ", HumanDuration(left))
            });
            format!("{proof}best {best}, bound {bound}; Ctrl-C keeps the best")
        });
    }
}
