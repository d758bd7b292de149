//! A level's rules, played forwards. It calls no part of a search, so it can check them.

use grid_core::Pos;

use super::{Goal, Level};

/// Why a press, a plan or a certificate is wrong. Buttons count from 0, positions in messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelPlanError {
    /// There is not one number for each button, or for each light.
    #[error("it has {found} numbers, expected {expected}")]
    Length {
        /// How many it has.
        found: usize,
        /// How many buttons or lights there are.
        expected: usize,
    },
    /// There is no such button.
    #[error("there is no button {0}")]
    NoButton(usize),
    /// A button is pressed more often than it may be.
    #[error("button {button}, counting from 0, is pressed more often than its limit of {limit}")]
    OverLimit {
        /// The first such button.
        button: usize,
        /// Its limit.
        limit: u32,
    },
    /// The plan costs 2^63 or more.
    #[error("it costs too much to count")]
    TooCostly,
    /// The plan does not end on the goal.
    #[error("it leaves {wrong} of the lights wrong, the first at {first}")]
    Unsolved {
        /// How many lights are wrong; under the uniform goal, how many differ from the first.
        wrong: usize,
        /// The first of them.
        first: Pos,
    },
    /// This button changes the certificate's weighted sum.
    #[error("button {0}, counting from 0, changes its weighted sum")]
    ChangesSum(usize),
    /// Under the uniform goal, the weights must sum to 0.
    #[error("its weights do not sum to 0, so the sum may differ between the colours to end on")]
    WeightsSum,
    /// The weighted sum is already that of the goal, which proves nothing.
    #[error("its weighted sum need not change, which proves nothing")]
    SameSum,
}

impl Level {
    /// Presses one button. If that has a limit, one press fewer is left.
    ///
    /// # Errors
    /// If there is no such button, or it has no presses left.
    pub fn press(&mut self, button: usize) -> Result<(), LevelPlanError> {
        if button >= self.buttons() {
            return Err(LevelPlanError::NoButton(button));
        }
        self.use_up(button)?;
        self.press_times(button, 1);
        Ok(())
    }

    pub(crate) fn press_times(&mut self, button: usize, times: u32) {
        let colours = u32::from(self.colours());
        let mut lights = std::mem::take(&mut self.lights);
        self.moves(button).for_each(|(light, steps)| {
            let moved = u32::from(lights[light]) + times % colours * u32::from(steps);
            lights[light] = (moved % colours) as u8;
        });
        self.lights = lights;
    }

    /// Presses each button so often.
    pub(crate) fn press_all(&mut self, plan: impl Iterator<Item = u32>) {
        let Some(lines) = &self.rules.lines else {
            let pressed = plan.enumerate().filter(|&(_, times)| times > 0);
            return pressed.for_each(|(button, times)| self.press_times(button, times));
        };
        let ring = self.ring();
        let plan: Vec<u8> = plan.map(|times| (times % u32::from(self.colours())) as u8).collect();
        let moved = lines.spread(ring, &lines.sums(ring, &plan), &plan);
        ring.add_scaled(&mut self.lights, &moved, 1);
    }

    /// Whether the lights are as the goal wants them.
    pub fn is_solved(&self) -> bool {
        self.wrong().next().is_none()
    }

    /// Plays a plan, which says how often to press each button, and returns its presses or their cost.
    ///
    /// # Errors
    /// If it is of another length, goes over a limit, or does not end on the goal.
    pub fn replay(&self, plan: &[impl Copy + Into<u32>]) -> Result<u64, LevelPlanError> {
        let cost = self.cost_of(plan)?;
        let mut played = self.clone();
        played.press_all(plan.iter().map(|&times| times.into()));
        match played.wrong().next().and_then(|light| self.blank().positions().nth(light)) {
            Some(first) => Err(LevelPlanError::Unsolved { wrong: played.wrong().count(), first }),
            None => Ok(cost),
        }
    }

    /// Confirms that a [certificate](super::LevelSolution::certificate) proves the level unsolvable.
    ///
    /// # Errors
    /// If it does not.
    pub fn check_certificate(
        &self,
        weights: &[impl Copy + Into<u32>],
    ) -> Result<(), LevelPlanError> {
        expect_length(weights.len(), self.lights.len())?;
        let sum = |values: &mut dyn Iterator<Item = (usize, u8)>| {
            let terms =
                values.map(|(light, value)| u64::from(weights[light].into()) * u64::from(value));
            terms.sum::<u64>() % u64::from(self.colours())
        };
        let mut unlocked = (0..self.buttons()).filter(|&button| !self.is_locked(button));
        let changing = if self.rules.lines.is_some() {
            // A button moves a light just where that light's button moves its own, so the weights act as a plan.
            let mut dark = Self::under(self.rules.clone(), vec![0; weights.len()]);
            dark.press_all(weights.iter().map(|&weight| weight.into()));
            unlocked.find(|&button| dark.lights[button] != 0)
        } else {
            unlocked.find(|&button| sum(&mut self.moves(button)) != 0)
        };
        if let Some(button) = changing {
            return Err(LevelPlanError::ChangesSum(button));
        }
        let wanted = match self.goal() {
            Goal::Uniform if sum(&mut (0..weights.len()).map(|light| (light, 1))) != 0 => {
                return Err(LevelPlanError::WeightsSum);
            }
            Goal::Target(target) => sum(&mut target.values().enumerate()),
            _ => 0,
        };
        if sum(&mut self.lights.iter().copied().enumerate()) == wanted {
            Err(LevelPlanError::SameSum)
        } else {
            Ok(())
        }
    }

    fn wrong(&self) -> impl Iterator<Item = usize> + '_ {
        let wanted: Vec<u8> = match self.goal() {
            Goal::Dark => vec![0; self.lights.len()],
            Goal::Target(target) => target.values().collect(),
            Goal::Uniform => self.lights.iter().map(|_| self.lights[0]).collect(),
        };
        (0..wanted.len()).filter(move |&light| self.lights[light] != wanted[light])
    }
}

pub(super) fn expect_length(found: usize, expected: usize) -> Result<(), LevelPlanError> {
    if found == expected { Ok(()) } else { Err(LevelPlanError::Length { found, expected }) }
}
