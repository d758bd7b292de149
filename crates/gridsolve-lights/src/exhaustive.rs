//! The plain searches, against which the others are tested.
//!
//! On a plain board the first row's presses force all the others. So this tries every mask of the first
//! row, on rayon's threads, and chases the lights down from each. Under other rules it tries every set of
//! presses, and `level` tries every plan.

pub(crate) mod level;

use std::sync::Mutex;

use grid_core::row::bits;
use grid_core::{BitGrid, Pos, Run, Size, SolveError, lock};

use crate::bound::Bound;

use crate::{Board, Solution};

pub(crate) const NAME: &str = "exhaustive";
pub(crate) const WHY: &str = "it was asked for";
const MAX_CHOICES: usize = 24;
const MAX_ROW_STEPS: u64 = 1 << 32;
const LIMIT: &str = "a shorter side of 24 and 2^32 rows chased, or 24 cells under other rules";
const MASKS_PER_TASK: u32 = 1 << 10;

/// What one mask of choices comes to.
trait Trial: Sync {
    fn choices(&self) -> usize;
    /// The presses that the mask stands for, if they solve the board.
    fn solution(&self, mask: u32) -> Option<BitGrid>;
    /// The cells that the mask stands for, if every press toggles an even number of them.
    fn even_set(&self, mask: u32) -> Option<BitGrid>;
}

#[derive(Default)]
struct Found {
    best: Option<(u64, BitGrid)>,
    even_sets: u64,
    certificate: Option<BitGrid>,
}

pub(crate) enum Tried {
    All(Solution),
    /// It was stopped, with this best plan. It has not counted the nullity.
    Some(Option<BitGrid>),
}

pub(crate) fn solve(board: &Board, run: &Run) -> Result<Tried, SolveError> {
    let changes = board.changes();
    let trial = if board.is_plain() { FirstRows::of(&changes) } else { PressSets::of(board) };
    let trial = trial.ok_or(SolveError::TooLarge { limit: LIMIT })?;

    let masks = 1u32 << trial.choices();
    let found = Mutex::new(Found::default());
    let tasks = masks.div_ceil(MASKS_PER_TASK) as usize;
    let finished = run.tasks(
        tasks,
        tasks > 8,
        || (),
        |(), task| {
            let first = task as u32 * MASKS_PER_TASK;
            for mask in first..masks.min(first + MASKS_PER_TASK) {
                if let Some(plan) = trial.solution(mask) {
                    keep_least(&mut lock(&found).best, (plan.count_ones(), plan));
                }
                if let Some(cells) = trial.even_set(mask) {
                    let mut found = lock(&found);
                    found.even_sets += 1;
                    if cells.ones().filter(|&pos| changes[pos]).count() % 2 == 1 {
                        keep_least(&mut found.certificate, cells);
                    }
                }
            }
            if let Some(&(presses, _)) = lock(&found).best.as_ref() {
                run.report(presses, board.least_presses(), false);
            }
            if task + 1 == tasks { Ok(()) } else { run.check() }
        },
    );

    let Found { best, even_sets, certificate } = std::mem::take(&mut *lock(&found));
    if finished.is_err() {
        return Ok(Tried::Some(best.map(|(_, plan)| plan)));
    }
    let nullity = even_sets.ilog2() as usize;
    Ok(Tried::All(match (best, certificate) {
        (Some((_, plan)), _) => Solution::new(nullity, plan, Bound::ALL_MET),
        (None, cells) => Solution::unsolvable(nullity, cells.expect("the Fredholm alternative")),
    }))
}

fn keep_least<T: Ord>(least: &mut Option<T>, new: T) {
    if least.as_ref().is_none_or(|least| new < *least) {
        *least = Some(new);
    }
}

/// A plain board, turned so that its rows are the shorter side.
struct FirstRows {
    size: Size,
    transposed: bool,
    lit: Vec<u64>,
    dark: Vec<u64>,
}

