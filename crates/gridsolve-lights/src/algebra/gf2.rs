//! Which press sets solve a board: one solution, plus any quiet pattern.
//!
//! The rules end here. What follows sees only a [`Kernel`].

mod chased;
pub(crate) mod echelon;
mod equations;
mod front;

mod lines;
mod plain;
mod polynomial;
#[cfg(test)]
mod tests;

use crate::algebra::kernel::Kernel;
use chased::Chased;
pub(crate) use equations::{MAX_CELLS, check_limits};
use fearless_simd::Level as Vectors;
use grid_core::{BitGrid, Run, SolveError};
use lines::LineSystem;
use plain::Plain;
pub(crate) use plain::nullity;

use crate::Board;
use crate::halt::Halt;

pub(crate) enum System {
    Plain(Plain),
    LineSystem(LineSystem),
    Chased(Box<Chased>),
}

impl System {
    pub(crate) fn new(board: &Board, run: &Run, vectors: Vectors) -> Result<Self, SolveError> {
        Ok(match board.is_plain() {
            true => Self::Plain(Plain::new(board.size(), vectors)),
            false if board.holes().is_none() && board.rules().press().offsets().is_none() => {
                Self::LineSystem(LineSystem(board.size()))
            }
            false => Self::Chased(Box::new(Chased::new(board, run, vectors)?)),
        })
    }

    pub(crate) fn nullity(&self) -> usize {
        match self {
            Self::Plain(plain) => plain.nullity(),
            Self::LineSystem(lines) => lines.nullity(),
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
            Self::LineSystem(lines) => Ok(lines.solve(&board.changes())),
            Self::Chased(chased) => chased.solve(board, run),
        }
    }

    /// It also ends early if the patterns would not fit the memory.
    pub(crate) fn into_kernel(self, run: &Run) -> Result<Box<dyn Kernel>, Halt> {
        Ok(match self {
            Self::Plain(plain) => Box::new(plain.into_kernel(run)?),
            Self::LineSystem(lines) => Box::new(lines),
            Self::Chased(chased) => Box::new(chased.into_kernel(run)?),
        })
    }
}
