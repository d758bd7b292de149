//! Puts a board's text together with the rule options, and prints it again.

use std::io::{self, Write};

use grid_core::text::Lines;
use grid_core::{BitGrid, row};
use gridsolve_lights::{Board, Cells, Goal, Level, Rules, Wiring};

use super::{Lights, like, options};
use crate::input::Json;
use crate::{Error, Setup};

/// Whether the options keep to what a board can do.
pub(super) fn suit_a_board(setup: &Setup<Lights>) -> Result<bool, Error> {
    let settings = &setup.settings;
    let has_more_colours = options::colours(settings) != 2;
    if has_more_colours && settings.has("--lit") {
        return Err(Error::naming("--lit is for two colours; with more, the cells are numbers"));
    }
    Ok(!(has_more_colours || settings.has("--hex") || settings.has("--uniform")))
}

fn moves(setup: &Setup<Lights>) -> Rules {
    Rules::default()
        .with_wrap(setup.settings.has("--wrap"))
        .with_press(options::press(&setup.settings))
}

/// The colour of a target that is one cell, which stands for every cell.
pub(super) fn sole_colour(target: &Lights) -> Option<u8> {
    match target {
        Lights::Board(board, _) if board.size().cells() > 1 => None,
        _ => <[u8; 1]>::try_from(target.as_level().ok()?.lights()).ok().map(|[colour]| colour),
    }
}

pub(super) fn board(board: Board, setup: &Setup<Lights>) -> Result<Lights, Error> {
    let rules = match setup.target.as_ref().map(|target| (target, sole_colour(target))) {
        None | Some((_, Some(0))) => moves(setup),
        Some((Lights::Board(target, _), None)) => moves(setup).with_target(target),
        Some((Lights::Board(..), Some(_))) => {
            let all_lit = Board::new(BitGrid::filled(board.size()));
            moves(setup).with_target(&match board.holes() {
                Some(holes) => all_lit.with_holes(holes.clone())?,
                None => all_lit,
            })
        }
        Some((Lights::Level(_), _)) => {
            return Err(Error::new("the target is a level under other rules than the board's"));
        }
    };
    Ok(Lights::board(board.with_rules(rules)?))
}

pub(super) fn level(cells: Cells, setup: &Setup<Lights>) -> Result<Lights, Error> {
    let settings = &setup.settings;
    let wiring = if settings.has("--hex") {
        Wiring::Hex
    } else {
        Wiring::Grid { wrap: settings.has("--wrap"), press: options::press(settings) }
    };
    let goal = match &setup.target {
        Some(target) => Goal::Target(match sole_colour(target) {
            Some(colour) => filled(&cells, colour),
            None => target.as_level()?.cells(),
        }),
        None if settings.has("--uniform") => Goal::Uniform,
        None => Goal::Dark,
    };
    Ok(Level::new(cells, options::colours(settings), wiring, goal)?.into())
}

fn filled(cells: &Cells, colour: u8) -> Cells {
    let rows = cells.rows().map(|row| row.iter().map(move |cell| cell.and(Some(colour))));
    if cells.is_list() { Cells::list(rows.flatten()) } else { Cells::from_rows(rows) }
}

pub(super) fn read(lines: &mut Lines, setup: &Setup<Lights>) -> Result<Lights, Error> {
    let settings = &setup.settings;
    let lit = options::lit(settings);
    if let Some(like) = &setup.like {
        return like::read(lines, like, lit);
    } else if !suit_a_board(setup)? {
        return level(
            Cells::read_next(lines, options::colours(settings), lit, settings.has("--hex"))?,
            setup,
        );
    }
    board(Board::read_next(lines, lit, &moves(setup))?, setup)
}

pub(super) fn of_bits(cells: BitGrid, setup: &Setup<Lights>) -> Result<Lights, Error> {
    if setup.settings.has("--lit") {
        return Err(Error::naming("--lit is for a board of symbols"));
    } else if setup.like.is_none() && suit_a_board(setup)? {
        return board(Board::new(cells), setup);
    }
    let size = cells.size();
    let row = |words| (0..size.cols()).map(move |col| u8::from(row::bit(words, col)));
    let cells = Cells::from_rows((0..size.rows()).map(|at| row(cells.row(at))));
    match &setup.like {
        Some(like) => Ok(like::fit(&cells, &*like.as_level()?).map_err(Error::new)?.into()),
        None => level(cells, setup),
    }
}

/// A bare list of rows is just a board, and takes the options as text does.
pub(super) fn read_level(json: &mut Json, setup: &Setup<Lights>) -> Result<Lights, Error> {
    if let Some(like) = &setup.like {
        return like::read_value(json, like, options::lit(&setup.settings));
    } else if json.rest().starts_with('{') {
        let Some(option) = setup.rules().next() else {
            return Ok(json.take::<Level>()?.into());
        };
        let clash = Error::naming(format_args!("; {option} cannot go with it"));
        return Err(Error::from(json.error_here("a level holds its own rules")).then(&clash));
    }
    suit_a_board(setup)?;
    let colours = options::colours(&setup.settings);
    let lit = options::lit(&setup.settings);
    level(json.take_with(|from| Cells::deserialize_in(from, colours, lit))?, setup)
}

/// Text cannot hold a wiring, costs or limits, so a level with those is printed whole.
pub(super) fn write(lights: &Lights, lit: Option<char>, out: &mut dyn Write) -> io::Result<()> {
    let (size, rows) = match lights {
        Lights::Board(board, _) if lit.is_none() => return write!(out, "{board}"),
        Lights::Board(board, _) => board
            .to_string()
            .split_once('\n')
            .map(|(size, rows)| (format!("{size}\n"), rows.to_owned()))
            .unwrap_or_default(),
        Lights::Level(level) => {
            let cells = level.cells();
            let is_plain = !level.is_priced();
            match level.wiring() {
                Wiring::Grid { .. } if is_plain => {
                    (format!("{} x {}\n", cells.rows().len(), cells.widest()), cells.to_string())
                }
                Wiring::Hex if is_plain => (String::new(), centred(&cells)),
                _ => return writeln!(out, "{}", serde_json::to_string(level)?),
            }
        }
    };
    let symbol = |c| match (c, lit) {
        ('1', Some(lit)) => lit,
        ('0', Some('.')) => '#',
        ('0', Some(_)) => '.',
        _ => c,
    };
    write!(out, "{size}{}", rows.chars().map(symbol).collect::<String>())
}

pub(super) fn centred(cells: &Cells) -> String {
    let widest = cells.widest();
    let indented =
        |(row, line): (&[_], &str)| format!("{}{line}\n", " ".repeat(widest - row.len()));
    cells.rows().zip(cells.to_string().lines()).map(indented).collect()
}
