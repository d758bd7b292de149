//! A saved level's `buttons` and `matrix`, which keep to the limits while they are read.

use gridsolve_stored::{AtMost, Steps, Whole, each_item};
use serde::{Deserialize, Deserializer};

use crate::level::wiring::{MAX_LINKS, admit_counts};
use crate::level::{Level, LevelError};

pub(super) struct Buttons(pub(super) Vec<Vec<usize>>);

/// Only what is not 0, since the matrix of a sparse wiring is nearly all zeros.
pub(super) struct Matrix(Vec<Row>);

struct Row {
    length: usize,
    /// Lights, each with how far it moves.
    steps: Vec<(usize, i64)>,
}

impl<'de> Deserialize<'de> for Buttons {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut buttons = Vec::new();
        let mut links = 0;
        each_item(from, |lights: AtMost<Whole<usize>, MAX_LINKS>| {
            let lights = lights.map(|light| light.0);
            links += lights.len();
            buttons.push(lights);
            admit_counts(buttons.len(), links)
        })?;
        Ok(Self(buttons))
    }
}

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut row = Self { length: 0, steps: Vec::new() };
        each_item(from, |Whole(steps): Steps<i64>| {
            if row.length == Level::MAX_CELLS {
                return Err("a row is longer than the limit of 4,194,304".into());
            } else if steps != 0 {
                row.steps.push((row.length, steps));
            }
            row.length += 1;
            Ok(())
        })?;
        Ok(row)
    }
}

impl<'de> Deserialize<'de> for Matrix {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut rows = Vec::new();
        let mut links = 0;
        each_item(from, |row: Row| {
            links += row.steps.len();
            rows.push(row);
            admit_counts(rows.len(), links)
        })?;
        Ok(Self(rows))
    }
}

impl Matrix {
    /// For each row, each light as often as the row moves it. A step back is all the others on.
    pub(super) fn listed(&self, lights: usize, colours: u8) -> Result<Vec<Vec<usize>>, LevelError> {
        let refusal = |cause| LevelError::new("matrix", cause);
        if let Some((number, row)) = (1..).zip(&self.0).find(|(_, row)| row.length != lights) {
            let found = row.length;
            let advice = if self.0.len() == lights {
                "; it has a row for each of those, so transpose it"
            } else {
                ""
            };
            return Err(refusal(format!(
                "row {number} has {found} numbers, expected one for each of the {lights} lights{advice}"
            )));
        }
        let repeated = |&(light, steps): &(usize, i64)| {
            std::iter::repeat_n(light, steps.rem_euclid(colours.into()) as usize)
        };
        let links = self.0.iter().flat_map(|row| &row.steps).map(|step| repeated(step).len()).sum();
        admit_counts(self.0.len(), links).map_err(refusal)?;
        Ok(self.0.iter().map(|row| row.steps.iter().flat_map(repeated).collect()).collect())
    }
}

/// The other way round.
pub(super) fn matrix_row(listed: &[usize], lights: usize) -> Vec<usize> {
    let mut row = vec![0; lights];
    listed.iter().for_each(|&light| row[light] += 1);
    row
}
