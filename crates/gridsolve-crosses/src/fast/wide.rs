//! Centres on a board of any width, from an index of 64×64 tiles.
//!
//! A table of every row's extremes for every size would be as large as the board's text. The index
//! only says which word of a row holds the extreme; the runs at the tile's edges then place it.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch};
use grid_core::BitGrid;
use grid_core::internal::Run;

use super::Centres;
use super::reach::{Lanes, Runs};

const BAND: usize = 64;

/// One word of each of a band's rows; every field has a lane a row.
#[derive(Clone)]
struct Tile {
    /// The open cells directly left of the word, and directly right of it.
    on_left: Lanes,
    on_right: Lanes,
    /// The highest reach up to and including this word, from the left and from the right.
    from_left: Lanes,
    from_right: Lanes,
}

/// For the top edge of each band and each word, the runs of open cells that start at that edge.
struct Edges {
    upwards: Vec<Lanes>,
    downwards: Vec<Lanes>,
}

pub(super) struct Wide<'a> {
    board: &'a BitGrid,
    level: Level,
    edges: Edges,
    bands: Vec<Vec<Tile>>,
}

impl<'a> Wide<'a> {
    pub(super) fn new(board: &'a BitGrid, run: &Run, level: Level, worth_threads: bool) -> Self {
        let mut runs = in_order(
            run,
            2,
            worth_threads,
            |side| dispatch!(level, simd => edge_runs(simd, board, side == 0)),
        );
        let edges = Edges { downwards: runs.remove(1), upwards: runs.remove(0) };
        let bands = in_order(
            run,
            board.size().rows().div_ceil(BAND),
            worth_threads,
            |band| dispatch!(level, simd => index_band(simd, board, &edges, band)),
        );
        Self { board, level, edges, bands }
    }

    /// The centres for `size` in one word of a row that is at least `size` from top and bottom.
    #[inline(always)]
    fn centres<S: Simd>(&self, simd: S, row: usize, word: usize, size: usize) -> u64 {
        let (open, width) = (self.board.words(), self.bands[0].len());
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
        let (mut left, mut right) = (0, 0);
        for row in size..self.board.size().rows().saturating_sub(size) {
            let (tiles, lane) = (&self.bands[row / BAND], row % BAND);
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
        dispatch!(self.level, simd => self.visit_extremes(simd, size, visit));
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

fn in_order<T: Send + Sync>(
    run: &Run,
    count: usize,
    worth_threads: bool,
    make: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let slots: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    run.tasks(count, worth_threads, || (), |(), at| slots[at].set(make(at)).is_ok());
    slots.into_iter().filter_map(OnceLock::into_inner).collect()
}

#[inline(always)]
fn edge_runs<S: Simd>(simd: S, board: &BitGrid, upwards: bool) -> Vec<Lanes> {
    let (open, rows, width) = (board.words(), board.size().rows(), board.row(0).len());
    let bands = rows.div_ceil(BAND);
    let mut edges = vec![[0; 64]; (bands + 1) * width];
    for step in 0..bands {
        let band = if upwards { step } else { bands - 1 - step };
        let (from, to) = if upwards { (band, band + 1) } else { (band + 1, band) };
        let height = BAND.min(rows - band * BAND);
        for word in 0..width {
            let mut runs = Runs::load(simd, &edges[from * width + word]);
            for step in 0..height {
                let row = band * BAND + if upwards { step } else { height - 1 - step };
                runs = runs.extended(simd, open[row * width + word]);
            }
            runs.store(&mut edges[to * width + word]);
        }
    }
    edges
}

#[inline(always)]
fn index_band<S: Simd>(simd: S, board: &BitGrid, edges: &Edges, band: usize) -> Vec<Tile> {
    let width = board.row(0).len();
    let height = BAND.min(board.size().rows() - band * BAND);
    let open = &board.words()[band * BAND * width..][..height * width];
    let blank =
        Tile { on_left: [0; 64], on_right: [0; 64], from_left: [0; 64], from_right: [0; 64] };
    let mut tiles = vec![blank; width];

    let carry = |run: u16, ones: u32| if ones == 64 { run + 64 } else { ones as u16 };
    for (lane, row) in open.chunks(width).enumerate() {
        let (mut on_left, mut on_right) = (0, 0);
        for (word, mirror) in (0..width).zip((0..width).rev()) {
            (tiles[word].on_left[lane], tiles[mirror].on_right[lane]) = (on_left, on_right);
            on_left = carry(on_left, row[word].leading_ones());
            on_right = carry(on_right, row[mirror].trailing_ones());
        }
    }

    let nothing = Runs::load(simd, &[0; 64]);
    let (mut downwards, mut highest) = ([nothing; BAND], nothing);
    for (word, tile) in tiles.iter_mut().enumerate() {
        let mut runs = Runs::load(simd, &edges.downwards[(band + 1) * width + word]);
        for lane in (0..height).rev() {
            runs = runs.extended(simd, open[lane * width + word]);
            downwards[lane] = runs;
        }
        runs = Runs::load(simd, &edges.upwards[band * width + word]);
        for lane in 0..height {
            let cells = open[lane * width + word];
            runs = runs.extended(simd, cells);
            if cells != 0 {
                let across = Runs::horizontal(simd, cells, tile.on_left[lane], tile.on_right[lane]);
                tile.from_right[lane] = runs.min(downwards[lane]).min(across).highest();
            }
        }
        highest = highest.max(Runs::load(simd, &tile.from_right));
        highest.store(&mut tile.from_left);
    }
    highest = nothing;
    for tile in tiles.iter_mut().rev() {
        highest = highest.max(Runs::load(simd, &tile.from_right));
        highest.store(&mut tile.from_right);
    }
    tiles
}
