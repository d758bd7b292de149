//! Prints a stress run's verdict, and saves a failing input.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridsolve_kit::judge::Test;
use gridsolve_kit::output::Fields;
use gridsolve_kit::{Options, Puzzle};

use super::Search;
use crate::args::StressArgs;
use crate::failure::{Result, shown};
use crate::files::{self, make_folder};
use crate::output::{plural, print, say};
use crate::picture;
use crate::program::Ending;
use crate::trial::{Hint, Room, Symptom, Trial, Verdict, excerpt, explain, hint, quote};

/// A test of more cases than this is shown without pictures.
const MOST_PICTURES: usize = 3;

fn write_json<P: Puzzle>(
    out: &mut dyn Write,
    search: &Search<P>,
    trial: Option<&Trial>,
) -> io::Result<()> {
    Fields::write(out, |fields| {
        fields.add("verdict", trial.map_or(Verdict::Passed, |trial| trial.verdict).name())?;
        fields.add("cases", &search.cases)?;
        fields.add("seed", &search.args.program.seed)?;
        fields.add("judge", search.judge.about.name)?;
        fields.add(
            "slowest_seconds",
            &trial
                .map_or(search.slowest, |trial| trial.outcome.time.max(search.slowest))
                .as_secs_f64(),
        )?;
        let Some(trial) = trial else { return Ok(()) };
        fields.add("input", &trial.input)?;
        fields.add("expected", trial.expected.trim())?;
        fields.add("got", &excerpt(&trial.outcome.output))?;
        fields.add_some("reason", trial.reason.as_ref())?;
        fields.add_some("mistake", search.mistake.map(|mistake| mistake.name))?;
        let (Verdict::RuntimeError, Ending::Exited(status)) = (trial.verdict, trial.outcome.ending)
        else {
            return Ok(());
        };
        // As in a shell, a signal is 128 and its number.
        fields.add(
            "status",
            &status.code().unwrap_or(128 + (crate::system::raw_status(status) & 0x7f)),
        )?;
        fields.add("stderr", &excerpt(&trial.outcome.errors))
    })
}

pub(super) fn unbuilt(args: &StressArgs, judge: &str, compiler_said: &str) -> Result<()> {
    let verdict = Verdict::CompileError.name();
    print(|out| {
        if !args.program.json {
            quote(out, "compiler:", compiler_said, Room::Terminal)?;
            return writeln!(out, "\n{verdict}: no case was run");
        }
        Fields::write(out, |fields| {
            fields.add("verdict", verdict)?;
            fields.add("cases", &0)?;
            fields.add("seed", &args.program.seed)?;
            fields.add("judge", judge)?;
            fields.add("slowest_seconds", &0.0)?;
            fields.add("compiler", &excerpt(compiler_said))
        })
    })
}

pub(super) fn pass<P: Puzzle>(search: &Search<P>) -> Result<()> {
    let cases = search.cases;
    let args = &search.args.program;
    let judge = search.judge.about.name;
    print(|out| match args.json {
        true => write_json(out, search, None),
        false => writeln!(
            out,
            "passed {cases} case{} for {judge} (seed {}); the slowest took {:.3} s. That is no proof that the program is right.",
            plural(cases),
            args.seed,
            search.slowest.as_secs_f64(),
        ),
    })
}

pub(super) fn fault<P: Puzzle>(search: &Search<P>, test: &Test<P>, trial: &Trial) -> Result<()> {
    let args = &search.args.program;
    let judge = search.judge;
    let solved = judge.model_plans(test, &Options::new())?;
    print(|out| {
        if args.json {
            return write_json(out, search, Some(trial));
        }
        let verdict = trial.verdict.name();
        let detail = trial.detail();
        writeln!(
            out,
            "{verdict} on case {} for {} (seed {}){detail}\n",
            search.cases, judge.about.name, args.seed
        )?;
        trial.show(out, Room::Terminal)?;
        explain(out, search.mistake)?;
        let mut drawn = solved.iter().filter(|_| solved.len() <= MOST_PICTURES);
        drawn.try_for_each(|solved| {
            writeln!(
                out,
                "\n{}",
                picture::for_stdout(&solved.case.puzzle, &solved.report.plan).trim_end()
            )
        })
    })?;
    if trial.verdict == Verdict::TimeLimit {
        let smaller = search
            .largest
            .map(|passed| passed.min(judge.size(test) - 1))
            .filter(|size| judge.sizes.contains(size));
        say(match smaller {
            Some(size) => format!("note: if the program is only slow, --max-size {size} keeps to sizes that it has passed, and --time-limit gives it longer"),
            None => "note: if the program is only slow, --time-limit gives it longer, and --max-size keeps to small inputs".into(),
        });
    }
    let symptom = match trial.passes_without_last_newline(judge, &solved, &search.program)? {
        true => Some(Symptom::LastNewline),
        false => {
            Symptom::of(trial).filter(|&symptom| symptom != Symptom::NoOutput || search.cases == 1)
        }
    };
    note(hint(&search.program, trial, symptom));
    let saved = save(&search.args.out, P::NAME, [&trial.input, &trial.expected])?;
    say(format_args!("saved {} with its answer in .out", shown(&saved)));
    Ok(())
}

pub(super) fn note(hint: Option<Hint>) {
    hint.inspect(|hint| say(format_args!("note: {hint}")));
}

/// Takes the first name that is free, or that holds this very case already.
fn save(folder: &Path, puzzle: &str, texts: [&String; 2]) -> Result<PathBuf> {
    make_folder(folder)?;
    let named = |number| {
        ["in", "out"]
            .map(|ending| folder.join(format!("counterexample-{puzzle}-{number}.{ending}")))
    };
    let is_ours = |(path, text): (&PathBuf, &String)| {
        path.symlink_metadata().is_err()
            || (path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes()))
    };
    let mut number = 1;
    while !named(number).iter().zip(texts).all(is_ours) {
        number += 1;
    }
    let paths = named(number);
    files::save(paths.iter().map(PathBuf::as_path).zip(texts.map(String::as_str)))?;
    Ok(paths[0].clone())
}
