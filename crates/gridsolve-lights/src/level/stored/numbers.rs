//! A number for each button, shaped like a plan: one list, or rows in the places of the lights.

use std::fmt;

use grid_core::stored::whole;
use serde::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::{Level, Wiring};

/// As they are read, before the level is known. `None` is JSON's null.
#[derive(Default)]
pub(super) struct Numbers {
    all: Vec<Option<u32>>,
    /// There are none in a flat list.
    row_lengths: Vec<usize>,
}

impl Numbers {
    /// A hole's entry is left out. The length of a flat list is for the caller to check.
    pub(super) fn by_button(self, level: &Level) -> Result<Vec<Option<u32>>, String> {
        let rows = level.blank().rows();
        if self.row_lengths.is_empty() {
            return Ok(self.all);
        } else if matches!(level.wiring(), Wiring::Buttons(_)) {
            return Err("it is in rows, expected one number for each button".into());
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

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut numbers = Self::default();
        from.deserialize_seq(Item { numbers: &mut numbers, depth: 0 })?;
        Ok(numbers)
    }
}

/// Adds the list, a row or a number to `numbers`.
struct Item<'a> {
    numbers: &'a mut Numbers,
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
        if self.depth != 1 || !row.chars().all(|c| c.is_ascii_digit() || c == '_') {
            return Err(E::invalid_type(Unexpected::Str(row), &self));
        }
        self.numbers.row_lengths.push(row.len());
        row.chars().try_for_each(|digit| self.push(digit.to_digit(10)))?;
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
