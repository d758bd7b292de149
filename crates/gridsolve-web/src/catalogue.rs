//! The kit's judges and options. The page's fields and the package's types are made from them.

use gridsolve_kit::{Entry, Job, Kind, Setting, entries, settings};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// Each puzzle's judges and rules, and each job's options.
#[wasm_bindgen]
pub fn catalogue() -> String {
    let options = |job| settings(job).into_iter().map(control).collect::<Value>();
    let catalogue = json!({
        "puzzles": entries().iter().map(|entry| (entry.name, listing(entry))).collect::<Value>(),
        "jobs": {
            "Solve": options(Job::Solve),
            "Check": options(Job::Check),
            "Generate": options(Job::Generate),
            "Survey": options(Job::Survey),
        },
    });
    catalogue.to_string()
}

fn listing(entry: &Entry) -> Value {
    let judges = entry.judges.iter().map(|judge| Value::from([judge.name, judge.problem]));
    let sets_rules = |setting: &&Setting| setting.is_rule() || setting.flag == "--like";
    let rules = entry.settings.iter().filter(sets_rules);
    json!({ "judges": judges.collect::<Value>(), "controls": rules.map(control).collect::<Value>() })
}

fn control(setting: &Setting) -> Value {
    let kind = match setting.kind {
        Kind::Flag => "flag",
        Kind::Number(..) => "number",
        Kind::Puzzle => "puzzle",
        _ => "text",
    };
    json!({
        "name": setting.name(),
        "alias": setting.alias,
        "label": setting.label,
        "help": setting.help,
        "kind": kind,
        "usual": setting.default,
    })
}
