//! The lines of a text that hold something, with a look ahead and the notes made on the way.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::io::Read;
use std::ops::Range;

use super::blanks::is_blank;
use super::labels::FirstColumn;
use super::source::{MAX_LINE, Source};
use super::{Line, Parsed, ReadError, ReadErrorKind};

const CTRL_Z: u8 = 0x1a;
/// As many as a spreadsheet has rows.
const MAX_BLANKS: usize = 1 << 20;
/// The lengths of blank line that are remembered.
const BLANKS_SEEN: usize = 32;

/// Reads text line by line, as a stream. No buffering is needed.
///
/// The text is UTF-8, or UTF-16 that begins with a byte-order mark or an ASCII character. Lines end
/// in LF, CRLF or CR. Those with only spaces, commas and semicolons are passed over.
///
/// Every method that reads fails on a line over 1 MiB, on input over 4 GiB, on over 2^20 blank lines
/// in a row, on text after a Ctrl-Z, and when the reader does.
pub struct Lines<'a> {
    pub(super) source: Source<'a>,
    /// Lines that have been looked at, but not taken.
    pub(super) ahead: VecDeque<Line<'static>>,
    /// The number and the length of one blank line of each length but 0.
    pub(super) blanks: Vec<(u64, usize)>,
    /// The first marks of the rules and fences above the data, which may come again below it.
    pub(super) borders: Vec<char>,
    /// Of a table that has a board in each row, and whether one of those has been read.
    pub(super) first_column: FirstColumn,
    pub(super) has_begun: bool,
    pub(super) several: bool,
    pub(super) is_option: fn(&str) -> bool,
    /// Each after its line.
    pub(super) notes: Vec<(u64, String)>,
    pub(super) after_ctrl_z: bool,
    /// Whether the last of several puzzles has ended, and what follows has yet to be looked at.
    pub(super) is_between: bool,
    /// Whether an empty line has been taken since the last one that held something.
    after_empty: bool,
}

impl<'a> Lines<'a> {
    /// Starts to read.
    pub fn new(reader: impl Read + 'a) -> Result<Self, ReadError> {
        Source::new(reader).map(Self::of).map_err(|error| ReadError::io(1, error))
    }

    pub(super) fn of(source: Source<'a>) -> Self {
        Self {
            source,
            ahead: VecDeque::new(),
            blanks: Vec::new(),
            borders: Vec::new(),
            first_column: FirstColumn::Cells,
            has_begun: false,
            several: false,
            is_option: |_| false,
            notes: Vec::new(),
            after_ctrl_z: false,
            is_between: false,
            after_empty: false,
        }
    }

    /// Allows several puzzles, one after another. A blank line then ends a board that has no size.
    #[must_use]
    pub fn several(mut self) -> Self {
        self.source.largest_buffer = super::source::BUFFER_OF_SEVERAL;
        Self { several: true, ..self }
    }

    /// Whether it reads [several](Self::several) puzzles.
    pub fn has_several(&self) -> bool {
        self.several
    }

    /// Runs a reader, and hands the notes that it made to its value or its error.
    pub fn parse<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<Parsed<T>, ReadError> {
        let result = read(self);
        let placed = |(line, note)| format!("line {line}: {note}");
        let notes = self.notes.drain(..).map(placed).collect();
        self.blanks.clear();
        match result {
            Ok(value) => Ok(Parsed { value, notes }),
            Err(error) => Err(error.after(notes)),
        }
    }

    /// Notes something about line number `line` that a person may want to know.
    pub fn note(&mut self, line: u64, note: impl Display) {
        self.notes.push((line, note.to_string()));
    }

