//! What only some puzzles have. Each is a trait, which a [`Puzzle`] names in a constant.

use grid_core::BitGrid;

use crate::input::Json;
use crate::{Error, Puzzle, Recipe, Setup};

/// A JSON form that holds a puzzle with its rules.
pub trait Levels<P> {
    /// Takes the next level.
    ///
    /// # Errors
    /// If it is bad, or does not fit the setup.
    fn read(&self, json: &mut Json, setup: &Setup<P>) -> Result<P, Error>;

    /// The puzzle as a level, on one line.
    ///
    /// # Errors
    /// If it is too large to be one.
    fn write(&self, puzzle: &P) -> Result<String, Error>;

    /// How many cells a puzzle has, if each of several texts is one line. Otherwise blank lines part them.
    fn cells_of_a_line(&self, _setup: &Setup<P>) -> Option<usize> {
        None
    }
}

/// A board, as the values of another language give it.
pub trait Boards<P> {
    /// Takes a list of rows.
    ///
    /// # Errors
    /// If it is bad, or does not fit the setup.
    fn of_rows(&self, json: &mut Json, setup: &Setup<P>) -> Result<P, Error>;

    /// The puzzle whose board has these ones and zeros.
    ///
    /// # Errors
    /// If it does not fit the setup.
    fn of_bits(&self, cells: BitGrid, setup: &Setup<P>) -> Result<P, Error>;
}

/// Work on all the puzzles under some rules at once.
pub trait Surveys<P> {
    /// What is true of every puzzle of this recipe.
    ///
    /// # Errors
    /// If the recipe is bad or past a limit.
    fn survey(&self, recipe: &Recipe<P>, style: Style) -> Result<Summary, Error>;

    /// Makes `count` different puzzles whose answers rise through the recipe's presses, or as many as
    /// there are before it is stopped. `on_puzzle` is told how many there are so far.
    ///
    /// # Errors
    /// If there are no such puzzles.
    fn pack(
        &self,
        recipe: &Recipe<P>,
        count: usize,
        on_puzzle: &mut dyn FnMut(usize),
    ) -> Result<Made<P>, Error>;
}

/// The puzzle's [levels](Puzzle::LEVELS).
///
/// # Errors
/// If it has none.
#[inline]
pub fn levels<P: Puzzle>() -> Result<&'static dyn Levels<P>, Error> {
    P::LEVELS.ok_or_else(|| Error::new(format_args!("{} has no levels", P::NAME)))
}

/// The puzzle's [surveys](Puzzle::SURVEYS).
///
/// # Errors
/// If it has none.
pub fn surveys<P: Puzzle>() -> Result<&'static dyn Surveys<P>, Error> {
    P::SURVEYS.ok_or_else(|| Error::new(format_args!("{} has no survey", P::NAME)))
}

#[inline]
pub(crate) fn cells_of_a_line<P: Puzzle>(setup: &Setup<P>) -> Option<usize> {
    P::LEVELS?.cells_of_a_line(setup)
}

/// Whom a result is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// People.
    Text,
    /// Programs.
    Json,
}

/// A result, and notes on what was left out of it.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The result, in whole lines.
    pub text: String,
    /// The notes.
    pub notes: Vec<String>,
}

/// The puzzles of a pack, and how it differs from what was asked for.
#[derive(Clone, Debug)]
pub struct Made<P> {
    /// The puzzles.
    pub puzzles: Vec<P>,
    /// What the user should be told.
    pub notes: Vec<String>,
    /// Whether the time ran out.
    pub was_stopped: bool,
}
