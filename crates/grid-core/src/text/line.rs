//! One line of text, split into cells.

#![allow(missing_docs, reason = "exported only through the hidden module")]

use std::borrow::Cow;
use std::fmt::Display;

use super::{ReadError, ReadErrorKind, printable, read_error};

#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub(super) number: u64,
    pub(super) bytes: Cow<'a, [u8]>,
}

/// One character, with the sign before it where signs are allowed.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub column: usize,
    /// `+` or `-`.
    pub sign: Option<char>,
    pub symbol: char,
}

impl Cell {
    pub fn text(&self) -> String {
        self.sign.into_iter().chain([self.symbol]).collect()
    }
}

/// Zero-width characters neither are cells nor part them.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

pub(super) fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';')
}

pub(super) fn is_blank(bytes: &[u8]) -> bool {
    match bytes.iter().position(|byte| !matches!(byte, b' ' | b'\t' | b',' | b';')) {
        None => true,
        Some(at) if bytes[at].is_ascii_graphic() => false,
        Some(at) => str::from_utf8(&bytes[at..]).is_ok_and(|rest| rest.chars().all(is_separator)),
    }
}

/// A short, printable quotation of the user's text.
pub(super) fn quoted(text: &str) -> String {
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

impl Line<'_> {
    pub(super) fn into_owned(self) -> Line<'static> {
        Line { number: self.number, bytes: Cow::Owned(self.bytes.into_owned()) }
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub fn fault(&self, kind: ReadErrorKind, column: usize, message: impl Display) -> ReadError {
        read_error(kind, self.number, column, &self.text(), message.to_string())
    }

    pub fn error(&self, column: usize, message: impl Display) -> ReadError {
        self.fault(ReadErrorKind::Malformed, column, message)
    }

    pub fn unexpected(&self, column: usize, found: &str, expected: impl Display) -> ReadError {
        self.error(column, format_args!("found {}, expected {expected}", quoted(found)))
    }

    /// The error for a line that should not be there.
    pub fn surplus(&self, after: impl Display) -> ReadError {
        let column = self.text().chars().take_while(|&c| is_separator(c)).count() + 1;
        self.unexpected(column, self.text().trim(), format_args!("the end after {after}"))
    }

    /// Splits the line into `cells`, which are either all packed or all separated.
    /// `expected` says what a cell may be.
    pub fn cells(
        &self,
        signed: bool,
        expected: &dyn Display,
        cells: &mut Vec<Cell>,
    ) -> Result<(), ReadError> {
        cells.clear();
        let text = self.text();
        let mut chars = (1..).zip(text.chars()).filter(|&(_, c)| !is_invisible(c)).peekable();
        let (mut commas, mut tabs, mut parted) = (0, 0, false);
        let (mut first_joined, mut any_parted) = (None, false);
        while let Some((column, c)) = chars.next() {
            if is_separator(c) {
                commas += usize::from(matches!(c, ',' | ';'));
                tabs += usize::from(c == '\t');
                parted = true;
                continue;
            }
            let follows = cells.last().map(|cell| cell.column);
            if follows.map_or(commas > 0, |_| commas > 1 || tabs > 1) {
                return Err(
                    self.error(column - 1, format!("found an empty cell, expected {expected}"))
                );
            }
            any_parted |= parted && follows.is_some();
            first_joined = first_joined.or(follows.filter(|_| !parted));
            (commas, tabs, parted) = (0, 0, false);
            let is_sign = signed && matches!(c, '+' | '-' | '\u{2212}');
            cells.push(match chars.next_if(|&(_, next)| is_sign && !is_separator(next)) {
                Some((_, symbol)) => {
                    Cell { column, sign: Some(if c == '+' { c } else { '-' }), symbol }
                }
                None => Cell { column, sign: None, symbol: c },
            });
        }
        match first_joined.filter(|_| any_parted) {
            Some(column) => {
                let field = text.chars().skip(column - 1).filter(|&c| !is_invisible(c));
                let field: String = field.take_while(|&c| !is_separator(c)).collect();
                Err(self.unexpected(column, &field, expected))
            }
            None => Ok(()),
        }
    }

    /// Fails unless there are `count` of this line's `cells`.
    pub fn expect_count(&self, cells: &[Cell], count: usize, why: &str) -> Result<(), ReadError> {
        if cells.len() == count {
            return Ok(());
        }
        let after_last = cells.last().map_or(1, |cell| cell.column + cell.text().len());
        let column = cells.get(count).map_or(after_last, |cell| cell.column);
        let (found, plural) = (cells.len(), if cells.len() == 1 { "" } else { "s" });
        Err(self
            .error(column, format!("found a row of {found} cell{plural}, expected {count}{why}")))
    }

    /// The line as one or two whole numbers: `5`, `5 6` or `5 x 6`. Huge ones saturate.
    pub fn numbers(&self) -> Option<(usize, Option<usize>)> {
        let number = |field: &str| {
            let digits = field.trim_matches(is_separator);
            let digits = digits.strip_prefix('+').unwrap_or(digits);
            let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            valid.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let text = self.text().replace(is_invisible, "");
        let text = text.trim_matches(is_separator);
        match text.split_once(['x', 'X', '×']).or_else(|| text.split_once(is_separator)) {
            Some((first, second)) => Some((number(first)?, Some(number(second)?))),
            None => Some((number(text)?, None)),
        }
    }

    /// A title has words. A line that is half cell symbols, or that opens like a size and is not
    /// mostly letters, is data with a typo.
    pub(super) fn is_title(&self, is_symbol: impl Fn(char) -> bool) -> bool {
        let text = self.text();
        let marks = || text.chars().filter(|&c| !is_separator(c));
        let count = |test: &dyn Fn(char) -> bool| marks().filter(|&c| test(c)).count();
        let total = marks().count();
        // Text in a legacy code page arrives as replacement characters.
        let letters = count(&|c| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER);
        let opens_like_size = marks().next().is_some_and(|c| c.is_numeric());
        letters >= 2 && 2 * count(&is_symbol) < total && (!opens_like_size || 2 * letters > total)
    }
}
