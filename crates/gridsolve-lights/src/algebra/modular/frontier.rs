//! The buttons in an order that keeps few lights *open*: moved by both an earlier and a later button.
//!
//! A pass along that order needs a value only for the open lights. Each has a *slot* for as long as it
//! is open, so a row of any length needs only a few:
//!
//! ```text
//! button   lights      slot 0   slot 1   slot 2
//! a        1 1 . .     opens 0  opens 1
//! b        1 . 1 .     closes            opens 2
//! c        . 1 1 1     opens 3  closes   closes
//! ```

mod king;

use std::ops::Range;
use std::sync::Arc;

use grid_core::{Run, Stopped};

use super::Sparse;

/// A button moves a light.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// Its place among the frontier's lights.
    pub(crate) light: u32,
    pub(crate) slot: u32,
    /// How far one press moves it.
    pub(crate) step: u8,
    /// Whether it is the light's first link, and its last.
    pub(crate) opens: bool,
    pub(crate) closes: bool,
}

/// One button's place in the order.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub(crate) button: usize,
    pub(crate) links: Range<usize>,
}

/// One connected component of a wiring: it ends where no light is open.
#[derive(Debug, Default)]
pub(crate) struct Frontier {
    pub(crate) sections: Vec<Section>,
    pub(crate) links: Vec<Link>,
    /// In the order in which they open.
    pub(crate) lights: Vec<u32>,
    /// The number of slots.
    pub(crate) width: usize,
}

impl Frontier {
    /// `moves` has a row for each button. Only the buttons in `kept` get a section.
    pub(crate) fn all(
        moves: &Sparse,
        lights: usize,
        kept: &[u32],
        run: &Run,
    ) -> Result<Vec<Arc<Self>>, Stopped> {
        let own = moves.only_rows(kept);
        let mut links_left = vec![0u32; lights];
        own.rows().flatten().for_each(|entry| links_left[entry.at()] += 1);

        let mut all = Vec::new();
        let mut frontier = Self::default();
        let mut places = vec![None; lights];
        let mut free_slots = Vec::new();
        for at in king::order(&own, lights, run)? {
            let first = frontier.links.len();
            for entry in own.row(at as usize) {
                let opens = places[entry.at()].is_none();
                let (light, slot) = *places[entry.at()]
                    .get_or_insert_with(|| frontier.open(entry.index, free_slots.pop()));
                links_left[entry.at()] -= 1;
                let closes = links_left[entry.at()] == 0;
                frontier.links.push(Link { light, slot, step: entry.value, opens, closes });
            }
            let closed = frontier.links[first..].iter().filter(|link| link.closes);
            free_slots.extend(closed.map(|link| link.slot));
            let button = kept[at as usize] as usize;
            frontier.sections.push(Section { button, links: first..frontier.links.len() });
            if free_slots.len() == frontier.width {
                free_slots.clear();
                all.push(Arc::new(std::mem::take(&mut frontier)));
            }
        }
        Ok(all)
    }

    /// Returns the light's place and its slot.
    fn open(&mut self, light: u32, free_slot: Option<u32>) -> (u32, u32) {
        let slot = free_slot.unwrap_or(self.width as u32);
        self.width = self.width.max(slot as usize + 1);
        self.lights.push(light);
        (self.lights.len() as u32 - 1, slot)
    }

    pub(crate) fn links_of(&self, section: &Section) -> &[Link] {
        &self.links[section.links.clone()]
    }
}
