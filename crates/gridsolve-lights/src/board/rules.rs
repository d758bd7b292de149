//! What a press does, and what the goal is.

use std::fmt;
use std::str::FromStr;

use grid_core::text::printable;
use grid_core::{BitGrid, Pos, Size};

use crate::{Board, PuzzleError};

/// The cells that a press toggles. A shape reaches across holes, and toggles a cell at most once.
///
/// It parses from, and prints as, a name or a list of `row,col` offsets:
///
/// ```
/// use gridsolve_lights::Press;
///
/// assert_eq!("square".parse(), Ok(Press::SQUARE));
/// assert_eq!("0,0:-1,2".parse(), Press::from_offsets([(0, 0), (-1, 2)]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Press(Shape);

type Offset = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Named(&'static str, &'static [Offset]),
    Lines,
    /// Sorted, and not those of a named shape.
    Custom(Vec<Offset>),
}

impl Press {
    /// The cell and its four neighbours: the default.
    pub const PLUS: Self = Self(Shape::Named("plus", &[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)]));
    /// The cell and its four corner neighbours.
    pub const DIAGONAL: Self =
        Self(Shape::Named("diagonal", &[(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)]));
    /// The 3×3 block around the cell.
    pub const SQUARE: Self = Self(Shape::Named(
        "square",
        &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)],
    ));
    /// The cell's whole row and column.
    pub const LINES: Self = Self(Shape::Lines);

    const NAMED: [Self; 4] = [Self::PLUS, Self::DIAGONAL, Self::SQUARE, Self::LINES];

    /// The cells at these `(down, right)` offsets from the pressed one. They need not include it.
    ///
    /// # Errors
    /// If there are none, or one is repeated or longer than a board's side can be.
    pub fn from_offsets(
        offsets: impl IntoIterator<Item = (i32, i32)>,
    ) -> Result<Self, PuzzleError> {
        let mut offsets: Vec<Offset> = offsets.into_iter().collect();
        offsets.sort_unstable();
        let too_long = |step: i32| step.unsigned_abs() as usize > Size::MAX_SIDE;
        if offsets.is_empty() {
            return Err(PuzzleError::Press(String::new()));
        } else if let Some(&(down, right)) = offsets.iter().find(|o| too_long(o.0) || too_long(o.1))
        {
            return Err(PuzzleError::LongOffset(down, right));
        } else if let Some(pair) = offsets.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(PuzzleError::RepeatedOffset(pair[0].0, pair[0].1));
        }
        let named = Self::NAMED.into_iter().find(|named| named.offsets() == Some(&offsets));
        Ok(named.unwrap_or(Self(Shape::Custom(offsets))))
    }

    /// The `(down, right)` offsets, row by row, or `None` for [`Press::LINES`].
    pub fn offsets(&self) -> Option<&[(i32, i32)]> {
        match &self.0 {
            Shape::Named(_, offsets) => Some(offsets),
            Shape::Lines => None,
            Shape::Custom(offsets) => Some(offsets),
        }
    }

    /// Gives `visit` each cell that a press at `pos` reaches, some perhaps twice.
    #[inline]
    pub(crate) fn reach(&self, pos: Pos, size: Size, wrap: bool, mut visit: impl FnMut(Pos)) {
        let Some(offsets) = self.offsets() else {
            (0..size.cols()).for_each(|col| visit(Pos { col, ..pos }));
            return (0..size.rows()).for_each(|row| visit(Pos { row, ..pos }));
        };
        let round =
            |at: usize, step: i32, side: usize| (at as i32 + step).rem_euclid(side as i32) as usize;
        for &(down, right) in offsets {
            if wrap {
                visit(Pos::new(
                    round(pos.row, down, size.rows()),
                    round(pos.col, right, size.cols()),
                ));
            } else if let Some(reached) = size.step(pos, down as isize, right as isize) {
                visit(reached);
            }
        }
    }
}

impl Default for Press {
    fn default() -> Self {
        Self::PLUS
    }
}

impl FromStr for Press {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let is_named = |named: &Self| named.to_string().eq_ignore_ascii_case(text.trim());
        if let Some(named) = Self::NAMED.into_iter().find(is_named) {
            return Ok(named);
        }
        let number = |text: &str| text.trim().replace('\u{2212}', "-").parse().ok();
        let offset = |part: &str| {
            let pair = part.split_once(',').and_then(|(a, b)| Some((number(a)?, number(b)?)));
            pair.ok_or_else(|| PuzzleError::Press(printable(part)))
        };
        Self::from_offsets(text.split(':').map(offset).collect::<Result<Vec<_>, _>>()?)
    }
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Shape::Named(name, _) => f.write_str(name),
            Shape::Lines => f.write_str("lines"),
            Shape::Custom(offsets) => {
                let parts: Vec<_> =
                    offsets.iter().map(|(down, right)| format!("{down},{right}")).collect();
                f.write_str(&parts.join(":"))
            }
        }
    }
}

/// How a board is played. The default is the judge's: plus presses, hard edges, and all dark to win.
///
/// ```
/// use gridsolve_lights::{Board, Press, Rules, solve};
///
/// let target: Board = "111\n111\n111".parse()?;
/// let rules = Rules::default().with_wrap(true).with_press(Press::SQUARE).with_target(&target);
/// let board = "000\n000\n000".parse::<Board>()?.with_rules(rules)?;
/// assert_eq!(solve(&board).answer(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    wrap: bool,
    press: Press,
    target: Option<BitGrid>,
    pub(crate) target_holes: Option<BitGrid>,
}

impl Rules {
    /// Joins opposite edges, making a torus.
    #[must_use]
    pub fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// Sets the cells that a press toggles.
    #[must_use]
    pub fn with_press(self, press: Press) -> Self {
        Self { press, ..self }
    }

    /// Makes the lights of `target` the goal. It must have the board's size and holes.
    #[must_use]
    pub fn with_target(self, target: &Board) -> Self {
        Self { target: Some(target.lit().clone()), target_holes: target.holes().cloned(), ..self }
    }

    pub(crate) fn is_plain(&self) -> bool {
        !self.wrap && self.press == Press::PLUS
    }

    /// Whether opposite edges are joined.
    pub fn wrap(&self) -> bool {
        self.wrap
    }

    /// The cells that a press toggles.
    pub fn press(&self) -> &Press {
        &self.press
    }

    /// The lights to end on, or `None` for all dark.
    pub fn target(&self) -> Option<&BitGrid> {
        self.target.as_ref()
    }
}
