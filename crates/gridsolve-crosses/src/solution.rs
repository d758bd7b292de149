//! Crosses and solutions.

use grid_core::{Pos, Status};

/// A centre with four arms of `size` cells each.
///
/// ```
/// use gridsolve_crosses::{Cross, Pos};
///
/// // .#.
/// // ###
/// // .#.
/// let cross = Cross::new(Pos::new(1, 1), 1);
/// assert_eq!(cross.area(), 5);
/// assert!(cross.covers(Pos::new(0, 1)) && !cross.covers(Pos::new(0, 0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cross {
    /// The middle cell.
    pub centre: Pos,
    /// The length of each arm; 0 makes a single cell.
    pub size: usize,
}

impl Cross {
    /// A cross; [`Board::replay`](crate::Board::replay) says whether it fits a board.
    pub const fn new(centre: Pos, size: usize) -> Self {
        Self { centre, size }
    }

    /// The number of cells, `4 * size + 1`.
    pub const fn area(&self) -> u64 {
        (self.size as u64).saturating_mul(4).saturating_add(1)
    }

    /// Whether `pos` is one of the cells.
    pub const fn covers(&self, pos: Pos) -> bool {
        let down = pos.row.abs_diff(self.centre.row);
        let across = pos.col.abs_diff(self.centre.col);
        (down == 0 && across <= self.size) || (across == 0 && down <= self.size)
    }
}

/// A plan, its product, and how much is proven about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    plan: Option<[Cross; 2]>,
    bound: u64,
}

impl Solution {
    /// `open_bound` is what the unsearched plans could reach, if the search was stopped.
    pub(crate) fn new(mut plan: Option<[Cross; 2]>, open_bound: Option<u64>) -> Self {
        if let Some([first, second]) = &mut plan
            && first.size < second.size
        {
            std::mem::swap(first, second);
        }
        let answer = product(plan);
        Self { plan, bound: open_bound.map_or(answer, |bound| bound.max(answer + 1)) }
    }

    /// The product of the two areas, or 0 when two crosses do not fit.
    pub fn answer(&self) -> u64 {
        product(self.plan)
    }

    /// The crosses, larger first, or `None` when the board has fewer than two open cells.
    ///
    /// Each method's optimal plan is the same on every run, at any thread count and on any processor.
    /// Where several plans are best, the two methods may choose different ones.
    pub fn plan(&self) -> Option<&[Cross; 2]> {
        self.plan.as_ref()
    }

    /// How much is proven. [`Status::Impossible`] means that two crosses do not fit.
    pub fn status(&self) -> Status {
        match self.plan {
            None => Status::Impossible,
            Some(_) if self.is_optimal() => Status::Proven,
            Some(_) => Status::Unproven,
        }
    }

    /// Whether the search ran to its end, so that no plan scores more.
    pub fn is_optimal(&self) -> bool {
        self.answer() == self.bound
    }

    /// No plan scores more than this. It equals the answer exactly when the plan is optimal.
    pub fn bound(&self) -> u64 {
        self.bound
    }
}

pub(crate) fn product(plan: Option<[Cross; 2]>) -> u64 {
    plan.map_or(0, |[first, second]| first.area() * second.area())
}
