//! The puzzle: ingredients, and the rules that they are used under.

use crate::{Colour, Ingredient};

/// Why values do not make a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// An effect is out of range.
    #[error("an effect of {0} is outside -9 to 9")]
    Effect(i8),
    /// The number of picks is out of range.
    #[error("{0} picks are outside the limit of 1 to 5")]
    Picks(usize),
    /// A weight is out of range.
    #[error("a weight of {0} is outside the limit of 0 to 100")]
    Weight(u32),
    /// There are more than [`Workshop::MAX_INGREDIENTS`].
    #[error("the number of ingredients is past the limit of 10,000")]
    TooManyIngredients,
    /// There are fewer ingredients than picks.
    #[error("too few ingredients: found {ingredients}, expected at least {picks} to pick from")]
    TooFewIngredients {
        /// How many there are.
        ingredients: usize,
        /// How many a plan needs.
        picks: usize,
    },
}

/// How many ingredients go in, and what the colours are worth. The default is the judge's.
///
/// ```
/// use gridsolve_atelier::{Colour, Rules};
///
/// let rules = Rules::default().with_picks(5)?.with_weights([1, 1, 0, 10])?;
/// assert_eq!(rules.weight(Colour::Yellow), 10);
/// # Ok::<(), gridsolve_atelier::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    picks: usize,
    weights: [u32; 4],
}

pub(crate) const MAX_PICKS: usize = 5;

impl Default for Rules {
    fn default() -> Self {
        Self { picks: 3, weights: [7, 5, 3, 2] }
    }
}

impl Rules {
    /// Sets the number of ingredients that go in.
    ///
    /// # Errors
    /// [`PuzzleError::Picks`] outside 1..=5.
    pub fn with_picks(self, picks: usize) -> Result<Self, PuzzleError> {
        match picks {
            1..=MAX_PICKS => Ok(Self { picks, ..self }),
            _ => Err(PuzzleError::Picks(picks)),
        }
    }

    /// Sets the worth of red, blue, green and yellow.
    ///
    /// # Errors
    /// [`PuzzleError::Weight`] for one over 100.
    pub fn with_weights(self, weights: [u32; 4]) -> Result<Self, PuzzleError> {
        match weights.into_iter().find(|&weight| weight > 100) {
            Some(weight) => Err(PuzzleError::Weight(weight)),
            None => Ok(Self { weights, ..self }),
        }
    }

    /// The number of ingredients that go in.
    pub const fn picks(&self) -> usize {
        self.picks
    }

    /// What one point of quality in this colour scores.
    #[inline]
    pub fn weight(&self, colour: Colour) -> u32 {
        self.weights.get(colour as usize).copied().unwrap_or(0)
    }

    pub(crate) fn admit(&self, ingredients: usize) -> Result<(), PuzzleError> {
        if ingredients > Workshop::MAX_INGREDIENTS {
            Err(PuzzleError::TooManyIngredients)
        } else if ingredients < self.picks {
            Err(PuzzleError::TooFewIngredients { ingredients, picks: self.picks })
        } else {
            Ok(())
        }
    }
}

/// A puzzle: the ingredients to choose from, and the rules.
///
/// It parses from the judge's text, and `Display` prints that text, which does not hold the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Workshop {
    pub(crate) ingredients: Vec<Ingredient>,
    pub(crate) rules: Rules,
}

impl Workshop {
    /// The most ingredients that a workshop holds.
    pub const MAX_INGREDIENTS: usize = 10_000;

    /// A workshop with these ingredients.
    ///
    /// # Errors
    /// If there are fewer ingredients than picks, or more than [`Self::MAX_INGREDIENTS`].
    pub fn new(ingredients: Vec<Ingredient>, rules: Rules) -> Result<Self, PuzzleError> {
        rules.admit(ingredients.len())?;
        Ok(Self { ingredients, rules })
    }

    /// The same ingredients under other rules.
    ///
    /// # Errors
    /// If there are fewer ingredients than picks.
    pub fn with_rules(self, rules: Rules) -> Result<Self, PuzzleError> {
        Self::new(self.ingredients, rules)
    }

    /// The ingredients, in the order that plans number them.
    pub fn ingredients(&self) -> &[Ingredient] {
        &self.ingredients
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}
