//! A problem as its wiring: which lights each button moves.

use grid_core::Pos;

use super::plan::button;
use super::{Origin, Problem};
use crate::Board;
use crate::algebra::modular::{Entry, Sparse};
use crate::algebra::usable::Usable;

/// More links than this are never listed for a search.
const MOST_LINKS: usize = 1 << 24;

#[derive(Clone, Copy)]
pub(crate) struct Links<'a> {
    /// A row for each button.
    pub(crate) moves: &'a Sparse,
    /// How far each light must move.
    pub(crate) changes: &'a [u8],
    pub(crate) usable: &'a Usable,
}

/// The size of the links, which is known without listing them.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) lights: usize,
    /// The usable ones.
    pub(crate) buttons: usize,
    pub(crate) links: usize,
    /// Whether a button moves under a third of the lights.
    pub(crate) is_sparse: bool,
    /// The most lights that are open at once, if the buttons have been put in order.
    pub(crate) width: Option<usize>,
}

pub(crate) struct BoardLinks {
    moves: Sparse,
    changes: Vec<u8>,
    usable: Usable,
}

impl Extent {
    fn new(lights: usize, buttons: usize, links: usize, usable: Option<&Usable>) -> Option<Self> {
        (links <= MOST_LINKS).then(|| Self {
            lights,
            buttons: buttons - usable.map_or(0, Usable::left_out),
            links,
            is_sparse: 3 * links <= lights.saturating_mul(buttons),
            width: usable.and_then(Usable::width),
        })
    }

    /// So few that all their states are few, whatever the wiring.
    pub(crate) fn has_few_lights(&self) -> bool {
        self.lights < 32
    }
}

impl<'a> Problem<'a> {
    /// `None` if there are no links, or too many to list.
    pub(crate) fn extent(&self) -> Option<Extent> {
        match self.origin {
            Origin::Board { board, links } => {
                let cells = board.size().cells();
                let usable = links.get().map(|links| &links.usable);
                Extent::new(cells, cells, cells.saturating_mul(board.longest_reach()), usable)
            }
            Origin::Level { level, equations, changes } => {
                let links = level.rules.links();
                Extent::new(changes.len(), level.buttons(), links, Some(&equations.usable))
            }
            Origin::Part => None,
        }
    }

    /// # Panics
    /// If the problem has no [extent](Self::extent).
    pub(crate) fn links(&self) -> Links<'a> {
        match self.origin {
            Origin::Board { board, links } => {
                let BoardLinks { moves, changes, usable } =
                    links.get_or_init(|| BoardLinks::of(board));
                Links { moves, changes, usable }
            }
            Origin::Level { level, equations, changes } => {
                Links { moves: level.rules.moves(), changes, usable: &equations.usable }
            }
            Origin::Part => panic!("a part has no links"),
        }
    }
}

impl BoardLinks {
    fn of(board: &Board) -> Self {
        let size = board.size();
        let rules = board.rules();
        let mut moves = Sparse::default();
        let mut reached: Vec<Pos> = Vec::new();
        for pos in size.positions() {
            if !board.is_hole(pos) {
                rules.press().reach(pos, size, rules.wrap(), |pos| reached.push(pos));
            }
            reached.sort_unstable();
            reached.dedup();
            let lights = reached.drain(..).filter(|&pos| !board.is_hole(pos));
            moves.push(lights.map(|pos| Entry::new(button(pos, size), 1)));
        }
        let changes = board.changes();
        let holes = size.positions().filter(|&pos| board.is_hole(pos));
        Self {
            moves,
            changes: size.positions().map(|pos| changes[pos].into()).collect(),
            usable: Usable::new(holes.map(|pos| button(pos, size)).collect(), Vec::new()),
        }
    }
}
