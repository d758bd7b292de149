//! What Lights Out has beyond every puzzle.

use grid_core::BitGrid;

use super::{Lights, generate, like, rules, survey};
use crate::input::Json;
use crate::{Boards, Error, Levels, Made, Recipe, Setup, Style, Summary, Surveys};

const USUAL_SIDE_OF_SURVEY: usize = 5;

pub(super) struct Extras;

impl Levels<Lights> for Extras {
    #[inline]
    fn read(&self, json: &mut Json, setup: &Setup<Lights>) -> Result<Lights, Error> {
        rules::read_level(json, setup)
    }

    fn write(&self, lights: &Lights) -> Result<String, Error> {
        Ok(serde_json::to_string(&lights.as_level()?)?)
    }

    #[inline]
    fn cells_of_a_line(&self, setup: &Setup<Lights>) -> Option<usize> {
        setup.like.as_ref().and_then(like::cells_of_a_line)
    }
}

impl Boards<Lights> for Extras {
    fn of_rows(&self, json: &mut Json, setup: &Setup<Lights>) -> Result<Lights, Error> {
        rules::read_level(json, setup)
    }

    fn of_bits(&self, cells: BitGrid, setup: &Setup<Lights>) -> Result<Lights, Error> {
        rules::of_bits(cells, setup)
    }
}

impl Surveys<Lights> for Extras {
    fn survey(&self, recipe: &Recipe<Lights>, style: Style) -> Result<Summary, Error> {
        let like = generate::blank(recipe, USUAL_SIDE_OF_SURVEY, recipe.setup.settings.seed())?;
        survey::of(&like, &recipe.options, style)
    }

    fn pack(
        &self,
        recipe: &Recipe<Lights>,
        count: usize,
        on_puzzle: &mut dyn FnMut(usize),
    ) -> Result<Made<Lights>, Error> {
        generate::pack(recipe, count, recipe.setup.settings.seed(), on_puzzle)
    }
}
