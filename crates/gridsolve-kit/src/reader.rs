//! Reads one puzzle or several, from text or from levels.

use std::io::Read;

use grid_core::text::{Lines, Message};
use grid_core::{Parsed, ReadError};

use crate::json::{Json, opens_level};
use crate::{Error, Puzzle, Setup};

const MAX_LEVELS: u64 = 512 << 20;

/// The puzzles of one input.
#[derive(Debug)]
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// The rest of the input, once that has turned out to be JSON.
    levels: Option<Json>,
    several: bool,
    count: usize,
}

impl<'a> Reader<'a> {
    /// Without `several`, the input must end after one puzzle.
    ///
    /// # Errors
    /// If `input` fails.
    pub fn new(input: impl Read + 'a, several: bool) -> Result<Self, ReadError> {
        let lines = Lines::new(input)?;
        Ok(Self {
            lines: if several { lines.several() } else { lines },
            levels: None,
            several,
            count: 0,
        })
    }

    /// Whether another puzzle follows. There must be a first one.
    ///
    /// # Errors
    /// If the input fails, or is past a limit.
    pub fn has_more(&mut self) -> Result<bool, ReadError> {
        Ok(self.count == 0
            || self.levels.as_ref().is_some_and(|json| !json.is_at_end())
            || self.lines.peek(0)?.is_some())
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
            if P::HAS_LEVELS && levels.is_none() && lines.leads_to(opens_level)? {
                *levels = Some(Json::read(lines, MAX_LEVELS, "the JSON")?);
            }
            let Some(json) = levels else { return P::read(lines, setup) };
            let level = P::read_level(json, setup)?;
            match several || json.is_at_end() {
                true => Ok(level),
                false => Err(json
                    .error_here("found more after the level")
                    .adding(Message::naming("for several, give --each"))
                    .into()),
            }
        };
        let mut other = None;
        let parsed = self.lines.parse(|lines| match read(lines) {
            Err(Error::Read(error)) => Err(error),
            read => Ok(read.map_err(|error| other = Some(error)).ok()),
        })?;
        other.map_or_else(|| Ok(parsed.map(|puzzle| puzzle.expect("there was no error"))), Err)
    }
}
