//! Sparse linear systems modulo any K up to 64, prime or not.
//!
//! Three steps each hand a smaller system to the next:
//!
//! | Step | What it removes | What it finishes |
//! | --- | --- | --- |
//! | `peel` | Unknowns that are in few equations | Trees, in linear time |
//! | `chase` | Unknowns that an equation forces from earlier ones | DepthTable, down to about one row |
//! | `howell` | The rest, by dense elimination | Anything |
//!
//! Where there are far more unknowns than equations, `frontal` takes the place of all three.
//!
//! No step divides by anything but a unit, or a divisor that is known to go in.

mod chase;
mod frontal;
mod frontier;
mod howell;
mod peel;
mod ring;
mod sparse;
#[cfg(test)]
mod tests;

use chase::{Chase, Steps};
pub(crate) use frontal::Frontal;
pub(crate) use frontier::{Frontier, Link, Section};
use grid_core::{Run, SolveError, Stopped};
pub(crate) use howell::Howell;
use peel::Peeled;
pub(crate) use ring::{Ring, gcd};
pub(crate) use sparse::{Entry, Sparse};

use crate::halt::Halt;

/// The dense matrix has a row for each start, and a column for each start and each constraint.
const MAX_DENSE: usize = 1 << 27;
const LIMIT: &str = "8,192 presses that no others force (about one for each hole, for each cell along the shorter side that a press reaches past, and for each button beyond the number of lights), on a wiring that cannot be swept with few lights open";
/// Assignments that are evaluated side by side.
const LANES: usize = 32;

/// The most bytes of quiet patterns.
pub(crate) fn kernel_memory(run: &Run) -> usize {
    (run.memory() / 4).max(1 << 20)
}

/// Equations that are ready for any right side.
pub(crate) enum Elimination {
    Chased(Box<System>),
    Frontal(Frontal),
}

impl Elimination {
    pub(crate) fn solve(&self, right: Vec<u8>) -> Option<Vec<u8>> {
        match self {
            Self::Chased(system) => system.solve(right),
            Self::Frontal(frontal) => frontal.solve(right),
        }
    }

    pub(crate) fn kernel(&self, run: &Run) -> Result<Sparse, Halt> {
        match self {
            Self::Chased(system) => system.kernel(run),
            Self::Frontal(frontal) => frontal.kernel(run),
        }
    }

    pub(crate) fn orders(&self) -> impl Iterator<Item = u8> + '_ {
        match self {
            Self::Chased(system) => system.orders(),
            Self::Frontal(frontal) => frontal.orders(),
        }
        .iter()
        .copied()
    }
}

/// The result of peeling and chasing.
pub(crate) struct System {
    ring: Ring,
    unknowns: usize,
    peeled: Peeled,
    chase: Chase,
    /// For each start, what it adds to each constraint, and then a 1 in a column of its own.
    dense: Howell,
    orders: Vec<u8>,
}

impl System {
    /// `equations` and `columns` are the same matrix, by rows and by columns.
    pub(crate) fn new(
        ring: Ring,
        equations: &Sparse,
        columns: &Sparse,
        run: &Run,
    ) -> Result<Self, SolveError> {
        let chase = Chase::new(ring, equations, columns, &[], false, run)?;
        // A board has about as many starts as a row has cells. Many more mean a looser wiring.
        match chase.starts.len().pow(2) <= 16 * columns.len() + 1024 {
            true => Self::from_chase(ring, columns.len(), Peeled::default(), chase, run),
            false => Self::peeling(ring, equations, columns.len(), run),
        }
    }

    fn peeling(
        ring: Ring,
        equations: &Sparse,
        unknowns: usize,
        run: &Run,
    ) -> Result<Self, SolveError> {
        let (peeled, rest, gone) = Peeled::new(ring, equations, unknowns, run)?;
        let columns = rest.transposed(unknowns);
        let in_order = Chase::new(ring, &rest, &columns, &gone, false, run)?;
        let in_pairs = Chase::new(ring, &rest, &columns, &gone, true, run)?;
        let mut chase = std::cmp::min_by_key(in_order, in_pairs, |chase| chase.starts.len());
        chase.empty.retain(|&equation| peeled.taken.get(equation as usize) != Some(&true));
        Self::from_chase(ring, unknowns, peeled, chase, run)
    }

