//! `gridsolve solve`.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use grid_core::{Method, Options};

use crate::args::{MethodArg, SolveArgs};
use crate::failure::{Exit, Result};
use crate::output::{print, say};
use crate::progress::{Bar, Interrupt, watcher};
use crate::puzzle::{Kind, Puzzle};
use crate::rules::only_for;
use crate::{input, json, picture};

pub fn run(args: &SolveArgs) -> Result<Exit> {
    let start = Instant::now();
    let for_lights = [
        ("--any", args.any),
        ("--memory", args.memory.is_some()),
        ("--effort", args.effort.is_some()),
    ];
    only_for(Kind::Lights, args.puzzle, &for_lights)?;
    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    input::at_most_one_stdin(args.rules.target.as_deref().into_iter().chain([file]))?;
    let puzzle = Puzzle::read(args.puzzle, file, &args.rules)?;

    let (bar, interrupt) = (Arc::new(Bar::new()), Interrupt::catch()?);
    let effort = args.effort.unwrap_or(Options::DEFAULT_EFFORT);
    let mut options = Options::new()
        .method(match args.method {
            MethodArg::Fast => Method::Fast,
            MethodArg::Exhaustive => Method::Exhaustive,
        })
        .threads(args.threads.map_or(0, usize::from))
        .effort(effort)
        .cancel_flag(interrupt.flag.clone())
        .on_progress(watcher(bar.clone(), effort));
    if let Some(deadline) = args.time_limit.and_then(|limit| start.checked_add(limit)) {
        options = options.deadline(deadline);
    }
    if let Some(memory) = args.memory {
        options = options.memory(memory.as_u64().try_into().unwrap_or(usize::MAX));
    }
    let report = puzzle.solve(&options, args.any);
    bar.clear();
    drop(interrupt);
    let report = report?;

    print(|out| match args.json {
        true => json::write_report(out, args.puzzle, &report),
        false => writeln!(out, "{}", report.answer),
    })?;
    picture::present(&args.pictures, &puzzle, &report.plan, args.json)?;
    if report.is_optimal() || args.any {
        return Ok(Exit::Done);
    }
    let beyond =
        if args.puzzle == Kind::Lights { "has fewer presses than" } else { "scores more than" };
    say(format_args!(
        "note: {} is not proven best; the proven bound is that no plan {beyond} {}",
        report.answer, report.bound
    ));
    Ok(Exit::Unproven)
}
