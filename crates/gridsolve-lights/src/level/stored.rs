//! Levels as they are saved. The fields are a promise: add to them, but never rename or remove one.

mod buttons;
mod numbers;
mod raw;
mod results;

use std::borrow::Cow;
use std::fmt;

use buttons::{Buttons, Matrix, matrix_row};
use grid_core::text::printable;
use gridsolve_stored::{COULD_BE_MATRIX, Meta, Whole, could_be_matrix};
use numbers::ByButton;
pub use numbers::SavedNumbers;
use raw::{Raw, RawVisitor};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::text::symbols;
use super::{Cells, Goal, Level, LevelError, Wiring};
use crate::Press;

const FIELDS: &str = "lights, colours, wrap, press, hex, target, buttons, matrix, costs, limits, puzzle, name or meta";

impl Level {
    /// The same level with any value of the caller's, which is saved with it and left alone.
    #[must_use]
    pub fn with_meta(self, meta: Value) -> Self {
        Self { meta: Some(meta.into()), ..self }
    }

    /// The caller's value, if it has one. A long number is rounded here, but is saved as it was read.
    pub fn meta(&self) -> Option<&Value> {
        self.meta.as_ref()?.value()
    }

    /// Reads a plan in the shape in which it is [saved](Level::saved_plan). It is not replayed.
    ///
    /// # Errors
    /// If it is of another shape.
    pub fn deserialize_plan<'de, D: Deserializer<'de>>(
        &self,
        from: D,
    ) -> Result<Vec<u32>, D::Error> {
        SavedNumbers::deserialize(from)?.into_plan(self).map_err(D::Error::custom)
    }

    /// Whether it has a name or a `meta`, which a board cannot hold.
    pub fn is_labelled(&self) -> bool {
        self.name.is_some() || self.meta.is_some()
    }
}

impl Cells {
    /// Reads cells in the form of a saved level's `lights`. Strings are read as by [`Cells::read_next`].
    ///
    /// # Errors
    /// If they are of another form.
    pub fn deserialize_in<'de, D: Deserializer<'de>>(
        from: D,
        colours: u8,
        lit: Option<char>,
    ) -> Result<Self, D::Error> {
        let raw = match Raw::deserialize(from)? {
            row @ Raw::Text(_) => Raw::Rows(vec![row]),
            raw => raw,
        };
        raw.cells(if lit.is_none() { colours } else { 0 }, || symbols(colours, lit))
            .map_err(D::Error::custom)
    }
}

/// Leaves out what is as the default.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        let colours = self.colours();
        self.name.iter().try_for_each(|name| map.serialize_entry("name", name))?;
        map.serialize_entry("lights", &Saved(&self.cells(), colours))?;
        if colours != 2 {
            map.serialize_entry("colours", &colours)?;
        }
        match self.wiring() {
            Wiring::Grid { wrap, press } => {
                wrap.then(|| map.serialize_entry("wrap", wrap)).transpose()?;
                (*press != Press::PLUS)
                    .then(|| map.serialize_entry("press", &press.to_string()))
                    .transpose()?;
            }
            Wiring::Hex => map.serialize_entry("hex", &true)?,
            Wiring::Buttons(buttons)
                if could_be_matrix(buttons, self.lights.len(), colours.into()) =>
            {
                let rows = buttons.iter().map(|listed| matrix_row(listed, self.lights.len()));
                map.serialize_entry("matrix", &rows.collect::<Vec<_>>())?;
            }
            Wiring::Buttons(buttons) => map.serialize_entry("buttons", buttons)?,
        }
        match self.goal() {
            Goal::Dark => {}
            Goal::Target(target) => map.serialize_entry("target", &Saved(target, colours))?,
            Goal::Uniform => map.serialize_entry("target", "uniform")?,
        }
        if let Some(costs) = self.costs() {
            map.serialize_entry("costs", &ByButton(self, costs))?;
        }
        if let Some(limits) = self.limits() {
            map.serialize_entry("limits", &ByButton(self, limits))?;
        }
        self.meta.iter().try_for_each(|meta| map.serialize_entry("meta", meta))?;
        map.end()
    }
}

/// Cells in so many colours.
struct Saved<'a>(&'a Cells, u8);

impl Serialize for Saved<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let digit = |cell: &Option<u8>| cell.map_or('_', |value| (b'0' + value).into());
        match self {
            Self(cells, _) if cells.is_list() => cells.row(0).serialize(to),
            Self(cells, ..=10) => {
                to.collect_seq(cells.rows().map(|row| row.iter().map(digit).collect::<String>()))
            }
            Self(cells, _) => to.collect_seq(cells.rows()),
        }
    }
}

/// Reads an object as [`Serialize`] writes it, or a bare list of rows in two colours. It needs a
/// format that describes itself, as JSON does.
impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Fields::default())
    }
}

#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Default)]
struct Fields {
    lights: Option<Raw>,
    colours: Option<Whole<u64>>,
    wrap: Option<bool>,
    press: Option<String>,
    hex: Option<bool>,
    target: Option<Raw>,
    buttons: Option<Buttons>,
    matrix: Option<Matrix>,
    costs: Option<Box<SavedNumbers>>,
    limits: Option<Box<SavedNumbers>>,
    puzzle: Option<String>,
    name: Option<String>,
    meta: Option<Meta>,
}

