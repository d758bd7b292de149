//! Finds a small input on which a program is wrong.

mod report;
mod search;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use gridsolve_kit::judge::Judge;
use gridsolve_kit::{Error, Puzzle, Subject, Task};
use search::{Found, Search};

use crate::paths::{cannot, folder_of};
use crate::program::{Beside, Confinement, Host, Place, Program, Source, Unbuilt, warn_of_several};
use crate::trial::withheld;
use crate::{Conditions, Console, Problem, Result};

/// What is to be tried, and for how long.
#[derive(Clone, Debug)]
pub struct Stress {
    /// The judge, or a puzzle for its first.
    pub subject: Subject,
    /// The program's source file.
    pub source: Option<PathBuf>,
    /// Any other program with its arguments, where there is no source.
    pub command: Vec<OsString>,
    /// The most cases.
    pub cases: Option<u64>,
    /// The largest size of a case, for a slow program.
    pub max_size: Option<usize>,
    /// The name of a test of the fixed set, to begin with.
    pub test: Option<String>,
    /// How long it searches.
    pub budget: Duration,
    /// How long it shrinks a failing input.
    pub shrink_budget: Duration,
    /// How the program is run.
    pub conditions: Conditions,
}

/// How a [`Stress`] has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Every case has passed.
    Nothing,
    /// It was stopped before any had failed.
    Interrupted,
    /// The source does not compile.
    CompileError,
    /// The program fails on a case.
    Counterexample {
        /// The case.
        input: String,
        /// Its right output.
        expected: String,
    },
}

impl Stress {
    /// Searches, and prints the verdict.
    ///
    /// # Errors
    /// If the program cannot be tried.
    pub fn run(&self, console: &dyn Console) -> Result<Finding> {
        self.subject.run(Run { stress: self, console })
    }
}

struct Run<'a> {
    stress: &'a Stress,
    console: &'a dyn Console,
}

impl Task for Run<'_> {
    type Output = Result<Finding>;

    fn run<P: Puzzle>(self) -> Result<Finding> {
        let Self { stress, console } = self;
        let conditions = &stress.conditions;
        let judge = &Problem::of(Judge::<P>::named(stress.subject.judge)?)?;
        if stress.max_size.is_some_and(|size| size < *judge.sizes.start()) {
            return Err(Error::new(format_args!(
                "--max-size is below the smallest size of {}, which is {}",
                judge.about.name,
                judge.sizes.start()
            )));
        }
        let read = |path: &PathBuf| Source::read(path).map_err(|why| cannot("build", path, why));
        let source = stress.source.as_ref().map(read).transpose()?;
        let confinement = match &source {
            Some(source) => {
                Confinement::choose(conditions, console, false, [folder_of(&source.path)])?
            }
            None => None,
        };
        let sample = judge.write(&judge.cases(0, None).nth(0));
        let host = Host::new(conditions, judge.about, sample, confinement)?;
        let mut beside = Beside::default();
        warn_of_several(&stress.command, console);
        let program = match &source {
            Some(source) => Program::of_source(source, Place::Named, &host, &mut beside)?,
            None => Ok(Program::of_command(&stress.command, &host)?),
        };
        let program = match program {
            Ok(program) => program,
            Err(Unbuilt::Interrupted) => return Ok(Finding::Interrupted),
            Err(Unbuilt::NotTried(why)) => {
                return Err(Error::new(format_args!("cannot build the source: {why}")));
            }
            Err(Unbuilt::Error(said) | Unbuilt::TooMuch(said)) => {
                report::unbuilt(conditions, judge.about.name, &said, console)?;
                report::note(withheld(&beside.withheld, &said), console);
                return Ok(Finding::CompileError);
            }
        };
        let mut search = Search::new(stress, judge, program, console);
        match search.find()? {
            Found::Fault(test, trial) => {
                report::fault(&search, &test, &trial)?;
                report::note(withheld(&beside.withheld, &trial.outcome.errors), console);
                Ok(Finding::Counterexample { input: trial.input, expected: trial.expected })
            }
            Found::Nothing => report::pass(&search).map(|()| Finding::Nothing),
            Found::Interrupted => {
                console.say(&format!(
                    "interrupted with no fault found; cases passed: {}",
                    search.cases
                ));
                Ok(Finding::Interrupted)
            }
        }
    }
}
