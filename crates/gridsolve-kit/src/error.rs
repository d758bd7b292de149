//! Why the kit refuses.

mod message;

use std::fmt;

use grid_core::text::Remedy;
use grid_core::{ReadError, ReadErrorKind, SolveError};
use message::Message;

use crate::Puzzle;

/// Bad input, options that do not fit, an illegal plan, or a search without a result.
///
/// `Display` spells options as the command's flags; see [`Error::worded`].
#[derive(Debug)]
pub struct Error(Box<Cause>);

/// What an [`Error`] is about. Code goes by this, and never by a message's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input, an option or a plan is bad or past a limit, or the system has failed.
    Refused,
    /// A case has no plan, though its judge promises one.
    Unsolvable,
    /// A search was stopped before its first plan.
    Stopped,
    /// Nothing is known to be wrong, but a search did not finish. The command exits with 3.
    Unproven,
}

#[derive(Debug)]
struct Cause {
    /// Without the place.
    message: Message,
    place: Option<ReadError>,
    kind: ErrorKind,
}

impl Error {
    fn of(message: Message) -> Self {
        Self(Box::new(Cause { message, place: None, kind: ErrorKind::Refused }))
    }

    /// An error without a place, whose words name no option.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of(Message::plain(message))
    }

    /// An error in which each `--name` is an option. A user's own words go into [`Error::and`].
    pub(crate) fn naming(message: impl fmt::Display) -> Self {
        Self::of(Message::naming(message))
    }

    /// A verdict or an answer would have to rest on a search that did not finish.
    pub(crate) fn unproven(message: impl fmt::Display) -> Self {
        let mut error = Self::naming(message);
        error.0.kind = ErrorKind::Unproven;
        error
    }

    /// This error, and then plain text.
    pub(crate) fn and(self, more: impl fmt::Display) -> Self {
        self.then(&Self::new(more))
    }

    /// This error, and then another.
    pub(crate) fn then(mut self, more: &Self) -> Self {
        self.0.message = self.0.message.and(more.wording());
        if more.kind() != ErrorKind::Refused {
            self.0.kind = more.kind();
        }
        self
    }

    /// Plain text, and then this error.
    #[must_use]
    pub fn after(self, text: impl fmt::Display) -> Self {
        Self::new(text).then(&self)
    }

    /// Without its place, for a text that nobody typed.
    pub(crate) fn unplaced(mut self) -> Self {
        self.0.place = None;
        self
    }

    /// Names the option that its remedy calls for, if the puzzle has that.
    pub(crate) fn advised<P: Puzzle>(self) -> Self {
        let has = |flag| P::SETTINGS.iter().any(|setting| setting.flag == flag);
        let advice = match self.place().and_then(ReadError::remedy) {
            Some(Remedy::Several) => "for several, give --each",
            Some(Remedy::MoreStates) if has("--colours") => "for more colours, give --colours",
            Some(Remedy::NamedSymbol) if has("--lit") => {
                "name the lit symbol with --lit, which allows one other"
            }
            _ => return self,
        };
        self.then(&Self::naming(format_args!("; {advice}")))
    }

    /// Runs a reader that may also fail without a place, so that a placed error gets its notes.
    pub(crate) fn parse<'a, T>(
        lines: &mut crate::Lines<'a>,
        read: impl FnOnce(&mut crate::Lines<'a>) -> Result<T, Self>,
    ) -> Result<crate::Parsed<T>, Self> {
        let mut failure = None;
        let parsed = lines.parse(|lines| {
            read(lines)
                .map(Some)
                .or_else(|error| failure.insert(error).0.place.take().map_or(Ok(None), Err))
        });
        match failure {
            None => Ok(parsed?.map(|value| value.expect("there was no error"))),
            Some(mut error) => {
                error.0.place = parsed.err();
                Err(error)
            }
        }
    }

    /// Where in a text the fault is, with the notes before it.
    pub fn place(&self) -> Option<&ReadError> {
        self.0.place.as_ref()
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    fn wording(&self) -> Message {
        let place = self.place().map(|at| format!("line {}, column {}: ", at.line(), at.column()));
        Message::plain(place.unwrap_or_default()).and(self.0.message.clone())
    }

    /// What `Display` prints, with what `word` makes of each option's name, such as `colours`.
    pub fn worded(&self, word: impl Fn(&str) -> String) -> String {
        self.wording().worded(word)
    }
}

impl From<ReadError> for Error {
    fn from(placed: ReadError) -> Self {
        let mut error = Self::new(placed.message());
        if placed.kind() == ReadErrorKind::Impossible {
            error.0.kind = ErrorKind::Unsolvable;
        }
        error.0.place = Some(placed);
        error
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        if error != SolveError::Stopped {
            return Self::new(error);
        }
        let mut stopped =
            Self::naming(format_args!("{error}; more --effort or --time-limit may find one"));
        stopped.0.kind = ErrorKind::Stopped;
        stopped
    }
}

macro_rules! from_words {
    ($($error:ty),+) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )+};
}

from_words!(
    fmt::Error,
    grid_core::SizeError,
    grid_core::Stopped,
    grid_core::UnknownFamily,
    gridsolve_atelier::PuzzleError,
    gridsolve_counters::MachineError,
    gridsolve_lights::GenerateError,
    gridsolve_lights::LevelError,
    gridsolve_lights::PuzzleError,
    serde_json::Error,
    std::io::Error,
    std::string::FromUtf8Error
);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|name| format!("--{name}")))
    }
}

impl std::error::Error for Error {}
