//! How one program did.

use std::fmt;

use serde::Serialize;

use crate::trial::{Trial, Verdict, mebibytes};

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    verdict: &'static str,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_bytes: Option<u64>,
}

impl Row {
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

pub struct Marks {
    pub program: String,
    /// Why there was nothing to run.
    pub compiler_said: Option<String>,
    pub rows: Vec<Row>,
    /// The first test that failed, after its name.
    pub fault: Option<(String, Trial)>,
}

impl Marks {
    pub fn new(program: String) -> Self {
        Self { program, compiler_said: None, rows: Vec::new(), fault: None }
    }

    pub fn add(&mut self, row: Row, trial: Trial) {
        if self.fault.is_none() && trial.verdict != Verdict::Passed {
            self.fault = Some((row.name.clone(), trial));
        }
        self.rows.push(row);
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.fault, &self.compiler_said) {
            (Some((_, trial)), _) => trial.verdict,
            (None, Some(_)) => Verdict::CompileError,
            (None, None) => Verdict::Passed,
        }
    }

    pub fn passed(&self) -> usize {
        self.rows.iter().filter(|row| row.verdict == Verdict::Passed.name()).count()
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
