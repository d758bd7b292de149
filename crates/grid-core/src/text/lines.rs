//! Splits a stream into its non-blank lines, in bounded memory.

#![allow(missing_docs, reason = "exported only through the hidden module")]

use std::borrow::Cow;
use std::fmt;
use std::io::{ErrorKind, Read};

use super::line::is_blank;
use super::{Line, ReadError, ReadErrorKind, decode, read_error};

const MAX_LINE: usize = 1 << 20;
const MAX_INPUT: u64 = 4 << 30;
const MAX_TITLE_LINES: usize = 8;
/// Whole vectors, and few enough for a byte to count their line endings.
const BLANK_RUN: usize = 224;
const CTRL_Z: u8 = 0x1a;
/// Small inputs touch one page; large ones are read in pieces that stay in the cache.
const BUFFER: std::ops::Range<usize> = 1 << 12..1 << 18;

pub struct Lines<'a> {
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Bytes that may still be read.
    allowance: u64,
    /// The number of the line that begins at `start`.
    number: u64,
    after_cr: bool,
    at_end: bool,
    after_ctrl_z: bool,
    lacks_final_ending: bool,
}

impl<'a> Lines<'a> {
    pub fn new(reader: impl Read + 'a) -> Result<Self, ReadError> {
        Ok(Self {
            reader: decode(reader).map_err(|error| ReadError::io(1, error))?,
            buffer: vec![0; BUFFER.start],
            start: 0,
            end: 0,
            allowance: MAX_INPUT,
            number: 1,
            after_cr: false,
            at_end: false,
            after_ctrl_z: false,
            lacks_final_ending: false,
        })
    }

    /// The next line that holds more than separators.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        loop {
            let Some(mut range) = self.next_range()? else { return Ok(None) };
            let was_after_ctrl_z = self.after_ctrl_z;
            while self.buffer[range.clone()].last() == Some(&CTRL_Z) {
                range.end -= 1;
                self.after_ctrl_z = true;
            }
            if !is_blank(&self.buffer[range.clone()]) {
                let line = Line { number: self.number, bytes: Cow::Borrowed(&self.buffer[range]) };
                if was_after_ctrl_z {
                    return Err(line.error(1, "found text after Ctrl-Z, expected the end"));
                }
                return Ok(Some(line));
            }
        }
    }

    /// The first line that is no title; each title leaves a note.
    pub fn first_data_line(
        &mut self,
        is_symbol: impl Fn(char) -> bool,
        notes: &mut Vec<String>,
    ) -> Result<Option<Line<'static>>, ReadError> {
        while let Some(line) = self.next_line()? {
            if !line.is_title(&is_symbol) {
                return Ok(Some(line.into_owned()));
            }
            if notes.len() == MAX_TITLE_LINES {
                let expected = format!("the data after at most {MAX_TITLE_LINES} lines of title");
                return Err(line.unexpected(1, line.text().trim(), expected));
            }
            let title = super::line::quoted(line.text().trim());
            notes.push(format!("line {}: skipped the title {title}", line.number));
        }
        Ok(None)
    }

    /// The error for input that ends where `expected` should come.
    pub fn ended_early(&self, expected: impl fmt::Display) -> ReadError {
        let message = format!("found the end of the input, expected {expected}");
        let line = self.number + u64::from(self.lacks_final_ending);
        read_error(ReadErrorKind::Malformed, line, 1, "", message)
    }

    /// The next non-empty line's place in the buffer, without its ending.
    fn next_range(&mut self) -> Result<Option<std::ops::Range<usize>>, ReadError> {
        loop {
            self.skip_line_endings();
            let unread = &self.buffer[self.start..self.end];
            let ending = memchr::memchr2(b'\n', b'\r', unread);
            let length = ending.unwrap_or(unread.len());
            if length > MAX_LINE {
                let text = String::from_utf8_lossy(&unread[..256]);
                let message = "this line is longer than the limit of 1 MiB";
                return Err(read_error(ReadErrorKind::Limit, self.number, 1, &text, message));
            }
            if ending.is_some() || self.at_end {
                self.after_cr = false;
                self.lacks_final_ending |= ending.is_none() && length > 0;
                self.start += length;
                return Ok((length > 0).then(|| self.start - length..self.start));
            }
            self.fill()?;
        }
    }

    fn skip_line_endings(&mut self) {
        while let Some(&ending @ (b'\n' | b'\r')) = self.buffer[self.start..self.end].first() {
            self.number += u64::from(ending == b'\r' || !self.after_cr);
            let (length, endings) = blank_lines(&self.buffer[self.start..self.end]);
            self.number += endings;
            self.start += 1 + length;
            self.after_cr = self.buffer[self.start - 1] == b'\r';
        }
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        let was_full = self.end == self.buffer.len();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if was_full && self.buffer.len() < BUFFER.end.max(4 * self.end) {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(count) => {
                self.end += count;
                self.at_end = count == 0;
                self.allowance = self.allowance.checked_sub(count as u64).ok_or_else(|| {
                    let message = "the input is longer than the limit of 4 GiB";
                    read_error(ReadErrorKind::Limit, self.number, 1, "", message)
                })?;
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            Err(error) => Err(ReadError::io(self.number, error)),
        }
    }
}

/// The length and the number of some blank lines after the line ending that opens `bytes`.
/// Taking them in bulk brings an endless run of them to the limit in seconds.
fn blank_lines(bytes: &[u8]) -> (usize, u64) {
    let is_blank = |byte| (byte == b'\n') | (byte == b'\r') | (byte == b' ') | (byte == b'\t');
    let run = bytes.first_chunk::<{ 1 + BLANK_RUN }>();
    let Some(run) = run.filter(|run| run[1..].iter().fold(true, |all, &byte| all & is_blank(byte)))
    else {
        return (0, 0);
    };
    let ends_a_line = |(&before, &byte)| (byte == b'\r') | ((byte == b'\n') & (before != b'\r'));
    let endings: u8 = run.iter().zip(&run[1..]).map(|pair| u8::from(ends_a_line(pair))).sum();
    (memchr::memrchr2(b'\n', b'\r', run).unwrap_or(0), endings.into())
}

impl fmt::Debug for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.number).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_blank_lines_end_at_the_limit() {
        let mut lines = Lines::new(std::io::repeat(b'\n')).unwrap();
        lines.allowance = 1 << 20;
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
        for blank in ["\n", "\r", "\r\n", " \n", "\t \r\n", "\n\r "] {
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
}
