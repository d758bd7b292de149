//! One pass over the board, then a few hundred sweeps down its rows.
//!
//! Whether crosses of two given sizes fit together depends only on each row's leftmost and
//! rightmost centre for each size (`pair`). Shrinking a cross keeps a pair disjoint, so the sizes
//! that fit form a staircase, and halving with a bound finds its best corner (`staircase`). The
//! pass over the board leaves an index of under two bits a cell, which gives those centres on
//! demand (`wide`); a board one word wide needs none (`narrow`).

mod index;
mod narrow;
mod pair;
mod reach;
mod staircase;
#[cfg(test)]
mod tests;
mod wide;

use fearless_simd::Level as Vectors;
use grid_core::Run;

use crate::{Board, Solution};
use narrow::Narrow;
use wide::Wide;

const CELLS_WORTH_THREADS: usize = 1 << 21;

/// Knows where crosses of each size can stand.
trait Centres {
    /// One more than the largest size that fits, or 0 on a board with no open cell.
    fn sizes(&self) -> usize;

    /// Gives `visit` each row, in order, that has a centre for `size`, with the columns of its
    /// leftmost and its rightmost one.
    fn extremes(&self, size: usize, visit: impl FnMut(usize, usize, usize));
}

pub(crate) fn solve(board: &Board, run: &Run) -> Solution {
    let size = board.size();
    if size.cols() <= 64 {
        staircase::climb(&Narrow::new(board.open()), size.rows(), run)
    } else {
        let wide =
            Wide::new(board.open(), run, Vectors::new(), size.cells() >= CELLS_WORTH_THREADS);
        staircase::climb(&wide, size.rows(), run)
    }
}
