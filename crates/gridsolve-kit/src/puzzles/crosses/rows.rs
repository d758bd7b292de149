//! A board as a list of rows, such as `["#.#","###"]` or `[[1,0,1],[1,1,1]]`.
//!
//! It is laid out as a text under its size, so that the symbols are the reader's.

use grid_core::text::quoted;
use grid_core::{BitGrid, ReadError, Size};
use gridsolve_crosses::Board;
use gridsolve_stored::{AtMost, Steps, Whole, each_item};
use serde_json::value::RawValue;

use crate::input::Json;
use crate::{Boards, Error, Setup};

pub(super) struct Rows;

impl Boards<Board> for Rows {
    fn of_rows(&self, json: &mut Json, _: &Setup<Board>) -> Result<Board, Error> {
        read(json)
    }

    fn of_bits(&self, cells: BitGrid, _: &Setup<Board>) -> Result<Board, Error> {
        Ok(Board::new(cells))
    }
}

fn read(json: &mut Json) -> Result<Board, Error> {
    if !json.rest().starts_with('[') {
        return Err(Error::new("an input of crosses is a text, or a list of rows"));
    }
    let mut rows = Vec::new();
    json.take_with(|from| {
        each_item(from, |row: &RawValue| {
            Size::new(rows.len() + 1, 1).map_err(|error| error.to_string())?;
            rows.push(symbols(rows.len() + 1, row)?);
            Ok(())
        })
    })?;
    let cols = rows.first().map_or(0, |row| row.chars().count());
    if let Some(at) = rows.iter().position(|row| row.chars().count() != cols) {
        return Err(Error::new(format_args!("row {} is not as long as row 1", at + 1)));
    }
    let text = format!("{} x {cols}\n{}", rows.len(), rows.join("\n"));
    text.parse().map_err(|error: ReadError| match error.line() - 1 {
        0 => Error::from(error).unplaced(),
        row => Error::from(error).unplaced().after(format_args!("row {row}: ")),
    })
}

fn symbols(number: usize, row: &RawValue) -> Result<String, String> {
    let refusal = |found: &RawValue, expected| {
        format!("row {number}: found {}, expected {expected}", quoted(found.get()))
    };
    let symbol = |cell: &RawValue| {
        let digit = |Whole(number): Steps<u32>| char::from_digit(number, 10);
        let text = cell.get();
        let symbol =
            serde_json::from_str(text).map_or_else(|_| serde_json::from_str(text).ok(), digit);
        symbol.ok_or_else(|| refusal(cell, "0, 1 or one symbol"))
    };
    if let Ok(text) = serde_json::from_str::<String>(row.get()) {
        return Ok(text.split_whitespace().collect());
    }
    let cells: AtMost<&RawValue, { Size::MAX_SIDE }> = serde_json::from_str(row.get())
        .map_err(|_| refusal(row, "a string, or a list of up to 65,535 cells"))?;
    cells.0.into_iter().map(symbol).collect()
}
