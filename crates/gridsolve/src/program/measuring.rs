//! A program's own time and peak memory.
//!
//! The system counts the memory of the process that starts a program into the program's peak. So
//! `judge`, which holds all its tests, has a fresh copy of this command start it and report back.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io};

use super::{Ending, Outcome};
use crate::args::MEASURE;
use crate::failure::{Exit, Result};
use crate::system;

/// The status, the time and the peak; or why the program could not be started.
type Report = std::result::Result<(i32, Duration, Option<u64>), i32>;

pub(super) fn command(report: PathBuf, program: &[OsString]) -> Result<Vec<OsString>> {
    let words = [std::env::current_exe()?.into(), MEASURE.into(), report.into(), "--".into()];
    Ok(words.into_iter().chain(program.iter().cloned()).collect())
}

pub fn measure(path: &Path, command: &[OsString]) -> Result<Exit> {
    let start = Instant::now();
    let report: Report = match Command::new(&command[0]).args(&command[1..]).status() {
        Ok(status) => Ok((system::raw_status(status), start.elapsed(), system::peak_of_children())),
        Err(error) => Err(error.raw_os_error().unwrap_or(0)),
    };
    serde_json::to_writer(fs::File::create_new(path)?, &report)?;
    Ok(Exit::Done)
}

/// Takes in the report, where a program was measured and ran to its end.
pub(super) fn complete(outcome: Outcome, path: &Path) -> io::Result<Outcome> {
    let report = fs::read(path).ok().and_then(|text| serde_json::from_slice::<Report>(&text).ok());
    let (Some(report), Ending::Exited(_)) = (report, outcome.ending) else { return Ok(outcome) };
    let (status, time, peak_bytes) = report.map_err(io::Error::from_raw_os_error)?;
    Ok(Outcome { ending: Ending::Exited(system::status_from(status)), time, peak_bytes, ..outcome })
}
