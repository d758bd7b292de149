//! How one program did.

use std::fmt;

use serde::Serialize;

use crate::Mistake;
use crate::program::Beside;
use crate::trial::{Hint, Trial, Verdict, mebibytes};

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    verdict: &'static str,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_bytes: Option<u64>,
}

impl Row {
    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Passed.name()
    }

    pub fn of(name: String, trial: &Trial) -> Self {
        let seconds = trial.outcome.time.as_secs_f64();
        Self { name, verdict: trial.verdict.name(), seconds, peak_bytes: trial.outcome.peak_bytes }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, verdict, seconds, peak_bytes } = self;
        write!(f, "{name:<28} {verdict:<13} {seconds:>7.3} s {:>10}", mebibytes(*peak_bytes))
    }
}

#[derive(Default)]
pub struct Marks {
    pub program: String,
    pub files: Beside,
    /// Why it could not be tried, or not to the end.
    pub not_judged: Option<String>,
    /// Why there was nothing to run.
    pub compiler_said: Option<String>,
    pub rows: Vec<Row>,
    /// The first test that failed, after its name.
    pub fault: Option<(String, Trial)>,
    pub mistake: Option<&'static Mistake>,
    pub hints: Vec<Hint>,
}

impl Marks {
    pub fn add(&mut self, row: Row, trial: Trial) {
        if self.fault.is_none() && trial.verdict != Verdict::Passed {
            self.fault = Some((row.name.clone(), trial));
        }
        self.rows.push(row);
    }

    pub fn verdict(&self) -> Verdict {
        match &self.fault {
            Some((_, trial)) => trial.verdict,
            None if self.not_judged.is_some() => Verdict::NotJudged,
            None if self.compiler_said.is_some() => Verdict::CompileError,
            None => Verdict::Passed,
        }
    }

    /// Why it was not judged, or what is behind its verdict beside a known mistake.
    pub fn reason(&self) -> Option<String> {
        let causes = self.not_judged.iter().chain(self.hints.iter().map(|hint| &hint.cause));
        causes.cloned().reduce(|all, cause| all + "; " + &cause)
    }

    pub fn passed(&self) -> usize {
        self.rows.iter().filter(|row| row.has_passed()).count()
    }

    pub fn last_time_outs(&self) -> usize {
        self.rows.iter().rev().take_while(|row| row.verdict == Verdict::TimeLimit.name()).count()
    }

    pub fn slowest(&self) -> f64 {
        self.rows.iter().map(|row| row.seconds).fold(0.0, f64::max)
    }

    pub fn largest(&self) -> Option<u64> {
        self.rows.iter().filter_map(|row| row.peak_bytes).max()
    }
}
