//! Any rules: chase with the chains' starts as symbols, and eliminate among the starts alone. That
//! happens at the end, or where holes make the starts many, on the way.

use std::time::Duration;

use fearless_simd::{Level as Vectors, dispatch};
use grid_core::row::{ones, xor};
use grid_core::{BitGrid, Instant, Pos, Run, Size, SolveError, Stopped};

use super::echelon::{Added, Echelon, Span};
use super::equations::{Equations, shape, window};
use super::front::Front;
use crate::Board;
use crate::algebra::kernel::{Kernel, Spread, Visit};
use crate::halt::Halt;

/// Words of symbols chased in one pass.
const WORDS: usize = 4;
/// Unknowns forced between looks at the clock.
const POLL_INTERVAL: usize = 1 << 16;
/// A board of up to so many cells has this long to find its first plan, even if it is stopped.
const GRACE: (usize, Duration) = (1 << 16, Duration::from_secs(2));

pub(crate) struct Chased {
    vectors: Vectors,
    spread: Spread,
    equations: Equations,
    /// By equation, which is also by unknown: whether that light must change.
    changes: Vec<bool>,
    eliminated: Eliminated,
}

enum Eliminated {
    AtTheEnd {
        echelon: Echelon,
        is_solvable: bool,
        /// The sum of the unknowns at the lights that must change, in terms of the starts.
        overlap: Span,
    },
    OnTheWay(Front),
}

impl Eliminated {
    fn nothing() -> Self {
        Self::AtTheEnd { echelon: Echelon::new(0), is_solvable: true, overlap: Span::default() }
    }
}

impl Chased {
    pub(super) fn new(board: &Board, run: &Run, vectors: Vectors) -> Result<Self, SolveError> {
        Self::of(board, false, window(board), run, vectors)
    }

    pub(super) fn of(
        board: &Board,
        transposed: bool,
        window: Option<(usize, usize)>,
        run: &Run,
        vectors: Vectors,
    ) -> Result<Self, SolveError> {
        // Asking first turns a refusal of the memory into an error, where it would be an abort.
        let offsets = board.rules().press().offsets().map_or(5, <[_]>::len);
        let bytes = board.size().cells() * (8 * window.map_or(WORDS, |_| 1) + 9 + 4 * offsets);
        if bytes > 1 << 24
            && std::hint::black_box(Vec::<u8>::new()).try_reserve_exact(bytes).is_err()
        {
            return Err(SolveError::OutOfMemory { bytes });
        }
        let equations = Equations::new(board, transposed);
        let spread = if board.holes().is_some() { Spread::Local } else { Spread::Regular };
        let mut changes = vec![false; equations.numbering.count()];
        board.changes().ones().for_each(|pos| changes[equations.numbering.of(pos)] = true);
        let mut chased =
            Self { vectors, spread, equations, changes, eliminated: Eliminated::nothing() };
        let start = Instant::now();
        let is_small = board.size().cells() <= GRACE.0;
        let poll = || {
            run.check().or_else(|stop| {
                if is_small && start.elapsed() < GRACE.1 { Ok(()) } else { Err(stop) }
            })
        };
        chased.eliminated = dispatch!(vectors, _ => match window {
            Some(window) => Front::new(&chased.equations, &chased.changes, window, &poll).map(Eliminated::OnTheWay),
            None => chased.eliminate(&poll),
        })?;
        Ok(chased)
    }

