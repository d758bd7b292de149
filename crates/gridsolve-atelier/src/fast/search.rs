//! The depth-first search under one root. A plan is chosen from its end:
//!
//! ```text
//! step        0            1            2
//!          [ open ]  →  [ open ]  →  [ root ]     explore: fix the root, then every corner
//!          [ open ]  →  [chosen]  →  [ root ]     choose:  bound all shapes for the last open step
//!          [ best ]  →  [chosen]  →  [ root ]     choose_first: score all shapes exactly
//!          └ stand-in ┘ └────── tail ──────┘
//! ```
//!
//! At each level the candidates go best bound first, until a bound falls short of the best plan.

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use grid_core::{Pos, Run, Stopped};

use super::best::Best;
use super::crossing;
use super::pricing::{Price, Pricing, Step};
use super::ranked::Ranked;
use super::scan::Scanner;
use super::shapes::LANES;
use super::sieve::Sieve;
use super::tables::{StandIns, Tables};
use super::tail::{StandIn, Tail};
use crate::Placement;
use crate::workshop::MAX_PICKS;

pub(super) struct Search<'a> {
    tables: &'a Tables,
    best: &'a Best<'a>,
    run: &'a Run<'a>,
    pub(super) scanner: Scanner<'a>,
    root: usize,
    /// The corner of every placement: two bits each, the first lowest.
    corners: usize,
    /// The shapes chosen so far, by their step in the plan.
    chosen: [usize; MAX_PICKS],
    /// The candidates of every open step, one step after another.
    stack: Vec<Ranked>,
    sieve: Sieve,
    /// For each step, the placements that its latest candidates have cost, on average.
    work: [u64; MAX_PICKS],
    next_poll: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(tables: &'a Tables, best: &'a Best, run: &'a Run) -> Self {
        Self {
            tables,
            best,
            run,
            scanner: Scanner::new(tables),
            root: 0,
            corners: 0,
            chosen: [0; MAX_PICKS],
            stack: Vec::with_capacity(128),
            sieve: Sieve::default(),
            work: [0; MAX_PICKS],
            next_poll: tables.thresholds.poll_interval,
        }
    }

    /// Searches one root.
    #[inline(always)]
    pub(super) fn explore<S: Simd>(&mut self, simd: S, root: usize) -> Result<(), Stopped> {
        if !self.best.is_open(root) {
            return Ok(());
        }
        let last = self.tables.picks - 1;
        let shape = self.tables.roots[root].index();
        self.root = root;
        self.chosen[last] = shape;
        let tail = Tail::empty(simd).after(simd, &self.tables.shapes[shape].cells, 0);
        self.rank_corners(simd, &tail);

        self.scanner.toggle(shape);
        for at in 0..self.stack.len() {
            let corners = self.stack[at];
            if corners.bound() < self.best.needed(root) {
                break;
            }
            self.corners = corners.index();
            match last {
                0 => self.offer(corners.bound()),
                1 => self.choose_first(simd, &tail),
                _ => self.choose(simd, &tail, last - 1)?,
            }
            self.check()?;
        }
        self.scanner.toggle(shape);
        self.best.finish(root);
        Ok(())
    }

    /// Fills the stack with the ways to give the open steps their corners, best bound first.
    #[inline(always)]
    fn rank_corners<S: Simd>(&mut self, simd: S, root: &Tail<S>) {
        let last = self.tables.picks - 1;
        let needed = self.best.needed(self.root);
        let stand_ins = &self.stand_ins(last).kilns[last];
        self.stack.clear();
        for (corners, before) in stand_ins.iter().enumerate() {
            let bound = root.score(simd, before, !0);
            if bound >= needed {
                self.stack.push(Ranked::new(bound, corners));
            }
        }
        self.scanner.evaluated += stand_ins.len() as u64;
        self.stack.sort_unstable_by_key(|&corners| Reverse(corners));
    }

    /// Tries the shapes for a `step` after the first, best bound first.
    fn choose<S: Simd>(&mut self, simd: S, tail: &Tail<S>, step: usize) -> Result<(), Stopped> {
        simd.vectorize(
            #[inline(always)]
            || {
                let start = self.stack.len();
                self.collect(simd, tail, step);
                self.stack[start..].sort_unstable_by_key(|&candidate| Reverse(candidate));
                self.descend(simd, tail, step, start)?;
                self.stack.truncate(start);
                Ok(())
            },
        )
    }

    /// Stacks the candidates for a `step` after the first that pass every bound.
    #[inline(always)]
    fn collect<S: Simd>(&mut self, simd: S, tail: &Tail<S>, earlier: usize) {
        let start = self.stack.len();
        let needed = self.best.needed(self.root);
        let StandIns { kilns, strongest } = self.stand_ins(earlier + 1);
        let step =
            Step { tail, earlier, corners: self.corners, stand_ins: kilns, strongest, needed };
        if !self.scanner.narrow(simd, tail, step.stand_in(earlier + 1), earlier, needed) {
            return;
        }
        let undecided = if self.tables.mostly_white { Price::Colour } else { Price::StandIn };
        let pricing = Pricing { decided: Price::StandIn, undecided };
        let Some((mut gap, others)) = step.bound(simd, pricing, &mut self.scanner, None) else {
            return;
        };
        gap.add(others as i16);
        self.scanner.collect(simd, &gap, needed, &mut self.stack);
        if self.scanner.evaluated >= self.tables.thresholds.work_before_sieve {
            self.sieve.sift(
                simd,
                &step,
                &mut self.scanner,
                (&mut self.stack, start),
                self.work[earlier],
            );
            let count = self.stack.len() - start;
            let lanes = (LANES * self.scanner.blocks().len()) as u64;
            if earlier == 1
                && count >= self.tables.thresholds.candidates_worth_crossing
                && self.tables.kinds().work(count) * lanes
                    < self.work[1].saturating_mul(count as u64)
            {
                crossing::sift(
                    simd,
                    &step,
                    (self.tables, self.run),
                    &mut self.scanner,
                    (&mut self.stack, start),
                );
            }
        }
    }

    /// With nothing before it, a candidate's bound is its score. The second placement's ingredient
    /// may still be in play: dropping it from the rare finds is cheaper than toggling it.
    #[inline(always)]
    fn choose_first<S: Simd>(&mut self, simd: S, tail: &Tail<S>) {
        let start = self.stack.len();
        let shapes = &self.tables.shapes;
        let kiln = &self.tables.stand_ins.kilns[1][self.corner(0)];
        let needed = self.best.needed(self.root);
        if !self.scanner.narrow(simd, tail, kiln, 0, needed) {
            return;
        }
        let gap = tail.gap(simd, &StandIn::EMPTY, self.corner(0), !0);
        self.scanner.collect(simd, &gap, needed, &mut self.stack);
        let is_free =
            |first: &&Ranked| shapes[first.index()].ingredient != shapes[self.chosen[1]].ingredient;
        if let Some(&first) = self.stack[start..].iter().filter(is_free).max() {
            self.chosen[0] = first.index();
            self.offer(first.bound());
        }
        self.stack.truncate(start);
    }

    /// Puts each candidate on the stack from `start` on at `step`, and searches the steps before it.
    #[inline(always)]
    fn descend<S: Simd>(
        &mut self,
        simd: S,
        tail: &Tail<S>,
        step: usize,
        start: usize,
    ) -> Result<(), Stopped> {
        for at in start..self.stack.len() {
            let bound = self.stack[at].bound();
            let shape = self.stack[at].index();
            if bound < self.best.needed(self.root) {
                break;
            }
            self.chosen[step] = shape;
            let before = self.scanner.evaluated;
            let longer = tail.after(simd, &self.tables.shapes[shape].cells, self.corner(step));
            if step == 1 {
                self.choose_first(simd, &longer);
            } else {
                self.scanner.toggle(shape);
                self.choose(simd, &longer, step - 1)?;
                self.scanner.toggle(shape);
            }
            self.work[step] = (15 * self.work[step] + self.scanner.evaluated - before).div_ceil(16);
            self.check()?;
        }
        Ok(())
    }

    /// The stand-ins for the steps before `first_chosen`.
    #[inline(always)]
    fn stand_ins(&self, first_chosen: usize) -> &'a StandIns {
        let Tables { picks, shapes, stand_ins, champion: (champion, without), .. } = self.tables;
        let used =
            self.chosen[first_chosen..*picks].iter().any(|&s| shapes[s].ingredient == *champion);
        if used { without } else { stand_ins }
    }

    #[inline(always)]
    fn corner(&self, step: usize) -> usize {
        self.corners >> (2 * step) & 3
    }

    #[cold]
    fn offer(&self, score: i16) {
        let steps = (0..self.tables.picks).map(|step| {
            let shape = &self.tables.shapes[self.chosen[step]];
            let corner = self.corner(step);
            Placement::new(shape.ingredient.into(), shape.turns, Pos::new(corner / 2, corner % 2))
        });
        self.best.offer(score, self.root, steps);
    }

    #[inline(always)]
    fn check(&mut self) -> Result<(), Stopped> {
        if self.scanner.evaluated < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        self.next_poll = self.scanner.evaluated + self.tables.thresholds.poll_interval;
        let (score, bound) = self.best.score_and_bound();
        self.run.report(score, bound, false);
        // There must be a plan to return.
        if self.best.has_plan() { self.run.check() } else { Ok(()) }
    }
}
