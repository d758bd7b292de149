//! How the states of two views give the solution, and with it the states at the other two places.

use super::filter::tagged;
use super::linear::{Linear, sum};
use super::{MAX_MISSING, Quarters, View, WORK_PER_PAIR};
use crate::lightest::basis::{Basis, Index, products, sum_of};

/// The work of finding the partners of one state among many, for each of those.
const WORK_PER_MISMATCH: f64 = 0.1;

pub(super) struct Pairing<'a> {
    pub(super) views: [&'a View; 2],
    /// The listed quarters of the other two places.
    pub(super) others: [usize; 2],
    /// From each state, its part of the other two, tagged; and a key. Only equal keys are partners.
    pub(super) maps: [Linear<3>; 2],
    /// What each value of the missing bits adds to the other two states.
    pub(super) extras: Vec<[u64; 2]>,
    /// Of all pairs of states.
    pub(super) share_of_partners: f64,
    pub(super) work_per_pair: f64,
    /// For the two states and for the missing bits, the index that each bit stands for.
    lifts: [Vec<Index>; 3],
}

impl<'a> Pairing<'a> {
    /// For each pair of states, whether they are partners or not.
    pub(super) fn work_per_pair(dimension: usize, views: [&View; 2]) -> f64 {
        let mut basis = Basis::default();
        let members = views.iter().flat_map(|view| &view.members);
        let overlap = members.filter(|&&member| !basis.add(member)).count();
        let missing = dimension - basis.dimension();
        if missing > MAX_MISSING {
            return f64::INFINITY;
        }
        WORK_PER_PAIR * 2f64.powi(missing as i32 - overlap as i32) + WORK_PER_MISMATCH
    }

    pub(super) fn new(all: &'a Quarters, views: [&'a View; 2]) -> Self {
        // A bit of the second state that the bits before it decide stands for nothing.
        let mut basis = Basis::default();
        let units: Vec<Index> = (0..all.dimension).map(|bit| 1 << bit).collect();
        let numbers = [&views[0].members, &views[1].members, &units].map(|members| {
            let number = |&member: &Index| basis.add(member).then(|| basis.dimension() - 1);
            members.iter().map(number).collect::<Vec<_>>()
        });
        let lift = |number: Option<usize>| number.map_or(0, |number| basis.index_with(1 << number));
        let mut lifts: [Vec<Index>; 3] = numbers.map(|all| all.into_iter().map(lift).collect());
        lifts[2].retain(|&index| index != 0);

        let mut places = (0..4).filter(|&place| views.iter().all(|view| view.place != place));
        let others = [(); 2].map(|()| all.view_of(places.next().expect("two places are left")));
        let parts = |index: Index| others.map(|view| tagged(products(&view.members, index) as u64));
        let lifted =
            |side: usize, state: u64| sum_of(&lifts[side], (state ^ views[side].flips).into());
        let first = |state: u64| {
            let index = lifted(0, state);
            let [third, fourth] = others.map(|view| tagged(view.state(index)));
            [third, fourth, views[1].state(index)]
        };
        let second = |state: u64| {
            let index = lifted(1, state);
            let [third, fourth] = parts(lifted(1, state));
            [third, fourth, state ^ products(&views[1].members, index) as u64]
        };
        let mut extras = vec![[0; 2]];
        for added in lifts[2].iter().map(|&index| parts(index)) {
            extras.extend(extras.clone().into_iter().map(|extra| sum(extra, added)));
        }
        Self {
            views,
            others: others.map(|view| view.quarter),
            maps: [Linear::new(lifts[0].len(), first), Linear::new(lifts[1].len(), second)],
            extras,
            share_of_partners: 0.5f64
                .powi(lifts[1].iter().filter(|&&index| index == 0).count() as i32),
            work_per_pair: Self::work_per_pair(all.dimension, views),
            lifts,
        }
    }

    /// The solution with these partners, and this value of the missing bits.
    pub(super) fn index(&self, [first, second]: [u64; 2], extra: usize) -> Index {
        let bits = [first ^ self.views[0].flips, second ^ self.views[1].flips, extra as u64];
        self.lifts
            .iter()
            .zip(bits)
            .fold(0, |index, (lifts, bits)| index ^ sum_of(lifts, bits.into()))
    }
}
