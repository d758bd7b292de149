//! Boards as text.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use grid_core::internal::{parsed, read_error, write_rows};
use grid_core::{Parsed, ReadError, ReadErrorKind, Symbols};

use crate::Board;

const SYMBOLS: Symbols = Symbols::new(("lit", "1O*"), ("unlit", "0#X.")).hole('_');

impl Board {
    /// Reads a board as a stream, in any of the forms that [`Symbols::read`] accepts.
    ///
    /// # Errors
    /// Malformed or ambiguous text, text past a limit, or a failing reader; each with its line and
    /// column.
    pub fn read(reader: impl Read) -> Result<Parsed<Self>, ReadError> {
        let advice = "name the lit symbol with --lit (in Rust, `Board::read_with_lit`)";
        read_with(reader, SYMBOLS.when_ambiguous(advice))
    }

    /// Like [`Board::read`], where `lit` is the lit symbol and the board's other symbol is unlit.
    ///
    /// # Errors
    /// As for [`Board::read`].
    pub fn read_with_lit(reader: impl Read, lit: char) -> Result<Parsed<Self>, ReadError> {
        let advice = "--lit allows the lit symbol and one other";
        read_with(reader, SYMBOLS.only_on(lit).when_ambiguous(advice))
    }
}

fn read_with(reader: impl Read, symbols: Symbols) -> Result<Parsed<Board>, ReadError> {
    let read = symbols.read(reader)?;
    let notes = read.notes().to_vec();
    let grid = read.into_value();
    let board = Board::new(grid.on);
    let Some(holes) = grid.holes else { return Ok(parsed(board, notes)) };
    // The fault is the whole board's, so it is placed at the start.
    let past_limit = |error| read_error(ReadErrorKind::Limit, 1, 1, "", format!("{error}"));
    Ok(parsed(board.with_holes(holes).map_err(past_limit)?, notes))
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes()).map(Parsed::into_value)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.size().rows(), self.size().cols()) {
            (rows, cols) if rows == cols => writeln!(f, "{rows}")?,
            (rows, cols) => writeln!(f, "{rows} {cols}")?,
        }
        write_rows(f, self.lit(), self.holes(), *b"01_", true)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {self}{:?}", self.rules())
    }
}
