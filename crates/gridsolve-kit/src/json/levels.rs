//! Finds the levels in a text, and takes no more of it than the next one needs.
//!
//! Levels follow each other, usually one a line, or stand in one array. A board may be copied from
//! source code, as in `mat = [[0,0],[0,1]];`.

use grid_core::text::{Line, Lines, Message, is_space};
use grid_core::{ReadError, ReadErrorKind};
use serde::de::IgnoredAny;

use super::Json;

const MOST_BYTES: u64 = 512 << 20;

/// The levels of one input, or their plans.
#[derive(Debug)]
pub(crate) struct Levels {
    pub(crate) json: Json,
    is_in_array: bool,
}

/// The length of `mat =` or `let mat =`, where a list follows that.
fn assignment(text: &str) -> usize {
    let name = &text[..text.find(['[', '{', '"']).unwrap_or(0)];
    if name.trim_end().ends_with('=') && text[name.len()..].starts_with('[') {
        name.len()
    } else {
        0
    }
}

/// `{"`, `[[`, `[{` or `["`. A title may be in brackets too, and a board in them.
fn opens_level(line: &Line) -> bool {
    if !line.bytes().iter().any(|byte| b"[{".contains(byte)) {
        return false;
    }
    let text = line.text();
    let mut marks = text[assignment(&text)..].chars().filter(|&c| !is_space(c));
    match (marks.next(), marks.next()) {
        (Some('{' | '['), None | Some('"')) => true,
        (Some('{'), Some(_)) => text.contains(':'),
        (Some('['), Some('{')) => marks.next().is_none_or(|c| c == '"'),
        (Some('['), Some('[')) => {
            marks.next().is_none_or(|c| c.is_ascii_digit() || "n[\"".contains(c))
        }
        _ => false,
    }
}

/// Whether the first line is a size or a row of digits, which is quick to see.
fn is_digits(text: &[u8]) -> bool {
    let is_plain = |byte: &&u8| byte.is_ascii_digit() || b" x".contains(byte);
    let line = &text[..text.iter().take_while(is_plain).count()];
    let ends = matches!(text.get(line.len()), Some(b'\r' | b'\n'));
    ends && line.iter().any(u8::is_ascii_digit)
        && line.iter().filter(|&&byte| byte == b'x').count() < 2
}

fn is_letter_row(line: &Line) -> bool {
    let mut symbols: Vec<char> =
        line.text().chars().filter(|&c| !is_space(c) && !"_,".contains(c)).collect();
    symbols.sort_unstable();
    symbols.dedup();
    symbols.len() <= 2 && symbols.iter().any(|symbol| symbol.is_alphabetic())
}

fn is_damaged_level(line: &Line) -> bool {
    let text = line.text();
    text.contains("\"lights\"") || text.contains('"') && text.trim_end().ends_with(['}', ']', ','])
}

impl Levels {
    pub(crate) fn new() -> Self {
        Self { json: Json::new(1, String::new()), is_in_array: false }
    }

    /// Whether levels come next. If so, it skips the titles above them.
    pub(crate) fn come_next(lines: &mut Lines, several: bool) -> Result<bool, ReadError> {
        if !lines.is_at_end()? && is_digits(lines.arrived()) {
            return Ok(false);
        }
        let damaged = std::cell::OnceCell::new();
        let is_data = |line: &Line| {
            let opens = opens_level(line);
            if !opens && line.bytes().contains(&b'"') && is_damaged_level(line) {
                let _ = damaged.set(line.misplaced("a level that opens with `{`, or a title"));
            }
            opens
        };
        // Looking past rows such as `OXO` for levels would wait for input that may never come.
        if several && lines.peek(0)?.is_some_and(is_letter_row) {
            return Ok(false);
        }
        let come = lines.leads_to(is_data)?;
        damaged.into_inner().filter(|_| come).map_or(Ok(come), Err)
    }

    /// Whether all that has been taken from the lines has been read.
    pub(crate) fn is_between_lines(&self) -> bool {
        !self.is_in_array && self.json.is_at_end()
    }

