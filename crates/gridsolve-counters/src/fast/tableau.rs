//! Linear programs, by the dual simplex method, in whole numbers over one common divisor.
//!
//! Each row is a quantity, written in terms of a few *limits* that stand at 0 and may only rise:
//!
//! ```text
//!              now   a    b
//! presses c    -2    1   -1        a limit too, and broken: c = -2 + a - b
//! objective     7    3    1        no column lowers it, so 7 is a bound
//! ```
//!
//! A step mends the broken limit by the column that costs least, here `a`, and makes `c` a column in
//! its place. The objective rises to 13. Every entry is a determinant of the first table, so dividing by
//! the last divisor always goes in (Bareiss), and no fraction is ever rounded.

use super::clock::Clock;
use super::int::{Halt, Int, negate};

/// After so many steps for each column, the first broken limit is taken and not the worst. That is
/// Bland's rule, which cannot go round in a circle.
const DANTZIG_STEPS: usize = 4;

/// The rows are the limits, then the cap, the objective, and the multiple of each vector.
#[derive(Clone, Debug)]
pub(super) struct Tableau<I> {
    /// The present values, and then each column, at equal distances.
    values: Vec<I>,
    stride: usize,
    rows: usize,
    limits: usize,
    /// The row that each column stands for.
    columns: Vec<usize>,
    divisor: I,
}

impl<I: Int> Tableau<I> {
    /// The region in which `point + Σ multiple * vector` is nowhere negative. `entry` gives row `r` of the
    /// point, for `None`, or of a vector.
    #[inline]
    pub(super) fn new(
        limits: usize,
        vectors: usize,
        entry: impl Fn(Option<usize>, usize) -> I,
        clock: &mut Clock,
    ) -> Result<Self, Halt> {
        let stride = limits + 2 + vectors;
        let mut values = Vec::with_capacity(stride * (vectors + 1));
        for vector in [None].into_iter().chain((0..vectors).map(Some)) {
            values.extend((0..limits).map(|row| entry(vector, row)));
            values.extend([I::zero(), I::zero()]);
            values.extend((0..vectors).map(|own| i64::from(vector == Some(own)).into()));
        }
        let mut tableau = Self {
            values,
            stride,
            rows: stride,
            limits,
            columns: vec![usize::MAX; vectors],
            divisor: 1.into(),
        };
        // A multiple may be negative, so each gives way to a limit. One that moves no limit stays at 0.
        for column in (0..vectors).rev() {
            let moved = (0..limits).filter(|&row| !tableau.at(column, row).is_zero());
            match moved.min_by(|&a, &b| tableau.values[a].cmp(&tableau.values[b])) {
                Some(row) => tableau.pivot(row, column, clock)?,
                None => tableau.remove(column),
            }
        }
        Ok(tableau)
    }

    #[inline(always)]
    fn at(&self, column: usize, row: usize) -> &I {
        &self.values[(column + 1) * self.stride + row]
    }

    fn cap(&self) -> usize {
        self.limits
    }

    fn objective(&self) -> usize {
        self.limits + 1
    }

    #[inline]
    fn row_mut(&mut self, row: usize) -> impl Iterator<Item = &mut I> {
        self.values.iter_mut().skip(row).step_by(self.stride)
    }

    fn remove(&mut self, column: usize) {
        let last = self.columns.len() * self.stride;
        let (kept, moved) = self.values.split_at_mut(last);
        if let Some(place) = kept.get_mut((column + 1) * self.stride..(column + 2) * self.stride) {
            place.swap_with_slice(moved);
        }
        self.values.truncate(last);
        self.columns.swap_remove(column);
    }

    /// Makes `row` a column, in place of `column`.
    #[inline]
    fn pivot(&mut self, row: usize, column: usize, clock: &mut Clock) -> Result<(), Halt> {
        clock.spend(self.values.len() * size_of::<I>().pow(2) / 64)?;
        let rows = self.rows;
        let (before, rest) = self.values.split_at_mut((column + 1) * self.stride);
        let (own, after) = rest.split_at_mut(self.stride);
        let own = &mut own[..rows];
        // The column is replaced, so it may be turned round to keep the divisor positive.
        if own[row].sign().is_lt() {
            negate(own);
        }
        let pivot = own[row].clone();
        debug_assert!(pivot.sign().is_gt() && self.divisor.sign().is_gt());
        let divisor = self.divisor.divisor();
        for other in before.chunks_exact_mut(self.stride).chain(after.chunks_exact_mut(self.stride))
        {
            let factor = other[row].clone();
            if factor.is_zero() {
                // On a sparse machine most columns only change their scale, if even that.
                if pivot != self.divisor {
                    for value in other[..rows].iter_mut().filter(|value| !value.is_zero()) {
                        *value = I::bareiss_step(value, &pivot, &factor, &factor, &divisor)?;
                    }
                }
                continue;
            }
            for (value, own) in other.iter_mut().zip(&*own) {
                *value = I::bareiss_step(value, &pivot, own, &factor, &divisor)?;
            }
        }
        self.divisor = pivot;
        self.columns[column] = row;
        Ok(())
    }

