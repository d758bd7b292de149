//! The two boards. Crosses keep their shape when scaled down; lights do not, and are cropped.

use grid_core::{BitGrid, Grid, Pos, Size};
use gridsolve_crosses::{self as crosses, Cross};
use gridsolve_lights as lights;

use super::{Mark, Panel, Picture, Section, Tile};

/// A size no larger than the board's.
fn part_of(board: Size, rows: usize, cols: usize) -> Size {
    Size::new(rows.min(board.rows()), cols.min(board.cols())).unwrap_or(board)
}

pub(super) fn crosses(board: &crosses::Board, pair: &[Cross], most: usize) -> Picture {
    let size = board.size();
    let scale = size.rows().max(size.cols()).div_ceil(most);
    let tile = |at: Pos| {
        let first = Pos::new(at.row * scale, at.col * scale);
        let last = Pos::new(
            (first.row + scale).min(size.rows()) - 1,
            (first.col + scale).min(size.cols()) - 1,
        );
        let nearest = |to: Pos| {
            Pos::new(to.row.clamp(first.row, last.row), to.col.clamp(first.col, last.col))
        };
        match pair.iter().position(|cross| cross.covers(nearest(cross.centre))) {
            Some(which) => Tile::Cross(which),
            None if board.open()[first] => Tile::Open,
            None => Tile::Blocked,
        }
    };
    let tiles = Grid::from_fn(
        part_of(size, size.rows().div_ceil(scale), size.cols().div_ceil(scale)),
        tile,
    );
    let heading = match pair {
        [a, b] => format!("Areas {} x {} = {}", a.area(), b.area(), a.area() * b.area()),
        _ => "Two crosses do not fit".into(),
    };
    let describe = |(name, cross): (&str, &Cross)| {
        format!("{name}: size {}, centred at {}", cross.size, cross.centre)
    };
    let mut notes: Vec<String> = ["A", "B"].into_iter().zip(pair).map(describe).collect();
    if scale > 1 {
        notes.push(format!("Scaled down from {size}: a mark stands for {scale}x{scale} cells."));
    }
    Picture {
        sections: vec![Section {
            heading,
            panels: vec![Panel { title: String::new(), tiles, ruler: Some((1, 1, scale)) }],
        }],
        legend: vec![(Tile::Open, "open"), (Tile::Blocked, "blocked")],
        notes,
    }
}

pub(super) fn lights(board: &lights::Board, marked: &BitGrid, mark: Mark, most: usize) -> Picture {
    let (size, shown) = (board.size(), part_of(board.size(), most, most));
    // The window goes where the first mark is, so that a sparse plan is not cropped away.
    let first = marked.ones().next().unwrap_or_default();
    let start = |at: usize, side: usize, window: usize| {
        if at < window { 0 } else { (at - window / 2).min(side - window) }
    };
    let corner = Pos::new(
        start(first.row, size.rows(), shown.rows()),
        start(first.col, size.cols(), shown.cols()),
    );
    let panel = |title: &str, lit: &BitGrid, marked: Option<&BitGrid>| {
        let tile = |at: Pos| match Pos::new(corner.row + at.row, corner.col + at.col) {
            pos if board.holes().is_some_and(|holes| holes[pos]) => Tile::Nothing,
            pos => Tile::Light {
                lit: lit[pos],
                mark: marked.filter(|marked| marked[pos]).map(|_| mark),
            },
        };
        Panel {
            title: title.into(),
            tiles: Grid::from_fn(shown, tile),
            ruler: Some((corner.row + 1, corner.col + 1, 1)),
        }
    };
    let mut panels =
        vec![panel(board.rules().target().map_or("", |_| "board"), board.lit(), Some(marked))];
    panels.extend(board.rules().target().map(|target| panel("target", target, None)));

    let count = marked.count_ones();
    let (heading, meaning, mut notes) = match mark {
        Mark::Press => {
            (format!("{count} press{}", if count == 1 { "" } else { "es" }), "press", Vec::new())
        }
        Mark::Certificate => {
            let why = [
                "Every press toggles an even number of the marked cells,",
                "but an odd number of them must change.",
            ];
            ("No solution".into(), "certificate", why.map(String::from).to_vec())
        }
    };
    if shown != size {
        notes.push(format!("Cropped from {size} to the {shown} cells that start at {corner}."));
    }
    let light = |lit, mark| Tile::Light { lit, mark };
    let mut legend = vec![
        (light(true, None), "lit"),
        (light(false, None), "unlit"),
        (light(false, Some(mark)), meaning),
    ];
    legend.extend(board.holes().map(|_| (Tile::Nothing, "hole")));
    Picture { sections: vec![Section { heading, panels }], legend, notes }
}
