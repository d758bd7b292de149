//! What the judges' forms are made of.

use std::fmt::Display;
use std::ops::RangeInclusive;

use grid_core::text::{Lines, Packing, is_space};
use grid_core::{ReadError, ReadErrorKind};

/// Reads a line of numbers, each with its name and its limits.
///
/// # Errors
/// If the line is anything else.
pub fn read_numbers<const N: usize>(
    lines: &mut Lines,
    fields: [(&str, RangeInclusive<usize>); N],
) -> Result<[usize; N], ReadError> {
    let expected = fields.iter().map(|field| field.0).collect::<Vec<_>>().join(" and ");
    let line = lines.expect_line(&expected)?;
    let mut cells = Vec::new();
    let is_split = line.cells(Packing::Numbers, &expected, &mut cells).is_ok();
    if !is_split || cells.len() != N || cells.iter().any(|cell| cell.number.is_none()) {
        return Err(line.misplaced(expected));
    }
    let numbers: [usize; N] = std::array::from_fn(|at| cells[at].number.unwrap_or(0) as usize);
    match (0..N).find(|&at| !fields[at].1.contains(&numbers[at])) {
        None => Ok(numbers),
        Some(at) => {
            let (name, limits) = &fields[at];
            let message = format!(
                "{name} is outside the judge's limit of {} to {}",
                limits.start(),
                limits.end()
            );
            Err(line.fault(ReadErrorKind::Limit, cells[at].column, message))
        }
    }
}

/// Reads rows of cells, packed or spaced, as each one's place in `symbols`.
///
/// # Errors
/// If there are fewer, or a row has another length or another symbol.
pub fn read_rows(
    lines: &mut Lines,
    rows: usize,
    cols: usize,
    symbols: &str,
) -> Result<Vec<Vec<u8>>, ReadError> {
    let expected =
        format!("one of {}", symbols.chars().map(String::from).collect::<Vec<_>>().join(" "));
    let mut cells = Vec::new();
    let read_row = |row| {
        let line = lines.expect_line(format_args!("row {row} of {rows}"))?;
        line.cells(Packing::Symbols, &expected, &mut cells)?;
        let state = |cell: &grid_core::text::Cell| {
            symbols
                .find(cell.symbol)
                .map(|state| state as u8)
                .ok_or_else(|| line.wrong_cell(cell, &expected))
        };
        let states = cells.iter().map(state).collect::<Result<_, _>>()?;
        line.expect_count(&cells, cols, "").map(|()| states)
    };
    (1..=rows).map(read_row).collect()
}

pub(super) fn read_word(
    lines: &mut Lines,
    expected: impl Display + Copy,
) -> Result<String, ReadError> {
    let line = lines.expect_line(expected)?;
    let word = line.text().trim_matches(is_space).to_owned();
    match word.contains(|c: char| is_space(c) || c.is_control() || c == char::REPLACEMENT_CHARACTER)
    {
        true => Err(line.misplaced(format_args!("{expected}, in one word"))),
        false => Ok(word),
    }
}
