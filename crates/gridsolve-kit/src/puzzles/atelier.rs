//! Stamping ingredients into a kiln.

mod json;
mod judges;
mod picture;

use std::io::{self, Write};

use grid_core::text::Lines;
use grid_core::{Options, ReadError, SolveError};
use gridsolve_atelier::{Family, Placement, Rules, Workshop, generate, solve_with};

use crate::input::Json;
use crate::judge::Judge;
use crate::output::{Fields, Picture};
use crate::{Aim, Ask, Error, Extent, Kind, Puzzle, Recipe, Report, Setting, Settings, Setup};

const SETTINGS: &[Setting] = &[
    Setting::new("--picks", "Picks", "how many ingredients go in, 1 to 5")
        .taking("K", Kind::Number(1, 5))
        .or("3"),
    Setting::new("--weights", "Weights", "what the colours are worth, each 0 to 100")
        .taking("R,B,G,Y", Kind::Text(|text| weights(text).map(drop)))
        .or("7,5,3,2"),
];

fn weights(text: &str) -> Result<[u32; 4], String> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let weights = numbers.and_then(|numbers| numbers.try_into().ok());
    weights.ok_or_else(|| "expected four numbers from 0 to 100, such as 7,5,3,2".into())
}

fn rules(settings: &Settings) -> Result<Rules, Error> {
    let mut rules = Rules::default();
    if let Some(picks) = settings.number("--picks") {
        rules = rules.with_picks(picks as usize)?;
    }
    if let Some(text) = settings.text("--weights") {
        rules = rules.with_weights(weights(text).map_err(Error::new)?)?;
    }
    Ok(rules)
}

impl Puzzle for Workshop {
    /// `None` is JSON's null.
    type Plan = Option<Vec<Placement>>;
    type Prepared = ();

    const NAME: &'static str = "atelier";
    const ABOUT: &'static str = "Stamp ingredients into a kiln (Baekjoon 15898)";
    const AIM: Aim = Aim::Most;
    const SETTINGS: &'static [Setting] = SETTINGS;
    const FAMILIES: &'static [&'static str] = Family::NAMES;
    const JUDGES: &'static [Judge<Self>] = judges::ALL;

    fn read(lines: &mut Lines, setup: &Setup<Self>) -> Result<Self, Error> {
        Ok(Self::read_next(lines, rules(&setup.settings)?)?)
    }

    fn write(&self, _: &Settings, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{self}")
    }

    fn cells(&self) -> usize {
        16 * self.ingredients().len()
    }

    fn search(
        &self,
        (): &mut (),
        options: &Options,
        _: Ask,
    ) -> Result<Report<Self::Plan>, SolveError> {
        let found = solve_with(self, options)?;
        Ok(Report::new(Some(found.answer()), Some(found.bound()), Some(found.plan().to_vec())))
    }

    fn replay(&self, plan: &Self::Plan, _: &Options) -> Result<i64, Error> {
        let score =
            Self::replay(self, plan.as_ref().ok_or_else(|| Error::new("there is no plan"))?);
        score.map(|score| score as i64).map_err(Error::new)
    }

    fn write_plan(&self, plan: &Self::Plan, fields: &mut Fields) -> io::Result<()> {
        json::write(plan.as_deref(), fields)
    }

    fn read_plan(&self, json: &Json) -> Result<Self::Plan, ReadError> {
        json::read(json)
    }

    fn picture(&self, plan: &Self::Plan, _: usize) -> Picture {
        picture::lay_out(self, plan.as_deref().unwrap_or_default())
    }

    fn generate(recipe: &Recipe<Self>, family: usize, seed: u64) -> Result<Self, Error> {
        let Extent(count, None) = recipe.size.unwrap_or(Extent(10, None)) else {
            return Err(Error::naming("--size for atelier is one number"));
        };
        Ok(generate(Family::ALL[family], count, rules(&recipe.setup.settings)?, seed)?)
    }
}
