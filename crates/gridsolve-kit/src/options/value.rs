//! The values of options, from the text that a person typed.

use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;
use grid_core::{Size, SizeError};

/// The values that an option takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// None. Any text sets it.
    Flag,
    /// A whole number from the first to the second.
    Number(u64, u64),
    /// `5`, or `3..12` with both ends.
    Range,
    /// `5` or `4x6`.
    Extent,
    /// `200MiB`.
    Bytes,
    /// `10s`, `500ms` or `2min`. A bare number is seconds.
    Time,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Any text that the function does not refuse.
    Text(fn(&str) -> Result<(), String>),
    /// Another puzzle, which each front end fetches in its own way.
    Puzzle,
}

/// What an option was given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A flag or a puzzle was given.
    Given,
    /// A number, or a number of bytes.
    Number(u64),
    /// A range.
    Range(RangeInclusive<u64>),
    /// A size.
    Extent(Extent),
    /// A time.
    Time(Duration),
    /// A choice or a text.
    Text(String),
}

/// One number, or rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent(pub usize, pub Option<usize>);

impl Extent {
    /// As a board's size, where one number is a square.
    ///
    /// # Errors
    /// If it is past the limits of a size.
    pub fn size(self) -> Result<Size, SizeError> {
        Size::new(self.0, self.1.unwrap_or(self.0))
    }
}

impl Kind {
    /// Reads a value.
    ///
    /// # Errors
    /// What was expected.
    pub fn read(self, text: &str) -> Result<Value, String> {
        let (value, expected) = match self {
            Self::Flag | Self::Puzzle => return Ok(Value::Given),
            Self::Text(check) => return check(text).map(|()| Value::Text(text.into())),
            Self::Number(least, most) => {
                let number = text.parse().ok().filter(|number| (least..=most).contains(number));
                (number.map(Value::Number), format!("a number from {least} to {most}"))
            }
            Self::Choice(words) => {
                (words.contains(&text).then(|| Value::Text(text.into())), words.join(" or "))
            }
            Self::Range => (range(text), "a number, or a rising range such as 3..12".into()),
            Self::Extent => (extent(text), "N or ROWSxCOLS, such as 5 or 4x6".into()),
            Self::Bytes => (bytes(text), "a size with its unit, such as 200MiB or 2GiB".into()),
            Self::Time => (time(text), "a time such as 10s, 500ms or 2min".into()),
        };
        value.ok_or_else(|| format!("expected {expected}"))
    }
}

fn range(text: &str) -> Option<Value> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let least = least.trim().parse().ok()?;
    let most = most.trim_start_matches('=').trim().parse().ok()?;
    (least <= most).then_some(Value::Range(least..=most))
}

fn extent(text: &str) -> Option<Value> {
    let number = |text: &str| text.trim().parse().ok();
    Some(Value::Extent(match text.split_once(['x', 'X', '×', ',']) {
        Some((rows, cols)) => Extent(number(rows)?, Some(number(cols)?)),
        None => Extent(number(text)?, None),
    }))
}

fn bytes(text: &str) -> Option<Value> {
    /// A smaller number without a unit is more likely kibibytes or mebibytes than bytes.
    const LEAST_BARE: u64 = 1 << 20;
    let bytes = text.parse::<ByteSize>().ok()?.as_u64();
    let is_clear = text.contains(char::is_alphabetic) || !(1..LEAST_BARE).contains(&bytes);
    is_clear.then_some(Value::Number(bytes))
}

fn time(text: &str) -> Option<Value> {
    let text = text.trim();
    if let Ok(seconds) = text.parse() {
        return Duration::try_from_secs_f64(seconds).ok().map(Value::Time);
    }
    // humantime would read `1M` as a month.
    if text.split(|c: char| !c.is_alphabetic()).any(|unit| unit == "M") {
        return None;
    }
    // The terms are added here, because humantime panics where their sum overflows.
    let is_one_term =
        |last: &u8, next: &u8| !last.is_ascii_alphabetic() || next.is_ascii_alphabetic();
    let mut sum = Duration::ZERO;
    for term in text.as_bytes().chunk_by(is_one_term) {
        sum = sum.checked_add(humantime::parse_duration(str::from_utf8(term).ok()?).ok()?)?;
    }
    (!text.is_empty()).then_some(Value::Time(sum))
}
