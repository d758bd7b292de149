//! Weighs the solutions that one diagonal's pairs of states fix.
//!
//! A pair's own weight is known, and the last quarter weighs at least its lightest state. So one
//! population count over the third quarter dismisses all but a few pairs in a hundred.
//!
//! The pairs under a sum form a hyperbola. In its two long arms a few very light states meet many
//! heavy ones (`arm`); between them there are enough of both to fill vector lanes (`tile`).

mod arm;
mod tile;

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{dispatch, prelude::*};
use grid_core::{Stopped, lock};

use super::encoder::{Encoder, Line, Planes};
use super::list::List;
use super::{DIAGONALS, Quarters};
use crate::lightest::basis::Basis;
use crate::lightest::terms::Choice;
use crate::lightest::{Context, Poll};
use tile::TILE;

/// Words handled by one task, at most.
const TASK_WORK: usize = 1 << 22;
const WORK_WORTH_THREADS: f64 = 2e5;

pub(super) struct Diagonal<'a> {
    /// The two quarters walked, the one that sifts, and the last.
    order: [usize; 4],
    sieve: &'a Planes,
    weighers: &'a [Encoder; 4],
    /// For the two quarters and for the bits that they miss, the index that each bit stands for.
    lifts: [Vec<u64>; 3],
    encoders: [Encoder; 3],
}

/// The pairs in a band between some states that are encoded once and some that stream past them.
struct Task {
    /// Which of the two quarters is held.
    side: usize,
    held: Range<usize>,
    streamed: Range<usize>,
    /// A value for the missing bits.
    extra: u64,
}

#[derive(Default)]
struct Scratch {
    /// The held states with their weights, and their rows.
    states: Vec<(u64, u64)>,
    rows: Vec<Line>,
    /// The same rows by group, word and vector.
    tile: Vec<[Line; 4]>,
    row: Vec<Line>,
}

/// What a task works on, and the best solution that it knows.
struct Stretch<'a> {
    task: &'a Task,
    band: &'a Range<u64>,
    streamed: &'a List,
    /// The last quarter weighs at least this.
    last: u64,
    best: Choice,
}

impl<'a> Diagonal<'a> {
    pub(super) fn new(
        all: &'a Quarters,
        side: usize,
        weighers: &'a [Encoder; 4],
        table_bytes: usize,
    ) -> Self {
        let ([first, second], [third, last]) = (DIAGONALS[side], DIAGONALS[1 - side]);
        let lifts = Self::lifts(all, [first, second]);
        let sieve = &all.quarters[third].planes;
        let encoders = [0, 1, 2].map(|at| Encoder::new(sieve, &lifts[at], at == 2, table_bytes));
        Self { order: [first, second, third, last], sieve, weighers, lifts, encoders }
    }

    /// A bit of the second quarter that the first already decides stands for nothing.
    pub(super) fn lifts(all: &Quarters, [first, second]: [usize; 2]) -> [Vec<u64>; 3] {
        let mut basis = Basis::default();
        let units: Vec<u64> = (0..all.dimension).map(|bit| 1 << bit).collect();
        let numbers =
            [&all.quarters[first].members, &all.quarters[second].members, &units].map(|members| {
                let number = |&member: &u64| basis.add(member).then(|| basis.dimension() - 1);
                members.iter().map(number).collect::<Vec<_>>()
            });
        let lift = |number: Option<usize>| number.map_or(0, |number| basis.index_with(1 << number));
        let [first, second, mut missing]: [Vec<u64>; 3] =
            numbers.map(|n| n.into_iter().map(lift).collect());
        missing.retain(|&index| index != 0);
        [first, second, missing]
    }

    /// How many solutions each pair fixes.
    pub(super) fn repeats(&self) -> f64 {
        (1 << self.lifts[2].len()) as f64
    }

