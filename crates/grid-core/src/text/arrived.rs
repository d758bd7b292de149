//! Reading ahead in what has already arrived, so that several threads can share a stream of puzzles.

use std::io::{self, ErrorKind, Read};

use super::Lines;
use super::labels::FirstColumn;
use super::source::Source;

/// Stands for the text that has yet to come.
struct Unknown;

impl Read for Unknown {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::WouldBlock.into())
    }
}

impl<'a> Lines<'a> {
    /// The text after the last puzzle that can be had without waiting, as UTF-8. It is empty where
    /// the lines before it could change how it reads.
    pub fn arrived(&mut self) -> &[u8] {
        if self.taken().is_none() {
            return &[];
        }
        if let Some(line) = self.ahead.front() {
            if !self.source.rewind(line.offset, line.number) {
                return &[];
            }
            self.ahead.clear();
        }
        self.source.arrived()
    }

    /// Reads several puzzles from the start of a line of what has [arrived](Self::arrived). It fails
    /// where it would have to know what follows `text`.
    pub fn ahead_in(text: &'a [u8]) -> Self {
        let mut lines = Self::of(Source::decoded(text.chain(Unknown))).several();
        lines.has_begun = true;
        lines
    }

    /// How many bytes have been taken, unless they could change how the rest reads.
    pub fn taken(&self) -> Option<u64> {
        let next = self.ahead.front().map_or_else(|| self.source.next_offset(), |line| line.offset);
        let has_index = matches!(self.first_column, FirstColumn::Index(_));
        (self.borders.is_empty() && !self.after_ctrl_z && !has_index).then_some(next)
    }

    /// Takes the whole lines in the first `bytes` of what has [arrived](Self::arrived), as puzzles
    /// that have been read elsewhere.
    ///
    /// # Panics
    /// If fewer have arrived.
    pub fn pass(&mut self, bytes: usize) {
        let text = &self.arrived()[..bytes];
        let is_lone = |&at: &usize| text.get(at + 1) != Some(&b'\n');
        let lines = memchr::memchr_iter(b'\n', text).count()
            + memchr::memchr_iter(b'\r', text).filter(is_lone).count();
        self.source.pass(bytes, lines);
        self.is_between |= bytes > 0;
    }
}
