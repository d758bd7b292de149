//! Why the kit refuses.

use std::fmt;

use grid_core::ReadError;

/// Bad input, options that do not fit, or a search without a result.
///
/// Every standard error converts into it, so it is not one itself.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A fault at a place in the text.
    Read(ReadError),
    /// Any other, in words.
    Other(String),
}

impl Error {
    /// An error without a place.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::Other(message.to_string())
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        let error: Box<dyn std::error::Error> = Box::new(error);
        error.downcast().map_or_else(Self::new, |placed| Self::Read(*placed))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(error) => error.fmt(f),
            Self::Other(message) => f.write_str(message),
        }
    }
}
