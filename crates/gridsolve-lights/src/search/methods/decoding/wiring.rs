//! Hands a wiring in two colours to the minimiser of the boards.

use grid_core::{BitGrid, Pos, Run, Size};

use super::{Context, Decoded, decode};
use crate::Level;
use crate::algebra::gf2::kernel::{Kernel, Spread, Visit};
use crate::algebra::modular::Sparse;
use crate::halt::Halt;
use crate::search::attempt::Attempt;
use crate::search::methods::decoding;
use crate::search::tally::Tally;

struct Patterns<'a> {
    basis: &'a Sparse,
    size: Size,
}

pub(crate) fn shorten(level: &Level, basis: &Sparse, attempt: &mut Attempt, floor: u64, run: &Run) {
    let start = laid_out(level, &attempt.plan);
    let size = start.size();
    let Decoded { plan, bound } =
        decode(&Patterns { basis, size }, start, floor, Context::new(run));
    for (times, pos) in attempt.plan.iter_mut().zip(size.positions()) {
        *times = plan[pos].into();
    }
    attempt.cost = plan.count_ones();
    attempt.bound = attempt.bound.max(bound);
}

pub(crate) fn tally(level: &Level, basis: &Sparse, plan: &[u8], run: &Run) -> Result<Tally, Halt> {
    let plan = laid_out(level, plan);
    decoding::tally(&Patterns { basis, size: plan.size() }, &plan, Context::new(run))
}

fn laid_out(level: &Level, plan: &[u8]) -> BitGrid {
    let size = layout(level);
    BitGrid::from_fn(size, |pos| plan.get(pos.row * size.cols() + pos.col) == Some(&1))
}

/// Rows for the buttons. If they are really a board, the first one's lights reach one row down.
fn layout(level: &Level) -> Size {
    let buttons = level.buttons();
    let reached = level
        .moves(0)
        .map(|(light, _)| light)
        .filter(|&cols| cols > 1 && buttons.is_multiple_of(cols));
    let as_board = reached.filter_map(|cols| Size::new(buttons / cols, cols).ok()).next();
    as_board.unwrap_or_else(|| {
        Size::new(buttons.div_ceil(128), buttons.min(128)).expect("a level's buttons fit")
    })
}

impl Kernel for Patterns<'_> {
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

    fn trace(&self, sums: &[Vec<usize>], rows: usize, visit: &mut Visit) -> Result<(), Halt> {
        let mut signatures = vec![0; self.size.cells()];
        for (lane, sum) in sums.iter().enumerate() {
            sum.iter()
                .flat_map(|&index| self.basis.row(index))
                .for_each(|entry| signatures[entry.at()] ^= 1 << lane);
        }
        signatures
            .chunks(self.size.cols())
            .take(rows)
            .enumerate()
            .try_for_each(|(row, cells)| visit(row, cells))
    }
}
