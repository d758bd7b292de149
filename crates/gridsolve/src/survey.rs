//! `gridsolve survey`.

use gridsolve_kit::{Puzzle, Recipe, Task, admit};

use crate::args::SurveyArgs;
use crate::failure::{Exit, Result};
use crate::input;
use crate::output::{print, say};

impl Task for &SurveyArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        admit::<P>(["survey"])?;
        let recipe: Recipe<P> = input::recipe(&self.options, false)?;
        let summary = P::survey(&recipe, recipe.setup.settings.seed(), self.json)?;
        print(|out| out.write_all(summary.text.as_bytes()))?;
        summary.notes.iter().for_each(|note| say(format_args!("note: {note}")));
        Ok(Exit::Done)
    }
}
