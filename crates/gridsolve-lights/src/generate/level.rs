//! Seeded levels.

use grid_core::{Options, Rng, Run};

use crate::algebra::level::Algebra;
use crate::{Family, GenerateError, Goal, Level};

impl Level {
    /// Makes a level with this one's shape and rules. The same arguments give the same level on
    /// every platform.
    ///
    /// # Errors
    /// [`GenerateError::AlwaysSolvable`] for [`Family::Unsolvable`] where there is no such board.
    pub fn generate(&self, family: Family, seed: u64) -> Result<Self, GenerateError> {
        let rng = &mut Rng::new(seed);
        let colours = usize::from(self.colours());
        let count = self.lights.len();
        let random = |count: usize, rng: &mut Rng| {
            (0..count).map(|_| rng.below(colours) as u8).collect::<Vec<_>>()
        };
        let lit = |lights| Self::under(self.rules.clone(), lights);
        let draw_until = |is_stuck: &dyn Fn(&Self) -> bool, rng: &mut Rng| {
            (0..64)
                .map(|_| lit(random(count, rng)))
                .find(is_stuck)
                .ok_or(GenerateError::AlwaysSolvable)
        };
        let within_limits = |plan: Vec<u8>| {
            let kept = |(button, times): (usize, u8)| times % (self.most_presses(button) + 1);
            plan.into_iter().enumerate().map(kept).collect::<Vec<_>>()
        };
        Ok(match family {
            Family::Solvable => {
                self.solved_by(&within_limits(random(self.buttons(), rng)), rng.below(colours))
            }
            Family::Random => lit(random(count, rng)),
            Family::Dark => lit(vec![0; count]),
            Family::AllLit => lit(vec![1; count]),
            Family::OneLight => {
                let chosen = rng.below(count);
                lit((0..count).map(|light| (light == chosen).into()).collect())
            }
            Family::Scrambled => {
                let more = rng.range(1..=self.buttons().isqrt().max(1)) as u64;
                self.solved_by(
                    &self.with_more(&vec![0; self.buttons()], more, rng),
                    rng.below(colours),
                )
            }
            Family::Heavy => {
                let plan: Vec<u8> = (0..self.buttons())
                    .map(|button| {
                        self.most_presses(button).saturating_sub(rng.chance(1, 16).into())
                    })
                    .collect();
                self.solved_by(&plan, rng.below(colours))
            }
            Family::Unsolvable if self.limits().is_some() => {
                draw_until(&|level| level.is_solvable() == Ok(false), rng)?
            }
            // At least half of all boards are unsolvable, if any is.
            Family::Unsolvable => {
                let options = Options::new();
                let algebra = Algebra::new(self, &Run::new(&options))?;
                if algebra.orders().count() == 0 && self.buttons() == count {
                    return Err(GenerateError::AlwaysSolvable);
                }
                let is_stuck = |level: &Self| {
                    level.changes(self.ring()).all(|changes| algebra.solve(changes).is_none())
                };
                draw_until(&is_stuck, rng)?
            }
        })
    }

    /// The level that `plan` solves. Under the uniform goal it ends on `colour`.
    pub(crate) fn solved_by(&self, plan: &[u8], colour: usize) -> Self {
        let ending = self.endings().nth(if *self.goal() == Goal::Uniform { colour } else { 0 });
        let mut level = Self::under(self.rules.clone(), ending.unwrap_or_default());
        let ring = self.ring();
        level.press_all(plan.iter().map(|&times| ring.negative(times).into()));
        level
    }

    /// `plan` with `more` presses, or with as many as there is room for.
    pub(crate) fn with_more(&self, plan: &[u8], more: u64, rng: &mut Rng) -> Vec<u8> {
        let mut plan = plan.to_vec();
        let mut open: Vec<usize> =
            (0..plan.len()).filter(|&button| plan[button] < self.most_presses(button)).collect();
        for _ in 0..more {
            let at = rng.below(open.len());
            let Some(&button) = open.get(at) else { break };
            plan[button] += 1;
            if plan[button] == self.most_presses(button) {
                open.swap_remove(at);
            }
        }
        plan
    }
}
