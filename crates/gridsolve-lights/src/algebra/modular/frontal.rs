//! Frontal elimination, which suits many more buttons than lights.
//!
//! The buttons are taken along a [`Frontier`], and what they do is kept in Howell form over the open
//! lights alone. A row's pivot is the first of its lights to close, and the row is retired when that
//! does. So a button costs the square of the frontier's width, however many buttons there are.
//!
//! Every row is logged as a *sum* of earlier ones, and the first sums are the buttons themselves.
//! Unrolling the log turns any multiples of rows into a plan.

use std::sync::Arc;

use grid_core::{Run, SolveError};

use super::{Entry, Frontier, LANES, LIMIT, Ring, Sparse, kernel_memory};
use crate::halt::Halt;

/// The most terms of the log and of the retired rows.
const MOST_TERMS: usize = 1 << 25;
/// The quiet patterns are given up once their log is long, and they have too many numbers to be of use.
const LONG_LOG: usize = 1 << 20;
const MOST_QUIET_NUMBERS: usize = 1 << 26;
/// Small systems are quick enough to give a stopped search its plan.
const SLOTS_PER_POLL: usize = 1 << 18;

pub(crate) struct Frontal {
    ring: Ring,
    buttons: usize,
    /// The terms of each sum that is not a button.
    log: Sparse,
    /// The retired rows, each with its pivot first, and their sums.
    rows: Sparse,
    sums: Vec<u32>,
    /// The sums that came to nothing.
    quiet: Option<Vec<u32>>,
    orders: Vec<u8>,
    unpolled: usize,
}

struct Row {
    /// By slot.
    values: Vec<u8>,
    sum: u32,
}

struct Open {
    slot: usize,
    light: u32,
    closes_at: usize,
}

/// The open lights, and the rows that are not yet retired.
struct Front {
    /// In the order in which they close.
    open: Vec<Open>,
    /// By the slot of the pivot.
    rows: Vec<Option<Row>>,
}

impl Frontal {
    /// `buttons` also counts those that no frontier has.
    pub(crate) fn new(
        ring: Ring,
        frontiers: &[Arc<Frontier>],
        buttons: usize,
        run: &Run,
    ) -> Result<Self, SolveError> {
        let mut frontal = Self {
            ring,
            buttons,
            log: Sparse::default(),
            rows: Sparse::default(),
            sums: Vec::new(),
            quiet: Some(Vec::new()),
            orders: Vec::new(),
            unpolled: 0,
        };
        frontiers.iter().try_for_each(|frontier| frontal.eliminate(frontier, run))?;
        Ok(frontal)
    }

    /// The nanoseconds that [`Self::new`] takes at most.
    pub(crate) fn work(frontiers: &[Arc<Frontier>]) -> f64 {
        let work = |frontier: &Arc<Frontier>| {
            let width = frontier.width as f64;
            frontier.sections.len() as f64 * width * (1.0 + width / 256.0)
        };
        frontiers.iter().map(work).sum()
    }

    fn eliminate(&mut self, frontier: &Frontier, run: &Run) -> Result<(), SolveError> {
        if frontier.width.saturating_mul(frontier.width) > MOST_TERMS {
            return Err(SolveError::PastLimit { limit: LIMIT });
        }
        let mut closes_at = vec![0; frontier.lights.len()];
        for (at, link) in frontier.links.iter().enumerate() {
            closes_at[link.light as usize] = at;
        }
        let rows = (0..frontier.width).map(|_| None).collect();
        let mut front = Front { open: Vec::new(), rows };
        for section in &frontier.sections {
            let links = frontier.links_of(section);
            let mut values = vec![0; frontier.width.next_multiple_of(LANES)];
            for link in links {
                values[link.slot as usize] = link.step;
                if link.opens {
                    let closes_at = closes_at[link.light as usize];
                    let light = frontier.lights[link.light as usize];
                    let at = front.open.partition_point(|open| open.closes_at < closes_at);
                    front.open.insert(at, Open { slot: link.slot as usize, light, closes_at });
                }
            }
            self.insert(&mut front, Row { values, sum: section.button as u32 });
            for _ in links.iter().filter(|link| link.closes) {
                self.retire_first(&mut front);
            }

            self.unpolled += frontier.width;
            if self.log.entries() + self.rows.entries() > MOST_TERMS {
                return Err(SolveError::PastLimit { limit: LIMIT });
            } else if self.unpolled > SLOTS_PER_POLL {
                self.unpolled = 0;
                run.check()?;
            }
        }
        Ok(())
    }

