//! What a puzzle gives to every front end.

pub(crate) mod extras;

use std::fmt::Debug;
use std::io::{self, Write};

use grid_core::text::Lines;
use grid_core::{Options, ReadError, SolveError};

use crate::input::Json;
use crate::judge::Judge;
use crate::output::{Fields, Picture};
use crate::{Boards, Error, Levels, Recipe, Setting, Settings, Setup, Surveys};

/// The answer of a puzzle that is proven to have no plan.
pub const IMPOSSIBLE: i64 = -1;

/// One kind of puzzle. What only some puzzles have is in [`Levels`], [`Boards`] and [`Surveys`].
pub trait Puzzle: Clone + Debug + PartialEq + Sync + 'static {
    /// How to reach an answer, or why there is none. It may be illegal, if it was read from a file.
    type Plan: Clone + Debug + PartialEq + Send + Sync;
    /// What one search can keep for the next under the same rules. It never changes a result.
    type Prepared: Default;

    /// The name on the command line and in JSON.
    const NAME: &'static str;
    /// One line for a list of puzzles.
    const ABOUT: &'static str;
    /// Which answers are better.
    const AIM: Aim;
    /// The options that are for this puzzle and not for all. Every front end offers them.
    const SETTINGS: &'static [Setting] = &[];
    /// The kinds of input that [`Puzzle::generate`] makes, the default first.
    const FAMILIES: &'static [&'static str];
    /// The judges' forms of it, the default first.
    const JUDGES: &'static [Judge<Self>] = &[];
    /// Its JSON form, if it has one.
    const LEVELS: Option<&'static dyn Levels<Self>> = None;
    /// How it is made of rows of cells, if it can be.
    const BOARDS: Option<&'static dyn Boards<Self>> = None;
    /// What can be done with all the puzzles under some rules, if anything.
    const SURVEYS: Option<&'static dyn Surveys<Self>> = None;

    /// Reads the next puzzle of a text.
    ///
    /// # Errors
    /// If the text is bad, or does not fit the setup.
    fn read(lines: &mut Lines, setup: &Setup<Self>) -> Result<Self, Error>;

    /// Prints text that [`Puzzle::read`] reads back under the same settings.
    ///
    /// # Errors
    /// Those of `out`.
    fn write(&self, settings: &Settings, out: &mut dyn Write) -> io::Result<()>;

    /// The name that its maker gave it, if any.
    fn name(&self) -> Option<&str> {
        None
    }

    /// How large it is. Shrinking goes towards fewer.
    fn cells(&self) -> usize;

    /// Finds what is asked for. `prepared` is what earlier searches kept of their rules.
    ///
    /// # Errors
    /// Those of the solver.
    fn search(
        &self,
        prepared: &mut Self::Prepared,
        options: &Options,
        ask: Ask,
    ) -> Result<Report<Self::Plan>, SolveError>;

    /// One search by itself.
    ///
    /// # Errors
    /// Those of the solver.
    fn solve(&self, options: &Options, ask: Ask) -> Result<Report<Self::Plan>, SolveError> {
        self.search(&mut Self::Prepared::default(), options, ask)
    }

    /// What the plan scores. `options` are for a claim that there is none, where only a search can tell.
    ///
    /// # Errors
    /// Why it is illegal, or that such a search [did not finish](crate::ErrorKind::Unproven).
    fn replay(&self, plan: &Self::Plan, options: &Options) -> Result<i64, Error>;

    /// The dimension of the plans that change nothing, where there is one.
    ///
    /// # Errors
    /// Those of the solver.
    fn nullity(&self, _options: &Options) -> Result<Option<usize>, SolveError> {
        Ok(None)
    }

    /// Writes the field `plan`, and any that go with it.
    ///
    /// # Errors
    /// Those of the writer.
    fn write_plan(&self, plan: &Self::Plan, fields: &mut Fields) -> io::Result<()>;

    /// Reads what [`Puzzle::write_plan`] wrote, from the whole object.
    ///
    /// # Errors
    /// If it is of another form.
    fn read_plan(&self, json: &Json) -> Result<Self::Plan, ReadError>;

    /// Lays out a legal plan, with at most `most` tiles a side.
    fn picture(&self, plan: &Self::Plan, most: usize) -> Picture;

    /// Makes a puzzle of the family with this number.
    ///
    /// # Errors
    /// If there is none for this recipe.
    fn generate(recipe: &Recipe<Self>, family: usize, seed: u64) -> Result<Self, Error>;

    /// A legal plan's presses, where its score is a cost.
    fn presses(&self, _plan: &Self::Plan) -> Option<u64> {
        None
    }
}

/// What a search is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ask {
    /// Some plan, where that is quicker than the best.
    Any,
    /// The best plan.
    Best,
    /// The best plan, and how many are as good, where the puzzle can count them.
    BestAndCount,
}

/// Which answers are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The highest score.
    Most,
    /// The fewest presses.
    Fewest,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<Plan> {
    /// What the plan scores, or [`IMPOSSIBLE`].
    pub answer: i64,
    /// No plan does better. It equals the answer exactly when that is proven.
    pub bound: i64,
    /// The dimension of the plans that change nothing, where there is one.
    pub nullity: Option<usize>,
    /// Whether a plan whose answer is proven is also known to be the one that the manual names among
    /// the best.
    pub(crate) is_least: bool,
    /// Whether the answer is a cost, and no number of presses.
    pub(crate) is_cost: bool,
    /// How many plans are as good, where that was asked for and is in reach.
    pub best_plans: Option<u64>,
    /// What the user should be told beside the result.
    pub note: Option<&'static str>,
    /// The plan.
    pub plan: Plan,
}

impl<Plan> Report<Plan> {
    /// A report, in which `None` is [`IMPOSSIBLE`].
    pub fn new(answer: Option<u64>, bound: Option<u64>, plan: Plan) -> Self {
        let [answer, bound] =
            [answer, bound].map(|value| value.map_or(IMPOSSIBLE, |value| value as i64));
        Self {
            answer,
            bound,
            nullity: None,
            is_least: true,
            is_cost: false,
            best_plans: None,
            note: None,
            plan,
        }
    }

    /// Whether the answer is proven.
    pub fn is_optimal(&self) -> bool {
        self.answer == self.bound
    }

    /// Whether a longer search would give the very same report.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_optimal() && self.is_least && self.note.is_none()
    }

    /// What is proven of an answer that is not, as a sentence.
    pub fn doubt(&self, aim: Aim) -> Option<String> {
        let Self { answer, bound, .. } = self;
        let beyond = match aim {
            Aim::Fewest if self.is_cost => "costs less than",
            Aim::Fewest => "has fewer presses than",
            Aim::Most => "scores more than",
        };
        (answer != bound).then(|| {
            format!(
                "{answer} is not proven best; the proven bound is that no plan {beyond} {bound}"
            )
        })
    }
}
