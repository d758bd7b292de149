//! A rectangle of any values.

mod text;

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::geometry::Symmetry;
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// There are no cells, or too many.
    Size(SizeError),
    /// The values do not fill the size.
    Length {
        /// How many there are.
        found: usize,
        /// What they should fill.
        size: Size,
    },
    /// A row is not as long as the first. The message counts rows from 1.
    Ragged {
        /// Which, counted from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(error) => error.fmt(f),
            Self::Length { found, size } => write!(f, "{found} values do not make a {size} grid"),
            Self::Ragged { row, found, expected } => {
                write!(f, "row {} has {found} values, but the first has {expected}", row + 1)
            }
        }
    }
}

impl std::error::Error for ShapeError {}

impl From<SizeError> for ShapeError {
    fn from(error: SizeError) -> Self {
        Self::Size(error)
    }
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

    /// Every value for changing, row by row.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Each row for changing, from the top.
    pub fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [T]> + ExactSizeIterator {
        self.cells.chunks_exact_mut(self.size.cols())
    }

    /// Every position with its value for changing, row by row.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Pos, &mut T)> {
        self.size.positions().zip(&mut self.cells)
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

    /// Whether `other` lies within this grid, with its top left cell `at` a position, and each of its
    /// cells `suits` the one that it covers.
    pub fn fits<U>(&self, other: &Grid<U>, at: Pos, mut suits: impl FnMut(&T, &U) -> bool) -> bool {
        let suit = |(own, laid): (&[T], &[U])| {
            own[at.col..].iter().zip(laid).all(|(own, laid)| suits(own, laid))
        };
        self.size.holds(other.size, at) && self.rows().skip(at.row).zip(other.rows()).all(suit)
    }

    /// Lays `other` down with its top left cell `at` a position, and lets each of its cells `change` the
    /// one that it covers.
    ///
    /// # Panics
    /// Unless the grid [holds](Size::holds) it there.
    #[inline]
    pub fn stamp<U>(&mut self, other: &Grid<U>, at: Pos, mut change: impl FnMut(&mut T, &U)) {
        assert!(self.size.holds(other.size, at), "a {} grid at {at:?} passes the edge", other.size);
        let cols = other.size.cols();
        for row in 0..other.size.rows() {
            let own = &mut self.cells[(at.row + row) * self.size.cols() + at.col..][..cols];
            let laid = &other.cells[row * cols..][..cols];
            own.iter_mut().zip(laid).for_each(|(own, laid)| change(own, laid));
        }
    }

    fn offset(&self, pos: Pos) -> usize {
        assert!(self.size.contains(pos), "{pos:?} is outside a {} grid", self.size);
        pos.row * self.size.cols() + pos.col
    }
}

impl<T: Clone> Grid<T> {
    /// A copy turned clockwise.
    pub fn rotated(&self, turns: Turns) -> Self {
        self.rearranged(Symmetry::Turn(turns))
    }

    /// A copy whose rows are this one's columns.
    pub fn transposed(&self) -> Self {
        self.rearranged(Symmetry::Transpose)
    }

    /// A copy with left and right exchanged.
    pub fn mirrored_left_right(&self) -> Self {
        self.rearranged(Symmetry::LeftRight)
    }

    /// A copy with top and bottom exchanged.
    pub fn mirrored_top_bottom(&self) -> Self {
        self.rearranged(Symmetry::TopBottom)
    }

    #[inline]
    fn rearranged(&self, by: Symmetry) -> Self {
        Self::from_fn(by.size_after(self.size), |to| self[by.source(self.size, to)].clone())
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

impl<T, At: Into<Pos>> Index<At> for Grid<T> {
    type Output = T;

    fn index(&self, at: At) -> &T {
        &self.cells[self.offset(at.into())]
    }
}

impl<T, At: Into<Pos>> IndexMut<At> for Grid<T> {
    fn index_mut(&mut self, at: At) -> &mut T {
        let offset = self.offset(at.into());
        &mut self.cells[offset]
    }
}

impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Grid {}", self.size)?;
        self.rows().try_for_each(|row| writeln!(f, "{row:?}"))
    }
}
