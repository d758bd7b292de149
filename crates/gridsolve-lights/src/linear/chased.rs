//! Any rules: chase with the chains' starts as symbols, then eliminate among the starts alone.

use fearless_simd::{Level, dispatch};
use grid_core::internal::{Run, ones};
use grid_core::{BitGrid, Pos, SolveError};

use super::echelon::{Added, Echelon, Span};
use super::equations::{Equations, shape};
use super::{Kernel, xor};
use crate::Board;

/// Words of symbols chased in one pass.
const WORDS: usize = 4;
/// Unknowns forced between looks at the clock. Smaller boards are never stopped without a plan.
const POLL_INTERVAL: usize = 1 << 16;

pub(crate) struct Chased {
    level: Level,
    equations: Equations,
    /// By equation, which is also by unknown: whether that light must change.
    changes: Vec<bool>,
    echelon: Echelon,
    solvable: bool,
    /// The sum of the unknowns at the lights that must change, in terms of the starts.
    overlap: Span,
}

impl Chased {
    pub(super) fn new(board: &Board, run: &Run, level: Level) -> Result<Self, SolveError> {
        Self::of(board, false, run, level)
    }

    fn of(board: &Board, transposed: bool, run: &Run, level: Level) -> Result<Self, SolveError> {
        let equations = Equations::new(board, transposed);
        let mut changes = vec![false; equations.numbering.count()];
        board.changes().ones().for_each(|pos| changes[equations.numbering.of(pos)] = true);
        let echelon = Echelon::new(equations.starts.len());
        let mut chased =
            Self { level, equations, changes, echelon, solvable: true, overlap: Span::default() };
        dispatch!(level, _ => chased.eliminate(run)).ok_or(SolveError::Stopped)?;
        Ok(chased)
    }

    #[inline(always)]
    fn eliminate(&mut self, run: &Run) -> Option<()> {
        let Equations { starts, constraints, .. } = &self.equations;
        let count = self.changes.len();
        let stopped = || (count > POLL_INTERVAL || starts.len() > 4096) && run.stopped();

        let mut rows = vec![Span::default(); constraints.len()];
        let (mut values, mut settled) = (vec![[0; WORDS]; count], 0);
        for (pass, symbols) in starts.chunks(64 * WORDS).enumerate() {
            // Nothing before this pass's first start depends on its symbols.
            values[settled..symbols[0]].fill([0; WORDS]);
            settled = symbols[0];
            for (lane, &start) in symbols.iter().enumerate() {
                values[start][lane / 64] = 1 << (lane % 64);
            }
            let mut overlap = [0; WORDS];
            for from in (settled..count).step_by(POLL_INTERVAL) {
                let unknowns = from..count.min(from + POLL_INTERVAL);
                self.equations.force(unknowns.clone(), &mut values, |_| false);
                for (value, &changes) in
                    values[unknowns.clone()].iter().zip(&self.changes[unknowns])
                {
                    xor(&mut overlap, &value.map(|word| word * u64::from(changes)));
                }
                if stopped() {
                    return None;
                }
            }
            self.overlap.append(WORDS * pass, &overlap);
            for (row, &constraint) in rows.iter_mut().zip(constraints) {
                row.append(WORDS * pass, &self.equations.sum(constraint, &values));
            }
        }
        drop(values);

        let constants = self.values(&[], true);
        for (row, &constraint) in rows.into_iter().zip(constraints) {
            let value =
                self.changes[constraint] ^ (self.equations.sum(constraint, &constants) == [1]);
            self.solvable &= self.echelon.add(&row, value) != Added::Contradictory;
            if stopped() {
                return None;
            }
        }
        Some(())
    }

    pub(super) fn nullity(&self) -> usize {
        self.echelon.nullity()
    }

    /// A solution, or else a certificate: a solution of the transposed, homogeneous equations that
    /// meets the changes oddly.
    pub(super) fn solve(
        &self,
        board: &Board,
        run: &Run,
    ) -> Result<Result<BitGrid, BitGrid>, SolveError> {
        if self.solvable {
            let starts = dispatch!(self.level, _ => self.echelon.solution());
            return Ok(Ok(self.grid(&self.values(&[starts], true))));
        }
        let transposed = match shape(board, true) == shape(board, false) {
            true => None,
            false => Some(Self::of(board, true, run, self.level)?),
        };
        let dual = transposed.as_ref().unwrap_or(self);
        let starts = dispatch!(self.level, _ => dual.echelon.null_vector_meeting(&dual.overlap));
        Ok(Err(dual.grid(&dual.values(&[starts.expect("the Fredholm alternative")], false))))
    }

    /// Returns `None` if stopped.
    pub(super) fn into_kernel(self, run: &Run) -> Option<ChasedKernel> {
        let null_vector = |free| dispatch!(self.level, _ => self.echelon.null_vector(free));
        let basis = self.echelon.free().map(|free| (!run.stopped()).then(|| null_vector(free)));
        let basis = basis.collect::<Option<_>>()?;
        Some(ChasedKernel { basis, chased: Self { echelon: Echelon::new(0), ..self } })
    }

    /// Every unknown, with a bit for each assignment to the starts.
    fn values(&self, assignments: &[Vec<u64>], with_changes: bool) -> Vec<[u64; 1]> {
        let mut values = vec![[0]; self.changes.len()];
        for (lane, starts) in assignments.iter().enumerate() {
            ones(starts).for_each(|start| values[self.equations.starts[start]][0] |= 1 << lane);
        }
        let right_side = |equation: usize| with_changes && self.changes[equation];
        self.equations.force(0..values.len(), &mut values, right_side);
        values
    }

    fn grid(&self, values: &[[u64; 1]]) -> BitGrid {
        let numbering = self.equations.numbering;
        BitGrid::from_fn(numbering.size, |pos| values[numbering.of(pos)] == [1])
    }
}

pub(super) struct ChasedKernel {
    chased: Chased,
    basis: Vec<Span>,
}

impl ChasedKernel {
    fn starts(&self, sum: &[usize]) -> Vec<u64> {
        let mut starts = vec![0; self.chased.equations.starts.len().div_ceil(64)];
        sum.iter().for_each(|&index| self.basis[index].add_to(&mut starts));
        starts
    }
}

impl Kernel for ChasedKernel {
    fn nullity(&self) -> usize {
        self.basis.len()
    }

    fn pattern(&self, sum: &[usize]) -> BitGrid {
        self.chased.grid(&self.chased.values(&[self.starts(sum)], false))
    }

    fn trace(&self, sums: &[Vec<usize>], visit: &mut dyn FnMut(usize, &[u64]) -> bool) -> bool {
        let assignments: Vec<_> = sums.iter().map(|sum| self.starts(sum)).collect();
        let (values, numbering) =
            (self.chased.values(&assignments, false), self.chased.equations.numbering);
        let mut signatures = vec![0; numbering.size.cols()];
        (0..numbering.size.rows()).all(|row| {
            for (col, signature) in signatures.iter_mut().enumerate() {
                [*signature] = values[numbering.of(Pos::new(row, col))];
            }
            visit(row, &signatures)
        })
    }
}
