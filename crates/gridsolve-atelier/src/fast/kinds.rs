//! The kinds of cell that an input has. Where they are few, `crossing` works out each only once.

use super::shapes::{Cells, Shape};

/// The most rows of a group, unless one cell has more kinds.
const GROUP_ROWS: usize = 100;

/// The different cells, and which of them each shape has.
pub(super) struct Kinds {
    /// Each as a shape of its own.
    pub(super) all: Vec<Cells>,
    pub(super) of_shapes: Vec<[u8; 16]>,
}

impl Kinds {
    pub(super) fn new(shapes: &[Shape]) -> Self {
        let mut all: Vec<Cells> = Vec::new();
        let mut number = |cells: &Cells, cell: usize| {
            let kind =
                Cells { effects: [cells.effects[cell]; 16], weights: [cells.weights[cell]; 16] };
            all.iter().position(|&known| known == kind).unwrap_or_else(|| {
                all.push(kind);
                all.len() - 1
            }) as u8
        };
        let of_shapes = shapes
            .iter()
            .map(|shape| std::array::from_fn(|cell| number(&shape.cells, cell)))
            .collect();
        Self { all, of_shapes }
    }

    pub(super) fn cells_per_group(&self) -> usize {
        GROUP_ROWS.checked_ilog(self.all.len()).unwrap_or(16).max(1) as usize
    }

    /// About how many placements a scan would score in the time that `count` candidates take here,
    /// for each lane of first placements.
    pub(super) fn work(&self, count: usize) -> u64 {
        (count * (2 + 12 / self.cells_per_group()) / 64 + self.all.len() + 8) as u64
    }
}
