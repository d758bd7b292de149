//! `gridsolve solve`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use gridsolve_kit::json::write_report;
use gridsolve_kit::judge::{Judge, Test};
use gridsolve_kit::{Error, Options, Puzzle, Reader, Settings, Task};

use crate::args::SolveArgs;
use crate::failure::{Exit, Failure, Result};
use crate::output::{is_closed, print, say};
use crate::progress::{Bar, watcher};
use crate::signals::Interrupt;
use crate::{input, picture};

/// Reading may take this much longer than the time limit, so that a short limit still gives a plan.
const READING_GRACE: Duration = Duration::from_millis(500);

static IS_READING: AtomicBool = AtomicBool::new(true);

impl Task for &SolveArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let settings = self.options.settings::<P>()?;
        let search = Search { options: settings.options(), settings };
        if let Some(limit) = search.settings.time("--time-limit") {
            end_reading_after(limit);
        }
        let judge = self.subject.judge::<P>()?;
        let file = self.file.as_deref().unwrap_or(Path::new("-"));
        let setup = input::setup(&self.options, &[file], judge.is_some())?;
        if !self.each || judge.is_some() {
            let test = input::test(file, &setup, judge)?;
            return self.solve(&test, judge, &search, "").map(|done| done.exit);
        }

        let unreadable = |error| input::placed(&input::name(file, None), &error);
        let mut reader = Reader::new(input::open(file)?, true).map_err(unreadable)?;
        let mut exit = Exit::Done;
        for board in 1.. {
            IS_READING.store(true, SeqCst);
            if is_closed() || !reader.has_more().map_err(unreadable)? {
                break;
            }
            let name = input::name(file, Some(board));
            let read = reader.read(&setup).map_err(|error| match error {
                Error::Read(_) => error,
                _ => Error::new(format_args!("{name}: {error}")),
            });
            let done = self.solve(
                &Test::of("", [input::told(&name, read)?]),
                None,
                &search,
                &format!("{name}: "),
            )?;
            exit = if done.exit == Exit::Done { exit } else { done.exit };
            if done.was_interrupted {
                say(format_args!("note: interrupted after board {board}"));
                return Ok(Exit::Unproven);
            }
        }
        Ok(exit)
    }
}

struct Search {
    settings: Settings,
    options: Options,
}

struct Done {
    exit: Exit,
    was_interrupted: bool,
}

impl SolveArgs {
    /// `place` opens each message.
    fn solve<P: Puzzle>(
        &self,
        test: &Test<P>,
        judge: Option<&Judge<P>>,
        search: &Search,
        place: &str,
    ) -> Result<Done> {
        IS_READING.store(false, SeqCst);
        picture::admit(&self.pictures, test.cases.len())?;
        let bar = Arc::new(Bar::new());
        let interrupt = Interrupt::catch()?;
        let effort = search.settings.time("--effort").unwrap_or(Options::DEFAULT_EFFORT);
        let options = search.options.clone().on_progress(watcher(bar.clone(), effort));
        let solved = test.solve_under(&options.cancel_flag(interrupt.flag()), &search.settings);
        bar.clear();
        let mut done = Done { exit: Exit::Done, was_interrupted: interrupt.happened() };
        drop(interrupt);
        let solved = solved.map_err(|error| Failure::new(format_args!("{place}{error}")))?;

        print(|out| match judge {
            _ if self.json => solved
                .iter()
                .try_for_each(|solved| write_report(out, &solved.case.puzzle, &solved.report)),
            Some(judge) => out.write_all(judge.answer(&solved).as_bytes()),
            None => solved.iter().try_for_each(|solved| writeln!(out, "{}", solved.report.answer)),
        })?;
        for case in &solved {
            picture::present(&self.pictures, &case.case.puzzle, &case.report.plan, self.json)?;
            if let Some(doubt) = case.report.doubt(P::AIM).filter(|_| !search.settings.has("--any"))
            {
                let number = if solved.len() > 1 {
                    format!("case {}: ", case.number)
                } else {
                    String::new()
                };
                say(format_args!("note: {place}{number}{doubt}"));
                done.exit = Exit::Unproven;
            }
        }
        Ok(done)
    }
}

/// A read that waits on a silent pipe cannot look at the clock, so another thread does.
fn end_reading_after(limit: Duration) {
    let watch = move || {
        std::thread::sleep(limit.saturating_add(READING_GRACE));
        while !IS_READING.load(SeqCst) {
            std::thread::sleep(Duration::from_millis(10));
        }
        say("error: the --time-limit ran out while the input was still being read");
        std::process::exit(Exit::BadInput as i32);
    };
    // Without the thread, the limit holds for the search alone.
    let _ = std::thread::Builder::new().spawn(watch);
}
