//! The command never writes over a file that it has read, under whatever name.

use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use crate::failure::{Failure, Result};

static INPUTS: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

fn inputs() -> MutexGuard<'static, Vec<Handle>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn protect(input: io::Result<Handle>) {
    let is_regular = |input: &Handle| input.as_file().metadata().is_ok_and(|about| about.is_file());
    inputs().extend(input.ok().filter(is_regular));
}

/// Opening anything but a regular file, such as a named pipe, could wait for ever.
pub(super) fn regular(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

pub fn refuse_input(path: &Path) -> Result<()> {
    if regular(path).is_some_and(|file| inputs().contains(&file)) {
        return Err(Failure::file("write", path, "it is an input of this command"));
    }
    Ok(())
}
