//! Whether a build or a run failed for a full disk, which is no fault of the program.

use std::path::Path;

use crate::failure::{Failure, Result};

/// With less than this free, no build can be trusted to have had room.
const LEAST_BYTES: u64 = 1 << 20;
/// A compiler removes what it could not finish, so up to this much may be free again.
const LARGEST_BUILD: u64 = 256 << 20;
const COMPLAINTS: [&str; 2] = ["no space left on device", "disk quota exceeded"];

/// Fails if `folder` is on a full disk. `said` is what went wrong there.
pub(super) fn expect_room(folder: &Path, said: &str) -> Result<()> {
    let said = said.to_lowercase();
    let has_complained = COMPLAINTS.iter().any(|words| said.contains(words));
    let needed = if has_complained { LARGEST_BUILD } else { LEAST_BYTES };
    if free_bytes(folder).map_or(!has_complained, |free| free >= needed) {
        return Ok(());
    }
    let above = folder.parent().unwrap_or(folder);
    Err(Failure::file("work in", above, "the disk is full; free some of it, or set TMPDIR"))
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
