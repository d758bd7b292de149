//! Plans as pictures. Each puzzle lays out panels of tiles; the terminal and SVG each draw those.

mod atelier;
mod boards;
mod svg;
mod terminal;

use std::io;

use anstream::{AutoStream, ColorChoice};
use grid_core::Grid;
use gridsolve_atelier::Colour;

use crate::args::PictureArgs;
use crate::failure::Result;
use crate::output::{Staged, print, say};
use crate::plan::Plan;
use crate::puzzle::Puzzle;

/// The most cells a side that are drawn one for one.
const TERMINAL_SIDE: usize = 40;
const SVG_SIDE: usize = 128;

/// What a cell shows. Every kind has its own mark, so no picture depends on colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Nothing,
    Effect(i8, Colour),
    Quality(u8, Colour),
    Open,
    Blocked,
    /// Part of the first or the second cross.
    Cross(usize),
    Light {
        lit: bool,
        mark: Option<Mark>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Press,
    Certificate,
}

struct Panel {
    title: String,
    tiles: Grid<Tile>,
    /// The numbers, from 1, of the first row and column, and how many cells a tile is wide.
    ruler: Option<(usize, usize, usize)>,
}

/// Panels that stand side by side.
struct Section {
    heading: String,
    panels: Vec<Panel>,
}

#[derive(Default)]
struct Picture {
    sections: Vec<Section>,
    legend: Vec<(Tile, &'static str)>,
    notes: Vec<String>,
}

/// The plan must be legal.
fn lay_out(puzzle: &Puzzle, plan: &Plan, most: usize) -> Picture {
    match (puzzle, plan) {
        (Puzzle::Atelier(workshop), Plan::Placements(steps)) => atelier::lay_out(workshop, steps),
        (Puzzle::Atelier(_), _) => Picture::default(),
        (Puzzle::Crosses(board), Plan::Crosses(pair)) => boards::crosses(board, pair, most),
        (Puzzle::Crosses(board), _) => boards::crosses(board, &[], most),
        (Puzzle::Lights(board), Plan::Presses(cells)) => {
            boards::lights(board, cells, Mark::Press, most)
        }
        (Puzzle::Lights(board), Plan::Certificate(cells)) => {
            boards::lights(board, cells, Mark::Certificate, most)
        }
        (Puzzle::Lights(_), _) => Picture::default(),
    }
}

fn for_terminal(puzzle: &Puzzle, plan: &Plan, colours: ColorChoice) -> String {
    terminal::draw(&lay_out(puzzle, plan, TERMINAL_SIDE), colours != ColorChoice::Never)
}

pub fn for_stdout(puzzle: &Puzzle, plan: &Plan) -> String {
    for_terminal(puzzle, plan, AutoStream::auto(io::stdout()).current_choice())
}

/// Draws what was asked for. Beside JSON, the terminal's picture goes to standard error.
pub fn present(args: &PictureArgs, puzzle: &Puzzle, plan: &Plan, beside_json: bool) -> Result<()> {
    if args.show && beside_json {
        say(for_terminal(puzzle, plan, AutoStream::auto(io::stderr()).current_choice()).trim_end());
    } else if args.show {
        print(|out| write!(out, "\n{}", for_stdout(puzzle, plan)))?;
    }
    let Some(path) = &args.svg else { return Ok(()) };
    let mut staged = Staged::default();
    staged.add(path, |out| writeln!(out, "{}", svg::draw(&lay_out(puzzle, plan, SVG_SIDE))))?;
    staged.commit()
}
