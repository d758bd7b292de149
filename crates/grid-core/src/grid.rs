//! A rectangle of any values.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::{Pos, Size, Turns};

/// A rectangle of values, stored row by row.
///
/// Indexing panics outside the grid; [`Grid::get`] does not.
///
/// ```
/// use grid_core::{Grid, Pos, Size, Turns};
///
/// // 0 1 2      3 0
/// // 3 4 5  ->  4 1
/// //            5 2
/// let grid = Grid::from_fn(Size::new(2, 3)?, |pos| 3 * pos.row + pos.col);
/// let turned = grid.rotated(Turns::new(1));
/// assert_eq!(turned.cells(), [3, 0, 4, 1, 5, 2]);
/// assert_eq!(turned.get(Pos::new(0, 2)), None);
/// # Ok::<(), grid_core::SizeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Asks `cell` for every position, row by row.
    pub fn from_fn(size: Size, cell: impl FnMut(Pos) -> T) -> Self {
        Self { size, cells: size.positions().map(cell).collect() }
    }

    /// The grid's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every value, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The value at `pos`, or `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    /// The value at `pos` for changing, or `None` outside the grid.
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.size.contains(pos).then(|| &mut self[pos])
    }

    /// A copy turned clockwise.
    pub fn rotated(&self, turns: Turns) -> Self
    where
        T: Clone,
    {
        Self::from_fn(turns.size_after(self.size), |to| self[turns.source(self.size, to)].clone())
    }

    fn offset(&self, pos: Pos) -> usize {
        assert!(self.size.contains(pos), "{pos:?} is outside a {} grid", self.size);
        pos.row * self.size.cols() + pos.col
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

impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Grid {}", self.size)?;
        self.cells.chunks(self.size.cols()).try_for_each(|row| writeln!(f, "{row:?}"))
    }
}
