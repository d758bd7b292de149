//! The folder in which one program is built and run.
//!
//! | Entry | Holds | A confined program may |
//! | --- | --- | --- |
//! | `build/` | The copies of the source, and what the compiler made | read |
//! | `run/` | The input, the output and the working folder; emptied before each run | write |
//! | `cache/` | What the compiler keeps between builds | do nothing |
//! | `report` | What the run took | do nothing |

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use crate::Result;
use crate::paths::cannot;

/// With less than this free, no build can be trusted to have had room.
const LEAST_BYTES: u64 = 1 << 20;
/// A compiler removes what it could not finish, so up to this much may be free again.
const LARGEST_BUILD: u64 = 256 << 20;
const COMPLAINTS: [&str; 2] = ["no space left on device", "disk quota exceeded"];

pub(super) struct Scratch(TempDir);

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        let failed = |error| cannot("make a folder in", &std::env::temp_dir(), error);
        tempfile::tempdir().map(Self).map_err(failed)
    }

    pub(super) fn root(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn build(&self) -> PathBuf {
        self.root().join("build")
    }

    pub(super) fn run(&self) -> PathBuf {
        self.root().join("run")
    }

    pub(super) fn cache(&self) -> PathBuf {
        self.root().join("cache")
    }

    pub(super) fn report(&self) -> PathBuf {
        self.root().join("report")
    }

    pub(super) fn emptied(folder: PathBuf) -> io::Result<PathBuf> {
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).map(|()| folder)
    }

    /// Fails if it is on a full disk, which is no fault of the program. `said` is what went wrong.
    pub(super) fn expect_room(&self, said: &str) -> Result<()> {
        let said = said.to_lowercase();
        let has_complained = COMPLAINTS.iter().any(|words| said.contains(words));
        let needed = if has_complained { LARGEST_BUILD } else { LEAST_BYTES };
        if free_bytes(self.root()).map_or(!has_complained, |free| free >= needed) {
            return Ok(());
        }
        Err(cannot(
            "work in",
            &std::env::temp_dir(),
            "the disk is full; free some of it, or set TMPDIR",
        ))
    }
}

#[cfg(unix)]
fn free_bytes(folder: &Path) -> Option<u64> {
    let about = rustix::fs::statvfs(folder).ok()?;
    let has_no_files_left = about.f_files > 0 && about.f_favail == 0;
    Some(if has_no_files_left { 0 } else { about.f_bavail.saturating_mul(about.f_frsize) })
}

#[cfg(not(unix))]
fn free_bytes(_: &Path) -> Option<u64> {
    None
}
