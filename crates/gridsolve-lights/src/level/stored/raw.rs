//! A saved level's cells, which can be read only once the number of colours is known.

use std::fmt;

use grid_core::Symbols;
use grid_core::text::Remedy;
use gridsolve_stored::whole;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Unexpected, Visitor,
};

use crate::Cells;

pub(super) enum Raw {
    Cell(Option<u8>),
    Text(String),
    /// A list of cells alone is kept as small as they are.
    Row(Vec<Option<u8>>),
    /// Rows that are all strings of digits, which most are.
    Digits(Cells),
    Rows(Vec<Raw>),
}

fn as_texts(digits: &Cells) -> Vec<Raw> {
    let text =
        |row: &[Option<u8>]| row.iter().flatten().map(|&digit| char::from(b'0' + digit)).collect();
    digits.rows().map(text).map(Raw::Text).collect()
}

impl Raw {
    /// Packed digits below `colours` stand for themselves. All other strings are read by `symbols`.
    pub(super) fn cells(
        self,
        colours: u8,
        symbols: impl Fn() -> Symbols<'static>,
    ) -> Result<Cells, String> {
        let rows = match self {
            Self::Row(cells) => return Ok(Cells::list(cells)),
            Self::Digits(cells) if colours <= 10 && cells.values().all(|digit| digit < colours) => {
                return Ok(cells);
            }
            Self::Digits(cells) => as_texts(&cells),
            Self::Rows(rows) => rows,
            _ => return Err("expected a list of rows".into()),
        };
        let texts = rows.iter().map(|row| if let Self::Text(text) = row { &text[..] } else { "" });
        let read = symbols().read_strings(texts).map_err(|error| {
            let has_more = error.remedy() == Some(Remedy::MoreStates);
            let advice = if has_more { "; for more colours, give `colours`" } else { "" };
            format!("row {}, column {}: {}{advice}", error.line(), error.column(), error.message())
        })?;
        let mut cells = Cells::with_capacity(rows.len());
        for (number, (raw, read)) in (1..).zip(rows.into_iter().zip(read)) {
            cells.push_row(match raw {
                Self::Text(_) => read,
                Self::Row(cells) => cells,
                _ => return Err(format!("row {number} is neither a string nor a list of numbers")),
            });
        }
        Ok(cells)
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(RawVisitor::OUTERMOST)
    }
}

pub(super) struct RawVisitor<'a> {
    /// If there are any, a string of digits is added to these rows, and read as an empty text.
    digits: Option<&'a mut Option<Cells>>,
    /// The lists that are open around it.
    depth: u8,
}

impl RawVisitor<'_> {
    pub(super) const OUTERMOST: Self = Self { digits: None, depth: 0 };
}

impl<'de> DeserializeSeed<'de> for RawVisitor<'_> {
    type Value = Raw;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Raw, D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for RawVisitor<'_> {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "rows, each a string or a list of whole numbers from 0 to 63, with null for a hole",
        )
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Raw, E> {
        let refused = |_| E::invalid_value(Unexpected::Unsigned(value), &self);
        u8::try_from(value).map(|value| Raw::Cell(Some(value))).map_err(refused)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Raw, E> {
        let refused = |_| E::invalid_value(Unexpected::Float(value), &self);
        let value = whole(value)?.try_into().map_err(refused)?;
        self.visit_u64(value)
    }

    fn visit_bool<E: Error>(self, is_lit: bool) -> Result<Raw, E> {
        Ok(Raw::Cell(Some(is_lit.into())))
    }

    fn visit_unit<E: Error>(self) -> Result<Raw, E> {
        Ok(Raw::Cell(None))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Raw, E> {
        const MOST_DIGITS: usize = 64;
        let is_digits = (1..=MOST_DIGITS).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_digit());
        let Some(rows) = self.digits.filter(|_| is_digits) else {
            return Ok(Raw::Text(text.into()));
        };
        let rows = rows.get_or_insert_with(|| Cells::with_capacity(text.len()));
        rows.push_row(text.bytes().map(|byte| Some(byte - b'0')));
        Ok(Raw::Text(String::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        if self.depth == 2 {
            return Err(A::Error::invalid_type(Unexpected::Seq, &self));
        }
        let depth = self.depth + 1;
        let mut cells = Vec::new();
        let mut digits: Option<Cells> = None;
        let mut rows = Vec::new();
        let mut count = 0;
        let mut items_read = 0;
        while let Some(item) = items.next_element_seed(RawVisitor {
            digits: rows.is_empty().then_some(&mut digits),
            depth,
        })? {
            items_read += 1;
            count += match &item {
                Raw::Row(cells) => cells.len().max(1),
                // A cell has up to two digits, which a separator or two may follow.
                Raw::Text(text) => (text.chars().filter(|c| !c.is_whitespace()).count() / 3).max(1),
                Raw::Cell(_) => 1,
                _ => return Err(A::Error::custom("a row must be a string or a list of numbers")),
            };
            Cells::admit(count).map_err(|_| {
                A::Error::custom("there are more cells than the limit of 4,194,304")
            })?;
            match item {
                Raw::Cell(cell) => cells.push(cell),
                _ if digits
                    .as_ref()
                    .is_some_and(|digits| digits.rows().len() + cells.len() == items_read) => {}
                row => {
                    rows.extend(digits.take().iter().flat_map(as_texts));
                    rows.push(row);
                }
            }
        }
        match digits {
            None if rows.is_empty() => Ok(Raw::Row(cells)),
            _ if !cells.is_empty() => Err(A::Error::custom(
                "found numbers beside rows or strings, expected only one kind",
            )),
            Some(digits) => Ok(Raw::Digits(digits)),
            None => Ok(Raw::Rows(rows)),
        }
    }
}
