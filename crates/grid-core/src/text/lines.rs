//! The lines of a text that hold something, with a look ahead and the notes made on the way.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::io::Read;
use std::ops::Range;

use super::blanks::{Blank, is_blank};
use super::source::{MAX_LINE, Source};
use super::{Line, Parsed, ReadError, ReadErrorKind};

const CTRL_Z: u8 = 0x1a;
/// Blank lines of a run that are looked at one by one, and that are remembered.
const BLANKS_SEEN: usize = 32;

/// Reads text line by line, as a stream. No buffering is needed.
///
/// The text is UTF-8, or UTF-16 that begins with a byte-order mark or an ASCII character. Lines end
/// in LF, CRLF or CR. Those with only spaces, commas and semicolons are passed over.
///
/// Every method that reads fails on a line over 1 MiB, on input over 4 GiB, on text after a Ctrl-Z,
/// and when the reader does.
pub struct Lines<'a> {
    pub(super) source: Source<'a>,
    /// Lines that have been looked at, but not taken.
    pub(super) ahead: VecDeque<Line<'static>>,
    /// One of each kind of blank line that was not empty.
    pub(super) blanks: Vec<Blank>,
    /// The first marks of the rules and fences above the data, which may come again below it.
    pub(super) borders: Vec<char>,
    pub(super) several: bool,
    pub(super) notes: Vec<String>,
    pub(super) after_ctrl_z: bool,
    /// Whether the last of several puzzles has ended, and what follows has yet to be looked at.
    pub(super) is_between: bool,
    /// Whether an empty line has been taken since the last one that held something.
    after_empty: bool,
}

impl<'a> Lines<'a> {
    /// Starts to read.
    ///
    /// # Errors
    /// If the reader fails.
    pub fn new(reader: impl Read + 'a) -> Result<Self, ReadError> {
        Source::new(reader).map(Self::of).map_err(|error| ReadError::io(1, error))
    }

