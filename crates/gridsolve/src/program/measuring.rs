//! Starts a program from a fresh copy of this command, which confines it and reports what it took.
//!
//! The system counts the memory of the process that starts a program into the program's peak, and
//! `judge` holds all its tests. The copy is small. It also has one thread, so it may safely do the
//! work of confining between `fork` and `exec`.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use super::confinement::Leave;
use super::platform;
use super::running::{Ending, Outcome};
use crate::args::{MEASURE, MeasureArgs};
use crate::failure::{Exit, Result};
use crate::system::{self, Spent};

/// The status and what was spent; or why the program could not be started.
type Report = std::result::Result<(i32, Option<Spent>), i32>;

pub(super) fn command(
    report: &Path,
    leave: Option<&Leave>,
    program: &[OsString],
) -> io::Result<Command> {
    let _ = fs::remove_file(report);
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(MEASURE).arg(report);
    if let Some(leave) = leave {
        command.arg("--readable").args(&leave.readable);
        command.arg("--writable").args(&leave.writable);
        command.env_clear().envs(leave.environment.iter().cloned());
    }
    command.arg("--").args(program);
    Ok(command)
}

pub fn measure(args: &MeasureArgs) -> Result<Exit> {
    let mut command = Command::new(&args.command[0]);
    command.args(&args.command[1..]);
    if !args.writable.is_empty() {
        platform::confine(&mut command, args.readable.clone(), args.writable.clone())?;
    }
    let report: Report = match command.status() {
        Ok(status) => Ok((system::raw_status(status), system::spent_by_children())),
        Err(error) => Err(error.raw_os_error().unwrap_or(0)),
    };
    fs::write(&args.report, serde_json::to_vec(&report)?)?;
    Ok(Exit::Done)
}

/// Takes in the report, where a program was measured and ran to its end.
pub(super) fn complete(mut outcome: Outcome, path: &Path) -> io::Result<Outcome> {
    let report = fs::read(path).ok().and_then(|text| serde_json::from_slice::<Report>(&text).ok());
    let (Some(report), Ending::Exited(_)) = (report, outcome.ending) else { return Ok(outcome) };
    let (status, spent) = report.map_err(io::Error::from_raw_os_error)?;
    outcome.ending = Ending::Exited(system::status_from(status));
    if let Some(spent) = spent {
        outcome.time = spent.time;
        outcome.peak_bytes = Some(spent.peak_bytes);
    }
    Ok(outcome)
}
