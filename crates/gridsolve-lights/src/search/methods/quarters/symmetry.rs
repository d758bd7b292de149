//! The turns and mirrors that take each solution of a part to another.

use grid_core::row::bit;
use grid_core::{BitGrid, Pos, Size};

use crate::algebra::kernel::Kernel;
use crate::context::Context;
use crate::halt::{Halt, Poll};
use crate::problem::basis::{Index, dot, products, sum_of};
use crate::problem::plan::button;
use crate::problem::tariff::{Tariff, cost_of};
use crate::problem::terms::{Terms, quarter_of, trace};

/// Larger boards are not checked.
const MAX_CELLS: usize = 1 << 18;

/// A solution's image presses each cell if the solution presses that cell's source.
pub(super) struct Symmetry {
    /// For each quarter, that of its cells' sources.
    pub(super) sources: [usize; 4],
    /// Bit `i` of the image is the dot product with `signatures[i]`, plus bit `i` of `flips`.
    signatures: Vec<Index>,
    flips: Index,
}

impl Symmetry {
    pub(super) fn identity(dimension: usize) -> Self {
        let signatures = (0..dimension).map(|bit| 1 << bit).collect();
        Self { sources: [0, 1, 2, 3], signatures, flips: 0 }
    }

    /// A symmetry saves nothing until a quarter has more than one block.
    pub(super) fn worth_using(
        kernel: &dyn Kernel,
        plan: &BitGrid,
        terms: &Terms,
        tariff: Option<&Tariff>,
        context: Context,
        poll: Poll,
    ) -> Result<Vec<Self>, Halt> {
        if terms.dimension() > 2 * context.thresholds.unlabelled + 4 {
            return Self::all(kernel, plan, terms, tariff, poll);
        }
        Ok(vec![Self::identity(terms.dimension())])
    }

    /// All of them, the identity first. `terms` were traced from `plan`.
    pub(super) fn all(
        kernel: &dyn Kernel,
        plan: &BitGrid,
        terms: &Terms,
        tariff: Option<&Tariff>,
        poll: Poll,
    ) -> Result<Vec<Self>, Halt> {
        let size = kernel.size();
        let mut all = vec![Self::identity(terms.dimension())];
        if size.cells() > MAX_CELLS || size.rows().min(size.cols()) < 2 {
            return Ok(all);
        }
        let sums: Vec<_> = (0..kernel.nullity()).map(|pattern| vec![pattern]).collect();
        let mut cells = Vec::new();
        trace(kernel, &sums, poll, |row, col, signature| {
            cells.push(terms.restated(signature, signature != 0 && bit(plan.row(row), col)));
            Ok(())
        })?;
        let moves = if size.rows() == size.cols() { 8 } else { 4 };
        all.extend(
            (1..moves).filter_map(|number| Self::check(&cells, size, terms, tariff, number)),
        );
        Ok(all)
    }

    /// `cells` has each cell's signature, and whether index 0 presses it. The bits of `number` say
    /// whether to mirror the rows, to mirror the columns, and to exchange the two.
    fn check(
        cells: &[(Index, bool)],
        size: Size,
        terms: &Terms,
        tariff: Option<&Tariff>,
        number: u8,
    ) -> Option<Self> {
        let source = |Pos { row, col }| {
            let row = if number & 1 == 0 { row } else { size.rows() - 1 - row };
            let col = if number & 2 == 0 { col } else { size.cols() - 1 - col };
            if number & 4 == 0 { Pos::new(row, col) } else { Pos::new(col, row) }
        };
        let cell = |pos: Pos| cells[pos.row * size.cols() + pos.col];
        let sources = [0, 1, 2, 3].map(|at| quarter_of(source(Pos::new(at / 2, at % 2))));
        let mut symmetry = Self { sources, signatures: Vec::new(), flips: 0 };
        for bit in 0..terms.dimension() {
            let leading = size.positions().find(|&pos| cell(pos) == (1 << bit, false))?;
            let (signature, flip) = cell(source(leading));
            symmetry.signatures.push(signature);
            symmetry.flips |= Index::from(flip) << bit;
        }
        // A cell that no pattern presses may be a spare one, which has no price.
        let cost = |pos| (cell(pos).0 != 0).then(|| cost_of(tariff, button(pos, size)));
        let is_kept = |pos: Pos| {
            let (signature, flip) = symmetry.pull_back(cell(pos).0);
            cell(source(pos)) == (signature, flip ^ cell(pos).1) && cost(source(pos)) == cost(pos)
        };
        size.positions().all(is_kept).then_some(symmetry)
    }

    pub(super) fn image(&self, index: Index) -> Index {
        products(&self.signatures, index) ^ self.flips
    }

    /// The image's product with `signature` is the solution's product with this one, plus the flip.
    pub(super) fn pull_back(&self, signature: Index) -> (Index, bool) {
        (sum_of(&self.signatures, signature), dot(signature, self.flips))
    }
}
