//! All that the minimiser knows about a puzzle.

use grid_core::{BitGrid, Size, Stopped};

/// The quiet patterns, as a numbered basis. A list of its numbers stands for the sum of those.
///
/// A pattern has a cell for each button. Any wiring may be laid out in rows, and ties go to the plan
/// that is least when read row by row. The layout is also a hint, which is measured and never
/// trusted: the quarters pay where buttons stand as they do on a board.
pub(crate) trait Kernel: Send + Sync {
    fn size(&self) -> Size;

    fn nullity(&self) -> usize;

    fn spread(&self) -> Spread;

    fn pattern(&self, sum: &[usize]) -> BitGrid;

    /// Lays up to 64 patterns over each other, and gives `visit` the first `rows` rows in turn. Bit
    /// `i` of a cell's signature says whether pattern `i` presses it.
    fn trace(&self, sums: &[Vec<usize>], rows: usize, visit: &mut Visit) -> Result<(), Stopped>;

    /// The plan with a quiet pattern added.
    fn changed(&self, plan: &BitGrid, sum: &[usize]) -> BitGrid {
        self.pattern(sum) ^ plan
    }
}

/// Takes a row's number and its cells' signatures.
pub(crate) type Visit<'a> = dyn FnMut(usize, &[u64]) -> Result<(), Stopped> + 'a;

/// A hint at how the basis patterns lie, which says what is worth looking for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spread {
    /// Each crosses all the others, and the cells may be too many to map.
    Entangled,
    /// They may fall into parts that share no cell.
    Regular,
    /// Most are local, and a few wide ones may join them all.
    Local,
}
