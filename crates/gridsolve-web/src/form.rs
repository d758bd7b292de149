//! The options that say how a text is to be read, as a person typed them.

use std::collections::BTreeMap;

use gridsolve_kit::{Error, Job, Puzzle, Reader, Setup, choose};
use serde::Deserialize;

/// Any value sets a flag, and a puzzle is its text.
#[derive(Debug, Deserialize)]
pub(crate) struct Form {
    pub(crate) judge: Option<String>,
    pub(crate) each: Option<String>,
    #[serde(flatten)]
    rules: BTreeMap<String, String>,
}

impl Form {
    pub(crate) fn setup<P: Puzzle>(&self) -> Result<Setup<P>, Error> {
        let given = self.rules.iter().map(|(name, text)| (name.as_str(), text.trim()));
        Setup::new(choose::<P>(Job::Check, given)?, self.judge.is_some(), |flag, setup| {
            let text = &self.rules[flag.trim_start_matches('-')];
            read(text, setup).map_err(|error| Error::naming(format_args!("{flag}, ")).and(error))
        })
    }
}

pub(crate) fn read<P: Puzzle>(text: &str, setup: &Setup<P>) -> Result<P, Error> {
    Ok(Reader::new(text.as_bytes(), false)?.read(setup)?.into_value())
}
