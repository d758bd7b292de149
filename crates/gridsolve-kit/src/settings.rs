//! The options that a user gave, each checked against its declaration and against the others.

use std::ops::RangeInclusive;
use std::time::Duration;

use grid_core::{Instant, Method, Options};
use gridsolve_lights::Press;

use crate::{Error, Extent, Setting, Value};

/// The options that were given. A puzzle asks for its own by name, as with [`Settings::has`].
///
/// Eight rules are also fields, which a program may set. A new option needs none.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// `--picks`.
    pub picks: Option<usize>,
    /// `--weights`.
    pub weights: Option<[u32; 4]>,
    /// `--lit`.
    pub lit: Option<char>,
    /// `--wrap`.
    pub wrap: bool,
    /// `--press`.
    pub press: Option<Press>,
    /// `--colours`.
    pub colours: Option<u8>,
    /// `--hex`.
    pub hex: bool,
    /// `--uniform`.
    pub uniform: bool,
    chosen: Vec<Chosen>,
}

#[derive(Clone, Debug, PartialEq)]
struct Chosen {
    flag: &'static str,
    is_rule: bool,
    value: Value,
}

impl Settings {
    /// Reads a value of `--weights`.
    ///
    /// # Errors
    /// What was expected.
    pub fn parse_weights(text: &str) -> Result<[u32; 4], &'static str> {
        let numbers: Option<Vec<u32>> =
            text.split(',').map(|part| part.trim().parse().ok()).collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or("expected four numbers from 0 to 100, such as 7,5,3,2")
    }

    /// Reads a value of `--lit`.
    ///
    /// # Errors
    /// Why it cannot be a cell's symbol.
    pub fn parse_lit(text: &str) -> Result<char, &'static str> {
        // A variation selector only says how the symbol is drawn.
        match text.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).parse::<char>() {
            Ok('_') => Err("`_` is a hole"),
            Ok(c) if c.is_whitespace() || c.is_control() || matches!(c, ',' | ';') => {
                Err("that separates cells")
            }
            Ok(c) => Ok(c),
            Err(_) => Err("expected one character"),
        }
    }

    /// Gives an option the value that was typed for it.
    ///
    /// # Errors
    /// If that is none of its values.
    pub fn set(&mut self, setting: &Setting, text: &str) -> Result<(), Error> {
        let flag = setting.flag;
        let refusal = |why| Error::naming(format_args!("invalid value for {flag}: ")).and(why);
        let value = setting.kind.read(text).map_err(refusal)?;
        match flag {
            "--picks" => self.picks = text.parse().ok(),
            "--weights" => self.weights = Self::parse_weights(text).ok(),
            "--lit" => self.lit = Self::parse_lit(text).ok(),
            "--wrap" => self.wrap = true,
            "--press" => self.press = text.parse().ok(),
            "--colours" => self.colours = text.parse().ok(),
            "--hex" => self.hex = true,
            "--uniform" => self.uniform = true,
            _ => {}
        }
        self.chosen.retain(|chosen| chosen.flag != flag);
        self.chosen.push(Chosen { flag, is_rule: setting.is_rule(), value });
        Ok(())
    }

    /// The flags of the rules that are set.
    pub fn given(&self) -> impl Iterator<Item = &'static str> + use<> {
        let fields = [
            self.picks.and(Some("--picks")),
            self.weights.and(Some("--weights")),
            self.lit.and(Some("--lit")),
            self.wrap.then_some("--wrap"),
            self.press.as_ref().and(Some("--press")),
            self.colours.and(Some("--colours")),
            self.hex.then_some("--hex"),
            self.uniform.then_some("--uniform"),
        ];
        // A puzzle counts once it has been fetched, so that it can be read under the other rules.
        let is_other_rule = |chosen: &&Chosen| {
            chosen.is_rule && chosen.flag != "--target" && !fields.contains(&Some(chosen.flag))
        };
        let others: Vec<_> = self.chosen.iter().filter(is_other_rule).map(|c| c.flag).collect();
        fields.into_iter().flatten().chain(others)
    }

    /// What the option with this flag was given.
    pub fn value(&self, flag: &str) -> Option<&Value> {
        self.chosen.iter().find(|chosen| chosen.flag == flag).map(|chosen| &chosen.value)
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

    /// The value of `--seed`.
    pub fn seed(&self) -> u64 {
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

    /// Refuses two options of which one excludes the other. `is_given` adds those held elsewhere.
    pub(crate) fn refuse_clashes(
        &self,
        declared: &[Setting],
        is_given: impl Fn(&str) -> bool,
    ) -> Result<(), Error> {
        let is_set =
            |flag: &str| self.has(flag) || is_given(flag) || self.given().any(|rule| rule == flag);
        let clashes = |setting: &&Setting| {
            setting.excludes.iter().any(|other| is_set(other)) && is_set(setting.flag)
        };
        let Some(Setting { flag, excludes, .. }) = declared.iter().find(clashes) else {
            return Ok(());
        };
        Err(Error::naming(format_args!("{flag} cannot go with {}", excludes.join(" or "))))
    }
}
