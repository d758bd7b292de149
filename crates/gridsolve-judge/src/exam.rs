//! A program, or a class of them, on a judge's fixed set of tests.

mod marking;
mod marks;
mod records;
mod roster;
mod sheet;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gridsolve_kit::judge::{Judge, Solved};
use gridsolve_kit::{Error, Puzzle, Subject, Task};
use marking::{Marked, Marker};
pub use roster::{REPORT_ENDING, Roster};

use crate::conditions::{announce, plural};
use crate::paths::{cannot, folder_of, shown};
use crate::program::{Confinement, Host, warn_of_several};
use crate::trial::Verdict;
use crate::{Conditions, Console, Problem, Result};

/// Of the files that are passed over.
const MOST_NAMED: usize = 5;

/// What is to be marked.
#[derive(Clone, Debug)]
pub struct Exam {
    /// The judge, or a puzzle for its first.
    pub subject: Subject,
    /// Source files, or folders of them.
    pub sources: Vec<PathBuf>,
    /// Any other program with its arguments, where there are no sources.
    pub command: Vec<OsString>,
    /// Further folders that no confined program may read, such as that of the marks.
    pub private: Vec<PathBuf>,
    /// Whether the tests that pass are printed too.
    pub is_verbose: bool,
    /// How each is run.
    pub conditions: Conditions,
}

/// What an exam has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    /// Whether some program has not passed.
    pub has_fault: bool,
    /// Whether it was stopped, so that the rest are incomplete.
    pub was_interrupted: bool,
    /// A row for each program.
    pub csv: Vec<u8>,
    /// For each program, a file's name and its text.
    pub reports: Vec<(String, Vec<u8>)>,
}

impl Exam {
    /// Lists what will be marked.
    ///
    /// # Errors
    /// If a source is missing, or the one folder has none.
    pub fn roster(&self) -> Result<Roster> {
        Roster::of(&self.sources)
    }

    /// Marks each program, and prints its verdict as soon as that is known.
    ///
    /// # Errors
    /// If the one program cannot be tried, or a class cannot be confined.
    pub fn run(&self, roster: &Roster, console: &dyn Console) -> Result<Results> {
        self.subject.run(Sitting { exam: self, roster, console })
    }

    fn is_class(&self) -> bool {
        self.sources.len() > 1 || self.sources.iter().any(|path| path.is_dir())
    }

    fn confinement(&self, roster: &Roster, console: &dyn Console) -> Result<Option<Confinement>> {
        if self.sources.is_empty() {
            return Ok(None);
        }
        let homes = roster.submissions.iter().map(|submission| folder_of(&submission.path));
        let folders = self.sources.iter().chain(&self.private).map(Path::new);
        Confinement::choose(&self.conditions, console, self.is_class(), homes.chain(folders))
    }
}

struct Sitting<'a> {
    exam: &'a Exam,
    roster: &'a Roster,
    console: &'a dyn Console,
}

impl Task for Sitting<'_> {
    type Output = Result<Results>;

    fn run<P: Puzzle>(self) -> Result<Results> {
        let Self { exam, roster, console } = self;
        let judge = &Problem::of(Judge::<P>::named(exam.subject.judge)?)?;

        if let [only] = &roster.submissions[..]
            && let (Err(why), false) = (&only.source, exam.is_class())
        {
            return Err(cannot("build", &only.path, why));
        }
        let confinement = exam.confinement(roster, console)?;
        announce(judge, exam.subject.judge.is_some(), console);
        console.say("The tests are gridsolve's own, not the judge's.");
        name_by_products(roster, console);
        warn_of_several(&exam.command, console);

        let (tests, reports): (Vec<_>, Vec<_>) =
            judge.solved_set(exam.conditions.seed).into_iter().unzip();
        let solved = tests.iter().zip(reports).map(|(test, reports)| {
            let cases = (1..).zip(&test.cases).zip(reports);
            (
                test,
                cases.map(|((number, case), report)| Solved::new(number, case, report)).collect(),
            )
        });
        let host = Host::new(&exam.conditions, judge.about, judge.write(&tests[0]), confinement)?;
        let marker = Marker::new(exam, judge, solved.collect(), console);
        results(&marker.sheet(), marker.mark_all(&roster.submissions, &host)?)
    }
}

fn results(sheet: &sheet::Sheet, Marked { all, was_interrupted }: Marked) -> Result<Results> {
    let mut taken = HashSet::new();
    let mut reports = Vec::new();
    for marks in &all {
        let mut text = Vec::new();
        sheet.write_file(&mut text, marks)?;
        reports.push((records::report_name(&marks.program, &mut taken), text));
    }
    Ok(Results {
        has_fault: all.iter().any(|marks| marks.verdict() != Verdict::Passed),
        was_interrupted,
        csv: records::csv(&all, sheet.tests).map_err(Error::new)?,
        reports,
    })
}

fn name_by_products(roster: &Roster, console: &dyn Console) {
    let count = roster.by_products.len();
    if count > 0 {
        let names: Vec<_> =
            roster.by_products.iter().take(MOST_NAMED).map(|path| shown(path)).collect();
        let more = if count > MOST_NAMED { ", ..." } else { "" };
        console.say(&format!(
            "note: passed over {count} file{} that cannot be source: {}{more}",
            plural(count as u64),
            names.join(", ")
        ));
    }
}
