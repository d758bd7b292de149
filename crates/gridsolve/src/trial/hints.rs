//! What may be behind a failure, beyond the two outputs.

use std::io::{self, Write};

use gridsolve_kit::judge::Mistake;

use super::{Trial, Verdict};
use crate::program::Program;

/// What the languages say when the confinement has stopped something.
const DENIALS: [&str; 5] =
    ["permission denied", "permissiondenied", "not permitted", "not implemented", "eacces"];

/// The notes for a program that first failed in this `trial`.
pub fn hints(program: &Program, trial: &Trial, has_ever_printed: bool) -> Vec<String> {
    let args = program.args();
    let mut hints = Vec::new();
    let errors = trial.outcome.errors.to_lowercase();
    if program.is_confined() && DENIALS.iter().any(|denial| errors.contains(denial)) {
        hints.push("the program was confined, so it had no network and no files but its own; --unconfined turns that off");
    }
    if !has_ever_printed && args.files.is_none() && trial.verdict != Verdict::TimeLimit {
        hints.push("the program printed nothing; if it reads or writes files of its own, name them, as in --files NAME.in,NAME.out");
    }
    if args.answer_line.is_none()
        && args.answer_after.is_none()
        && has_answer_on_one_of_several_lines(trial)
    {
        hints.push("one of the output's lines has the answer; --answer-line N or --answer-after TEXT judges only that one");
    }
    hints.into_iter().map(String::from).collect()
}

fn has_answer_on_one_of_several_lines(trial: &Trial) -> bool {
    let output = trial.outcome.output.trim();
    trial.verdict == Verdict::WrongAnswer
        && output.contains('\n')
        && output.split_whitespace().any(|word| word == trial.expected.trim())
}

pub fn explain(out: &mut dyn Write, mistake: Option<&Mistake>) -> io::Result<()> {
    let Some(Mistake { fault, remedy, section, .. }) = mistake else { return Ok(()) };
    writeln!(out, "\nmistake:  Its outputs are those of a program that {fault}.")?;
    writeln!(out, "          {remedy}")?;
    writeln!(out, "          See docs/problems.md#{section}")
}
