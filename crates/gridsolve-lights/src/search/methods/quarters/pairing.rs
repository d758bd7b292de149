//! How the states of two views give the solution, and with it the states at the other two places.
//!
//! A view's state is some sums of the index's bits. Take an index `a b c d`, a first view that sees
//! `a` and `b`, and a second that sees `a + b` and `c`:
//!
//! - The first state already decides `a + b`. So only half of all pairs are *partners*: those that
//!   agree on it. Each state gives its side of that as a *key*.
//! - Neither sees `d`, a *missing* bit. So a pair of partners stands for two solutions.
//!
//! All of this is linear. Each state is mapped once to what it adds to the other two views' states,
//! and a pair then costs two XORs.

use super::filter::tagged;
use super::linear::{Linear, sum};
use super::{MAX_MISSING, Quarters, View, WORK_PER_PAIR};
use crate::problem::basis::{Basis, Index, products, sum_of};

/// The work of finding the partners of one state among many, for each of those.
const WORK_PER_MISMATCH: f64 = 0.01;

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
    lifts: Lifts,
}

/// The index that each bit stands for.
struct Lifts {
    /// A bit of the second state that the bits before it decide stands for nothing.
    states: [Vec<Index>; 2],
    missing: Vec<Index>,
}

impl Lifts {
    fn new(dimension: usize, views: [&View; 2]) -> Self {
        let mut basis = Basis::default();
        let mut numbered = |members: &[Index]| -> Vec<Option<usize>> {
            members.iter().map(|&member| basis.add(member).then(|| basis.dimension() - 1)).collect()
        };
        let states = views.map(|view| numbered(&view.members));
        let units: Vec<Index> = (0..dimension).map(|bit| 1 << bit).collect();
        let missing = numbered(&units);
        let lift = |number: usize| basis.index_with(1 << number);
        Self {
            states: states.map(|bits| bits.into_iter().map(|bit| bit.map_or(0, lift)).collect()),
            missing: missing.into_iter().flatten().map(lift).collect(),
        }
    }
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
        let lifts = Lifts::new(all.dimension, views);
        let mut places = (0..4).filter(|&place| views.iter().all(|view| view.place != place));
        let others = [(); 2].map(|()| all.view_of(places.next().expect("two places are left")));
        let parts = |index: Index| others.map(|view| tagged(products(&view.members, index) as u64));
        let lifted = |side: usize, state: u64| {
            sum_of(&lifts.states[side], (state ^ views[side].flips).into())
        };
        let first = |state: u64| {
            let index = lifted(0, state);
            let [third, fourth] = others.map(|view| tagged(view.state(index)));
            [third, fourth, views[1].state(index)]
        };
        let second = |state: u64| {
            let index = lifted(1, state);
            let [third, fourth] = parts(index);
            [third, fourth, state ^ products(&views[1].members, index) as u64]
        };
        let mut extras = vec![[0; 2]];
        for added in lifts.missing.iter().map(|&index| parts(index)) {
            extras.extend(extras.clone().into_iter().map(|extra| sum(extra, added)));
        }
        let [first_bits, second_bits] = &lifts.states;
        let overlap = second_bits.iter().filter(|&&index| index == 0).count();
        Self {
            views,
            others: others.map(|view| view.quarter),
            maps: [Linear::new(first_bits.len(), first), Linear::new(second_bits.len(), second)],
            extras,
            share_of_partners: 0.5f64.powi(overlap as i32),
            work_per_pair: Self::work_per_pair(all.dimension, views),
            lifts,
        }
    }

    /// The solution with these partners, and this value of the missing bits.
    pub(super) fn index(&self, [first, second]: [u64; 2], extra: usize) -> Index {
        let lifted = |side: usize, state: u64| {
            sum_of(&self.lifts.states[side], (state ^ self.views[side].flips).into())
        };
        lifted(0, first) ^ lifted(1, second) ^ sum_of(&self.lifts.missing, extra as Index)
    }
}
