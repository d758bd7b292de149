//! A number for each button, shaped like a plan: one list, or rows in the places of the lights.

use std::fmt;

use gridsolve_stored::whole;
use serde::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::{Level, LevelError, Wiring};

/// The numbers of a saved plan or certificate, as they are read before their level is known.
#[derive(Debug, Default)]
pub struct SavedNumbers {
    /// `None` is JSON's null.
    all: Vec<Option<u32>>,
    /// There are none in a flat list.
    row_lengths: Vec<usize>,
}

impl SavedNumbers {
    /// How often each button is pressed. It is not replayed.
    ///
    /// # Errors
    /// If they are not in the shape of the level's [saved plans](Level::saved_plan).
    pub fn into_plan(self, level: &Level) -> Result<Vec<u32>, LevelError> {
        let plan = match level.wiring() {
            Wiring::Buttons(_) => Ok(self),
            _ => self.spare_holes(level),
        };
        let plan = plan.and_then(|plan| plan.without_nulls(level));
        plan.map_err(|cause| LevelError::new("plan", cause))
    }

    /// A weight for each light. It is not checked.
    ///
    /// # Errors
    /// If they do not stand as the level's lights do.
    pub fn into_certificate(self, level: &Level) -> Result<Vec<u32>, LevelError> {
        let weights = self.spare_holes(level).and_then(|weights| weights.by_light(level));
        let all = |weights: Vec<_>| {
            weights.into_iter().collect::<Option<_>>().ok_or("a light has null".into())
        };
        weights.and_then(all).map_err(|cause| LevelError::new("certificate", cause))
    }

    /// A press on a hole must not be dropped in silence, as a cost there is.
    fn spare_holes(self, level: &Level) -> Result<Self, String> {
        let mut on_cells = self.all.iter().zip(level.blank().rows().flatten());
        let is_by_cell = self.all.len() == level.blank().len();
        match is_by_cell && on_cells.any(|(&number, cell)| cell.is_none() && number > Some(0)) {
            true => Err("it has a number other than 0 at a hole".into()),
            false => Ok(self),
        }
    }

    /// The length of a flat list is for the caller to check.
    pub(super) fn by_button(self, level: &Level) -> Result<Vec<Option<u32>>, String> {
        match level.wiring() {
            Wiring::Buttons(_) if self.row_lengths.is_empty() => Ok(self.all),
            Wiring::Buttons(_) => Err("it is in rows, expected one number for each button".into()),
            _ => self.by_light(level),
        }
    }

    /// A hole's entry is left out.
    fn by_light(mut self, level: &Level) -> Result<Vec<Option<u32>>, String> {
        let rows = level.blank().rows();
        if self.row_lengths.is_empty() && self.all.len() == level.blank().len() {
            self.row_lengths = rows.clone().map(<[_]>::len).collect();
        }
        if self.row_lengths.is_empty() {
            return Ok(self.all);
        } else if self.row_lengths.iter().sum::<usize>() != self.all.len() {
            return Err("found numbers beside rows, expected only one kind".into());
        } else if self.row_lengths.len() != rows.len() {
            return Err(format!(
                "it has {} rows, expected {} as the lights have",
                self.row_lengths.len(),
                rows.len()
            ));
        }
        for (number, (&found, row)) in (1..).zip(self.row_lengths.iter().zip(rows.clone())) {
            if found != row.len() {
                return Err(format!(
                    "row {number} has {found} numbers, expected {} as the lights have",
                    row.len()
                ));
            }
        }
        Ok(self
            .all
            .into_iter()
            .zip(rows.flatten())
            .filter_map(|(number, cell)| cell.map(|_| number))
            .collect())
    }

    /// The same where every button must have a number.
    pub(super) fn without_nulls(self, level: &Level) -> Result<Vec<u32>, String> {
        let missing = |button| format!("{} has null, expected a number", level.button_name(button));
        self.by_button(level)?
            .into_iter()
            .enumerate()
            .map(|(button, number)| number.ok_or_else(|| missing(button)))
            .collect()
    }
}

impl<'de> Deserialize<'de> for SavedNumbers {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut numbers = Self::default();
        from.deserialize_seq(Item { numbers: &mut numbers, depth: 0 })?;
        Ok(numbers)
    }
}

/// Adds the list, a row or a number to `numbers`.
struct Item<'a> {
    numbers: &'a mut SavedNumbers,
    /// The lists that are open around it.
    depth: u8,
}

impl Item<'_> {
    fn push<E: Error>(&mut self, number: Option<u32>) -> Result<(), E> {
        self.numbers.all.push(number);
        self.admit()
    }

    fn admit<E: Error>(&self) -> Result<(), E> {
        let fits = self.numbers.all.len().max(self.numbers.row_lengths.len()) <= Level::MAX_CELLS;
        if fits {
            Ok(())
        } else {
            Err(E::custom("there are more numbers than the limit of 4,194,304"))
        }
    }
}

impl<'de> DeserializeSeed<'de> for Item<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Item<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list with a whole number from 0 up for each button, or rows of those")
    }

    fn visit_u64<E: Error>(mut self, number: u64) -> Result<(), E> {
        let number = number
            .try_into()
            .map_err(|_| E::custom(format_args!("{number} is past the limit of 4,294,967,295")))?;
        self.push(Some(number))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        let advised =
            |error: E| E::custom(format_args!("{error}; scale all by one factor, and round them"));
        let refused = |_| E::invalid_value(Unexpected::Float(number), &self);
        let number = whole(number).map_err(advised)?.try_into().map_err(refused)?;
        self.visit_u64(number)
    }

    fn visit_unit<E: Error>(mut self) -> Result<(), E> {
        self.push(None)
    }

    /// A row of digits, as a plan in two colours has them.
    fn visit_str<E: Error>(mut self, row: &str) -> Result<(), E> {
        let digits: String = row.split_whitespace().collect();
        if self.depth != 1 || !digits.chars().all(|c| c.is_ascii_digit() || c == '_') {
            return Err(E::invalid_type(Unexpected::Str(row), &self));
        }
        self.numbers.row_lengths.push(digits.len());
        digits.chars().try_for_each(|digit| self.push(digit.to_digit(10)))?;
        self.admit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if self.depth == 2 {
            return Err(A::Error::invalid_type(Unexpected::Seq, &self));
        }
        let before = self.numbers.all.len();
        while items
            .next_element_seed(Item { numbers: self.numbers, depth: self.depth + 1 })?
            .is_some()
        {}
        self.numbers
            .row_lengths
            .extend((self.depth == 1).then_some(self.numbers.all.len() - before));
        self.admit()
    }
}

/// A level's costs or limits as they are saved, with null at a hole.
pub(super) struct ByButton<'a, T>(pub(super) &'a Level, pub(super) &'a [T]);

impl<T: Serialize> Serialize for ByButton<'_, T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(level, numbers) = self;
        if matches!(level.wiring(), Wiring::Buttons(_)) {
            return numbers.serialize(to);
        }
        let mut numbers = numbers.iter();
        let row = |cells: &[Option<u8>]| {
            cells.iter().map(|cell| cell.and_then(|_| numbers.next())).collect::<Vec<_>>()
        };
        to.collect_seq(level.blank().rows().map(row))
    }
}
