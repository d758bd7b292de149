//! What may be behind a failure, beyond the two outputs.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use super::{Trial, Verdict};
use crate::Mistake;
use crate::paths::shown;
use crate::program::Program;

/// What the languages say when the confinement has stopped something.
const DENIALS: [&str; 5] =
    ["permission denied", "permissiondenied", "not permitted", "not implemented", "eacces"];

pub struct Hint {
    /// It goes into the sheet, so it opens with words of ours, and never with a formula.
    pub cause: String,
    advice: &'static str,
}

impl Hint {
    pub fn new(cause: impl Into<String>, advice: &'static str) -> Self {
        Self { cause: cause.into(), advice }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.cause, self.advice)
    }
}

/// What one failed run shows. It may be chance, unless every failed run shows it.
#[derive(Clone, Copy, PartialEq)]
pub enum Symptom {
    AnswerOnStandardError,
    OtherLines,
    NoOutput,
    /// Only another run can show this one.
    LastNewline,
}

impl Symptom {
    pub fn of(trial: &Trial) -> Option<Self> {
        let output = trial.outcome.output.trim();
        let is_wrong = trial.verdict == Verdict::WrongAnswer;
        if is_wrong && output.is_empty() && holds(&trial.outcome.errors, &trial.expected) {
            Some(Self::AnswerOnStandardError)
        } else if is_wrong && output.lines().count() > trial.expected.lines().count() {
            holds(output, &trial.expected).then_some(Self::OtherLines)
        } else {
            let could_not_open = trial.outcome.errors.to_lowercase().contains("no such file");
            (output.is_empty() && (is_wrong || could_not_open)).then_some(Self::NoOutput)
        }
    }
}

/// Whether the words of `expected` stand among those of `text`, in their order.
fn holds(text: &str, expected: &str) -> bool {
    let parts = |c: char| !(c.is_alphanumeric() || c == '-');
    let mut words = text.split(parts);
    expected.split(parts).filter(|word| !word.is_empty()).all(|word| words.any(|own| own == word))
}

/// The hint for a program that first failed in this `trial`.
pub fn hint(program: &Program, trial: &Trial, symptom: Option<Symptom>) -> Option<Hint> {
    let conditions = program.conditions();
    let picks_the_answer = conditions.answer_line.is_some() || conditions.answer_after.is_some();
    let errors = trial.outcome.errors.to_lowercase();
    let is_denied = program.is_confined() && DENIALS.iter().any(|denial| errors.contains(denial));
    let hint = match symptom {
        _ if is_denied && errors.contains("multiprocessing") => Hint::new(
            "it uses multiprocessing, which a confined program cannot",
            "use one process, or judge it with --unconfined",
        ),
        _ if is_denied => Hint::new(
            "it was confined, so it had no network and no files but its own",
            "--unconfined turns that off",
        ),
        Some(Symptom::LastNewline) => Hint::new(
            "it fails on the newline that ends the input, and passes that test without it",
            "real inputs end in one, so strip it or skip empty lines",
        ),
        Some(Symptom::AnswerOnStandardError) => Hint::new(
            "the answer is on standard error",
            "only standard output is judged, so print it there",
        ),
        Some(Symptom::OtherLines) if !picks_the_answer => Hint::new(
            "other lines stand beside the answer",
            "send debug lines to standard error, or pick the answer with --answer-line N or --answer-after TEXT",
        ),
        Some(Symptom::NoOutput) if conditions.files.is_none() => Hint::new(
            "it printed nothing",
            "if it reads or writes files of its own, name them, as in --files NAME.in,NAME.out",
        ),
        _ if trial.verdict == Verdict::TimeLimit && program.is_cpython() => Hint::new(
            "it ran under CPython",
            "judges also offer PyPy, which is often ten times as fast, and PYTHON=pypy3 chooses that",
        ),
        _ => return None,
    };
    Some(hint)
}

/// Names those of the withheld `files` that a compiler or a program missed, going by what it `said`.
pub fn withheld(files: &[PathBuf], said: &str) -> Option<Hint> {
    let is_missed = |file: &&PathBuf| {
        let names = file.iter().rev().take(2).map(|name| std::path::Path::new(name).file_stem());
        names.flatten().any(|stem| said.contains(&*stem.to_string_lossy()))
    };
    let names: Vec<_> = files.iter().filter(is_missed).map(|file| shown(file)).collect();
    (!names.is_empty()).then(|| {
        Hint::new(
            format!("it may not use {}, which could be another's submission", names.join(", ")),
            "files that use each other go in a folder of their own, and the one to run is called main",
        )
    })
}

pub fn explain(out: &mut dyn Write, mistake: Option<&Mistake>) -> io::Result<()> {
    let Some(Mistake { fault, remedy, .. }) = mistake else { return Ok(()) };
    writeln!(out, "\nmistake:  Its outputs are those of a program that {fault}.")?;
    writeln!(out, "          {remedy}")
}
