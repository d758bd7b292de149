//! Prints a stress run's verdict, and saves a failing input.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use grid_core::internal::printable;

use super::process::Ending;
use super::{Fault, Verdict};
use crate::args::StressArgs;
use crate::failure::{Failure, Result};
use crate::judge::Judge;
use crate::output::{Staged, print, say};
use crate::picture;

/// The most characters, and lines, of a program's output that are repeated.
const SHOWN: (usize, usize) = (2000, 20);

#[derive(Default, serde::Serialize)]
struct Json<'a> {
    verdict: &'a str,
    cases: u64,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    got: Option<&'a str>,
}

fn print_json(json: &Json) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, json).map_err(io::Error::from).and_then(|()| writeln!(out))
    })
}

pub(super) fn pass(args: &StressArgs, cases: u64) -> Result<()> {
    let (seed, plural) = (args.seed, if cases == 1 { "" } else { "s" });
    match args.json {
        true => print_json(&Json { verdict: "passed", cases, seed, ..Json::default() }),
        false => print(|out| {
            writeln!(
                out,
                "passed {cases} case{plural} (seed {seed}). That is no proof that the program is right."
            )
        }),
    }
}

pub(super) fn fault(args: &StressArgs, judge: Judge, cases: u64, fault: &Fault) -> Result<()> {
    let verdict = match fault.verdict {
        Verdict::WrongAnswer => "wrong-answer",
        Verdict::RuntimeError => "runtime-error",
        Verdict::TimeLimit => "time-limit",
        Verdict::OutputLimit => "output-limit",
    };
    let (input, expected) = (judge.text(&fault.puzzle), fault.expected.answer.to_string());
    if args.json {
        let got = format!("{:.*}", SHOWN.0, fault.outcome.output.trim());
        let (input, expected, got) = (Some(&*input), Some(&*expected), Some(&*got));
        print_json(&Json { verdict, cases, seed: args.seed, input, expected, got })?;
    } else {
        let detail = match fault.outcome.ending {
            Ending::Exited(status) if !status.success() => format!(": {status}"),
            Ending::TimedOut => {
                format!(": still running after {}", humantime::format_duration(args.time_limit))
            }
            Ending::Flooded => ": over 1 MiB of output".into(),
            _ => String::new(),
        };
        print(|out| {
            writeln!(
                out,
                "{verdict} on case {cases} (seed {}){detail}\n\ninput:\n{input}",
                args.seed
            )?;
            writeln!(out, "expected: {expected}")?;
            quote(out, "got:     ", &fault.outcome.output)?;
            if !fault.outcome.errors.trim().is_empty() {
                quote(out, "stderr:  ", &fault.outcome.errors)?;
            }
            writeln!(
                out,
                "\n{}",
                picture::for_stdout(&fault.puzzle, &fault.expected.plan).trim_end()
            )
        })?;
    }
    let saved = save(args, &input, &expected)?;
    say(format_args!("saved {} with its answer in .out", printable(&saved.to_string_lossy())));
    Ok(())
}

/// A program's output may hold anything, so it is cut short and made safe for a terminal.
fn quote(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    let (text, indent) = (text.trim(), format!("\n{:1$} ", "", label.len()));
    let cut = format!("{text:.*}", SHOWN.0);
    let lines: Vec<String> = cut.lines().take(SHOWN.1).map(printable).collect();
    let more = if cut.len() < text.len() || cut.lines().count() > SHOWN.1 { " ..." } else { "" };
    writeln!(
        out,
        "{label} {}{more}",
        if text.is_empty() { "(nothing)".into() } else { lines.join(&indent) }
    )
}

/// Takes the first name that is free, or that holds this very case already.
fn save(args: &StressArgs, input: &str, expected: &str) -> Result<PathBuf> {
    fs::create_dir_all(&args.out)
        .map_err(|error| Failure::file("make the folder", &args.out, error))?;
    let texts = [input.to_owned(), format!("{expected}\n")];
    let named = |number| {
        ["in", "out"].map(|ending| {
            args.out.join(format!("counterexample-{}-{number}.{ending}", args.puzzle))
        })
    };
    let is_ours = |(path, text): (&PathBuf, &String)| {
        path.symlink_metadata().is_err()
            || (path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes()))
    };
    let mut number = 1;
    while !named(number).iter().zip(&texts).all(is_ours) {
        number += 1;
    }
    let (paths, mut staged) = (named(number), Staged::default());
    paths
        .iter()
        .zip(&texts)
        .try_for_each(|(path, text)| staged.add(path, |out| out.write_all(text.as_bytes())))?;
    staged.commit()?;
    Ok(paths[0].clone())
}
