//! A quarter's best states, in buckets by score.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use grid_core::lock;

use super::Quarter;
use super::filter::Filter;
use crate::context::Context;
use crate::halt::{Halt, Poll};
use crate::problem::terms::Choice;
use crate::search::transform::{Collector, transform};

/// Below every score, with room for sums.
pub(super) const NOTHING: i64 = i64::MIN / 8;

/// Every state with the least label that scores more than `unlisted`.
pub(super) struct List {
    /// Best first.
    pub(super) buckets: Vec<Bucket>,
    pub(super) unlisted: i64,
    /// Each holds about twice the states of the one before, and all their images.
    filters: Vec<Filter>,
}

pub(super) struct Bucket {
    /// Their scores, rounded up to a multiple of the step.
    pub(super) score: i64,
    pub(super) states: Vec<u64>,
}

/// What is to be listed.
pub(super) struct Order<'a> {
    pub(super) quarter: &'a Quarter,
    /// The states that score more than this, or as many whole buckets of them as fit.
    pub(super) above: i64,
    pub(super) step: i64,
    pub(super) capacity: usize,
    pub(super) poll: &'a (dyn Fn(f64) -> Result<(), Halt> + Sync),
}

/// A list in the making, which drops its last bucket whenever it grows too long.
struct Keeper<'a> {
    order: &'a Order<'a>,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    buckets: BTreeMap<i64, Vec<u64>>,
    count: usize,
    unlisted: i64,
}

impl Collector for Keeper<'_> {
    fn wants_one(&self) -> bool {
        false
    }

    fn ceiling(&self, states: Range<u64>) -> Option<u64> {
        if self.order.quarter.leaves_out(states) {
            return None;
        }
        let room = self.order.quarter.total - lock(&self.kept).unlisted - 1;
        (room >= 0).then_some(room as u64 / 2)
    }

    fn take(&self, found: &mut [Choice]) {
        let Order { quarter, step, capacity, .. } = *self.order;
        found.sort_unstable_by_key(|choice| choice.weight);
        let mut kept = lock(&self.kept);
        for equals in found.chunk_by(|a, b| a.weight == b.weight) {
            let score = quarter.total - 2 * equals[0].weight as i64;
            if score <= kept.unlisted {
                break;
            }
            let bucket = kept.buckets.entry(score + (-score).rem_euclid(step)).or_default();
            let before = bucket.len();
            let states = equals.iter().map(|choice| choice.index as u64);
            bucket.extend(states.filter(|&state| !quarter.leaves_out(state..state + 1)));
            kept.count += bucket.len() - before;
            while kept.count > capacity
                && let Some((score, states)) = kept.buckets.pop_first()
            {
                kept.count -= states.len();
                kept.unlisted = score;
            }
        }
    }

    fn poll(&self, share: f64) -> Result<(), Halt> {
        (self.order.poll)(share)
    }
}

impl List {
    pub(super) fn empty(quarter: &Quarter, step: i64) -> Self {
        let unlisted = quarter.total + (-quarter.total).rem_euclid(step);
        Self { buckets: Vec::new(), unlisted, filters: Vec::new() }
    }

    pub(super) fn new(order: &Order, context: Context) -> Result<Self, Halt> {
        let Order { quarter, above, step, .. } = *order;
        let unlisted =
            if above < -quarter.total { NOTHING } else { above - above.rem_euclid(step) };
        let keeper = Keeper { order, kept: Mutex::new(Kept { unlisted, ..Kept::default() }) };
        transform(quarter.terms.iter().copied(), quarter.dimension, context, &keeper)?;
        let Kept { buckets, unlisted, .. } = std::mem::take(&mut *lock(&keeper.kept));
        let buckets = buckets.into_iter().rev().map(|(score, states)| Bucket { score, states });
        let mut list = Self { buckets: buckets.collect(), unlisted, filters: Vec::new() };
        list.add_filters(order, &|| (order.poll)(1.0))?;
        Ok(list)
    }

    fn add_filters(&mut self, order: &Order, poll: Poll) -> Result<(), Halt> {
        // What fits in two thirds of the list's own share of memory.
        let images = &order.quarter.images;
        let mut room = order.capacity / 3 * 2 * size_of::<u64>();
        let mut count = 0;
        for (at, bucket) in self.buckets.iter().enumerate() {
            count += bucket.states.len() * images.len();
            let bytes = Filter::bytes(count).max(4096);
            let next = self.buckets.get(at + 1);
            let grown = |next: &Bucket| Filter::bytes(count + next.states.len() * images.len());
            if next.is_some_and(|next| grown(next) <= bytes) {
                continue;
            }
            let Some(left) = room.checked_sub(bytes) else { break };
            room = left;
            let mut filter = Filter::new(next.map_or(self.unlisted, |next| next.score) + 1, bytes);
            for states in
                self.buckets[..=at].iter().flat_map(|bucket| bucket.states.chunks(1 << 16))
            {
                for image in images {
                    states.iter().for_each(|&state| filter.add(image.map(state)[0]));
                }
                poll()?;
            }
            self.filters.push(filter);
        }
        Ok(())
    }

    /// No state scores more.
    pub(super) fn top(&self) -> i64 {
        self.buckets.first().map_or(self.unlisted, |bucket| bucket.score)
    }

    /// The smallest filter that passes every state with this score or more.
    pub(super) fn filter(&self, score: i64) -> Option<&Filter> {
        self.filters.iter().find(|filter| filter.floor <= score)
    }
}
