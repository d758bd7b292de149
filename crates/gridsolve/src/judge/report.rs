//! A program's marks: for people, as JSON and as a row of a table.

use std::io::{self, Write};

use gridsolve_kit::output::Fields;
use gridsolve_kit::{Puzzle, printable};

use super::{Exam, Marks};
use crate::args::JudgeArgs;
use crate::failure::Result;
use crate::program::{Source, typed};
use crate::trial::{excerpt, mebibytes, quote};

pub(super) fn write<P: Puzzle>(
    out: &mut dyn Write,
    exam: &Exam<P>,
    source: Option<&Source>,
    marks: &Marks,
) -> io::Result<()> {
    let judge = exam.judge.about.name;
    let verdict = marks.verdict().name();
    let passed = marks.passed();
    let count = exam.tests.len();
    let time = marks.slowest();
    let memory = mebibytes(marks.largest());
    if exam.args.program.json {
        return Fields::write(out, |fields| {
            fields.add_some("program", source.map(|_| &marks.program))?;
            fields.add("judge", judge)?;
            fields.add("verdict", verdict)?;
            fields.add_some("compiler", marks.compiler_said.as_deref().map(excerpt))?;
            fields.add("tests", &marks.rows)
        });
    } else if exam.is_class {
        let is_error = |line: &&str| line.to_lowercase().contains("error");
        let said = marks
            .compiler_said
            .as_ref()
            .and_then(|said| said.lines().find(is_error).or(said.lines().last()));
        let why = marks
            .fault
            .as_ref()
            .map(|(name, _)| format!("first on {name}"))
            .or(said.map(|line| format!("{:.100}", printable(line))));
        let line = format!(
            "{:<28} {verdict:<13} {passed:>2}/{count} {time:>7.3} s {memory:>10}  {}",
            printable(&marks.program),
            why.unwrap_or_default()
        );
        return writeln!(out, "{}", line.trim_end());
    } else if let Some(said) = &marks.compiler_said {
        quote(out, "compiler:", said)?;
        return writeln!(out, "\n{verdict}: no test was run");
    } else if let Some((name, trial)) = &marks.fault {
        writeln!(out, "\n{verdict} on test {name}{}\n", trial.detail())?;
        trial.show(out)?;
        writeln!(
            out,
            "\nTo shrink it:\n  gridsolve stress {judge} --test {name} {}",
            again(exam.args, source)
        )?;
    }
    writeln!(
        out,
        "\n{verdict}: {passed} of gridsolve's {count} tests for {judge} passed; the slowest took {time:.3} s, the largest {memory}"
    )
}

/// The options and the program, as they are typed for `stress`.
fn again(args: &JudgeArgs, source: Option<&Source>) -> String {
    let given = &args.program;
    let files = given.files.as_ref().map(|files| {
        files.output.iter().fold(files.input.clone(), |input, output| input + "," + output)
    });
    let options = [
        ("--seed", (given.seed != 0).then(|| given.seed.to_string())),
        ("--time-limit", given.time_limit.map(|limit| format!("{}ms", limit.as_millis()))),
        ("--memory-limit", given.memory_limit.map(|bytes| format!("{bytes}B"))),
        ("--files", files),
        ("--answer-after", given.answer_after.clone()),
    ];
    let spelt =
        |(flag, value): (&str, Option<String>)| Some(format!("{flag} {} ", typed(&[value?])));
    let program = source
        .map_or_else(|| format!("-- {}", typed(&args.command)), |source| typed(&[source.name()]));
    options.into_iter().filter_map(spelt).collect::<String>() + &program
}

pub(super) fn csv(all: &[Marks], tests: usize) -> Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record([
        "program",
        "verdict",
        "passed",
        "tests",
        "first_failed",
        "seconds",
        "peak_bytes",
    ])?;
    for marks in all {
        table.write_record([
            marks.program.clone(),
            marks.verdict().name().into(),
            marks.passed().to_string(),
            tests.to_string(),
            marks.fault.as_ref().map_or(String::new(), |(name, _)| name.clone()),
            format!("{:.3}", marks.slowest()),
            marks.largest().map_or(String::new(), |bytes| bytes.to_string()),
        ])?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}
