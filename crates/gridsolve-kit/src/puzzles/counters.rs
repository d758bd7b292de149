//! Counters that must reach their targets.

mod judges;
mod picture;

use std::io::{self, Write};

use grid_core::text::Lines;
use grid_core::{Options, ReadError, SolveError};
use gridsolve_counters::{Family, Machine, generate, solve_with};

use crate::input::{Json, Saved};
use crate::judge::Judge;
use crate::options::EFFORT;
use crate::output::{Fields, Picture};
use crate::{
    Aim, Ask, Error, Extent, IMPOSSIBLE, Levels, Puzzle, Recipe, Report, Setting, Settings, Setup,
};

/// The judge's largest.
const USUAL_COUNTERS: usize = 10;
const USUAL_SPARE_BUTTONS: usize = 3;

/// The presses, or else a certificate if there is one.
type Plan = Result<Vec<u64>, Option<Vec<i64>>>;

impl Puzzle for Machine {
    type Plan = Plan;
    type Prepared = ();

    const NAME: &'static str = "counters";
    const ABOUT: &'static str =
        "Raise counters to their targets (Advent of Code 2025, day 10, part 2)";
    const AIM: Aim = Aim::Fewest;
    const SETTINGS: &'static [Setting] = &[EFFORT];
    const FAMILIES: &'static [&'static str] = Family::NAMES;
    const JUDGES: &'static [Judge<Self>] = judges::ALL;
    const LEVELS: Option<&'static dyn Levels<Self>> = Some(&AsJson);

    fn read(lines: &mut Lines, _: &Setup<Self>) -> Result<Self, Error> {
        Ok(Self::read_next(lines)?)
    }

    fn write(&self, _: &Settings, out: &mut dyn Write) -> io::Result<()> {
        match self.start() {
            Some(_) => writeln!(out, "{}", serde_json::to_string(self)?),
            None => write!(out, "{self}"),
        }
    }

    fn name(&self) -> Option<&str> {
        Self::name(self)
    }

    fn cells(&self) -> usize {
        self.counters() + self.buttons().len()
    }

    fn search(&self, (): &mut (), options: &Options, _: Ask) -> Result<Report<Plan>, SolveError> {
        let found = solve_with(self, options)?;
        let plan = found.plan().map(Vec::from).ok_or_else(|| found.certificate().map(Vec::from));
        let is_least = found.is_least() || plan.is_err();
        Ok(Report { is_least, ..Report::new(found.answer(), found.bound(), plan) })
    }

    fn replay(&self, plan: &Plan, options: &Options) -> Result<i64, Error> {
        match plan {
            Ok(presses) => Self::replay(self, presses).map(u64::cast_signed).map_err(Error::new),
            Err(Some(weights)) => {
                let checked = self.check_certificate(weights).map(|()| IMPOSSIBLE);
                checked.map_err(|why| Error::new(format_args!("the certificate is wrong: {why}")))
            }
            // Where fractions would do, only a search can tell.
            Err(None) => {
                super::confirm_impossible(solve_with(self, options).map(|found| found.status()))
            }
        }
    }

    fn write_plan(&self, plan: &Plan, fields: &mut Fields) -> io::Result<()> {
        fields.add("plan", &plan.as_ref().ok())?;
        fields.add_some("certificate", plan.as_ref().err().and_then(Option::as_ref))
    }

    fn read_plan(&self, json: &Json) -> Result<Plan, ReadError> {
        let (plan, certificate) = json.get::<Saved<_, _>>()?.one_of(json)?;
        Ok(plan.ok_or(certificate))
    }

    fn picture(&self, plan: &Plan, _: usize) -> Picture {
        picture::lay_out(self, plan)
    }

    fn generate(recipe: &Recipe<Self>, family: usize, seed: u64) -> Result<Self, Error> {
        let Extent(counters, buttons) = recipe.size.unwrap_or(Extent(USUAL_COUNTERS, None));
        let buttons = buttons.unwrap_or(counters.saturating_add(USUAL_SPARE_BUTTONS));
        let limits = |_| {
            Error::naming(
                "--size for counters is 1 to 64 counters, and after an x up to 128 buttons",
            )
        };
        generate(Family::ALL[family], counters, buttons, seed).map_err(limits)
    }
}

struct AsJson;

impl Levels<Machine> for AsJson {
    fn read(&self, json: &mut Json, _: &Setup<Machine>) -> Result<Machine, Error> {
        Ok(json.take()?)
    }

    fn write(&self, machine: &Machine) -> Result<String, Error> {
        Ok(serde_json::to_string(machine)?)
    }
}
