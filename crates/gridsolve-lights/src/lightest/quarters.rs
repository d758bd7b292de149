//! Turns 2^d steps into about 2^(d/2).
//!
//! Split the cells four ways by the parity of row and column. Often each quarter's signatures span
//! only about d/2 dimensions, so a small transform lists that quarter's lightest states. The two
//! quarters on a diagonal together fix a solution. Each diagonal's pairs of states are walked from
//! the lightest sum upwards; a solution that neither walk has met weighs more than both sums
//! together, so the search ends once those reach the best weight.
//!
//! ```text
//! 0 1 0 1 0                        weight of
//! 2 3 2 3 2     the diagonals      quarter 3  ▲ ▒░
//! 0 1 0 1 0     are 0 with 3,                 │ ▓▒░         ▓ walked   ▒ the next band
//! 2 3 2 3 2     and 1 with 2                  │ ▓▓▒░        ░ listed, not walked
//! 0 1 0 1 0                                   └──────► weight of quarter 0
//! ```
//!
//! The dimensions are measured, not assumed: where a diagonal's spans overlap or fall short, the
//! walk meets some solutions twice or tries the missing bits, and stays complete.

mod encoder;
mod list;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::Mutex;

use grid_core::{Stopped, lock};

use super::Context;
use super::basis::Basis;
use super::terms::{Choice, Term, Terms};
use encoder::{Encoder, Planes};
use list::List;
use walk::Diagonal;

const DIAGONALS: [[usize; 2]; 2] = [[0, 3], [1, 2]];
/// The most dimensions of a quarter, and the most that a diagonal may miss.
const MAX_QUARTER: usize = 36;
const MAX_MISSING: usize = 8;
/// Four lists of eight bytes a state take half of the memory, and their slack and the encoders an
/// eighth.
const BYTES_PER_STATE: usize = 64;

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
    /// where lists that fit in the memory would hold too few pairs.
    pub(super) fn cost(&self, context: Context) -> f64 {
        let memory = context.run.memory();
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

    /// Improves `best`, and returns a weight that no unseen solution is under. The search is complete
    /// if that exceeds the best; it ends early if stopped, or out of `budget` or memory. `poll` is
    /// given the best weight and the bound.
    pub(super) fn improve(
        &self,
        best: &mut Choice,
        budget: f64,
        context: Context,
        poll: &Report,
    ) -> u64 {
        let mut search = Search {
            all: self,
            context,
            poll,
            best: Mutex::new(*best),
            lists: Vec::new(),
            walked: [0, 0],
            budget,
        };
        // Whatever ends it, the bound says how far it came.
        let _: Result<(), Stopped> = search.run();
        *best = *lock(&search.best);
        search.walked[0] + search.walked[1]
    }
}

type Report<'a> = dyn Fn(u64, u64) -> Result<(), Stopped> + Sync + 'a;

