//! Positions, sizes and quarter turns.

use std::fmt;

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

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row as u128 + 1, self.col as u128 + 1)
    }
}

/// A grid's extent, always within [`Size::MAX_SIDE`] and [`Size::MAX_CELLS`] and never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    cols: usize,
}

/// A size outside the limits of [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is 0 or longer than [`Size::MAX_SIDE`].
    #[error("a side of {0} is outside the limit of 1 to 65,535")]
    Side(usize),
    /// There are more than [`Size::MAX_CELLS`] cells.
    #[error("{0} cells are past the limit of 1,073,741,824 (2^30)")]
    Cells(usize),
}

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

    /// The position `down` rows and `right` columns from `pos`, if that is on the grid.
    #[inline]
    pub fn step(self, pos: Pos, down: isize, right: isize) -> Option<Pos> {
        let to = Pos::new(pos.row.checked_add_signed(down)?, pos.col.checked_add_signed(right)?);
        self.contains(to).then_some(to)
    }

    /// The up to four positions that share a side with `pos`, row by row.
    pub fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |(down, right)| self.step(pos, down, right))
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

    /// The size of a grid of `size` after turning.
    pub(crate) const fn size_after(self, size: Size) -> Size {
        if self.0 % 2 == 1 { size.transposed() } else { size }
    }

    /// Where the cell that ends at `to` stood in the unturned grid of `size`.
    pub(crate) const fn source(self, size: Size, to: Pos) -> Pos {
        match self.0 {
            0 => to,
            1 => Pos::new(size.rows - 1 - to.col, to.row),
            2 => Pos::new(size.rows - 1 - to.row, size.cols - 1 - to.col),
            _ => Pos::new(to.col, size.cols - 1 - to.row),
        }
    }
}
