//! What a user sets for every run, and where the judge's words go.

use std::io::{self, Write};
use std::num::NonZeroIsize;
use std::path::{Component, Path};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridsolve_kit::judge::Judge;
use gridsolve_kit::output::Ink;
use gridsolve_kit::{Error, Puzzle};

/// How programs are run, and how their answers are found.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// The same seed gives the same tests.
    pub seed: u64,
    /// Of one run's processor time. Without it, each language has its own.
    pub time_limit: Option<Duration>,
    /// Of one run, in bytes. Without it, a source file has 1 GiB.
    pub memory_limit: Option<u64>,
    /// Whether source files may read, write and send whatever the user can.
    pub is_unconfined: bool,
    /// For a program that does not use the standard streams.
    pub files: Option<Files>,
    /// The answer is what follows this, on the first line that holds it.
    pub answer_after: Option<String>,
    /// The answer is this line of the output, and -1 is the last.
    pub answer_line: Option<NonZeroIsize>,
    /// Whether verdicts are written as JSON.
    pub is_json: bool,
    /// Setting it ends the run that is under way, and the judging.
    pub stop: Arc<AtomicBool>,
}

/// The names under which a program looks for its input, and leaves its output.
#[derive(Clone, Debug)]
pub struct Files {
    pub(crate) input: String,
    pub(crate) output: Option<String>,
}

/// `IN` or `IN,OUT`.
impl FromStr for Files {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let is_below = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
        let is_name = |name: &&str| {
            let path = Path::new(name);
            path.components().all(is_below) && path.file_name().is_some() && !name.ends_with('/')
        };
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            ref names if !names.iter().all(is_name) => {
                Err("expected the paths of files within the working folder, such as src/Day10.txt")
            }
            [input] => Ok(Self { input: input.into(), output: None }),
            [input, output] if input != output => {
                Ok(Self { input: input.into(), output: Some(output.into()) })
            }
            _ => Err("expected one name, or two different ones, such as fliptile.in,fliptile.out"),
        }
    }
}

/// Where the judge's words go, since it prints nothing itself.
pub trait Console {
    /// Takes a part of the result.
    ///
    /// # Errors
    /// If it cannot be written, which ends the judging.
    fn print(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), Error>;

    /// Takes a line that stands beside the result, such as a note.
    fn say(&self, line: &str);

    /// Is told what is under way, and what share of it is `done`.
    fn progress(&self, done: f64, label: &dyn Fn() -> String);

    /// How pictures are to be written.
    fn ink(&self) -> Ink;
}

/// Says whose form the program will get, since a right program for another would fail.
pub(crate) fn announce<P: Puzzle>(judge: &Judge<P>, was_named: bool, console: &dyn Console) {
    let has_others = !was_named && P::JUDGES.len() > 1;
    let others = if has_others { "; `gridsolve judges` lists the others" } else { "" };
    console.say(&format!("judge {}: {}{others}", judge.about.name, judge.about.problem));
}

/// The ending of a noun of which there are `count`.
pub(crate) fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}
