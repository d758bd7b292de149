//! A list of rows such as `["101","010"]`, straight from and into bits.

use std::fmt;
use std::io::{self, Write};

use grid_core::text::is_space;
use grid_core::{BitGrid, Size};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

pub(super) struct Rows(pub(super) BitGrid);

/// A string a row. Digits need no escapes, so a large plan need not be searched for any.
pub(super) fn write(cells: &BitGrid, out: &mut dyn Write) -> io::Result<()> {
    const GATHERED: usize = 1 << 15;
    let size = cells.size();
    let mut text = Vec::with_capacity(GATHERED.min(size.rows() * (size.cols() + 3) + 64));
    for row in 0..size.rows() {
        text.extend(if row == 0 { b"[\"" } else { b",\"" });
        let end = text.len() + size.cols();
        for word in cells.row(row) {
            text.extend_from_slice(word.to_le_bytes().map(digits).as_flattened());
        }
        text.truncate(end);
        text.push(b'"');
        if text.len() >= GATHERED {
            out.write_all(&text)?;
            text.clear();
        }
    }
    text.push(b']');
    out.write_all(&text)
}

/// Each byte gets a copy of the eight cells and keeps its own, which a sum carries to its top bit.
fn digits(cells: u8) -> [u8; 8] {
    const EACH: u64 = u64::MAX / 0xff;
    let own = (u64::from(cells) * EACH) & 0x8040_2010_0804_0201;
    let ones = ((own + 0x7f * EACH) >> 7) & EACH;
    (ones + u64::from(b'0') * EACH).to_le_bytes()
}

impl<'de> Deserialize<'de> for Rows {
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
    type Value = Rows;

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

#[cfg(test)]
mod tests {
    use grid_core::Rng;

    use super::*;

    #[test]
    fn rows_are_written_as_a_grid_prints_them() {
        let mut rng = Rng::new(1);
        for (rows, cols) in [(1, 1), (5, 5), (3, 63), (3, 64), (3, 65), (700, 130), (2, 40_000)] {
            let cells = BitGrid::from_fn(Size::new(rows, cols).unwrap(), |_| rng.below(2) == 1);
            let mut json = Vec::new();
            write(&cells, &mut json).unwrap();
            let printed = cells.to_string();
            assert_eq!(json, serde_json::to_vec(&printed.lines().collect::<Vec<_>>()).unwrap());
        }
    }
}
