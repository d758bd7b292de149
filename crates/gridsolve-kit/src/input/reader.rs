//! Reads one puzzle or several, from text or from levels.

mod ahead;

use std::io::Read;

use grid_core::text::Lines;
use grid_core::{Parsed, ReadError};

use crate::input::values::Values;
use crate::puzzle::extras::cells_of_a_line;
use crate::{Error, Puzzle, Setup};

/// The puzzles of one input. Of several, each is read as soon as it has arrived.
#[derive(Debug)]
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// Once the input has turned out to be JSON.
    levels: Option<Values>,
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
        self.levels.as_ref().is_none_or(Values::is_between_lines)
    }

    /// Reads the next puzzle.
    ///
    /// # Errors
    /// If it is bad, or does not fit the setup.
    pub fn read<P: Puzzle>(&mut self, setup: &Setup<P>) -> Result<Parsed<P>, Error> {
        let levels = &mut self.levels;
        let several = self.several;
        self.count += 1;
        self.lines.set_options(is_rule_of::<P>);
        let read = |lines: &mut Lines| {
            if P::LEVELS.is_some() && levels.is_none() && Values::come_next(lines, several)? {
                *levels = Some(Values::new());
            }
            let Some(levels) = levels else { return P::read(lines, setup) };
            levels.fetch(lines, several, cells_of_a_line(setup))?;
            let level = crate::levels::<P>()?.read(&mut levels.json, setup)?;
            levels.finish(several)?;
            Ok(level)
        };
        Error::parse(&mut self.lines, read).map_err(Error::advised::<P>)
    }
}

fn is_rule_of<P: Puzzle>(word: &str) -> bool {
    P::SETTINGS.iter().any(|setting| setting.is_rule() && setting.is_called(word))
}
