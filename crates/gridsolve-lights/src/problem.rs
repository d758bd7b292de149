//! The one thing that a [`Board`](crate::Board) and a [`Level`] both become: to find the cheapest of
//! the plans that move the lights by given amounts.
//!
//! A method may look at it in two ways, and each is worked out only when one asks.
//!
//! | View | What it says | Module |
//! | --- | --- | --- |
//! | The links | Which lights each button moves | `links` |
//! | The quiet patterns | What takes one solution to another | `quiet` |

pub(crate) mod basis;
pub(crate) mod coset;
pub(crate) mod equations;
pub(crate) mod links;
pub(crate) mod parts;
pub(crate) mod plan;
pub(crate) mod quiet;
pub(crate) mod tally;
pub(crate) mod tariff;
pub(crate) mod terms;
pub(crate) mod union_find;

use std::cell::OnceCell;

use equations::Equations;
use grid_core::{BitGrid, Size};
use links::BoardLinks;
use plan::Plan;
use quiet::{Quiet, Span};
use tariff::{Price, Tariff};

use crate::algebra::modular::Ring;
use crate::context::Context;
use crate::{Board, Level};

/// What is to be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ask {
    /// A plan within the limits.
    Any,
    /// The least of the cheapest plans.
    Cheapest,
    /// How many plans are the cheapest.
    Count,
}

/// The uniform goal is one of these for each colour.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) ask: Ask,
    pub(crate) ring: Ring,
    /// Without one, a plan costs its presses.
    pub(crate) tariff: Option<&'a Tariff>,
    pub(crate) origin: Origin<'a>,
    pub(crate) quiet: &'a Quiet,
    /// The bytes for a table that lasts from one step to the next.
    pub(crate) memory: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// Each cell is a button, and a hole is a locked one.
    Board {
        board: &'a Board,
        links: &'a OnceCell<BoardLinks>,
    },
    Level {
        level: &'a Level,
        equations: &'a Equations,
        changes: &'a [u8],
    },
    /// Some of another problem's quiet patterns, with the presses on their buttons. It has no links.
    Part,
}

impl Problem<'_> {
    pub(crate) fn colours(&self) -> u8 {
        self.ring.modulus()
    }

    pub(crate) fn price(&self, button: usize) -> Price {
        let usual = Price { cost: 1, limit: self.colours() - 1 };
        self.tariff.map_or(usual, |tariff| tariff.prices[button])
    }

    /// Of one press. A bound on the presses, times this, is a bound on the cost.
    pub(crate) fn least_cost(&self) -> u64 {
        self.tariff.map_or(1, |tariff| tariff.least_cost)
    }

    /// Whether the quiet patterns are as few as a board's, which has about a row of them.
    pub(crate) fn is_board_like(&self) -> bool {
        self.quiet.span.get().is_some_and(|Span { patterns, buttons, .. }| {
            8 * patterns < buttons && patterns.saturating_pow(2) <= 8 * buttons
        })
    }

    /// Whether its links say more than its patterns: a button moves few lights, and many buttons are spare.
    pub(crate) fn is_loose(&self) -> bool {
        !self.is_board_like() && self.extent().is_some_and(|extent| extent.is_sparse)
    }

    /// The rows in which the buttons stand.
    pub(crate) fn layout(&self) -> Size {
        match self.origin {
            Origin::Board { board, .. } => board.size(),
            Origin::Level { level, .. } => equations::layout(level),
            Origin::Part => self.quiet.layout(),
        }
    }

    /// The plan that presses each button so often.
    pub(crate) fn plan(&self, times: Vec<u8>) -> Plan {
        if self.colours() > 2 {
            return Plan::Times(times);
        }
        let size = self.layout();
        Plan::Bits(BitGrid::from_fn(size, |pos| times.get(plan::button(pos, size)) == Some(&1)))
    }
}
