//! Faults in text, with their place.

use std::{fmt, io};

use crate::quoting::printable;

/// Characters of a long line that are shown on either side of a fault.
const CONTEXT: usize = 36;

/// The kind of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The text is not of the expected form.
    Malformed,
    /// The board uses two symbols for one state.
    Ambiguous,
    /// The input is past a limit.
    Limit,
    /// The text is well formed, but describes something that its form rules out.
    Impossible,
    /// The reader failed; [`source`](std::error::Error::source) is its error.
    Io,
}

/// Another way of reading, under which the text might be good. Each front end has its own words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// With the on symbol named.
    NamedSymbol,
    /// With more than two states.
    MoreStates,
    /// As several puzzles.
    Several,
}

/// Why text could not be read, and where.
///
/// `Display` gives the place and the cause on one line; [`ReadError::excerpt`] shows the text.
#[derive(Debug)]
pub struct ReadError(Box<Fault>);

#[derive(Debug)]
struct Fault {
    kind: ReadErrorKind,
    line: u64,
    column: usize,
    message: String,
    remedy: Option<Remedy>,
    excerpt: Option<(String, usize)>,
    notes: Vec<String>,
    source: Option<io::Error>,
}

impl ReadError {
    /// An error at `column` of line number `line`, whose `text` is shown if it has any.
    pub fn new(
        kind: ReadErrorKind,
        line: u64,
        column: usize,
        text: &str,
        message: impl fmt::Display,
    ) -> Self {
        let skipped = column.saturating_sub(1 + CONTEXT);
        let mut rest = text.chars().skip(skipped);
        let shown: String = rest.by_ref().take(2 * CONTEXT).collect();
        let before = if skipped > 0 { "..." } else { "" };
        let after = if rest.next().is_some() { "..." } else { "" };
        let excerpt = (!text.is_empty()).then(|| {
            let at = before.len() + column.saturating_sub(1) - skipped;
            (format!("{before}{}{after}", printable(&shown)), at)
        });
        let message = message.to_string();
        let notes = Vec::new();
        Self(Box::new(Fault {
            kind,
            line,
            column,
            message,
            remedy: None,
            excerpt,
            notes,
            source: None,
        }))
    }

    #[cfg(feature = "text")]
    pub(crate) fn io(line: u64, source: io::Error) -> Self {
        let mut error = Self::new(ReadErrorKind::Io, line, 1, "", &source);
        error.0.source = Some(source);
        error
    }

    #[cfg(feature = "text")]
    pub(crate) fn advising(mut self, advice: &str) -> Self {
        self.0.message = format!("{}; {advice}", self.0.message);
        self
    }

    /// The same error, with this remedy unless it has one.
    #[must_use]
    pub fn remedied_by(mut self, remedy: Option<Remedy>) -> Self {
        self.0.remedy = self.0.remedy.or(remedy);
        self
    }

    #[cfg(feature = "text")]
    pub(crate) fn after(mut self, notes: Vec<String>) -> Self {
        self.0.notes = notes;
        self
    }

    /// What was skipped before the fault, such as a title.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What was found and what was expected, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How else the text could be read, if the fault hints at that.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// The line around the fault, safe to print, and how many of its characters precede the fault.
    pub fn excerpt(&self) -> Option<(&str, usize)> {
        self.0.excerpt.as_ref().map(|(text, at)| (text.as_str(), *at))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.0.line, self.0.column, self.0.message)
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|source| source as _)
    }
}
