//! `gridsolve judge` and `gridsolve judges`.

mod exam;
mod marks;
mod records;
mod report;
mod roster;

use std::path::PathBuf;

use gridsolve_kit::judge::{Judge, Solved};
use gridsolve_kit::{Puzzle, Task, entries};

use crate::args::JudgeArgs;
use crate::failure::{Exit, Failure, Result, shown};
use crate::files::folder_of;
use crate::output::{plural, print, say};
use crate::program::{Confinement, Host};
use crate::progress::Bar;
use crate::trial::Verdict;
use exam::{Exam, Marked};
use roster::Roster;

/// Of the files that are passed over.
const MOST_NAMED: usize = 5;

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

impl Task for &JudgeArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let judge = Judge::<P>::named(self.judge.judge)?.with_tests()?;
        let roster = Roster::of(&self.sources)?;
        let is_class = self.sources.len() > 1 || self.sources.iter().any(|path| path.is_dir());
        if let [only] = &roster.submissions[..]
            && let (Err(why), false) = (&only.source, is_class)
        {
            return Err(Failure::file("build", &only.path, why));
        }
        records::admit(self, &roster)?;
        let confinement = self.confinement(&roster, is_class)?;
        announce(judge, self.judge.judge.is_some());
        say("The tests are gridsolve's own, not the judge's.");
        name_by_products(&roster);

        let (tests, reports): (Vec<_>, Vec<_>) =
            judge.solved_set(self.program.seed).into_iter().unzip();
        let solved = tests.iter().zip(reports).map(|(test, reports)| {
            let cases = (1..).zip(&test.cases).zip(reports);
            (
                test,
                cases.map(|((number, case), report)| Solved::new(number, case, report)).collect(),
            )
        });
        let host = Host::new(&self.program, judge.about, judge.write(&tests[0]), confinement)?;
        let bar = Bar::ticking();
        let exam = Exam::new(self, judge, solved.collect(), is_class, &bar);
        let marked = exam.mark_all(&roster.submissions, &host);
        bar.end();
        drop(host);
        let Marked { all, was_interrupted } = marked?;

        if was_interrupted {
            for path in self.csv.iter().chain(&self.report) {
                say(format_args!(
                    "note: the marks are not complete, so {} was not written",
                    shown(path)
                ));
            }
        } else {
            records::save(self, &exam.sheet(), &all)?;
        }
        Ok(match all.iter().any(|marks| marks.verdict() != Verdict::Passed) {
            true => Exit::Fault,
            false if was_interrupted => Exit::Interrupted,
            false => Exit::Done,
        })
    }
}

impl JudgeArgs {
    fn confinement(&self, roster: &Roster, is_class: bool) -> Result<Option<Confinement>> {
        if self.sources.is_empty() {
            return Ok(None);
        }
        let files = roster.submissions.iter().map(|submission| &submission.path).chain(&self.csv);
        let folders = self.sources.iter().chain(&self.report).map(PathBuf::as_path);
        Confinement::choose(
            &self.program,
            is_class,
            files.map(|file| folder_of(file)).chain(folders),
        )
    }
}

fn name_by_products(roster: &Roster) {
    let count = roster.by_products.len();
    if count > 0 {
        let names: Vec<_> =
            roster.by_products.iter().take(MOST_NAMED).map(|path| shown(path)).collect();
        let more = if count > MOST_NAMED { ", ..." } else { "" };
        say(format_args!(
            "note: passed over {count} file{} that cannot be source: {}{more}",
            plural(count),
            names.join(", ")
        ));
    }
}
