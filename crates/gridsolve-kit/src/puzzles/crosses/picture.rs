//! The board with its crosses. A large one is scaled down, since crosses keep their shape.

use grid_core::Pos;
use gridsolve_crosses::{Board, Cross};

use crate::output::{Paint, Panel, Picture, Tile};

fn cell(is_open: bool) -> Tile {
    if is_open { Tile::new(" # ", Paint::WHITE) } else { Tile::new(" . ", Paint::DARK) }
}

pub(super) fn lay_out(board: &Board, pair: &[Cross], most: usize) -> Picture {
    let size = board.size();
    let scale = size.rows().max(size.cols()).div_ceil(most);
    let tile = |row: usize, col: usize| {
        let first = Pos::new(row * scale, col * scale);
        let last = Pos::new(
            (first.row + scale).min(size.rows()) - 1,
            (first.col + scale).min(size.cols()) - 1,
        );
        let nearest = |to: Pos| {
            Pos::new(to.row.clamp(first.row, last.row), to.col.clamp(first.col, last.col))
        };
        match pair.iter().position(|cross| cross.covers(nearest(cross.centre))) {
            Some(0) => Tile::labelled(" A ", Paint::STRONG_RED),
            Some(_) => Tile::labelled(" B ", Paint::STRONG_BLUE),
            None => cell(board.open()[first]),
        }
    };
    let heading = match pair {
        [a, b] => format!("Areas {} x {} = {}", a.area(), b.area(), a.area() * b.area()),
        _ => "Two crosses do not fit".into(),
    };
    let panel = Panel::new("", size.rows().div_ceil(scale), size.cols().div_ceil(scale), tile);
    let mut picture = Picture::new(heading, vec![panel.ruled(1, 1, scale)]);
    picture.legend = vec![(cell(true), "open"), (cell(false), "blocked")];
    let describe = |(name, cross): (&str, &Cross)| {
        format!("{name}: size {}, centred at {}", cross.size, cross.centre)
    };
    picture.notes = ["A", "B"].into_iter().zip(pair).map(describe).collect();
    if scale > 1 {
        picture
            .notes
            .push(format!("Scaled down from {size}: a mark stands for {scale}x{scale} cells."));
    }
    picture
}
