//! What stands in for `linux.rs` on a system that can neither confine a program nor look into it.

use std::io;
use std::path::PathBuf;
use std::process::Command;

use super::limits::Usage;

pub(super) fn can_confine() -> Result<(), String> {
    Err("it is not Linux".into())
}

pub(super) fn confine(_: &mut Command, _: Vec<PathBuf>, _: Vec<PathBuf>) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(super) fn can_watch() -> bool {
    false
}

pub(super) struct Descendants;

impl Descendants {
    pub(super) fn adopt() -> Self {
        Self
    }

    pub(super) fn usage(&self, _: u32) -> Usage {
        Usage::default()
    }

    /// Ending the process group, or the job, is all that can be done.
    pub(super) fn end_all(&self) {}
}
