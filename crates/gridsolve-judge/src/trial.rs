//! One run of a program on one test, and how a failed one is shown.

mod answer;
mod hints;

use std::io::{self, Write};
use std::time::Duration;

use gridsolve_kit::judge::{Judge, Solved, Test};
use gridsolve_kit::{Puzzle, printable};
use humantime::format_duration;

use crate::Result;
use crate::assess::{assess, fault};
use crate::diagnosis::{Diagnosis, Evidence};
use crate::program::{Ending, Outcome, Program};
pub use hints::{Hint, Symptom, explain, hint, withheld};

/// Of a text that is repeated.
const MOST_CHARACTERS: usize = 2000;
const MOST_LINES: usize = 20;
/// A file shows this many times as much.
const ROOM_IN_A_FILE: usize = 30;

/// Where a failure is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Terminal,
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
    MemoryLimit,
    CompileError,
    NotJudged,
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
            Self::NotJudged => "not-judged",
        }
    }
}

pub struct Trial {
    pub verdict: Verdict,
    pub input: String,
    pub expected: String,
    pub outcome: Outcome,
    /// The part of the output that was judged, if the program ended well.
    answer: Option<String>,
    /// What the two outputs side by side would not show.
    pub reason: Option<String>,
    /// What kind of wrong answer it is, where the judge can tell.
    pub kind: Option<&'static str>,
    time_limit: Duration,
}

/// The beginning of a program's output, for JSON.
pub fn excerpt(text: &str) -> String {
    format!("{:.*}", MOST_CHARACTERS, text.trim())
}

pub fn mebibytes(bytes: Option<u64>) -> String {
    bytes.map_or("-".into(), |bytes| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)))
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
        Self::run_on(judge, judge.write(test), solved, program, is_measured)
    }

    /// Whether the program passes this failed test once the input's last newline is gone.
    pub fn passes_without_last_newline<P: Puzzle>(
        &self,
        judge: &Judge<P>,
        solved: &[Solved<P>],
        program: &Program,
    ) -> Result<bool> {
        if !matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            return Ok(false);
        }
        let again = Self::run_on(judge, self.input.trim_end().into(), solved, program, false)?;
        Ok(again.is_some_and(|again| again.verdict == Verdict::Passed))
    }

    fn run_on<P: Puzzle>(
        judge: &Judge<P>,
        input: String,
        solved: &[Solved<P>],
        program: &Program,
        is_measured: bool,
    ) -> Result<Option<Self>> {
        let outcome = program.run(&input, is_measured)?;
        let expected = judge.answer(solved);
        let answer = answer::pick(&outcome.output, &expected, program.conditions());
        let (verdict, reason) = match (outcome.ending, &answer) {
            (Ending::Interrupted, _) => return Ok(None),
            (Ending::TimedOut | Ending::Idle(_) | Ending::Overdue(_), _) => {
                (Verdict::TimeLimit, None)
            }
            (Ending::Flooded, _) => (Verdict::OutputLimit, None),
            (Ending::OutOfMemory, _) => (Verdict::MemoryLimit, None),
            (Ending::Exited(status), _) if !status.success() => (Verdict::RuntimeError, None),
            (_, Err(why)) => (Verdict::WrongAnswer, Some(why.clone())),
            (_, Ok(answer)) => match assess(judge, solved, answer) {
                Ok(()) => (Verdict::Passed, None),
                Err(why) => (Verdict::WrongAnswer, why),
            },
        };
        let answer =
            answer.ok().filter(|_| matches!(verdict, Verdict::Passed | Verdict::WrongAnswer));
        let wrong = answer.filter(|_| verdict == Verdict::WrongAnswer);
        let kind = wrong.and_then(|answer| fault(judge, solved, answer)).map(|fault| fault.kind);
        Ok(Some(Self {
            verdict,
            input,
            expected,
            answer: answer.map(String::from),
            outcome,
            reason,
            kind,
            time_limit: program.time_limit(),
        }))
    }

    /// What follows the verdict on its line.
    pub fn detail(&self) -> String {
        match self.outcome.ending {
            Ending::Exited(status) if !status.success() => format!(": {status}"),
            Ending::TimedOut => {
                format!(": it computed for over {}", format_duration(self.time_limit))
            }
            Ending::Idle(time) => format!(": still waiting after {}", format_duration(time)),
            Ending::Overdue(time) => format!(": still running after {}", format_duration(time)),
            Ending::OutOfMemory => format!(": it held {}", mebibytes(self.outcome.peak_bytes)),
            Ending::Flooded => ": over 1 MiB of output, or 256 MiB of files".into(),
            _ => String::new(),
        }
    }

    /// A program that ran out of time has shown nothing of its method.
    pub fn evidence<P: Puzzle>(
        &self,
        diagnosis: &Diagnosis<P>,
        test: &Test<P>,
    ) -> Option<Evidence<P>> {
        let is_right = self.verdict == Verdict::Passed;
        diagnosis
            .evidence(test, self.answer.as_deref(), is_right)
            .filter(|_| self.verdict != Verdict::TimeLimit)
    }

    pub fn show(&self, out: &mut dyn Write, room: Room) -> io::Result<()> {
        match room == Room::File || self.input.len() <= 2 * MOST_CHARACTERS {
            true => writeln!(out, "input:\n{}", self.input)?,
            false => writeln!(out, "input:    {} bytes, too long to show", self.input.len())?,
        }
        quote(out, "expected:", &self.expected, room)?;
        quote(out, "got:     ", &self.outcome.output, room)?;
        if !self.outcome.errors.trim().is_empty() {
            quote(out, "stderr:  ", &self.outcome.errors, room)?;
        }
        self.reason.iter().try_for_each(|reason| writeln!(out, "why:      {reason}"))
    }
}

/// Writes the verdict on an output for a test's solved cases.
///
/// # Errors
/// Those of `out`.
pub fn write_verdict<P: Puzzle>(
    out: &mut dyn Write,
    judge: &Judge<P>,
    solved: &[Solved<P>],
    output: &str,
) -> io::Result<()> {
    let Err(why) = assess(judge, solved, output) else {
        return writeln!(out, "{}", Verdict::Passed.name());
    };
    writeln!(out, "{}", Verdict::WrongAnswer.name())?;
    quote(out, "expected:", &judge.answer(solved), Room::Terminal)?;
    quote(out, "got:     ", output, Room::Terminal)?;
    why.iter().try_for_each(|why| writeln!(out, "why:      {why}"))
}

/// A program's output may hold anything, so it is cut short and made safe for a terminal.
pub fn quote(out: &mut dyn Write, label: &str, text: &str, room: Room) -> io::Result<()> {
    let scale = if room == Room::File { ROOM_IN_A_FILE } else { 1 };
    let text = text.trim();
    let indent = format!("\n{:1$} ", "", label.len());
    let cut = format!("{:.*}", scale * MOST_CHARACTERS, text);
    let lines: Vec<String> = cut.lines().take(scale * MOST_LINES).map(printable).collect();
    let more =
        if cut.len() < text.len() || cut.lines().count() > lines.len() { " ..." } else { "" };
    let shown = if text.is_empty() { "(nothing)".into() } else { lines.join(&indent) };
    writeln!(out, "{label} {shown}{more}")
}
