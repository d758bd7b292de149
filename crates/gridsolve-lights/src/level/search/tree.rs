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

use crate::joined::Joined;
use crate::level::{Level, Wiring};
use crate::modular::{Entry, Ring, Sparse};

const NONE: u32 = u32::MAX;

pub(super) struct Forest<'a> {
    moves: &'a Sparse,
    /// Every light with its parent, children first.
    order: Vec<(u32, u32)>,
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

impl<'a> Forest<'a> {
    pub(super) fn find(level: &'a Level) -> Option<Self> {
        let (moves, lights) = (&level.rules.moves, level.lights.len());
        if moves.len() != lights || moves.entries() > 3 * lights || *level.wiring() == Wiring::Hex {
            return None;
        }
        // A leaf's only neighbour is the XOR of all that it has left.
        let (mut joined, mut neighbours) = (Joined::new(lights), vec![(0u32, 0u32); lights]);
        for (button, row) in (0..).zip(moves.rows()) {
            let is_new = |other: &u32| *other > button || link(moves, *other, button) == 0;
            for other in
                row.iter().map(|entry| entry.index).filter(|&other| other != button).filter(is_new)
            {
                (joined.leader(button) != joined.leader(other))
                    .then(|| joined.join(button, other))?;
                for (light, beside) in [(button, other), (other, button)] {
                    let (count, all) = &mut neighbours[light as usize];
                    (*count, *all) = (*count + 1, *all ^ beside);
                }
            }
        }
        let mut order = Vec::with_capacity(lights);
        for mut light in 0..lights as u32 {
            while let (count @ (0 | 1), parent) = neighbours[light as usize] {
                neighbours[light as usize].0 = NONE;
                order.push((light, if count == 1 { parent } else { NONE }));
                if count == 1 {
                    let (count, all) = &mut neighbours[parent as usize];
                    (*count, *all, light) = (*count - 1, *all ^ light, parent);
                }
            }
        }
        Some(Self { moves, order })
    }

    /// The least of the shortest plans that move the lights by `changes`, if any does.
    pub(super) fn shortest(
        &self,
        ring: Ring,
        changes: &[u8],
        run: &Run,
    ) -> Result<Option<Vec<u8>>, Stopped> {
        let colours = ring.modulus();
        let (mut tables, mut joins, mut roots) =
            (vec![None::<Vec<Plan>>; changes.len()], Vec::new(), Vec::new());
        let alone = |light: u32| {
            (0..colours)
                .map(|own| Plan {
                    own,
                    moved: 0,
                    presses: own.into(),
                    differs_at: light,
                    join: NONE,
                })
                .collect()
        };
        let (mut places, mut pairs) = (vec![NONE; usize::from(colours).pow(2)], Vec::new());
        for (turn, &(light, parent)) in self.order.iter().enumerate() {
            let below = tables[light as usize].take().unwrap_or_else(|| alone(light));
            let by_itself = link(self.moves, light, light);
            let is_done = |plan: &Plan, by_parent: u8| {
                ring.add(ring.add(plan.moved, by_parent), ring.times(plan.own, by_itself))
                    == changes[light as usize]
            };
            if parent == NONE {
                let Some(best) =
                    below.iter().filter(|plan| is_done(plan, 0)).min_by_key(|plan| plan.presses)
                else {
                    return Ok(None);
                };
                roots.push(Join {
                    child: Entry { index: light, value: best.own },
                    below: best.join,
                    before: NONE,
                });
                continue;
            }
            let above = tables[parent as usize].take().unwrap_or_else(|| alone(parent));
            let (down, up) = (link(self.moves, parent, light), link(self.moves, light, parent));
            let (both, moved) = (Both(&above, &below), |(a, b): Pair| {
                ring.add(above[a].moved, ring.times(below[b].own, up))
            });
            let key = |pair: Pair| {
                usize::from(above[pair.0].own) * usize::from(colours) + usize::from(moved(pair))
            };

            for (a, own) in above.iter().enumerate() {
                let by_parent = ring.times(own.own, down);
                for pair in
                    (0..below.len()).filter(|&b| is_done(&below[b], by_parent)).map(|b| (a, b))
                {
                    match pairs.get_mut(places[key(pair)] as usize) {
                        Some(best)
                            if both
                                .presses(pair)
                                .cmp(&both.presses(*best))
                                .then_with(|| both.order(pair, *best))
                                .is_lt() =>
                        {
                            *best = pair
                        }
                        Some(_) => {}
                        None => (places[key(pair)], ()) = (pairs.len() as u32, pairs.push(pair)),
                    }
                }
            }
            pairs.sort_by(|&first, &second| both.order(first, second));
            let plan = |(at, &(a, b)): (usize, &Pair)| {
                places[key((a, b))] = NONE;
                joins.push(Join {
                    child: Entry { index: light, value: below[b].own },
                    below: below[b].join,
                    before: above[a].join,
                });
                let differs_at = both
                    .differences((a, b), pairs[at.saturating_sub(1)])
                    .into_iter()
                    .fold(NONE, u32::min);
                Plan {
                    own: above[a].own,
                    moved: moved((a, b)),
                    presses: both.presses((a, b)),
                    differs_at,
                    join: joins.len() as u32 - 1,
                }
            };
            tables[parent as usize] = Some(pairs.iter().enumerate().map(plan).collect());
            pairs.clear();
            if turn % 1024 == 1023 || above.len() * below.len() > 1 << 16 {
                run.check()?;
            }
            if size_of_val(&joins[..]) > run.memory().max(1 << 20) {
                return Err(Stopped);
            }
        }

        let (mut plan, mut waiting): (_, Vec<&Join>) =
            (vec![0; changes.len()], roots.iter().collect());
        while let Some(join) = waiting.pop() {
            plan[join.child.at()] = join.child.value;
            waiting.extend(
                [join.below, join.before].into_iter().filter_map(|join| joins.get(join as usize)),
            );
        }
        Ok(Some(plan))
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
