//! Sparse elimination of the unknowns that are in only a few equations, fewest first.
//!
//! On a tree a leaf's button is in two equations. Taking one from the other removes it, and makes
//! no equation longer, so the whole tree goes in linear time.

use grid_core::{Run, Stopped};
use rustc_hash::FxHashMap;

use super::chase::Steps;
use super::{Entry, Ring, Sparse, gcd};

/// An unknown in more equations than this is left to the chase.
const MOST_EQUATIONS: usize = 3;

#[derive(Default)]
pub(super) struct Peeled {
    /// Work out the peeled unknowns, once all others are known.
    pub(super) steps: Steps,
    /// The unknowns that can change by a step without harm, with that step.
    pub(super) loose: Vec<Entry>,
    /// Each equation that was added to another, with its factor. A new equation has a new number.
    additions: Vec<(u32, Entry)>,
    /// The equations that the steps took.
    pub(super) taken: Vec<bool>,
}

struct Matrix {
    ring: Ring,
    /// Each equation's unknowns. Those that have left it may linger.
    rows: Vec<Vec<u32>>,
    /// Each unknown's equations, likewise.
    columns: Vec<Vec<u32>>,
    counts: Vec<u32>,
    values: FxHashMap<(u32, u32), u8>,
    /// The unknowns to look at, by their count of equations.
    waiting: [Vec<u32>; MOST_EQUATIONS + 1],
}

impl Peeled {
    /// Also returns the equations that remain, and which unknowns are gone from them.
    pub(super) fn new(
        ring: Ring,
        equations: &Sparse,
        unknowns: usize,
        run: &Run,
    ) -> Result<(Self, Sparse, Vec<bool>), Stopped> {
        let mut counts = vec![0; unknowns];
        equations.rows().flatten().for_each(|entry| counts[entry.at()] += 1);
        if counts.iter().all(|&count| count > MOST_EQUATIONS) {
            return Ok((Self::default(), equations.clone(), vec![false; unknowns]));
        }
        let mut matrix = Matrix::new(ring, equations, unknowns);
        let mut peeled = Self::default();
        let mut gone = vec![false; unknowns];
        let mut turns = 0u32;
        while let Some(unknown) = matrix.waiting.iter_mut().find_map(Vec::pop) {
            if !gone[unknown as usize] && matrix.counts[unknown as usize] as usize <= MOST_EQUATIONS
            {
                gone[unknown as usize] = true;
                peeled.eliminate(&mut matrix, unknown);
                turns += 1;
                if turns.is_multiple_of(1 << 12) {
                    run.check()?;
                }
            }
        }
        peeled.steps.reverse();
        let mut rest = Sparse::default();
        (0..matrix.rows.len() as u32).for_each(|equation| rest.push(matrix.take_row(equation)));
        Ok((peeled, rest, gone))
    }

    fn eliminate(&mut self, matrix: &mut Matrix, unknown: u32) {
        let ring = matrix.ring;
        let mut column = matrix.column(unknown);
        // The pivot should divide the others, and be short, since it is added to them.
        column
            .sort_by_key(|entry| (gcd(ring.modulus(), entry.value), matrix.rows[entry.at()].len()));
        let Some((&first, others)) = column.split_first() else {
            return self.loose.push(Entry { index: unknown, value: 1 });
        };
        let mut pivot = first;
        for &(mut other) in others {
            // Euclid's algorithm, which ends at once where the pivot is a unit.
            while other.value != 0 {
                let (unit, divisor) = ring.normalise(pivot.value);
                let factor = ring.negative(ring.times(unit, other.value / divisor));
                let row = matrix.row(pivot.index);
                self.add(matrix, other.index, Entry { value: factor, ..pivot }, &row);
                other.value %= divisor;
                if other.value != 0 {
                    std::mem::swap(&mut pivot, &mut other);
                }
            }
        }
        let row = matrix.take_row(pivot.index);
        let retired = pivot.at();
        let divisor = self.steps.push(ring, retired, Entry { index: unknown, ..pivot }, &row);
        self.taken.resize(matrix.rows.len(), false);
        self.taken[retired] = true;
        if divisor > 1 {
            // The rest of the equation must be a multiple of the divisor.
            let step = ring.modulus() / divisor;
            matrix.rows.push(Vec::new());
            self.add(matrix, matrix.rows.len() as u32 - 1, Entry { value: step, ..pivot }, &row);
            self.loose.push(Entry { index: unknown, value: step });
        }
    }

