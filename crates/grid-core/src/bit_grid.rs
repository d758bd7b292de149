//! A rectangle of bits, kept as rows of whole words.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Index, Not};
use std::str::FromStr;

use crate::geometry::Symmetry;
use crate::{Grid, Offset, Pos, ReadError, Scanner, Size, Turns, row};

/// A rectangle of bits of any width.
///
/// Each row starts a new word: column `c` is bit `c % 64` of the row's word `c / 64`, and the bits
/// past the last column are 0. It is indexed by a [`Pos`] or by `(row, col)`. Indexing panics outside
/// the grid; [`BitGrid::get`] does not.
/// It prints as, and parses from, rows of `0` and `1`. The operators `&`, `|` and `^` panic if the
/// sizes differ.
///
/// ```
/// use grid_core::{BitGrid, Pos, Size};
///
/// let mut grid = BitGrid::new(Size::new(2, 3)?);
/// grid.set(Pos::new(1, 2), true);
/// assert_eq!(grid.to_string(), "000\n001\n");
/// assert_eq!(grid.row(1), [0b100]);
/// assert_eq!(!&grid & &"011\n011".parse()?, "011\n010".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BitGrid {
    size: Size,
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid of zeros.
    pub fn new(size: Size) -> Self {
        Self { size, words: vec![0; size.rows() * size.cols().div_ceil(64)] }
    }

    /// A grid of ones.
    pub fn filled(size: Size) -> Self {
        Self::from_words(size, vec![!0; size.rows() * size.cols().div_ceil(64)])
    }

    /// Asks `cell` for every position, row by row.
    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> bool) -> Self {
        let mut words = Vec::with_capacity(size.rows() * size.cols().div_ceil(64));
        for row in 0..size.rows() {
            for start in (0..size.cols()).step_by(64) {
                let cols = start..size.cols().min(start + 64);
                words.push(
                    cols.fold(0, |word, col| {
                        word | u64::from(cell(Pos::new(row, col))) << (col % 64)
                    }),
                );
            }
        }
        Self { size, words }
    }

    /// Takes rows of words, clearing the bits past the last column.
    ///
    /// # Panics
    /// Unless there are `rows * cols.div_ceil(64)` words.
    pub fn from_words(size: Size, mut words: Vec<u64>) -> Self {
        let width = size.cols().div_ceil(64);
        assert_eq!(words.len(), size.rows() * width, "wrong number of words for {size}");
        let last_mask = !0 >> (64 * width - size.cols());
        words.chunks_mut(width).for_each(|row| row[width - 1] &= last_mask);
        Self { size, words }
    }

    /// The grid's extent.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// All rows' words, top row first.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// One row's words.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        assert!(row < self.size.rows(), "row {row} is outside a {} grid", self.size);
        let width = self.size.cols().div_ceil(64);
        &self.words[row * width..][..width]
    }

    /// The bit at `pos`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<bool> {
        self.size.contains(pos).then(|| self[pos])
    }

    /// Sets the bit at `pos`.
    ///
    /// # Panics
    /// Outside the grid.
    #[inline]
    pub fn set(&mut self, pos: Pos, value: bool) {
        if self[pos] != value {
            self.toggle(pos);
        }
    }

    /// Flips the bit at `pos`.
    ///
    /// # Panics
    /// Outside the grid.
    #[inline]
    pub fn toggle(&mut self, pos: Pos) {
        let word = self.word_of(pos);
        self.words[word] ^= 1 << (pos.col % 64);
    }

    /// The number of bits that are set.
    pub fn count_ones(&self) -> u64 {
        #[cfg(feature = "run")]
        return fearless_simd::dispatch!(fearless_simd::Level::new(), _ => row::count(&self.words));
        #[cfg(not(feature = "run"))]
        row::count(&self.words)
    }

    /// The positions of the bits that are set, row by row.
    pub fn ones(&self) -> impl Iterator<Item = Pos> + '_ {
        (0..self.size.rows())
            .flat_map(|row| row::ones(self.row(row)).map(move |col| Pos::new(row, col)))
    }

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
        Self::from_fn(by.size_after(self.size), |to| self[by.source(self.size, to)])
    }

    /// As [`Grid::fits`].
    pub fn fits(&self, other: &Self, at: Pos, mut suits: impl FnMut(bool, bool) -> bool) -> bool {
        let suit = |pos: Pos| suits(self[at + Offset::from(pos)], other[pos]);
        self.size.holds(other.size, at) && other.size.positions().all(suit)
    }

    /// As [`Grid::stamp`]. A covered bit becomes what `combine` makes of it and of the one laid on it.
    ///
    /// # Panics
    /// Unless the grid [holds](Size::holds) it there.
    pub fn stamp(&mut self, other: &Self, at: Pos, mut combine: impl FnMut(bool, bool) -> bool) {
        assert!(self.size.holds(other.size, at), "a {} grid at {at:?} passes the edge", other.size);
        for pos in other.size.positions() {
            let covered = at + Offset::from(pos);
            self.set(covered, combine(self[covered], other[pos]));
        }
    }

    /// Prints a line a row, with the ASCII `symbols` for a clear cell, a set one and one of `holes`.
    ///
    /// # Errors
    /// Those of `out`, or if a symbol is not ASCII.
    ///
    /// # Panics
    /// If the holes are of another size.
    pub fn write_rows(
        &self,
        out: &mut impl fmt::Write,
        holes: Option<&Self>,
        symbols: [u8; 3],
        spaced: bool,
    ) -> fmt::Result {
        let stride = 1 + usize::from(spaced);
        let mut line = vec![b' '; stride * (self.size.cols() - 1) + 1];
        for row in 0..self.size.rows() {
            for (cells, word) in line.chunks_mut(64 * stride).zip(self.row(row)) {
                for (bit, cell) in cells.iter_mut().step_by(stride).enumerate() {
                    *cell = symbols[(word >> bit & 1) as usize];
                }
            }
            for col in holes.iter().flat_map(|holes| row::ones(holes.row(row))) {
                line[stride * col] = symbols[2];
            }
            writeln!(out, "{}", str::from_utf8(&line).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }

    #[inline]
    fn word_of(&self, pos: Pos) -> usize {
        assert!(self.size.contains(pos), "{pos:?} is outside a {} grid", self.size);
        pos.row * self.size.cols().div_ceil(64) + pos.col / 64
    }
}

impl<At: Into<Pos>> Index<At> for BitGrid {
    type Output = bool;

    #[inline]
    fn index(&self, at: At) -> &bool {
        let pos = at.into();
        &[false, true][(self.words[self.word_of(pos)] >> (pos.col % 64) & 1) as usize]
    }
}

impl From<&Grid<bool>> for BitGrid {
    fn from(grid: &Grid<bool>) -> Self {
        Self::from_fn(grid.size(), |pos| grid[pos])
    }
}

impl From<&BitGrid> for Grid<bool> {
    fn from(bits: &BitGrid) -> Self {
        Self::from_fn(bits.size, |pos| bits[pos])
    }
}

macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $on_rows:path) => {
        impl $Assign<&Self> for BitGrid {
            fn $assign(&mut self, other: &Self) {
                assert_eq!(self.size, other.size, "the grids differ in size");
                $on_rows(&mut self.words, &other.words);
            }
        }

        impl $Op<&BitGrid> for BitGrid {
            type Output = BitGrid;

            fn $op(mut self, other: &BitGrid) -> BitGrid {
                self.$assign(other);
                self
            }
        }

        impl $Op for &BitGrid {
            type Output = BitGrid;

            fn $op(self, other: &BitGrid) -> BitGrid {
                self.clone().$op(other)
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, row::and);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, row::or);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, row::xor);

