//! How the command ends.

use std::fmt;
use std::path::Path;

use gridsolve_kit::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Fault = 1,
    BadInput = 2,
    Unproven = 3,
    /// `stress` or `judge` was interrupted before it had a verdict; shells use this code for Ctrl-C.
    Interrupted = 130,
}

/// Bad input or usage, or a file that could not be read or written.
#[derive(Debug)]
pub struct Failure(String);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// `action` is a verb, such as "read".
    pub fn file(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("cannot {action} {}: {cause}", shown(path)))
    }
}

impl<E: Into<gridsolve_kit::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error.into())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A path as a terminal can show it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
