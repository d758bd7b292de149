//! Prints a stress run's verdict.

use std::io::{self, Write};

use gridsolve_kit::judge::Test;
use gridsolve_kit::output::{Fields, TERMINAL_SIDE};
use gridsolve_kit::{Options, Puzzle};

use super::search::Search;
use crate::conditions::plural;
use crate::program::{Ending, raw_status};
use crate::trial::{Hint, Room, Symptom, Trial, Verdict, excerpt, explain, hint, quote};
use crate::{Conditions, Console, Result};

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
        fields.add("seed", &search.stress.conditions.seed)?;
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
        fields.add("status", &status.code().unwrap_or(128 + (raw_status(status) & 0x7f)))?;
        fields.add("stderr", &excerpt(&trial.outcome.errors))
    })
}

pub(super) fn unbuilt(
    conditions: &Conditions,
    judge: &str,
    compiler_said: &str,
    console: &dyn Console,
) -> Result<()> {
    let verdict = Verdict::CompileError.name();
    console.print(&|out| {
        if !conditions.is_json {
            quote(out, "compiler:", compiler_said, Room::Terminal)?;
            return writeln!(out, "\n{verdict}: no case was run");
        }
        Fields::write(out, |fields| {
            fields.add("verdict", verdict)?;
            fields.add("cases", &0)?;
            fields.add("seed", &conditions.seed)?;
            fields.add("judge", judge)?;
            fields.add("slowest_seconds", &0.0)?;
            fields.add("compiler", &excerpt(compiler_said))
        })
    })
}

pub(super) fn pass<P: Puzzle>(search: &Search<P>) -> Result<()> {
    let cases = search.cases;
    let conditions = &search.stress.conditions;
    let judge = search.judge.about.name;
    search.console.print(&|out| match conditions.is_json {
        true => write_json(out, search, None),
        false => writeln!(
            out,
            "passed {cases} case{} for {judge} (seed {}); the slowest took {:.3} s. That is no proof that the program is right.",
            plural(cases),
            conditions.seed,
            search.slowest.as_secs_f64(),
        ),
    })
}

pub(super) fn fault<P: Puzzle>(search: &Search<P>, test: &Test<P>, trial: &Trial) -> Result<()> {
    let conditions = &search.stress.conditions;
    let judge = search.judge;
    let solved = judge.model_plans(test, &Options::new())?;
    search.console.print(&|out| {
        if conditions.is_json {
            return write_json(out, search, Some(trial));
        }
        let verdict = trial.verdict.name();
        let detail = trial.detail();
        writeln!(
            out,
            "{verdict} on case {} for {} (seed {}){detail}\n",
            search.cases, judge.about.name, conditions.seed
        )?;
        trial.show(out, Room::Terminal)?;
        explain(out, search.mistake)?;
        let mut drawn = solved.iter().filter(|_| solved.len() <= MOST_PICTURES);
        drawn.try_for_each(|solved| {
            let picture = solved.case.puzzle.picture(&solved.report.plan, TERMINAL_SIDE);
            writeln!(out, "\n{}", picture.to_text(search.console.ink()).trim_end())
        })
    })?;
    if trial.verdict == Verdict::TimeLimit {
        let smaller = search
            .largest
            .map(|passed| passed.min(judge.size(test) - 1))
            .filter(|size| judge.sizes.contains(size));
        search.console.say(&match smaller {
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
    note(hint(&search.program, trial, symptom), search.console);
    Ok(())
}

pub(super) fn note(hint: Option<Hint>, console: &dyn Console) {
    hint.inspect(|hint| console.say(&format!("note: {hint}")));
}
