//! The rules, played forwards. It calls no part of a search, so it can check them.

use crate::Machine;

/// Why a plan or a certificate is wrong. Buttons and counters count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// There is not one number for each button, or for each counter.
    #[error("it has {found} numbers, expected {expected}")]
    Length {
        /// How many it has.
        found: usize,
        /// How many buttons or counters there are.
        expected: usize,
    },
    /// A counter does not end on its target.
    #[error("counter {counter} ends on {value}, not on {target}")]
    Missed {
        /// The first such counter.
        counter: usize,
        /// Where it ends.
        value: u128,
        /// Where it should.
        target: u64,
    },
    /// The presses, of buttons that do nothing, add up to 2^63 or more.
    #[error("it has too many presses to count")]
    TooLong,
    /// This button lowers the certificate's weighted sum.
    #[error("button {0} lowers its weighted sum")]
    LowersSum(usize),
    /// The weighted sum of the targets is not below that of the start, which proves nothing.
    #[error("its weighted sum need not fall, which proves nothing")]
    NeedNotFall,
}

fn expect_length(found: usize, expected: usize) -> Result<(), PlanError> {
    if found == expected { Ok(()) } else { Err(PlanError::Length { found, expected }) }
}

impl Machine {
    /// Plays a plan, which says how often to press each button, and returns its number of presses.
    ///
    /// # Errors
    /// If it is of another length, or does not end on the targets.
    pub fn replay(&self, plan: &[u64]) -> Result<u64, PlanError> {
        expect_length(plan.len(), self.buttons().len())?;
        for (counter, &target) in self.target().iter().enumerate() {
            let start = self.start().map_or(0, |start| start[counter]);
            let rises = self
                .buttons()
                .zip(plan)
                .map(|(steps, &times)| u128::from(steps[counter]) * u128::from(times));
            let value = u128::from(start) + rises.sum::<u128>();
            if value != target.into() {
                return Err(PlanError::Missed { counter, value, target });
            }
        }
        let presses: u128 = plan.iter().map(|&times| u128::from(times)).sum();
        i64::try_from(presses).map(i64::cast_unsigned).map_err(|_| PlanError::TooLong)
    }

    /// Confirms that a [certificate](crate::Solution::certificate) proves that there is no plan.
    ///
    /// # Errors
    /// If it does not.
    pub fn check_certificate(&self, weights: &[i64]) -> Result<(), PlanError> {
        fn sum(weights: &[i64], values: impl Iterator<Item: Into<i128>>) -> i128 {
            weights
                .iter()
                .zip(values)
                .map(|(&weight, value)| i128::from(weight) * value.into())
                .sum()
        }
        expect_length(weights.len(), self.counters())?;
        if let Some(button) =
            self.buttons().position(|steps| sum(weights, steps.iter().copied()) < 0)
        {
            return Err(PlanError::LowersSum(button));
        }
        if sum(weights, self.rises()) < 0 { Ok(()) } else { Err(PlanError::NeedNotFall) }
    }
}
