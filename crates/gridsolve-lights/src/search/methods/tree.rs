//! Dynamic programming where button i sits on light i, and the links between them form a forest.
//!
//! From the leaves up, each light keeps the best plan below it for every pair of (its own presses,
//! how far its children have moved it). A child joins its parent where the parent's presses finish
//! the child's light. There are usually K such pairs, so the time is linear in the lights.
//!
//! Take two colours, and a dark parent with two lit leaves. A leaf is finished by its own press or by
//! the parent's, but not by both:
//!
//! ```text
//! parent's presses   leaves pressed   parent moved by them   presses   parent ends
//! 0                  both             0                      2         dark
//! 1                  neither          0                      1         lit
//! ```
//!
//! Those two rows are the parent's table. At a root only the first is a solution; under a grandparent
//! that is pressed, only the second.

mod order;
mod tables;

use grid_core::Run;
use order::{NONE, Node};
use tables::{Join, Plan, Tables};

use crate::algebra::modular::{Entry, Ring};
use crate::halt::Halt;
use crate::problem::{Ask, Origin, Problem};
use crate::search::best::Best;
use crate::search::method::{Bid, Method, Turn};

const PAIRS_PER_POLL: usize = 1 << 20;
/// The joins may take so many bytes, however little memory is allowed.
const LEAST_MEMORY: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Tree {
    /// In this order few tables are open at once. It is empty where the links are no forest.
    order: Option<Vec<Node>>,
}

struct Shortest {
    /// The least of the shortest plans.
    plan: Vec<u8>,
    /// For a prime number of colours K, the number of all plans as a power of K.
    dimensions: usize,
}

impl Method for Tree {
    /// It takes less time than the elimination that it spares.
    fn bid(&mut self, problem: &Problem, _: &Best) -> Option<Bid> {
        let Origin::Level { level, .. } = problem.origin else { return None };
        if level.is_priced() || problem.ask == Ask::Count {
            return None;
        }
        let few = problem.context.thresholds.few_solutions;
        let order = self.order.get_or_insert_with(|| order::of(level, few).unwrap_or_default());
        (!order.is_empty()).then(|| Bid::sure(0.0))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let order = self.order.take().unwrap_or_default();
        if let Some(shortest) =
            shortest(&order, problem.ring, problem.links().changes, problem.context.run)?
        {
            problem.quiet.nullity.set(Some(shortest.dimensions));
            turn.best.offer(problem.plan(shortest.plan));
        }
        turn.best.settle(None);
        Ok(())
    }
}

/// `None` if no plan moves the lights by `changes`.
fn shortest(
    order: &[Node],
    ring: Ring,
    changes: &[u8],
    run: &Run,
) -> Result<Option<Shortest>, Halt> {
    let mut tables = Tables::new(ring);
    let mut roots = Vec::new();
    let mut dimensions = 0;
    // Fetched in a loop of their own, these reads from all over the memory overlap.
    let needed: Vec<u8> = order.iter().map(|node| changes[node.light as usize]).collect();
    for (&node, needed) in order.iter().zip(needed) {
        let is_done = |plan: &Plan, by_parent: u8| {
            let by_others = ring.add(plan.moved, by_parent);
            ring.add(by_others, ring.times(plan.own, node.by_itself)) == needed
        };
        let table = tables.open(node.light);
        // The plans are a coset, so every entry stands for equally many.
        let ways = if node.parent == NONE {
            let done = || table.iter().filter(|plan| is_done(plan, 0));
            roots.extend(done().min_by_key(|plan| plan.presses).map(|best| Join {
                child: Entry { index: node.light, value: best.own },
                below: best.join,
                before: NONE,
            }));
            done().count()
        } else {
            tables.join(node, is_done)
        };
        tables.close();
        let Some(more) = ways.checked_ilog(ring.modulus().into()) else { return Ok(None) };
        dimensions += more as usize;
        if tables.work >= PAIRS_PER_POLL {
            tables.work = 0;
            run.check()?;
            if size_of_val(&tables.joins[..]) > run.memory().max(LEAST_MEMORY) {
                return Err(Halt::TooLarge);
            }
        }
    }
    Ok(Some(Shortest { plan: spell_out(&roots, &tables.joins, changes.len()), dimensions }))
}

/// A join points only to earlier ones, so one sweep backwards follows them all.
fn spell_out(roots: &[Join], joins: &[Join], buttons: usize) -> Vec<u8> {
    let mut plan = vec![0; buttons];
    let mut is_used = vec![false; joins.len()];
    let mut follow = |join: &Join, is_used: &mut [bool]| {
        plan[join.child.at()] = join.child.value;
        for earlier in [join.below, join.before].into_iter().filter(|&join| join != NONE) {
            is_used[earlier as usize] = true;
        }
    };
    roots.iter().for_each(|root| follow(root, &mut is_used));
    for (at, join) in joins.iter().enumerate().rev() {
        if is_used[at] {
            follow(join, &mut is_used);
        }
    }
    plan
}
