//! Faults in text, with their place.

use std::{fmt, io};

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
    /// The reader failed; [`source`](std::error::Error::source) is its error.
    Io,
}

/// Why text could not be read, and where.
///
/// `Display` gives the place and the cause on one line; [`ReadError::excerpt`] shows the text.
#[derive(Debug)]
pub struct ReadError {
    kind: ReadErrorKind,
    line: u64,
    column: usize,
    message: String,
    excerpt: Option<(String, usize)>,
    source: Option<io::Error>,
}

/// An error at `column` of line number `line`, whose `text` is shown if it has any.
pub fn read_error(
    kind: ReadErrorKind,
    line: u64,
    column: usize,
    text: &str,
    message: impl Into<String>,
) -> ReadError {
    let skipped = column.saturating_sub(1 + CONTEXT);
    let mut rest = text.chars().skip(skipped);
    let shown: String = rest.by_ref().take(2 * CONTEXT).collect();
    let before = if skipped > 0 { "..." } else { "" };
    let after = if rest.next().is_some() { "..." } else { "" };
    let excerpt = (!text.is_empty()).then(|| {
        let at = before.len() + column.saturating_sub(1) - skipped;
        (format!("{before}{}{after}", printable(&shown)), at)
    });
    ReadError { kind, line, column, message: message.into(), excerpt, source: None }
}

/// Replaces, one for one, the characters that a terminal would act on or not show.
pub fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        _ if super::is_space(c) => ' ',
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(replace).collect()
}

impl ReadError {
    pub(crate) fn io(line: u64, source: io::Error) -> Self {
        let error = read_error(ReadErrorKind::Io, line, 1, "", source.to_string());
        Self { source: Some(source), ..error }
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What was found and what was expected, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line around the fault, safe to print, and how many of its characters precede the fault.
    pub fn excerpt(&self) -> Option<(&str, usize)> {
        self.excerpt.as_ref().map(|(text, at)| (text.as_str(), *at))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_ref().map(|source| source as _)
    }
}
