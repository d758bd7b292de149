//! Tries case after case, shrinks the first that fails, and looks for the mistake behind it.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use gridsolve_kit::judge::Test;
use gridsolve_kit::{Error, Options, Puzzle, printable};

use super::Stress;
use crate::conditions::announce;
use crate::diagnosis::{Diagnosis, Evidence};
use crate::program::Program;
use crate::trial::{Trial, Verdict};
use crate::{Console, Mistake, Problem, Result, test_name};

/// How long the judge's tests may take to confirm a known mistake.
const CONFIRMING: Duration = Duration::from_secs(10);

pub(super) struct Search<'a, P: Puzzle> {
    pub(super) stress: &'a Stress,
    pub(super) judge: &'a Problem<P>,
    pub(super) program: Program<'a>,
    pub(super) console: &'a dyn Console,
    /// How many cases have run, and of those that passed the longest time and the largest size.
    pub(super) cases: u64,
    pub(super) slowest: Duration,
    pub(super) largest: Option<usize>,
    diagnosis: Diagnosis<'a, P>,
    evidence: RefCell<Vec<Evidence<P>>>,
    pub(super) mistake: Option<&'static Mistake>,
}

pub(super) enum Found<P> {
    Nothing,
    Interrupted,
    Fault(Test<P>, Box<Trial>),
}

impl<'a, P: Puzzle> Search<'a, P> {
    pub(super) fn new(
        stress: &'a Stress,
        judge: &'a Problem<P>,
        program: Program<'a>,
        console: &'a dyn Console,
    ) -> Self {
        Self {
            stress,
            judge,
            program,
            console,
            cases: 0,
            slowest: Duration::ZERO,
            largest: None,
            diagnosis: Diagnosis::new(judge),
            evidence: RefCell::default(),
            mistake: None,
        }
    }

    pub(super) fn find(&mut self) -> Result<Found<P>> {
        let stress = self.stress;
        let mut named = self.named_test()?;
        let start = Instant::now();
        let most = stress.cases.unwrap_or(u64::MAX);
        let cases = self.judge.cases(stress.conditions.seed, stress.max_size);
        while self.cases < most && (self.cases == 0 || start.elapsed() < stress.budget) {
            let mut test = named.take().unwrap_or_else(|| cases.nth(self.cases));
            let Some(mut trial) = self.try_on(&test)? else {
                return Ok(Found::Interrupted);
            };
            self.cases += 1;
            if self.cases == 1 {
                announce(self.judge, stress.subject.judge.is_some(), self.console);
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
            let done = start
                .elapsed()
                .div_duration_f64(stress.budget)
                .max(self.cases as f64 / most as f64);
            self.console.progress(done, &|| format!("{} cases passed", self.cases));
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
        let Some(name) = &self.stress.test else { return Ok(None) };
        let tests = self.judge.test_set(self.stress.conditions.seed);
        let found =
            tests.iter().enumerate().find(|&(at, test)| test_name(at, tests.len(), test) == *name);
        let unknown = || {
            Error::new(format_args!(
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
        let tests = self.judge.test_set(self.stress.conditions.seed);
        let is_small =
            |test: &&Test<P>| self.stress.max_size.is_none_or(|most| self.judge.size(test) <= most);
        let start = Instant::now();
        for test in tests.iter().filter(is_small) {
            let share = start.elapsed().div_duration_f64(CONFIRMING);
            if share >= 1.0 || !has_suspects() {
                break;
            }
            self.console.progress(share, &|| "looking for a known mistake".into());
            if self.try_on(test)?.is_none() {
                return Ok(None);
            }
        }
        Ok(self.diagnosis.mistake(&self.evidence.borrow()))
    }

    /// A time-out on a size that has not been passed, or after runs that took a good part of the
    /// time, points at no particular input. Shrinking would only wait for it again and again.
    fn is_only_slow(&self, test: &Test<P>, trial: &Trial) -> bool {
        let is_larger = Some(self.judge.size(test)) > self.largest && self.stress.test.is_none();
        trial.verdict == Verdict::TimeLimit
            && (is_larger || self.slowest > self.program.time_limit() / 4)
    }

    fn shrink(&self, test: &mut Test<P>, trial: &mut Trial) -> Result<()> {
        let start = Instant::now();
        let budget = self.stress.shrink_budget;
        // `None` ends the shrinking without a failure.
        let shrunk = self.judge.shrink(test, self.stress.conditions.seed, &mut |simpler| {
            self.console.progress(start.elapsed().div_duration_f64(budget), &|| {
                format!("case {} failed; shrinking it", self.cases)
            });
            if start.elapsed() >= budget {
                self.console
                    .say("note: the --shrink-budget is spent, so a simpler input may fail too");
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
