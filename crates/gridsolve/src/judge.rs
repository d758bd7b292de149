//! `gridsolve judge` and `gridsolve judges`.

mod marks;
mod report;

use gridsolve_kit::judge::{Judge, Solved, Test};
use gridsolve_kit::{Puzzle, Task, entries};

use crate::args::JudgeArgs;
use crate::failure::{Exit, Result, shown};
use crate::files::{admit_destination, save};
use crate::output::{print, say};
use crate::program::{Program, Runner, Source, Unbuilt, typed};
use crate::progress::Bar;
use crate::trial::{Trial, Verdict, suggest_files, test_name};
use marks::{Marks, Row};

/// The tests only get larger, so after this many time-outs in a row the others are not run.
const MOST_TIME_OUTS: usize = 3;

pub fn list() -> Result<Exit> {
    print(|out| {
        for entry in entries() {
            for judge in entry.judges {
                writeln!(
                    out,
                    "{:<12} {:<8} {}\n{:<22}{}",
                    judge.name, entry.name, judge.problem, "", judge.limits
                )?;
            }
        }
        Ok(())
    })?;
    Ok(Exit::Done)
}

/// Says whose form the program will get, since a right program for another would fail.
pub fn announce<P: Puzzle>(judge: &Judge<P>, was_named: bool) {
    let has_others = !was_named && P::JUDGES.len() > 1;
    let others = if has_others { "; `gridsolve judges` lists the others" } else { "" };
    say(format_args!("judge {}: {}{others}", judge.about.name, judge.about.problem));
}

/// A judge's tests, solved once for all programs.
struct Exam<'a, P: Puzzle> {
    args: &'a JudgeArgs,
    judge: &'a Judge<P>,
    tests: Vec<(&'a Test<P>, Vec<Solved<'a, P>>)>,
    /// Whether each program gets one line, and not one for each test.
    is_class: bool,
    bar: &'a Bar,
}

struct Marked {
    /// After Ctrl-C, only the programs whose verdict was known.
    all: Vec<Marks>,
    was_interrupted: bool,
}

impl Task for &JudgeArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let judge = Judge::<P>::named(self.judge.judge)?.with_tests()?;
        let mut sources = Vec::new();
        for path in &self.sources {
            sources.extend(Source::all_at(path)?);
        }
        if let Some(csv) = &self.csv {
            sources.iter().for_each(Source::protect);
            admit_destination(csv)?;
        }
        announce(judge, self.judge.judge.is_some());
        say("The tests are gridsolve's own, not the judge's.");
        let (tests, reports): (Vec<_>, Vec<_>) =
            judge.solved_set(self.program.seed).into_iter().unzip();
        let solved = tests.iter().zip(reports).map(|(test, reports)| {
            let cases = (1..).zip(&test.cases).zip(reports);
            (
                test,
                cases.map(|((number, case), report)| Solved::new(number, case, report)).collect(),
            )
        });
        let bar = Bar::ticking();
        let is_class = sources.len() > 1 || self.sources.iter().any(|path| path.is_dir());
        let exam = Exam { args: self, judge, tests: solved.collect(), is_class, bar: &bar };
        let all = exam.mark_all(&sources);
        bar.end();
        let Marked { all, was_interrupted } = all?;
        match &self.csv {
            Some(csv) if was_interrupted => say(format_args!(
                "note: the marks are not complete, so {} was not written",
                shown(csv)
            )),
            Some(csv) => save([(csv.as_path(), report::csv(&all, tests.len())?.as_str())])?,
            None => {}
        }
        Ok(match all.iter().any(|marks| marks.verdict() != Verdict::Passed) {
            true => Exit::Fault,
            false if was_interrupted => Exit::Interrupted,
            false => Exit::Done,
        })
    }
}

impl<P: Puzzle> Exam<'_, P> {
    fn mark_all(&self, sources: &[Source]) -> Result<Marked> {
        let args = &self.args.program;
        let runner = Runner::new()?;
        let mut all = Vec::new();
        for at in 0..sources.len().max(1) {
            let source = sources.get(at);
            let mut marks =
                Marks::new(source.map_or_else(|| typed(&self.args.command), Source::name));
            let show = |share: f64, marks: &Marks| {
                let done = (at as f64 + share) / sources.len().max(1) as f64;
                self.bar.show(done, || format!("{:.40}", gridsolve_kit::printable(&marks.program)));
            };
            show(0.0, &marks);
            let program = match source {
                Some(source) => Program::of_source(source, args, &runner)?,
                None => Ok(Program::of_command(&self.args.command, args, &runner)?),
            };
            let was_interrupted = match program {
                Ok(program) => self.mark(&program, &mut marks, show)?,
                Err(Unbuilt::Interrupted) => true,
                Err(Unbuilt::Error(message)) => {
                    marks.compiler_said = Some(message);
                    false
                }
            };
            if was_interrupted {
                self.bar.say(&format!(
                    "interrupted after {} of {} tests",
                    marks.rows.len(),
                    self.tests.len()
                ));
            }
            if !was_interrupted || marks.verdict() != Verdict::Passed {
                self.bar.aside(|| print(|out| report::write(out, self, source, &marks)))?;
                all.push(marks);
            }
            if was_interrupted {
                return Ok(Marked { all, was_interrupted });
            }
        }
        Ok(Marked { all, was_interrupted: false })
    }

    /// Returns whether it was interrupted.
    fn mark(
        &self,
        program: &Program,
        marks: &mut Marks,
        show: impl Fn(f64, &Marks),
    ) -> Result<bool> {
        let count = self.tests.len();
        let mut has_printed = false;
        for (at, (test, solved)) in self.tests.iter().enumerate() {
            show(at as f64 / count as f64, marks);
            let trial = match Trial::run(self.judge, test, solved, program, true) {
                Ok(Some(trial)) => trial,
                Ok(None) => return Ok(true),
                // A program that damages its own build must not end the run of the others.
                Err(failure) if self.is_class => {
                    program.expect_room(&failure.to_string())?;
                    marks.compiler_said = Some(failure.to_string());
                    return Ok(false);
                }
                Err(failure) => return Err(failure),
            };
            has_printed |= !trial.outcome.output.trim().is_empty();
            let row = Row::of(test_name(at, count, test), &trial);
            if !(self.is_class || self.args.program.json) {
                self.bar.aside(|| print(|out| writeln!(out, "{row}")))?;
            }
            marks.add(row, trial);
            if marks.last_time_outs() == MOST_TIME_OUTS {
                if !self.is_class {
                    let left = count - marks.rows.len();
                    self.bar.say(&format!("note: {MOST_TIME_OUTS} tests in a row ran out of time, so the {left} larger ones were not run; --time-limit gives more"));
                }
                break;
            }
        }
        if !has_printed && marks.verdict() != Verdict::Passed {
            self.bar.aside(|| suggest_files(program));
        }
        Ok(false)
    }
}