    /// Whether more follows than the end of a Markdown fence.
    pub(crate) fn has_more(&self, lines: &mut Lines) -> Result<bool, ReadError> {
        if !self.is_between_lines() {
            return Ok(true);
        } else if lines.is_at_end()? {
            return Ok(false);
        } else if lines.arrived().starts_with(b"{") {
            return Ok(true);
        }
        let is_fence = lines.peek(0)?.is_some_and(|line| line.bytes().trim_ascii_end() == b"```");
        Ok(!is_fence || lines.peek(1)?.is_some())
    }

    /// Makes the next level the next value of [`Self::json`].
    pub(crate) fn fetch(&mut self, lines: &mut Lines, several: bool) -> Result<(), ReadError> {
        if self.is_in_array {
            return Ok(());
        }
        if self.json.is_at_end() {
            self.json = match several {
                true => next_values(lines, std::mem::take(&mut self.json.text))?,
                false => Json::read(lines, MOST_BYTES, "the JSON")?,
            };
            self.json.taken = assignment(&self.json.text);
        }
        // A board is a list of strings, or of lists of numbers. Any deeper list is a pack.
        let mut marks = self.json.rest().bytes().filter(|byte| !byte.is_ascii_whitespace());
        if marks.next() == Some(b'[')
            && matches!(
                [marks.next(), marks.next()],
                [Some(b'{'), _] | [Some(b'['), Some(b'[' | b'"')]
            )
        {
            self.is_in_array = self.take('[');
        }
        Ok(())
    }

    /// Takes what stands between the level that has been read and the next.
    pub(crate) fn finish(&mut self, lines: &mut Lines, several: bool) -> Result<(), ReadError> {
        if let Some(note) = self.json.take_note() {
            let below = self.json.text[..self.json.taken].matches('\n').count() as u64;
            lines.note(self.json.first_line + below, note);
        }
        if self.is_in_array && self.take(']') {
            self.is_in_array = false;
        } else if self.is_in_array && !self.take(',') {
            return Err(self.json.error_here("expected `,` or `]` after an item of the array"));
        }
        if !self.is_in_array {
            self.take(';');
        }
        if several || self.is_between_lines() {
            return Ok(());
        }
        let error = self.json.error_here("found more after the level");
        Err(error.adding(Message::naming("for several, give --each")))
    }

    fn take(&mut self, mark: char) -> bool {
        let after = self.json.rest().strip_prefix(mark).map(str::len);
        after.inspect(|after| self.json.taken = self.json.text.len() - after).is_some()
    }
}

/// Takes lines until no bracket is open, or it is clear that they are no JSON. `room` is used again.
fn next_values(lines: &mut Lines, room: String) -> Result<Json, ReadError> {
    let mut text = room.into_bytes();
    text.clear();
    let first = lines.next_number()?;
    let mut depth = 0;
    for count in 1u64.. {
        let start = text.len();
        let has_ended = lines.append_line(&mut text, MOST_BYTES)?.is_none();
        if text.len() as u64 > MOST_BYTES {
            let message = format!("the JSON is longer than the limit of {MOST_BYTES} bytes");
            return Err(ReadError::new(ReadErrorKind::Limit, first, 1, "", message));
        }
        depth += depth_gained(&text[start..]);
        let is_broken =
            || serde_json::from_slice::<IgnoredAny>(&text).is_err_and(|error| !error.is_eof());
        let can_tell = || {
            count.is_power_of_two() && text.is_ascii() && text.trim_ascii_start().starts_with(b"{")
        };
        if has_ended || depth <= 0 || (can_tell() && is_broken()) {
            break;
        }
        text.push(b'\n');
    }
    let text = String::from_utf8(text)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
    Ok(Json::new(first, text))
}

/// The brackets that a line opens, less those that it closes.
fn depth_gained(line: &[u8]) -> i64 {
    let mut depth = 0;
    let mut bytes = line.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(&b'\\') {
                    bytes.next();
                }
            }
            _ => {}
        }
    }
    depth
}
