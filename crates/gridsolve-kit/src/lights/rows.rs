//! A list of rows such as `["101","010"]`, straight from and into bits.

use std::fmt;

use grid_core::text::is_space;
use grid_core::{BitGrid, Size, row};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

pub(super) struct Rows<Grid>(pub(super) Grid);

/// One string a row, made as it is written.
impl Serialize for Rows<&BitGrid> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq((0..self.0.size().rows()).map(|row| {
            let words = self.0.row(row);
            let digit = |col: usize| b'0' + u8::from(row::bit(words, col));
            String::from_utf8((0..self.0.size().cols()).map(digit).collect()).unwrap_or_default()
        }))
    }
}

impl<'de> Deserialize<'de> for Rows<BitGrid> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(List::default())
    }
}

/// The rows read so far.
#[derive(Default)]
struct List {
    words: Vec<u64>,
    size: Option<Size>,
}

impl<'de> Visitor<'de> for List {
    type Value = Rows<BitGrid>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows such as [\"101\",\"010\"]")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self::Value, A::Error> {
        while rows.next_element_seed(NextRow(&mut self))?.is_some() {}
        let size =
            self.size.ok_or_else(|| Error::custom("found no rows, expected at least one"))?;
        Ok(Rows(BitGrid::from_words(size, self.words)))
    }
}

/// Checks a row while the parser is still on it, so that a fault is placed there.
struct NextRow<'a>(&'a mut List);

impl<'de> DeserializeSeed<'de> for NextRow<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for NextRow<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row such as \"101\"")
    }

    fn visit_str<E: Error>(self, row: &str) -> Result<(), E> {
        let List { words, size } = self.0;
        let number = size.map_or(1, |size| size.rows() + 1);
        if let Some(c) = row.chars().find(|&c| !matches!(c, '0' | '1') && !is_space(c)) {
            return Err(E::custom(format_args!("found `{c}` in row {number}, expected 0 or 1")));
        }
        let row: String = row.split(is_space).collect();
        if let Some(cols) = size.map(Size::cols).filter(|&cols| cols != row.len()) {
            let found = row.len();
            return Err(E::custom(format_args!(
                "row {number} is {found} long, expected {cols} as row 1 is"
            )));
        }
        *size = Some(Size::new(number, row.len()).map_err(E::custom)?);
        let word =
            |cells: &[u8]| cells.iter().rev().fold(0, |word, cell| word << 1 | u64::from(cell & 1));
        words.extend(row.as_bytes().chunks(64).map(word));
        Ok(())
    }
}
