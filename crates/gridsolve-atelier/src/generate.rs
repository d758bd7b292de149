//! Seeded workshops, in families that stress different mistakes and bounds.

use std::ops::RangeInclusive;

use grid_core::{Rng, Turns, families};

use crate::Colour::{Green, Red, White, Yellow};
use crate::{Colour, Ingredient, PuzzleError, Rules, Workshop};

families! {
    /// Every effect and every colour is equally likely.
    Random = "random",
    /// Effects come from a few neighbouring values.
    Narrow = "narrow",
    /// Only one or two colours, white perhaps among them.
    FewColours = "few-colours",
    /// Mostly large effects of both signs, so that clamping decides the score.
    Saturating = "saturating",
    /// Some ingredients only raise quality and others only paint, so that order decides.
    OrderDependent = "order-dependent",
    /// Most cells are white.
    WhiteHeavy = "white-heavy",
    /// Most effects are negative, so that every pick does harm.
    Harmful = "harmful",
    /// One ingredient, copied at random turns.
    Copies = "copies",
    /// Every cell is white, so the answer is 0.
    AllWhite = "all-white",
    /// Every effect is 9.
    AllSaturated = "all-saturated",
    /// Weak ingredients, and one that is all red nines.
    Outlier = "outlier",
    /// Nearly all red nines, for the largest answers.
    Rich = "rich",
    /// Half of each ingredient adds 1 in red and the rest does nothing, so that very many plans tie.
    Ties = "ties",
    /// Shuffles of one ingredient whose colours do harm and whose gains are white. No bound bites on
    /// it, and it is the slowest input that is known.
    Stubborn = "stubborn",
    /// Three ingredients that are best in an order whose second step lowers the score. The others harm.
    Sacrifice = "sacrifice",
}

/// Makes a workshop of `count` ingredients. The same arguments give the same one on every platform.
///
/// # Errors
/// If `count` is below the number of picks or over [`Workshop::MAX_INGREDIENTS`].
pub fn generate(
    family: Family,
    count: usize,
    rules: Rules,
    seed: u64,
) -> Result<Workshop, PuzzleError> {
    rules.admit(count)?;
    let rng = &mut Rng::new(seed);
    let span = |effects: RangeInclusive<i8>| effects.collect::<Vec<_>>();
    let mut effects = span(-9..=9);
    let mut colours = Colour::ALL.to_vec();
    match family {
        Family::Random
        | Family::Copies
        | Family::OrderDependent
        | Family::Ties
        | Family::Stubborn => {}
        Family::Narrow => {
            let lowest = rng.below(10) as i8 - 3;
            effects = span(lowest..=lowest + rng.range(1..=3) as i8);
        }
        Family::FewColours => colours = vec![rng.pick(&colours[..4]), rng.pick(&colours)],
        Family::Saturating => effects = vec![-9, -8, -1, 1, 7, 8, 9, 9],
        Family::WhiteHeavy => colours.extend([White; 15]),
        Family::Harmful => effects = span(-9..=rng.range(0..=4) as i8),
        Family::Sacrifice => effects = span(-9..=0),
        Family::AllWhite => colours = vec![White],
        Family::AllSaturated => effects = vec![9],
        Family::Outlier => effects = span(-3..=3),
        Family::Rich => {
            effects.extend([9; 150]);
            colours.extend([Red; 40]);
        }
    }
    let draw = |rng: &mut Rng, effects: &[i8], colours: &[Colour]| {
        Ingredient::from_fn(|_| (rng.pick(effects), rng.pick(colours)))
    };
    let mut ingredients: Vec<Ingredient> = Vec::with_capacity(count);
    for _ in 0..count {
        ingredients.push(match (family, ingredients.first()) {
            (Family::Copies, Some(original)) => original.rotated(rng.pick(&Turns::ALL)),
            (Family::Ties, _) => shuffled(rng, [(1, Red), (0, White)].repeat(8)),
            (Family::Stubborn, _) => {
                let whites = [-5, -4, 0, 0, 0, 2, 2, 2, 2, 2].map(|effect| (effect, White));
                let greens = [-7, -2, -2, -2].map(|effect| (effect, Green));
                shuffled(rng, [&whites[..], &greens, &[(1, Yellow), (7, Red)]].concat())
            }
            (Family::OrderDependent, _) => match rng.below(3) {
                0 => draw(rng, &span(3..=9), &colours[2..]),
                1 => draw(rng, &span(-4..=1), &colours[..2]),
                _ => draw(rng, &effects, &colours),
            },
            _ => draw(rng, &effects, &colours),
        });
    }
    if family == Family::Outlier {
        ingredients[rng.below(count)] = draw(rng, &[9], &[Red]);
    }
    if family == Family::Sacrifice {
        // The first must meet an empty kiln. The second paints its middle yellow, wherever it
        // stands, and the third paints all red again.
        let is_middle = |at: usize| (1..=2).contains(&at);
        let first = Ingredient::from_fn(|pos| match is_middle(pos.row) && is_middle(pos.col) {
            true => (rng.pick(&span(4..=7)), Red),
            false => (rng.pick(&span(-9..=-1)), Red),
        });
        let steps = [first, draw(rng, &[1, 2], &[Yellow]), draw(rng, &[0], &[Red])];
        ingredients.splice(..count.min(steps.len()), steps.into_iter().take(count));
        rng.shuffle(&mut ingredients);
    }
    Ok(Workshop { ingredients, rules })
}

fn shuffled(rng: &mut Rng, mut cells: Vec<(i8, Colour)>) -> Ingredient {
    rng.shuffle(&mut cells);
    Ingredient::from_fn(|pos| cells[4 * pos.row + pos.col])
}
