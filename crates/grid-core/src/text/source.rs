//! Splits a stream of bytes into lines, in bounded memory.

use std::io::{self, Cursor, ErrorKind, Read};
use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{ReadError, ReadErrorKind};

pub(super) const MAX_LINE: usize = 1 << 20;
const MAX_INPUT: u64 = 4 << 30;
/// Small inputs touch one page; large ones are read in pieces that stay in the cache.
const BUFFER: Range<usize> = 1 << 12..1 << 18;
/// Threads share the puzzles that have arrived, so a stream of them is read further ahead.
pub(super) const BUFFER_OF_SEVERAL: usize = 1 << 21;

pub(super) struct Source<'a> {
    reader: Box<dyn Read + 'a>,
    pub(super) buffer: Vec<u8>,
    pub(super) largest_buffer: usize,
    start: usize,
    end: usize,
    /// The bytes that came before the buffer.
    passed: u64,
    /// Bytes that may still be read.
    pub(super) allowance: u64,
    /// The number of the line that begins at `start`.
    pub(super) number: u64,
    after_cr: bool,
    at_end: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(mut reader: impl Read + 'a) -> io::Result<Self> {
        let mut head = Vec::with_capacity(2);
        reader.by_ref().take(2).read_to_end(&mut head)?;
        let unmarked = match head[..] {
            [1..=0x7f, 0] => Some(UTF_16LE),
            [0, 1..=0x7f] => Some(UTF_16BE),
            _ => None,
        };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(unmarked)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(head).chain(reader));
        Ok(Self::decoded(text))
    }

    pub(super) fn decoded(text: impl Read + 'a) -> Self {
        Self {
            reader: Box::new(text),
            passed: 0,
            buffer: vec![0; BUFFER.start],
            largest_buffer: BUFFER.end,
            start: 0,
            end: 0,
            allowance: MAX_INPUT,
            number: 1,
            after_cr: false,
            at_end: false,
        }
    }

    /// The next line's number and its place in the buffer. One that is longer than [`MAX_LINE`] is
    /// not taken: only its beginning is there.
    pub(super) fn next_line(&mut self) -> Result<Option<(u64, Range<usize>)>, ReadError> {
        loop {
            self.finish_ending();
            let unread = &self.buffer[self.start..self.end];
            let ending = memchr::memchr2(b'\n', b'\r', unread);
            let line = self.start..self.start + ending.unwrap_or(unread.len());
            if line.len() > MAX_LINE {
                return Ok(Some((self.number, line)));
            } else if ending.is_some() || (self.at_end && !line.is_empty()) {
                self.after_cr = ending.is_some_and(|at| unread[at] == b'\r');
                self.start = self.end.min(line.end + 1);
                self.number += 1;
                return Ok(Some((self.number - 1, line)));
            } else if self.at_end {
                return Ok(None);
            }
            self.fill()?;
        }
    }

    /// How many bytes stand before this place in the buffer.
    pub(super) fn offset(&self, place: usize) -> u64 {
        self.passed + place as u64
    }

    /// Where the next line begins, as far as is known.
    pub(super) fn next_offset(&self) -> u64 {
        let ends_the_last =
            self.after_cr && self.buffer[self.start..self.end].first() == Some(&b'\n');
        self.offset(self.start + usize::from(ends_the_last))
    }

    /// Goes back to line `number` at `offset`, if that is still in the buffer.
    pub(super) fn rewind(&mut self, offset: u64, number: u64) -> bool {
        let Some(start) = offset.checked_sub(self.passed) else { return false };
        self.start = start as usize;
        self.number = number;
        self.after_cr = false;
        true
    }

    /// What can be read without waiting.
    pub(super) fn arrived(&mut self) -> &[u8] {
        self.finish_ending();
        &self.buffer[self.start..self.end]
    }

    /// Takes so many bytes of what has arrived, which are so many whole lines.
    pub(super) fn pass(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.number += lines as u64;
        self.after_cr |= bytes > 0 && self.buffer[self.start - 1] == b'\r';
    }

    fn finish_ending(&mut self) {
        if self.after_cr && self.start < self.end {
            self.after_cr = false;
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
    }

    /// Appends the next line to `text`, of any length, until that is longer than `limit`. Returns
    /// whether there was one.
    pub(super) fn append_line(
        &mut self,
        text: &mut Vec<u8>,
        limit: u64,
    ) -> Result<bool, ReadError> {
        while let Some((_, line)) = self.next_line()? {
            text.extend_from_slice(&self.buffer[line.clone()]);
            if line.len() <= MAX_LINE || text.len() as u64 > limit {
                return Ok(true);
            }
            self.start = line.end;
        }
        Ok(false)
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        let was_full = self.end == self.buffer.len();
        self.buffer.copy_within(self.start..self.end, 0);
        self.passed += self.start as u64;
        self.end -= self.start;
        self.start = 0;
        if was_full && self.buffer.len() < self.largest_buffer.max(4 * self.end) {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(count) => {
                self.end += count;
                self.at_end = count == 0;
                self.allowance = self.allowance.checked_sub(count as u64).ok_or_else(|| {
                    let message = "the input is longer than the limit of 4 GiB";
                    ReadError::new(ReadErrorKind::Limit, self.number, 1, "", message)
                })?;
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            Err(error) => Err(ReadError::io(self.number, error)),
        }
    }
}

#[test]
fn reading_ends_at_the_limit() {
    let mut lines = super::Lines::new(io::repeat(b'\n')).unwrap();
    lines.source.allowance = 1 << 10;
    let error = lines.next_line().unwrap_err();
    assert!(error.kind() == ReadErrorKind::Limit && error.message().contains("4 GiB"));
}
