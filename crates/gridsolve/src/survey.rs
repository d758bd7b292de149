//! `gridsolve survey`.

use gridsolve_kit::{Options, Puzzle, Task};

use crate::args::SurveyArgs;
use crate::failure::{Exit, Result};
use crate::input;
use crate::output::{print, say};

impl Task for &SurveyArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let mut recipe = input::recipe::<P>(&self.shape, &self.rules, &[("survey", true)], false)?;
        recipe.options = self.memory.map_or(Options::new(), |bytes| Options::new().memory(bytes));
        let summary = P::survey(&recipe, self.shape.seed, self.json)?;
        print(|out| out.write_all(summary.text.as_bytes()))?;
        summary.notes.iter().for_each(|note| say(format_args!("note: {note}")));
        Ok(Exit::Done)
    }
}
