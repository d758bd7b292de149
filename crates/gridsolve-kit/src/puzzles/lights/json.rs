//! Plans and certificates as JSON has them.

use std::io;

use grid_core::ReadError;
use gridsolve_lights::{Level, Wiring};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::rows::{self, Rows};
use super::{Lights, Numbers, Plan};
use crate::input::{Json, Saved};
use crate::output::Fields;

/// A level's numbers.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a list of whole numbers from 0 up, or a list of rows of them"
)]
enum Shaped {
    List(Vec<u32>),
    Rows(Vec<Vec<u32>>),
    Digits(Vec<String>),
}

/// A plan for named buttons is a plain list. All other numbers stand as the lights do.
fn is_by_button(level: &Level, is_plan: bool) -> bool {
    is_plan && matches!(level.wiring(), Wiring::Buttons(_))
}

impl Shaped {
    fn numbers(self, level: &Level, is_plan: bool) -> Result<Vec<u32>, String> {
        let digits = |row: &String| {
            row.chars()
                .filter(|c| !c.is_whitespace())
                .map(|c| c.to_digit(10))
                .collect::<Option<Vec<u32>>>()
        };
        let cells = level.cells();
        let is_named = is_by_button(level, is_plan);
        let rows = match self {
            Self::List(numbers) if is_named => return Ok(numbers),
            _ if is_named => {
                return Err("it is in rows, expected one number for each button".into());
            }
            Self::List(numbers) => vec![numbers],
            Self::Rows(rows) => rows,
            Self::Digits(rows) if level.colours() <= 10 => rows
                .iter()
                .map(digits)
                .collect::<Option<_>>()
                .ok_or("a row has something that is no digit")?,
            Self::Digits(_) => return Err("its rows are strings, expected lists of numbers".into()),
        };
        if !rows.iter().map(Vec::len).eq(cells.rows().map(<[_]>::len)) {
            return Err("its rows are not as many and as long as those of the lights".into());
        }
        let all = || rows.iter().flatten().zip(cells.rows().flatten());
        match all().any(|(&number, cell)| cell.is_none() && number != 0) {
            true => Err("it has a number other than 0 at a hole".into()),
            false => Ok(all().filter_map(|(&number, cell)| cell.map(|_| number)).collect()),
        }
    }
}

pub(super) fn write(lights: &Lights, plan: &Plan, fields: &mut Fields) -> io::Result<()> {
    let (name, numbers) = match plan {
        Plan::Presses(presses) => ("plan", presses),
        Plan::Certificate(weights) => fields.add("plan", &()).map(|()| ("certificate", weights))?,
        Plan::Nothing => return fields.add("plan", &()),
    };
    match (lights, numbers) {
        (_, Numbers::Bits(cells)) => rows::write(cells, fields.begin(name)?),
        (Lights::Level(level), Numbers::Each(times)) if name == "plan" => {
            fields.add(name, &level.saved_plan(times))
        }
        (Lights::Level(level), Numbers::Each(weights)) => {
            fields.add(name, &level.saved_certificate(weights))
        }
        _ => fields.add(name, &()),
    }
}

pub(super) fn read(lights: &Lights, json: &Json) -> Result<Plan, ReadError> {
    match lights {
        Lights::Board(_, _) => read_as(json, |Rows(cells), _| Numbers::Bits(cells)),
        Lights::Level(level) => read_as(json, |shaped: Shaped, is_plan| {
            shaped.numbers(level, is_plan).map_or_else(Numbers::Misshapen, Numbers::Each)
        }),
    }
}

fn read_as<T: DeserializeOwned>(
    json: &Json,
    numbers: impl Fn(T, bool) -> Numbers,
) -> Result<Plan, ReadError> {
    let (plan, certificate) = json.get::<Saved<T, T>>()?.one_of(json)?;
    Ok(Plan::of(
        plan.map(|plan| numbers(plan, true)),
        certificate.map(|weights| numbers(weights, false)),
    ))
}
