//! The rule options, as the solver crates' rules.

use std::path::Path;

use gridsolve_atelier as atelier;
use gridsolve_lights as lights;

use crate::args::RuleArgs;
use crate::failure::{Failure, Result};
use crate::input;
use crate::puzzle::Kind;

/// Refuses options that were given but are for another puzzle.
pub fn only_for(owner: Kind, puzzle: Kind, options: &[(&str, bool)]) -> Result<()> {
    match options.iter().find(|&&(_, given)| given && owner != puzzle) {
        Some((name, _)) => {
            Err(Failure::new(format_args!("{name} is for {owner}, not for {puzzle}")))
        }
        None => Ok(()),
    }
}

impl RuleArgs {
    pub fn suit(&self, puzzle: Kind) -> Result<()> {
        only_for(
            Kind::Atelier,
            puzzle,
            &[("--picks", self.picks.is_some()), ("--weights", self.weights.is_some())],
        )?;
        let lights = [
            ("--lit", self.lit.is_some()),
            ("--wrap", self.wrap),
            ("--press", self.press.is_some()),
            ("--target", self.target.is_some()),
        ];
        only_for(Kind::Lights, puzzle, &lights)
    }

    pub fn atelier(&self) -> Result<atelier::Rules> {
        let rules = atelier::Rules::default();
        let rules = self.picks.map_or(Ok(rules), |picks| rules.with_picks(picks))?;
        Ok(self.weights.map_or(Ok(rules), |weights| rules.with_weights(weights))?)
    }

    /// The rules, and the target that they hold.
    pub fn lights(&self) -> Result<(lights::Rules, Option<lights::Board>)> {
        let press = self.press.clone().unwrap_or_default();
        let rules = lights::Rules::default().with_wrap(self.wrap).with_press(press);
        let Some(path) = &self.target else { return Ok((rules, None)) };
        let target = self.read_lights(path)?;
        Ok((rules.with_target(&target), Some(target)))
    }

    pub fn read_lights(&self, path: &Path) -> Result<lights::Board> {
        input::read(path, |reader| match self.lit {
            Some(lit) => lights::Board::read_with_lit(reader, lit),
            None => lights::Board::read(reader),
        })
    }
}
