//! The options that a user gave, each checked against its declaration and against the others.

use std::ops::RangeInclusive;
use std::time::Duration;

use grid_core::{Instant, Method, Options};

use crate::{Ask, Error, Extent, Setting, Value};

/// The options that were given. A puzzle asks for its own by their flags, as with [`Settings::has`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    given: Vec<Given>,
}

#[derive(Clone, Debug, PartialEq)]
struct Given {
    flag: &'static str,
    is_rule: bool,
    value: Value,
}

impl Settings {
    /// Gives an option the value that was typed for it.
    pub(crate) fn set(&mut self, setting: &Setting, text: &str) -> Result<(), Error> {
        let flag = setting.flag;
        let refusal = |why| Error::naming(format_args!("invalid value for {flag}: ")).and(why);
        let value = setting.kind.read(text).map_err(refusal)?;
        self.given.retain(|given| given.flag != flag);
        self.given.push(Given { flag, is_rule: setting.is_rule(), value });
        Ok(())
    }

    /// The flags of the rules that are set.
    pub(crate) fn rules(&self) -> impl Iterator<Item = &'static str> {
        self.given.iter().filter(|given| given.is_rule).map(|given| given.flag)
    }

    fn value(&self, flag: &str) -> Option<&Value> {
        self.given.iter().find(|given| given.flag == flag).map(|given| &given.value)
    }

    /// Whether the option with this flag was given.
    pub fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    /// The value of an option that takes a number or bytes.
    pub fn number(&self, flag: &str) -> Option<u64> {
        let &Value::Number(number) = self.value(flag)? else { return None };
        Some(number)
    }

    /// The value of an option that takes a choice or a text.
    pub fn text(&self, flag: &str) -> Option<&str> {
        let Value::Text(text) = self.value(flag)? else { return None };
        Some(text)
    }

    /// The value of an option that takes a time.
    pub fn time(&self, flag: &str) -> Option<Duration> {
        let &Value::Time(time) = self.value(flag)? else { return None };
        Some(time)
    }

    pub(crate) fn range(&self, flag: &str) -> Option<RangeInclusive<u64>> {
        let Value::Range(range) = self.value(flag)? else { return None };
        Some(range.clone())
    }

    pub(crate) fn extent(&self, flag: &str) -> Option<Extent> {
        let &Value::Extent(extent) = self.value(flag)? else { return None };
        Some(extent)
    }

    pub(crate) fn seed(&self) -> u64 {
        self.number("--seed").unwrap_or(0)
    }

    /// How searches are to run. A time limit counts from now, and holds for all of them together.
    pub fn options(&self) -> Options {
        let count = |flag| self.number(flag).map(|count| count.try_into().unwrap_or(usize::MAX));
        let mut options = Options::new().threads(count("--threads").unwrap_or(0));
        if self.text("--method") == Some("exhaustive") {
            options = options.method(Method::Exhaustive);
        }
        if let Some(bytes) = count("--memory") {
            options = options.memory(bytes);
        }
        if let Some(effort) = self.time("--effort") {
            options = options.effort(effort);
        }
        match self.time("--time-limit").and_then(|limit| Instant::now().checked_add(limit)) {
            Some(deadline) => options.deadline(deadline),
            None => options,
        }
    }

    /// What a search is to find.
    pub fn ask(&self) -> Ask {
        match (self.has("--count-plans"), self.has("--any")) {
            (true, _) => Ask::BestAndCount,
            (_, true) => Ask::Any,
            _ => Ask::Best,
        }
    }

    /// Refuses two options of which one excludes the other.
    pub(crate) fn refuse_clashes(&self, declared: &[Setting]) -> Result<(), Error> {
        let clashes = |setting: &&Setting| {
            self.has(setting.flag) && setting.excludes.iter().any(|other| self.has(other))
        };
        let Some(Setting { flag, excludes, .. }) = declared.iter().find(clashes) else {
            return Ok(());
        };
        Err(Error::naming(format_args!("{flag} cannot go with {}", excludes.join(" or "))))
    }
}
