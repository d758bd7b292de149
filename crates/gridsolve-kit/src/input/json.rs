//! JSON as people save it, with every fault placed in their text.

use grid_core::text::{Lines, is_space, printable};
use grid_core::{ReadError, ReadErrorKind};
use serde::de::{DeserializeOwned, IgnoredAny};

type Parser<'a> = serde_json::Deserializer<serde_json::de::StrRead<'a>>;

/// A text of JSON values, and how far it has been taken.
#[derive(Debug)]
pub struct Json {
    pub(super) text: String,
    pub(super) first_line: u64,
    pub(super) taken: usize,
    /// Where the text ends for [`Json::get`], while one value among others is read.
    end: Option<usize>,
}

/// The commas that stand after the last item of a list, as source code allows.
fn trailing_commas(text: &str) -> impl Iterator<Item = usize> {
    let comma_before =
        |bracket: usize| text[..bracket].trim_end_matches(is_space).strip_suffix(',');
    let follows_item = |before: &&str| !before.trim_end_matches(is_space).ends_with(['[', ',']);
    memchr::memchr_iter(b']', text.as_bytes())
        .filter_map(comma_before)
        .filter(follows_item)
        .map(str::len)
}

/// Outside strings, any space or minus sign becomes the plain one, and a trailing comma a space.
fn plain(text: String) -> String {
    let mut commas = trailing_commas(&text).peekable();
    if text.is_ascii() && commas.peek().is_none() {
        drop(commas);
        return text;
    }
    let mut in_string = false;
    let mut escaped = false;
    let plain = |(at, c)| {
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        let is_trailing = commas.next_if_eq(&at).is_some();
        match c {
            _ if in_string || c == '\n' => c,
            '\u{2212}' => '-',
            _ if is_space(c) || is_trailing => ' ',
            _ => c,
        }
    };
    text.char_indices().map(plain).collect()
}

impl Json {
    /// Takes all that is left of `lines`.
    pub(crate) fn read(lines: &mut Lines, limit: u64, what: &str) -> Result<Self, ReadError> {
        let (first_line, text) = lines.rest(limit, what)?;
        Ok(Self::new(first_line, text))
    }

    pub(crate) fn new(first_line: u64, text: String) -> Self {
        let mut text = plain(text);
        let end = text.trim_end().trim_end_matches('\u{1a}').trim_end();
        text.truncate(end.strip_suffix("\n```").unwrap_or(end).len());
        Self { text, first_line, taken: 0, end: None }
    }

    /// The bytes that [`Json::get`] reads.
    pub(super) fn length(&self) -> usize {
        self.end.unwrap_or(self.text.len()) - self.taken
    }

    pub(crate) fn rest(&self) -> &str {
        self.text[self.taken..].trim_start()
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// Reads the one value that is left, and leaves it there.
    ///
    /// # Errors
    /// If it is of another form, or more follows.
    pub fn get<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        let left = &self.text[self.taken..self.end.unwrap_or(self.text.len())];
        serde_json::from_str(left).map_err(|error| self.placed(&error))
    }

    /// Takes the next value, which `read` sees as the only one that is left.
    pub(crate) fn take_alone<T>(
        &mut self,
        read: impl FnOnce(&Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let start = self.taken;
        self.take::<IgnoredAny>()?;
        let end = std::mem::replace(&mut self.taken, start);
        self.end = Some(end);
        let value = read(self);
        self.end = None;
        self.taken = end;
        value
    }

    /// Takes the next value.
    ///
    /// # Errors
    /// If it is of another form, or there is none.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T, ReadError> {
        let mut values = Parser::from_str(&self.text[self.taken..]).into_iter();
        let value = values
            .next()
            .ok_or_else(|| self.error_here("found the end of the input, expected JSON"))?;
        let value = value.map_err(|error| self.placed(&error))?;
        self.taken += values.byte_offset();
        Ok(value)
    }

    /// Takes the next value, where reading it needs more than its type.
    pub(crate) fn take_with<T>(
        &mut self,
        read: impl FnOnce(&mut Parser) -> serde_json::Result<T>,
    ) -> Result<T, ReadError> {
        let value = read(&mut Parser::from_str(&self.text[self.taken..]))
            .map_err(|error| self.placed(&error))?;
        self.take::<IgnoredAny>().map(|_| value)
    }

    /// An error at the next value.
    pub(crate) fn error_here(&self, message: impl AsRef<str>) -> ReadError {
        self.error_at(self.place(), message.as_ref())
    }

    /// The byte at which the next value begins.
    pub(crate) fn place(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    /// An error at the field of this name, in the next value.
    pub(crate) fn error_in(&self, field: &str, message: impl AsRef<str>) -> ReadError {
        let offset = self.text[self.taken..].find(&format!("\"{field}\"")).unwrap_or(0);
        self.error_at(self.taken + offset, message.as_ref())
    }

    fn placed(&self, error: &serde_json::Error) -> ReadError {
        let lines = self.text[self.taken..].split_inclusive('\n');
        let line_start: usize = lines.take(error.line().saturating_sub(1)).map(str::len).sum();
        let message = error.to_string();
        let mut message =
            message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned();
        for unsigned in ["usize", "u64", "u32"] {
            message = message
                .replace(&format!("expected {unsigned}"), "expected a whole number from 0 up");
        }
        let message = message.replace("expected i64", "expected a whole number");
        self.error_at(
            self.taken + line_start + error.column().saturating_sub(1),
            &format!("{message:.240}"),
        )
    }

    pub(crate) fn error_at(&self, byte: usize, message: &str) -> ReadError {
        let text = &self.text;
        let byte = (0..=byte.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let start = text[..byte].rfind('\n').map_or(0, |ending| ending + 1);
        let line = self.first_line + text[..start].matches('\n').count() as u64;
        let column = text[start..byte].chars().count() + 1;
        let shown = text[start..].lines().next().unwrap_or("");
        ReadError::new(ReadErrorKind::Malformed, line, column, shown, printable(message))
    }
}