    /// Sets the objective to the sum of the limits in `rows`, or to its negative. It must have had none.
    /// No sum of limits that matters may be over `cap`.
    #[inline]
    pub(super) fn set_objective(
        &mut self,
        rows: std::ops::Range<usize>,
        is_negated: bool,
        cap: &I,
        clock: &mut Clock,
    ) -> Result<(), Halt> {
        let objective = self.objective();
        for column in self.values.chunks_exact_mut(self.stride) {
            let sum =
                column[rows.clone()].iter().try_fold(I::zero(), |sum, value| sum.plus(value))?;
            column[objective] = if is_negated { sum.negated() } else { sum };
        }
        let columns = 0..self.columns.len();
        let steepest = columns.min_by_key(|&column| self.at(column, objective));
        let Some(steepest) = steepest.filter(|&column| self.at(column, objective).sign().is_lt())
        else {
            return Ok(());
        };
        // Running the steepest column up to a cap on the sum of all of them leaves none that lowers it.
        let row = self.cap();
        let falling = self.divisor.negated();
        let room = I::zero().minus_product(cap, &falling)?;
        self.row_mut(row).for_each(|value| *value = falling.clone());
        self.values[row] = room;
        self.pivot(row, steepest, clock)
    }

    /// The column that raises `row` at the least cost.
    #[inline]
    fn entering_column(&self, row: usize) -> Option<usize> {
        let objective = self.objective();
        let raising = (0..self.columns.len()).filter(|&column| self.at(column, row).sign().is_gt());
        raising.min_by(|&a, &b| {
            let by_cost = I::compare_products(
                self.at(a, objective),
                self.at(b, row),
                self.at(b, objective),
                self.at(a, row),
            );
            by_cost.then(self.columns[a].cmp(&self.columns[b]))
        })
    }

    /// Mends every limit. Returns whether that can be done, with the objective at most `cutoff`.
    #[inline]
    pub(super) fn optimise(&mut self, cutoff: &I, clock: &mut Clock) -> Result<bool, Halt> {
        let mut steps = 0;
        loop {
            if I::compare_products(&self.values[self.objective()], &1.into(), cutoff, &self.divisor)
                .is_gt()
            {
                return Ok(false);
            }
            let mut broken = self.values[..=self.cap()]
                .iter()
                .enumerate()
                .filter(|(_, value)| value.sign().is_lt());
            let is_dantzig = steps < DANTZIG_STEPS * self.columns.len();
            let chosen =
                if is_dantzig { broken.min_by_key(|&(_, value)| value) } else { broken.next() };
            let Some((row, _)) = chosen else { return Ok(true) };
            let Some(column) = self.entering_column(row) else { return Ok(false) };
            self.pivot(row, column, clock)?;
            steps += 1;
        }
    }

    /// Fixes the last multiple, and optimises again as [`Self::optimise`] does.
    #[inline]
    pub(super) fn fix_last(
        &mut self,
        multiple: &I,
        cutoff: &I,
        clock: &mut Clock,
    ) -> Result<bool, Halt> {
        let row = self.rows - 1;
        self.values[row] = self.values[row].minus_product(multiple, &self.divisor)?;
        let excess = self.values[row].sign();
        if excess.is_gt() || (excess.is_eq() && self.entering_column(row).is_none()) {
            self.row_mut(row).for_each(|value| *value = value.negated());
        }
        let Some(column) = self.entering_column(row) else { return Ok(false) };
        self.pivot(row, column, clock)?;
        self.remove(column);
        self.rows = row;
        self.optimise(cutoff, clock)
    }

    /// The limits that cannot rise to 1 without taking the objective past `cutoff`.
    pub(super) fn too_dear(&self, cutoff: &I) -> Result<Vec<usize>, Halt> {
        let room = self.value().minus_product(cutoff, &self.divisor)?.negated();
        let is_dear = |&(column, &row): &(usize, &usize)| {
            row < self.limits && *self.at(column, self.objective()) > room
        };
        Ok(self.columns.iter().enumerate().filter(is_dear).map(|(_, &row)| row).collect())
    }

    /// How many multiples are not fixed.
    pub(super) fn open(&self) -> usize {
        self.multiples().len()
    }

    /// The multiples that are not fixed, each times the divisor.
    pub(super) fn multiples(&self) -> &[I] {
        &self.values[self.objective() + 1..self.rows]
    }

    /// The limits, each times the divisor.
    pub(super) fn limits(&self) -> &[I] {
        &self.values[..self.limits]
    }

    /// The objective, times the divisor.
    pub(super) fn value(&self) -> &I {
        &self.values[self.objective()]
    }

    pub(super) fn divisor(&self) -> &I {
        &self.divisor
    }

    /// Takes on another's values, in the memory that it has.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.values.clone_from(&other.values);
        self.columns.clone_from(&other.columns);
        self.rows = other.rows;
        self.divisor = other.divisor.clone();
    }
}
