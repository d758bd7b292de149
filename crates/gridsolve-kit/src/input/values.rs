//! Finds the levels in a text, and takes no more of it than the next one needs.
//!
//! Levels follow each other, usually one a line, or stand in one array. A board may be copied from
//! source code, as in `mat = [[0,0],[0,1]];`.

use std::io::{self, Read};

use grid_core::ReadError;
use grid_core::text::{Line, Lines, Remedy, is_space, lossy};
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::Json;

const MOST_BYTES: u64 = 512 << 20;
const WHAT: &str = "the JSON";

/// The levels of one input, or their plans.
#[derive(Debug)]
pub(crate) struct Values {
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
            marks.next().is_none_or(|c| c.is_ascii_digit() || "ntf[\"".contains(c))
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

impl Values {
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

    /// Makes the next level the next value of [`Self::json`]. A row with `whole_row` cells is a board.
    pub(crate) fn fetch(
        &mut self,
        lines: &mut Lines,
        several: bool,
        whole_row: Option<usize>,
    ) -> Result<(), ReadError> {
        if self.is_in_array {
            return Ok(());
        }
        if self.json.is_at_end() {
            self.json = match several {
                true => next_line(lines, std::mem::take(&mut self.json.text))?,
                false => Json::read(lines, MOST_BYTES, WHAT)?,
            };
            self.json.taken = assignment(&self.json.text);
        }
        if several {
            complete(&mut self.json, lines)?;
        }
        // A board is a list of strings, or of lists of numbers. Any deeper list is a pack.
        let mut marks = self.json.rest().bytes().filter(|byte| !byte.is_ascii_whitespace());
        if marks.next() == Some(b'[')
            && (matches!(
                [marks.next(), marks.next()],
                [Some(b'{'), _] | [Some(b'['), Some(b'[' | b'"')]
            ) || whole_row
                .is_some_and(|cells| first_row_length(self.json.rest()) == Some(cells)))
        {
            self.is_in_array = self.take('[');
        }
        Ok(())
    }

    /// Takes what stands between the level that has been read and the next.
    pub(crate) fn finish(&mut self, several: bool) -> Result<(), ReadError> {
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
        Err(error.remedied_by(Some(Remedy::Several)))
    }

    fn take(&mut self, mark: char) -> bool {
        let after = self.json.rest().strip_prefix(mark).map(str::len);
        after.inspect(|after| self.json.taken = self.json.text.len() - after).is_some()
    }
}

/// How many cells the first item of a list has, if it is a list or a string.
fn first_row_length(list: &str) -> Option<usize> {
    match Deserializer::from_str(&list[1..]).into_iter().next()?.ok()? {
        Value::Array(cells) => Some(cells.len()),
        Value::String(row) => {
            Some(match row.split([' ', ',']).filter(|cell| !cell.is_empty()).count() {
                1 => row.trim().chars().count(),
                cells => cells,
            })
        }
        _ => None,
    }
}

/// `room` is used again.
fn next_line(lines: &mut Lines, room: String) -> Result<Json, ReadError> {
    let mut text = room.into_bytes();
    text.clear();
    let number = lines.next_number()?;
    lines.append_line(&mut text, MOST_BYTES, WHAT)?;
    Ok(Json::new(number, lossy(text)))
}

/// Takes more lines until the next value ends, or it is clear that they are no JSON.
fn complete(json: &mut Json, lines: &mut Lines) -> Result<(), ReadError> {
    // The usual line is one object with none inside, so it need not be parsed twice.
    let inside = json.rest().trim_end().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    if inside.is_some_and(|inside| !inside.contains('{')) {
        return Ok(());
    }
    if Deserializer::from_str(json.rest())
        .into_iter::<IgnoredAny>()
        .next()
        .is_none_or(|value| value.is_ok())
    {
        return Ok(());
    }
    let taken = json.taken;
    let text = std::mem::take(&mut json.text).into_bytes();
    let mut feed = Feed { lines, text, fed: taken, failure: None };
    // A fault is found again, and placed, when the value is read.
    let _ = Deserializer::from_reader(&mut feed).into_iter::<IgnoredAny>().next();
    feed.failure.map_or(Ok(()), Err)?;
    *json = Json::new(json.first_line, lossy(feed.text));
    json.taken = taken;
    Ok(())
}

/// Gives serde_json one byte at a time, and takes a line only when it asks for more.
struct Feed<'a, 'b> {
    lines: &'a mut Lines<'b>,
    text: Vec<u8>,
    fed: usize,
    failure: Option<ReadError>,
}

impl Feed<'_, '_> {
    /// What is not ASCII is either in a string, or a kind of space or of minus sign. A space will do.
    fn byte_at(&mut self, at: usize) -> Option<u8> {
        if at == self.text.len() {
            self.text.push(b'\n');
            let appended = self.lines.append_line(&mut self.text, MOST_BYTES, WHAT);
            if !appended.map_err(|error| self.failure = Some(error)).ok()? {
                self.text.pop();
                return None;
            }
        }
        Some(if self.text[at].is_ascii() { self.text[at] } else { b' ' })
    }
}

impl Read for Feed<'_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let Some(mut byte) = self.byte_at(self.fed) else { return Ok(0) };
        self.fed += 1;
        if byte == b',' {
            let mut later = (self.fed..).map_while(|at| self.byte_at(at));
            if later.find(|later| !later.is_ascii_whitespace()) == Some(b']') {
                byte = b' ';
            }
        }
        (&[byte][..]).read(out)
    }
}
