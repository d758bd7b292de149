//! Finds whether a level's links form a forest, by plucking leaves until none is left.
//!
//! A light keeps only how many links it has, and the XOR of them all. For a leaf that is its one link.

use crate::Level;
use crate::algebra::modular::{Entry, Sparse};

pub(super) const NONE: u32 = u32::MAX;

/// A light, and how far its button and its parent's move each other's lights and its own.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) light: u32,
    pub(super) parent: u32,
    pub(super) by_itself: u8,
    pub(super) down: u8,
    pub(super) up: u8,
}

#[derive(Clone, Copy)]
struct Linked {
    /// `NONE` once it is plucked.
    links: u32,
    node: Node,
}

impl Linked {
    /// Adds a link, or with a `change` of -1 takes it away.
    fn toggle(&mut self, change: i32, other: u32, down: u8, up: u8) {
        self.links = self.links.wrapping_add_signed(change);
        self.node.parent ^= other;
        self.node.down ^= down;
        self.node.up ^= up;
    }
}

/// The lights, so that each subtree stands together and ends on its root. `None` unless the level is
/// a forest with leaves enough for more than a `few` solutions.
pub(super) fn of(level: &Level, few: f64) -> Option<Vec<Node>> {
    let lights = level.lights.len();
    if level.buttons() != lights || level.rules.links() > 3 * lights {
        return None;
    }
    let mut all = linked(level.rules.moves());
    let leaves = all.iter().filter(|light| light.links <= 1).count();
    if f64::from(level.colours()).powi(leaves as i32) <= few {
        return None;
    }
    let mut plucked = Vec::with_capacity(lights);
    for start in 0..lights {
        let mut light = start;
        while let Linked { links: links @ (0 | 1), node } = all[light] {
            all[light].links = NONE;
            plucked.push(Node { parent: if links == 1 { node.parent } else { NONE }, ..node });
            if links == 1 {
                light = node.parent as usize;
                all[light].toggle(-1, node.light, node.up, node.down);
            }
        }
    }
    drop(all);
    // The lights of a cycle never become leaves.
    (plucked.len() == lights).then(|| depth_first(&plucked))
}

fn linked(moves: &Sparse) -> Vec<Linked> {
    let alone =
        |light| Linked { links: 0, node: Node { light, parent: 0, by_itself: 0, down: 0, up: 0 } };
    let mut all: Vec<Linked> = (0..moves.len() as u32).map(alone).collect();
    for (button, row) in (0..).zip(moves.rows()) {
        for &Entry { index: other, value: up } in row {
            let down = link(moves, other, button);
            if other == button {
                all[button as usize].node.by_itself = up;
            } else if other > button || down == 0 {
                all[button as usize].toggle(1, other, down, up);
                all[other as usize].toggle(1, button, up, down);
            }
        }
    }
    all
}

/// How far `button` moves `light`.
fn link(moves: &Sparse, button: u32, light: u32) -> u8 {
    let row = moves.row(button as usize);
    row.binary_search_by_key(&light, |entry| entry.index).map_or(0, |at| row[at].value)
}

/// `nodes` has children before their parents.
fn depth_first(nodes: &[Node]) -> Vec<Node> {
    // First each subtree's size, and then where the room for its children ends.
    let mut ends = vec![1; nodes.len()];
    let mut order = nodes.to_vec();
    let mut end_of_roots = nodes.len() as u32;
    for node in nodes.iter().filter(|node| node.parent != NONE) {
        ends[node.parent as usize] += ends[node.light as usize];
    }
    for &node in nodes.iter().rev() {
        let size = ends[node.light as usize];
        let end = ends.get_mut(node.parent as usize).unwrap_or(&mut end_of_roots);
        let place = std::mem::replace(end, *end - size) - 1;
        order[place as usize] = node;
        ends[node.light as usize] = place;
    }
    order
}
