//! The judge's text: a count, then four lines of effects and four of colours an ingredient.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use grid_core::text::{Cell, Line, Lines, Packing};
use grid_core::{Parsed, ReadError, ReadErrorKind};

use crate::{Colour, Ingredient, PuzzleError, Rules, Workshop};

const EFFECT: &str = "an effect from -9 to 9";
const COLOUR: &str = "a colour (R B G Y W)";

impl Workshop {
    /// Reads the judge's text as a stream, under the judge's rules.
    ///
    /// It accepts the encodings, titles and separators that [`grid_core::Symbols::read`] does.
    ///
    /// # Errors
    /// Malformed text, text past a limit, or a failing reader; each with its line and column.
    pub fn read(reader: impl Read) -> Result<Parsed<Self>, ReadError> {
        Self::read_with_rules(reader, Rules::default())
    }

    /// Like [`Workshop::read`], under other rules, which may need fewer ingredients.
    ///
    /// # Errors
    /// As for [`Workshop::read`].
    pub fn read_with_rules(reader: impl Read, rules: Rules) -> Result<Parsed<Self>, ReadError> {
        Lines::new(reader)?.parse(|lines| Self::read_next(lines, rules))
    }

    /// Like [`Workshop::read_with_rules`], for the next workshop of `lines`.
    ///
    /// # Errors
    /// As for [`Workshop::read`].
    pub fn read_next(lines: &mut Lines, rules: Rules) -> Result<Self, ReadError> {
        const COUNT: &str = "the number of ingredients";
        lines.set_options(|word| matches!(word, "picks" | "weights"));
        lines.skip_titles(|line| line.numbers().is_some())?;
        let first = lines.expect_line(COUNT)?;
        let Some((count, None)) = first.numbers() else { return Err(first.misplaced(COUNT)) };
        rules.admit(count).map_err(|error| match error {
            PuzzleError::TooManyIngredients => first.fault(ReadErrorKind::Limit, 1, error),
            _ => first.error(1, error),
        })?;

        let mut ingredients = Vec::new();
        let mut cells = Vec::new();
        for number in 1..=count {
            let mut ingredient = Ingredient::from_fn(|_| (0, Colour::White));
            for row in 0..8 {
                let place = row % 4 + 1;
                let part = ["effects", "colours"][row / 4];
                let expected =
                    format_args!("row {place} of the {part} of ingredient {number} of {count}");
                let mut line = lines.expect_line(expected)?;
                if line.is_table_rule() {
                    line = lines.expect_line(expected)?;
                }
                match row {
                    0..4 => ingredient.effects[row] = read_row(&line, &mut cells, EFFECT, effect)?,
                    _ => ingredient.colours[row - 4] = read_row(&line, &mut cells, COLOUR, colour)?,
                }
            }
            ingredients.push(ingredient);
        }
        lines.expect_end(format_args!("ingredient {count}"))?;
        Ok(Self { ingredients, rules })
    }
}

fn read_row<T>(
    line: &Line,
    cells: &mut Vec<Cell>,
    expected: &str,
    value: fn(&Cell) -> Option<T>,
) -> Result<[T; 4], ReadError> {
    line.cells(Packing::Signed, &expected, cells)?;
    let read = |cell| value(cell).ok_or_else(|| line.wrong_cell(cell, expected));
    if cells.len() != 4 {
        cells.iter().try_for_each(|cell| read(cell).map(drop))?;
        line.expect_count(cells, 4, "")?;
    }
    Ok([read(&cells[0])?, read(&cells[1])?, read(&cells[2])?, read(&cells[3])?])
}

fn effect(cell: &Cell) -> Option<i8> {
    cell.number.map(|effect| effect as i8)
}

fn colour(cell: &Cell) -> Option<Colour> {
    let is_it = |colour: &Colour| colour.letter() == cell.symbol.to_ascii_uppercase();
    Colour::ALL.into_iter().find(is_it).filter(|_| cell.length == 1)
}

impl FromStr for Workshop {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes()).map(Parsed::into_value)
    }
}

impl fmt::Display for Workshop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.ingredients.len())?;
        for ingredient in &self.ingredients {
            for [a, b, c, d] in ingredient.effects {
                writeln!(f, "{a} {b} {c} {d}")?;
            }
            for [a, b, c, d] in ingredient.colours.map(|row| row.map(Colour::letter)) {
                writeln!(f, "{a} {b} {c} {d}")?;
            }
        }
        Ok(())
    }
}
