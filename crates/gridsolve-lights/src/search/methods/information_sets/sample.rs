//! The signatures of the first cells, dealt out into disjoint information sets.

use std::collections::VecDeque;

use grid_core::row::{flip, ones};
use grid_core::{BitGrid, Rng};

use crate::algebra::gf2::echelon::{Added, Echelon, Span};
use crate::algebra::kernel::Kernel;

use crate::context::Context;
use crate::halt::{Halt, Poll};

const MAX_BYTES: usize = 128 << 20;
pub(super) const MAX_CELLS: usize = 1 << 21;

pub(super) struct Sample {
    dimension: usize,
    /// A word for each cell, for one batch of 64 patterns after another.
    batches: Vec<Vec<u64>>,
    pressed: Vec<bool>,
    /// The cells that some pattern presses, shuffled. Other methods number cells by this order.
    order: Vec<u32>,
    /// The cells that are in no set yet.
    unused: VecDeque<u32>,
    /// Presses on sampled cells that no pattern touches.
    pub(super) fixed_presses: u64,
    /// Whether every row of the board was sampled.
    pub(super) is_whole: bool,
}

/// Some cells' bits: a row for each pattern, then one for the base plan.
pub(super) type Columns = Vec<Vec<u64>>;

/// Its cells, and a sum of patterns.
type Set = (Vec<u32>, Vec<u64>);

impl Sample {
    pub(super) fn take(
        kernel: &dyn Kernel,
        base: &BitGrid,
        context: Context,
        poll: Poll,
    ) -> Result<Self, Halt> {
        let patterns: Vec<usize> = (0..kernel.nullity()).collect();
        let size = base.size();
        let bytes_per_row = (8 * patterns.len().div_ceil(64) + 21) * size.cols();
        let fitting = (context.memory_share() / 2).clamp(1 << 12, MAX_BYTES) / bytes_per_row;
        // Two rows hold a whole set, even on a torus.
        let rows = fitting.min(MAX_CELLS / size.cols()).max(2).min(size.rows());
        if rows * bytes_per_row > context.memory_share().max(1 << 20) / 2 {
            return Err(Halt::TooLarge);
        }
        let mut touched = vec![0; rows * size.cols()];
        let mut batches = Vec::new();
        for batch in patterns.chunks(64) {
            let sums: Vec<_> = batch.iter().map(|&pattern| vec![pattern]).collect();
            let mut signatures = Vec::with_capacity(touched.len());
            kernel.trace(&sums, rows, &mut |_, cells| {
                signatures.extend_from_slice(cells);
                poll()
            })?;
            touched
                .iter_mut()
                .zip(&signatures)
                .for_each(|(touched, signature)| *touched |= signature);
            batches.push(signatures);
        }
        let pressed: Vec<bool> =
            size.positions().take(touched.len()).map(|pos| base[pos]).collect();
        let fixed =
            pressed.iter().zip(&touched).filter(|&(&pressed, &touched)| pressed && touched == 0);
        let fixed_presses = fixed.count() as u64;
        let mut order: Vec<u32> =
            (0..touched.len() as u32).filter(|&cell| touched[cell as usize] != 0).collect();
        // Neighbours' signatures are often dependent, and neighbours' presses often alike.
        Rng::new(0).shuffle(&mut order);
        let unused = (0..order.len() as u32).collect();
        let dimension = patterns.len();
        let is_whole = rows == size.rows();
        Ok(Self { dimension, batches, pressed, order, unused, fixed_presses, is_whole })
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    /// At most this many more sets can be found.
    pub(super) fn sets_left(&self) -> usize {
        self.unused.len() / self.dimension
    }

    #[inline(always)]
    fn read(&self, cell: u32, signature: &mut [u64]) -> bool {
        let cell = self.order[cell as usize] as usize;
        signature.iter_mut().zip(&self.batches).for_each(|(word, batch)| *word = batch[cell]);
        self.pressed[cell]
    }

    /// Another set, with the sum of patterns that unpresses all of it. `None` if the unused cells
    /// hold no more.
    #[inline(always)]
    pub(super) fn next_set(&mut self, poll: Poll) -> Result<Option<Set>, Halt> {
        let mut echelon = Echelon::new(self.dimension);
        let mut signature = vec![0; self.batches.len()];
        let mut set = Vec::new();
        let mut passed = Vec::new();
        for (at, &cell) in self.unused.iter().enumerate() {
            if at % 64 == 63 {
                poll()?;
            }
            let pressed = self.read(cell, &mut signature);
            match echelon.add(&Span::of(&signature), pressed) {
                Added::Independent => set.push(cell),
                _ => passed.push(cell),
            }
            if set.len() == self.dimension {
                self.unused.drain(..=at);
                self.unused.extend(passed);
                return Ok(Some((set, echelon.solution())));
            }
        }
        Ok(None)
    }

    pub(super) fn columns(&self, cells: impl ExactSizeIterator<Item = u32>) -> Columns {
        let mut rows = vec![vec![0; cells.len().div_ceil(64)]; self.dimension + 1];
        let mut signature = vec![0; self.batches.len()];
        for (column, cell) in cells.enumerate() {
            if self.read(cell, &mut signature) {
                flip(&mut rows[self.dimension], column);
            }
            ones(&signature).for_each(|pattern| flip(&mut rows[pattern], column));
        }
        rows
    }
}
