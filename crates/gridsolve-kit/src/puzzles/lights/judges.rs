//! The judges of Lights Out and of its sisters. The forms are from the problems' statements.

mod dials;
mod flip;
mod graph;
mod grid;
mod machine;
mod outputs;
mod row;
mod switches;

use std::ops::RangeInclusive;

use grid::{Grid, Header, Promise};
use grid_core::text::Line;
use grid_core::{ReadError, ReadErrorKind};
use gridsolve_lights::{Goal, Level, Press, Wiring};

use super::Lights;
use crate::judge::{About, Form, Framing, Judge, Output};
use crate::puzzles::advent;

const SPACED: Grid = Grid {
    header: Header::Side,
    symbols: "01",
    is_spaced: true,
    wiring: |_, _| Wiring::default(),
    is_uniform: false,
    promise: Promise::Nothing,
    takes_any_plan: false,
    explain: |_, _| None,
};
const TEN_BY_TEN: Grid =
    Grid { header: Header::Fixed(10, 10), symbols: "#O", is_spaced: false, ..SPACED };

const CLOCKS: Grid =
    Grid { header: Header::Fixed(3, 3), symbols: "0123", wiring: clocks, ..SPACED };

pub(super) const ALL: &[Judge<Lights>] = &[
    judge(
        About::new(
            "14927",
            "Baekjoon 14927, with a size and spaced 0 and 1",
            "sizes from 2 to 18, square and without holes",
        ),
        2..=18,
        Framing::One,
        &SPACED,
        Output::Answer("-1"),
    ),
    judge(
        About::new(
            "14939",
            "Baekjoon 14939, ten rows of O and #",
            "only size 10, square and without holes",
        ),
        10..=10,
        Framing::One,
        &TEN_BY_TEN,
        Output::Answer("-1"),
    ),
    judge(
        About::new(
            "uva10309",
            "UVa 10309, Turn the Lights Off",
            "named boards of 10x10, until `end`",
        ),
        10..=10,
        Framing::NamedUntil("end"),
        &TEN_BY_TEN,
        Output::Exactly(|solved| format!("{} {}\n", solved.case.name, solved.report.answer)),
    ),
    judge(
        About::new("poj1222", "POJ 1222, Extended Lights Out", "any number of boards of 5x6"),
        6..=6,
        Framing::Counted(1_000_000),
        &Grid { header: Header::Fixed(5, 6), ..SPACED },
        Output::Exactly(|solved| format!("PUZZLE #{}\n{}", solved.number, outputs::rows(solved))),
    ),
    judge(
        About::new("poj3279", "POJ 3279, Fliptile", "sides from 1 to 15"),
        1..=15,
        Framing::One,
        &Grid { header: Header::Sides, explain: outputs::explain_rows, ..SPACED },
        Output::Exactly(outputs::rows),
    ),
    judge(
        About::new("poj1753", "POJ 1753, Flip Game", "only size 4"),
        4..=4,
        Framing::One,
        &Grid {
            header: Header::Fixed(4, 4),
            symbols: "wb",
            is_spaced: false,
            is_uniform: true,
            ..SPACED
        },
        Output::Answer("Impossible"),
    ),
    judge(
        About::new(
            "poj1681",
            "POJ 1681, Painter's Problem",
            "up to 20 squares of sizes from 1 to 15",
        ),
        1..=15,
        Framing::Counted(20),
        &Grid { symbols: "yw", is_spaced: false, ..SPACED },
        Output::Answer("inf"),
    ),
    judge(
        About::new(
            "poj2965",
            "POJ 2965, The Pilots Brothers' refrigerator",
            "only size 4, with at least one `+`",
        ),
        4..=4,
        Framing::One,
        &Grid {
            header: Header::Fixed(4, 4),
            symbols: "-+",
            is_spaced: false,
            promise: Promise::Unsolved,
            wiring: |_, _| Wiring::Grid { wrap: false, press: Press::LINES },
            ..SPACED
        },
        Output::Replayed(outputs::places, |solved, words| {
            outputs::replay_places(solved, words, true)
        }),
    ),
    flip_five("flipfive", "Kattis, Flip Five"),
    flip_five("10472", "Baekjoon 10472, the same as flipfive"),
    judge(
        About::new("poj3185", "POJ 3185, The Water Bowls", "one solvable row of size 20"),
        20..=20,
        Framing::One,
        &Grid { header: Header::Fixed(1, 20), promise: Promise::Solvable, ..SPACED },
        Output::Answer("-1"),
    ),
    judge(
        About::new("2138", "Baekjoon 2138, lights in a row", "2 to 100,000 lights"),
        2..=100_000,
        Framing::One,
        &row::Row,
        Output::Answer("-1"),
    ),
    judge(
        About::new(
            "5998",
            "Baekjoon 5998, USACO's Lights",
            "up to 35 lights, with 1 to 595 different links",
        ),
        2..=35,
        Framing::One,
        &graph::Graph,
        Output::Answer("-1"),
    ),
    judge(
        About::new("poj1166", "POJ 1166, The Clocks", "only size 3, with numbers from 0 to 3"),
        3..=3,
        Framing::One,
        &CLOCKS,
        Output::Exactly(outputs::moves),
    ),
    judge(
        About::new(
            "usaco-clocks",
            "USACO Training, The Clocks",
            "only size 3, with the times 3, 6, 9 and 12",
        ),
        3..=3,
        Framing::One,
        &dials::Dials(CLOCKS),
        Output::Exactly(outputs::moves),
    ),
    judge(
        About::new("poj1830", "POJ 1830, the switches", "any number of cases of 1 to 28 switches"),
        1..=28,
        Framing::Counted(1_000_000),
        &switches::Switches,
        Output::Exactly(switches::ways),
    ),
    judge(
        About::new(
            "hdu5755",
            "HDU 5755, Gambler Bo",
            "up to 10 solvable boards with sides from 1 to 30",
        ),
        1..=30,
        Framing::Counted(10),
        &Grid {
            header: Header::Sides,
            symbols: "012",
            wiring: own_cell_twice,
            promise: Promise::Solvable,
            takes_any_plan: true,
            ..SPACED
        },
        Output::Replayed(outputs::places, |solved, words| {
            outputs::replay_places(solved, words, false)
        }),
    ),
    judge(
        advent::about("aoc2025-10", "Advent of Code 2025, day 10, part 1"),
        advent::SIZES,
        Framing::ToTheEnd,
        &machine::Machine,
        Output::Sum,
    ),
    judge(
        About {
            has_tests: false,
            ..About::new(
                "flip",
                "Simon Tatham's Flip, a game id",
                "an id of up to 1 MiB on each line, only to solve or check",
            )
        },
        1..=2047,
        Framing::ToTheEnd,
        &flip::GameId,
        Output::Answer("-1"),
    ),
];

