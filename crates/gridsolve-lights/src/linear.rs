//! Which press sets solve a board: one solution, plus any quiet pattern.
//!
//! The rules end here. What follows sees only a [`Kernel`].

mod chased;
pub(crate) mod echelon;
mod equations;
mod plain;
mod polynomial;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use grid_core::internal::Run;
use grid_core::{BitGrid, SolveError};

use crate::Board;
use chased::Chased;
pub(crate) use equations::check_limits;
use plain::Plain;
pub(crate) use plain::nullity;

/// The quiet patterns, as a numbered basis. A list of its numbers stands for the sum of those.
pub(crate) trait Kernel: Send + Sync {
    fn nullity(&self) -> usize;

    fn pattern(&self, sum: &[usize]) -> BitGrid;

    /// Lays up to 64 patterns over each other, and gives `visit` one row after another. Bit `i` of
    /// a cell's signature says whether pattern `i` presses it. Returns false once `visit` does.
    fn trace(&self, sums: &[Vec<usize>], visit: &mut dyn FnMut(usize, &[u64]) -> bool) -> bool;
}

pub(crate) enum System {
    Plain(Plain),
    Chased(Chased),
}

impl System {
    pub(crate) fn new(board: &Board, run: &Run, level: Level) -> Result<Self, SolveError> {
        Ok(match board.is_plain() {
            true => Self::Plain(Plain::new(board.size(), level)),
            false => Self::Chased(Chased::new(board, run, level)?),
        })
    }

    pub(crate) fn nullity(&self) -> usize {
        match self {
            Self::Plain(plain) => plain.nullity(),
            Self::Chased(chased) => chased.nullity(),
        }
    }

    /// A solution, or else a certificate.
    pub(crate) fn solve(
        &self,
        board: &Board,
        run: &Run,
    ) -> Result<Result<BitGrid, BitGrid>, SolveError> {
        match self {
            Self::Plain(plain) => Ok(plain.solve(&board.changes())),
            Self::Chased(chased) => chased.solve(board, run),
        }
    }

    /// Returns `None` if stopped.
    pub(crate) fn into_kernel(self, run: &Run) -> Option<Box<dyn Kernel>> {
        Some(match self {
            Self::Plain(plain) => Box::new(plain.into_kernel()),
            Self::Chased(chased) => Box::new(chased.into_kernel(run)?),
        })
    }
}

#[inline(always)]
pub(crate) fn xor(to: &mut [u64], from: &[u64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to ^= from);
}

#[inline(always)]
pub(crate) fn bit(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

#[inline(always)]
pub(crate) fn flip(words: &mut [u64], index: usize) {
    words[index / 64] ^= 1 << (index % 64);
}

#[inline(always)]
pub(crate) fn is_odd(word: u64) -> bool {
    word.count_ones() % 2 == 1
}

/// The dot product over GF(2).
#[inline(always)]
fn dot(a: &[u64], b: &[u64]) -> bool {
    is_odd(a.iter().zip(b).fold(0, |sum, (a, b)| sum ^ a & b))
}
