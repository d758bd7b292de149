//! Plans and certificates as JSON has them.

use std::io;

use grid_core::ReadError;
use gridsolve_lights::SavedNumbers;
use serde::de::DeserializeOwned;

use super::rows::{self, Rows};
use super::{Lights, Numbers, Plan};
use crate::input::{Json, Saved};
use crate::output::Fields;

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
        Lights::Level(level) => read_as(json, |saved: SavedNumbers, is_plan| {
            let numbers =
                if is_plan { saved.into_plan(level) } else { saved.into_certificate(level) };
            numbers.map_or_else(|why| Numbers::Misshapen(why.cause().into()), Numbers::Each)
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
