//! Makes a failing input smaller and plainer while it keeps failing.

use grid_core::internal::Rng;
use grid_core::{BitGrid, Pos, Size};
use gridsolve_atelier::{Colour, Ingredient, Workshop};
use gridsolve_crosses as crosses;
use gridsolve_lights as lights;

use crate::failure::Result;
use crate::puzzle::Puzzle;

/// Takes every simpler puzzle that `still_fails`, until none does or `go_on` says to stop.
pub fn shrink(
    mut puzzle: Puzzle,
    go_on: impl Fn() -> bool,
    mut still_fails: impl FnMut(&Puzzle) -> Result<bool>,
) -> Result<()> {
    loop {
        let before = puzzle.clone();
        for simpler in [smaller, plainer] {
            let (mut candidates, mut at) = (simpler(&puzzle), 0);
            while let Some(candidate) = candidates.get(at) {
                if !go_on() {
                    return Ok(());
                } else if *candidate != puzzle && still_fails(candidate)? {
                    // A smaller puzzle has other candidates; a plainer one keeps its place in them.
                    at = if candidate.cells() < puzzle.cells() { 0 } else { at + 1 };
                    puzzle = candidate.clone();
                    candidates = simpler(&puzzle);
                } else {
                    at += 1;
                }
            }
        }
        if puzzle == before {
            return Ok(());
        }
    }
}

fn smaller(puzzle: &Puzzle) -> Vec<Puzzle> {
    match puzzle {
        Puzzle::Atelier(workshop) => {
            let all = workshop.ingredients();
            let without =
                |at| Workshop::new([&all[..at], &all[at + 1..]].concat(), *workshop.rules());
            (0..all.len()).filter_map(|at| without(at).ok()).map(Puzzle::Atelier).collect()
        }
        Puzzle::Crosses(board) => {
            let (rows, cols) = (0..board.size().rows(), 0..board.size().cols());
            let (each_row, each_col) = (rows.map(Some).chain([None]), cols.map(Some).chain([None]));
            // Both at once keeps a cross a cross.
            let mut cuts: Vec<_> =
                each_row.flat_map(|row| each_col.clone().map(move |col| (row, col))).collect();
            cuts.sort_by_key(|&(row, col)| row.is_some() == col.is_some());
            let grids = cuts.into_iter().filter_map(|(row, col)| without(board.open(), row, col));
            distinct(grids)
                .into_iter()
                .map(|open| Puzzle::Crosses(crosses::Board::new(open)))
                .collect()
        }
        Puzzle::Lights(board) => {
            // Cropping lights mostly makes a board unsolvable, so boards of each size are tried too.
            let (side, mut rng) = (board.size().rows(), Rng::new(0));
            let mut grids = Vec::new();
            for size in (1..side).filter_map(|side| Size::new(side, side).ok()) {
                let like = lights::Board::new(BitGrid::from_fn(size, |pos| board.lit()[pos]));
                let made = lights::Family::ALL
                    .iter()
                    .filter_map(|&f| lights::generate(f, &like, rng.word()).ok());
                grids.extend(
                    [like.clone()].into_iter().chain(made).map(|board| board.lit().clone()),
                );
            }
            distinct(grids).into_iter().map(|lit| Puzzle::Lights(lights::Board::new(lit))).collect()
        }
    }
}

/// The same number of candidates for every puzzle of one size, so that a pass can keep its place.
fn plainer(puzzle: &Puzzle) -> Vec<Puzzle> {
    match puzzle {
        Puzzle::Atelier(workshop) => plainer_workshops(workshop).map(Puzzle::Atelier).collect(),
        Puzzle::Crosses(board) => {
            cleared(board.open()).map(|open| Puzzle::Crosses(crosses::Board::new(open))).collect()
        }
        Puzzle::Lights(board) => {
            // Playing a press keeps a solvable board solvable, which turning one light off does not.
            let played = board.size().positions().map(|pos| {
                let mut next = board.clone();
                let darker =
                    next.press(pos).is_ok() && next.lit().count_ones() < board.lit().count_ones();
                if darker { next } else { board.clone() }
            });
            cleared(board.lit()).map(lights::Board::new).chain(played).map(Puzzle::Lights).collect()
        }
    }
}

fn distinct(grids: impl IntoIterator<Item = BitGrid>) -> Vec<BitGrid> {
    let mut seen = std::collections::HashSet::new();
    grids.into_iter().filter(|grid| seen.insert(grid.clone())).collect()
}

fn without(grid: &BitGrid, row: Option<usize>, col: Option<usize>) -> Option<BitGrid> {
    let past = |cut: Option<usize>, at: usize| usize::from(cut.is_some_and(|cut| at >= cut));
    let size = Size::new(
        grid.size().rows() - past(row, usize::MAX),
        grid.size().cols() - past(col, usize::MAX),
    );
    Some(BitGrid::from_fn(size.ok()?, |p| {
        grid[Pos::new(p.row + past(row, p.row), p.col + past(col, p.col))]
    }))
}

/// The grid with all of it, each row and each cell cleared in turn.
fn cleared(grid: &BitGrid) -> impl Iterator<Item = BitGrid> {
    let keeping = move |keep: &dyn Fn(Pos) -> bool| {
        BitGrid::from_fn(grid.size(), |pos| grid[pos] && keep(pos))
    };
    let rows = (0..grid.size().rows()).map(move |row| keeping(&|pos| pos.row != row));
    let cells = grid.size().positions().map(move |cell| keeping(&|pos| pos != cell));
    [keeping(&|_| false)].into_iter().chain(rows).chain(cells)
}

/// Each ingredient, each of its rows and each cell made blank, white, 0 and weaker in turn.
fn plainer_workshops(workshop: &Workshop) -> impl Iterator<Item = Workshop> {
    type Change = fn((i8, Colour)) -> (i8, Colour);
    const CHANGES: [Change; 4] = [
        |_| (0, Colour::White),
        |(effect, _)| (effect, Colour::White),
        |(_, colour)| (0, colour),
        |(effect, colour)| (effect.signum(), colour),
    ];
    let count = 16 * workshop.ingredients().len();
    let spans = [16, 4, 1]
        .into_iter()
        .flat_map(move |len| (0..count).step_by(len).map(move |start| start..start + len));
    spans.flat_map(|span| CHANGES.map(|change| (span.clone(), change))).filter_map(
        |(span, change)| {
            let mut all = workshop.ingredients().to_vec();
            let changed = &mut all[span.start / 16];
            let (mut effects, mut colours) = (changed.effects(), changed.colours());
            for (row, col) in span.map(|cell| (cell / 4 % 4, cell % 4)) {
                (effects[row][col], colours[row][col]) =
                    change((effects[row][col], colours[row][col]));
            }
            *changed = Ingredient::new(effects, colours).ok()?;
            Workshop::new(all, *workshop.rules()).ok()
        },
    )
}
