//! `gridsolve judge` and `gridsolve judges`.

use std::path::Path;

use gridsolve_judge::paths::folder_of;
use gridsolve_judge::{Exam, REPORT_ENDING, Results, Roster};
use gridsolve_kit::entries;
use same_file::{Handle, is_same_file};

use crate::args::JudgeArgs;
use crate::failure::{Exit, Result, shown};
use crate::files::inputs::protect;
use crate::files::{Staged, admit_destination, make_folder};
use crate::output::{print, say};
use crate::progress::Bar;
use crate::signals::Interrupt;

pub fn list() -> Result<Exit> {
    print(|out| {
        for entry in entries() {
            for judge in entry.judges {
                writeln!(
                    out,
                    "{:<12} {:<8} {}\n{:<22}{}",
                    judge.name, entry.name, judge.problem, "", judge.limits
                )?;
            }
        }
        Ok(())
    })?;
    Ok(Exit::Done)
}

pub fn run(args: &JudgeArgs) -> Result<Exit> {
    let private = args.csv.iter().map(|file| folder_of(file).into()).chain(args.report.clone());
    let interrupt = Interrupt::catch()?;
    let exam = Exam {
        subject: args.judge,
        sources: args.sources.clone(),
        command: args.command.clone(),
        private: private.collect(),
        is_verbose: args.verbose,
        conditions: args.program.conditions(interrupt.flag()),
    };
    let roster = exam.roster()?;
    admit(args, &roster)?;
    let bar = Bar::ticking();
    let results = exam.run(&roster, &*bar);
    bar.end();
    drop(interrupt);
    let results = results?;
    if results.was_interrupted {
        for path in args.csv.iter().chain(&args.report) {
            say(format_args!(
                "note: the marks are not complete, so {} was not written",
                shown(path)
            ));
        }
    } else {
        save(args, &results)?;
    }
    Ok(match results.has_fault {
        true => Exit::Fault,
        false if results.was_interrupted => Exit::Interrupted,
        false => Exit::Done,
    })
}

/// Tries the destinations before any program runs. The sheet may not replace a submission.
fn admit(args: &JudgeArgs, roster: &Roster) -> Result<()> {
    if let Some(csv) = &args.csv {
        // Opening anything but a regular file could wait for ever.
        let is_sheet = |path: &Path| {
            path.is_file() && csv.is_file() && is_same_file(path, csv).unwrap_or(false)
        };
        if roster.paths().any(is_sheet) {
            protect(Handle::from_path(csv));
        }
        admit_destination(csv)?;
    }
    if let Some(folder) = &args.report {
        make_folder(folder)?;
        admit_destination(&folder.join(REPORT_ENDING))?;
    }
    Ok(())
}

/// Writes all of the files, or none.
fn save(args: &JudgeArgs, results: &Results) -> Result<()> {
    let mut staged = Staged::new()?;
    if let Some(path) = &args.csv {
        staged.add(path, |out| out.write_all(&results.csv))?;
    }
    if let Some(folder) = &args.report {
        for (name, text) in &results.reports {
            staged.add(&folder.join(name), |out| out.write_all(text))?;
        }
    }
    staged.commit()
}
