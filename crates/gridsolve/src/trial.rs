//! One run of a program on one test, and how a failed one is shown.

use std::io::{self, Write};
use std::time::Duration;

use gridsolve_kit::judge::{Judge, Solved, Test};
use gridsolve_kit::{Puzzle, printable};

use crate::failure::Result;
use crate::output::say;
use crate::program::{Ending, Outcome, Program};

/// Of a text that is repeated.
const MOST_CHARACTERS: usize = 2000;
const MOST_LINES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
    MemoryLimit,
    CompileError,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::OutputLimit => "output-limit",
            Self::MemoryLimit => "memory-limit",
            Self::CompileError => "compile-error",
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
    /// What kind of wrong answer it is, where the judge can tell.
    pub kind: Option<&'static str>,
    time_limit: Duration,
}

/// The name of the test at this place of a set.
pub fn test_name<P>(at: usize, count: usize, test: &Test<P>) -> String {
    format!("{:01$}-{2}", at + 1, count.to_string().len().max(3), test.kind)
}

/// The beginning of a program's output, for JSON.
pub fn excerpt(text: &str) -> String {
    format!("{:.*}", MOST_CHARACTERS, text.trim())
}

pub fn mebibytes(bytes: Option<u64>) -> String {
    bytes.map_or("-".into(), |bytes| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)))
}

/// For a program that printed nothing at all.
pub fn suggest_files(program: &Program) {
    if program.args.files.is_none() {
        say(
            "note: the program printed nothing; if it reads or writes files of its own, name them, as in --files NAME.in,NAME.out",
        );
    }
}

impl Trial {
    /// Returns `None` if interrupted.
    pub fn run<P: Puzzle>(
        judge: &Judge<P>,
        test: &Test<P>,
        solved: &[Solved<P>],
        program: &Program,
        is_measured: bool,
    ) -> Result<Option<Self>> {
        let input = judge.write(test);
        let outcome = program.run(&input, is_measured)?;
        let label = program.args.answer_after.as_deref();
        let answer = match label {
            Some(label) => outcome.output.lines().find_map(|line| Some(line.split_once(label)?.1)),
            None => Some(&*outcome.output),
        };
        let (verdict, reason) = match (outcome.ending, answer) {
            (Ending::Interrupted, _) => return Ok(None),
            (Ending::TimedOut, _) => (Verdict::TimeLimit, None),
            (Ending::Flooded, _) => (Verdict::OutputLimit, None),
            (Ending::OutOfMemory, _) => (Verdict::MemoryLimit, None),
            (Ending::Exited(status), _) if !status.success() => (Verdict::RuntimeError, None),
            (_, None) => (
                Verdict::WrongAnswer,
                label.map(|label| format!("no line holds `{}`", printable(label))),
            ),
            (_, Some(answer)) => match judge.assess(solved, answer) {
                Ok(()) => (Verdict::Passed, None),
                Err(why) => (Verdict::WrongAnswer, why),
            },
        };
        let fault = answer
            .filter(|_| verdict == Verdict::WrongAnswer)
            .and_then(|answer| judge.fault(solved, answer));
        let expected =
            if verdict == Verdict::Passed { String::new() } else { judge.answer(solved) };
        let kind = fault.map(|fault| fault.kind);
        Ok(Some(Self {
            verdict,
            input,
            expected,
            outcome,
            reason,
            kind,
            time_limit: program.time_limit,
        }))
    }

    /// What follows the verdict on its line.
    pub fn detail(&self) -> String {
        match self.outcome.ending {
            Ending::Exited(status) if !status.success() => format!(": {status}"),
            Ending::TimedOut => {
                format!(": still running after {}", humantime::format_duration(self.time_limit))
            }
            Ending::OutOfMemory => format!(": it held {}", mebibytes(self.outcome.peak_bytes)),
            Ending::Flooded => ": over 1 MiB of output".into(),
            _ => String::new(),
        }
    }

    pub fn show(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.input.len() <= 2 * MOST_CHARACTERS {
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
pub fn quote(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    let text = text.trim();
    let indent = format!("\n{:1$} ", "", label.len());
    let cut = excerpt(text);
    let lines: Vec<String> = cut.lines().take(MOST_LINES).map(printable).collect();
    let more = if cut.len() < text.len() || cut.lines().count() > MOST_LINES { " ..." } else { "" };
    writeln!(
        out,
        "{label} {}{more}",
        if text.is_empty() { "(nothing)".into() } else { lines.join(&indent) }
    )
}
