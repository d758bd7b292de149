//! One run of a program on one test, and how a failed one is shown.

use std::io::{self, Write};
use std::time::Duration;

use gridsolve_kit::judge::{Judge, Test};
use gridsolve_kit::{Options, Puzzle, printable};

use crate::failure::{Failure, Result};
use crate::program::{Ending, Outcome, Program};

/// The most characters, and lines, of a text that are repeated.
const SHOWN: (usize, usize) = (2000, 20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::OutputLimit => "output-limit",
        }
    }
}

pub struct Trial {
    pub verdict: Verdict,
    pub input: String,
    pub expected: String,
    pub outcome: Outcome,
    /// What the two outputs side by side would not show.
    pub reason: Option<String>,
}

pub fn with_tests<P: Puzzle>(judge: &Judge<P>) -> Result<&Judge<P>> {
    let refusal = || {
        Failure::new(format_args!(
            "{} is only a form to read, for solve and check",
            judge.about.name
        ))
    };
    judge.about.has_tests.then_some(judge).ok_or_else(refusal)
}

/// The name of the test at this place of a set.
pub fn test_name<P>(at: usize, count: usize, test: &Test<P>) -> String {
    format!("{:01$}-{2}", at + 1, count.to_string().len().max(3), test.kind)
}

/// The beginning of a program's output, for JSON.
pub fn excerpt(text: &str) -> String {
    format!("{:.*}", SHOWN.0, text.trim())
}

impl Trial {
    /// Returns `None` if interrupted.
    pub fn run<P: Puzzle>(
        judge: &Judge<P>,
        test: &Test<P>,
        program: &Program,
    ) -> Result<Option<Self>> {
        let solved = test.solve(&Options::new(), false)?;
        let input = judge.write(test);
        let outcome = program.run(&input)?;
        let (verdict, reason) = match outcome.ending {
            Ending::Interrupted => return Ok(None),
            Ending::TimedOut => (Verdict::TimeLimit, None),
            Ending::Flooded => (Verdict::OutputLimit, None),
            Ending::Exited(status) if !status.success() => (Verdict::RuntimeError, None),
            Ending::Exited(_) => judge
                .assess(&solved, &outcome.output)
                .map_or_else(|why| (Verdict::WrongAnswer, why), |()| (Verdict::Passed, None)),
        };
        Ok(Some(Self { verdict, input, expected: judge.answer(&solved), outcome, reason }))
    }

    /// What follows the verdict on its line.
    pub fn detail(&self, time_limit: Duration) -> String {
        match self.outcome.ending {
            Ending::Exited(status) if !status.success() => format!(": {status}"),
            Ending::TimedOut => {
                format!(": still running after {}", humantime::format_duration(time_limit))
            }
            Ending::Flooded => ": over 1 MiB of output".into(),
            _ => String::new(),
        }
    }

    pub fn show(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.input.len() <= 2 * SHOWN.0 {
            true => writeln!(out, "input:\n{}", self.input)?,
            false => writeln!(out, "input:    {} bytes, too long to show", self.input.len())?,
        }
        quote(out, "expected:", &self.expected)?;
        quote(out, "got:     ", &self.outcome.output)?;
        if !self.outcome.errors.trim().is_empty() {
            quote(out, "stderr:  ", &self.outcome.errors)?;
        }
        self.reason.iter().try_for_each(|reason| writeln!(out, "why:      {reason}"))
    }
}

/// A program's output may hold anything, so it is cut short and made safe for a terminal.
fn quote(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    let text = text.trim();
    let indent = format!("\n{:1$} ", "", label.len());
    let cut = excerpt(text);
    let lines: Vec<String> = cut.lines().take(SHOWN.1).map(printable).collect();
    let more = if cut.len() < text.len() || cut.lines().count() > SHOWN.1 { " ..." } else { "" };
    writeln!(
        out,
        "{label} {}{more}",
        if text.is_empty() { "(nothing)".into() } else { lines.join(&indent) }
    )
}
