//! Reads boards that hold only their lights, and take all rules from `--like`.

use grid_core::text::Lines;
use gridsolve_lights::{Board, Cells, Level, Wiring};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::Lights;
use crate::Error;
use crate::input::Json;

/// A level that leaves its rules to another.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OnlyLights {
    lights: Box<RawValue>,
    name: Option<String>,
    #[serde(rename = "meta")]
    _meta: Option<IgnoredAny>,
}

/// How many cells a board has, where each of several is one line.
pub(super) fn cells_of_a_line(like: &Lights) -> Option<usize> {
    let Lights::Level(level) = like else { return None };
    matches!(level.wiring(), Wiring::Buttons(_)).then(|| level.lights().len())
}

pub(super) fn read(lines: &mut Lines, like: &Lights, lit: Option<char>) -> Result<Lights, Error> {
    let level = match like {
        Lights::Board(like, _) => return read_board(lines, like, lit),
        Lights::Level(level) => level,
    };
    let colours = level.colours();
    if cells_of_a_line(like).is_some() && (lines.has_several() || level.cells().is_list()) {
        return Ok(Lights::Level(Cells::read_line(lines, colours, lit, |cells| {
            fit(&cells, level)
        })?));
    }
    let cells = Cells::read_next(lines, colours, lit, *level.wiring() == Wiring::Hex)?;
    fit(&cells, level).map(Lights::Level).map_err(Error::new)
}

fn read_board(lines: &mut Lines, like: &Board, lit: Option<char>) -> Result<Lights, Error> {
    let board = Board::read_next(lines, lit, like.rules())?;
    if board.size() != like.size() || board.holes() != like.holes() {
        return Err(Error::naming(format_args!(
            "found a {} board, expected the {} of --like, with its holes",
            board.size(),
            like.size()
        )));
    }
    Ok(Lights::board(board.with_rules(like.rules().clone())?))
}

pub(super) fn read_value(
    json: &mut Json,
    like: &Lights,
    lit: Option<char>,
) -> Result<Lights, Error> {
    let like = like.as_level()?;
    let colours = like.colours();
    let start = json.place();
    let (cells, name) = if json.rest().starts_with('{') {
        let advised = |error| {
            Error::from(error).then(&Error::naming("; beside --like, a level holds no rules"))
        };
        let OnlyLights { lights, name, .. } = json.take().map_err(advised)?;
        (Cells::deserialize_in(&*lights, colours, lit).map_err(|error| error.to_string()), name)
    } else {
        (Ok(json.take_with(|from| Cells::deserialize_in(from, colours, lit))?), None)
    };
    let level =
        cells.and_then(|cells| fit(&cells, &like)).map_err(|why| json.error_at(start, &why))?;
    Ok(name.into_iter().fold(level, Level::with_name).into())
}

/// The cells stand as the lights of `like` do, or are one row with a number for each of them.
pub(super) fn fit(cells: &Cells, like: &Level) -> Result<Level, String> {
    let fitted = |cells: &Cells| {
        like.with_lights(cells, like.goal().clone()).map_err(|error| error.to_string())
    };
    let is_flat = cells.rows().len() == 1 && cells.rows().flatten().all(Option::is_some);
    if !is_flat {
        let has_its_shape = cells.positions().eq(like.cells().positions());
        let misfit =
            "the board's cells and holes do not stand as those of the level that it is to be like";
        return if has_its_shape { fitted(cells) } else { Err(misfit.into()) };
    }
    let values: Vec<u8> = cells.values().collect();
    match (values.len(), like.lights().len()) {
        (found, expected) if found == expected => fitted(&like.arrange(&values)),
        (found, expected) if found == expected + 1 => Err(format!(
            "found {found} lights, expected {expected}; if the first is an index, remove it"
        )),
        (found, expected) => Err(format!("found {found} lights, expected {expected}")),
    }
}
