//! Faults in text, with their place.

use std::{fmt, io};

use super::Message;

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
pub struct ReadError(Box<Fault>);

#[derive(Debug)]
struct Fault {
    kind: ReadErrorKind,
    line: u64,
    column: usize,
    message: Message,
    excerpt: Option<(String, usize)>,
    notes: Vec<String>,
    source: Option<io::Error>,
}

/// A short, printable quotation of the user's text.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut chars = text.chars();
    let shown = printable(&chars.by_ref().take(LONGEST).collect::<String>());
    match (text.chars().next(), shown.chars().count(), chars.next()) {
        (Some(char::REPLACEMENT_CHARACTER), 1, _) => "bytes that are not UTF-8 or UTF-16".into(),
        (Some(c), 1, _) if !c.is_ascii_graphic() => format!("`{shown}` (U+{:04X})", c as u32),
        (_, _, None) => format!("`{shown}`"),
        (_, _, Some(_)) => format!("`{shown}...`"),
    }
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
        let message = Message::plain(message);
        let notes = Vec::new();
        Self(Box::new(Fault { kind, line, column, message, excerpt, notes, source: None }))
    }

    pub(super) fn io(line: u64, source: io::Error) -> Self {
        let mut error = Self::new(ReadErrorKind::Io, line, 1, "", &source);
        error.0.source = Some(source);
        error
    }

    /// The same error, with `advice` after its message unless that is empty.
    #[must_use]
    pub fn advising(self, advice: &str) -> Self {
        self.adding(Message::plain(advice))
    }

    /// Like [`ReadError::advising`], for advice that may name options.
    #[must_use]
    pub fn adding(mut self, advice: Message) -> Self {
        if !self.message().contains(advice.as_str()) {
            self.0.message = self.0.message.and(Message::plain("; ")).and(advice);
        }
        self
    }

    /// The same error, with one of the pieces of advice that [`Symbols`](super::Symbols) was given.
    pub(super) fn suggesting(self, advice: &str) -> Self {
        self.adding(Message::naming(advice))
    }

    pub(super) fn after(mut self, notes: Vec<String>) -> Self {
        self.0.notes = notes;
        self
    }

    /// What was skipped before the fault, as in [`Parsed::notes`](crate::Parsed::notes).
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
        self.0.message.as_str()
    }

    /// The [message](Self::message), with the options that it names.
    pub fn wording(&self) -> &Message {
        &self.0.message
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
