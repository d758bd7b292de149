//! A game id of Simon Tatham's Flip: `WxH:MATRIX,GRID`, with the bits in hexadecimal.

use std::ops::RangeInclusive;

use grid_core::ReadError;
use grid_core::text::{Lines, is_space};
use gridsolve_lights::{Cells, Goal};

use crate::judge::Form;
use crate::puzzles::lights::Lights;
use crate::{Error, Recipe};

#[derive(Debug)]
pub(super) struct GameId;

impl Form<Lights> for GameId {
    fn read(&self, lines: &mut Lines, sizes: &RangeInclusive<usize>) -> Result<Lights, ReadError> {
        const EXPECTED: &str = "a game id such as 3x3:d074191263c3246c0f098,b00";
        let line = lines.expect_line(EXPECTED)?;
        let text = line.text();
        let column = |part: &str| {
            text[..part.as_ptr() as usize - text.as_ptr() as usize].chars().count() + 1
        };
        let id = text.trim_matches(is_space);
        let Some((size, (matrix, grid))) =
            id.split_once(':').and_then(|(size, rest)| Some((size, rest.split_once(',')?)))
        else {
            return Err(match id.split_once('#') {
                Some((_, seed)) => line.error(column(seed) - 1, "this is a random seed, not a description; the game's \"Specific\" dialogue shows the id"),
                None => line.misplaced(EXPECTED),
            });
        };
        let sides = size.strip_suffix(['c', 'r']).unwrap_or(size);
        let (cols, rows) = sides.split_once('x').unwrap_or((sides, sides));
        let sides = cols.parse::<usize>().ok().zip(rows.parse::<usize>().ok());
        let Some((cols, count)) = sides
            .map(|(cols, rows)| (cols, cols.saturating_mul(rows)))
            .filter(|(_, count)| sizes.contains(count))
        else {
            return Err(line.unexpected(
                column(size),
                size,
                format_args!("a size such as 5x5, of up to {} cells", sizes.end()),
            ));
        };
        let bits = |digits: &str, count: usize, what: &str| {
            if let Some((at, found)) = digits.char_indices().find(|(_, c)| !c.is_ascii_hexdigit()) {
                return Err(line.unexpected(
                    column(&digits[at..]),
                    &found.to_string(),
                    "a hexadecimal digit",
                ));
            }
            let digit =
                |c: char| [3, 2, 1, 0].map(|bit| (c.to_digit(16).unwrap_or(0) >> bit & 1) as u8);
            let bits: Vec<u8> = digits.chars().flat_map(digit).collect();
            let fault = match (digits.len(), count.div_ceil(4)) {
                (found, expected) if found != expected => {
                    format!("the length of {what} is {found}, expected {expected}")
                }
                _ if bits[count..].contains(&1) => format!("{what} has bits set past its {count}"),
                _ => return Ok(bits[..count].to_vec()),
            };
            Err(line.error(column(digits), fault))
        };
        let matrix = bits(matrix, count * count, "the matrix")?;
        let grid = bits(grid, count, "the grid")?;
        let buttons = matrix
            .chunks(count)
            .map(|toggles| (0..count).filter(|&light| toggles[light] == 1).collect());
        super::wired(
            &line,
            Cells::from_rows(grid.chunks(cols).map(<[u8]>::to_vec)),
            buttons.collect(),
            Goal::Dark,
        )
        .map(Lights::Level)
    }

    fn write(&self, lights: &Lights) -> String {
        let Lights::Level(level) = lights else { return String::new() };
        let cells = level.cells();
        let count = level.lights().len();
        let mut matrix = vec![0; level.buttons() * count];
        (0..level.buttons()).for_each(|button| {
            level.moves(button).for_each(|(light, steps)| matrix[button * count + light] = steps)
        });
        let digit = |bits: &[u8]| {
            format!(
                "{:x}",
                bits.iter()
                    .zip([8, 4, 2, 1])
                    .map(|(&bit, worth)| u32::from(bit) * worth)
                    .sum::<u32>()
            )
        };
        let hex = |bits: &[u8]| bits.chunks(4).map(digit).collect::<String>();
        format!(
            "{}x{}:{},{}\n",
            cells.widest(),
            cells.rows().len(),
            hex(&matrix),
            hex(level.lights())
        )
    }

    fn size(&self, lights: &Lights) -> usize {
        super::count(lights)
    }

    fn make(&self, _: &Recipe<Lights>, _: usize, _: u64) -> Result<Lights, Error> {
        Err(Error::new("flip is only a form to read"))
    }
}
