//! The one pass over a wide board. It is cut into tiles of one word by 64 rows, a band of them across:
//!
//! ```text
//!            word 0       word 1       word 2
//!         ┌────────────┬────────────┬────────────┐ ← edge 0: the runs that start here, up and down
//! band 0  │            │            │            │
//!     row │ ····on_left│▓▓▓▓▓▓▓▓▓▓▓▓│on_right··· │   from_left:  the highest reach in words 0..=1
//!         │            │            │            │   from_right: the highest reach in words 1..=2
//!         ├────────────┼────────────┼────────────┤ ← edge 1
//! band 1  │            │            │            │
//! ```
//!
//! With the runs at its four sides known, a tile's reaches follow from its own bits.

use std::sync::OnceLock;

use fearless_simd::{Level as Vectors, Simd, dispatch};
use grid_core::{BitGrid, Run};

use super::reach::{Lanes, Runs};

pub(super) const BAND: usize = 64;

/// One word of each of a band's rows; every field has a lane a row.
#[derive(Clone)]
pub(super) struct Tile {
    /// The open cells directly left of the word, and directly right of it.
    pub(super) on_left: Lanes,
    pub(super) on_right: Lanes,
    /// The highest reach up to and including this word, from the left and from the right.
    pub(super) from_left: Lanes,
    pub(super) from_right: Lanes,
}

/// For the top edge of each band and each word, the runs of open cells that start at that edge.
pub(super) struct Edges {
    pub(super) upwards: Vec<Lanes>,
    pub(super) downwards: Vec<Lanes>,
}

/// The edges, and each band's tiles.
pub(super) fn index(
    board: &BitGrid,
    run: &Run,
    vectors: Vectors,
    worth_threads: bool,
) -> (Edges, Vec<Vec<Tile>>) {
    let one_way = |side| dispatch!(vectors, simd => edge_runs(simd, board, side == 0));
    let mut runs = in_order(run, 2, worth_threads, one_way);
    let edges = Edges { downwards: runs.remove(1), upwards: runs.remove(0) };
    let one_band = |band| dispatch!(vectors, simd => index_band(simd, board, &edges, band));
    let bands = in_order(run, board.size().rows().div_ceil(BAND), worth_threads, one_band);
    (edges, bands)
}

fn in_order<T: Send + Sync>(
    run: &Run,
    count: usize,
    worth_threads: bool,
    make: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let slots: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    let fill = |_: &mut (), at: usize| {
        slots[at].get_or_init(|| make(at));
        Ok(())
    };
    let Ok(()): Result<(), std::convert::Infallible> = run.tasks(count, worth_threads, || (), fill);
    slots.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// Carries the vertical runs through the board, and keeps them at each edge. The runs that reach
/// `upwards` grow from the top down.
#[inline(always)]
fn edge_runs<S: Simd>(simd: S, board: &BitGrid, upwards: bool) -> Vec<Lanes> {
    let open = board.words();
    let rows = board.size().rows();
    let width = board.row(0).len();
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
    let mut tiles = with_side_runs(open, width);

    // For now `from_right` holds each tile's own highest reach in each row:
    //     from_right[row] = max over col of min(up, down, left, right)[row][col]
    let nothing = Runs::load(simd, &[0; 64]);
    let mut downwards = [nothing; BAND];
    for (word, tile) in tiles.iter_mut().enumerate() {
        let mut runs = Runs::load(simd, &edges.downwards[(band + 1) * width + word]);
        for row in (0..height).rev() {
            runs = runs.extended(simd, open[row * width + word]);
            downwards[row] = runs;
        }
        let mut upwards = Runs::load(simd, &edges.upwards[band * width + word]);
        for row in 0..height {
            let cells = open[row * width + word];
            upwards = upwards.extended(simd, cells);
            if cells != 0 {
                let across = Runs::horizontal(simd, cells, tile.on_left[row], tile.on_right[row]);
                tile.from_right[row] = upwards.min(downwards[row]).min(across).highest();
            }
        }
    }
    spread_maxima(simd, &mut tiles);
    tiles
}

/// A band's tiles, with only `on_left` and `on_right` filled in.
#[inline(always)]
fn with_side_runs(open: &[u64], width: usize) -> Vec<Tile> {
    let blank =
        Tile { on_left: [0; 64], on_right: [0; 64], from_left: [0; 64], from_right: [0; 64] };
    let mut tiles = vec![blank; width];
    let carry = |run: u16, ones: u32| if ones == 64 { run + 64 } else { ones as u16 };
    for (lane, row) in open.chunks(width).enumerate() {
        let mut on_left = 0;
        let mut on_right = 0;
        for (word, mirror) in (0..width).zip((0..width).rev()) {
            tiles[word].on_left[lane] = on_left;
            tiles[mirror].on_right[lane] = on_right;
            on_left = carry(on_left, row[word].leading_ones());
            on_right = carry(on_right, row[mirror].trailing_ones());
        }
    }
    tiles
}

/// Turns each tile's own highest reach into the running maxima from either side.
#[inline(always)]
fn spread_maxima<S: Simd>(simd: S, tiles: &mut [Tile]) {
    let mut highest = Runs::load(simd, &[0; 64]);
    for tile in tiles.iter_mut() {
        highest = highest.max(Runs::load(simd, &tile.from_right));
        highest.store(&mut tile.from_left);
    }
    highest = Runs::load(simd, &[0; 64]);
    for tile in tiles.iter_mut().rev() {
        highest = highest.max(Runs::load(simd, &tile.from_right));
        highest.store(&mut tile.from_right);
    }
}
