//! Machines and solutions as they are saved. The fields are a promise: add to them, but never rename
//! or remove one.

use std::fmt;

use grid_core::text::printable;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::{Machine, MachineError, Solution};

/// With larger steps, a matrix is shorter than the lists.
const MOST_LISTED: u32 = 2;

impl Machine {
    /// The same machine with any value of the caller's, which is saved with it and left alone.
    #[must_use]
    pub fn with_meta(mut self, meta: Value) -> Self {
        self.meta = Some(meta);
        self
    }

    /// The caller's value, if it has one.
    pub fn meta(&self) -> Option<&Value> {
        self.meta.as_ref()
    }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    #[serde(skip_serializing)]
    puzzle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Vec<u64>>,
    target: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    buttons: Option<Vec<Vec<usize>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix: Option<Vec<Vec<u32>>>,
    #[serde(default, deserialize_with = "even_if_null", skip_serializing_if = "Option::is_none")]
    meta: Option<Value>,
}

fn even_if_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(from).map(Some)
}

impl Fields {
    fn machine(self) -> Result<Machine, MachineError> {
        if let Some(other) = self.puzzle.filter(|name| !name.eq_ignore_ascii_case("counters")) {
            return Err(MachineError::new(
                "puzzle",
                format!("found `{:.40}`, expected `counters`", printable(&other)),
            ));
        }
        let mut machine = match (self.buttons, self.matrix) {
            (Some(buttons), None) => Machine::new(self.target, &buttons),
            (None, Some(matrix)) => Machine::from_matrix(self.target, &matrix),
            (Some(_), Some(_)) => Err(MachineError::new("matrix", "it cannot go with `buttons`")),
            (None, None) => Err(MachineError::new("buttons", "they are missing")),
        }?;
        machine = self.start.into_iter().try_fold(machine, Machine::with_start)?;
        machine = self.name.into_iter().fold(machine, Machine::with_name);
        machine.meta = self.meta;
        Ok(machine)
    }
}

impl Serialize for Machine {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let is_listed = self.buttons().flatten().all(|&steps| steps <= MOST_LISTED);
        let fields = Fields {
            puzzle: None,
            name: self.name().map(String::from),
            start: self.start().map(Vec::from),
            target: self.target().into(),
            buttons: is_listed.then(|| self.listed().collect()),
            matrix: (!is_listed).then(|| self.buttons().map(Vec::from).collect()),
            meta: self.meta.clone(),
        };
        fields.serialize(to)
    }
}

/// It needs a format that describes itself, as JSON does.
impl<'de> Deserialize<'de> for Machine {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        /// serde alone would also take a list, by position.
        struct Named;

        impl<'de> Visitor<'de> for Named {
            type Value = Machine;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a machine such as {\"target\":[70,3],\"buttons\":[[0],[0,1]]}")
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Machine, A::Error> {
                Fields::deserialize(MapAccessDeserializer::new(fields))?
                    .machine()
                    .map_err(A::Error::custom)
            }
        }
        from.deserialize_map(Named)
    }
}

#[derive(Serialize)]
struct Saved<'a> {
    puzzle: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    answer: i64,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    least: Option<bool>,
    bound: i64,
    plan: Option<&'a [u64]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<&'a [i64]>,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let signed = |presses: Option<u64>| presses.map_or(-1, u64::cast_signed);
        let saved = Saved {
            puzzle: "counters",
            name: self.name.as_deref(),
            answer: signed(self.answer()),
            optimal: self.is_optimal(),
            least: (self.status() == crate::Status::Proven && !self.is_least()).then_some(false),
            bound: signed(self.bound()),
            plan: self.plan(),
            certificate: self.certificate(),
        };
        saved.serialize(to)
    }
}
