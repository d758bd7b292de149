//! `gridsolve stress`.

mod process;
mod report;
mod shrink;
#[cfg(target_os = "linux")]
mod strays;

use std::time::Instant;

use grid_core::Options;

use crate::args::StressArgs;
use crate::cases;
use crate::failure::{Exit, Result};
use crate::judge::Judge;
use crate::output::say;
use crate::plan::Report;
use crate::progress::{Bar, Interrupt};
use crate::puzzle::Puzzle;
use process::{Ending, Outcome, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
}

struct Fault {
    verdict: Verdict,
    puzzle: Puzzle,
    expected: Report,
    outcome: Outcome,
}

struct Tester<'a> {
    judge: Judge,
    program: Program<'a>,
}

impl Tester<'_> {
    /// An interrupted run is no fault.
    fn fault_on(&self, puzzle: &Puzzle) -> Result<Option<Fault>> {
        let expected = puzzle.solve(&Options::new().threads(1), false)?;
        let outcome = self.program.run(&self.judge.text(puzzle))?;
        let verdict = match outcome.ending {
            Ending::Interrupted => None,
            Ending::TimedOut => Some(Verdict::TimeLimit),
            Ending::Flooded => Some(Verdict::OutputLimit),
            Ending::Exited(status) if !status.success() => Some(Verdict::RuntimeError),
            Ending::Exited(_) => (outcome.output.trim() != expected.answer.to_string())
                .then_some(Verdict::WrongAnswer),
        };
        Ok(verdict.map(|verdict| Fault { verdict, puzzle: puzzle.clone(), expected, outcome }))
    }
}

pub fn run(args: &StressArgs) -> Result<Exit> {
    let judge = Judge::choose(args.judge, args.puzzle)?;
    let (bar, interrupt) = (Bar::new(), Interrupt::catch()?);
    // The program is in a group of its own, so a closing terminal would not end it.
    #[cfg(unix)]
    interrupt.also(signal_hook::consts::SIGHUP)?;
    let tester =
        Tester { judge, program: Program::new(&args.command, args.time_limit, &interrupt) };
    let found = search(args, &tester, &bar, &interrupt);
    bar.clear();
    match found? {
        (cases, Some(fault)) => report::fault(args, judge, cases, &fault).map(|()| Exit::Fault),
        (cases, None) if interrupt.happened() => {
            say(format_args!("interrupted with no fault found; cases passed: {cases}"));
            Ok(Exit::Interrupted)
        }
        (cases, None) => report::pass(args, cases).map(|()| Exit::Done),
    }
}

/// How many cases ran, and the shrunk fault of the last one.
fn search(
    args: &StressArgs,
    tester: &Tester,
    bar: &Bar,
    interrupt: &Interrupt,
) -> Result<(u64, Option<Fault>)> {
    let (start, most) = (Instant::now(), args.cases.unwrap_or(u64::MAX));
    let mut cases = 0;
    let mut fault = loop {
        let found = tester.fault_on(&cases::nth(tester.judge, args.seed, cases).0)?;
        cases += u64::from(found.is_some() || !interrupt.happened());
        match found {
            Some(fault) => break fault,
            None if interrupt.happened() || cases == most || start.elapsed() >= args.budget => {
                return Ok((cases, None));
            }
            None => {
                let done =
                    start.elapsed().div_duration_f64(args.budget).max(cases as f64 / most as f64);
                bar.show(done, || format!("{cases} cases passed"));
            }
        }
    };

    let start = Instant::now();
    let go_on = || !interrupt.happened() && start.elapsed() < args.shrink_budget;
    shrink::shrink(fault.puzzle.clone(), go_on, |simpler| {
        bar.show(start.elapsed().div_duration_f64(args.shrink_budget), || {
            format!("case {cases} failed; shrinking it")
        });
        if !tester.judge.allows(simpler) {
            return Ok(false);
        }
        let same = tester.fault_on(simpler)?.filter(|again| again.verdict == fault.verdict);
        Ok(same.map(|again| fault = again).is_some())
    })?;
    if start.elapsed() >= args.shrink_budget {
        bar.say("note: the --shrink-budget is spent, so a simpler input may fail too");
    }
    Ok((cases, Some(fault)))
}
