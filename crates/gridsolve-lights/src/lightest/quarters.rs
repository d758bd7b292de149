//! Turns 2^d steps into about 2^(d/2).
//!
//! Split the cells four ways by the parity of row and column. Often each quarter's signatures span
//! only about d/2 dimensions, so a small transform lists that quarter's lightest states. The two
//! quarters on a diagonal together fix a solution. Each diagonal's pairs of states are walked from
//! the lightest sum upwards; a solution that neither walk has met weighs more than both sums
//! together, so the search ends once those reach the best weight.
//!
//! The dimensions are measured, not assumed: where a diagonal's spans overlap or fall short, the
//! walk meets some solutions twice or tries the missing bits, and stays complete.

mod encoder;
mod list;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::Mutex;

use grid_core::internal::lock;

use super::Watch;
use super::basis::Basis;
use super::terms::{Choice, Term, Terms};
use encoder::{Encoder, Planes};
use list::List;
use walk::Diagonal;

const DIAGONALS: [[usize; 2]; 2] = [[0, 3], [1, 2]];
/// The most dimensions of a quarter, and the most that a diagonal may miss.
const MAX_QUARTER: usize = 36;
const MAX_MISSING: usize = 8;
/// Four lists take eight bytes a state and some slack; the encoders take the rest of the memory.
const BYTES_PER_STATE: usize = 48;

struct Quarter {
    /// Independent signatures; a state is an index's dot products with them.
    members: Vec<u64>,
    /// With signatures in terms of `members`.
    own_terms: Vec<Term>,
    planes: Planes,
}

impl Quarter {
    fn new(terms: &[Term]) -> Self {
        let mut basis = Basis::default();
        let members = terms.iter().map(|term| term.signature).filter(|&s| basis.add(s)).collect();
        let own = |term: &Term| Term { signature: basis.coordinates(term.signature), ..*term };
        Self { members, own_terms: terms.iter().map(own).collect(), planes: Planes::new(terms) }
    }
}

pub(super) struct Quarters {
    dimension: usize,
    quarters: [Quarter; 4],
}

impl Quarters {
    pub(super) fn new(terms: &Terms) -> Self {
        Self {
            dimension: terms.dimension(),
            quarters: terms.quarters.each_ref().map(|t| Quarter::new(t)),
        }
    }

    /// The expected work in words handled, which is infinite where the split does not apply, or
    /// where lists that fit in `memory` would hold too few pairs.
    pub(super) fn cost(&self, memory: usize) -> f64 {
        let dimensions = self.quarters.each_ref().map(|quarter| quarter.members.len());
        let diagonal = |[first, second]: [usize; 2]| {
            let missing = Diagonal::lifts(self, [first, second])[2].len();
            if missing > MAX_MISSING || dimensions[first].max(dimensions[second]) > MAX_QUARTER {
                return f64::INFINITY;
            }
            // On a random board about the square root of all pairs is walked.
            let pairs = 2f64.powf(
                (dimensions[first] + dimensions[second] + missing) as f64
                    - self.dimension as f64 / 2.0,
            );
            if pairs / 2f64.powi(missing as i32) > ((memory / BYTES_PER_STATE) as f64).powi(2) {
                return f64::INFINITY;
            }
            pairs * self.words()
                + 2.0
                    * (super::flat::cost(dimensions[first]) + super::flat::cost(dimensions[second]))
        };
        DIAGONALS.map(diagonal).iter().sum()
    }

    fn words(&self) -> f64 {
        self.quarters.iter().map(|quarter| quarter.planes.words()).fold(1, usize::max) as f64
    }

    /// Improves on `known`, and returns a weight that no unseen solution is under. The search is
    /// complete if that exceeds the best; it ends early if stopped or out of `budget` or memory.
    pub(super) fn lightest(&self, known: Choice, budget: f64, watch: Watch) -> (Choice, u64) {
        let best = Mutex::new(known);
        let bound = self.search(&best, budget, watch);
        (*lock(&best), bound)
    }

    fn search(&self, best: &Mutex<Choice>, mut budget: f64, watch: Watch) -> u64 {
        let effort = watch.effort;
        let weight = || lock(best).weight;
        let (capacity, table_bytes) =
            (effort.run.memory() / BYTES_PER_STATE, effort.run.memory() / 64);
        let mut lists: Vec<List> = Vec::new();
        for quarter in &self.quarters {
            let bound = lists.iter().map(List::lightest).sum();
            let first = (effort.thresholds.first_list << (quarter.members.len() / 2)).min(capacity);
            match List::new(quarter, weight(), first, effort, &|| watch.go_on(weight(), bound)) {
                Some(list) => lists.push(list),
                None => return bound,
            }
        }
        let units: Vec<u64> = (0..self.dimension).map(|bit| 1 << bit).collect();
        let weighers =
            self.quarters.each_ref().map(|q| Encoder::new(&q.planes, &units, true, table_bytes));
        if effort.run.stopped() {
            return lists.iter().map(List::lightest).sum();
        }
        let diagonals = [0, 1].map(|side| Diagonal::new(self, side, &weighers, table_bytes));

        // On each diagonal, every pair with a lower sum has been walked.
        let mut next = [0, 0];
        let mut blocked = [false, false];
        loop {
            let pairs_below =
                |side: usize, sum| List::pairs_below(DIAGONALS[side].map(|q| &lists[q]), sum);
            for (next, [first, second]) in next.iter_mut().zip(DIAGONALS) {
                *next = (lists[first].lightest() + lists[second].lightest()).max(*next);
            }
            let bound = next[0] + next[1];
            let open = (0..2)
                .filter(|&side| !blocked[side])
                .min_by_key(|&side| pairs_below(side, next[side]) as u64);
            let (Some(side), Some(short)) = (open, weight().checked_sub(bound)) else {
                return bound;
            };
            let go_on = || watch.go_on(weight(), bound);

            // A pair with a sum below `reach` has both of its states in the lists.
            let [first, second] = DIAGONALS[side];
            let reach = |(own, other): (usize, usize)| {
                lists[own].end().saturating_add(lists[other].lightest())
            };
            let (own, other) =
                std::cmp::min_by_key((first, second), (second, first), |&pair| reach(pair));
            if reach((own, other)) <= next[side] {
                let needed = next[side] + short / 2 - lists[other].lightest();
                let ceiling = lists[own].next_ceiling().min(needed);
                let end = std::mem::take(&mut lists[own]).end();
                match List::new(&self.quarters[own], ceiling, capacity, effort, &go_on) {
                    Some(list) => lists[own] = list,
                    None => return bound,
                }
                blocked[side] = lists[own].end() <= end;
                continue;
            }

            // Each band adds about half as many pairs again.
            let (done, last) =
                (pairs_below(side, next[side]), reach((own, other)).min(next[side] + short + 1));
            let (mut end, mut too_far) = (next[side] + 1, last + 1);
            while end + 1 < too_far {
                let middle = (end + too_far) / 2;
                *(if pairs_below(side, middle) <= 1.5 * done + 1024.0 {
                    &mut end
                } else {
                    &mut too_far
                }) = middle;
            }
            let work = (pairs_below(side, end) - done) * self.words() * diagonals[side].repeats();
            budget -= work;
            if budget < 0.0
                || !diagonals[side].walk(&lists, next[side]..end, work, best, effort, &go_on)
            {
                return bound;
            }
            next[side] = end;
        }
    }
}
