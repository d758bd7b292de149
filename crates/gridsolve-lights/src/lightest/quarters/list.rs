//! A quarter's lightest states, by weight.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use grid_core::{Stopped, lock};

use super::Quarter;
use crate::lightest::terms::Choice;
use crate::lightest::transform::{Collector, transform};
use crate::lightest::{Context, Poll};

/// Every state that weighs less than `end`, and no other.
#[derive(Default)]
pub(super) struct List {
    classes: Vec<Class>,
    end: u64,
}

struct Class {
    weight: u64,
    /// How many states are lighter.
    rank: usize,
    states: Vec<u64>,
}

/// A list in the making, which drops its heaviest class whenever it grows too long.
struct Keeper<'a> {
    kept: Mutex<Kept>,
    capacity: usize,
    poll: Poll<'a>,
}

#[derive(Default)]
struct Kept {
    classes: BTreeMap<u64, Vec<u64>>,
    count: usize,
    end: u64,
}

impl Collector for Keeper<'_> {
    fn wants(&self, _: u64, lightest: u64) -> Option<(u64, usize)> {
        let end = lock(&self.kept).end;
        (lightest < end).then(|| (end - 1, usize::MAX))
    }

    fn take(&self, found: &mut [Choice]) -> Result<(), Stopped> {
        // A block can hold far more than the list; sorting all of that would be wasted.
        let mut found = found;
        let mut dropped = u64::MAX;
        if found.len() > self.capacity {
            let (lighter, first_dropped, _) =
                found.select_nth_unstable_by_key(self.capacity, |c| c.weight);
            (found, dropped) = (lighter, first_dropped.weight);
        }
        found.sort_unstable_by_key(|choice| choice.weight);
        let mut kept = lock(&self.kept);
        kept.end = kept.end.min(dropped);
        for class in found.chunk_by(|a, b| a.weight == b.weight) {
            kept.count += class.len();
            kept.classes.entry(class[0].weight).or_default().extend(class.iter().map(|c| c.index));
        }
        while let Some((&weight, states)) = kept.classes.last_key_value()
            && (weight >= kept.end || kept.count > self.capacity)
        {
            (kept.count, kept.end) = (kept.count - states.len(), kept.end.min(weight));
            kept.classes.pop_last();
        }
        drop(kept);
        (self.poll)()
    }
}

impl List {
    /// Up to `capacity` states of up to `ceiling`, in whole classes.
    pub(super) fn new(
        quarter: &Quarter,
        ceiling: u64,
        capacity: usize,
        context: Context,
        poll: Poll,
    ) -> Result<Self, Stopped> {
        let keeper = Keeper {
            kept: Mutex::new(Kept { end: ceiling + 1, ..Kept::default() }),
            capacity,
            poll,
        };
        transform(quarter.own_terms.clone(), quarter.members.len(), context, &keeper)?;
        let Kept { classes, count, end } = std::mem::take(&mut *lock(&keeper.kept));
        let mut passed = 0;
        let class = |(weight, states): (u64, Vec<u64>)| {
            passed += states.len();
            Class { weight, rank: passed - states.len(), states }
        };
        let whole = count as u64 == 1 << quarter.members.len();
        Ok(Self {
            classes: classes.into_iter().map(class).collect(),
            end: if whole { u64::MAX } else { end },
        })
    }

    /// No state weighs less.
    pub(super) fn lightest(&self) -> u64 {
        self.classes.first().map_or(self.end, |class| class.weight)
    }

    pub(super) fn end(&self) -> u64 {
        self.end
    }

    /// A ceiling that should make the list some twenty times longer, going by how it grew so far.
    pub(super) fn next_ceiling(&self) -> u64 {
        let earlier = self.states_from(self.count_below(self.end) / 32).next();
        self.end + earlier.map_or(self.end / 16, |(weight, _)| self.end - weight)
    }

    pub(super) fn count_below(&self, weight: u64) -> usize {
        let lighter = &self.classes[..self.classes.partition_point(|class| class.weight < weight)];
        lighter.last().map_or(0, |class| class.rank + class.states.len())
    }

    /// The weight of the state of this rank; past the listed ones, a weight that none is under.
    pub(super) fn weight_at(&self, rank: usize) -> u64 {
        self.states_from(rank).next().map_or(self.end, |(weight, _)| weight)
    }

    /// The states of these ranks, by weight.
    #[inline(always)]
    pub(super) fn classes_in(&self, ranks: Range<usize>) -> impl Iterator<Item = (u64, &[u64])> {
        let Range { start, end } = ranks;
        let first = self.classes.partition_point(|class| class.rank + class.states.len() <= start);
        self.classes[first..].iter().take_while(move |class| class.rank < end).map(move |class| {
            let own = start.saturating_sub(class.rank)..class.states.len().min(end - class.rank);
            (class.weight, &class.states[own])
        })
    }

    /// The weights and states from this rank on.
    #[inline(always)]
    pub(super) fn states_from(&self, rank: usize) -> impl Iterator<Item = (u64, u64)> + '_ {
        self.classes_in(rank..usize::MAX)
            .flat_map(|(weight, states)| states.iter().map(move |&state| (weight, state)))
    }

    /// How many pairs of listed states have a sum below `sum`.
    pub(super) fn pairs_below([first, second]: [&Self; 2], sum: u64) -> f64 {
        let partners = |class: &Class| second.count_below(sum.saturating_sub(class.weight));
        first.classes.iter().map(|class| class.states.len() as f64 * partners(class) as f64).sum()
    }
}
