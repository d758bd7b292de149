//! `gridsolve stress`.

mod report;

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use gridsolve_kit::judge::{Diagnosis, Evidence, Judge, Mistake, Test};
use gridsolve_kit::{Options, Puzzle, Task, printable};

use crate::args::StressArgs;
use crate::failure::{Exit, Failure, Result};
use crate::files::folder_of;
use crate::output::say;
use crate::program::{Confinement, Files, Host, Place, Program, Source, Unbuilt};
use crate::progress::Bar;
use crate::trial::{Trial, Verdict, test_name, withheld};

/// How long the judge's tests may take to confirm a known mistake.
const CONFIRMING: Duration = Duration::from_secs(10);

struct Search<'a, P: Puzzle> {
    args: &'a StressArgs,
    judge: &'a Judge<P>,
    program: Program<'a>,
    bar: Bar,
    /// How many cases have run, and of those that passed the longest time and the largest size.
    cases: u64,
    slowest: Duration,
    largest: Option<usize>,
    diagnosis: Diagnosis<'a, P>,
    evidence: RefCell<Vec<Evidence<P>>>,
    mistake: Option<&'static Mistake>,
}

enum Found<P> {
    Nothing,
    Interrupted,
    Fault(Test<P>, Box<Trial>),
}

impl Task for &StressArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let judge =
            self.subject.judge::<P>()?.map_or_else(|| Judge::named(None), Ok)?.with_tests()?;
        if self.max_size.is_some_and(|size| size < *judge.sizes.start()) {
            return Err(Failure::new(format_args!(
                "--max-size is below the smallest size of {}, which is {}",
                judge.about.name,
                judge.sizes.start()
            )));
        }
        let read =
            |path: &PathBuf| Source::read(path).map_err(|why| Failure::file("build", path, why));
        let source = self.source.as_ref().map(read).transpose()?;
        let confinement = match &source {
            Some(source) => Confinement::choose(&self.program, false, [folder_of(&source.path)])?,
            None => None,
        };
        let sample = judge.write(&judge.cases(0, None).nth(0));
        let host = Host::new(&self.program, judge.about, sample, confinement)?;
        let mut files = Files::default();
        let program = match &source {
            Some(source) => Program::of_source(source, Place::Named, &host, &mut files)?,
            None => Ok(Program::of_command(&self.command, &host)?),
        };
        let program = match program {
            Ok(program) => program,
            Err(Unbuilt::Interrupted) => return Ok(Exit::Interrupted),
            Err(Unbuilt::NotTried(why)) => {
                return Err(Failure::new(format_args!("cannot build the source: {why}")));
            }
            Err(Unbuilt::Error(said) | Unbuilt::TooMuch(said)) => {
                report::unbuilt(self, judge.about.name, &said)?;
                report::note(withheld(&files.withheld, &said));
                return Ok(Exit::Fault);
            }
        };
        let mut search = Search {
            args: self,
            judge,
            program,
            bar: Bar::new(),
            cases: 0,
            slowest: Duration::ZERO,
            largest: None,
            diagnosis: Diagnosis::new(judge),
            evidence: RefCell::default(),
            mistake: None,
        };
        let found = search.find();
        search.bar.clear();
        match found? {
            Found::Fault(test, trial) => {
                report::fault(&search, &test, &trial)?;
                report::note(withheld(&files.withheld, &trial.outcome.errors));
                Ok(Exit::Fault)
            }
            Found::Nothing => report::pass(&search).map(|()| Exit::Done),
            Found::Interrupted => {
                say(format_args!(
                    "interrupted with no fault found; cases passed: {}",
                    search.cases
                ));
                Ok(Exit::Interrupted)
            }
        }
    }
}

