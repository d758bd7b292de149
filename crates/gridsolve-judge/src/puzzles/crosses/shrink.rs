//! Simpler boards.

use std::collections::HashSet;

use grid_core::{BitGrid, Pos, Size};

/// The grid without each row, each column, and each row and column together.
pub(super) fn smaller(grid: &BitGrid) -> Vec<BitGrid> {
    let each = |count: usize| (0..count).map(Some).chain([None]);
    let mut cuts: Vec<_> = each(grid.size().rows())
        .flat_map(|row| each(grid.size().cols()).map(move |col| (row, col)))
        .collect();
    // Both at once keeps a cross a cross, where one alone does not.
    cuts.sort_by_key(|&(row, col)| row.is_some() == col.is_some());
    let mut seen = HashSet::new();
    cuts.into_iter()
        .filter_map(|(row, col)| without(grid, row, col))
        .filter(|grid| seen.insert(grid.clone()))
        .collect()
}

fn without(grid: &BitGrid, row: Option<usize>, col: Option<usize>) -> Option<BitGrid> {
    let past = |cut: Option<usize>, at: usize| usize::from(cut.is_some_and(|cut| at >= cut));
    let size = Size::new(
        grid.size().rows() - past(row, usize::MAX),
        grid.size().cols() - past(col, usize::MAX),
    );
    Some(BitGrid::from_fn(size.ok()?, |p| {
        grid[Pos::new(p.row + past(row, p.row), p.col + past(col, p.col))]
    }))
}

/// The grid with all of it, each row and each cell cleared in turn.
pub(super) fn cleared(grid: &BitGrid) -> impl Iterator<Item = BitGrid> {
    let keeping = move |keep: &dyn Fn(Pos) -> bool| {
        BitGrid::from_fn(grid.size(), |pos| grid[pos] && keep(pos))
    };
    let rows = (0..grid.size().rows()).map(move |row| keeping(&|pos| pos.row != row));
    let cells = grid.size().positions().map(move |cell| keeping(&|pos| pos != cell));
    [keeping(&|_| false)].into_iter().chain(rows).chain(cells)
}
