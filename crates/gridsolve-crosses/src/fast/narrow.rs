//! Centres on a board whose rows are single words: each size's are the last one's, eroded.

use grid_core::BitGrid;

use super::Centres;

pub(super) struct Narrow {
    rows: usize,
    /// A word a row, for one size after another.
    centres: Vec<u64>,
}

impl Narrow {
    pub(super) fn new(board: &BitGrid) -> Self {
        let open = board.words();
        let rows = board.size().rows();
        let mut centres = Vec::with_capacity(rows * (rows.min(board.size().cols()) / 2 + 2));
        centres.extend_from_slice(open);
        for size in 1.. {
            let start = centres.len() - rows;
            if centres[start..].iter().all(|&word| word == 0) {
                centres.truncate(start);
                break;
            }
            centres.resize(start + 2 * rows, 0);
            let (smaller, larger) = centres[start..].split_at_mut(rows);
            for row in size..rows.saturating_sub(size) {
                let tips =
                    open[row - size] & open[row + size] & open[row] << size & open[row] >> size;
                larger[row] = smaller[row] & tips;
            }
        }
        Self { rows, centres }
    }
}

impl Centres for Narrow {
    fn sizes(&self) -> usize {
        self.centres.len() / self.rows
    }

    fn extremes(&self, size: usize, mut visit: impl FnMut(usize, usize, usize)) {
        for (row, &word) in self.centres[size * self.rows..][..self.rows].iter().enumerate() {
            if word != 0 {
                visit(row, word.trailing_zeros() as usize, word.ilog2() as usize);
            }
        }
    }
}
