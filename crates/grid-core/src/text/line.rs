//! One line of text: what it looks like as a whole, and errors on it.

use std::borrow::Cow;
use std::fmt::Display;

use super::cells::{symbol_of, word};
use super::{ReadError, ReadErrorKind, is_space, quoted};
use crate::quoting::is_invisible;

/// A line that holds more than spaces and separators, without its ending.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub(super) number: u64,
    /// How many bytes of the text stand before it.
    pub(super) offset: u64,
    pub(super) bytes: Cow<'a, [u8]>,
    /// Whether a blank line stands directly above.
    pub(super) after_blank: bool,
}

pub(super) fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';')
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '¦' | '│' | '┃' | '║' | '｜')
}

/// What may stand between the cells of a row.
pub(super) fn is_filling(c: char) -> bool {
    is_separator(c) || is_bar(c) || c == '"'
}

/// What parts the columns of a saved table.
pub(super) fn parts_columns(c: char) -> bool {
    matches!(c, ',' | ';' | '\t') || is_bar(c)
}

pub(super) fn marks_of(field: &str) -> Vec<char> {
    // `1.` and `1.1` may be packed symbols.
    match word(field).flatten().filter(|_| !field.ends_with('.')) {
        Some(number) => vec![symbol_of(Some(number))],
        None => field.chars().filter(|&c| !is_filling(c)).collect(),
    }
}

impl Line<'_> {
    pub(super) fn into_owned(self) -> Line<'static> {
        let Self { number, offset, after_blank, bytes } = self;
        Line { number, offset, after_blank, bytes: Cow::Owned(bytes.into_owned()) }
    }

    /// The line's number, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The text, with U+FFFD for bytes that are not UTF-8.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// The text as UTF-8, which has not been checked.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The characters that could be cells. A word such as `1.0` or `TRUE` counts as its digit.
    pub(super) fn marks(&self) -> Vec<char> {
        self.text().split(is_filling).flat_map(marks_of).collect()
    }

    /// A table's fields, without the empty ones at the end. Spaces part them only if nothing else does.
    pub(super) fn fields(&self) -> Vec<String> {
        let text = self.text();
        let text = text.trim_end_matches(is_filling);
        let field = |field: &str| field.trim_matches(is_filling).to_owned();
        match text.trim_start().strip_prefix(is_bar).unwrap_or(text) {
            text if text.contains(parts_columns) => text.split(parts_columns).map(field).collect(),
            text => text.split(is_filling).filter(|word| !word.is_empty()).map(field).collect(),
        }
    }

    /// The line as one or two whole numbers: `5`, `5 6` or `5 x 6`. Huge ones saturate.
    pub fn numbers(&self) -> Option<(usize, Option<usize>)> {
        let number = |field: &str| {
            let digits = field.trim_matches(is_filling);
            let digits = digits.strip_prefix('+').unwrap_or(digits);
            let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            valid.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let text = self.text().replace(is_invisible, "");
        let text = text.trim_matches(is_filling);
        match text.split_once(['x', 'X', '×']).or_else(|| text.split_once(is_filling)) {
            Some((first, second)) => Some((number(first)?, Some(number(second)?))),
            None => Some((number(text)?, None)),
        }
    }

    /// An error of this `kind` at `column`, counted in characters from 1.
    pub fn fault(&self, kind: ReadErrorKind, column: usize, message: impl Display) -> ReadError {
        ReadError::new(kind, self.number, column, &self.text(), message)
    }

    /// An error for malformed text at `column`.
    pub fn error(&self, column: usize, message: impl Display) -> ReadError {
        self.fault(ReadErrorKind::Malformed, column, message)
    }

    /// The error "found …, expected …".
    pub fn unexpected(&self, column: usize, found: &str, expected: impl Display) -> ReadError {
        self.error(column, format_args!("found {}, expected {expected}", quoted(found)))
    }

    /// The error for a whole line that should not be there.
    pub fn misplaced(&self, expected: impl Display) -> ReadError {
        let column = self.text().chars().take_while(|&c| is_separator(c)).count() + 1;
        self.unexpected(column, self.text().trim(), expected)
    }
}
