//! Makes puzzles and surveys.

use grid_core::Options;

use super::reply::Reply;
use super::request::Call;
use crate::judge::Test;
use crate::{Batch, Error, Job, Purpose, Puzzle, Style, Task, surveys};

pub(super) struct Generate<'a> {
    pub(super) call: &'a Call,
    pub(super) adjust: &'a dyn Fn(Options) -> Options,
}

impl Task for Generate<'_> {
    type Output = Result<Reply, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        let judge = self.call.judge::<P>()?.map(|judge| judge.with_tests()).transpose()?;
        let recipe = self.call.recipe::<P>(Job::Generate, self.adjust)?;
        let mut batch = Batch::new(recipe, judge, Purpose::Inputs, |_, _| ())?;
        let mut inputs = Vec::new();
        while let Some(test) = batch.make_next()? {
            let level =
                judge.is_none().then(|| P::LEVELS?.write(&test.cases[0].puzzle).ok()).flatten();
            inputs.push(level.map_or_else(|| quoted_text(&batch, &test), Ok)?);
        }
        let mut notes = batch.take_notes();
        if batch.was_stopped() {
            notes.push(format!("the time ran out after {}", inputs.len()));
        }
        Ok(Reply { json: format!("[{}]", inputs.join(",")), notes })
    }
}

fn quoted_text<P: Puzzle>(batch: &Batch<P>, test: &Test<P>) -> Result<String, Error> {
    let mut text = Vec::new();
    batch.write(test, &mut text)?;
    Ok(serde_json::to_string(&String::from_utf8(text)?)?)
}

pub(super) struct Survey<'a> {
    pub(super) call: &'a Call,
    pub(super) adjust: &'a dyn Fn(Options) -> Options,
}

impl Task for Survey<'_> {
    type Output = Result<Reply, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        if self.call.judge::<P>()?.is_some() {
            return Err(Error::new("a survey is of a puzzle, not of a judge"));
        }
        let recipe = self.call.recipe::<P>(Job::Survey, self.adjust)?;
        let summary = surveys::<P>()?.survey(&recipe, Style::Json)?;
        Ok(Reply { json: summary.text, notes: summary.notes })
    }
}
