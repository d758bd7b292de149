//! Playing a level. All of this is quick, so it runs on the caller's own thread.

use std::fmt::Display;
use std::time::Duration;

use gridsolve_kit::call::{Call, Input};
use gridsolve_kit::{Error, Job, Options, Puzzle, Task, levels};
use gridsolve_lights::{Level, Solver};
use serde_json::value::RawValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::calls;
use crate::fault::Fault;

/// A pause that still feels immediate. A search that is proven sooner ends sooner.
const TIME_FOR_A_HINT: Duration = Duration::from_millis(100);

/// A level of lights, as it stands after the presses so far.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Game {
    level: Level,
    solver: Solver,
    /// What is left of the plan that the hints follow, so that they lead to the goal.
    plan: Option<Vec<u32>>,
    /// Whether no plan is cheaper, or there is none.
    is_proven: bool,
    /// The longest search since the player last left the plan.
    searched: Option<Duration>,
}

#[wasm_bindgen]
impl Game {
    /// Reads a level, or a board under these options. `plan` is the JSON of one that solves it.
    #[wasm_bindgen(constructor)]
    pub fn new(
        options: &str,
        bytes: &[u8],
        is_value: bool,
        plan: Option<String>,
    ) -> Result<Game, Fault> {
        let call = Call::new("lights", options)?;
        let level = call.run(AsLevel { call: &call, input: calls::input(bytes, is_value)? })?;
        let level: Level = serde_json::from_str(&level)?;
        let plan = plan.map(|plan| stored_plan(&level, &plan)).transpose()?;
        Ok(Self { level, solver: Solver::new(), plan, is_proven: false, searched: None })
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

    /// The row and then the column of each light.
    pub fn places(&self) -> Vec<usize> {
        self.level.cells().positions().flat_map(|pos| [pos.row, pos.col]).collect()
    }

    /// The lights that a button moves, each as often as it moves on.
    pub fn moves(&self, button: usize) -> Vec<usize> {
        self.level
            .moves(button)
            .flat_map(|(light, steps)| std::iter::repeat_n(light, steps.into()))
            .collect()
    }

    /// Whether a button is neither locked nor used up.
    pub fn can_press(&self, button: usize) -> bool {
        self.level.limits().is_none_or(|limits| limits[button] != Some(0))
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
        let round = u32::from(self.level.colours()) - 1;
        match self.plan.as_mut().map(|plan| &mut plan[button]) {
            // What is left of a cheapest plan is a cheapest plan.
            Some(times @ 1..) => *times -= 1,
            stray => {
                // Going round the other colours takes the press back, if the limit allows that.
                stray.into_iter().for_each(|times| *times = round);
                self.plan.take_if(|plan| self.level.cost_of(plan).is_err());
                self.is_proven = false;
                self.searched = None;
            }
        }
        Ok(())
    }

    /// The next button of the best plan that is known, after a search that `options` may give a time.
    pub fn hint(&mut self, options: &str) -> Result<Option<usize>, Fault> {
        let call = Call::new("lights", options)?;
        self.search(call.run(TimeLimit(&call))?.unwrap_or(TIME_FOR_A_HINT))?;
        Ok(self.plan.as_ref().and_then(|plan| plan.iter().position(|&times| times > 0)))
    }

    /// What that plan still costs.
    pub fn remaining(&mut self) -> Result<Option<f64>, Fault> {
        self.search_once()?;
        Ok(self.cost().map(|cost| cost as f64))
    }

    /// Whether that is proven to be the least.
    pub fn is_optimal(&mut self) -> Result<bool, Fault> {
        self.search_once()?;
        Ok(self.is_proven)
    }
}

impl Game {
    fn cost(&self) -> Option<u64> {
        self.level.cost_of(self.plan.as_ref()?).ok()
    }

    fn search_once(&mut self) -> Result<(), Fault> {
        self.search(self.searched.unwrap_or(TIME_FOR_A_HINT))
    }

    /// Takes a cheaper plan, if a search finds one that is longer than those so far.
    fn search(&mut self, time: Duration) -> Result<(), Fault> {
        if self.level.is_solved() {
            self.plan = Some(vec![0; self.level.buttons()]);
            self.is_proven = true;
        }
        if self.is_proven || self.searched >= Some(time) {
            return Ok(());
        }
        let mut found =
            self.solver.solve_level(&self.level, &Options::new().time_limit(time).effort(time));
        if found.is_err() && self.plan.is_none() {
            found = Ok(self.level.solve_any(&Options::new())?);
        }
        self.searched = Some(time);
        let Ok(found) = found else { return Ok(()) };
        if self.cost().is_none_or(|cost| found.answer() < Some(cost)) {
            self.plan = found.plan().map(|plan| plan.iter().map(|&times| times.into()).collect());
        }
        self.is_proven = found.bound() == self.cost();
        Ok(())
    }
}

fn stored_plan(level: &Level, json: &str) -> Result<Vec<u32>, Error> {
    let illegal = |why: &dyn Display| Error::new(format_args!("illegal plan: {why}"));
    let value: &RawValue = serde_json::from_str(json)?;
    let plan = level.deserialize_plan(value).map_err(|why| illegal(&why))?;
    level.replay(&plan).map_err(|why| illegal(&why))?;
    Ok(plan.into_iter().map(|times| times % u32::from(level.colours())).collect())
}

struct TimeLimit<'a>(&'a Call);

impl Task for TimeLimit<'_> {
    type Output = Result<Option<Duration>, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        Ok(self.0.settings::<P>(Job::Solve)?.time("--time-limit"))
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
            [only] => levels::<P>()?.write(&only.puzzle),
            _ => Err(Error::new("a level is one puzzle, and this input has several")),
        }
    }
}
