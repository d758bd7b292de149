//! Reads one puzzle or several, from text or from levels.

mod ahead;

use std::io::Read;

use grid_core::text::Lines;
use grid_core::{Parsed, ReadError};

use crate::json::levels::Levels;
use crate::{Error, Puzzle, Setup};

/// The puzzles of one input. Of several, each is read as soon as it has arrived.
#[derive(Debug)]
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// Once the input has turned out to be JSON.
    levels: Option<Levels>,
    several: bool,
    count: usize,
    pace: ahead::Pace,
}

impl<'a> Reader<'a> {
    /// Without `several`, the input must end after one puzzle.
    ///
    /// # Errors
    /// If `input` fails.
    pub fn new(input: impl Read + 'a, several: bool) -> Result<Self, ReadError> {
        let lines = Lines::new(input)?;
        Ok(Self::of(if several { lines.several() } else { lines }, several))
    }

    fn of(lines: Lines<'a>, several: bool) -> Self {
        Self { lines, levels: None, several, count: 0, pace: ahead::Pace::default() }
    }

    /// How many puzzles have been read, or tried.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether another puzzle follows. There must be a first one.
    ///
    /// # Errors
    /// If the input fails, or is past a limit.
    pub fn has_more(&mut self) -> Result<bool, ReadError> {
        match &self.levels {
            _ if self.count == 0 => Ok(true),
            Some(levels) => levels.has_more(&mut self.lines),
            None => Ok(!self.lines.is_at_end()?),
        }
    }

    fn is_between_lines(&self) -> bool {
        self.levels.as_ref().is_none_or(Levels::is_between_lines)
    }

    /// Reads the next puzzle.
    ///
    /// # Errors
    /// If it is bad, or does not fit the setup.
    pub fn read<P: Puzzle>(&mut self, setup: &Setup<P>) -> Result<Parsed<P>, Error> {
        let levels = &mut self.levels;
        let several = self.several;
        self.count += 1;
        let mut read = |lines: &mut Lines| {
            if P::HAS_LEVELS && levels.is_none() && Levels::come_next(lines, several)? {
                *levels = Some(Levels::new());
            }
            let Some(levels) = levels else { return P::read(lines, setup) };
            levels.fetch(lines, several)?;
            let level = P::read_level(&mut levels.json, setup)?;
            levels.finish(lines, several)?;
            Ok(level)
        };
        // The lines attach their notes only to their own kind of error, so any other goes round them.
        let mut other = None;
        let parsed = self.lines.parse(|lines| match read(lines) {
            Err(Error::Read(error)) => Err(error),
            read => Ok(read.map_err(|error| other = Some(error)).ok()),
        })?;
        other.map_or_else(|| Ok(parsed.map(|puzzle| puzzle.expect("there was no error"))), Err)
    }
}
