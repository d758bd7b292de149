//! Boards as text.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use grid_core::text::Lines;
use grid_core::{Parsed, ReadError, ReadErrorKind, Symbols};

use crate::algebra::gf2::MAX_CELLS;
use crate::{Board, Rules};

const TOO_LARGE: &str = "a board with holes, wrapping or another press shape is limited to 4,194,304 cells (2,048 a side)";

/// With `lit` as the lit symbol, if it is given.
pub(crate) fn symbols(lit: Option<char>) -> Symbols<'static> {
    let symbols = Symbols::new(("lit", "1O*"), ("unlit", "0#X.")).hole('_');
    lit.map_or(symbols, |lit| symbols.only_on(lit))
}

/// Whether a title with this word could be giving a rule.
pub(crate) fn is_rule(word: &str) -> bool {
    const RULES: [&str; 9] =
        ["colours", "colors", "wrap", "press", "hex", "target", "uniform", "lit", "goal"];
    RULES.contains(&word)
}

impl Board {
    /// Reads a board as a stream, in any of the forms that [`grid_core::Symbols::read`] accepts.
    ///
    /// # Errors
    /// Malformed or ambiguous text, text past a limit, or a failing reader; each with its line and
    /// column.
    pub fn read(reader: impl Read) -> Result<Parsed<Self>, ReadError> {
        Lines::new(reader)?.parse(|lines| Self::read_next(lines, None, &Rules::default()))
    }

    /// Like [`Board::read`], where `lit` is the lit symbol and the board's other symbol is unlit.
    ///
    /// # Errors
    /// As for [`Board::read`].
    pub fn read_with_lit(reader: impl Read, lit: char) -> Result<Parsed<Self>, ReadError> {
        Lines::new(reader)?.parse(|lines| Self::read_next(lines, Some(lit), &Rules::default()))
    }

    /// Like [`Board::read`], for the next board of `lines`. It ends at the limit on cells that the
    /// `intended` rules have, and leaves it to [`Board::with_rules`] to apply them.
    ///
    /// # Errors
    /// As for [`Board::read`].
    pub fn read_next(
        lines: &mut Lines,
        lit: Option<char>,
        intended: &Rules,
    ) -> Result<Self, ReadError> {
        let symbols = match intended.is_plain() {
            true => symbols(lit).with_holes_at_most(MAX_CELLS, TOO_LARGE),
            false => symbols(lit).at_most(MAX_CELLS, TOO_LARGE),
        };
        lines.set_options(is_rule);
        let first = lines.next_number()?;
        let grid = symbols.read_grid(lines)?;
        let Some(holes) = grid.holes else { return Ok(Self::new(grid.on)) };
        // The fault is the whole board's, so it is placed at the start.
        let past_limit = |error| ReadError::new(ReadErrorKind::Limit, first, 1, "", error);
        Self::new(grid.on).with_holes(holes).map_err(past_limit)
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
        match (self.size().rows(), self.size().cols()) {
            (rows, cols) if rows == cols => writeln!(f, "{rows}")?,
            (rows, cols) => writeln!(f, "{rows} {cols}")?,
        }
        self.lit().write_rows(f, self.holes(), *b"01_", true)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {self}{:?}", self.rules())
    }
}
