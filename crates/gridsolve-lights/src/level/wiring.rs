//! Which lights each button moves.

use grid_core::{Pos, Size};

use super::{Cells, Level, LevelError};
use crate::Press;
use crate::algebra::modular::{Entry, Sparse};

pub(super) const MAX_LINKS: usize = 1 << 25;

/// Which lights each button of a [`Level`] moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wiring {
    /// A rectangle in which each cell is a button, as on a [`Board`](crate::Board).
    Grid {
        /// Whether opposite edges are joined.
        wrap: bool,
        /// The cells that a press moves, each once.
        press: Press,
    },
    /// Centred rows, each a cell longer or shorter than the one above. A press moves its cell and
    /// the six around it:
    ///
    /// ```text
    ///  . # # .
    /// . # # # .
    ///  . # # .
    /// ```
    Hex,
    /// For each button, the lights that it moves. A light that is named twice moves twice.
    Buttons(Vec<Vec<usize>>),
}

/// Plus presses and hard edges.
impl Default for Wiring {
    fn default() -> Self {
        Self::Grid { wrap: false, press: Press::PLUS }
    }
}

impl Wiring {
    pub(super) fn check_shape(&self, cells: &Cells) -> Result<(), LevelError> {
        let length = |row| cells.row(row).len();
        let misfit = |step| {
            (1..cells.rows().len()).find(|&row| length(row).abs_diff(length(row - 1)) != step)
        };
        let cause = match self {
            Self::Buttons(_) => None,
            _ if cells.is_list() => {
                Some("a flat list needs `buttons`; without them, give rows".into())
            }
            Self::Hex => misfit(1).map(|row| {
                let above = length(row - 1);
                format!(
                    "row {} has {} cells, expected one more or one fewer than the {above} above",
                    row + 1,
                    length(row)
                )
            }),
            Self::Grid { .. } => misfit(0)
                .map(|row| {
                    format!(
                        "row {} has {} cells, expected {} as in row 1",
                        row + 1,
                        length(row),
                        length(0)
                    )
                })
                .or_else(|| {
                    Size::new(cells.rows().len(), length(0)).err().map(|error| error.to_string())
                }),
        };
        cause.map_or(Ok(()), |cause| Err(LevelError::new("lights", cause)))
    }

    /// Holds the wiring to the limits. The cells must have passed [`Self::check_shape`].
    pub(super) fn count_buttons(&self, cells: &Cells) -> Result<usize, LevelError> {
        let lights = cells.values().count();
        let Self::Buttons(buttons) = self else {
            let links = lights.saturating_mul(self.longest_reach(cells));
            return admit_counts(lights, links)
                .map(|()| lights)
                .map_err(|cause| LevelError::new("press", cause));
        };
        let refusal = |cause| LevelError::new("buttons", cause);
        admit_counts(buttons.len(), buttons.iter().map(Vec::len).sum()).map_err(refusal)?;
        for (button, moved) in buttons.iter().enumerate() {
            if let Some(light) = moved.iter().find(|&&light| light >= lights) {
                return Err(refusal(format!(
                    "button {button} names light {light}, but there are {lights} lights; both count from 0"
                )));
            }
        }
        Ok(buttons.len())
    }

    /// The most lights that the button on a cell moves.
    fn longest_reach(&self, cells: &Cells) -> usize {
        const HEXAGON: usize = 7;
        let Self::Grid { press, .. } = self else { return HEXAGON };
        press.offsets().map_or(cells.rows().len() + cells.row(0).len() - 1, <[_]>::len)
    }

    /// The cells must have passed [`Self::count_buttons`].
    pub(super) fn moves(&self, cells: &Cells, colours: u8) -> Sparse {
        match self {
            Self::Buttons(buttons) => named(buttons, colours),
            Self::Hex => {
                let lengths: Vec<usize> = cells.rows().map(<[_]>::len).collect();
                on_cells(cells, self.longest_reach(cells), |pos, reached| {
                    around(pos, &lengths, reached)
                })
            }
            Self::Grid { wrap, press } => {
                let size =
                    Size::new(cells.rows().len(), cells.row(0).len()).expect("it was checked");
                on_cells(cells, self.longest_reach(cells), |pos, reached| {
                    press.reach(pos, size, *wrap, |pos| reached.push(pos))
                })
            }
        }
    }
}

pub(super) fn admit_counts(buttons: usize, links: usize) -> Result<(), String> {
    if buttons > Level::MAX_CELLS {
        Err("there are more buttons than the limit of 4,194,304".into())
    } else if links > MAX_LINKS {
        Err("there are more links from a button to a light than the limit of 33,554,432".into())
    } else {
        Ok(())
    }
}

fn named(buttons: &[Vec<usize>], colours: u8) -> Sparse {
    let mut moves = Sparse::with_capacity(buttons.len(), buttons.iter().map(Vec::len).sum());
    let mut sorted = Vec::new();
    for moved in buttons {
        sorted.clone_from(moved);
        sorted.sort_unstable();
        let entry = |same: &[usize]| Entry::new(same[0], (same.len() % usize::from(colours)) as u8);
        moves.push(sorted.chunk_by(usize::eq).map(entry));
    }
    moves
}

/// A button on each cell, which moves up to `most` lights once each. `reach` lists their places.
fn on_cells(cells: &Cells, most: usize, reach: impl Fn(Pos, &mut Vec<Pos>)) -> Sparse {
    let count = cells.values().count();
    let mut numbers: Vec<Vec<Option<u32>>> =
        cells.rows().map(|row| vec![None; row.len()]).collect();
    cells.positions().zip(0..).for_each(|(pos, number)| numbers[pos.row][pos.col] = Some(number));
    let mut moves = Sparse::with_capacity(count, count * most);
    let mut reached = Vec::new();
    for pos in cells.positions() {
        reached.clear();
        reach(pos, &mut reached);
        reached.sort_unstable();
        reached.dedup();
        let lights = reached.iter().filter_map(|pos| *numbers.get(pos.row)?.get(pos.col)?);
        moves.push(lights.map(|index| Entry { index, value: 1 }));
    }
    moves
}

/// A longer row begins half a cell further left. Places off the board wrap to huge numbers.
fn around(Pos { row, col }: Pos, lengths: &[usize], reached: &mut Vec<Pos>) {
    reached.extend([col.wrapping_sub(1), col, col + 1].map(|col| Pos { row, col }));
    for other in [row.wrapping_sub(1), row + 1] {
        let is_longer = lengths.get(other).is_some_and(|&length| length > lengths[row]);
        let second = if is_longer { col + 1 } else { col.wrapping_sub(1) };
        reached.extend([col, second].map(|col| Pos { row: other, col }));
    }
}
