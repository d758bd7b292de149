//! Positions, offsets, sizes and quarter turns.

use std::fmt;
use std::ops::{Add, Mul};

/// A cell's place, counted from 0 at the top left. Positions order row by row.
///
/// `Display` is for people, so it counts from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Grows downwards.
    pub row: usize,
    /// Grows to the right.
    pub col: usize,
}

impl Pos {
    /// The position at `row` and `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

/// From `(row, col)`.
impl From<(usize, usize)> for Pos {
    #[inline]
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row as u128 + 1, self.col as u128 + 1)
    }
}

/// A step from one cell to another.
///
/// A step over a grid's edge gives a position that [`Size::contains`] and `get` refuse.
///
/// ```
/// use grid_core::{Grid, Offset, Pos};
///
/// let grid = Grid::parse("ab\ncd")?;
/// assert_eq!(grid.get(Pos::new(0, 1) + Offset::DOWN), Some(&'d'));
/// assert_eq!(grid.get(Pos::new(0, 1) + Offset::LEFT * 2), None);
/// # Ok::<(), grid_core::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// Rows downwards.
    pub down: isize,
    /// Columns to the right.
    pub right: isize,
}

impl Offset {
    /// One row up.
    pub const UP: Self = Self::new(-1, 0);
    /// One column to the left.
    pub const LEFT: Self = Self::new(0, -1);
    /// One column to the right.
    pub const RIGHT: Self = Self::new(0, 1);
    /// One row down.
    pub const DOWN: Self = Self::new(1, 0);
    /// To the four cells that share a side, row by row.
    pub const SIDES: [Self; 4] = [Self::UP, Self::LEFT, Self::RIGHT, Self::DOWN];

    /// So many rows `down` and columns to the `right`.
    #[inline]
    pub const fn new(down: isize, right: isize) -> Self {
        Self { down, right }
    }
}

/// From the top left cell to the position.
impl From<Pos> for Offset {
    #[inline]
    fn from(pos: Pos) -> Self {
        Self::new(pos.row.cast_signed(), pos.col.cast_signed())
    }
}

impl Mul<isize> for Offset {
    type Output = Self;

    #[inline]
    fn mul(self, times: isize) -> Self {
        Self::new(self.down * times, self.right * times)
    }
}

impl Add<Offset> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, by: Offset) -> Self {
        Self::new(self.row.wrapping_add_signed(by.down), self.col.wrapping_add_signed(by.right))
    }
}

/// A grid's extent, always within [`Size::MAX_SIDE`] and [`Size::MAX_CELLS`] and never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    cols: usize,
}

/// A size outside the limits of [`Size`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is 0 or longer than [`Size::MAX_SIDE`].
    Side(usize),
    /// There are more than [`Size::MAX_CELLS`] cells.
    Cells(usize),
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(side) => write!(f, "a side of {side} is outside the limit of 1 to 65,535"),
            Self::Cells(cells) => {
                write!(f, "{cells} cells are past the limit of 1,073,741,824 (2^30)")
            }
        }
    }
}

impl std::error::Error for SizeError {}

impl Size {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 65_535;
    /// The most cells.
    pub const MAX_CELLS: usize = 1 << 30;

    /// Checks `rows` and `cols` against the limits.
    pub const fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        if rows == 0 || rows > Self::MAX_SIDE {
            Err(SizeError::Side(rows))
        } else if cols == 0 || cols > Self::MAX_SIDE {
            Err(SizeError::Side(cols))
        } else if rows * cols > Self::MAX_CELLS {
            Err(SizeError::Cells(rows * cols))
        } else {
            Ok(Self { rows, cols })
        }
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// Rows times columns.
    #[inline]
    pub const fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// The size with rows and columns exchanged.
    pub const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// Whether `pos` is on the grid.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Every position, row by row.
    #[inline]
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos { row, col }))
    }

    /// Whether a grid of the `inner` size lies within this one, with its top left cell `at` a position.
    #[inline]
    pub const fn holds(self, inner: Self, at: Pos) -> bool {
        self.contains(at) && inner.rows <= self.rows - at.row && inner.cols <= self.cols - at.col
    }

    /// Every position at which this [holds](Self::holds) a grid of the `inner` size, row by row.
    #[inline]
    pub fn placements(self, inner: Self) -> impl Iterator<Item = Pos> {
        let rows = (self.rows + 1).saturating_sub(inner.rows);
        let cols = (self.cols + 1).saturating_sub(inner.cols);
        Self { rows, cols }.positions()
    }

    /// The position `down` rows and `right` columns from `pos`, if that is on the grid.
    #[inline]
    pub fn step(self, pos: Pos, down: isize, right: isize) -> Option<Pos> {
        let to = Pos::new(pos.row.checked_add_signed(down)?, pos.col.checked_add_signed(right)?);
        self.contains(to).then_some(to)
    }

    /// The up to four positions that share a side with `pos`, row by row.
    pub fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> {
        Offset::SIDES.map(|side| pos + side).into_iter().filter(move |&to| self.contains(to))
    }

    /// The up to eight positions that share a side or a corner with `pos`, row by row.
    pub fn eight_neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> {
        [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
            .into_iter()
            .filter_map(move |(down, right)| self.step(pos, down, right))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A number of clockwise quarter turns, 0 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turns(u8);

impl Turns {
    /// The four rotations, in order.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// `count` quarter turns; four make none.
    #[inline]
    pub const fn new(count: usize) -> Self {
        Self((count % 4) as u8)
    }

    /// The number of quarter turns, 0 to 3.
    #[inline]
    pub const fn count(self) -> usize {
        self.0 as usize
    }
}

/// One of the ways to lay a rectangle down again. Both kinds of grid turn and mirror by it.
#[derive(Clone, Copy)]
pub(crate) enum Symmetry {
    Turn(Turns),
    Transpose,
    LeftRight,
    TopBottom,
}

impl Symmetry {
    pub(crate) const fn size_after(self, size: Size) -> Size {
        match self {
            Self::Turn(Turns(1 | 3)) | Self::Transpose => size.transposed(),
            _ => size,
        }
    }

    /// Where the cell that ends at `to` stood in the grid of `size`.
    #[inline]
    pub(crate) const fn source(self, size: Size, to: Pos) -> Pos {
        match self {
            Self::Turn(Turns(0)) => to,
            Self::Turn(Turns(1)) => Pos::new(size.rows - 1 - to.col, to.row),
            Self::Turn(Turns(2)) => Pos::new(size.rows - 1 - to.row, size.cols - 1 - to.col),
            Self::Turn(_) => Pos::new(to.col, size.cols - 1 - to.row),
            Self::Transpose => Pos::new(to.col, to.row),
            Self::LeftRight => Pos::new(to.row, size.cols - 1 - to.col),
            Self::TopBottom => Pos::new(size.rows - 1 - to.row, to.col),
        }
    }
}
