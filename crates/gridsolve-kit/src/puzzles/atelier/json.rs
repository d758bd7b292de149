//! Placements as JSON has them.

use std::io;

use grid_core::{Pos, ReadError, Turns};
use gridsolve_atelier::Placement;
use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};

use crate::input::{Json, Object, Saved};
use crate::output::Fields;

#[derive(Deserialize, Serialize)]
struct Step {
    ingredient: usize,
    #[serde(deserialize_with = "turns")]
    turns: usize,
    row: usize,
    col: usize,
}

fn turns<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    match usize::deserialize(from)? {
        count @ 0..4 => Ok(count),
        count => Err(D::Error::custom(format_args!("found {count} turns, expected 0 to 3"))),
    }
}

pub(super) fn write(plan: Option<&[Placement]>, fields: &mut Fields) -> io::Result<()> {
    let step = |&Placement { ingredient, turns, top_left: Pos { row, col }, .. }: &Placement| {
        Step { ingredient, turns: turns.count(), row, col }
    };
    fields.add("plan", &plan.map(|plan| plan.iter().map(step).collect::<Vec<_>>()))
}

pub(super) fn read(json: &Json) -> Result<Option<Vec<Placement>>, ReadError> {
    let placement = |Object(step): Object<Step>| {
        Placement::new(step.ingredient, Turns::new(step.turns), Pos::new(step.row, step.col))
    };
    Ok(json.get::<Saved<Vec<_>>>()?.plan.map(|steps| steps.into_iter().map(placement).collect()))
}
