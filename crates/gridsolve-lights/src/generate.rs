//! Seeded boards, under any holes and rules.

pub(crate) mod climb;
pub(crate) mod level;
pub(crate) mod pack;
pub(crate) mod symmetry;

use std::time::Duration;

use climb::{Climber, climb};
use grid_core::{BitGrid, Options, Pos, Rng, Run, SolveError, Stopped, families};

use crate::{Board, Solution, solve_any, solve_with};

/// In about the nanoseconds that the solves take.
const CLIMBING_BUDGET: u64 = 1 << 29;

families! {
    /// Random among the boards that can be solved.
    Solvable = "solvable",
    /// Each light is on half of the time.
    Random = "random",
    /// Random among the boards that cannot be solved.
    Unsolvable = "unsolvable",
    /// Every light is off.
    Dark = "dark",
    /// Every light is on.
    AllLit = "all-lit",
    /// One light is on.
    OneLight = "one-light",
    /// A few presses away from the goal: at most as many as the shorter side.
    Scrambled = "scrambled",
    /// Nearly every cell has been pressed, for the largest answers.
    Heavy = "heavy",
}

/// Why no board was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// An unsolvable board was asked for, and there is none.
    #[error("every board of this size, holes and rules can be solved")]
    AlwaysSolvable,
    /// No board was found whose minimum is proven to be the number asked for.
    #[error(
        "found no board whose answer is exactly {wanted}; the highest that was proven is {most}"
    )]
    NotFound {
        /// The number asked for.
        wanted: u64,
        /// The highest proven minimum that the search met.
        most: u64,
    },
    /// A survey of all boards shows that none needs so many presses.
    #[error("no board under these rules needs {wanted} presses; the hardest needs {most}")]
    TooHard {
        /// The number asked for.
        wanted: u64,
        /// What the hardest board needs.
        most: u64,
    },
    /// The level could not be solved.
    #[error(transparent)]
    Solve(SolveError),
    /// The time was up, or the cancel flag was set.
    #[error("stopped before a board was found")]
    Stopped(#[from] Stopped),
}

impl From<SolveError> for GenerateError {
    fn from(error: SolveError) -> Self {
        if error == SolveError::Stopped { Stopped.into() } else { Self::Solve(error) }
    }
}

/// Makes a board with the size, holes and rules of `like`, whose own lights do not matter. The same
/// arguments give the same board on every platform.
///
/// # Errors
/// [`GenerateError::AlwaysSolvable`] for [`Family::Unsolvable`] where the nullity is 0.
pub fn generate(family: Family, like: &Board, seed: u64) -> Result<Board, GenerateError> {
    let rng = &mut Rng::new(seed);
    let size = like.size();
    let lit = |lights: BitGrid| with_lights(like, &lights);
    let scattered = |count: usize, rng: &mut Rng| {
        let mut cells = BitGrid::new(size);
        (0..count).for_each(|_| {
            cells.set(Pos::new(rng.below(size.rows()), rng.below(size.cols())), true)
        });
        cells
    };
    Ok(match family {
        Family::Solvable => pressed(like, &rng.grid(size)),
        Family::Random => lit(rng.grid(size)),
        Family::Dark => lit(BitGrid::new(size)),
        Family::AllLit => lit(BitGrid::filled(size)),
        Family::OneLight => lit(with_more(like, &BitGrid::new(size), 1, rng)),
        Family::Scrambled => {
            pressed(like, &scattered(rng.range(1..=size.rows().min(size.cols())), rng))
        }
        Family::Heavy => {
            let mut presses = BitGrid::filled(size);
            presses ^= &scattered(rng.range(0..=size.cells() / 16), rng);
            pressed(like, &presses)
        }
        // At least half of all boards are unsolvable, if any is.
        Family::Unsolvable => loop {
            let board = lit(rng.grid(size));
            match solve_any(&board, &Options::new()) {
                Ok(solution) if solution.plan().is_none() => break board,
                Ok(solution) if solution.nullity() > 0 => {}
                _ => return Err(GenerateError::AlwaysSolvable),
            }
        },
    })
}

/// Makes a board like `like` whose fewest presses are proven to be exactly `presses`. The same
/// arguments give the same board on every platform.
///
/// It solves up to some 60,000 boards, and fewer where each takes long.
///
/// # Errors
/// [`GenerateError::NotFound`] if the search meets no such board.
pub fn generate_with_presses(
    like: &Board,
    presses: u64,
    seed: u64,
) -> Result<Board, GenerateError> {
    generate_with_presses_under(like, presses, seed, &Options::new())
}

/// Like [`generate_with_presses`], with a choice of threads, memory and stopping.
///
/// # Errors
/// As for [`generate_with_presses`], and [`GenerateError::Stopped`].
pub fn generate_with_presses_under(
    like: &Board,
    presses: u64,
    seed: u64,
    options: &Options,
) -> Result<Board, GenerateError> {
    let run = Run::new(options);
    let rng = &mut Rng::new(seed);
    let options = run.inner_options().effort(Duration::ZERO);
    let mut plan = BitGrid::new(like.size());
    climb(
        &mut BoardClimber { like, run: &run, options, budget: CLIMBING_BUDGET },
        &mut plan,
        presses,
        rng,
    )?;
    let mut surplus: Vec<Pos> = plan.ones().collect();
    rng.shuffle(&mut surplus);
    surplus[presses as usize..].iter().for_each(|&pos| plan.toggle(pos));
    Ok(pressed(like, &plan))
}

struct BoardClimber<'a> {
    like: &'a Board,
    run: &'a Run<'a>,
    options: Options,
    budget: u64,
}

impl Climber for BoardClimber<'_> {
    type Plan = BitGrid;

    fn cost(&self, plan: &BitGrid) -> u64 {
        plan.count_ones()
    }

    fn takes_turn(&mut self) -> Result<bool, GenerateError> {
        self.run.check()?;
        Ok(self.budget > 0)
    }

    fn solve_with_more(
        &mut self,
        plan: &BitGrid,
        more: u64,
        rng: &mut Rng,
    ) -> Result<Option<BitGrid>, GenerateError> {
        let board = pressed(self.like, &with_more(self.like, plan, more, rng));
        let solution = solve_with(&board, &self.options).ok();
        self.run.check()?;
        let Some(solution) = solution.filter(Solution::is_least) else { return Ok(None) };
        let on_algebra = 8192 + 64 * board.size().cells() as u64;
        let on_search = 32 << (solution.nullity().min(52) / 2);
        self.budget = self.budget.saturating_sub(on_algebra + on_search);
        Ok(solution.into_plan())
    }
}

fn with_lights(like: &Board, lights: &BitGrid) -> Board {
    let mut board = like.clone();
    board.lit = like.without_holes(lights);
    board
}

/// The goal, after these presses.
fn pressed(like: &Board, presses: &BitGrid) -> Board {
    let dark = BitGrid::new(like.size());
    let mut board = with_lights(like, like.rules().target().unwrap_or(&dark));
    board.press_all(&like.without_holes(presses));
    board
}

/// `cells` with `count` more, or with all there are, chosen evenly among those that are no hole.
fn with_more(like: &Board, cells: &BitGrid, mut count: u64, rng: &mut Rng) -> BitGrid {
    let holes = like.holes().map_or(0, BitGrid::count_ones);
    let mut left = like.size().cells() - (holes + cells.count_ones()) as usize;
    BitGrid::from_fn(like.size(), |pos| {
        if cells[pos] || like.is_hole(pos) {
            return cells[pos];
        }
        let taken = (rng.below(left) as u64) < count;
        left -= 1;
        count -= u64::from(taken);
        taken
    })
}
