//! All whole numbers of presses that reach the targets, negative ones too: a point, plus any whole
//! multiples of some vectors.
//!
//! A vector has the presses of each button, then their sum, and at first also what they add to each
//! counter. The vectors begin as one press each. To take a counter away, Euclid's algorithm leaves
//! only one vector that raises it; the point takes as much of that as it needs, and the vector goes.
//!
//! ```text
//! (0) (0,1) (1) {5,3}    point        vectors
//! at first               0 0 0        1 0 0     0 1 0     0 0 1
//! counter 1 is met       0 3 0        1 0 0     0 -1 1
//! counter 0 is met       2 3 0        1 -1 1
//! ```

use super::int::{Halt, Int, negate, subtract};

#[derive(Clone, Debug)]
pub(super) struct Lattice<I> {
    /// The point, and then each vector, at equal distances.
    values: Vec<I>,
    stride: usize,
    /// How many entries of each still count.
    length: usize,
    pub(super) dimension: usize,
    /// The entry after theirs is the sum.
    pub(super) buttons: usize,
}

impl<I: Int> Lattice<I> {
    /// No counter is met yet. The point's entry for each is how far it is above its target.
    #[inline]
    pub(super) fn new<'a>(
        buttons: impl ExactSizeIterator<Item = &'a [u32]>,
        rises: &[i64],
    ) -> Self {
        let count = buttons.len();
        let stride = count + 1 + rises.len();
        let mut values = vec![I::zero(); (count + 1) * stride];
        values[count + 1..stride]
            .iter_mut()
            .zip(rises)
            .for_each(|(value, &rise)| *value = (-rise).into());
        for (button, (vector, steps)) in
            values[stride..].chunks_exact_mut(stride).zip(buttons).enumerate()
        {
            vector[button] = 1.into();
            vector[count] = 1.into();
            vector[count + 1..]
                .iter_mut()
                .zip(steps)
                .for_each(|(value, &steps)| *value = i64::from(steps).into());
        }
        Self { values, stride, length: stride, dimension: count, buttons: count }
    }

    #[inline]
    pub(super) fn point(&self) -> &[I] {
        &self.values[..self.length]
    }

    #[inline]
    pub(super) fn point_mut(&mut self) -> &mut [I] {
        &mut self.values[..self.length]
    }

    #[inline]
    pub(super) fn vector(&self, at: usize) -> &[I] {
        &self.values[(at + 1) * self.stride..][..self.length]
    }

    #[inline]
    pub(super) fn vectors(&self) -> impl ExactSizeIterator<Item = &[I]> + Clone {
        (0..self.dimension).map(|at| self.vector(at))
    }

    /// Takes `factor` times vector `from` out of vector `to`, or with `None` out of the point.
    #[inline]
    pub(super) fn subtract(
        &mut self,
        to: Option<usize>,
        factor: &I,
        from: usize,
    ) -> Result<(), Halt> {
        let places = [to.map_or(0, |to| to + 1), from + 1]
            .map(|at| at * self.stride..at * self.stride + self.length);
        let [to, from] = self.values.get_disjoint_mut(places).expect("they are two vectors");
        subtract(to, factor, from)
    }

    #[inline]
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        let places = [a, b].map(|at| (at + 1) * self.stride..(at + 1) * self.stride + self.length);
        if let Ok([a, b]) = self.values.get_disjoint_mut(places) {
            a.swap_with_slice(b);
        }
    }

    /// Leaves only the last vector with anything at `entry`, and that positive. Returns whether it has.
    #[inline]
    fn isolate(&mut self, entry: usize) -> Result<bool, Halt> {
        loop {
            let sizes = (0..self.dimension).map(|at| (self.vector(at)[entry].magnitude(), at));
            let Some((size, least)) =
                sizes.filter(|(size, _)| !size.is_zero()).min_by(|a, b| a.0.cmp(&b.0))
            else {
                return Ok(false);
            };
            let last = self.dimension - 1;
            self.swap(least, last);
            if self.vector(last)[entry].sign().is_lt() {
                negate(&mut self.values[(last + 1) * self.stride..][..self.length]);
            }
            let is_unit = size == 1.into();
            let mut is_alone = true;
            for other in 0..last {
                let value = self.vector(other)[entry].clone();
                if !value.is_zero() {
                    // The nearest quotient keeps the numbers small.
                    let factor = if is_unit {
                        value
                    } else {
                        value.plus(&size.div_floor_by(&2.into()))?.div_floor_by(&size)
                    };
                    self.subtract(Some(other), &factor, last)?;
                    is_alone &= self.vector(other)[entry].is_zero();
                }
            }
            if is_alone {
                return Ok(true);
            }
        }
    }

    pub(super) fn has_open_counter(&self) -> bool {
        self.length > self.buttons + 1
    }

    /// Keeps the points that meet the last open counter's target. Returns whether there are any.
    #[inline]
    pub(super) fn meet_counter(&mut self) -> Result<bool, Halt> {
        let entry = self.length - 1;
        if self.isolate(entry)? {
            let last = self.dimension - 1;
            let factor = self.point()[entry].div_floor_by(&self.vector(last)[entry]);
            self.subtract(None, &factor, last)?;
            self.dimension = last;
        }
        let is_met = self.point()[entry].is_zero();
        self.length = entry;
        Ok(is_met)
    }

    /// Keeps the points that agree with the present one at `entry`.
    pub(super) fn hold(&mut self, entry: usize) -> Result<(), Halt> {
        self.dimension -= usize::from(self.isolate(entry)?);
        Ok(())
    }

    /// The points that take the last vectors so often. `times` begins with that of the very last.
    pub(super) fn slice(&self, times: &[I]) -> Result<Self, Halt> {
        let mut slice = self.clone();
        for times in times {
            slice.dimension -= 1;
            slice.subtract(None, &times.negated(), slice.dimension)?;
        }
        Ok(slice)
    }

    /// Of a line whose counters are all met: the least point without negative presses.
    pub(super) fn end_of_line(&mut self) -> Result<bool, Halt> {
        if self.dimension == 1 {
            let vector = &mut self.values[self.stride..][..self.length];
            let mut in_order = vector[self.buttons..].iter().chain(&vector[..self.buttons]);
            if in_order.find(|value| !value.is_zero()).is_some_and(|first| first.sign().is_lt()) {
                negate(vector);
            }
            // Less of the vector is now better, until some button would go below 0.
            let rising = self
                .point()
                .iter()
                .zip(&self.vector(0)[..self.buttons])
                .filter(|(_, step)| step.sign().is_gt());
            let most = rising
                .map(|(presses, step)| presses.div_floor_by(step))
                .min()
                .expect("a better plan has fewer of something");
            self.subtract(None, &most, 0)?;
            self.dimension = 0;
        }
        Ok(self.point().iter().all(|presses| presses.sign().is_ge()))
    }
}