struct Search<'a> {
    all: &'a Quarters,
    context: Context<'a>,
    poll: &'a Report<'a>,
    best: Mutex<Choice>,
    lists: Vec<List>,
    /// On each diagonal, every pair with a lower sum has been walked.
    walked: [u64; 2],
    budget: f64,
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), Stopped> {
        for quarter in &self.all.quarters {
            let length = self.context.thresholds.first_list << (quarter.members.len() / 2);
            let weight = lock(&self.best).weight;
            self.lists.push(self.list(quarter, weight, length)?);
        }
        self.skip_empty_bands();
        let (units, table_bytes): (Vec<u64>, _) = (
            (0..self.all.dimension).map(|bit| 1 << bit).collect(),
            self.context.run.memory() / 128,
        );
        let weighers = self
            .all
            .quarters
            .each_ref()
            .map(|q| Encoder::new(&q.planes, &units, true, table_bytes));
        self.poll()?;
        let diagonals = [0, 1].map(|side| Diagonal::new(self.all, side, &weighers, table_bytes));

        // A diagonal is full once its lists can grow no further.
        let mut is_full = [false, false];
        while let Some(short) = self.shortfall() {
            let open = (0..2).filter(|&side| !is_full[side]);
            let side = open
                .min_by_key(|&side| self.pairs_below(side, self.walked[side]) as u64)
                .ok_or(Stopped)?;
            let (listed, own, other) = self.listed(side);
            if listed > self.walked[side] {
                let end = self.band_end(side, listed.min(self.walked[side] + short + 1));
                self.walk(&diagonals[side], side, end)?;
            } else {
                let needed = self.walked[side] + short / 2 - self.lists[other].lightest();
                is_full[side] = !self.lengthen(own, needed)?;
                self.skip_empty_bands();
            }
        }
        Ok(())
    }

    fn poll(&self) -> Result<(), Stopped> {
        let weight = lock(&self.best).weight;
        (self.poll)(weight, self.walked[0] + self.walked[1])
    }

    /// How far the bound is below the best weight, or `None` once it is past it.
    fn shortfall(&self) -> Option<u64> {
        lock(&self.best).weight.checked_sub(self.walked[0] + self.walked[1])
    }

    /// No pair weighs less than the two lightest states.
    fn skip_empty_bands(&mut self) {
        for (walked, [first, second]) in self.walked.iter_mut().zip(DIAGONALS) {
            *walked = (self.lists[first].lightest() + self.lists[second].lightest()).max(*walked);
        }
    }

    fn pairs_below(&self, side: usize, sum: u64) -> f64 {
        List::pairs_below(DIAGONALS[side].map(|quarter| &self.lists[quarter]), sum)
    }

    /// The sum below which both states of every pair are listed, the quarter whose list sets it, and
    /// the other one.
    fn listed(&self, side: usize) -> (u64, usize, usize) {
        let [first, second] = DIAGONALS[side];
        let set_by = |own: usize, other: usize| {
            (self.lists[own].end().saturating_add(self.lists[other].lightest()), own, other)
        };
        set_by(first, second).min(set_by(second, first))
    }

    fn list(&self, quarter: &Quarter, ceiling: u64, length: usize) -> Result<List, Stopped> {
        let capacity = length.min(self.context.run.memory() / BYTES_PER_STATE);
        List::new(quarter, ceiling, capacity, self.context, &|| self.poll())
    }

    /// Lists a quarter again, towards the weight that is `needed`. Returns whether it got further.
    fn lengthen(&mut self, quarter: usize, needed: u64) -> Result<bool, Stopped> {
        let ceiling = self.lists[quarter].next_ceiling().min(needed);
        let end = std::mem::take(&mut self.lists[quarter]).end();
        self.lists[quarter] = self.list(&self.all.quarters[quarter], ceiling, usize::MAX)?;
        Ok(self.lists[quarter].end() > end)
    }

    /// Where the next band ends, at `last` at the latest. Each adds about half as many pairs again.
    fn band_end(&self, side: usize, last: u64) -> u64 {
        let most = 1.5 * self.pairs_below(side, self.walked[side]) + 1024.0;
        let (mut end, mut too_far) = (self.walked[side] + 1, last + 1);
        while end + 1 < too_far {
            let middle = (end + too_far) / 2;
            if self.pairs_below(side, middle) <= most { end = middle } else { too_far = middle }
        }
        end
    }

    fn walk(&mut self, diagonal: &Diagonal, side: usize, end: u64) -> Result<(), Stopped> {
        let pairs = self.pairs_below(side, end) - self.pairs_below(side, self.walked[side]);
        let work = pairs * self.all.words() * diagonal.repeats();
        self.budget -= work;
        if self.budget < 0.0 {
            return Err(Stopped);
        }
        diagonal.walk(
            &self.lists,
            self.walked[side]..end,
            work,
            &self.best,
            self.context,
            &|| self.poll(),
        )?;
        self.walked[side] = end;
        Ok(())
    }
}
