//! A board as a list of rows, such as `["#.#","###"]` or `[[1,0,1],[1,1,1]]`.
//!
//! It is laid out as a text under its size, so that the symbols are the reader's.

use grid_core::ReadError;
use grid_core::text::quoted;
use gridsolve_crosses::Board;
use serde_json::Value;

use crate::Error;
use crate::json::Json;

pub(super) fn read(json: &mut Json) -> Result<Board, Error> {
    let Value::Array(rows) = json.take()? else {
        return Err(Error::new("an input of crosses is a text, or a list of rows"));
    };
    let rows = (1..).zip(&rows).map(symbols).collect::<Result<Vec<_>, _>>()?;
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

fn symbols((number, row): (usize, &Value)) -> Result<String, Error> {
    let refusal = |found: &Value, expected| {
        let found = quoted(&found.to_string());
        Error::new(format_args!("row {number}: found {found}, expected {expected}"))
    };
    let symbol = |cell: &Value| {
        let symbol = match cell {
            Value::Bool(is_open) => Some(if *is_open { '1' } else { '0' }),
            Value::String(text) => text.parse().ok(),
            _ => cell.to_string().parse().ok(),
        };
        symbol.ok_or_else(|| refusal(cell, "0, 1 or one symbol"))
    };
    match row {
        Value::String(text) => Ok(text.split_whitespace().collect()),
        Value::Array(cells) => cells.iter().map(symbol).collect(),
        _ => Err(refusal(row, "a string or a list")),
    }
}
