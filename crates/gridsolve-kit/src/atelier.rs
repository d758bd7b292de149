//! Stamping ingredients into a kiln.

mod decoys;
mod json;
mod judges;
mod picture;
mod shrink;

use std::io::{self, Write};

use grid_core::text::Lines;
use grid_core::{Options, ReadError, SolveError};
use gridsolve_atelier::{Family, Placement, Rules, Workshop, generate, solve_with};

use crate::json::{Fields, Json};
use crate::judge::Judge;
use crate::picture::Picture;
use crate::setting::flags_of;
use crate::{Aim, Decoy, Error, Extent, Kind, Puzzle, Recipe, Report, Setting, Settings, Setup};

const SETTINGS: &[Setting] = &[
    Setting::new("--picks", "Picks", "how many ingredients go in, 1 to 5")
        .taking("K", Kind::Number(1, 5))
        .or("3"),
    Setting::new("--weights", "Weights", "what the colours are worth, each 0 to 100")
        .taking("R,B,G,Y", Kind::Text(|text| Ok(Settings::parse_weights(text).map(drop)?)))
        .or("7,5,3,2"),
];

fn rules(settings: &Settings) -> Result<Rules, Error> {
    let rules =
        settings.picks.map_or(Ok(Rules::default()), |picks| Rules::default().with_picks(picks))?;
    Ok(settings.weights.map_or(Ok(rules), |weights| rules.with_weights(weights))?)
}

impl Puzzle for Workshop {
    /// `None` is JSON's null.
    type Plan = Option<Vec<Placement>>;

    const NAME: &'static str = "atelier";
    const ABOUT: &'static str = "Stamp ingredients into a kiln (Baekjoon 15898)";
    const AIM: Aim = Aim::Most;
    const SETTINGS: &'static [Setting] = SETTINGS;
    const OPTIONS: &'static [&'static str] = &flags_of::<{ SETTINGS.len() }>(SETTINGS, &[]);
    const FAMILIES: &'static [&'static str] = Family::NAMES;
    const JUDGES: &'static [Judge<Self>] = judges::ALL;
    const DECOYS: &'static [Decoy<Self>] = decoys::ALL;

    fn read(lines: &mut Lines, setup: &Setup<Self>) -> Result<Self, Error> {
        Ok(Self::read_next(lines, rules(&setup.settings)?)?)
    }

    fn write(&self, _: &Settings, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{self}")
    }

    fn cells(&self) -> usize {
        16 * self.ingredients().len()
    }

    fn solve(&self, options: &Options, _: bool) -> Result<Report<Self::Plan>, SolveError> {
        let found = solve_with(self, options)?;
        Ok(Report::new(Some(found.answer()), Some(found.bound()), Some(found.plan().to_vec())))
    }

    fn replay(&self, plan: &Self::Plan) -> Result<i64, String> {
        let score = Self::replay(self, plan.as_ref().ok_or("there is no plan")?);
        score.map(|score| score as i64).map_err(|error| error.to_string())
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

    fn smaller(&self) -> Vec<Self> {
        shrink::smaller(self)
    }

    fn plainer(&self) -> Vec<Self> {
        shrink::plainer(self).collect()
    }
}