impl<P: Puzzle> Search<'_, P> {
    fn find(&mut self) -> Result<Found<P>> {
        let args = self.args;
        let mut named = self.named_test()?;
        let start = Instant::now();
        let most = args.cases.unwrap_or(u64::MAX);
        let cases = self.judge.cases(args.program.seed, args.max_size);
        while self.cases < most && (self.cases == 0 || start.elapsed() < args.budget) {
            let mut test = named.take().unwrap_or_else(|| cases.nth(self.cases));
            let Some(mut trial) = self.try_on(&test)? else {
                return Ok(Found::Interrupted);
            };
            self.cases += 1;
            if self.cases == 1 {
                crate::judge::announce(self.judge, args.subject.judge::<P>()?.is_some());
            }
            if trial.verdict != Verdict::Passed {
                if !self.is_only_slow(&test, &trial) {
                    self.shrink(&mut test, &mut trial)?;
                }
                self.mistake = self.diagnose()?;
                return Ok(Found::Fault(test, trial.into()));
            }
            self.slowest = self.slowest.max(trial.outcome.time);
            self.largest = self.largest.max(Some(self.judge.size(&test)));
            let done =
                start.elapsed().div_duration_f64(args.budget).max(self.cases as f64 / most as f64);
            self.bar.show(done, || format!("{} cases passed", self.cases));
        }
        Ok(Found::Nothing)
    }

    fn try_on(&self, test: &Test<P>) -> Result<Option<Trial>> {
        let solved = self.judge.solve(test, &Options::new())?;
        let trial = Trial::run(self.judge, test, &solved, &self.program, false)?;
        self.evidence
            .borrow_mut()
            .extend(trial.as_ref().and_then(|trial| trial.evidence(&self.diagnosis, test)));
        Ok(trial)
    }

    fn named_test(&self) -> Result<Option<Test<P>>> {
        let Some(name) = &self.args.test else { return Ok(None) };
        let tests = self.judge.test_set(self.args.program.seed);
        let found =
            tests.iter().enumerate().find(|&(at, test)| test_name(at, tests.len(), test) == *name);
        let unknown = || {
            Failure::new(format_args!(
                "{} has no test `{}`; `gridsolve judge` prints their names",
                self.judge.about.name,
                printable(name)
            ))
        };
        found.map(|found| Some(found.1.clone())).ok_or_else(unknown)
    }

    /// One input fits many mistakes, so a suspicion is held against the judge's tests too.
    fn diagnose(&self) -> Result<Option<&'static Mistake>> {
        let has_suspects = || self.diagnosis.has_suspects(&self.evidence.borrow());
        if !has_suspects() {
            return Ok(None);
        }
        let tests = self.judge.test_set(self.args.program.seed);
        let is_small =
            |test: &&Test<P>| self.args.max_size.is_none_or(|most| self.judge.size(test) <= most);
        let start = Instant::now();
        for test in tests.iter().filter(is_small) {
            let share = start.elapsed().div_duration_f64(CONFIRMING);
            if share >= 1.0 || !has_suspects() {
                break;
            }
            self.bar.show(share, || "looking for a known mistake".into());
            if self.try_on(test)?.is_none() {
                return Ok(None);
            }
        }
        Ok(self.diagnosis.mistake(&self.evidence.borrow()))
    }

    /// A time-out on a size that has not been passed, or after runs that took a good part of the
    /// time, points at no particular input. Shrinking would only wait for it again and again.
    fn is_only_slow(&self, test: &Test<P>, trial: &Trial) -> bool {
        let is_larger = Some(self.judge.size(test)) > self.largest && self.args.test.is_none();
        trial.verdict == Verdict::TimeLimit
            && (is_larger || self.slowest > self.program.time_limit() / 4)
    }

    fn shrink(&self, test: &mut Test<P>, trial: &mut Trial) -> Result<()> {
        let start = Instant::now();
        let budget = self.args.shrink_budget;
        // `None` ends the shrinking without a failure.
        let shrunk = self.judge.shrink(test, self.args.program.seed, &mut |simpler| {
            self.bar.show(start.elapsed().div_duration_f64(budget), || {
                format!("case {} failed; shrinking it", self.cases)
            });
            if start.elapsed() >= budget {
                self.bar.say("note: the --shrink-budget is spent, so a simpler input may fail too");
                return Err(None);
            }
            let again = self.try_on(simpler).map_err(Some)?.ok_or(None)?;
            let fails = again.verdict == trial.verdict && again.kind == trial.kind;
            if fails {
                *trial = again;
            }
            Ok(fails)
        });
        shrunk.or_else(|failure| failure.map_or(Ok(()), Err))
    }
}