    pub(super) fn of(source: Source<'a>) -> Self {
        Self {
            source,
            ahead: VecDeque::new(),
            blanks: Vec::new(),
            borders: Vec::new(),
            several: false,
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

    /// Runs a reader, and hands the notes that it made to its value or its error.
    ///
    /// # Errors
    /// Those of `read`.
    pub fn parse<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<Parsed<T>, ReadError> {
        let result = read(self);
        let notes = std::mem::take(&mut self.notes);
        self.blanks.clear();
        match result {
            Ok(value) => Ok(Parsed { value, notes }),
            Err(error) => Err(error.after(notes)),
        }
    }

    /// Notes something about line number `line` that a person may want to know.
    pub fn note(&mut self, line: u64, note: impl Display) {
        self.notes.push(format!("line {line}: {note}"));
    }

    /// Takes the next line.
    ///
    /// # Errors
    /// See [`Lines`].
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
    ///
    /// # Errors
    /// See [`Lines`].
    pub fn next_number(&mut self) -> Result<u64, ReadError> {
        self.is_at_end()?;
        Ok(self.ahead.front().map_or(self.source.number, Line::number))
    }

    /// Whether no line is left. Unlike [`Lines::peek`], it copies nothing.
    ///
    /// # Errors
    /// See [`Lines`].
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
    ///
    /// # Errors
    /// See [`Lines`].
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
        while self.peek(0)?.is_some_and(Line::could_stand_above_data)
            && self.ahead[0].closes(&self.borders)
        {
            self.ahead.pop_front();
        }
        self.borders.clear();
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

    /// Takes all that is left, for a form such as JSON whose lines may be of any length. Returns
    /// the number of its first line too.
    ///
    /// # Errors
    /// If there are over `limit` bytes; `what` names them in the message.
    pub fn rest(&mut self, limit: u64, what: &str) -> Result<(u64, String), ReadError> {
        let first = self.ahead.front().map_or(self.source.number, Line::number);
        let mut text = Vec::new();
        let mut number = first;
        let mut go_to = |text: &mut Vec<u8>, line: u64| {
            let endings = (line - std::mem::replace(&mut number, line)).min(limit + 1);
            text.resize(text.len() + endings as usize, b'\n');
        };
        // A line that is too long is still in the source.
        for line in self.ahead.drain(..).filter(|line| line.bytes.len() <= MAX_LINE) {
            go_to(&mut text, line.number);
            text.extend_from_slice(&line.bytes);
        }
        go_to(&mut text, self.source.number);
        self.source.read_rest(&mut text, limit)?;
        if text.len() as u64 > limit {
            let message = format!("{what} is longer than the limit of {limit} bytes");
            return Err(ReadError::new(ReadErrorKind::Limit, first, 1, "", message));
        }
        let lossy =
            |error: std::string::FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into();
        Ok((first, String::from_utf8(text).unwrap_or_else(lossy)))
    }

    /// Appends the next line to `text` as it is, even if it is blank or over 1 MiB, until that is longer
    /// than `limit`. Returns its number, or `None` at the end.
    ///
    /// # Errors
    /// If the reader fails.
    pub fn append_line(
        &mut self,
        text: &mut Vec<u8>,
        limit: u64,
    ) -> Result<Option<u64>, ReadError> {
        // A line that is too long is still in the source.
        if let Some(line) = self.ahead.pop_front().filter(|line| line.bytes.len() <= MAX_LINE) {
            text.extend_from_slice(&line.bytes);
            return Ok(Some(line.number));
        }
        let number = self.source.number;
        Ok(self.source.append_line(text, limit)?.then_some(number))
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
            } else if blanks > BLANKS_SEEN {
                self.source.skip_blank_lines();
            } else if !bytes.is_empty() && self.blanks.len() < BLANKS_SEEN {
                let blank = Blank::of(number, bytes);
                if !self.blanks.iter().any(|known| known.looks_like(&blank)) {
                    self.blanks.push(blank);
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

pub(super) fn too_long(line: &Line) -> ReadError {
    line.fault(ReadErrorKind::Limit, 1, "this line is longer than the limit of 1 MiB")
}

impl fmt::Debug for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.source.number).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_blank_lines_end_at_the_limit() {
        let mut lines = Lines::new(std::io::repeat(b'\n')).unwrap();
        lines.source.allowance = 1 << 20;
        let error = lines.next_line().unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::Limit);
        assert!(error.message().contains("4 GiB"));
    }

    #[test]
    fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
        let length_of = |length: usize| {
            let text = "#".repeat(length) + "\r\n";
            let mut lines = Lines::new(text.as_bytes()).unwrap();
            lines.next_line().map(|line| line.unwrap().bytes.len()).map_err(|error| error.kind())
        };
        assert_eq!(length_of(MAX_LINE), Ok(MAX_LINE));
        assert_eq!(length_of(MAX_LINE + 1), Err(ReadErrorKind::Limit));
    }

    #[test]
    fn the_end_is_below_the_last_line_with_or_without_its_ending() {
        for text in ["a\nb", "a\nb\n", "a\r\nb\r\n", "a\n "] {
            let mut lines = Lines::new(text.as_bytes()).unwrap();
            while lines.next_line().unwrap().is_some() {}
            assert_eq!(lines.ended_early("more").line(), 3, "{text:?}");
        }
    }

    #[test]
    fn long_runs_of_blank_lines_keep_the_line_and_the_indent() {
        for blank in ["\n", "\r", "\r\n", " \n", "\t \r\n", "\n\r ", ",,;\r\n"] {
            for count in [1, 55, 56, 111, 112, 113, 223, 224, 225, 226, 5000] {
                let text = format!("a\n{}{}b", blank.repeat(count), " ".repeat(300));
                let expected = text.replace("\r\n", "\n").replace('\r', "\n");
                let mut lines = Lines::new(text.as_bytes()).unwrap();
                lines.next_line().unwrap();
                let line = lines.next_line().unwrap().unwrap();
                assert_eq!(line.number, expected.lines().count() as u64, "{blank:?} {count}");
                assert_eq!(line.text(), expected.lines().last().unwrap());
            }
        }
    }

    #[test]
    fn every_line_ending_counts_once() {
        let text = format!("a\r\nb\rc\n\r\n\rd{}e", "\n".repeat(200));
        let mut lines = Lines::new(text.as_bytes()).unwrap();
        let numbers = std::iter::from_fn(|| lines.next_line().unwrap().map(|line| line.number));
        assert_eq!(numbers.collect::<Vec<_>>(), [1, 2, 3, 6, 206]);
    }

    #[test]
    fn the_rest_keeps_every_line_in_its_place() {
        let long = "x".repeat(MAX_LINE + 1);
        let text = format!("a\r\n\r\nb\r\n\r\n{long}\nc");
        for peeked in 0..4 {
            let mut lines = Lines::new(text.as_bytes()).unwrap();
            lines.next_line().unwrap();
            lines.peek(peeked).unwrap();
            let (first, rest) = lines.rest(1 << 21, "it").unwrap();
            assert_eq!(first, 3);
            assert!(rest.lines().eq(["b", "", &long, "c"]), "{peeked}");
        }
    }
}
