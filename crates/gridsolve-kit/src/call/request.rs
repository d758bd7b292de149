//! Turns a caller's options into the command's, and reads an input under them.
//!
//! `{"timeLimit":"2s","size":[4,6],"wrap":true,"hex":null}` is `--time-limit 2s --size 4,6 --wrap`.

use std::collections::BTreeMap;

use grid_core::Options;
use serde_json::Value;
use serde_json::value::RawValue;

use super::input::{Input, of_value};
use crate::judge::{Judge, Test};
use crate::registry::each_setting;
use crate::{Error, Job, Kind, Puzzle, Recipe, Settings, Setup, Subject, Task, choose, printable};

/// A puzzle or a judge, and some options.
#[derive(Clone, Debug)]
pub struct Call {
    subject: Subject,
    pub(super) each: bool,
    /// By the caller's names for them.
    options: BTreeMap<String, Box<RawValue>>,
}

/// The puzzles of an input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Read<P: Puzzle> {
    /// The puzzles.
    pub test: Test<P>,
    /// The judge that was named.
    pub judge: Option<&'static Judge<P>>,
    /// The options.
    pub(super) settings: Settings,
    /// What the user should be told.
    pub notes: Vec<String>,
}

impl Call {
    /// `options` is a JSON object of the command's flags, in any of `time-limit`, `time_limit` and
    /// `timeLimit`. A null counts as not given.
    ///
    /// # Errors
    /// If there is no such puzzle or judge, or the options are no object.
    pub fn new(name: &str, options: &str) -> Result<Self, Error> {
        let mut options: BTreeMap<String, Box<RawValue>> = serde_json::from_str(options)
            .map_err(|_| Error::new("the options must be names with their values"))?;
        options.retain(|_, value| value.get() != "null");
        let mut subject = Subject::named(name)?;
        if let Some(judge) = options.remove("judge") {
            subject = subject.judged(Subject::named(&plain(&small("--judge", &judge)?))?)?;
        }
        let each = options.remove("each").map_or(Ok(false), |each| is_on("--each", &each))?;
        Ok(Self { subject, each, options })
    }

    /// Whether the option with this flag was given.
    pub fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    /// Runs `task` on its puzzle.
    pub fn run<T: Task>(&self, task: T) -> T::Output {
        self.subject.run(task)
    }

    /// Reads an input for a job.
    ///
    /// # Errors
    /// If the input or the options are bad.
    pub fn read<P: Puzzle>(&self, job: Job, input: Input) -> Result<Read<P>, Error> {
        let judge = self.judge::<P>()?;
        let settings = self.settings::<P>(job)?;
        let setup = Setup::new(settings, judge, |flag, setup| self.fetch(flag, setup))?;
        let mut notes = Vec::new();
        let test = match (judge, input) {
            (Some(judge), Input::Text(text)) => {
                let parsed = judge.read(text)?;
                notes.extend_from_slice(parsed.notes());
                parsed.into_value()
            }
            _ => {
                let puzzles = match self.each {
                    true => input.several(&setup, &mut notes)?,
                    false => vec![input.one(&setup, &mut notes)?],
                };
                judge.map_or(Ok(()), |judge| admit(judge, &puzzles))?;
                Test::of("", puzzles)
            }
        };
        Ok(Read { test, judge, settings: setup.settings, notes })
    }

    pub(super) fn recipe<P: Puzzle>(
        &self,
        job: Job,
        adjust: &dyn Fn(Options) -> Options,
    ) -> Result<Recipe<P>, Error> {
        if self.each {
            return Err(Error::naming("--each is for solving and checking"));
        }
        let judge = self.judge::<P>()?;
        let settings = self.settings::<P>(job)?;
        let mut recipe = Recipe::new(settings, judge, |flag, setup| self.fetch(flag, setup))?;
        recipe.options = adjust(recipe.options);
        Ok(recipe)
    }

    pub(super) fn judge<P: Puzzle>(&self) -> Result<Option<&'static Judge<P>>, Error> {
        self.subject.find_judge()
    }

    /// The options, as a job takes them.
    ///
    /// # Errors
    /// If they are bad.
    pub fn settings<P: Puzzle>(&self, job: Job) -> Result<Settings, Error> {
        let mut named = Vec::new();
        let mut given = Vec::new();
        for (typed, value) in &self.options {
            let name = dashed(typed);
            let setting = each_setting(job).find(|setting| setting.is_called(&name));
            let setting = setting.ok_or_else(|| {
                Error::new(format_args!("there is no option `{:.40}` here", printable(typed)))
            })?;
            if named.contains(&setting.flag) {
                return Err(Error::naming(format_args!("{} is given twice", setting.flag)));
            }
            named.push(setting.flag);
            let text = match setting.kind {
                Kind::Flag if !is_on(setting.flag, value)? => continue,
                Kind::Flag | Kind::Puzzle => String::new(),
                kind => match (kind, small(setting.flag, value)?) {
                    (Kind::Range, Value::Array(ends)) => joined(&ends, ".."),
                    (_, value) => plain(&value),
                },
            };
            given.push((setting.name(), text));
        }
        choose::<P>(job, given.iter().map(|(name, text)| (*name, text.as_str())))
    }

    fn value(&self, flag: &str) -> Option<&RawValue> {
        let name = flag.trim_start_matches('-');
        self.options.iter().find_map(|(typed, value)| (dashed(typed) == name).then_some(&**value))
    }

    fn fetch<P: Puzzle>(&self, flag: &str, setup: &Setup<P>) -> Result<P, Error> {
        let value = self.value(flag).expect("only what was given is fetched");
        let puzzle = of_value(value, setup, &mut Vec::new());
        puzzle.map_err(|error| Error::naming(format_args!("{flag}, ")).then(&error))
    }
}

/// A judge's own reader holds a text to its limits. This does that for values.
fn admit<P: Puzzle>(judge: &Judge<P>, puzzles: &[P]) -> Result<(), Error> {
    if puzzles.iter().all(|puzzle| judge.allows(puzzle)) {
        return Ok(());
    }
    Err(Error::new(format_args!("{} takes {}", judge.about.name, judge.about.limits)))
}

fn dashed(name: &str) -> String {
    let mut dashed = String::new();
    for letter in name.chars() {
        match letter {
            '_' => dashed.push('-'),
            'A'..='Z' => dashed.extend(['-', letter.to_ascii_lowercase()]),
            _ => dashed.push(letter),
        }
    }
    dashed
}

fn is_on(flag: &str, value: &RawValue) -> Result<bool, Error> {
    let refusal =
        || Error::naming(format_args!("invalid value for {flag}: expected true or false"));
    value.get().parse().map_err(|_| refusal())
}

/// The value of an option that is no puzzle.
fn small(flag: &str, value: &RawValue) -> Result<Value, Error> {
    const MOST_BYTES: usize = 1 << 20;
    if value.get().len() > MOST_BYTES {
        return Err(Error::naming(format_args!("{flag} is longer than the limit of 1 MiB")));
    }
    Ok(serde_json::from_str(value.get())?)
}

/// A value as it would be typed: `[7,5]` is `7,5`, and `[[0,0],[0,1]]` is `0,0:0,1`.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Array(items) if items.iter().any(Value::is_array) => joined(items, ":"),
        Value::Array(items) => joined(items, ","),
        _ => value.to_string(),
    }
}

fn joined(items: &[Value], between: &str) -> String {
    items.iter().map(plain).collect::<Vec<_>>().join(between)
}
