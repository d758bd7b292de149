//! A board with its presses or its certificate. A large one is cropped.

mod level;

use grid_core::{BitGrid, Pos};
use gridsolve_lights::Board;

use super::{Lights, Numbers, Plan};
use crate::output::{Mark, Paint, Panel, Picture, Tile};

pub(super) fn lay_out(lights: &Lights, plan: &Plan, most: usize) -> Picture {
    match (lights, plan) {
        (Lights::Board(board, _), Plan::Presses(Numbers::Bits(cells))) => {
            marked(board, cells, Mark::Ring, most)
        }
        (Lights::Board(board, _), Plan::Certificate(Numbers::Bits(cells))) => {
            marked(board, cells, Mark::Diamond, most)
        }
        (Lights::Level(level), Plan::Presses(Numbers::Each(times))) => {
            level::solved(level, times, most)
        }
        (Lights::Level(level), Plan::Certificate(Numbers::Each(weights))) => {
            level::impossible(level, weights, most)
        }
        (Lights::Level(level), Plan::Nothing) => level::over_its_limits(level, most),
        _ => Picture::default(),
    }
}

fn heading(presses: u64) -> String {
    format!("{presses} press{}", if presses == 1 { "" } else { "es" })
}

fn light(is_lit: bool, mark: Option<Mark>) -> Tile {
    let (symbol, paint) = if is_lit { ('O', Paint::LIT) } else { ('.', Paint::DARK) };
    let text = match mark {
        None => format!(" {symbol} "),
        Some(Mark::Ring) => format!("[{symbol}]"),
        Some(Mark::Diamond) => format!("<{symbol}>"),
    };
    Tile { mark, ..Tile::new(text, paint) }
}

fn marked(board: &Board, marked: &BitGrid, mark: Mark, most: usize) -> Picture {
    let size = board.size();
    let hole = || Tile::new(" _ ", Paint::NONE);
    let rows = size.rows().min(most);
    let cols = size.cols().min(most);
    // The window goes where the first mark is, so that a sparse plan is not cropped away.
    let first = marked.ones().next().unwrap_or_default();
    let start = |at: usize, side: usize, window: usize| {
        if at < window { 0 } else { (at - window / 2).min(side - window) }
    };
    let corner = Pos::new(start(first.row, size.rows(), rows), start(first.col, size.cols(), cols));
    let panel = |title: &str, lit: &BitGrid, marked: Option<&BitGrid>| {
        let tile = |row, col| match Pos::new(corner.row + row, corner.col + col) {
            pos if board.holes().is_some_and(|holes| holes[pos]) => hole(),
            pos => light(lit[pos], marked.filter(|marked| marked[pos]).map(|_| mark)),
        };
        Panel::new(title, rows, cols, tile).ruled(corner.row + 1, corner.col + 1, 1)
    };
    let mut panels =
        vec![panel(board.rules().target().map_or("", |_| "board"), board.lit(), Some(marked))];
    panels.extend(board.rules().target().map(|target| panel("target", target, None)));

    let is_plan = mark == Mark::Ring;
    let mut picture = Picture::new(
        if is_plan { heading(marked.count_ones()) } else { "No solution".into() },
        panels,
    );
    let meaning = if is_plan { "press" } else { "certificate" };
    picture.legend = vec![
        (light(true, None), "lit"),
        (light(false, None), "unlit"),
        (light(false, Some(mark)), meaning),
    ];
    picture.legend.extend(board.holes().map(|_| (hole(), "hole")));
    if !is_plan {
        picture.notes.extend(
            [
                "Every press toggles an even number of the marked cells,",
                "but an odd number of them must change.",
            ]
            .map(String::from),
        );
    }
    if (rows, cols) != (size.rows(), size.cols()) {
        picture.notes.push(format!(
            "Cropped from {size} to the {rows}x{cols} cells that start at {corner}."
        ));
    }
    picture
}
