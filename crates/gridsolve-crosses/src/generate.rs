//! Seeded boards, in families that stress different mistakes and costs.

use grid_core::{BitGrid, Pos, Size};
use grid_core::{Rng, families};

use crate::{Board, Cross};

families! {
    /// Each cell is open half of the time.
    Random = "random",
    /// Each cell is open with one chance between 70% and 95%.
    Dense = "dense",
    /// One cell in a thousand is blocked, and at least one.
    NearFull = "near-full",
    /// Every cell is open, for the largest answer.
    Open = "open",
    /// Two or three open cells, for the smallest answer.
    Sparse = "sparse",
    /// Open but for up to a dozen cells.
    Scattered = "scattered",
    /// Thin stripes of whole open rows and columns.
    Stripes = "stripes",
    /// One open row and one open column.
    GiantCross = "giant-cross",
    /// The largest diamond that fits.
    Diamond = "diamond",
    /// A union of a few crosses.
    Crosses = "crosses",
    /// Two crosses that only just miss each other, or only just meet.
    Touching = "touching",
    /// Two overlapping crosses, so that the best pair is often not maximal.
    Interlocking = "interlocking",
}

/// Makes a board. The same arguments give the same one on every platform.
///
/// Two crosses always fit, unless the board is a single cell.
pub fn generate(family: Family, size: Size, seed: u64) -> Board {
    let rng = &mut Rng::new(seed);
    let rows = size.rows();
    let cols = size.cols();
    let middle = Pos::new((rows - 1) / 2, (cols - 1) / 2);
    let mut open = match family {
        Family::Random => rng.grid(size),
        Family::Dense => {
            let percent = rng.range(70..=95);
            BitGrid::from_fn(size, |_| rng.chance(percent, 100))
        }
        Family::NearFull => blocked_at_random(size, size.cells().div_ceil(1000), rng),
        Family::Open => BitGrid::filled(size),
        Family::Sparse => {
            let mut open = BitGrid::new(size);
            (0..3).for_each(|_| open.set(anywhere(size, rng), true));
            open
        }
        Family::Scattered => blocked_at_random(size, rng.range(2..=12), rng),
        Family::Stripes => {
            let spacing = rng.range(2..=4);
            let mut lines = |count| (0..count).map(|_| rng.chance(1, spacing)).collect::<Vec<_>>();
            let open_rows = lines(rows);
            let open_cols = lines(cols);
            BitGrid::from_fn(size, |pos| open_rows[pos.row] | open_cols[pos.col])
        }
        Family::GiantCross => {
            BitGrid::from_fn(size, |p| p.row == middle.row || p.col == middle.col)
        }
        Family::Diamond => BitGrid::from_fn(size, |pos| {
            pos.row.abs_diff(middle.row) + pos.col.abs_diff(middle.col)
                <= middle.row.min(middle.col)
        }),
        Family::Crosses => {
            let crosses: Vec<Cross> = (0..rng.range(2..=6)).map(|_| any_cross(size, rng)).collect();
            union(size, &crosses)
        }
        Family::Touching | Family::Interlocking => union(size, &close_pair(family, size, rng)),
    };
    while open.count_ones() < size.cells().min(2) as u64 {
        open.set(anywhere(size, rng), true);
    }
    Board::new(open)
}

fn anywhere(size: Size, rng: &mut Rng) -> Pos {
    Pos::new(rng.below(size.rows()), rng.below(size.cols()))
}

fn blocked_at_random(size: Size, count: usize, rng: &mut Rng) -> BitGrid {
    let mut open = BitGrid::filled(size);
    (0..count).for_each(|_| open.set(anywhere(size, rng), false));
    open
}

fn any_cross(size: Size, rng: &mut Rng) -> Cross {
    let largest = (size.rows().min(size.cols()) - 1) / 2;
    let arm = rng.range(largest.min(1)..=largest);
    let mut along = |side: usize| rng.range(arm..=side - 1 - arm);
    Cross::new(Pos::new(along(size.rows()), along(size.cols())), arm)
}

/// Draws pairs until one is near the edge of being disjoint, or gives the last one drawn.
fn close_pair(family: Family, size: Size, rng: &mut Rng) -> [Cross; 2] {
    let meet = |[a, b]: [Cross; 2], grown_by: isize| {
        let grown = |cross: Cross| cross.size.saturating_add_signed(grown_by);
        let down = a.centre.row.abs_diff(b.centre.row);
        let across = a.centre.col.abs_diff(b.centre.col);
        let a = grown(a);
        let b = grown(b);
        (down <= a && across <= b)
            || (down <= b && across <= a)
            || (down.min(across) == 0 && down + across <= a + b)
    };
    let mut draw = || [any_cross(size, rng), any_cross(size, rng)];
    let suits = |&pair: &[Cross; 2]| match family {
        Family::Touching => meet(pair, 1) && !meet(pair, -1),
        _ => meet(pair, 0) && pair[0].centre != pair[1].centre,
    };
    std::iter::repeat_with(&mut draw).take(10_000).find(suits).unwrap_or_else(draw)
}

fn union(size: Size, crosses: &[Cross]) -> BitGrid {
    let mut open = BitGrid::new(size);
    for &Cross { centre: Pos { row, col }, size } in crosses {
        for along in 0..=2 * size {
            open.set(Pos::new(row + along - size, col), true);
            open.set(Pos::new(row, col + along - size), true);
        }
    }
    open
}
