//! A program's marks, for people and as JSON.

use std::io::{self, Write};

use gridsolve_kit::output::Fields;
use gridsolve_kit::printable;

use super::Exam;
use super::marks::Marks;
use crate::paths::shown;
use crate::program::typed;
use crate::trial::{Room, excerpt, explain, mebibytes, quote};

/// What is the same for every program.
pub(super) struct Sheet<'a> {
    pub(super) exam: &'a Exam,
    pub(super) judge: &'static str,
    pub(super) tests: usize,
    pub(super) is_class: bool,
}

impl Sheet<'_> {
    pub(super) fn print(&self, out: &mut dyn Write, marks: &Marks) -> io::Result<()> {
        if self.exam.conditions.is_json {
            self.write_json(out, marks)
        } else if self.is_class {
            self.write_line(out, marks)
        } else {
            self.write_in_full(out, marks, Room::Terminal)
        }
    }

    fn write_json(&self, out: &mut dyn Write, marks: &Marks) -> io::Result<()> {
        let helpers: Vec<_> =
            marks.files.helpers.iter().map(|path| path.to_string_lossy()).collect();
        Fields::write(out, |fields| {
            fields.add_some("program", self.exam.command.is_empty().then_some(&marks.program))?;
            fields.add_some("helpers", (!helpers.is_empty()).then_some(&helpers))?;
            fields.add("judge", self.judge)?;
            fields.add("verdict", marks.verdict().name())?;
            fields.add_some("reason", marks.reason())?;
            fields.add_some("mistake", marks.mistake.map(|mistake| mistake.name))?;
            fields.add_some("compiler", marks.compiler_said.as_deref().map(excerpt))?;
            fields.add("tests", &marks.rows)
        })
    }

    fn write_line(&self, out: &mut dyn Write, marks: &Marks) -> io::Result<()> {
        let is_error = |line: &&str| line.to_lowercase().contains("error");
        let error = marks
            .compiler_said
            .as_ref()
            .and_then(|said| said.lines().find(is_error).or(said.lines().last()));
        let remarks = [
            marks.fault.as_ref().map(|(name, _)| format!("first on {name}")),
            marks.mistake.map(|mistake| mistake.name.into()),
            marks.reason(),
            error.map(|line| format!("{:.100}", printable(line))),
            built_with(marks),
        ];
        let line = format!(
            "{:<28} {:<13} {:>2}/{} {:>7.3} s {:>10}  {}",
            printable(&marks.program),
            marks.verdict().name(),
            marks.passed(),
            self.tests,
            marks.slowest(),
            mebibytes(marks.largest()),
            remarks.into_iter().flatten().collect::<Vec<_>>().join("; ")
        );
        writeln!(out, "{}", line.trim_end())
    }

    /// The text of `--report`.
    pub(super) fn write_file(&self, out: &mut dyn Write, marks: &Marks) -> io::Result<()> {
        writeln!(out, "{}: {}", printable(&marks.program), marks.verdict().name())?;
        self.write_in_full(out, marks, Room::File)?;
        marks.hints.iter().try_for_each(|hint| writeln!(out, "note: {hint}"))
    }

    fn write_in_full(&self, out: &mut dyn Write, marks: &Marks, room: Room) -> io::Result<()> {
        let Self { judge, tests, .. } = self;
        let verdict = marks.verdict().name();
        built_with(marks).iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        if let Some((name, trial)) = &marks.fault {
            writeln!(out, "\n{verdict} on test {name}{}\n", trial.detail())?;
            trial.show(out, room)?;
            explain(out, marks.mistake)?;
            writeln!(
                out,
                "\nTo shrink it:\n  gridsolve stress {judge} --test {name} {}",
                self.again(marks)
            )?;
        } else if let Some(why) = &marks.not_judged {
            return writeln!(out, "\n{verdict}: {why}");
        } else if let Some(said) = &marks.compiler_said {
            quote(out, "compiler:", said, room)?;
            return writeln!(out, "\n{verdict}: no test was run");
        }
        let not_run = match tests - marks.rows.len() {
            0 => String::new(),
            count => format!(", and {count} did not run"),
        };
        writeln!(
            out,
            "\n{verdict}: {} of gridsolve's {tests} tests for {judge} passed{not_run}; the slowest took {:.3} s, the largest {}",
            marks.passed(),
            marks.slowest(),
            mebibytes(marks.largest())
        )
    }

    /// The options and the program, as they are typed for `stress`.
    fn again(&self, marks: &Marks) -> String {
        let given = &self.exam.conditions;
        let files = given.files.as_ref().map(|files| {
            files.output.iter().fold(files.input.clone(), |input, output| input + "," + output)
        });
        let options = [
            ("--seed", (given.seed != 0).then(|| given.seed.to_string())),
            ("--time-limit", given.time_limit.map(|limit| format!("{}ms", limit.as_millis()))),
            ("--memory-limit", given.memory_limit.map(|bytes| format!("{bytes}B"))),
            ("--files", files),
            ("--answer-after", given.answer_after.clone()),
            ("--answer-line", given.answer_line.map(|line| line.to_string())),
        ];
        let mut words = Vec::new();
        for (flag, value) in options {
            words.extend(value.map(|value| typed(&[flag, &value])));
        }
        words.extend(given.is_unconfined.then(|| "--unconfined".into()));
        words.push(match &self.exam.command[..] {
            [] => typed(&[&marks.program]),
            command => format!("-- {}", typed(command)),
        });
        words.join(" ")
    }
}

fn built_with(marks: &Marks) -> Option<String> {
    let names = marks
        .files
        .helpers
        .iter()
        .filter_map(|path| path.file_name())
        .map(|name| shown(name.as_ref()));
    (!marks.files.helpers.is_empty())
        .then(|| format!("built with {}", names.collect::<Vec<_>>().join(", ")))
}
