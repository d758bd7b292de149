//! How the command ends.

use std::fmt;
use std::path::Path;

pub use gridsolve_judge::paths::shown;
use gridsolve_kit::ErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Fault = 1,
    BadInput = 2,
    Unproven = 3,
    /// `stress` or `judge` was interrupted before it had a verdict; shells use this code for Ctrl-C.
    Interrupted = 130,
}

/// Bad input or usage, a file that could not be read or written, or a proof that was needed and is missing.
#[derive(Debug)]
pub struct Failure {
    message: String,
    pub exit: Exit,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), exit: Exit::BadInput }
    }

    /// `action` is a verb, such as "read".
    pub fn file(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        gridsolve_judge::paths::cannot(action, path, cause).into()
    }
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let of_kit = (&error as &dyn std::error::Error).downcast_ref::<gridsolve_kit::Error>();
        let is_unproven = of_kit.is_some_and(|error| error.kind() == ErrorKind::Unproven);
        Self { exit: if is_unproven { Exit::Unproven } else { Exit::BadInput }, ..Self::new(error) }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
