//! What is kept of an exam: the sheet of marks, and a report for each program.

use std::collections::HashSet;
use std::path::{Component, Path};

use super::marks::Marks;
use super::roster::REPORT_ENDING;

/// Of a report's name, before its ending. File systems allow 255.
const MOST_NAME_BYTES: usize = 200;

/// `class/ann/main.c` gives `class_ann_main.c.report.txt`.
pub(super) fn report_name(program: &str, taken: &mut HashSet<String>) -> String {
    let is_name = |part: &Component| matches!(part, Component::Normal(_));
    let parts: Vec<_> = Path::new(program)
        .components()
        .filter(is_name)
        .map(|part| part.as_os_str().to_string_lossy())
        .collect();
    let whole =
        parts.join("_").replace(|c: char| !(c.is_alphanumeric() || "._+-".contains(c)), "_");
    let cut =
        (whole.len().saturating_sub(MOST_NAME_BYTES)..).find(|&at| whole.is_char_boundary(at));
    let stem = whole[cut.unwrap_or(0)..].trim_start_matches(['.', '-']);
    let mut names = (1..).map(|number| match number {
        1 => format!("{stem}{REPORT_ENDING}"),
        _ => format!("{stem}-{number}{REPORT_ENDING}"),
    });
    // Some file systems take no notice of case.
    names.find(|name| taken.insert(name.to_lowercase())).expect("the numbers do not end")
}

pub(super) fn csv(all: &[Marks], tests: usize) -> csv::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record([
        "program",
        "verdict",
        "passed",
        "tests",
        "first_failed",
        "seconds",
        "peak_bytes",
        "reason",
    ])?;
    for marks in all {
        // A compiler's words stay out, since a student could make them a formula.
        let mistake = marks.mistake.map(|mistake| mistake.name.to_owned());
        let reasons: Vec<_> = mistake.into_iter().chain(marks.reason()).collect();
        table.write_record([
            marks.program.clone(),
            marks.verdict().name().into(),
            marks.passed().to_string(),
            tests.to_string(),
            marks.fault.as_ref().map_or(String::new(), |(name, _)| name.clone()),
            format!("{:.3}", marks.slowest()),
            marks.largest().map_or(String::new(), |bytes| bytes.to_string()),
            reasons.join("; "),
        ])?;
    }
    table.into_inner().map_err(|error| error.into_error().into())
}
