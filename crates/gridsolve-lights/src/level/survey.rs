//! What is true of every board under a level's rules.

use grid_core::{Options, Run, SolveError};

use super::algebra::{Algebra, Twin};
use super::search::Boards;
use super::{Goal, Level};
use crate::halt;

/// The most numbers in all quiet patterns together.
const MOST_NUMBERS: usize = 1 << 26;

/// What is true of every board under some rules. A count is its primes with their exponents.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// How many boards can be solved.
    pub solvable: Vec<(u8, u64)>,
    /// How many plans each of those has.
    pub solutions: Vec<(u8, u64)>,
    /// Plans that change nothing, and that generate all such plans; `None` if they have over 2^26
    /// numbers.
    pub quiet_patterns: Option<Vec<Vec<u8>>>,
    /// How many boards need exactly 0, 1, 2, … presses; `None` if four bytes for each would not fit
    /// the memory, or the search was stopped.
    pub depths: Option<Vec<u64>>,
    /// A level that needs the most presses, where there are `depths`.
    pub hardest: Option<Level>,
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
    /// As for [`Level::solve_with`].
    pub fn survey(&self, options: &Options) -> Result<Survey, SolveError> {
        let run = Run::new(options);
        let ring = self.ring();
        let algebra = Algebra::new(self, ring, &run)?;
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

        let mut depths = None;
        let mut hardest = None;
        if let Some(boards) = self.all_boards(&algebra, &run) {
            let counts: &mut Vec<u64> = depths.insert(Vec::new());
            let mut deepest = 0;
            for (board, depth) in boards.depths().enumerate() {
                if depth >= counts.len() {
                    deepest = board;
                    counts.resize(depth + 1, 0);
                }
                counts[depth] += 1;
            }
            hardest = Some(self.solved_by(&boards.plan(deepest), 0));
        }
        Ok(Survey { solvable, solutions, quiet_patterns, depths, hardest })
    }

    pub(super) fn all_boards(&self, algebra: &Algebra, run: &Run) -> Option<Boards> {
        Boards::count(self, algebra, run)?;
        Boards::new(self, algebra.ring, &|| halt::check(run)).ok()
    }
}
