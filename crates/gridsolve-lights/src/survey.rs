//! What is true of every board under a level's rules.

mod count;
pub(crate) mod depth_table;
mod sums;

pub use count::BoardCount;
use depth_table::DepthTable;
use grid_core::{Options, Run, SolveError};

use crate::algebra::level::Algebra;
use crate::algebra::usable::Twin;
use crate::{Board, Goal, Level, halt, quiet_patterns, solve_any};

/// The most numbers in all quiet patterns together.
const MOST_NUMBERS: usize = 1 << 26;
/// The most buttons whose plans are counted by their presses.
const MOST_SUMMED: usize = 10_000;

/// What is true of every board under some rules. A count is its primes with their exponents.
///
/// With the feature `serde`, it is saved as `gridsolve survey --json` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The number of lights.
    pub lights: usize,
    /// The number of buttons.
    pub buttons: usize,
    /// How many boards can be solved.
    pub solvable: Vec<(u8, u64)>,
    /// How many plans each of those has.
    pub solutions: Vec<(u8, u64)>,
    /// With a prime number of colours K, there are K^nullity plans that change nothing.
    pub nullity: Option<usize>,
    /// Plans that change nothing, and that generate all such plans; `None` if they have over 2^26
    /// numbers.
    pub quiet_patterns: Option<Vec<Vec<u8>>>,
    /// How many boards need exactly 0, 1, 2, … presses; `None` if that would not fit the
    /// memory, or the search was stopped. It takes four bytes for each board, unless every board has one plan
    /// and there are up to 10,000 buttons.
    pub depths: Option<Vec<BoardCount>>,
    /// A level that needs the most presses, where there are depths.
    pub hardest: Option<Level>,
    /// The quiet patterns are saved in its shape.
    #[cfg(feature = "serde")]
    pub(crate) like: Option<Level>,
}

impl Board {
    /// Like [`Level::survey`], at any size. A plain board of 10,000×10,000 takes moments.
    ///
    /// # Errors
    /// As for [`solve_with`](crate::solve_with).
    pub fn survey(&self, options: &Options) -> Result<Survey, SolveError> {
        let size = self.size();
        let lights = size.cells() - self.holes().map_or(0, |holes| holes.count_ones() as usize);
        let level = || Level::try_from(self).ok();
        if let Some(level) = (lights <= MOST_SUMMED).then(level).flatten() {
            return level.survey(options);
        }
        let nullity = if self.is_plain() {
            crate::nullity(size)
        } else {
            solve_any(self, options)?.nullity()
        };
        let fits = nullity * lights <= MOST_NUMBERS && size.cells() <= Level::MAX_CELLS;
        let like = (fits && nullity > 0).then(level).flatten();
        let patterns =
            |like: &Level| quiet_patterns(self).map(|bits| like.values_of(&bits)).collect();
        let power =
            |exponent: usize| Vec::from_iter((exponent > 0).then_some((2, exponent as u64)));
        Ok(Survey {
            lights,
            buttons: lights,
            solvable: power(lights - nullity),
            solutions: power(nullity),
            nullity: Some(nullity),
            quiet_patterns: if nullity == 0 {
                Some(Vec::new())
            } else {
                like.as_ref().map(patterns)
            },
            depths: None,
            hardest: None,
            #[cfg(feature = "serde")]
            like,
        })
    }
}