impl Not for &BitGrid {
    type Output = BitGrid;

    fn not(self) -> BitGrid {
        BitGrid::filled(self.size) ^ self
    }
}

impl Not for BitGrid {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}

/// Reads what it prints. With the feature `text`, any other form of `Symbols::read` will do too.
impl FromStr for BitGrid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let printed = Scanner::new(text).bits();
        #[cfg(feature = "text")]
        if printed.is_err() {
            let symbols = crate::Symbols::new(("set", "1"), ("clear", "0"));
            return Ok(symbols.read(text.as_bytes())?.into_value().on);
        }
        printed
    }
}

/// Grids of one size order as their strings of `0` and `1` do, read row by row.
impl Ord for BitGrid {
    fn cmp(&self, other: &Self) -> Ordering {
        let sides = |grid: &Self| (grid.size.rows(), grid.size.cols());
        sides(self).cmp(&sides(other)).then_with(|| {
            let differing = self.words.iter().zip(&other.words).find(|(a, b)| a != b);
            differing.map_or(Ordering::Equal, |(a, b)| a.reverse_bits().cmp(&b.reverse_bits()))
        })
    }
}

impl PartialOrd for BitGrid {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_rows(f, None, *b"01_", false)
    }
}

impl fmt::Debug for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BitGrid {}\n{self}", self.size)
    }
}