    /// As [`Howell::insert`](super::Howell::insert), with a log.
    fn insert(&mut self, front: &mut Front, row: Row) {
        let ring = self.ring;
        // By how many times the boards that presses can reach become more.
        let mut growth = 1;
        let mut waiting = Vec::new();
        let mut next = Some(row);
        while let Some(mut row) = next.take().or_else(|| waiting.pop()) {
            let Some(pivot) = self.cancel(front, &mut row) else {
                self.keep_quiet(row.sum);
                continue;
            };
            let mut old_divisor = ring.modulus();
            if let Some(mut other) = front.rows[pivot].take() {
                old_divisor = other.values[pivot];
                while other.values[pivot] != 0 {
                    let times = ring.negative(row.values[pivot] / other.values[pivot]);
                    ring.add_scaled(&mut row.values, &other.values, times);
                    row.sum = self.logged([term(row.sum, 1), term(other.sum, times)]);
                    std::mem::swap(&mut row, &mut other);
                }
                waiting.push(other);
            }
            let (unit, divisor) = ring.normalise(row.values[pivot]);
            if divisor > 1 {
                waiting.push(self.scaled(&row, ring.modulus() / divisor));
            }
            growth *= old_divisor / divisor;
            front.rows[pivot] = Some(if unit == 1 { row } else { self.scaled(&row, unit) });
        }
        if growth < ring.modulus() {
            self.orders.push(ring.modulus() / growth);
        }
    }

    /// Takes the front's rows out of `row`. Returns the first slot that they cannot cancel.
    fn cancel(&mut self, front: &Front, row: &mut Row) -> Option<usize> {
        let mut terms = Vec::with_capacity(front.open.len() + 1);
        terms.push(term(row.sum, 1));
        let mut pivot = None;
        for &Open { slot, .. } in &front.open {
            match (row.values[slot], &front.rows[slot]) {
                (0, _) => {}
                (value, Some(other)) if value % other.values[slot] == 0 => {
                    let times = self.ring.negative(value / other.values[slot]);
                    self.ring.add_scaled(&mut row.values, &other.values, times);
                    terms.push(term(other.sum, times));
                }
                _ => {
                    pivot = Some(slot);
                    break;
                }
            }
        }
        if terms.len() > 1 && (pivot.is_some() || self.quiet.is_some()) {
            row.sum = self.logged(terms);
        }
        pivot
    }

    fn keep_quiet(&mut self, sum: u32) {
        let is_long = self.log.entries() > LONG_LOG;
        self.quiet.take_if(|quiet| {
            is_long && quiet.len().saturating_mul(self.buttons) > MOST_QUIET_NUMBERS
        });
        if let Some(quiet) = &mut self.quiet {
            quiet.push(sum);
        }
    }

    fn scaled(&mut self, row: &Row, factor: u8) -> Row {
        let mut values = vec![0; row.values.len()];
        self.ring.add_scaled(&mut values, &row.values, factor);
        Row { values, sum: self.logged([term(row.sum, factor)]) }
    }

    fn logged(&mut self, terms: impl IntoIterator<Item = Entry>) -> u32 {
        self.log.push(terms);
        (self.buttons + self.log.len() - 1) as u32
    }

    fn retire_first(&mut self, front: &mut Front) {
        if let Some(row) = front.rows[front.open[0].slot].take() {
            self.rows.push(front.open.iter().map(|open| term(open.light, row.values[open.slot])));
            self.sums.push(row.sum);
        }
        front.open.remove(0);
    }

    /// Some plan that moves each light so far.
    pub(crate) fn solve(&self, mut changes: Vec<u8>) -> Option<Vec<u8>> {
        let ring = self.ring;
        let mut multiples = vec![[0]; self.buttons + self.log.len()];
        for (row, &sum) in self.rows.rows().zip(&self.sums) {
            let times = changes[row[0].at()] / row[0].value;
            multiples[sum as usize] = [times];
            if times != 0 {
                for entry in row {
                    let moved = ring.times(entry.value, times);
                    changes[entry.at()] = ring.add(changes[entry.at()], ring.negative(moved));
                }
            }
        }
        changes.iter().all(|&change| change == 0).then(|| self.unrolled(multiples).into_flattened())
    }

    /// Turns multiples of the sums into multiples of the buttons, in each lane.
    fn unrolled<const N: usize>(&self, mut multiples: Vec<[u8; N]>) -> Vec<[u8; N]> {
        let ring = self.ring;
        for terms in self.log.rows().rev() {
            let own = multiples.pop().expect("each sum has one");
            if own == [0; N] {
                continue;
            }
            for term in terms {
                for (earlier, own) in multiples[term.at()].iter_mut().zip(own) {
                    *earlier = ring.add(*earlier, ring.times(own, term.value));
                }
            }
        }
        multiples
    }

    /// The numbers whose product is how many plans change nothing.
    pub(crate) fn orders(&self) -> &[u8] {
        &self.orders
    }

    /// Plans that change nothing, and that generate all of those.
    pub(crate) fn kernel(&self, run: &Run) -> Result<Sparse, Halt> {
        let mut kernel = Sparse::default();
        for sums in self.quiet.as_ref().ok_or(Halt::TooLarge)?.chunks(LANES) {
            let mut multiples = vec![[0; LANES]; self.buttons + self.log.len()];
            for (lane, &sum) in sums.iter().enumerate() {
                multiples[sum as usize][lane] = 1;
            }
            kernel.push_lanes(&self.unrolled(multiples));
            if kernel.bytes() > kernel_memory(run) {
                return Err(Halt::TooLarge);
            }
            run.check()?;
        }
        Ok(kernel)
    }
}

fn term(index: u32, value: u8) -> Entry {
    Entry { index, value }
}
