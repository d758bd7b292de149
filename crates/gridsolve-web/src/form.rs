//! The options that say how a text is to be read, as a person typed them.

use std::collections::BTreeMap;

use gridsolve_kit::{Entry, Error, Job, Kind, Puzzle, Reader, Setting, Setup, choose};
use serde::Deserialize;
use serde_json::{Value, json};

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

/// A field of the form for each option that a plan is checked under.
pub(crate) fn controls(entry: &Entry) -> Value {
    let control = |setting: &Setting| {
        let kind = match setting.kind {
            Kind::Flag => "flag",
            Kind::Number(..) => "number",
            Kind::Puzzle => "puzzle",
            _ => "text",
        };
        json!({
            "name": setting.name(),
            "label": setting.label,
            "help": setting.help,
            "kind": kind,
            "usual": setting.default,
        })
    };
    entry.settings.iter().filter(|setting| setting.is_for(Job::Check)).map(control).collect()
}

/// An option as the page calls it.
pub(crate) fn label(name: &str) -> String {
    let entries = gridsolve_kit::entries();
    let mut settings = entries.iter().flat_map(|entry| entry.settings.iter());
    let label = match settings.find(|setting| setting.is_called(name)) {
        Some(setting) => setting.label,
        None if name == "each" => "Several puzzles",
        None if name == "judge" => "A judge's input",
        None => name,
    };
    format!("“{label}”")
}
