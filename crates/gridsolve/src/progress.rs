//! Progress on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridsolve_judge::Console;
use gridsolve_kit::output::Ink;
use gridsolve_kit::{Error, Progress};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::output::{print, say};

/// Quicker runs show nothing.
const PATIENCE: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// A bar that appears once a run has taken a while, and only in a terminal.
pub struct Bar {
    start: Instant,
    is_drawn: AtomicBool,
    has_ended: AtomicBool,
    bar: Mutex<Option<ProgressBar>>,
}

impl Bar {
    pub fn new() -> Self {
        Self {
            start: Instant::now(),
            is_drawn: AtomicBool::new(false),
            has_ended: AtomicBool::new(false),
            bar: Mutex::new(None),
        }
    }

    /// One that appears, and keeps its clock going, even while the work says nothing.
    pub fn ticking() -> Arc<Self> {
        let bar = Arc::new(Self::new());
        let ticked = bar.clone();
        let tick = move || {
            while !ticked.has_ended.load(Relaxed) {
                std::thread::sleep(PATIENCE);
                ticked.draw(ProgressBar::tick);
            }
        };
        if io::stderr().is_terminal() {
            // Without the thread, it moves only with the work.
            let _ = std::thread::Builder::new().spawn(tick);
        }
        bar
    }

    /// Takes it away for good.
    pub fn end(&self) {
        let mut bar = self.bar();
        self.has_ended.store(true, Relaxed);
        bar.take().inspect(|bar| bar.finish_and_clear());
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `done` goes from 0 to 1.
    pub fn show(&self, done: f64, message: impl FnOnce() -> String) {
        self.draw(|bar| {
            bar.set_position((done * STEPS as f64) as u64);
            bar.set_message(message());
        });
    }

    fn draw(&self, change: impl FnOnce(&ProgressBar)) {
        if self.start.elapsed() < PATIENCE || !io::stderr().is_terminal() {
            return;
        }
        let make = || {
            let style = ProgressStyle::with_template("{elapsed:>4} [{bar:24}] {msg}")
                .expect("it is well formed");
            ProgressBar::new(STEPS)
                .with_style(style.progress_chars("=> "))
                .with_elapsed(self.start.elapsed())
        };
        let mut bar = self.bar();
        if !self.has_ended.load(Relaxed) {
            self.is_drawn.store(true, Relaxed);
            change(bar.get_or_insert_with(make));
        }
    }

    pub fn say(&self, line: &str) {
        self.aside(|| say(line));
    }

    /// Hides it while something is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &*self.bar() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Takes it away, until it is next shown.
    #[inline]
    pub fn clear(&self) {
        if self.is_drawn.load(Relaxed) {
            self.is_drawn.store(false, Relaxed);
            self.bar().take().inspect(|bar| bar.finish_and_clear());
        }
    }
}

impl Console for Bar {
    fn print(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        self.aside(|| print(write)).map_err(Error::new)
    }

    fn say(&self, line: &str) {
        Self::say(self, line);
    }

    fn progress(&self, done: f64, label: &dyn Fn() -> String) {
        self.show(done, label);
    }

    fn ink(&self) -> Ink {
        crate::picture::ink(io::stdout())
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
