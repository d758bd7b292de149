//! Paths in messages, and their folders.

use std::fmt::Display;
use std::path::Path;

use gridsolve_kit::{Error, printable};

/// A path as a terminal can show it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The error of a file. `action` is a verb, such as "read".
pub fn cannot(action: &str, path: &Path, cause: impl Display) -> Error {
    Error::new(format_args!("cannot {action} {}: {cause}", shown(path)))
}

/// The folder that holds a path, which for a bare name is `.`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
