//! `solve`, `check`, `generate` and `survey` for other languages, with JSON in and out.
//!
//! ```
//! use gridsolve_kit::call::{Call, Input};
//!
//! let call = Call::new("lights", r#"{"colours":3,"timeLimit":"2s"}"#)?;
//! let board = Input::Value("[[1,1],[1,1]]");
//! let result = call.solve(board, |options| options)?.json;
//! assert!(result.contains(r#""plan":"#));
//! assert!(Call::new("lights", r#"{"colours":3}"#)?.check(board, &result, |options| options).is_ok());
//! # Ok::<(), gridsolve_kit::Error>(())
//! ```

mod checking;
mod input;
mod making;
mod reply;
mod request;
mod solving;

use std::time::Duration;

pub use checking::replay;
use grid_core::{Instant, Options};
pub use input::Input;
pub use reply::Reply;
pub use request::{Call, Read};

use crate::Error;

/// Half of a frame on a fast screen.
const A_MOMENT: Duration = Duration::from_millis(4);
/// The bytes that can be read in a small part of a moment.
const SMALL: usize = 16 << 10;

/// In each of these, `adjust` adds the caller's means of stopping and watching.
impl Call {
    /// The result as `solve --json` writes it, or with `each` a list of those.
    ///
    /// A judge's result also has `output`. If its input can have several cases, their results are
    /// `cases`, and `answer` is their sum where the judge asks for that.
    ///
    /// # Errors
    /// If the input or the options are bad, or the search ends without a plan.
    pub fn solve(&self, input: Input, adjust: impl Fn(Options) -> Options) -> Result<Reply, Error> {
        self.run(solving::Solve { call: self, input, adjust: &adjust }).map(|found| found.reply)
    }

    /// The same, if it takes only a moment. Then the caller needs no other thread.
    pub fn solve_at_once(&self, input: Input) -> Option<Result<Reply, Error>> {
        if input.bytes() > SMALL {
            return None;
        }
        let end = Instant::now() + A_MOMENT;
        let adjust = |options: Options| options.threads(1).deadline(end);
        let found = self.run(solving::Solve { call: self, input, adjust: &adjust });
        let is_final = found.as_ref().is_ok_and(|found| found.is_settled) || Instant::now() < end;
        is_final.then(|| found.map(|found| found.reply))
    }

    /// Replays a result. Gives its score, or a list of scores where it has no `answer` of its own.
    ///
    /// # Errors
    /// If the input or the options are bad, or a plan is illegal or claims too much.
    pub fn check(
        &self,
        input: Input,
        result: &str,
        adjust: impl Fn(Options) -> Options,
    ) -> Result<Reply, Error> {
        self.run(checking::Check { call: self, input, result, adjust: &adjust })
    }

    /// The SVG picture of a result for one puzzle, with at most `most` cells a side.
    ///
    /// # Errors
    /// As for [`Call::check`], but the options are those that it was solved under.
    pub fn draw(&self, input: Input, result: &str, most: usize) -> Result<String, Error> {
        self.run(checking::Draw { call: self, input, result, most })
    }

    /// A list of inputs: levels where the puzzle has those and no judge is named, or else texts.
    ///
    /// # Errors
    /// If the options are bad, or there is no such puzzle.
    pub fn generate(&self, adjust: impl Fn(Options) -> Options) -> Result<Reply, Error> {
        self.run(making::Generate { call: self, adjust: &adjust })
    }

    /// What `survey --json` writes.
    ///
    /// # Errors
    /// If the options are bad, or the puzzle has no survey.
    pub fn survey(&self, adjust: impl Fn(Options) -> Options) -> Result<Reply, Error> {
        self.run(making::Survey { call: self, adjust: &adjust })
    }
}
