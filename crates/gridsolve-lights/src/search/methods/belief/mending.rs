//! Puts the last wrong lights right, by a best-first search from each.
//!
//! A *move* changes one button's presses, within its limit, so that a wrong light comes nearer to its
//! goal. That may put other lights wrong, and the next move is for one of those. The search ends once
//! the lights in all are nearer to the goal than they were. Where a button moves two lights, this is
//! the search for a shortest augmenting path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::messages::Network;
use crate::halt::{Halt, Poll};

/// The moves that one search may look at: so many for each link, and so many at most.
const MOVES_PER_LINK: usize = 4;
const MOST_MOVES: usize = 1 << 17;
const MOVES_PER_POLL: usize = 1 << 12;
/// A search may fail only so often, since another may clear its way.
const MOST_FAILURES: usize = 2;
/// In hundredths of a usual press: what a light's being one step off costs, and taking a press back.
const PENALTY: i64 = 150;
const TAKING_BACK: i64 = 10;

#[derive(Clone, Copy)]
struct Move {
    before: Option<u32>,
    button: u32,
    /// The presses that it adds, modulo the colours.
    more: u8,
    /// These are of all the moves up to this one. The hash stands for what they did to the lights.
    cost: i64,
    further: i64,
    hash: u64,
}

struct Mending<'a> {
    network: &'a Network,
    plan: Vec<u8>,
    /// How far each light still has to move.
    missing: Vec<u8>,
    moves: Vec<Move>,
    queue: BinaryHeap<Reverse<(i64, u32)>>,
    seen: FxHashSet<u64>,
}

/// `plan`, with nothing `missing` from any light. `None` if the searches fail.
pub(super) fn mended(
    network: &Network,
    plan: Vec<u8>,
    missing: Vec<u8>,
    poll: Poll,
) -> Result<Option<Vec<u8>>, Halt> {
    let (moves, queue, seen) = Default::default();
    let mut mending = Mending { network, plan, missing, moves, queue, seen };
    let mut failures = 0;
    while mending.missing.iter().any(|&missing| missing != 0) {
        for light in 0..mending.missing.len() {
            if mending.missing[light] != 0 && !mending.search(light, poll)? {
                failures += 1;
            }
            if failures > MOST_FAILURES {
                return Ok(None);
            }
        }
    }
    Ok(Some(mending.plan))
}

fn hash(light: usize, missing: u8) -> u64 {
    let mixed = ((light as u64) << 8 | u64::from(missing)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

impl Mending<'_> {
    /// Returns whether it has brought the lights nearer to the goal.
    fn search(&mut self, start: usize, poll: Poll) -> Result<bool, Halt> {
        self.moves.clear();
        self.queue.clear();
        self.seen.clear();
        self.seen.insert(0);
        self.branch(start, None);
        let most = MOST_MOVES.min(MOVES_PER_LINK * self.network.links());
        let mut path = Vec::new();
        while let Some(Reverse((_, last))) = self.queue.pop().filter(|_| self.moves.len() <= most) {
            if !self.seen.insert(self.moves[last as usize].hash) {
                continue;
            }
            let moves = std::iter::successors(Some(last), |&at| self.moves[at as usize].before);
            path.splice(.., moves.map(|at| self.moves[at as usize]));
            path.iter().for_each(|step| self.press(step.button, step.more));
            if path[0].further < 0 {
                return Ok(true);
            }
            let moved =
                path.iter().flat_map(|step| self.network.by_button.row(step.button as usize));
            let wrong = moved.map(|link| link.at()).find(|&light| self.missing[light] != 0);
            wrong.into_iter().for_each(|light| self.branch(light, Some(last)));
            path.iter()
                .for_each(|step| self.press(step.button, self.network.ring.negative(step.more)));
            if self.seen.len().is_multiple_of(MOVES_PER_POLL) {
                poll()?;
            }
        }
        Ok(false)
    }

    fn press(&mut self, button: u32, more: u8) {
        self.network.press(button as usize, more, &mut self.plan, &mut self.missing);
    }

    /// Queues the moves for one light.
    fn branch(&mut self, light: usize, before: Option<u32>) {
        let network = self.network;
        let ring = network.ring;
        let distance = |missing: u8| i64::from(missing.min(ring.negative(missing)));
        let after = |light: usize, step: u8, more: u8| {
            ring.add(self.missing[light], ring.negative(ring.times(step, more)))
        };
        let start = Move { before, button: 0, more: 0, cost: 0, further: 0, hash: 0 };
        let start = before.map_or(start, |at| Move { before, ..self.moves[at as usize] });
        for own in network.by_light.row(light) {
            let present = self.plan[own.at()];
            for times in 0..=network.limits[own.at()] {
                let more = ring.add(times, ring.negative(present));
                if distance(after(light, own.value, more)) >= distance(self.missing[light]) {
                    continue;
                }
                let added = f32::from(times.saturating_sub(present)) * network.costs[own.at()];
                let cost = start.cost + TAKING_BACK.max((100.0 * added) as i64);
                let mut next = Move { button: own.index, more, cost, ..start };
                for link in network.by_button.row(own.at()) {
                    let [old, new] = [self.missing[link.at()], after(link.at(), link.value, more)];
                    next.further += distance(new) - distance(old);
                    next.hash ^= hash(link.at(), old) ^ hash(link.at(), new);
                }
                if !self.seen.contains(&next.hash) {
                    self.queue
                        .push(Reverse((cost + PENALTY * next.further, self.moves.len() as u32)));
                    self.moves.push(next);
                }
            }
        }
    }
}
