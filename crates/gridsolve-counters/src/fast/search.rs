//! Lowers one entry of the best plan as far as the lattice allows, by branch and bound.
//!
//! The multiple of the last vector is fixed first: at the whole numbers on both sides of where
//! fractions would do best, going outwards until fractions can no longer beat the best plan. Each such
//! slice is searched in the same way, with one vector less.
//!
//! That is quick if the region is only a few slices thick. So the vectors are reduced in a measure
//! that makes the region about as wide in every button, and again wherever a slice turns out to be
//! cut too finely. The cost then hardly depends on how large the targets are.

use std::ops::Range;

use super::clock::Clock;
use super::int::{Halt, Int};
use super::lattice::Lattice;
use super::reduce::GramSchmidt;
use super::tableau::Tableau;

/// Up to so many vectors are searched as they come.
const FEW_VECTORS: usize = 3;
/// A region with so many slices is measured anew.
const MANY_SLICES: usize = 12;
/// Measuring a region takes about as long as so many slices for each button.
const SLICES_PER_BUTTON: usize = 8;
/// With more vectors, measuring a region costs more than a search of it could ever finish.
const MOST_MEASURED: usize = 32;
/// Added to each width, so that a button which cannot move is heavy, but not infinitely so.
const LEAST_WIDTH: f64 = 0.25;

pub(super) struct Search<'a, 'b, I> {
    pub(super) clock: &'b mut Clock<'a>,
    /// The presses of each button, and their sum.
    pub(super) best: Option<Vec<I>>,
    /// No plan that presses only buttons which do something has more presses.
    cap: I,
    /// The entry that is being lowered, and the steps in which it moves.
    entry: usize,
    step: I,
    /// Only plans with at most this at the entry are wanted.
    cutoff: I,
}

/// The path to a slice of a lattice.
struct Descent<'a, I> {
    lattice: &'a Lattice<I>,
    fixed: Vec<I>,
    /// The cutoff for which the lattice was reduced, if it was.
    measured_at: Option<I>,
    slices_left: usize,
}

impl<'a, 'b, I: Int> Search<'a, 'b, I> {
    pub(super) fn new(cap: i64, clock: &'b mut Clock<'a>) -> Self {
        Self { clock, best: None, cap: cap.into(), entry: 0, step: 1.into(), cutoff: cap.into() }
    }

    /// Lowers `entry` as far as it goes. If there is any plan, the lattice then has the best for its point,
    /// and no other points than those that agree with it there.
    pub(super) fn settle(&mut self, lattice: &mut Lattice<I>, entry: usize) -> Result<(), Halt> {
        self.minimise(lattice, entry)?;
        let Some(best) = &self.best else { return Ok(()) };
        lattice.point_mut().clone_from_slice(best);
        self.clock.bound = self.clock.best.unwrap_or(0);
        if entry == lattice.buttons && lattice.dimension > FEW_VECTORS {
            // No shortest plan presses a button whose reduced cost is too high.
            self.cutoff = lattice.point()[entry].clone();
            let root = self.relax(lattice)?.expect("the best plan is within the cutoff");
            for button in root.too_dear(&self.cutoff)? {
                lattice.hold(button)?;
            }
        }
        lattice.hold(entry)
    }

    /// Afterwards no point without negative presses has less at `entry` than the best plan.
    fn minimise(&mut self, lattice: &mut Lattice<I>, entry: usize) -> Result<(), Halt> {
        let step =
            lattice.vectors().try_fold(I::zero(), |step, vector| step.gcd(&vector[entry]))?;
        if self.best.as_ref().is_some_and(|best| step.is_zero() || best[entry] < step) {
            return Ok(());
        }
        self.entry = entry;
        self.step = step.max(1.into());
        self.cutoff = self.below_best()?;
        if lattice.dimension <= FEW_VECTORS {
            return self.explore(lattice, None, usize::MAX).map(drop);
        } else if entry < lattice.buttons {
            // Most ties are settled in less time than it takes to measure their region.
            let slices = SLICES_PER_BUTTON * lattice.buttons;
            let is_done = self.explore(lattice, None, slices)?;
            return if is_done { Ok(()) } else { self.measure_and_explore(lattice) };
        }
        self.widen(lattice)
    }

