//! Decides whether crosses of two given sizes fit together, in a few sweeps down the rows.

use grid_core::Pos;

use super::Centres;
use crate::Cross;

/// The leftmost and rightmost of some centres. With none, they lie so that no gap is wide enough.
#[derive(Clone, Copy)]
struct Span {
    left: i32,
    right: i32,
}

const NONE: Span = Span { left: 1 << 20, right: -(1 << 20) };

/// The outermost centres for one size, in each row from the first that has any to the last.
pub(super) struct Outline {
    size: usize,
    first_row: usize,
    /// Each row's span, and the span of that row with all above it.
    rows: Vec<[Span; 2]>,
}

impl Outline {
    pub(super) fn with_capacity(rows: usize) -> Self {
        Self { size: usize::MAX, first_row: 0, rows: Vec::with_capacity(rows) }
    }

    pub(super) fn trace(&mut self, centres: &impl Centres, size: usize) {
        if self.size == size {
            return;
        }
        self.size = size;
        self.rows.clear();
        let mut so_far = NONE;
        centres.extremes(
            size,
            #[inline(always)]
            |row, left, right| {
                if self.rows.is_empty() {
                    self.first_row = row;
                }
                while self.first_row + self.rows.len() < row {
                    self.rows.push([NONE, so_far]);
                }
                let span = Span { left: left as i32, right: right as i32 };
                so_far =
                    Span { left: so_far.left.min(span.left), right: so_far.right.max(span.right) };
                self.rows.push([span, so_far]);
            },
        );
    }

    /// Two disjoint crosses, one of each size.
    pub(super) fn pair_with(&self, other: &Self) -> Option<[Cross; 2]> {
        let a = self.size.max(other.size);
        let b = self.size.min(other.size);
        // Crosses are disjoint exactly when their centres are at least one of these apart.
        let gaps = [(a + b + 1, 0), (0, a + b + 1), (b + 1, b + 1), (a + 1, 1), (1, a + 1)];
        gaps.into_iter().find_map(|(down, across)| {
            self.above(other, down, across as i32)
                .or_else(|| other.above(self, down, across as i32))
        })
    }

    /// A cross of ours, and one of `lower` at least `down` rows below and `across` columns aside.
    #[inline(always)]
    fn above(&self, lower: &Self, down: usize, across: i32) -> Option<[Cross; 2]> {
        let last = self.rows.len().checked_sub(1)?;
        let start = (self.first_row + down).max(lower.first_row);
        let below = lower.rows.get(start - lower.first_row..)?;
        let (at, upper_col, lower_col) = below.iter().enumerate().find_map(|(at, [span, _])| {
            let [_, upper] = self.rows[(start + at - down - self.first_row).min(last)];
            if span.right - upper.left >= across {
                Some((at, upper.left, span.right))
            } else {
                (upper.right - span.left >= across).then_some((at, upper.right, span.left))
            }
        })?;
        let upper =
            self.rows.iter().position(|[s, _]| s.left == upper_col || s.right == upper_col)?;
        Some([
            Cross::new(Pos::new(self.first_row + upper, upper_col as usize), self.size),
            Cross::new(Pos::new(start + at, lower_col as usize), lower.size),
        ])
    }
}