    /// Takes the next line.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.next_line_before_gap(false)
    }

    /// With `ends_at_gap`, an empty line is like the end, and nothing after it is waited for.
    pub(super) fn next_line_before_gap(
        &mut self,
        ends_at_gap: bool,
    ) -> Result<Option<Line<'_>>, ReadError> {
        self.close_last()?;
        let line = match self.ahead.pop_front() {
            None => self.advance(ends_at_gap)?.map(|place| self.line_at(place)),
            ahead => ahead,
        };
        match line {
            Some(line) if line.bytes.len() > MAX_LINE => Err(too_long(&line)),
            line => Ok(line),
        }
    }

    /// Takes the next line, which must be there.
    ///
    /// # Errors
    /// At the end of the input, naming what was `expected`.
    pub fn expect_line(&mut self, expected: impl Display) -> Result<Line<'_>, ReadError> {
        if self.is_at_end()? {
            return Err(self.ended_early(expected));
        }
        Ok(self.next_line()?.expect("there is a line"))
    }

    /// The number of the next line, or of the end.
    pub fn next_number(&mut self) -> Result<u64, ReadError> {
        self.is_at_end()?;
        Ok(self.ahead.front().map_or(self.source.number, Line::number))
    }

    /// Whether no line is left. Unlike [`Lines::peek`], it copies nothing.
    #[inline]
    pub fn is_at_end(&mut self) -> Result<bool, ReadError> {
        self.close_last()?;
        let plainly_follows = !self.after_ctrl_z
            && self
                .source
                .arrived()
                .first()
                .is_some_and(|byte| byte.is_ascii_graphic() && !b",;\"".contains(byte));
        Ok(!plainly_follows && self.peek(0)?.is_none())
    }

    /// Looks at the line that comes after `skipped` others, without taking any. Of a line that is
    /// too long it sees the beginning, and nothing after that.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<&Line<'static>>, ReadError> {
        self.close_last()?;
        while self.ahead.len() <= skipped
            && self.ahead.back().is_none_or(|line| line.bytes.len() <= MAX_LINE)
            && let Some(place) = self.advance(false)?
        {
            let line = self.line_at(place).into_owned();
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(skipped))
    }

    /// Ends a puzzle: passes the fence or rule that closes it, and fails if a line follows that is
    /// not the next of [several](Self::several).
    ///
    /// # Errors
    /// Its message says that the end was expected `after` this.
    pub fn expect_end(&mut self, after: impl Display) -> Result<(), ReadError> {
        self.is_between = true;
        // The next of several may be a long time coming, so it is not looked for yet.
        if self.several {
            return Ok(());
        }
        self.peek(0)?
            .map_or(Ok(()), |line| Err(line.misplaced(format_args!("the end after {after}"))))
    }

    /// Passes what closes the last puzzle, so that none of it is held against the next.
    #[inline]
    pub(super) fn close_last(&mut self) -> Result<(), ReadError> {
        if std::mem::take(&mut self.is_between) { self.pass_closing_lines() } else { Ok(()) }
    }

    fn pass_closing_lines(&mut self) -> Result<(), ReadError> {
        if self.several && self.borders.is_empty() && self.ahead.is_empty() {
            let text = self.source.arrived();
            let empty = text.iter().take_while(|&&byte| byte == b'\n').count();
            if text.get(empty).is_some_and(u8::is_ascii_digit) {
                self.source.pass(empty, empty);
                return Ok(());
            }
        }
        while self.peek(0)?.is_some_and(Line::is_title_or_border)
            && self.ahead[0].closes(&self.borders)
        {
            if self.ahead.pop_front().is_some_and(|line| line.is_fence()) {
                self.borders.retain(|&mark| mark != '`');
                break;
            }
        }
        // One fence may hold several puzzles.
        self.borders.retain(|&mark| self.several && mark == '`');
        if self.several {
            self.blanks.clear();
        }
        Ok(())
    }

    /// The error for input that ends where `expected` should come.
    pub fn ended_early(&self, expected: impl Display) -> ReadError {
        let message = format!("found the end of the input, expected {expected}");
        ReadError::new(ReadErrorKind::Malformed, self.source.number, 1, "", message)
    }

    /// Takes all that is left, for a form such as JSON whose lines may be of any length. Returns the
    /// number of its first line too. It fails past `limit` bytes, which are `what` in the message.
    pub fn rest(&mut self, limit: u64, what: &str) -> Result<(u64, String), ReadError> {
        let first = self.ahead.front().map_or(self.source.number, Line::number);
        let mut text = Vec::new();
        let mut last = first;
        loop {
            let next = self.ahead.front().map_or(self.source.number, Line::number);
            text.resize(text.len() + (next - last) as usize, b'\n');
            last = next;
            if !self.append_line(&mut text, limit, what)? {
                return Ok((first, lossy(text)));
            }
        }
    }

    /// Appends the next line to `text` as it is, even if it is blank or over 1 MiB. Returns whether
    /// there was one. It fails once `text`, which is `what` in the message, is longer than `limit`.
    pub fn append_line(
        &mut self,
        text: &mut Vec<u8>,
        limit: u64,
        what: &str,
    ) -> Result<bool, ReadError> {
        // A line that is too long is still in the source.
        let has_line = match self.ahead.pop_front().filter(|line| line.bytes.len() <= MAX_LINE) {
            Some(line) => {
                text.extend_from_slice(&line.bytes);
                true
            }
            None => self.source.append_line(text, limit)?,
        };
        if text.len() as u64 > limit {
            let message = format!("{what} is longer than the limit of {limit} bytes");
            return Err(ReadError::new(ReadErrorKind::Limit, self.source.number, 1, "", message));
        }
        Ok(has_line)
    }

    fn line_at(&self, Place { number, range, after_blank }: Place) -> Line<'_> {
        Line {
            number,
            offset: self.source.offset(range.start),
            bytes: Cow::Borrowed(&self.source.buffer[range]),
            after_blank,
        }
    }

    fn advance(&mut self, ends_at_gap: bool) -> Result<Option<Place>, ReadError> {
        let mut blanks = usize::from(std::mem::take(&mut self.after_empty));
        while let Some((number, mut range)) = self.source.next_line()? {
            if range.len() > MAX_LINE {
                return Ok(Some(Place { number, range, after_blank: blanks > 0 }));
            }
            let was_after_ctrl_z = self.after_ctrl_z;
            while self.source.buffer[range.clone()].last() == Some(&CTRL_Z) {
                range.end -= 1;
                self.after_ctrl_z = true;
            }
            let bytes = &self.source.buffer[range.clone()];
            if !is_blank(bytes) {
                let place = Place { number, range, after_blank: blanks > 0 };
                return match was_after_ctrl_z {
                    true => Err(self
                        .line_at(place)
                        .error(1, "found text after Ctrl-Z, expected the end")),
                    false => Ok(Some(place)),
                };
            }
            blanks += 1;
            if ends_at_gap && bytes.is_empty() {
                self.after_empty = true;
                break;
            } else if blanks > MAX_BLANKS {
                let message = "there are more blank lines in a row than the limit of 1,048,576";
                return Err(ReadError::new(ReadErrorKind::Limit, number, 1, "", message));
            } else if !bytes.is_empty() && self.blanks.len() < BLANKS_SEEN {
                let length = String::from_utf8_lossy(bytes).chars().count();
                if self.blanks.iter().all(|known| known.1 != length) {
                    self.blanks.push((number, length));
                }
            }
        }
        Ok(None)
    }
}

/// A line that is in the source's buffer.
struct Place {
    number: u64,
    range: Range<usize>,
    after_blank: bool,
}

/// Bytes as text, without a copy where they are UTF-8.
pub fn lossy(text: Vec<u8>) -> String {
    String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}

pub(super) fn too_long(line: &Line) -> ReadError {
    line.fault(ReadErrorKind::Limit, 1, "this line is longer than the limit of 1 MiB")
}

impl fmt::Debug for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.source.number).finish_non_exhaustive()
    }
}