    /// Weighs every pair whose sum is in `band`.
    pub(super) fn walk(
        &self,
        lists: &[List],
        band: Range<u64>,
        work: f64,
        best: &Mutex<Choice>,
        context: Context,
        poll: Poll,
    ) -> Result<(), Stopped> {
        let walked = [&lists[self.order[0]], &lists[self.order[1]]];
        let tasks = self.tasks(walked, &band, context.thresholds.arm);
        let last = lists[self.order[3]].lightest();
        let run = |scratch: &mut Scratch, at: usize| {
            let (task, known) = (&tasks[at], *lock(best));
            let streamed = walked[1 - task.side];
            let mut stretch = Stretch { task, band: &band, streamed, last, best: known };
            dispatch!(context.level, simd => {
                self.hold(simd, walked[task.side], task, scratch);
                match task.held.start {
                    0 => self.sift_arm(simd, &mut stretch, scratch),
                    _ => self.sift_tile(simd, &mut stretch, scratch),
                }
            });
            let mut best = lock(best);
            *best = stretch.best.min(*best);
            drop(best);
            poll()
        };
        context.run.tasks(tasks.len(), work > WORK_WORTH_THREADS, Scratch::default, run)
    }

    /// Cuts a band into two arms, which hold each list's first `arm` states, and tiles.
    fn tasks(&self, lists: [&List; 2], band: &Range<u64>, arm: usize) -> Vec<Task> {
        let count = lists[0].count_below(band.end.saturating_sub(lists[1].weight_at(arm)));
        let tiles = (arm..count).step_by(TILE).map(|at| (0, at..count.min(at + TILE), arm));
        let length = (TASK_WORK / (TILE * 8 * self.sieve.lines())).max(1);
        let mut tasks = Vec::new();
        for (side, held, skipped) in [(0, 0..arm, 0), (1, 0..arm, arm)].into_iter().chain(tiles) {
            let partners = |sum: u64, rank: usize| {
                lists[1 - side].count_below(sum.saturating_sub(lists[side].weight_at(rank)))
            };
            let from = partners(band.start, held.end - 1).max(skipped);
            let to = partners(band.end, held.start);
            for from in (from..to).step_by(length) {
                tasks.extend((0..1 << self.lifts[2].len()).map(|extra| Task {
                    side,
                    held: held.clone(),
                    streamed: from..to.min(from + length),
                    extra,
                }));
            }
        }
        tasks
    }

    /// Encodes a task's held states, with its value for the missing bits.
    #[inline(always)]
    fn hold<S: Simd>(&self, simd: S, list: &List, task: &Task, scratch: &mut Scratch) {
        let (Scratch { states, rows, row, .. }, lines) = (scratch, self.sieve.lines());
        states.clear();
        states.extend(list.states_from(task.held.start).take(task.held.len()));
        rows.resize(states.len() * lines, Line::default());
        row.resize(lines, Line::default());
        self.encoders[2].encode(simd, task.extra, row);
        for (&(_, state), own) in states.iter().zip(rows.chunks_mut(lines)) {
            self.encoders[task.side].encode(simd, state, own);
            for (own, extra) in own.iter_mut().zip(row.iter()) {
                (own.load(simd) ^ extra.load(simd)).store_array(&mut own.0);
            }
        }
    }

    /// Weighs in full a pair that has passed the sieve, with three quarters' weight `known`.
    #[inline(always)]
    fn confirm<S: Simd>(&self, simd: S, stretch: &mut Stretch, mut states: [u64; 2], known: u64) {
        states.rotate_left(stretch.task.side);
        let mut index = 0;
        for (lifts, state) in self.lifts.iter().zip([states[0], states[1], stretch.task.extra]) {
            for (bit, lift) in lifts.iter().enumerate() {
                index ^= lift & (state >> bit & 1).wrapping_neg();
            }
        }
        if known + self.weighers[self.order[3]].weigh(simd, index) > stretch.best.weight {
            return;
        }
        // Where the two states contradict each other, `known` is not this solution's.
        let mut weight = 0;
        for weigher in self.weighers {
            weight += weigher.weigh(simd, index);
        }
        stretch.best = stretch.best.min(Choice { weight, index });
    }
}
