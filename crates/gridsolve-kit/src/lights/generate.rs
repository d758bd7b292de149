//! Makes boards, levels and packs from the options.

use grid_core::{BitGrid, Rng};
use gridsolve_lights::{
    Board, Cells, Family, GenerateError, Level, generate, generate_with_presses_under,
};

use super::{Lights, rules};
use crate::{Error, Extent, Recipe};

/// The judge's largest.
const USUAL_SIDE: usize = 18;
const USUAL_HEXAGON: usize = 4;

/// A puzzle with the recipe's shape and rules.
pub(super) fn blank(
    recipe: &Recipe<Lights>,
    usual_side: usize,
    seed: u64,
) -> Result<Lights, Error> {
    let setup = &recipe.setup;
    let mut rng = Rng::new(!seed);
    let mut is_hole = |percent: u8| rng.chance(percent.into(), 100);
    if let Some(like) = &recipe.like {
        return Ok(like.clone());
    } else if rules::suit_a_board(setup)? {
        let target = setup.target.as_ref().and_then(|target| {
            if let Lights::Board(board, _) = target { Some(board) } else { None }
        });
        let size = match (recipe.size, target) {
            (None, Some(target)) => target.size(),
            (size, _) => size.unwrap_or(Extent(usual_side, None)).size()?,
        };
        let drawn = recipe.holes.map(|percent| BitGrid::from_fn(size, |_| is_hole(percent)));
        let mut board = Board::new(BitGrid::new(size));
        if let Some(holes) =
            drawn.or(target.filter(|target| target.size() == size).and_then(Board::holes).cloned())
        {
            board = board.with_holes(holes)?;
        }
        return Ok(Lights::board(board.with_rules(rules::board_rules(setup)?)?));
    } else if let (None, Some(target)) = (recipe.size, &setup.target) {
        return rules::level(target.as_level()?.arrange(&[]), setup);
    }
    let lengths = match (setup.settings.hex, recipe.size) {
        (false, size) => size
            .unwrap_or(Extent(usual_side, None))
            .size()
            .map(|size| vec![size.cols(); size.rows()])?,
        (true, Some(Extent(_, Some(_)))) => {
            return Err(Error::naming("--size for --hex is one number, the hexagon's side"));
        }
        (true, size) => {
            let side = size.unwrap_or(Extent(USUAL_HEXAGON, None)).size()?.rows();
            (0..2 * side - 1).map(|row| 2 * side - 1 - row.abs_diff(side - 1)).collect()
        }
    };
    if lengths.iter().sum::<usize>() > Level::MAX_CELLS {
        return Err(Error::new(
            "a board with more colours, hexagons or the uniform goal is limited to 4,194,304 cells",
        ));
    }
    let row = |&length: &usize| {
        (0..length)
            .map(|_| (!recipe.holes.is_some_and(&mut is_hole)).then_some(0))
            .collect::<Vec<_>>()
    };
    rules::level(Cells::from_rows(lengths.iter().map(row)), setup)
}

pub(super) fn one(recipe: &Recipe<Lights>, family: Family, seed: u64) -> Result<Lights, Error> {
    let from_pack = || Ok(pack(recipe, 1, seed)?.remove(0));
    match (blank(recipe, USUAL_SIDE, seed)?, &recipe.presses) {
        (Lights::Board(like, _), None) => Ok(Lights::board(generate(family, &like, seed)?)),
        (Lights::Level(like), None) => Ok(Lights::Level(like.generate(family, seed)?)),
        (Lights::Level(_), Some(_)) => from_pack(),
        (Lights::Board(like, _), Some(presses)) => {
            match generate_with_presses_under(&like, *presses.start(), seed, &recipe.options) {
                // On a board that may be small enough to survey, a pack can say whether there is any.
                Err(GenerateError::NotFound { .. }) if like.size().cells() <= 1 << 10 => {
                    from_pack()
                }
                made => Ok(Lights::board(made?)),
            }
        }
    }
}

pub(super) fn pack(recipe: &Recipe<Lights>, count: usize, seed: u64) -> Result<Vec<Lights>, Error> {
    let presses = recipe.presses.clone().ok_or_else(|| Error::naming("a pack needs --presses"))?;
    let levels =
        blank(recipe, USUAL_SIDE, seed)?.as_level()?.pack(presses, count, seed, &recipe.options)?;
    Ok(levels.into_iter().map(Lights::from).collect())
}