    #[inline(always)]
    fn eliminate(&self, poll: &dyn Fn() -> Result<(), Stopped>) -> Result<Eliminated, Stopped> {
        let Equations { starts, constraints, .. } = &self.equations;
        let count = self.changes.len();
        let mut overlaps = Span::default();
        let mut rows = vec![Span::default(); constraints.len()];
        let mut values = vec![[0; WORDS]; count];
        let mut settled = 0;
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
                poll()?;
            }
            overlaps.append(WORDS * pass, &overlap);
            for (row, &constraint) in rows.iter_mut().zip(constraints) {
                row.append(WORDS * pass, &self.equations.sum(constraint, &values));
            }
        }
        drop(values);

        let mut echelon = Echelon::new(starts.len());
        let mut is_solvable = true;
        let constants = self.values(&[], true);
        for (row, &constraint) in rows.into_iter().zip(constraints) {
            let value =
                self.changes[constraint] ^ (self.equations.sum(constraint, &constants) == [1]);
            is_solvable &= echelon.add(&row, value) != Added::Contradictory;
            poll()?;
        }
        Ok(Eliminated::AtTheEnd { echelon, is_solvable, overlap: overlaps })
    }

    pub(super) fn nullity(&self) -> usize {
        match &self.eliminated {
            Eliminated::AtTheEnd { echelon, .. } => echelon.nullity(),
            Eliminated::OnTheWay(front) => front.nullity(),
        }
    }

    /// A solution, or else a certificate: a solution of the transposed, homogeneous equations that
    /// meets the changes oddly.
    pub(super) fn solve(
        &self,
        board: &Board,
        run: &Run,
    ) -> Result<Result<BitGrid, BitGrid>, SolveError> {
        let starts = dispatch!(self.vectors, _ => match &self.eliminated {
            Eliminated::AtTheEnd { echelon, is_solvable, .. } => is_solvable.then(#[inline(always)] || echelon.solution()),
            Eliminated::OnTheWay(front) => front.is_solvable.then(|| front.solution()),
        });
        if let Some(starts) = starts {
            return Ok(Ok(self.grid(&self.values(&starts, true))));
        }
        let transposed = match shape(board, true) == shape(board, false) {
            true => None,
            false => Some(Self::of(board, true, window(board), run, self.vectors)?),
        };
        let dual = transposed.as_ref().unwrap_or(self);
        let starts = dispatch!(self.vectors, _ => match &dual.eliminated {
            Eliminated::AtTheEnd { echelon, overlap, .. } => echelon.null_vector_meeting(overlap),
            Eliminated::OnTheWay(front) => front.odd_pattern(),
        });
        Ok(Err(dual.grid(&dual.values(&starts.expect("the Fredholm alternative"), false))))
    }

    pub(super) fn into_kernel(self, run: &Run) -> Result<ChasedKernel, Halt> {
        let mut basis = Vec::new();
        let mut room = (run.memory() / 2).max(1 << 20);
        let patterns: Box<dyn Iterator<Item = Span>> = match &self.eliminated {
            Eliminated::AtTheEnd { echelon, .. } => Box::new(
                echelon.free().map(|free| dispatch!(self.vectors, _ => echelon.null_vector(free))),
            ),
            Eliminated::OnTheWay(front) => Box::new(front.patterns()),
        };
        for pattern in patterns {
            run.check()?;
            room = room.checked_sub(pattern.bytes()).ok_or(Halt::TooLarge)?;
            basis.push(pattern);
        }
        Ok(ChasedKernel { basis, chased: Self { eliminated: Eliminated::nothing(), ..self } })
    }

    /// Every unknown, given the starts.
    fn values(&self, starts: &[u64], with_changes: bool) -> Vec<[u64; 1]> {
        let mut values = vec![[0]; self.changes.len()];
        ones(starts).for_each(|start| values[self.equations.starts[start]] = [1]);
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
    fn size(&self) -> Size {
        self.chased.equations.numbering.size
    }

    fn spread(&self) -> Spread {
        self.chased.spread
    }

    fn nullity(&self) -> usize {
        self.basis.len()
    }

    fn pattern(&self, sum: &[usize]) -> BitGrid {
        self.chased.grid(&self.chased.values(&self.starts(sum), false))
    }

    fn trace(&self, sums: &[Vec<usize>], rows: usize, visit: &mut Visit) -> Result<(), Halt> {
        let equations @ Equations { numbering, starts, .. } = &self.chased.equations;
        let mut values = vec![[0]; numbering.count()];
        let mut chased = numbering.count();
        for (lane, sum) in sums.iter().enumerate() {
            for start in ones(&self.starts(sum)).map(|start| starts[start]) {
                values[start][0] |= 1 << lane;
                chased = chased.min(start);
            }
        }
        // The chase goes from the first start, and no further than the visits.
        let mut signatures = vec![0; numbering.size.cols()];
        (0..rows).try_for_each(|row| {
            let end = chased.max(numbering.of(Pos::new(row, signatures.len() - 1)) + 1);
            equations.force(std::mem::replace(&mut chased, end)..end, &mut values, |_| false);
            for (col, signature) in signatures.iter_mut().enumerate() {
                [*signature] = values[numbering.of(Pos::new(row, col))];
            }
            visit(row, &signatures)
        })
    }
}