    /// Adds `from`, which is `row`, to equation `to`.
    fn add(&mut self, matrix: &mut Matrix, to: u32, from: Entry, row: &[Entry]) {
        self.additions.push((to, from));
        row.iter()
            .for_each(|term| matrix.add(to, term.index, matrix.ring.times(term.value, from.value)));
    }

    /// Does to the right side what was done to the equations.
    pub(super) fn carry(&self, ring: Ring, right: &mut Vec<u8>) {
        for &(to, from) in &self.additions {
            right.resize(right.len().max(to as usize + 1), 0);
            right[to as usize] =
                ring.add(right[to as usize], ring.times(right[from.at()], from.value));
        }
    }
}

impl Matrix {
    fn new(ring: Ring, equations: &Sparse, unknowns: usize) -> Self {
        let lists = |sparse: &Sparse| -> Vec<Vec<u32>> {
            sparse.rows().map(|row| row.iter().map(|entry| entry.index).collect()).collect()
        };
        let rows = lists(equations);
        let columns = lists(&equations.transposed(unknowns));
        let counts: Vec<u32> = columns.iter().map(|column| column.len() as u32).collect();
        let mut values =
            FxHashMap::with_capacity_and_hasher(equations.entries(), Default::default());
        for (equation, row) in (0..).zip(equations.rows()) {
            values.extend(row.iter().map(|term| ((equation, term.index), term.value)));
        }
        let waiting = std::array::from_fn(|count| {
            (0..unknowns as u32).filter(|&at| counts[at as usize] as usize == count).collect()
        });
        Self { ring, rows, columns, counts, values, waiting }
    }

    fn add(&mut self, equation: u32, unknown: u32, value: u8) {
        let old = self.values.get(&(equation, unknown)).copied().unwrap_or(0);
        match (old, self.ring.add(old, value)) {
            (0, 0) => {}
            (_, 0) => _ = self.remove(equation, unknown),
            (_, new) => _ = self.values.insert((equation, unknown), new),
        }
        if old == 0 && value != 0 {
            self.rows[equation as usize].push(unknown);
            self.columns[unknown as usize].push(equation);
            self.counts[unknown as usize] += 1;
        }
    }

    fn remove(&mut self, equation: u32, unknown: u32) -> Option<Entry> {
        let value = self.values.remove(&(equation, unknown))?;
        self.counts[unknown as usize] -= 1;
        if let Some(waiting) = self.waiting.get_mut(self.counts[unknown as usize] as usize) {
            waiting.push(unknown);
        }
        Some(Entry { index: unknown, value })
    }

    fn row(&mut self, equation: u32) -> Vec<Entry> {
        live(&mut self.rows[equation as usize], |unknown| {
            self.values.get(&(equation, unknown)).copied()
        })
    }

    fn column(&mut self, unknown: u32) -> Vec<Entry> {
        live(&mut self.columns[unknown as usize], |equation| {
            self.values.get(&(equation, unknown)).copied()
        })
    }

    fn take_row(&mut self, equation: u32) -> Vec<Entry> {
        let unknowns = std::mem::take(&mut self.rows[equation as usize]);
        unknowns.into_iter().filter_map(|unknown| self.remove(equation, unknown)).collect()
    }
}

/// The entries of a list that still have a value. The others are dropped from it.
fn live(list: &mut Vec<u32>, value: impl Fn(u32) -> Option<u8>) -> Vec<Entry> {
    list.sort_unstable();
    list.dedup();
    let mut entries = Vec::with_capacity(list.len());
    list.retain(|&index| value(index).map(|value| entries.push(Entry { index, value })).is_some());
    entries
}
