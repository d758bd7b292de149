//! A puzzle as another language hands it over.

use grid_core::{BitGrid, Size};
use serde_json::value::RawValue;

use crate::input::Json;
use crate::{Boards, Error, Puzzle, Reader, Setup};

/// A puzzle, or several.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// What the command reads.
    Text(&'a [u8]),
    /// The JSON of a level, or of a list of rows.
    Value(&'a str),
    /// A board of zeros and ones.
    Bits {
        /// Its rows.
        rows: usize,
        /// Its columns.
        cols: usize,
        /// Eight cells a byte, the first in the lowest bit. Each row begins with a new byte.
        bytes: &'a [u8],
    },
}

impl Input<'_> {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Text(bytes) | Self::Bits { bytes, .. } => bytes.len(),
            Self::Value(json) => json.len(),
        }
    }

    pub(super) fn one<P: Puzzle>(
        self,
        setup: &Setup<P>,
        notes: &mut Vec<String>,
    ) -> Result<P, Error> {
        match self {
            Self::Text(text) => next(&mut Reader::new(text, false)?, setup, notes),
            Self::Value(json) => {
                let json = &mut Json::new(1, json.into());
                let puzzle = match P::LEVELS {
                    Some(levels) => levels.read(json, setup),
                    None => boards::<P>()?.of_rows(json, setup),
                };
                puzzle.map_err(Error::unplaced)
            }
            Self::Bits { rows, cols, bytes } => {
                boards::<P>()?.of_bits(unpack(Size::new(rows, cols)?, bytes)?, setup)
            }
        }
    }

    pub(super) fn several<P: Puzzle>(
        self,
        setup: &Setup<P>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<P>, Error> {
        if let Self::Text(text) = self {
            let mut reader = Reader::new(text, true)?;
            let mut puzzles = Vec::new();
            while reader.has_more()? {
                puzzles.push(next(&mut reader, setup, notes)?);
            }
            return Ok(puzzles);
        }
        let no_list = || Error::naming("--each takes a text, or a list of inputs");
        let Self::Value(json) = self else { return Err(no_list()) };
        let values: Vec<&RawValue> = serde_json::from_str(json).map_err(|_| no_list())?;
        let read = |(number, value): (usize, &RawValue)| {
            let puzzle = of_value(value, setup, notes);
            puzzle.map_err(|error| error.after(format_args!("input {number}: ")))
        };
        (1..).zip(values).map(read).collect()
    }
}

/// A puzzle that stands inside some JSON, where a string is its text.
pub(super) fn of_value<P: Puzzle>(
    value: &RawValue,
    setup: &Setup<P>,
    notes: &mut Vec<String>,
) -> Result<P, Error> {
    if value.get().starts_with('"') {
        let text: String = serde_json::from_str(value.get())?;
        return Input::Text(text.as_bytes()).one(setup, notes);
    }
    Input::Value(value.get()).one(setup, notes)
}

fn boards<P: Puzzle>() -> Result<&'static dyn Boards<P>, Error> {
    let forms = if P::LEVELS.is_some() { "a text or a level" } else { "a text" };
    P::BOARDS.ok_or_else(|| Error::new(format_args!("an input of {} is {forms}", P::NAME)))
}

fn next<P: Puzzle>(
    reader: &mut Reader,
    setup: &Setup<P>,
    notes: &mut Vec<String>,
) -> Result<P, Error> {
    let parsed = reader.read(setup)?;
    notes.extend_from_slice(parsed.notes());
    Ok(parsed.into_value())
}

fn unpack(size: Size, bytes: &[u8]) -> Result<BitGrid, Error> {
    let width = size.cols().div_ceil(8);
    if bytes.len() != size.rows() * width {
        return Err(Error::new(format_args!("{} bytes are no board of {size}", bytes.len())));
    }
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let words = bytes.chunks(width).flat_map(|row| row.chunks(8).map(word));
    Ok(BitGrid::from_words(size, words.collect()))
}
