//! A level's cells as text.

use grid_core::text::Lines;
use grid_core::{ReadError, Symbols};

use super::{Cells, Level};

const TOO_LARGE: &str = "a board with more colours, hexagons or the uniform goal is limited to 4,194,304 cells (2,048 a side)";

pub(super) fn symbols(colours: u8, lit: Option<char>) -> Symbols<'static> {
    crate::board::text::symbols(lit).numbers_below(colours).at_most(Level::MAX_CELLS, TOO_LARGE)
}

impl Cells {
    /// Reads the next board of `lines`, in the forms of [`Board::read`](crate::Board::read).
    ///
    /// With over two `colours` the cells are numbers, which may be packed up to ten colours. With
    /// two, `lit` may name the lit symbol. The rows of a `hex` board have no size line.
    ///
    /// # Errors
    /// As for [`Board::read`](crate::Board::read).
    pub fn read_next(
        lines: &mut Lines,
        colours: u8,
        lit: Option<char>,
        hex: bool,
    ) -> Result<Self, ReadError> {
        lines.set_options(crate::board::text::is_rule);
        symbols(colours, lit).read_rows(lines, hex).map(Self::from_rows)
    }

    /// Reads the next line as a flat list, which `fit` may refuse. It may stand in square brackets.
    ///
    /// # Errors
    /// As for [`Cells::read_next`], and those of `fit`, which are placed on the line.
    pub fn read_line<T>(
        lines: &mut Lines,
        colours: u8,
        lit: Option<char>,
        fit: impl FnOnce(Self) -> Result<T, String>,
    ) -> Result<T, ReadError> {
        let (cells, line) = symbols(colours, lit).read_row(lines)?;
        fit(Self::list(cells)).map_err(|why| line.error(1, why))
    }
}
