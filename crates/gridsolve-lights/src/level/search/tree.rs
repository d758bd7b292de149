//! Dynamic programming where button i sits on light i, and the links between them form a forest.
//!
//! From the leaves up, each light keeps the best plan below it for every pair of (its own presses,
//! how far its children have moved it). A child joins its parent where the parent's presses finish
//! the child's light. There are usually K such pairs, so the time is linear in the lights.
//!
//! To break ties without spelling plans out, a table is kept in the order of its plans, and each
//! entry knows the first button at which it differs from the one before.

use std::cmp::Ordering;

use grid_core::{Run, Stopped};

use crate::level::Level;
use crate::modular::{Entry, Ring, Sparse};

const NONE: u32 = u32::MAX;
/// Pairs of entries between looks at the clock.
const POLL_INTERVAL: usize = 1 << 20;

pub(in crate::level) struct Forest {
    /// Each subtree stands together and ends on its root, so that few tables are open at once.
    order: Vec<Node>,
}

/// A light, and how far its button and its parent's move each other's lights and its own.
#[derive(Clone, Copy)]
struct Node {
    light: u32,
    parent: u32,
    by_itself: u8,
    down: u8,
    up: u8,
}

#[derive(Clone, Copy)]
struct Plan {
    own: u8,
    moved: u8,
    presses: u32,
    differs_at: u32,
    /// The last join that made it.
    join: u32,
}

/// A child's presses, the last join below the child, and the parent's join before this one.
struct Join {
    child: Entry,
    below: u32,
    before: u32,
}

impl Forest {
    /// `None` unless the level is a forest with leaves enough for more than a `few` solutions.
    pub(in crate::level) fn find(level: &Level, few: f64) -> Option<Self> {
        let moves = &level.rules.moves;
        let lights = level.lights.len();
        if moves.len() != lights || moves.entries() > 3 * lights {
            return None;
        }
        // Each light has its number of links and the XOR of them all, which for a leaf is its one link.
        let blank = |light| (0u32, Node { light, parent: 0, by_itself: 0, down: 0, up: 0 });
        let mut nodes: Vec<(u32, Node)> = (0..lights as u32).map(blank).collect();
        for (button, row) in (0..).zip(moves.rows()) {
            for &Entry { index: other, value: up } in row {
                let down = link(moves, other, button);
                if other == button {
                    nodes[button as usize].1.by_itself = up;
                } else if other > button || down == 0 {
                    toggle(&mut nodes[button as usize], 1, other, down, up);
                    toggle(&mut nodes[other as usize], 1, button, up, down);
                }
            }
        }
        let leaves = nodes.iter().filter(|node| node.0 <= 1).count();
        if f64::from(level.colours()).powi(leaves as i32) <= few {
            return None;
        }
        let mut order = Vec::with_capacity(lights);
        for start in 0..lights {
            let mut light = start;
            while let (links @ (0 | 1), node) = nodes[light] {
                nodes[light].0 = NONE;
                order.push(Node { parent: if links == 1 { node.parent } else { NONE }, ..node });
                if links == 1 {
                    light = node.parent as usize;
                    toggle(&mut nodes[light], -1, node.light, node.up, node.down);
                }
            }
        }
        // The lights of a cycle never become leaves.
        (order.len() == lights).then(|| Self::depth_first(&order))
    }

    /// `nodes` has children before their parents.
    fn depth_first(nodes: &[Node]) -> Self {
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
        Self { order }
    }

    /// The least of the shortest plans that move the lights by `changes`, if any does. Beside it,
    /// for a prime number of colours K, the number of all such plans as a power of K.
    pub(in crate::level) fn shortest(
        &self,
        ring: Ring,
        changes: &[u8],
        run: &Run,
    ) -> Result<Option<(Vec<u8>, usize)>, Stopped> {
        let mut roots = Vec::new();
        let mut dimensions = 0;
        let mut work = Tables {
            ring,
            open: Vec::new(),
            lights: Vec::new(),
            joins: Vec::new(),
            places: vec![NONE; usize::from(ring.modulus()).pow(2)],
            pairs: Vec::new(),
            next: Vec::new(),
        };
        let mut until_poll = POLL_INTERVAL;
        // Fetched in a loop of their own, these reads from all over the memory overlap.
        let needed: Vec<u8> = self.order.iter().map(|node| changes[node.light as usize]).collect();
        for (&node, needed) in self.order.iter().zip(needed) {
            let below = work.open_table(node.light);
            let is_done = |plan: &Plan, by_parent: u8| {
                ring.add(ring.add(plan.moved, by_parent), ring.times(plan.own, node.by_itself))
                    == needed
            };
            // The plans are a coset, so every entry stands for equally many.
            let ways = if node.parent == NONE {
                let done = || work.open[below].iter().filter(|plan| is_done(plan, 0));
                roots.extend(done().min_by_key(|plan| plan.presses).map(|best| Join {
                    child: Entry { index: node.light, value: best.own },
                    below: best.join,
                    before: NONE,
                }));
                done().count()
            } else {
                let above = work.parents_table(node.parent);
                let below = work.lights.len() - 1;
                until_poll =
                    until_poll.saturating_sub(work.open[above].len() * work.open[below].len());
                work.join(node, above, below, is_done)
            };
            let Some(more) = ways.checked_ilog(ring.modulus().into()) else { return Ok(None) };
            dimensions += more as usize;
            work.lights.pop();
            if until_poll == 0 {
                until_poll = POLL_INTERVAL;
                run.check()?;
                (size_of_val(&work.joins[..]) <= run.memory().max(1 << 20))
                    .then_some(())
                    .ok_or(Stopped)?;
            }
        }

        // A join points only to earlier ones, so one sweep backwards follows them all.
        let mut plan = vec![0; changes.len()];
        let mut is_used = vec![false; work.joins.len()];
        let mut follow = |join: &Join, is_used: &mut [bool]| {
            plan[join.child.at()] = join.child.value;
            [join.below, join.before]
                .into_iter()
                .filter(|&join| join != NONE)
                .for_each(|join| is_used[join as usize] = true);
        };
        roots.iter().for_each(|root| follow(root, &mut is_used));
        for (at, join) in work.joins.iter().enumerate().rev() {
            if is_used[at] {
                follow(join, &mut is_used);
            }
        }
        Ok(Some((plan, dimensions)))
    }
}