impl Level {
    /// Surveys the level's shape and rules; its own lights do not matter.
    ///
    /// ```
    /// use gridsolve_lights::{Board, Level, Options};
    ///
    /// let board: Board = "0000\n0000\n0000\n0000".parse()?;
    /// let survey = Level::try_from(&board)?.survey(&Options::new())?;
    /// assert_eq!((survey.solvable, survey.solutions), (vec![(2, 12)], vec![(2, 4)]));
    /// assert_eq!(survey.depths.unwrap().len() - 1, 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Level::solve_with`], and [`SolveError::Unsupported`] if the level has costs or limits.
    pub fn survey(&self, options: &Options) -> Result<Survey, SolveError> {
        if self.is_priced() {
            let why = "a survey counts presses, and takes no `costs` or `limits`; remove them from the level";
            return Err(SolveError::Unsupported { why });
        }
        let run = Run::new(options);
        let ring = self.ring();
        let algebra = Algebra::new(self, &run)?;
        // Under the uniform goal, ending on another colour gives either more plans or more boards.
        let endings = if *self.goal() == Goal::Uniform && !self.lights.is_empty() {
            self.colours()
        } else {
            1
        };
        let reached = (0..endings)
            .filter(|&colour| algebra.solve(vec![colour; self.lights.len()]).is_some())
            .count() as u8;
        let mut solvable = Vec::new();
        let mut solutions = Vec::new();
        for (prime, _) in ring.prime_powers() {
            let exponent = |number: u8| {
                (1..)
                    .take_while(|&exponent| u32::from(number) % u32::from(prime).pow(exponent) == 0)
                    .count() as u64
            };
            let plans = algebra.orders().chain([reached]).map(exponent).sum();
            solutions.push((prime, plans));
            solvable.push((
                prime,
                self.buttons() as u64 * exponent(self.colours()) + exponent(endings) - plans,
            ));
        }
        [&mut solvable, &mut solutions]
            .into_iter()
            .for_each(|count| count.retain(|power| power.1 > 0));

        let fits = algebra.orders().count().saturating_mul(self.buttons()) <= MOST_NUMBERS;
        let quiet_patterns = fits.then(|| algebra.kernel(&run).ok()).flatten().map(|kernel| {
            let of_twin = |twin: &Twin| twin.difference(ring, self.buttons());
            (0..kernel.len())
                .map(|row| kernel.dense_row(row, self.buttons()))
                .chain(algebra.twins.iter().map(of_twin))
                .collect()
        });

        let deepest = if solutions.is_empty() && self.buttons() <= MOST_SUMMED {
            // A board's one plan is its shortest.
            let counts = sums::counts(self.buttons(), self.colours(), endings, &run).ok();
            counts.map(|counts| (counts, vec![self.colours() - 1; self.buttons()]))
        } else {
            self.all_boards(&algebra, &run).and_then(|boards| by_depth(&boards, &run))
        };
        let (depths, hardest_plan) = deepest.unzip();
        Ok(Survey {
            lights: self.lights.len(),
            buttons: self.buttons(),
            solvable,
            solutions,
            nullity: self.nullity(algebra.orders().count()),
            quiet_patterns,
            depths: depths.map(|all| all.into_iter().map(BoardCount).collect()),
            hardest: hardest_plan.map(|plan| self.solved_by(&plan, 0)),
            #[cfg(feature = "serde")]
            like: Some(self.clone()),
        })
    }

    pub(crate) fn all_boards(&self, algebra: &Algebra, run: &Run) -> Option<DepthTable> {
        DepthTable::count(self, algebra, run)?;
        let poll = |share| {
            run.expect_proof(Some(share));
            run.report(0, 0, false);
            halt::check(run)
        };
        let boards = DepthTable::new(self, algebra.ring, &poll).ok();
        run.expect_proof(None);
        boards
    }
}

/// How many boards have each depth, and the plan of the first that has the greatest.
fn by_depth(boards: &DepthTable, run: &Run) -> Option<(Vec<String>, Vec<u8>)> {
    const BOARDS_PER_POLL: usize = 1 << 22;
    let mut counts: Vec<u64> = Vec::new();
    let mut deepest = 0;
    for (board, depth) in boards.depths().enumerate() {
        if depth >= counts.len() {
            deepest = board;
            counts.resize(depth + 1, 0);
        }
        counts[depth] += 1;
        if (board + 1).is_multiple_of(BOARDS_PER_POLL) {
            run.check().ok()?;
        }
    }
    Some((counts.iter().map(u64::to_string).collect(), boards.plan(deepest)))
}
