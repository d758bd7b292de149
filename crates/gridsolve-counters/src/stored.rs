//! Machines and solutions as they are saved. The fields are a promise: add to them, but never rename
//! or remove one.

use std::fmt;

use grid_core::text::printable;
use gridsolve_stored::{AtMost, COULD_BE_MATRIX, Meta, ResultHead, Steps, Whole, could_be_matrix};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::{Machine, MachineError, Solution};

/// With larger steps, a matrix is shorter than the lists.
const MOST_LISTED: u32 = 2;

impl Machine {
    /// The same machine with any value of the caller's, which is saved with it and left alone.
    #[must_use]
    pub fn with_meta(mut self, meta: Value) -> Self {
        self.meta = Some(meta.into());
        self
    }

    /// The caller's value, if it has one.
    pub fn meta(&self) -> Option<&Value> {
        self.meta.as_ref()?.value()
    }
}

type ByCounter<T> = AtMost<T, { Machine::MAX_COUNTERS }>;
type ByButton<T> = AtMost<T, { Machine::MAX_BUTTONS }>;
type Listed = AtMost<Whole<usize>, { Machine::MAX_COUNTERS * Machine::MAX_STEP as usize }>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    puzzle: Option<String>,
    name: Option<String>,
    start: Option<ByCounter<Whole<u64>>>,
    target: ByCounter<Whole<u64>>,
    buttons: Option<ByButton<Listed>>,
    matrix: Option<ByButton<ByCounter<Steps<u32>>>>,
    #[serde(default, deserialize_with = "even_if_null")]
    meta: Option<Meta>,
}

fn even_if_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Meta>, D::Error> {
    Meta::deserialize(from).map(Some)
}

impl Fields {
    fn machine(self) -> Result<Machine, MachineError> {
        if let Some(other) = self.puzzle.filter(|name| !name.eq_ignore_ascii_case("counters")) {
            return Err(MachineError::new(
                "puzzle",
                format!("found `{:.40}`, expected `counters`", printable(&other)),
            ));
        }
        let target = self.target.map(|count| count.0);
        let buttons = self.buttons.map(|all| all.map(|listed| listed.map(|counter| counter.0)));
        let matrix = self.matrix.map(|rows| rows.map(|row| row.map(|steps| steps.0)));
        let mut machine = match (buttons, matrix) {
            (Some(buttons), None) if could_be_matrix(&buttons, target.len(), usize::MAX) => {
                Err(MachineError::new("buttons", COULD_BE_MATRIX))
            }
            (Some(buttons), None) => Machine::new(target, &buttons),
            (None, Some(matrix)) => Machine::from_matrix(target, &matrix),
            (Some(_), Some(_)) => Err(MachineError::new("matrix", "it cannot go with `buttons`")),
            (None, None) => Err(MachineError::new("buttons", "they are missing")),
        }?;
        machine = self
            .start
            .into_iter()
            .map(|start| start.map(|count| count.0))
            .try_fold(machine, Machine::with_start)?;
        machine = self.name.into_iter().fold(machine, Machine::with_name);
        machine.meta = self.meta;
        Ok(machine)
    }
}

impl Serialize for Machine {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        self.name().map(|name| map.serialize_entry("name", name)).transpose()?;
        self.start().map(|start| map.serialize_entry("start", start)).transpose()?;
        map.serialize_entry("target", self.target())?;
        let has_short_lists = self.buttons().flatten().all(|&steps| steps <= MOST_LISTED);
        let lists = has_short_lists.then(|| self.listed().collect::<Vec<_>>());
        match lists.filter(|lists| !could_be_matrix(lists, self.counters(), usize::MAX)) {
            Some(lists) => map.serialize_entry("buttons", &lists)?,
            None => map.serialize_entry("matrix", &self.buttons().collect::<Vec<_>>())?,
        }
        self.meta.as_ref().map(|meta| map.serialize_entry("meta", meta)).transpose()?;
        map.end()
    }
}

/// serde alone would also take a list, by position.
struct Named;

impl<'de> Visitor<'de> for Named {
    type Value = Machine;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a machine such as {\"target\":[70,3],\"buttons\":[[0],[0,1]]}")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Machine, A::Error> {
        let fields = Fields::deserialize(MapAccessDeserializer::new(fields))?;
        fields.machine().map_err(A::Error::custom)
    }
}

/// It needs a format that describes itself, as JSON does.
impl<'de> Deserialize<'de> for Machine {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Named)
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut head = ResultHead::new("counters", self.answer(), self.bound(), self.is_least());
        head.name = self.name.as_deref();
        head.save(to, self.plan(), self.certificate())
    }
}
