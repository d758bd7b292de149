//! Playing a level. All of this is quick, so it runs on the caller's own thread.

use std::time::Duration;

use gridsolve_kit::call::{Call, Input};
use gridsolve_kit::{Error, Job, Options, Puzzle, Task};
use gridsolve_lights::{Level, VerbatimLevel};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::calls;
use crate::fault::Fault;

/// Half of a frame.
const TIME_FOR_A_HINT: Duration = Duration::from_millis(8);

/// A level of lights, as it stands after the presses so far.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Game {
    level: Level,
    /// What is left of the plan that the hints follow, so that they lead to the goal.
    plan: Option<Vec<u8>>,
}

#[wasm_bindgen]
impl Game {
    /// Reads a level, or a board under these options.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, bytes: &[u8], is_value: bool) -> Result<Game, Fault> {
        let call = Call::new("lights", options)?;
        let level = call.run(AsLevel { call: &call, input: calls::input(bytes, is_value)? })?;
        let VerbatimLevel(level) = serde_json::from_str(&level)?;
        Ok(Self { level, plan: None })
    }

    /// Each light's colour.
    pub fn lights(&self) -> Vec<u8> {
        self.level.lights().into()
    }

    /// How many colours there are.
    pub fn colours(&self) -> u8 {
        self.level.colours()
    }

    /// How many buttons there are.
    pub fn buttons(&self) -> usize {
        self.level.buttons()
    }

    /// Whether it is at its goal.
    pub fn is_solved(&self) -> bool {
        self.level.is_solved()
    }

    /// The level's JSON.
    pub fn level(&self) -> Result<String, Fault> {
        Ok(serde_json::to_string(&self.level)?)
    }

    /// Presses a button once.
    pub fn press(&mut self, button: usize) -> Result<(), Fault> {
        self.level.press(button).map_err(Error::new)?;
        match &mut self.plan {
            Some(plan) if plan[button] > 0 => plan[button] -= 1,
            _ => self.plan = None,
        }
        Ok(())
    }

    /// The next button of the best plan that a moment finds, if the level needs and has one.
    pub fn hint(&mut self) -> Result<Option<usize>, Fault> {
        if self.level.is_solved() {
            return Ok(None);
        }
        if self.plan.is_none() {
            let mut found = self.level.solve_with(&Options::new().time_limit(TIME_FOR_A_HINT));
            // A browser compiles each function when it is first called, which can take all of that time.
            if found.is_err() {
                found = self.level.solve_any(&Options::new());
            }
            self.plan = found?.plan().map(Vec::from);
        }
        Ok(self.plan.as_ref().and_then(|plan| plan.iter().position(|&times| times > 0)))
    }
}

struct AsLevel<'a> {
    call: &'a Call,
    input: Input<'a>,
}

impl Task for AsLevel<'_> {
    type Output = Result<String, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        match &self.call.read::<P>(Job::Check, self.input)?.test.cases[..] {
            [only] => only.puzzle.level(),
            _ => Err(Error::new("a level is one puzzle, and this input has several")),
        }
    }
}
