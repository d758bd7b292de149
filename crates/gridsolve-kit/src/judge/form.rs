//! How one case of a judge is read, written and made.

use std::ops::RangeInclusive;

use grid_core::text::{Line, Lines};
use grid_core::{ReadError, Rng};

use super::{Fault, Solved};
use crate::{Error, Extent, Puzzle, Recipe};

/// The text of one case.
pub trait Form<P: Puzzle>: std::fmt::Debug {
    /// Reads a case.
    ///
    /// # Errors
    /// If it is malformed, or outside `sizes` or any other limit of the judge.
    fn read(&self, lines: &mut Lines, sizes: &RangeInclusive<usize>) -> Result<P, ReadError>;

    /// Whether a line is meant as a case. Above the first that is, titles and a Markdown fence may stand.
    fn opens_case(&self, _line: &Line) -> bool {
        true
    }

    /// Prints a case. A puzzle that the judge could not give must not read back as itself.
    fn write(&self, puzzle: &P) -> String;

    /// Whether the judge could give a case that its form can hold.
    fn could_give(&self, _puzzle: &P) -> bool {
        true
    }

    /// How large a case is, as [`Judge::sizes`](super::Judge::sizes) counts.
    fn size(&self, puzzle: &P) -> usize;

    /// The kinds of case that [`Form::make`] makes.
    fn families(&self) -> &'static [&'static str] {
        P::FAMILIES
    }

    /// Makes a case, which may yet be outside the limits.
    ///
    /// # Errors
    /// If there is none for this recipe.
    fn make(&self, recipe: &Recipe<P>, family: usize, seed: u64) -> Result<P, Error> {
        P::generate(recipe, family, seed)
    }

    /// Draws a size of this class.
    fn extent(&self, class: Class, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> Extent {
        Extent(class.side(sizes, rng), None)
    }

    /// Whether the usual programs take seconds on the largest size.
    fn is_slow(&self) -> bool {
        false
    }

    /// How its tests are made and solved.
    fn habits(&self) -> Habits {
        Habits::default()
    }

    /// What is wrong with an output for one case that is not the right one, if more can be said.
    fn explain(&self, _solved: &Solved<P>, _output: &str) -> Option<Fault> {
        None
    }
}

/// How a form's tests are made and solved. The default spares no work.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Habits {
    /// Whether its cases are sifted for those that fool the puzzle's wrong methods.
    pub uses_decoys: bool,
    /// Whether every case that it makes is within its limits.
    pub makes_only_valid: bool,
    /// Whether any plan serves to judge a program.
    pub takes_any_plan: bool,
    /// The most cases of a real input, where the tests must have some that are as long.
    pub real_length: Option<usize>,
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            uses_decoys: true,
            makes_only_valid: false,
            takes_any_plan: false,
            real_length: None,
        }
    }
}

/// A kind of size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// The judge's smallest.
    Smallest,
    /// In the lower half.
    Small,
    /// Any.
    Any,
    /// The judge's largest.
    Largest,
    /// One that is known to trip programs up, such as a strip or a singular square.
    Special,
}

impl Class {
    /// Draws one side. Where the limits are wide, each number of digits is as likely.
    pub fn side(self, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> usize {
        let least = *sizes.start();
        let most = *sizes.end();
        let below = |most: usize, rng: &mut Rng| {
            if most > 100 { most >> rng.below(most.ilog2() as usize - 2) } else { most }
        };
        let most = match self {
            Self::Smallest => least,
            Self::Small => below((least + most) / 2, rng),
            Self::Any | Self::Special => below(most, rng),
            Self::Largest => return most,
        };
        rng.range(least..=most.max(least))
    }
}
