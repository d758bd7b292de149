//! A rectangle of any values.

mod text;

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::{Pos, Size, SizeError, Turns};

/// A rectangle of values, stored row by row.
///
/// It is indexed by a [`Pos`] or by `(row, col)`. Indexing panics outside the grid; [`Grid::get`] does not.
///
/// ```
/// use grid_core::{Grid, Pos, Turns};
///
/// let grid = Grid::try_from(vec![vec![0, 1, 2], vec![3, 4, 5]])?;
/// assert_eq!(grid[(1, 2)], 5);
/// assert_eq!(grid.get(Pos::new(2, 0)), None);
/// assert_eq!(grid.rotated(Turns::new(1)).to_string(), "30\n41\n52\n");
/// assert_eq!(format!("{:3}", grid.map(|value| 5 * value)), "  0  5 10\n 15 20 25\n");
/// # Ok::<(), grid_core::ShapeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

/// Why values do not make a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// There are no cells, or too many.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The values do not fill the size.
    #[error("{found} values do not make a {size} grid")]
    Length {
        /// How many there are.
        found: usize,
        /// What they should fill.
        size: Size,
    },
    /// A row is not as long as the first. The message counts rows from 1.
    #[error("row {} has {found} values, but the first has {expected}", row + 1)]
    Ragged {
        /// Which, counted from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.cells()] }
    }

    /// Asks `cell` for every position, row by row.
    pub fn from_fn(size: Size, cell: impl FnMut(Pos) -> T) -> Self {
        Self { size, cells: size.positions().map(cell).collect() }
    }

    /// Takes the values row by row.
    ///
    /// # Errors
    /// If there is not one for each cell.
    pub fn from_vec(size: Size, cells: Vec<T>) -> Result<Self, ShapeError> {
        let found = cells.len();
        if found == size.cells() {
            Ok(Self { size, cells })
        } else {
            Err(ShapeError::Length { found, size })
        }
    }

    /// The grid's extent, which also knows each cell's [neighbours](Size::neighbours).
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every value, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Each row, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        self.cells.chunks_exact(self.size.cols())
    }

    /// Every position with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.size.positions().zip(&self.cells)
    }

    /// The value at `pos`, or `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    /// The value at `pos` for changing, or `None` outside the grid.
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.size.contains(pos).then(|| &mut self[pos])
    }

    /// A grid of what `convert` makes of each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }

    fn offset(&self, pos: Pos) -> usize {
        assert!(self.size.contains(pos), "{pos:?} is outside a {} grid", self.size);
        pos.row * self.size.cols() + pos.col
    }
}

impl<T: Clone> Grid<T> {
    /// A copy turned clockwise.
    pub fn rotated(&self, turns: Turns) -> Self {
        self.rearranged(turns.size_after(self.size), |to| turns.source(self.size, to))
    }

    /// A copy whose rows are this one's columns.
    pub fn transposed(&self) -> Self {
        self.rearranged(self.size.transposed(), |to| Pos::new(to.col, to.row))
    }

    /// A copy with left and right exchanged.
    pub fn mirrored_left_right(&self) -> Self {
        self.rearranged(self.size, |to| Pos::new(to.row, self.size.cols() - 1 - to.col))
    }

    /// A copy with top and bottom exchanged.
    pub fn mirrored_top_bottom(&self) -> Self {
        self.rearranged(self.size, |to| Pos::new(self.size.rows() - 1 - to.row, to.col))
    }

    fn rearranged(&self, size: Size, source: impl Fn(Pos) -> Pos) -> Self {
        Self::from_fn(size, |to| self[source(to)].clone())
    }
}

impl<T> TryFrom<Vec<Vec<T>>> for Grid<T> {
    type Error = ShapeError;

    fn try_from(rows: Vec<Vec<T>>) -> Result<Self, ShapeError> {
        let expected = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().position(|row| row.len() != expected) {
            return Err(ShapeError::Ragged { row, found: rows[row].len(), expected });
        }
        Self::from_vec(Size::new(rows.len(), expected)?, rows.into_iter().flatten().collect())
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.offset(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    fn index(&self, (row, col): (usize, usize)) -> &T {
        &self[Pos::new(row, col)]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut T {
        &mut self[Pos::new(row, col)]
    }
}

impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Grid {}", self.size)?;
        self.rows().try_for_each(|row| writeln!(f, "{row:?}"))
    }
}
