//! The buttons that a plan may press.

use std::sync::{Arc, OnceLock};

use grid_core::{Run, Stopped};
use rustc_hash::FxHashMap;

use super::modular::{Frontier, Ring, Sparse};

#[derive(Default)]
pub(crate) struct Usable {
    /// Both lists are in rising order.
    locked: Vec<usize>,
    /// Of buttons that do the same only the last is used, since the least plan presses no other.
    pub(crate) twins: Vec<Twin>,
    frontiers: OnceLock<Vec<Arc<Frontier>>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Twin {
    pub(crate) left_out: usize,
    pub(crate) kept: usize,
}

impl Usable {
    pub(crate) fn new(locked: Vec<usize>, twins: Vec<Twin>) -> Self {
        Self { locked, twins, frontiers: OnceLock::new() }
    }

    /// Leaves out each of the `rows` that is locked, or that a later one repeats.
    pub(crate) fn distinct(rows: &Sparse, locked: Vec<usize>) -> Self {
        // Wirings are often written in order, and then no table is needed.
        if rows.rows().is_sorted_by(|earlier, later| earlier < later) {
            return Self::new(locked, Vec::new());
        }
        let mut last = FxHashMap::with_capacity_and_hasher(rows.len(), Default::default());
        let twin = |(at, row)| Twin { left_out: at, kept: *last.entry(row).or_insert(at) };
        let unlocked = rows.rows().enumerate().filter(|(at, _)| locked.binary_search(at).is_err());
        let mut twins: Vec<Twin> =
            unlocked.rev().map(twin).filter(|twin| twin.left_out != twin.kept).collect();
        twins.reverse();
        Self::new(locked, twins)
    }

    pub(crate) fn has_locked(&self) -> bool {
        !self.locked.is_empty()
    }

    /// How many buttons are not usable.
    pub(crate) fn left_out(&self) -> usize {
        self.locked.len() + self.twins.len()
    }

    pub(crate) fn has(&self, button: usize) -> bool {
        self.locked.binary_search(&button).is_err()
            && self.twins.binary_search_by_key(&button, |twin| twin.left_out).is_err()
    }

    /// All of them, out of so many buttons.
    pub(crate) fn among(&self, buttons: usize) -> Vec<u32> {
        (0..buttons as u32).filter(|&button| self.has(button as usize)).collect()
    }

    /// Of the widest frontier, once those are known.
    pub(crate) fn width(&self) -> Option<usize> {
        Some(self.frontiers.get()?.iter().map(|frontier| frontier.width).max().unwrap_or(0))
    }

    /// Every call must give the same wiring.
    pub(crate) fn frontiers(
        &self,
        moves: &Sparse,
        lights: usize,
        run: &Run,
    ) -> Result<&[Arc<Frontier>], Stopped> {
        if let Some(frontiers) = self.frontiers.get() {
            return Ok(frontiers);
        }
        let made = Frontier::all(moves, lights, &self.among(moves.len()), run)?;
        Ok(self.frontiers.get_or_init(|| made))
    }
}

impl Twin {
    /// The one less the other, among `count` values.
    pub(crate) fn difference(self, ring: Ring, count: usize) -> Vec<u8> {
        let mut values = vec![0; count];
        values[self.left_out] = 1;
        values[self.kept] = ring.negative(1);
        values
    }
}
