//! The puzzle, and its text.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use grid_core::text::Lines;
use grid_core::{BitGrid, Parsed, ReadError, Size, Symbols};

const SYMBOLS: Symbols = Symbols::new(("open", "#G1"), ("blocked", ".B0"));

/// A puzzle: a rectangle of open and blocked cells.
///
/// It parses from rows of `#`, `G` or `1` (open) and `.`, `B` or `0` (blocked), with or without a
/// size line. `Display` prints the form of Baekjoon 17085.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    open: BitGrid,
}

impl Board {
    /// A board whose open cells are the set bits.
    pub fn new(open: BitGrid) -> Self {
        Self { open }
    }

    /// Reads a board as a stream, in any of the forms that [`Symbols::read`] accepts.
    ///
    /// # Errors
    /// Malformed text, text past a limit, or a failing reader; each with its line and column.
    pub fn read(reader: impl Read) -> Result<Parsed<Self>, ReadError> {
        Lines::new(reader)?.parse(Self::read_next)
    }

    /// Like [`Board::read`], for the next board of `lines`.
    ///
    /// # Errors
    /// As for [`Board::read`].
    pub fn read_next(lines: &mut Lines) -> Result<Self, ReadError> {
        Ok(Self::new(SYMBOLS.read_grid(lines)?.on))
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.open.size()
    }

    /// The open cells.
    pub fn open(&self) -> &BitGrid {
        &self.open
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes()).map(Parsed::into_value)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.size().rows(), self.size().cols())?;
        self.open.write_rows(f, None, *b".#_", false)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {self}")
    }
}
