//! Which lights each button moves.

use grid_core::{Pos, Size};

use super::{Cells, Level, LevelError};
use crate::Press;
use crate::modular::{Entry, Sparse};

const MAX_LINKS: usize = 1 << 25;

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

    /// The cells must have passed [`Self::check_shape`].
    pub(super) fn moves(&self, cells: &Cells, colours: u8) -> Result<Sparse, LevelError> {
        match self {
            Self::Buttons(buttons) => named(buttons, cells.values().count(), colours),
            Self::Hex => {
                let lengths: Vec<usize> = cells.rows().map(<[_]>::len).collect();
                on_cells(cells, 7, |pos, reached| around(pos, &lengths, reached))
            }
            Self::Grid { wrap, press } => {
                let size =
                    Size::new(cells.rows().len(), cells.row(0).len()).expect("it was checked");
                let most = press.offsets().map_or(size.rows() + size.cols() - 1, <[_]>::len);
                on_cells(cells, most, |pos, reached| {
                    press.reach(pos, size, *wrap, |pos| reached.push(pos))
                })
            }
        }
    }
}

pub(super) fn admit(links: usize, field: &'static str) -> Result<(), LevelError> {
    let cause =
        || format!("{links} links from a button to a light are past the limit of 33,554,432");
    if links <= MAX_LINKS { Ok(()) } else { Err(LevelError::new(field, cause())) }
}

fn named(buttons: &[Vec<usize>], lights: usize, colours: u8) -> Result<Sparse, LevelError> {
    let links = buttons.iter().map(Vec::len).sum();
    admit(links, "buttons")?;
    if buttons.len() > Level::MAX_CELLS {
        return Err(LevelError::new("buttons", "their number is past the limit of 4,194,304"));
    }
    let mut moves = Sparse::with_capacity(buttons.len(), links);
    let mut sorted = Vec::new();
    for (button, moved) in buttons.iter().enumerate() {
        sorted.clone_from(moved);
        sorted.sort_unstable();
        if let Some(light) = sorted.last().filter(|&&light| light >= lights) {
            let cause = format!(
                "button {button} names light {light}, but there are {lights} lights; both count from 0"
            );
            return Err(LevelError::new("buttons", cause));
        }
        moves.push(
            sorted
                .chunk_by(usize::eq)
                .map(|same| Entry::new(same[0], (same.len() % usize::from(colours)) as u8)),
        );
    }
    Ok(moves)
}

/// A button on each cell, which moves up to `most` lights once each. `reach` lists their places.
fn on_cells(
    cells: &Cells,
    most: usize,
    reach: impl Fn(Pos, &mut Vec<Pos>),
) -> Result<Sparse, LevelError> {
    let count = cells.values().count();
    admit(count.saturating_mul(most), "press")?;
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
    Ok(moves)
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