const fn judge(
    about: About,
    sizes: RangeInclusive<usize>,
    framing: Framing,
    form: &'static dyn Form<Lights>,
    output: Output<Lights>,
) -> Judge<Lights> {
    Judge { about, sizes, framing, form, output }
}

const fn flip_five(name: &'static str, problem: &'static str) -> Judge<Lights> {
    judge(
        About::new(name, problem, "up to 50 boards of 3x3"),
        3..=3,
        Framing::Counted(50),
        &Grid { header: Header::Fixed(3, 3), symbols: ".*", is_spaced: false, ..SPACED },
        Output::Answer("-1"),
    )
}

fn clocks(_: usize, _: usize) -> Wiring {
    let moves = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];
    Wiring::Buttons(
        moves.map(|dials| dials.bytes().map(|dial| usize::from(dial - b'A')).collect()).into(),
    )
}

fn own_cell_twice(rows: usize, cols: usize) -> Wiring {
    let Ok(size) = grid_core::Size::new(rows, cols) else { return Wiring::default() };
    let lights = |pos| {
        [pos, pos]
            .into_iter()
            .chain(size.neighbours(pos))
            .map(|pos| pos.row * cols + pos.col)
            .collect()
    };
    Wiring::Buttons(size.positions().map(lights).collect())
}

/// A level in two colours from a judge's `line`, which is at fault if it is past a limit.
fn wired(
    line: &Line,
    lights: gridsolve_lights::Cells,
    buttons: Vec<Vec<usize>>,
    goal: Goal,
) -> Result<Level, ReadError> {
    Level::new(lights, 2, Wiring::Buttons(buttons), goal)
        .map_err(|error| line.fault(ReadErrorKind::Limit, 1, error))
}

/// Refuses a case that begins on `line` unless it can be solved.
fn expect_solvable(level: &Level, line: u64) -> Result<(), ReadError> {
    let (kind, why) = match level.is_solvable() {
        Ok(true) => return Ok(()),
        Ok(false) => (ReadErrorKind::Impossible, crate::judge::UNSOLVABLE.into()),
        Err(error) => (ReadErrorKind::Limit, error.to_string()),
    };
    Err(ReadError::new(kind, line, 1, "", why))
}

/// The number of lights.
fn count(lights: &Lights) -> usize {
    lights.as_level().map_or(0, |level| level.lights().len())
}

/// The one number of a recipe's size, which must be one of `sides`.
fn side(
    recipe: &crate::Recipe<Lights>,
    sides: RangeInclusive<usize>,
) -> Result<usize, crate::Error> {
    match recipe.size {
        Some(crate::Extent(count, None)) if sides.contains(&count) && recipe.holes.is_none() => {
            Ok(count)
        }
        _ => Err(crate::Error::naming(format_args!(
            "that --judge takes no holes, and a --size of one number from {} to {}",
            sides.start(),
            sides.end()
        ))),
    }
}

/// Like [`side`], for a judge whose wiring is drawn with its lights.
fn uncounted_side(
    recipe: &crate::Recipe<Lights>,
    sides: RangeInclusive<usize>,
) -> Result<usize, crate::Error> {
    let count = side(recipe, sides)?;
    if recipe.presses.is_some() {
        return Err(crate::Error::naming(
            "that --judge draws its own wiring, so it takes no --presses",
        ));
    }
    Ok(count)
}
