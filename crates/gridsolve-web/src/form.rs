//! The command's options that say how a text is to be read, as a person typed them.

use std::fmt::Display;

use gridsolve_kit::{Error, Level, Puzzle, Reader, Settings, Setup, admit};
use serde::Deserialize;

/// Any value of `each`, `wrap`, `hex` or `uniform` sets that flag.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Form {
    pub(crate) judge: Option<String>,
    pub(crate) each: Option<String>,
    picks: Option<String>,
    weights: Option<String>,
    lit: Option<String>,
    wrap: Option<String>,
    press: Option<String>,
    colours: Option<String>,
    hex: Option<String>,
    uniform: Option<String>,
    /// The board itself, and not a file's name.
    target: Option<String>,
}

fn parsed<T, E: Display>(
    flag: &str,
    text: &Option<String>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, Error> {
    let refusal = |why| Error::new(format_args!("invalid value for {flag}: {why}"));
    text.as_ref().map(|text| parse(text.trim()).map_err(refusal)).transpose()
}

fn colours(text: &str) -> Result<u8, &'static str> {
    let colours = text.parse().ok().filter(|colours| (2..=Level::MAX_COLOURS).contains(colours));
    colours.ok_or("expected a number from 2 to 64")
}

impl Form {
    pub(crate) fn setup<P: Puzzle>(&self) -> Result<Setup<P>, Error> {
        let mut setup = Setup::<P>::default();
        let settings = &mut setup.settings;
        settings.picks = parsed("--picks", &self.picks, str::parse)?;
        settings.weights = parsed("--weights", &self.weights, Settings::parse_weights)?;
        settings.lit = parsed("--lit", &self.lit, Settings::parse_lit)?;
        settings.press = parsed("--press", &self.press, str::parse)?;
        settings.colours = parsed("--colours", &self.colours, colours)?;
        [settings.wrap, settings.hex, settings.uniform] =
            [&self.wrap, &self.hex, &self.uniform].map(Option::is_some);

        let given: Vec<_> = setup.given().chain(self.target.as_ref().map(|_| "--target")).collect();
        admit::<P>(given.iter().copied())?;
        if self.judge.is_some() && !given.is_empty() {
            return Err(Error::new("--judge cannot go with other rules than the judge's"));
        }
        let target = self.target.as_ref().map(|text| read(text, &setup)).transpose();
        setup.target = target.map_err(|error| Error::new(format_args!("the target, {error}")))?;
        Ok(setup)
    }
}

pub(crate) fn read<P: Puzzle>(text: &str, setup: &Setup<P>) -> Result<P, Error> {
    Ok(Reader::new(text.as_bytes(), false)?.read(setup)?.into_value())
}
