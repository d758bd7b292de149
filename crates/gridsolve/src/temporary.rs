//! The temporary files that are yet to take their names. They must go, however the process ends.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

pub struct Temporary {
    /// Dropping it removes the file.
    pub path: TempPath,
    pub destination: PathBuf,
}

static ALL: Mutex<Vec<Temporary>> = Mutex::new(Vec::new());

pub fn all() -> MutexGuard<'static, Vec<Temporary>> {
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end without unwinding, perhaps while it holds the list.
pub fn discard() {
    if let Ok(mut all) = ALL.try_lock() {
        all.clear();
    }
}
