//! Makes boards, levels and packs from the options.

use grid_core::{BitGrid, Rng, Run, Stopped};
use gridsolve_lights::{
    Board, Cells, Family, GenerateError, Level, PackOrder, generate, generate_with_presses_under,
};

use super::{Lights, rules};

use crate::{Ask, Error, Extent, Made, Puzzle, Recipe, seed_of};

/// The judge's largest.
const USUAL_SIDE: usize = 18;
const USUAL_HEXAGON: usize = 4;
/// Of the answers that have too few levels.
const MOST_NAMED: usize = 12;
const DRAWS_FOR_A_UNIQUE: u64 = 1000;

/// A puzzle with the recipe's shape and rules.
pub(super) fn blank(
    recipe: &Recipe<Lights>,
    usual_side: usize,
    seed: u64,
) -> Result<Lights, Error> {
    let setup = &recipe.setup;
    let mut rng = Rng::new(!seed);
    let mut is_hole = |percent: u8| rng.chance(percent.into(), 100);
    let pattern = setup.target.as_ref().filter(|target| rules::sole_colour(target).is_none());
    if let Some(like) = &setup.like {
        return Ok(like.clone());
    } else if rules::suit_a_board(setup)? {
        let target = match pattern {
            Some(Lights::Board(board, _)) => Some(board),
            _ => None,
        };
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
        return rules::board(board, setup);
    } else if let (None, Some(target)) = (recipe.size, pattern) {
        return rules::level(target.as_level()?.arrange(&[]), setup);
    }
    let lengths = match (setup.settings.has("--hex"), recipe.size) {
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
    if !recipe.setup.settings.has("--unique") {
        return any(recipe, family, seed);
    } else if recipe.presses.is_some() {
        return from_pack(recipe, seed);
    }
    for draw in 0..DRAWS_FOR_A_UNIQUE {
        let lights = any(recipe, family, if draw == 0 { seed } else { seed_of(seed, draw) })?;
        let report = lights.solve(&recipe.options, Ask::BestAndCount)?;
        match report.best_plans {
            Some(1) if report.answer > 0 => return Ok(lights),
            Some(_) => Run::new(&recipe.options).check()?,
            None => {
                return Err(Error::naming(
                    "--unique needs rules under which the plans can be counted",
                ));
            }
        }
    }
    Err(Error::naming(
        "--unique found no unsolved level of this family with exactly one shortest plan",
    ))
}

fn from_pack(recipe: &Recipe<Lights>, seed: u64) -> Result<Lights, Error> {
    Ok(pack(recipe, 1, seed, &mut |_| ())?.puzzles.pop().ok_or(GenerateError::Stopped(Stopped))?)
}

fn any(recipe: &Recipe<Lights>, family: Family, seed: u64) -> Result<Lights, Error> {
    match (blank(recipe, USUAL_SIDE, seed)?, &recipe.presses) {
        (Lights::Board(like, _), None) => Ok(Lights::board(generate(family, &like, seed)?)),
        (Lights::Level(like), None) => Ok(Lights::Level(like.generate(family, seed)?)),
        (Lights::Level(_), Some(_)) => from_pack(recipe, seed),
        (Lights::Board(like, _), Some(presses)) => {
            match generate_with_presses_under(&like, *presses.start(), seed, &recipe.options) {
                // On a board that may be small enough to survey, a pack can say whether there is any.
                Err(GenerateError::NotFound { .. }) if like.size().cells() <= 1 << 10 => {
                    from_pack(recipe, seed)
                }
                made => Ok(Lights::board(made?)),
            }
        }
    }
}

pub(super) fn pack(
    recipe: &Recipe<Lights>,
    count: usize,
    seed: u64,
    on_level: &mut dyn FnMut(usize),
) -> Result<Made<Lights>, Error> {
    let presses = recipe.presses.clone().ok_or_else(|| Error::naming("a pack needs --presses"))?;
    let is_unique = recipe.setup.settings.has("--unique");
    let order = PackOrder::new(presses, count).seed(seed).unique(is_unique);
    let pack = blank(recipe, USUAL_SIDE, seed)?.as_level()?.fill_pack(
        &order,
        &recipe.options,
        on_level,
    )?;
    let kind =
        if is_unique { "different levels with one shortest plan" } else { "different levels" };
    let scarce = |(answer, found)| format!("{found} with the answer {answer}");
    let mut scarce: Vec<String> = pack.ran_out.iter().take(MOST_NAMED).map(scarce).collect();
    let unnamed = pack.ran_out.len() - scarce.len();
    scarce.extend((unnamed > 0).then(|| format!("and too few with {unnamed} more answers")));
    let scarce = scarce.join(", ");
    let shortage = format!("of {kind}, there were only {scarce}");
    let notes = match pack.levels.len() {
        _ if pack.ran_out.is_empty() => Vec::new(),
        _ if pack.was_stopped => vec![shortage],
        0 => return Err(Error::new(shortage)),
        made if made < count => vec![format!("{shortage}; so the pack has {made} and not {count}")],
        _ => vec![format!("{shortage}; the other answers make up for them")],
    };
    Ok(Made {
        puzzles: pack.levels.into_iter().map(Lights::from).collect(),
        notes,
        was_stopped: pack.was_stopped,
    })
}
