//! A level's cells as text.

use grid_core::text::{Line, Lines};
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

    /// Reads one line as a flat list. It may stand in square brackets.
    #[doc(hidden)]
    pub fn read_line(line: &Line, colours: u8, lit: Option<char>) -> Result<Self, ReadError> {
        let text = line.text();
        let inside = text
            .trim()
            .strip_prefix('[')
            .and_then(|rest| rest.trim_end_matches(',').strip_suffix(']'));
        let indent =
            inside.and_then(|_| text.chars().position(|c| c == '[')).map_or(0, |at| at + 1);
        let placed =
            |error: ReadError| line.fault(error.kind(), indent + error.column(), error.message());
        let rows = symbols(colours, lit).read_strings([inside.unwrap_or(&text)]).map_err(placed)?;
        Ok(Self::list(rows.into_iter().flatten()))
    }
}
