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

use super::Ranked;
use super::additive::{Additive, Step};
use super::best::Best;
use super::scan::Scanner;
use super::shapes::footprint;
use super::tables::Tables;
use super::tail::{Gap, StandIn, Tail};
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
    additive: Additive,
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
            additive: Additive::default(),
            next_poll: tables.thresholds.poll_interval,
        }
    }

    /// Searches one root.
    #[inline(always)]
    pub(super) fn explore<S: Simd>(&mut self, simd: S, root: usize) -> Result<(), Stopped> {
        if !self.best.is_open(root) {
            return Ok(());
        }
        let (last, shape) = (self.tables.picks - 1, self.tables.roots[root].index());
        (self.root, self.chosen[last]) = (root, shape);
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
        let (last, needed) = (self.tables.picks - 1, self.best.needed(self.root));
        let stand_ins = &self.stand_ins(last)[last];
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
                let needed = self.best.needed(self.root);
                if let Some(gap) = self.bounding_gap(simd, tail, step, needed) {
                    self.scanner.collect(simd, &gap, needed, &mut self.stack);
                }
                if self.scanner.evaluated >= self.tables.thresholds.work_before_additive {
                    let corners: [usize; MAX_PICKS] = std::array::from_fn(|step| self.corner(step));
                    let colours = [step, step + 1].map(|placed| self.stand_in(step, placed));
                    let step = Step { tail, colours, corners: &corners[..=step], needed };
                    self.additive.sift(simd, &step, &mut self.scanner, &mut self.stack, start);
                }
                self.stack[start..].sort_unstable_by_key(|&candidate| Reverse(candidate));
                self.descend(simd, tail, step, start)?;
                self.stack.truncate(start);
                Ok(())
            },
        )
    }

    /// With nothing before it, a candidate's bound is its score. The second placement's ingredient
    /// may still be in play: dropping it from the rare finds is cheaper than toggling it.
    #[inline(always)]
    fn choose_first<S: Simd>(&mut self, simd: S, tail: &Tail<S>) {
        let (start, shapes) = (self.stack.len(), &self.tables.shapes);
        let gap = tail.gap(simd, &StandIn::EMPTY, self.corner(0), !0);
        self.scanner.collect(simd, &gap, self.best.needed(self.root), &mut self.stack);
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
            let (bound, shape) = (self.stack[at].bound(), self.stack[at].index());
            if bound < self.best.needed(self.root) {
                break;
            }
            self.chosen[step] = shape;
            let longer = tail.after(simd, &self.tables.shapes[shape].cells, self.corner(step));
            if step == 1 {
                self.choose_first(simd, &longer);
            } else {
                self.scanner.toggle(shape);
                self.choose(simd, &longer, step - 1)?;
                self.scanner.toggle(shape);
            }
            self.check()?;
        }
        Ok(())
    }

    /// The bound on each candidate for `step`, or `None` if none can reach `needed`.
    ///
    /// Cells that only one earlier placement covers depend on nothing else that is still open. So
    /// the best real shape for them, found by one scan, replaces the stand-in there. With step 0 at
    /// the top left and the candidate at the bottom right:
    ///
    /// ```text
    /// p p p p .      p  private to step 0: the best real shape's share, found once
    /// p s s s c      s  shared: the stand-in, then the candidate
    /// p s s s c      c  the candidate's alone
    /// p s s s c      .  the tail's alone
    /// . c c c c
    /// ```
    #[inline(always)]
    fn bounding_gap<S: Simd>(
        &mut self,
        simd: S,
        tail: &Tail<S>,
        step: usize,
        needed: i16,
    ) -> Option<Gap> {
        let tables = self.tables;
        let (mut before, including) = (*self.stand_in(step, step), self.stand_in(step, step + 1));
        let shared = self.covered_twice(step);
        let (mut counted, mut shares) = (!0, 0);
        for earlier in 0..step {
            let corner = self.corner(earlier);
            let private = footprint(corner) & !shared;
            counted &= !private;
            if tables.mostly_white {
                // Each earlier placement pays for its own colours, wherever they could show.
                let share = tail.share(simd, corner, private, footprint(corner));
                shares += self.scanner.highest(simd, &share, 0)?;
                before = before.colourless();
            } else if private != 0 {
                let floor = needed - shares - tail.score(simd, including, counted);
                shares +=
                    self.scanner.highest(simd, &tail.share(simd, corner, private, 0), floor)?;
            }
        }
        let mut gap = tail.gap(simd, &before, self.corner(step), counted);
        gap.add(shares);
        Some(gap)
    }

    /// The lanes that two or more of the steps up to `last` cover.
    #[inline(always)]
    fn covered_twice(&self, last: usize) -> u64 {
        let (mut once, mut twice) = (0, 0);
        for step in 0..=last {
            twice |= once & footprint(self.corner(step));
            once |= footprint(self.corner(step));
        }
        twice
    }

    /// While `step` is being chosen, the stand-in for so many `placed` steps at their corners.
    #[inline(always)]
    fn stand_in(&self, step: usize, placed: usize) -> &'a StandIn {
        &self.stand_ins(step + 1)[placed][self.corners % (1 << (2 * placed))]
    }

    /// The stand-ins for the steps before `first_chosen`.
    #[inline(always)]
    fn stand_ins(&self, first_chosen: usize) -> &'a [Vec<StandIn>] {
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
            let (shape, corner) = (&self.tables.shapes[self.chosen[step]], self.corner(step));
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