    fn below_best(&self) -> Result<I, Halt> {
        self.best.as_ref().map_or(Ok(self.cap.clone()), |best| best[self.entry].minus(&self.step))
    }

    /// The buttons whose presses add up to the entry.
    fn summed(&self, lattice: &Lattice<I>) -> Range<usize> {
        if self.entry == lattice.buttons { 0..self.entry } else { self.entry..self.entry + 1 }
    }

    /// Where fractions of presses are allowed. If it `is_cut`, the cutoff is a last limit.
    #[inline]
    fn region(&mut self, lattice: &Lattice<I>, is_cut: bool) -> Result<Tableau<I>, Halt> {
        let buttons = lattice.buttons;
        let room = self.cutoff.minus(&lattice.point()[self.entry])?;
        let entry = |vector: Option<usize>, row: usize| match vector {
            None if row == buttons => room.clone(),
            None => lattice.point()[row].clone(),
            Some(vector) if row == buttons => lattice.vector(vector)[self.entry].negated(),
            Some(vector) => lattice.vector(vector)[row].clone(),
        };
        Tableau::new(buttons + usize::from(is_cut), lattice.dimension, entry, self.clock)
    }

    /// The best that fractions can do, unless that is above the cutoff.
    #[inline]
    fn relax(&mut self, lattice: &Lattice<I>) -> Result<Option<Tableau<I>>, Halt> {
        let mut tableau = self.region(lattice, false)?;
        tableau.set_objective(self.summed(lattice), false, &self.cap, self.clock)?;
        Ok(tableau.optimise(&self.cutoff, self.clock)?.then_some(tableau))
    }

    /// Looks for the sum in ever larger regions around the best that fractions can do.
    fn widen(&mut self, lattice: &mut Lattice<I>) -> Result<(), Halt> {
        let weights = vec![1.0; lattice.buttons];
        let frame = GramSchmidt::reduce(lattice, &weights, self.clock)?;
        let Some(root) = self.relax(lattice)? else { return Ok(()) };
        // The first sum at or above that which the lattice has.
        let own = &lattice.point()[self.entry];
        let least = root.value().negated().div_floor_by(root.divisor()).negated();
        let least = own.minus_product(&own.minus(&least)?.div_floor_by(&self.step), &self.step)?;
        self.clock.bound = least.to_word().map_or(0, |least| least as u64);
        self.round_from_inside(lattice, &frame)?;
        let mut gap = 0i64;
        loop {
            let ceiling = self.below_best()?;
            let cutoff = least.minus_product(&(-gap).into(), &self.step)?.min(ceiling.clone());
            self.cutoff = cutoff.clone();
            self.measure_and_explore(lattice)?;
            if cutoff == ceiling || self.cutoff < cutoff {
                return Ok(());
            }
            self.clock.bound = cutoff.plus(&self.step)?.to_word().map_or(0, |bound| bound as u64);
            // The work grows about as the gap to the power of the dimension.
            gap += 1 + 2 * gap / lattice.dimension as i64;
        }
    }

    /// A first plan: the best fractions that keep a margin from every limit are likely to round to one.
    fn round_from_inside(
        &mut self,
        lattice: &mut Lattice<I>,
        frame: &GramSchmidt,
    ) -> Result<(), Halt> {
        for margin in (0..30).map(|power| 1i64 << power) {
            let mut inside = lattice.clone();
            for presses in inside.point_mut() {
                *presses = presses.minus(&margin.into())?;
            }
            let Some(tableau) = self.relax(&inside)? else { break };
            let presses =
                |value: &I| value.div_floor_by(tableau.divisor()).to_float() + margin as f64 + 0.5;
            frame.approach(lattice, &tableau.limits().iter().map(presses).collect::<Vec<_>>())?;
            if lattice.point().iter().all(|presses| presses.sign().is_ge()) {
                return self.offer(lattice.point().to_vec());
            }
        }
        Ok(())
    }

    fn measure_and_explore(&mut self, lattice: &mut Lattice<I>) -> Result<(), Halt> {
        if lattice.dimension <= MOST_MEASURED {
            let Some(weights) = self.weights(lattice)? else { return Ok(()) };
            GramSchmidt::reduce(lattice, &weights, self.clock)?;
        }
        self.explore(lattice, Some(self.cutoff.clone()), usize::MAX).map(drop)
    }

