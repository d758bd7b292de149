//! Centres on a board of any width, from an index of 64×64 tiles.
//!
//! A table of every row's extremes for every size would be as large as the board's text. The index
//! only says which word of a row holds the extreme; the runs at the tile's edges then place it.

use fearless_simd::{Level as Vectors, Simd, dispatch};
use grid_core::{BitGrid, Run};

use super::Centres;
use super::index::{BAND, Edges, Tile, index};
use super::reach::{Lanes, Runs};

pub(super) struct Wide<'a> {
    board: &'a BitGrid,
    vectors: Vectors,
    edges: Edges,
    bands: Vec<Vec<Tile>>,
}

impl<'a> Wide<'a> {
    pub(super) fn new(
        board: &'a BitGrid,
        run: &Run,
        vectors: Vectors,
        worth_threads: bool,
    ) -> Self {
        let (edges, bands) = index(board, run, vectors, worth_threads);
        Self { board, vectors, edges, bands }
    }

    /// The centres for `size` in one word of a row that is at least `size` from top and bottom.
    #[inline(always)]
    fn centres<S: Simd>(&self, simd: S, row: usize, word: usize, size: usize) -> u64 {
        let open = self.board.words();
        let width = self.bands[0].len();
        let edge = (row + size) / BAND * BAND;
        let vertical = if edge >= row - size {
            let at = edge / BAND * width + word;
            Runs::load(simd, &self.edges.upwards[at]).at_least(edge - (row - size))
                & Runs::load(simd, &self.edges.downwards[at]).at_least(row + size + 1 - edge)
        } else {
            (row - size..=row + size).fold(!0, |all, row| all & open[row * width + word])
        };
        let tile = &self.bands[row / BAND][word];
        let beside = (tile.on_left[row % BAND], tile.on_right[row % BAND]);
        vertical & eroded(open[row * width + word], beside, size)
    }

    #[inline(always)]
    fn visit_extremes<S: Simd>(
        &self,
        simd: S,
        size: usize,
        mut visit: impl FnMut(usize, usize, usize),
    ) {
        let mut left = 0;
        let mut right = 0;
        for row in size..self.board.size().rows().saturating_sub(size) {
            let tiles = &self.bands[row / BAND];
            let lane = row % BAND;
            let fits = |reaches: &Lanes| usize::from(reaches[lane]) > size;
            if fits(&tiles[0].from_right) {
                left = partition_near(tiles, left, |tile| !fits(&tile.from_left));
                right = partition_near(tiles, right, |tile| fits(&tile.from_right));
                let leftmost = self.centres(simd, row, left, size).trailing_zeros() as usize;
                let after = self.centres(simd, row, right - 1, size).leading_zeros() as usize;
                visit(row, 64 * left + leftmost, 64 * right - 1 - after);
            }
        }
    }
}

impl Centres for Wide<'_> {
    fn sizes(&self) -> usize {
        self.bands.iter().flat_map(|tiles| tiles[0].from_right).max().map_or(0, usize::from)
    }

    fn extremes(&self, size: usize, visit: impl FnMut(usize, usize, usize)) {
        dispatch!(self.vectors, simd => self.visit_extremes(simd, size, visit));
    }
}

/// `partition_point`, tried first where the row above had it.
#[inline(always)]
fn partition_near(tiles: &[Tile], guess: usize, before: impl Fn(&Tile) -> bool) -> usize {
    let holds = tiles[..guess].last().is_none_or(&before) && !tiles.get(guess).is_some_and(&before);
    if holds { guess } else { tiles.partition_point(before) }
}

/// The cells of a word that have `size` open cells on both sides.
#[inline(always)]
fn eroded(mut open: u64, (on_left, on_right): (u16, u16), size: usize) -> u64 {
    let below = |col: i64| (!0u64).unbounded_shl(col.max(0) as u32) ^ !0;
    let mut kept = 0;
    while open != 0 {
        let start = i64::from(open.trailing_zeros());
        let end = start + i64::from((open >> start).trailing_ones());
        open &= !below(end);
        let start = if start == 0 { -i64::from(on_left) } else { start };
        let end = if end == 64 { 64 + i64::from(on_right) } else { end };
        kept |= below(end - size as i64) & !below(start + size as i64);
    }
    kept
}
