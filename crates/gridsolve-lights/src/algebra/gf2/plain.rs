//! The plain board, in O((cells + cols²) / 64).
//!
//! The first row's presses force every other row, and leave P_rows(T)·first + c lit at the bottom,
//! where T toggles a cell and both of its neighbours in a row. Cell j of a row is P_j(T + 1) applied
//! to cell 0, so rows are polynomials modulo P_cols(t + 1), and one extended gcd solves for `first`.

use fearless_simd::{Level as Vectors, dispatch};
use grid_core::row::{bit, dot, flip, last as degree, ones, xor, xor_with_neighbours};
use grid_core::{BitGrid, Run, Size};

use super::polynomial::{Gcd, Sequence, divide};
use crate::algebra::kernel::{Kernel, Spread, Visit};
use crate::halt::Halt;

pub(crate) fn nullity(size: Size, vectors: Vectors) -> usize {
    let narrow = if size.cols() > size.rows() { size.transposed() } else { size };
    Plain::new(narrow, vectors).nullity()
}

pub(crate) struct Plain {
    size: Size,
    vectors: Vectors,
    gcd: Gcd,
}

impl Plain {
    pub(super) fn new(size: Size, vectors: Vectors) -> Self {
        let gcd = dispatch!(vectors, _ => {
            let mut across = Sequence::new(size.cols());
            let mut down = Sequence::new(size.cols());
            for _ in 0..size.cols() {
                across.step();
            }
            for _ in 0..size.rows() {
                down.step_modulo(&across.current, size.cols());
            }
            Gcd::new(across.current, down.current)
        });
        Self { size, vectors, gcd }
    }

    pub(super) fn nullity(&self) -> usize {
        degree(&self.gcd.divisor).unwrap_or(0)
    }

    /// A solution, or else a certificate.
    pub(super) fn solve(&self, changes: &BitGrid) -> Result<BitGrid, BitGrid> {
        dispatch!(self.vectors, _ => self.solve_inline(changes))
    }

    #[inline(always)]
    fn solve_inline(&self, changes: &BitGrid) -> Result<BitGrid, BitGrid> {
        let cols = self.size.cols();
        let width = self.width();
        let mut rows = vec![0; changes.words().len() + width];
        self.chase(&mut rows, Some(changes));
        let left_lit = &rows[changes.words().len()..];

        let mut cells = Sequence::new(cols);
        let mut rest = vec![0; cols / 64 + 1];
        for col in 0..cols {
            if bit(left_lit, col) {
                xor(&mut rest, &cells.current);
            }
            cells.step();
        }
        let mut quotient = vec![0; rest.len()];
        divide(&mut rest, &self.gcd.divisor, |term| flip(&mut quotient, term));
        if degree(&rest).is_some() {
            return Err(self.certificate(left_lit));
        }
        let first = self.apply(&self.gcd.factor, &self.apply(&quotient, &[1]));
        rows[..width].copy_from_slice(&first);
        self.chase(&mut rows, Some(changes));
        rows.truncate(changes.words().len());
        Ok(BitGrid::from_words(self.size, rows))
    }

    /// The board comes down to `left_lit` in its last row, so a quiet pattern whose last row meets
    /// that oddly is a certificate. Upside down, last rows are first rows.
    fn certificate(&self, left_lit: &[u64]) -> BitGrid {
        let last = self.quiet_first_rows().find(|row| dot(row, left_lit));
        let mut words = self.quiet_rows(last.expect("the Fredholm alternative"));
        words.reverse();
        words.chunks_mut(self.width()).for_each(<[u64]>::reverse);
        BitGrid::from_words(self.size, words)
    }

    pub(super) fn into_kernel(self, run: &Run) -> Result<PlainKernel, Halt> {
        if 8 * self.width() * self.nullity() > (run.memory() / 2).max(1 << 20) {
            return Err(Halt::TooLarge);
        }
        Ok(PlainKernel { first_rows: self.quiet_first_rows().collect(), plain: self })
    }

