//! A small board as words.

use grid_core::{BitGrid, Pos, Run, Size};

use super::{MOST, NAME, WHY, Words};
use crate::bound::Bound;
use crate::{Board, Press, Solution};

pub(crate) struct PreparedBoard {
    size: Size,
    holes: u64,
    wrap: bool,
    press: Press,
    /// A hole is a button that moves a light of its own, which no plan has to change.
    words: Option<Words>,
}

/// `None` unless the board is small, has few solutions, and has at least one.
#[inline]
pub(crate) fn solve(
    board: &Board,
    prepared: &mut Option<Box<PreparedBoard>>,
    run: &Run,
) -> Option<Solution> {
    let size = board.size();
    if size.cells() > MOST {
        return None;
    }
    let rules = board.rules();
    let holes = board.holes().map_or(0, packed);
    let changes = packed(board.lit()) ^ rules.target().map_or(0, packed);
    let fits = |known: &PreparedBoard| {
        known.size == size
            && known.holes == holes
            && known.wrap == rules.wrap()
            && known.press == *rules.press()
    };
    let (plan, nullity) = run.only(NAME, WHY, || {
        prepared.take_if(|known| !fits(known));
        let words =
            prepared.get_or_insert_with(|| PreparedBoard::of(board, holes)).words.as_ref()?;
        Some((words.shortest(changes)?, words.nullity))
    })?;
    let rows = (0..size.rows()).map(|row| plan >> (row * size.cols()));
    Some(Solution::new(nullity, BitGrid::from_words(size, rows.collect()), Bound::ALL_MET))
}

/// The cells in reading order, from the lowest bit.
fn packed(grid: &BitGrid) -> u64 {
    let rows = grid.words().iter().enumerate();
    rows.fold(0, |word, (row, bits)| word | bits << (row * grid.size().cols()))
}

impl PreparedBoard {
    fn of(board: &Board, holes: u64) -> Box<Self> {
        let size = board.size();
        let wrap = board.rules().wrap();
        let press = board.rules().press().clone();
        let bit = |pos: Pos| 1 << (pos.row * size.cols() + pos.col);
        let mut buttons = [0; MOST];
        for (lights, pos) in buttons.iter_mut().zip(size.positions()) {
            press.reach(pos, size, wrap, |reached| *lights |= bit(reached));
            *lights = if holes & bit(pos) == 0 { *lights & !holes } else { bit(pos) };
        }
        Box::new(Self { size, holes, wrap, press, words: Words::new(&buttons[..size.cells()]) })
    }
}
