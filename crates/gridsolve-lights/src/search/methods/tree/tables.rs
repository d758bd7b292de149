//! The tables of the lights that are open, and how a child's joins its parent's.
//!
//! To break ties without spelling plans out, a table is kept in the order of its plans, and each
//! entry knows the first button at which it differs from the one before. Any two entries then differ
//! first at the least such button between them.

use std::cmp::Ordering;

use super::order::{NONE, Node};
use crate::algebra::modular::{Entry, Ring};

/// The best plan below a light, for one pair of `own` and `moved`.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The presses of the light's button.
    pub(super) own: u8,
    /// How far its children have moved it.
    pub(super) moved: u8,
    pub(super) presses: u32,
    differs_at: u32,
    /// The last join that made it.
    pub(super) join: u32,
}

/// A child's presses, the last join below the child, and the parent's join before this one.
pub(super) struct Join {
    pub(super) child: Entry,
    pub(super) below: u32,
    pub(super) before: u32,
}

/// An entry of a parent's table, and one of its child's.
#[derive(Clone, Copy)]
struct Pair {
    above: usize,
    below: usize,
}

pub(super) struct Tables {
    ring: Ring,
    /// A stack of the lights that have a table, and those tables, with spare ones above them.
    lights: Vec<u32>,
    open: Vec<Vec<Plan>>,
    pub(super) joins: Vec<Join>,
    /// How many pairs have been looked at.
    pub(super) work: usize,
    /// During a join: where each (presses, movement) has its best pair, those pairs, and their table.
    places: Vec<u32>,
    pairs: Vec<Pair>,
    next: Vec<Plan>,
}

impl Tables {
    pub(super) fn new(ring: Ring) -> Self {
        Self {
            ring,
            lights: Vec::new(),
            open: Vec::new(),
            joins: Vec::new(),
            work: 0,
            places: vec![NONE; usize::from(ring.modulus()).pow(2)],
            pairs: Vec::new(),
            next: Vec::new(),
        }
    }

    /// Puts the light's table on top of the stack. A new one has the plans of its button alone.
    pub(super) fn open(&mut self, light: u32) -> &[Plan] {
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
        &self.open[self.lights.len() - 1]
    }

    pub(super) fn close(&mut self) {
        self.lights.pop();
    }

    /// Puts the parent's table directly under the top one, and returns its place.
    fn open_parent(&mut self, parent: u32) -> usize {
        let top = self.lights.len() - 1;
        if self.lights[..top].last() != Some(&parent) {
            self.open(parent);
            self.lights.swap(top, top + 1);
            self.open.swap(top, top + 1);
        }
        self.lights.len() - 2
    }

    /// Joins the top table, which is `child`'s, into its parent's. `is_done` is given a child's plan
    /// and how far the parent moves the child. Returns how many pairs each new entry came from.
    pub(super) fn join(&mut self, child: Node, is_done: impl Fn(&Plan, u8) -> bool) -> usize {
        let parent = self.open_parent(child.parent);
        let Self { ring, open, joins, places, pairs, next, work, .. } = self;
        let both = Both { above: &open[parent], below: &open[parent + 1] };
        *work += both.above.len() * both.below.len();
        let own = |pair: Pair| both.above[pair.above].own;
        let moved = |pair: Pair| {
            ring.add(both.above[pair.above].moved, ring.times(both.below[pair.below].own, child.up))
        };
        let key =
            |pair| usize::from(own(pair)) * usize::from(ring.modulus()) + usize::from(moved(pair));

        let mut count = 0;
        for (above, plan) in both.above.iter().enumerate() {
            let by_parent = ring.times(plan.own, child.down);
            for below in
                (0..both.below.len()).filter(|&below| is_done(&both.below[below], by_parent))
            {
                let pair = Pair { above, below };
                count += 1;
                if let Some(best) = pairs.get_mut(places[key(pair)] as usize) {
                    *best = both.better(*best, pair);
                } else {
                    places[key(pair)] = pairs.len() as u32;
                    pairs.push(pair);
                }
            }
        }

        pairs.sort_unstable_by(|&first, &second| both.order(first, second));
        next.clear();
        for (at, &pair) in pairs.iter().enumerate() {
            places[key(pair)] = NONE;
            let [above, below] = both.differences(pair, pairs[at.saturating_sub(1)]);
            next.push(Plan {
                own: own(pair),
                moved: moved(pair),
                presses: both.presses(pair),
                differs_at: above.min(below),
                join: joins.len() as u32,
            });
            joins.push(Join {
                child: Entry { index: child.light, value: both.below[pair.below].own },
                below: both.below[pair.below].join,
                before: both.above[pair.above].join,
            });
        }
        std::mem::swap(&mut open[parent], next);
        count / pairs.drain(..).len().max(1)
    }
}

struct Both<'a> {
    above: &'a [Plan],
    below: &'a [Plan],
}

impl Both<'_> {
    fn presses(&self, pair: Pair) -> u32 {
        self.above[pair.above].presses + self.below[pair.below].presses
    }

    /// In each table, the first button at which the two pairs' plans differ.
    fn differences(&self, first: Pair, second: Pair) -> [u32; 2] {
        let between = |table: &[Plan], a: usize, b: usize| {
            table[a.min(b) + 1..=a.max(b)].iter().map(|plan| plan.differs_at).fold(NONE, u32::min)
        };
        [
            between(self.above, first.above, second.above),
            between(self.below, first.below, second.below),
        ]
    }

    fn order(&self, first: Pair, second: Pair) -> Ordering {
        let [above, below] = self.differences(first, second);
        if above < below { first.above.cmp(&second.above) } else { first.below.cmp(&second.below) }
    }

    fn better(&self, first: Pair, second: Pair) -> Pair {
        let by_presses = self.presses(first).cmp(&self.presses(second));
        if by_presses.then_with(|| self.order(first, second)).is_gt() { second } else { first }
    }
}
