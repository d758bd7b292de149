//! `gridsolve survey`.

use gridsolve_kit::{Puzzle, Recipe, Style, Task, surveys};

use crate::args::SurveyArgs;
use crate::failure::{Exit, Result};
use crate::input;
use crate::output::{print, say};
use crate::progress::Bar;

impl Task for &SurveyArgs {
    type Output = Result<Exit>;

    fn run<P: Puzzle>(self) -> Result<Exit> {
        let mut recipe: Recipe<P> = input::recipe(&self.options, None)?;
        let bar = Bar::ticking();
        let watched = bar.clone();
        recipe.options = recipe.options.on_progress(move |progress| {
            let done = f64::from(progress.percent_done.unwrap_or(0)) / 100.0;
            watched.show(done, || "going through all boards".into());
        });
        let summary = surveys::<P>().and_then(|surveys| {
            surveys.survey(&recipe, if self.json { Style::Json } else { Style::Text })
        });
        bar.end();
        let is_cut_short =
            recipe.is_stopped() && !summary.as_ref().is_ok_and(|whole| whole.notes.is_empty());
        if summary.is_ok() || !is_cut_short {
            let summary = summary?;
            print(|out| out.write_all(summary.text.as_bytes()))?;
            summary.notes.iter().for_each(|note| say(format_args!("note: {note}")));
        }
        if is_cut_short {
            say("note: the --time-limit ran out before the survey was complete");
            return Ok(Exit::Unproven);
        }
        Ok(Exit::Done)
    }
}