impl FirstRows {
    fn of(changes: &BitGrid) -> Option<Box<dyn Trial>> {
        let transposed = changes.size().cols() > changes.size().rows();
        let size = if transposed { changes.size().transposed() } else { changes.size() };
        if size.cols() > MAX_CHOICES || (size.rows() as u64) << size.cols() > MAX_ROW_STEPS {
            return None;
        }
        let lit = if transposed { changes.transposed() } else { changes.clone() }.words().to_vec();
        Some(Box::new(Self { size, transposed, dark: vec![0; lit.len()], lit }))
    }

    /// Under each light that is still on, the next row must be pressed.
    fn chase(&self, lights: &[u64], mask: u32) -> Option<BitGrid> {
        let all = (1 << self.size.cols()) - 1;
        let step = |(above, row): (u64, u64), lit: &u64| {
            (row, (lit ^ above ^ row ^ row << 1 ^ row >> 1) & all)
        };
        let start = (0, u64::from(mask));
        (lights.iter().fold(start, step).1 == 0).then(|| {
            let rows = lights.iter().scan(start, |pair, lit| {
                *pair = step(*pair, lit);
                Some(pair.0)
            });
            let grid = BitGrid::from_words(self.size, rows.collect());
            if self.transposed { grid.transposed() } else { grid }
        })
    }
}

impl Trial for FirstRows {
    fn choices(&self) -> usize {
        self.size.cols()
    }

    fn solution(&self, mask: u32) -> Option<BitGrid> {
        self.chase(&self.lit, mask)
    }

    fn even_set(&self, mask: u32) -> Option<BitGrid> {
        self.chase(&self.dark, mask)
    }
}

/// Any board, with a bit for each cell that is no hole.
struct PressSets {
    size: Size,
    cells: Vec<Pos>,
    toggles: Vec<u32>,
    changes: u32,
}

impl PressSets {
    fn of(board: &Board) -> Option<Box<dyn Trial>> {
        let size = board.size();
        let cells: Vec<Pos> =
            size.positions().filter(|&p| !board.is_hole(p)).take(MAX_CHOICES + 1).collect();
        if cells.len() > MAX_CHOICES {
            return None;
        }
        let mask = |test: &dyn Fn(Pos) -> bool| {
            cells.iter().rev().fold(0, |m, &p| m << 1 | u32::from(test(p)))
        };
        let lands = |from: usize, step: i32, to: usize, side: usize| {
            let miss = from as i32 + step - to as i32;
            miss == 0 || (board.rules().wrap() && miss % side as i32 == 0)
        };
        let toggles = |press: Pos, cell: Pos| match board.rules().press().offsets() {
            None => press.row == cell.row || press.col == cell.col,
            Some(offsets) => offsets.iter().any(|&(down, right)| {
                lands(press.row, down, cell.row, size.rows())
                    && lands(press.col, right, cell.col, size.cols())
            }),
        };
        let toggles = cells.iter().map(|&press| mask(&|cell| toggles(press, cell))).collect();
        let changes = board.changes();
        Some(Box::new(Self { size, toggles, changes: mask(&|cell| changes[cell]), cells }))
    }

    fn grid(&self, mask: u32) -> BitGrid {
        let mut grid = BitGrid::new(self.size);
        bits(mask.into()).for_each(|cell| grid.set(self.cells[cell], true));
        grid
    }
}

impl Trial for PressSets {
    fn choices(&self) -> usize {
        self.cells.len()
    }

    fn solution(&self, mask: u32) -> Option<BitGrid> {
        let toggled = bits(mask.into()).fold(0, |toggled, press| toggled ^ self.toggles[press]);
        (toggled == self.changes).then(|| self.grid(mask))
    }

    fn even_set(&self, mask: u32) -> Option<BitGrid> {
        let is_even = |toggled: &u32| (toggled & mask).count_ones().is_multiple_of(2);
        self.toggles.iter().all(is_even).then(|| self.grid(mask))
    }
}