impl<'de> Visitor<'de> for Fields {
    type Value = Level;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a level such as {\"lights\":[\"010\",\"111\"]}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Level, A::Error> {
        Self { lights: Some(RawVisitor::OUTERMOST.visit_seq(rows)?), ..self }
            .level()
            .map_err(A::Error::custom)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Level, A::Error> {
        fn fill<'de, A: MapAccess<'de>, T: Deserialize<'de>>(
            map: &mut A,
            field: &mut Option<T>,
        ) -> Result<(), A::Error> {
            field
                .replace(map.next_value()?)
                .map_or(Ok(()), |_| Err(A::Error::custom("it is given twice")))
        }
        while let Some(Key(key)) = map.next_key()? {
            let filled = match &*key {
                "lights" => fill(&mut map, &mut self.lights),
                "colours" | "colors" => fill(&mut map, &mut self.colours),
                "wrap" => fill(&mut map, &mut self.wrap),
                "press" => fill(&mut map, &mut self.press),
                "hex" => fill(&mut map, &mut self.hex),
                "target" => fill(&mut map, &mut self.target),
                "buttons" => fill(&mut map, &mut self.buttons),
                "matrix" => fill(&mut map, &mut self.matrix),
                "costs" => fill(&mut map, &mut self.costs),
                "limits" => fill(&mut map, &mut self.limits),
                "puzzle" => fill(&mut map, &mut self.puzzle),
                "name" => fill(&mut map, &mut self.name),
                "meta" => fill(&mut map, &mut self.meta),
                _ => {
                    Err(A::Error::custom(format_args!("a level has no such field, only {FIELDS}")))
                }
            };
            filled.map_err(|error| {
                A::Error::custom(format_args!("`{:.40}`: {error}", printable(&key)))
            })?;
        }
        self.level().map_err(A::Error::custom)
    }
}

impl Fields {
    fn level(self) -> Result<Level, LevelError> {
        if let Some(other) = self.puzzle.filter(|name| !name.eq_ignore_ascii_case("lights")) {
            return Err(LevelError::new(
                "puzzle",
                format_args!("found `{:.40}`, expected `lights`", printable(&other)),
            ));
        }
        let colours = Level::admit_colours(self.colours.map_or(2, |colours| colours.0))?;
        let wrap = self.wrap == Some(true);
        let hex = self.hex == Some(true);
        let press = self
            .press
            .map(|press| press.parse().map_err(|error| LevelError::new("press", error)))
            .transpose()?;
        let symbols = || symbols(colours, None);
        let lights = self.lights.ok_or_else(|| LevelError::new("lights", "it is missing"))?;
        let lights =
            lights.cells(colours, symbols).map_err(|cause| LevelError::new("lights", cause))?;
        let count = || lights.values().count();
        let field = if self.matrix.is_some() { "matrix" } else { "buttons" };
        let buttons = match (self.buttons, self.matrix) {
            (Some(_), Some(_)) => {
                return Err(LevelError::new(field, "it cannot go with `buttons`"));
            }
            (Some(Buttons(buttons)), None)
                if could_be_matrix(&buttons, count(), colours.into()) =>
            {
                return Err(LevelError::new(field, COULD_BE_MATRIX));
            }
            (Some(Buttons(buttons)), None) => Some(buttons),
            (None, matrix) => matrix.map(|matrix| matrix.listed(count(), colours)).transpose()?,
        };
        let wiring = match (buttons, press) {
            (None, press) if !hex => Wiring::Grid { wrap, press: press.unwrap_or_default() },
            (None, None) if !wrap => Wiring::Hex,
            (None, _) => return Err(LevelError::new("hex", "it cannot go with `wrap` or `press`")),
            (Some(buttons), None) if !(wrap || hex) => Wiring::Buttons(buttons),
            (Some(_), _) => {
                return Err(LevelError::new(field, "they cannot go with `wrap`, `press` or `hex`"));
            }
        };
        let goal = match self.target {
            None => Goal::Dark,
            Some(Raw::Text(text)) if text.eq_ignore_ascii_case("uniform") => Goal::Uniform,
            Some(Raw::Text(_)) => {
                return Err(LevelError::new(
                    "target",
                    "expected \"uniform\", or a list in the form of `lights`",
                ));
            }
            Some(target) => Goal::Target(
                target.cells(colours, symbols).map_err(|cause| LevelError::new("target", cause))?,
            ),
        };
        let mut level = Level::new(lights, colours, wiring, goal)?;
        if let Some(costs) = self.costs {
            let costs =
                costs.without_nulls(&level).map_err(|cause| LevelError::new("costs", cause))?;
            level = level.with_costs(costs)?;
        }
        if let Some(limits) = self.limits {
            let limits =
                limits.by_button(&level).map_err(|cause| LevelError::new("limits", cause))?;
            level = level.with_limits(limits)?;
        }
        Ok(Level { name: self.name, meta: self.meta, ..level })
    }
}
