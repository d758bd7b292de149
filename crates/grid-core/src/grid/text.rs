//! A grid as text: a line for each row.

use std::fmt;
use std::str::FromStr;

use crate::{Grid, ShapeError};

impl Grid<char> {
    /// Reads a line for each row and a character for each cell. A space is a cell like any other.
    /// Windows line ends, a byte-order mark, and empty lines before and after the grid are left out.
    ///
    /// ```
    /// use grid_core::{Grid, Pos};
    ///
    /// let maze = Grid::parse("S.#\n..E\n")?;
    /// let exit = maze.iter().find(|(_, cell)| **cell == 'E');
    /// assert_eq!(exit, Some((Pos::new(1, 2), &'E')));
    /// # Ok::<(), grid_core::ShapeError>(())
    /// ```
    ///
    /// # Errors
    /// If there are no rows, they differ in length, or they are past the limits of a [`Size`](crate::Size).
    pub fn parse(text: &str) -> Result<Self, ShapeError> {
        let lines = text.trim_start_matches('\u{feff}').trim_matches(['\r', '\n']).lines();
        lines.map(|line| line.chars().collect()).collect::<Vec<Vec<char>>>().try_into()
    }
}

impl FromStr for Grid<char> {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        Self::parse(text)
    }
}

/// Nothing stands between the cells. A width, as in `{:3}`, applies to each of them.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            row.iter().try_for_each(|cell| cell.fmt(f))?;
            f.write_str("\n")?;
        }
        Ok(())
    }
}