    /// The cofactor applied to each of the first `nullity` cells. These are one pattern, shifted,
    /// and so far sparser than most quiet patterns.
    fn quiet_first_rows(&self) -> impl Iterator<Item = Vec<u64>> {
        let mut before = vec![0; self.width()];
        let mut current = dispatch!(self.vectors, _ => self.apply(&self.gcd.cofactor, &[1]));
        (0..self.nullity()).map(move |_| {
            xor(&mut before, &current);
            self.add_toggled(&mut before, &current);
            std::mem::swap(&mut before, &mut current);
            before.clone()
        })
    }

    fn quiet_rows(&self, first: Vec<u64>) -> Vec<u64> {
        let mut rows = vec![0; (self.size.rows() + 1) * self.width()];
        rows[..self.width()].copy_from_slice(&first);
        dispatch!(self.vectors, _ => self.chase(&mut rows, None));
        rows.truncate(self.size.rows() * self.width());
        rows
    }

    /// Fills in the rows after the first, and the one below the board.
    #[inline(always)]
    fn chase(&self, rows: &mut [u64], changes: Option<&BitGrid>) {
        let width = self.width();
        for row in 0..self.size.rows() {
            let (done, below) = rows.split_at_mut((row + 1) * width);
            let (above, current) = done.split_at(row * width);
            let next = &mut below[..width];
            match changes {
                Some(changes) => next.copy_from_slice(changes.row(row)),
                None => next.fill(0),
            }
            xor(next, &above[above.len().saturating_sub(width)..]);
            self.add_toggled(next, current);
        }
    }

    /// `poly(T)·row`, by Horner's rule.
    #[inline(always)]
    fn apply(&self, poly: &[u64], row: &[u64]) -> Vec<u64> {
        let mut sum = vec![0; self.width()];
        let mut next = vec![0; self.width()];
        for term in (0..degree(poly).map_or(0, |degree| degree + 1)).rev() {
            next.fill(0);
            self.add_toggled(&mut next, &sum);
            if bit(poly, term) {
                xor(&mut next, row);
            }
            std::mem::swap(&mut sum, &mut next);
        }
        sum
    }

    /// Adds T·row.
    #[inline(always)]
    fn add_toggled(&self, to: &mut [u64], row: &[u64]) {
        xor_with_neighbours(to, row, self.size.cols());
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.size.cols().div_ceil(64)
    }
}

pub(super) struct PlainKernel {
    plain: Plain,
    first_rows: Vec<Vec<u64>>,
}

impl PlainKernel {
    fn first_row(&self, sum: &[usize]) -> Vec<u64> {
        let mut first = vec![0; self.plain.width()];
        sum.iter().for_each(|&index| xor(&mut first, &self.first_rows[index]));
        first
    }
}

impl Kernel for PlainKernel {
    fn size(&self) -> Size {
        self.plain.size
    }

    fn spread(&self) -> Spread {
        Spread::Entangled
    }

    fn nullity(&self) -> usize {
        self.first_rows.len()
    }

    fn pattern(&self, sum: &[usize]) -> BitGrid {
        BitGrid::from_words(self.plain.size, self.plain.quiet_rows(self.first_row(sum)))
    }

    fn trace(&self, sums: &[Vec<usize>], rows: usize, visit: &mut Visit) -> Result<(), Halt> {
        let cols = self.plain.size.cols();
        // A spare cell at each end stands for the edge.
        let mut above = vec![0u64; cols + 2];
        let mut current = vec![0u64; cols + 2];
        for (lane, sum) in sums.iter().enumerate() {
            ones(&self.first_row(sum)).for_each(|col| current[col + 1] |= 1 << lane);
        }
        (0..rows).try_for_each(|row| {
            for (next, near) in above[1..].iter_mut().zip(current.windows(3)) {
                *next ^= near[0] ^ near[1] ^ near[2];
            }
            std::mem::swap(&mut above, &mut current);
            visit(row, &above[1..=cols])
        })
    }
}
