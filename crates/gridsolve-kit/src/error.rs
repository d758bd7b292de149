//! Why the kit refuses.

use std::fmt;

use grid_core::ReadError;
use grid_core::text::Message;

/// Bad input, options that do not fit, or a search without a result.
///
/// Every standard error converts into it, so it is not one itself.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A fault at a place in the text.
    Read(ReadError),
    /// Options that do not fit the puzzle or each other.
    Options(Message),
    /// Any other, in words.
    Other(String),
}

impl Error {
    /// An error without a place.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::Other(message.to_string())
    }

    /// An error in which each `--name` is an option. A user's own words go into [`Error::and`].
    pub fn naming(message: impl fmt::Display) -> Self {
        Self::Options(Message::naming(message))
    }

    /// This error, and then plain text.
    #[must_use]
    pub fn and(self, more: impl fmt::Display) -> Self {
        Self::Options(self.wording().and(Message::plain(more)))
    }

    /// This error, and then another.
    pub(crate) fn then(self, more: &Self) -> Self {
        Self::Options(self.wording().and(more.wording()))
    }

    /// Plain text, and then this error.
    pub(crate) fn after(self, text: impl fmt::Display) -> Self {
        Self::new(text).then(&self)
    }

    /// Without its place, for a text that nobody typed.
    pub(crate) fn unplaced(self) -> Self {
        match self {
            Self::Read(error) => Self::Options(error.wording().clone()),
            other => other,
        }
    }

    /// What `Display` prints, for a front end that has its own words for options.
    pub fn wording(&self) -> Message {
        match self {
            Self::Read(error) => {
                let whole = error.to_string();
                let place = whole.strip_suffix(error.message()).unwrap_or_default();
                Message::plain(place).and(error.wording().clone())
            }
            Self::Options(message) => message.clone(),
            Self::Other(message) => Message::plain(message),
        }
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
            Self::Options(message) => message.fmt(f),
            Self::Other(message) => f.write_str(message),
        }
    }
}
