//! `gridsolve stress`.

use std::fs;
use std::path::{Path, PathBuf};

use gridsolve_judge::{Finding, Stress};

use crate::args::StressArgs;
use crate::failure::{Exit, Result, shown};
use crate::files::{self, make_folder};
use crate::output::say;
use crate::progress::Bar;
use crate::signals::Interrupt;

pub fn run(args: &StressArgs) -> Result<Exit> {
    let interrupt = Interrupt::catch()?;
    let stress = Stress {
        subject: args.subject.whole()?,
        source: args.source.clone(),
        command: args.command.clone(),
        cases: args.cases,
        max_size: args.max_size,
        test: args.test.clone(),
        budget: args.budget,
        shrink_budget: args.shrink_budget,
        conditions: args.program.conditions(interrupt.flag()),
    };
    let finding = stress.run(&Bar::new())?;
    Ok(match finding {
        Finding::Nothing => Exit::Done,
        Finding::Interrupted => Exit::Interrupted,
        Finding::CompileError => Exit::Fault,
        Finding::Counterexample { input, expected } => {
            let saved = save(&args.out, stress.subject.puzzle, [&input, &expected])?;
            say(format_args!("saved {} with its answer in .out", shown(&saved)));
            Exit::Fault
        }
    })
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