    fn from_chase(
        ring: Ring,
        unknowns: usize,
        peeled: Peeled,
        chase: Chase,
        run: &Run,
    ) -> Result<Self, SolveError> {
        let constraints = chase.constraints.len();
        let starts = chase.starts.len();
        if starts.saturating_mul(constraints + starts) > MAX_DENSE {
            return Err(SolveError::PastLimit { limit: LIMIT });
        }
        // Small systems are quick enough to give a stopped search its plan.
        let poll = || if unknowns > 1 << 12 || starts > 512 { run.check() } else { Ok(()) };
        // A long row of lights has one start, and would spend most of its time on idle lanes.
        let mut dense = match starts {
            0 | 1 => effects::<1>(ring, unknowns, &chase, &poll)?,
            _ => effects::<LANES>(ring, unknowns, &chase, &poll)?,
        };
        dense.reduce_from(constraints, &poll)?;
        let pivots = dense.rows_from(constraints).map(|(pivot, row)| row[pivot]);
        let steps = pivots.chain(peeled.loose.iter().map(|loose| loose.value));
        let orders = steps.map(|step| ring.modulus() / step).collect();
        Ok(Self { ring, unknowns, peeled, chase, dense, orders })
    }

    /// Some solution for this right side.
    pub(crate) fn solve(&self, mut right: Vec<u8>) -> Option<Vec<u8>> {
        let ring = self.ring;
        let Chase { steps, starts, constraints, sources, empty } = &self.chase;
        self.peeled.carry(ring, &mut right);
        let mut values = vec![[0]; self.unknowns];
        steps.apply(ring, &mut values, &right);

        let mut missing = vec![0; constraints.len() + starts.len()];
        for ((missing, terms), &equation) in missing.iter_mut().zip(constraints.rows()).zip(sources)
        {
            [*missing] = ring.sum(terms, &values, ring.negative(right[equation as usize]));
        }
        // Cancelling what is wrong leaves the starts that do so in the other columns.
        if !self.dense.cancel(&mut missing, constraints.len())
            || empty.iter().any(|&equation| right[equation as usize] != 0)
        {
            return None;
        }
        values.fill([0]);
        starts
            .iter()
            .zip(&missing[constraints.len()..])
            .for_each(|(&start, &value)| values[start as usize] = [value]);
        self.evaluate(&mut values, &right);
        Some(values.into_flattened())
    }

    /// The numbers whose product is how many solutions the homogeneous system has.
    pub(crate) fn orders(&self) -> &[u8] {
        &self.orders
    }

    /// Solutions of the homogeneous system that generate all of them, one for each of the
    /// [`orders`](Self::orders). It also ends early if they would not fit the memory.
    pub(crate) fn kernel(&self, run: &Run) -> Result<Sparse, Halt> {
        let first = self.chase.constraints.len();
        let dense = self.dense.rows_from(first).map(|(_, row)| {
            let starts = self.chase.starts.iter().zip(&row[first..]);
            starts.map(|(&index, &value)| Entry { index, value }).collect::<Vec<_>>()
        });
        let mut seeds = dense.chain(self.peeled.loose.iter().map(|&loose| vec![loose])).peekable();
        let mut kernel = Sparse::with_capacity(8, 256);
        let mut values = Vec::new();
        while seeds.peek().is_some() {
            values.clear();
            values.resize(self.unknowns, [0; LANES]);
            for (lane, seed) in seeds.by_ref().take(LANES).enumerate() {
                seed.iter().for_each(|entry| values[entry.at()][lane] = entry.value);
            }
            self.evaluate(&mut values, &[]);
            kernel.push_lanes(&values);
            if kernel.bytes() > kernel_memory(run) {
                return Err(Halt::TooLarge);
            }
            run.check()?;
        }
        Ok(kernel)
    }

    fn evaluate<const N: usize>(&self, values: &mut [[u8; N]], right: &[u8]) {
        [&self.chase.steps, &self.peeled.steps]
            .into_iter()
            .for_each(|steps: &Steps| steps.apply(self.ring, values, right));
    }
}

/// The dense matrix, for `N` starts at a time.
fn effects<const N: usize>(
    ring: Ring,
    unknowns: usize,
    chase: &Chase,
    poll: &dyn Fn() -> Result<(), Stopped>,
) -> Result<Howell, Stopped> {
    let constraints = chase.constraints.len();
    let starts = chase.starts.len();
    let mut dense = Howell::new(ring, constraints + starts);
    let mut values = vec![[0; N]; if starts > 0 { unknowns } else { 0 }];
    for (batch, symbols) in chase.starts.chunks(N).enumerate() {
        values.fill([0; N]);
        symbols.iter().enumerate().for_each(|(lane, &start)| values[start as usize][lane] = 1);
        chase.steps.apply(ring, &mut values, &[]);
        let sums: Vec<[u8; N]> =
            chase.constraints.rows().map(|terms| ring.sum(terms, &values, 0)).collect();
        for lane in 0..symbols.len() {
            let mut row = vec![0; constraints + starts];
            row.iter_mut().zip(&sums).for_each(|(value, sum)| *value = sum[lane]);
            row[constraints + N * batch + lane] = 1;
            dense.insert(row);
            poll()?;
        }
    }
    Ok(dense)
}
