//! Which characters stand for which state of a cell.

use std::fmt;

use super::{Cell, Packing};

/// The characters that a board's cells are written with. Letters match in either case.
///
/// One board may use only one symbol for each state, so that a board in a notation that nobody
/// foresaw is refused instead of misread.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Symbols<'a> {
    /// The name and the symbols of the off state, then of the on state.
    pub(super) states: [(&'a str, &'a str); 2],
    pub(super) hole: Option<char>,
    pub(super) only_on: Option<char>,
    /// How many states there are. With more than two, cells are numbers.
    pub(super) count: u8,
    pub(super) limit: Option<Limit<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limit<'a> {
    pub(super) cells: usize,
    pub(super) only_with_holes: bool,
    pub(super) message: &'a str,
}

/// A cell's state, counted from off, or `None` for a hole.
pub(super) type State = Option<u8>;

pub(super) fn same_symbol(a: char, b: char) -> bool {
    a == b || a.to_lowercase().eq(b.to_lowercase())
}

impl<'a> Symbols<'a> {
    /// Each state is its name in messages and all of its symbols, such as `("open", "#G1")`.
    pub const fn new(on: (&'a str, &'a str), off: (&'a str, &'a str)) -> Self {
        Self { states: [off, on], hole: None, only_on: None, count: 2, limit: None }
    }

    /// Allows a third state, for places that are no part of the board.
    pub const fn hole(mut self, symbol: char) -> Self {
        self.hole = Some(symbol);
        self
    }

    /// Makes `symbol` the on state, and whichever other symbol a board uses the off state.
    pub const fn only_on(mut self, symbol: char) -> Self {
        self.only_on = Some(symbol);
        self
    }

    /// With a `count` over two, makes cells the numbers below it. They may be packed up to ten.
    pub const fn numbers_below(mut self, count: u8) -> Self {
        self.count = if count > 2 { count } else { 2 };
        self
    }

    /// Refuses a board with `message` as soon as it has over `cells` cells.
    pub const fn at_most(mut self, cells: usize, message: &'a str) -> Self {
        self.limit = Some(Limit { cells, only_with_holes: false, message });
        self
    }

    /// Like [`Symbols::at_most`], for boards that have a hole.
    pub const fn with_holes_at_most(mut self, cells: usize, message: &'a str) -> Self {
        self.limit = Some(Limit { cells, only_with_holes: true, message });
        self
    }

    pub(super) fn packing(&self) -> Packing {
        if self.count > 10 { Packing::Numbers } else { Packing::Symbols }
    }

    /// The state that the lists of symbols give `symbol`.
    pub(super) fn listed(&self, symbol: char) -> Option<u8> {
        let has = |&state: &u8| {
            self.states[usize::from(state)].1.chars().any(|known| same_symbol(known, symbol))
        };
        [1, 0].into_iter().find(has)
    }

    /// What the cell could mean, going by no other cell.
    pub(super) fn state(&self, cell: &Cell) -> Option<State> {
        let symbol = cell.symbol;
        if self.hole.is_some_and(|hole| same_symbol(hole, symbol)) {
            return Some(None);
        } else if self.count > 2 {
            let is_state =
                |number: &i32| (0..self.count.into()).contains(number) && !cell.is_padded;
            return cell.number.filter(is_state).map(|number| Some(number as u8));
        }
        let Some(on) = self.only_on else { return self.listed(symbol).map(Some) };
        // A stray digit is a size line that does not fit, not a symbol.
        let unreadable = symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER;
        let is_off = self.listed(symbol).is_some() || !(unreadable || symbol.is_numeric());
        (same_symbol(on, symbol) || is_off).then(|| Some(same_symbol(on, symbol).into()))
    }
}

/// Lists what a cell may be, for messages.
impl fmt::Display for Symbols<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(off, off_symbols), (on, on_symbols)] = self.states;
        let spaced =
            |symbols: &str| symbols.chars().map(String::from).collect::<Vec<_>>().join(" ");
        match self.only_on {
            _ if self.count > 10 => {
                write!(f, "a number from 0 to {}, set apart from the others", self.count - 1)?
            }
            _ if self.count > 2 => write!(f, "a number from 0 to {}", self.count - 1)?,
            Some(symbol) => write!(f, "{on} ({}) or one other symbol", symbol.escape_debug())?,
            None => write!(f, "{on} ({}) or {off} ({})", spaced(on_symbols), spaced(off_symbols))?,
        }
        self.hole.map_or(Ok(()), |hole| write!(f, ", or a hole ({hole})"))
    }
}