/// Adds a link to a light's own, or takes it away.
fn toggle((links, node): &mut (u32, Node), change: i32, other: u32, down: u8, up: u8) {
    *links = links.wrapping_add_signed(change);
    (node.parent, node.down, node.up) = (node.parent ^ other, node.down ^ down, node.up ^ up);
}

struct Tables {
    ring: Ring,
    /// A stack of the lights that have a table, and those tables, with spare ones above them.
    lights: Vec<u32>,
    open: Vec<Vec<Plan>>,
    joins: Vec<Join>,
    /// During a join: where each (presses, movement) has its best pair, those pairs, and their table.
    places: Vec<u32>,
    pairs: Vec<Pair>,
    next: Vec<Plan>,
}

impl Tables {
    /// Puts the light's table on top of the stack. A new one has the plans of its button alone.
    fn open_table(&mut self, light: u32) -> usize {
        if self.lights.last() != Some(&light) {
            let alone = |own: u8| Plan {
                own,
                moved: 0,
                presses: own.into(),
                differs_at: light,
                join: NONE,
            };
            self.lights.push(light);
            self.open.resize(self.open.len().max(self.lights.len()), Vec::new());
            self.open[self.lights.len() - 1].splice(.., (0..self.ring.modulus()).map(alone));
        }
        self.lights.len() - 1
    }

    /// Puts the parent's table directly under the top one.
    fn parents_table(&mut self, parent: u32) -> usize {
        let top = self.lights.len() - 1;
        if self.lights[..top].last() != Some(&parent) {
            self.open_table(parent);
            self.lights.swap(top, top + 1);
            self.open.swap(top, top + 1);
        }
        self.lights.len() - 2
    }

    /// Joins a child's table into its parent's. Returns how many pairs each new entry came from.
    fn join(
        &mut self,
        child: Node,
        parent: usize,
        own: usize,
        is_done: impl Fn(&Plan, u8) -> bool,
    ) -> usize {
        let Self { ring, open, joins, places, pairs, next, .. } = self;
        let above = &open[parent][..];
        let below = &open[own][..];
        let mut count = 0;
        let both = Both(above, below);
        let moved = |(a, b): Pair| ring.add(above[a].moved, ring.times(below[b].own, child.up));
        let key = |pair: Pair| {
            usize::from(above[pair.0].own) * usize::from(ring.modulus()) + usize::from(moved(pair))
        };
        for (a, plan) in above.iter().enumerate() {
            let by_parent = ring.times(plan.own, child.down);
            for pair in (0..below.len()).filter(|&b| is_done(&below[b], by_parent)).map(|b| (a, b))
            {
                count += 1;
                if let Some(best) = pairs.get_mut(places[key(pair)] as usize) {
                    *best = std::cmp::min_by(*best, pair, |&x, &y| {
                        both.presses(x).cmp(&both.presses(y)).then_with(|| both.order(x, y))
                    });
                } else {
                    places[key(pair)] = pairs.len() as u32;
                    pairs.push(pair);
                }
            }
        }
        pairs.sort_unstable_by(|&first, &second| both.order(first, second));
        next.clear();
        for (at, &(a, b)) in pairs.iter().enumerate() {
            places[key((a, b))] = NONE;
            let differs_at = both
                .differences((a, b), pairs[at.saturating_sub(1)])
                .into_iter()
                .fold(NONE, u32::min);
            next.push(Plan {
                own: above[a].own,
                moved: moved((a, b)),
                presses: both.presses((a, b)),
                differs_at,
                join: joins.len() as u32,
            });
            joins.push(Join {
                child: Entry { index: child.light, value: below[b].own },
                below: below[b].join,
                before: above[a].join,
            });
        }
        std::mem::swap(&mut open[parent], next);
        count / pairs.drain(..).len().max(1)
    }
}

/// How far `button` moves `light`.
fn link(moves: &Sparse, button: u32, light: u32) -> u8 {
    let row = moves.row(button as usize);
    row.binary_search_by_key(&light, |entry| entry.index).map_or(0, |at| row[at].value)
}

/// An entry of a parent's table, and one of its child's.
type Pair = (usize, usize);

struct Both<'a>(&'a [Plan], &'a [Plan]);

impl Both<'_> {
    fn presses(&self, (a, b): Pair) -> u32 {
        self.0[a].presses + self.1[b].presses
    }

    /// In each table, the first button at which the two pairs' plans differ.
    fn differences(&self, first: Pair, second: Pair) -> [u32; 2] {
        let between = |table: &[Plan], a: usize, b: usize| {
            table[a.min(b) + 1..=a.max(b)].iter().map(|plan| plan.differs_at).fold(NONE, u32::min)
        };
        [between(self.0, first.0, second.0), between(self.1, first.1, second.1)]
    }

    fn order(&self, first: Pair, second: Pair) -> Ordering {
        let [above, below] = self.differences(first, second);
        if above < below { first.0.cmp(&second.0) } else { first.1.cmp(&second.1) }
    }
}
