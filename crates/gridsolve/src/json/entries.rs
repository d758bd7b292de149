//! A placement and a cross as JSON has them, for writing and for reading.

use grid_core::{Pos, Turns};
use gridsolve_atelier::Placement;
use gridsolve_crosses as crosses;
use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize, Serialize)]
#[serde(expecting = "a placement with `ingredient`, `turns`, `row` and `col`")]
pub struct Step {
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

impl From<&Placement> for Step {
    fn from(step: &Placement) -> Self {
        let Pos { row, col } = step.top_left;
        Self { ingredient: step.ingredient, turns: step.turns.count(), row, col }
    }
}

impl From<Step> for Placement {
    fn from(step: Step) -> Self {
        Self::new(step.ingredient, Turns::new(step.turns), Pos::new(step.row, step.col))
    }
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(expecting = "a cross with `row`, `col` and `size`")]
pub struct Cross {
    row: usize,
    col: usize,
    size: usize,
}

impl From<&crosses::Cross> for Cross {
    fn from(cross: &crosses::Cross) -> Self {
        Self { row: cross.centre.row, col: cross.centre.col, size: cross.size }
    }
}

impl From<Cross> for crosses::Cross {
    fn from(cross: Cross) -> Self {
        Self::new(Pos::new(cross.row, cross.col), cross.size)
    }
}
