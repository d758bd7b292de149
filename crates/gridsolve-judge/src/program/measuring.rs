//! Starts a program from a fresh copy of this command, which confines it and reports what it took.
//!
//! The system counts the memory of the process that starts a program into the program's peak, and
//! `judge` holds all its tests. The copy is small. It also has one thread, so it may safely do the
//! work of confining between `fork` and `exec`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use super::confinement::Leave;
use super::outcome::{Ending, Outcome};
use super::platform;

use super::system::{self, Spent};
use crate::Result;

/// The first argument with which the judge starts its own executable again. The others are
/// `REPORT [--readable PATH... --writable PATH...] -- COMMAND...`, and are for [`measure`].
pub const MEASURE: &str = "measure";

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

/// Runs a command, which is confined if any folder is `writable`, and writes what it took to `report_file`.
/// This process must have only one thread.
///
/// # Errors
/// If it cannot be confined, or the report cannot be written.
pub fn measure(
    report_file: &Path,
    readable: &[PathBuf],
    writable: &[PathBuf],
    words: &[OsString],
) -> Result<()> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    if !writable.is_empty() {
        platform::confine(&mut command, readable.into(), writable.into())?;
    }
    let report: Report = match command.status() {
        Ok(status) => Ok((system::raw_status(status), system::spent_by_children())),
        Err(error) => Err(error.raw_os_error().unwrap_or(0)),
    };
    Ok(fs::write(report_file, serde_json::to_vec(&report)?)?)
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
