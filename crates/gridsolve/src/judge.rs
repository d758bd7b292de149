//! `gridsolve judge` and `gridsolve judges`.

use std::time::Duration;

use gridsolve_kit::json::Fields;
use gridsolve_kit::judge::Judge;
use gridsolve_kit::{Puzzle, Task, entries};
use serde::Serialize;

use crate::args::{JudgeArgs, ProgramArgs};
use crate::failure::{Exit, Result};
use crate::output::{print, say};
use crate::program::{Program, typed};
use crate::signals::Interrupt;
use crate::trial::{Trial, Verdict, test_name, with_tests};

/// The tests only get larger, so after this many time-outs in a row the others are not run.
const MOST_TIME_OUTS: usize = 3;

#[derive(Serialize)]
struct Row {
    name: String,
    verdict: &'static str,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_bytes: Option<u64>,
}

impl Row {
    fn figures(seconds: f64, peak_bytes: Option<u64>) -> [String; 2] {
        [
            format!("{seconds:.3} s"),
            peak_bytes.map_or("-".into(), |bytes| {
                format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
            }),
        ]
    }
}

pub fn list() -> Result<Exit> {
    print(|out| {
        for entry in entries() {
            for judge in entry.judges {
                writeln!(
                    out,
                    "{:<11} {:<8} {}\n{:<21}{}",
                    judge.name, entry.name, judge.problem, "", judge.limits
                )?;
            }
        }
        Ok(())
    })?;
    Ok(Exit::Done)
}

/// Says whose form the program will get, since a right program for another would fail.
pub fn announce<P: Puzzle>(judge: &Judge<P>) {
    let others: Vec<&str> = P::JUDGES
        .iter()
        .filter(|other| other.about.has_tests)
        .map(|other| other.about.name)
        .filter(|&other| other != judge.about.name)
        .collect();
    say(format_args!("judge {}: {}", judge.about.name, judge.about.problem));
    if !others.is_empty() {
        say(format_args!("other judges for {}: {}", P::NAME, others.join(", ")));
    }
}

impl Task for &JudgeArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let args = &self.program;
        let judge = with_tests(Judge::<P>::named(self.judge.judge)?)?;
        announce(judge);
        say("The tests are gridsolve's own, not the judge's.");
        let tests = judge.test_set(args.seed);
        let interrupt = Interrupt::catch()?;
        let program = Program::new(args, &interrupt, true)?;
        let mut rows = Vec::<Row>::new();
        let mut first_fault = None;
        for (at, test) in tests.iter().enumerate() {
            let Some(trial) = Trial::run(judge, test, &program)? else {
                say(format_args!("interrupted after {at} of {} tests", tests.len()));
                if first_fault.is_none() {
                    return Ok(Exit::Interrupted);
                }
                break;
            };
            let name = test_name(at, tests.len(), test);
            let seconds = trial.outcome.time.as_secs_f64();
            let peak_bytes = trial.outcome.peak_bytes;
            if !args.json {
                let [time, memory] = Row::figures(seconds, peak_bytes);
                print(|out| {
                    writeln!(out, "{name:<28} {:<13} {time:>9} {memory:>10}", trial.verdict.name())
                })?;
            }
            rows.push(Row {
                name: name.clone(),
                verdict: trial.verdict.name(),
                seconds,
                peak_bytes,
            });
            first_fault =
                first_fault.or((trial.verdict != Verdict::Passed).then_some((name, trial)));
            if rows.iter().rev().take_while(|row| row.verdict == Verdict::TimeLimit.name()).count()
                == MOST_TIME_OUTS
            {
                say(format_args!(
                    "note: {MOST_TIME_OUTS} tests in a row ran out of time, so the {} larger ones were not run; --time-limit gives more",
                    tests.len() - rows.len()
                ));
                break;
            }
        }
        report(judge.about.name, args, &rows, tests.len(), first_fault.as_ref())?;
        Ok(if first_fault.is_some() { Exit::Fault } else { Exit::Done })
    }
}

fn report(
    judge: &str,
    args: &ProgramArgs,
    rows: &[Row],
    count: usize,
    fault: Option<&(String, Trial)>,
) -> Result<()> {
    let verdict = fault.map_or(Verdict::Passed, |fault| fault.1.verdict).name();
    print(|out| {
        if args.json {
            return Fields::write(out, |fields| {
                fields.add("judge", judge)?;
                fields.add("verdict", verdict)?;
                fields.add("tests", rows)
            });
        } else if let Some((name, trial)) = fault {
            writeln!(out, "\n{verdict} on test {name}{}\n", trial.detail(args.time_limit))?;
            trial.show(out)?;
            let seed =
                if args.seed == 0 { String::new() } else { format!(" --seed {}", args.seed) };
            let limit = match args.time_limit == Duration::from_secs(5) {
                true => String::new(),
                false => format!(" --time-limit {}ms", args.time_limit.as_millis()),
            };
            writeln!(
                out,
                "\nTo shrink it:\n  gridsolve stress {judge} --test {name}{seed}{limit} -- {}",
                typed(&args.command)
            )?;
        }
        let passed = rows.iter().filter(|row| row.verdict == Verdict::Passed.name()).count();
        let [time, memory] = Row::figures(
            rows.iter().map(|row| row.seconds).fold(0.0, f64::max),
            rows.iter().filter_map(|row| row.peak_bytes).max(),
        );
        writeln!(
            out,
            "\n{verdict}: {passed} of gridsolve's {count} tests for {judge} passed; the slowest took {time}, the largest {memory}"
        )
    })
}