    /// One over the region's width in each entry, or `None` if the region is empty.
    fn weights(&mut self, lattice: &Lattice<I>) -> Result<Option<Vec<f64>>, Halt> {
        let mut region = self.region(lattice, true)?;
        if !region.optimise(&I::zero(), self.clock)? {
            return Ok(None);
        }
        let cap = self.cap.plus(&self.cap)?;
        let mut tableau = region.clone();
        let mut weights = Vec::with_capacity(lattice.buttons + 1);
        for entry in 0..=lattice.buttons {
            let rows = if entry == lattice.buttons { 0..entry } else { entry..entry + 1 };
            let mut width = LEAST_WIDTH;
            for is_negated in [false, true] {
                tableau.copy_from(&region);
                tableau.set_objective(rows.clone(), is_negated, &cap, self.clock)?;
                tableau.optimise(&cap, self.clock)?;
                width -= tableau.value().to_float() / tableau.divisor().to_float();
            }
            weights.push(1.0 / width.max(LEAST_WIDTH));
        }
        Ok(Some(weights))
    }

    /// Returns whether it has ended within so many slices.
    #[inline]
    fn explore(
        &mut self,
        lattice: &Lattice<I>,
        measured_at: Option<I>,
        slices_left: usize,
    ) -> Result<bool, Halt> {
        let Some(root) = self.relax(lattice)? else { return Ok(true) };
        let mut descent = Descent { lattice, fixed: Vec::new(), measured_at, slices_left };
        self.descend(&root, &mut descent)?;
        Ok(descent.slices_left > 0)
    }

    fn offer(&mut self, plan: Vec<I>) -> Result<(), Halt> {
        self.clock.best = plan.last().and_then(I::to_word).map(|presses| presses as u64);
        self.best = Some(plan);
        self.cutoff = self.below_best()?;
        Ok(())
    }

    /// `tableau` is at its optimum, which is within the cutoff.
    fn descend(&mut self, tableau: &Tableau<I>, descent: &mut Descent<I>) -> Result<(), Halt> {
        let divisor = tableau.divisor();
        if tableau.multiples().iter().all(|multiple| multiple.div_exactly(divisor).is_some()) {
            let mut plan = Vec::with_capacity(tableau.limits().len() + 1);
            plan.extend(tableau.limits().iter().map(|presses| presses.div_floor_by(divisor)));
            plan.push(plan.iter().try_fold(I::zero(), |sum, presses| sum.plus(presses))?);
            return self.offer(plan);
        }
        let fraction = &tableau.multiples()[tableau.open() - 1];
        let below = fraction.div_floor_by(divisor);
        let past_below = fraction.minus_product(&below, divisor)?;
        let mut is_upwards = divisor.minus(&past_below)? < past_below;
        // The next multiple downwards and upwards, until that side is closed.
        let mut next = [Some(below.clone()), Some(below.plus(&1.into())?)];
        let mut slice = tableau.clone();
        for tried in 1.. {
            is_upwards ^= next[usize::from(is_upwards)].is_none();
            let Some(multiple) = next[usize::from(is_upwards)].take() else { break };
            let Some(left) = descent.slices_left.checked_sub(1) else { break };
            descent.slices_left = left;
            if slice.fix_last(&multiple, &self.cutoff, self.clock)? {
                next[usize::from(is_upwards)] =
                    Some(multiple.plus(&if is_upwards { 1 } else { -1 }.into())?);
                descent.fixed.push(multiple);
                self.descend(&slice, descent)?;
                descent.fixed.pop();
            }
            let is_measured =
                descent.fixed.is_empty() && descent.measured_at.as_ref() == Some(&self.cutoff);
            if tried % MANY_SLICES == 0 && !is_measured && tableau.open() <= MOST_MEASURED {
                return self.measure_and_explore(&mut descent.lattice.slice(&descent.fixed)?);
            }
            slice.copy_from(tableau);
            is_upwards = !is_upwards;
        }
        Ok(())
    }
}
