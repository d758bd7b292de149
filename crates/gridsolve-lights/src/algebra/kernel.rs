//! The quiet patterns, as a search reads them.

use std::borrow::Cow;
use std::sync::Arc;

use grid_core::row::bits;
use grid_core::{BitGrid, Pos, Size};

use super::modular::{Entry, Sparse};
use crate::halt::{Halt, Poll};

/// The most presses of all the sparse patterns that a descent keeps.
const SPARSE_PRESSES: usize = 1 << 18;

/// The quiet patterns, as a numbered basis. A list of its numbers stands for the sum of those.
///
/// A pattern has a cell for each button. Any wiring may be laid out in rows, and ties go to the plan
/// that is least when read row by row. The layout is also a hint, which is measured and never
/// trusted: the quarters pay where buttons stand as they do on a board.
///
/// In more than two colours a sum must be of one pattern, and shows only which buttons that presses.
pub(crate) trait Kernel: Send + Sync {
    fn size(&self) -> Size;

    fn nullity(&self) -> usize;

    fn spread(&self) -> Spread;

    fn pattern(&self, sum: &[usize]) -> BitGrid;

    /// The buttons that one pattern presses, in order, with how often.
    fn entries(&self, pattern: usize) -> Cow<'_, [Entry]> {
        let cols = self.size().cols();
        self.pattern(&[pattern]).ones().map(|pos| Entry::new(pos.row * cols + pos.col, 1)).collect()
    }

    /// Lays up to 64 patterns over each other, and gives `visit` the first `rows` rows in turn. Bit
    /// `i` of a cell's signature says whether pattern `i` presses it.
    fn trace(&self, sums: &[Vec<usize>], rows: usize, visit: &mut Visit) -> Result<(), Halt>;

    /// Adds sparse quiet patterns for as long as one shortens the plan. By default those are the basis
    /// patterns that press no more than their share, or than a hundred cells, and are found by
    /// tracing about `cells_left` cells.
    fn descend(&self, plan: &mut BitGrid, mut cells_left: usize, poll: Poll) -> Result<(), Halt> {
        if self.spread() == Spread::Entangled {
            return Ok(());
        }
        let most = (SPARSE_PRESSES / self.nullity().max(1)).max(100);
        let mut sparse = Vec::new();
        for first in (0..self.nullity()).step_by(64) {
            if cells_left == 0 {
                break;
            }
            let sums: Vec<_> =
                (first..self.nullity()).take(64).map(|pattern| vec![pattern]).collect();
            let mut cells = vec![Vec::new(); sums.len()];
            let mut open = !0 >> (64 - sums.len());
            let traced = self.trace(&sums, self.size().rows(), &mut |row, signatures| {
                cells_left = cells_left.saturating_sub(signatures.len());
                for (col, signature) in signatures.iter().enumerate() {
                    for lane in bits(signature & open) {
                        cells[lane].push(Pos::new(row, col));
                        open ^= u64::from(cells[lane].len() > most) << lane;
                    }
                }
                if open == 0 { Err(Halt::SeenEnough) } else { poll() }
            });
            if open != 0 {
                traced?;
            }
            sparse.extend(cells.into_iter().filter(|cells| cells.len() <= most));
        }
        let mut has_gained = true;
        while std::mem::take(&mut has_gained) {
            for cells in &sparse {
                if 2 * cells.iter().filter(|&&pos| plan[pos]).count() > cells.len() {
                    cells.iter().for_each(|&pos| plan.toggle(pos));
                    has_gained = true;
                }
            }
        }
        Ok(())
    }

    /// The plan with a quiet pattern added.
    fn changed(&self, plan: &BitGrid, sum: &[usize]) -> BitGrid {
        self.pattern(sum) ^ plan
    }
}

/// Takes a row's number and its cells' signatures.
pub(crate) type Visit<'a> = dyn FnMut(usize, &[u64]) -> Result<(), Halt> + 'a;

/// A hint at how the basis patterns lie, which says what is worth looking for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spread {
    /// Each crosses all the others, and the cells may be too many to map.
    Entangled,
    /// They may fall into parts that share no cell.
    Regular,
    /// Most are local, and a few wide ones may join them all.
    Local,
}

/// Patterns that are written out, as those of any wiring are.
pub(crate) struct Listed {
    pub(crate) basis: Sparse,
    pub(crate) size: Size,
}

impl Kernel for Listed {
    fn size(&self) -> Size {
        self.size
    }

    fn nullity(&self) -> usize {
        self.basis.len()
    }

    fn spread(&self) -> Spread {
        Spread::Local
    }

    fn pattern(&self, sum: &[usize]) -> BitGrid {
        let mut pattern = BitGrid::new(self.size);
        let cols = self.size.cols();
        for entry in sum.iter().flat_map(|&index| self.basis.row(index)) {
            pattern.toggle(Pos::new(entry.at() / cols, entry.at() % cols));
        }
        pattern
    }

    fn entries(&self, pattern: usize) -> Cow<'_, [Entry]> {
        self.basis.row(pattern).into()
    }

    fn trace(&self, sums: &[Vec<usize>], rows: usize, visit: &mut Visit) -> Result<(), Halt> {
        let mut signatures = vec![0; self.size.cells()];
        for (lane, sum) in sums.iter().enumerate() {
            for entry in sum.iter().flat_map(|&index| self.basis.row(index)) {
                signatures[entry.at()] ^= 1 << lane;
            }
        }
        let mut rows = signatures.chunks(self.size.cols()).take(rows).enumerate();
        rows.try_for_each(|(row, cells)| visit(row, cells))
    }
}

/// Some of a kernel's patterns, numbered anew.
pub(crate) struct Subspace {
    pub(crate) whole: Arc<dyn Kernel>,
    pub(crate) patterns: Vec<usize>,
}

impl Subspace {
    fn in_whole(&self, sum: &[usize]) -> Vec<usize> {
        sum.iter().map(|&pattern| self.patterns[pattern]).collect()
    }
}

impl Kernel for Subspace {
    fn size(&self) -> Size {
        self.whole.size()
    }

    fn nullity(&self) -> usize {
        self.patterns.len()
    }

    fn spread(&self) -> Spread {
        self.whole.spread()
    }

    fn pattern(&self, sum: &[usize]) -> BitGrid {
        self.whole.pattern(&self.in_whole(sum))
    }

    fn entries(&self, pattern: usize) -> Cow<'_, [Entry]> {
        self.whole.entries(self.patterns[pattern])
    }

    fn trace(&self, sums: &[Vec<usize>], rows: usize, visit: &mut Visit) -> Result<(), Halt> {
        let sums: Vec<Vec<usize>> = sums.iter().map(|sum| self.in_whole(sum)).collect();
        self.whole.trace(&sums, rows, visit)
    }
}
