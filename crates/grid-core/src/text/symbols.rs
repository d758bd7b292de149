//! Which characters stand for which state of a cell.

use std::fmt;

/// The characters that a board's cells are written with. Letters match in either case.
///
/// One board may use only one symbol for each state, so that a board in a notation that nobody
/// foresaw is refused instead of misread.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Symbols<'a> {
    /// The name and the symbols of the off state, then of the on state.
    states: [(&'a str, &'a str); 2],
    hole: Option<char>,
    only_on: Option<char>,
    pub(super) advice: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Off,
    On,
    Hole,
}

pub(super) fn same_symbol(a: char, b: char) -> bool {
    a == b || a.to_lowercase().eq(b.to_lowercase())
}

impl<'a> Symbols<'a> {
    /// Each state is its name in messages and all of its symbols, such as `("open", "#G1")`.
    pub const fn new(on: (&'a str, &'a str), off: (&'a str, &'a str)) -> Self {
        Self { states: [off, on], hole: None, only_on: None, advice: "" }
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

    /// Adds `advice` to the error for a board that uses two symbols for one state.
    pub const fn when_ambiguous(mut self, advice: &'a str) -> Self {
        self.advice = advice;
        self
    }

    pub(super) fn name(&self, state: State) -> &str {
        self.states.get(state as usize).map_or("a hole", |(name, _)| name)
    }

    /// Whether `symbol` is one of those named, rather than merely some other one.
    pub(super) fn is_named(&self, symbol: char) -> bool {
        let listed = self.states.iter().flat_map(|(_, symbols)| symbols.chars());
        listed.chain(self.hole).chain(self.only_on).any(|known| same_symbol(known, symbol))
    }

    pub(super) fn state(&self, symbol: char) -> Option<State> {
        let is = |known| same_symbol(known, symbol);
        match self.only_on {
            _ if self.hole.is_some_and(is) => Some(State::Hole),
            Some(on) if is(on) => Some(State::On),
            // A stray digit is a size line that does not fit, not a symbol.
            Some(_) => {
                let unreadable = symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER;
                (self.is_named(symbol) || !(unreadable || symbol.is_numeric()))
                    .then_some(State::Off)
            }
            None => [State::On, State::Off]
                .into_iter()
                .find(|&state| self.states[state as usize].1.chars().any(is)),
        }
    }
}

/// Lists what a cell may be, for messages.
impl fmt::Display for Symbols<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(off, off_symbols), (on, on_symbols)] = self.states;
        let spaced =
            |symbols: &str| symbols.chars().map(String::from).collect::<Vec<_>>().join(" ");
        match self.only_on {
            Some(symbol) => write!(f, "{on} ({}) or one other symbol", symbol.escape_debug())?,
            None => write!(f, "{on} ({}) or {off} ({})", spaced(on_symbols), spaced(off_symbols))?,
        }
        self.hole.map_or(Ok(()), |hole| write!(f, ", or a hole ({hole})"))
    }
}
