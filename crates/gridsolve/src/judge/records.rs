//! The files that `judge` writes: the sheet of marks, and a report for each program.

use std::collections::HashSet;
use std::path::{Component, Path};

use same_file::{Handle, is_same_file};

use super::marks::Marks;
use super::report::Sheet;
use super::roster::{REPORT_ENDING, Roster};
use crate::args::JudgeArgs;
use crate::failure::Result;
use crate::files::inputs::protect;
use crate::files::{Staged, admit_destination, make_folder};

/// Of a report's name, before its ending. File systems allow 255.
const MOST_NAME_BYTES: usize = 200;

/// Tries the destinations before any program runs. The sheet may not replace a submission.
pub(super) fn admit(args: &JudgeArgs, roster: &Roster) -> Result<()> {
    if let Some(csv) = &args.csv {
        // Opening anything but a regular file could wait for ever.
        let is_sheet = |path: &Path| {
            path.is_file() && csv.is_file() && is_same_file(path, csv).unwrap_or(false)
        };
        if roster.submissions.iter().any(|submission| is_sheet(&submission.path)) {
            protect(Handle::from_path(csv));
        }
        admit_destination(csv)?;
    }
    if let Some(folder) = &args.report {
        make_folder(folder)?;
        admit_destination(&folder.join(REPORT_ENDING))?;
    }
    Ok(())
}

/// Writes all of the files, or none.
pub(super) fn save(args: &JudgeArgs, sheet: &Sheet, all: &[Marks]) -> Result<()> {
    let mut staged = Staged::new()?;
    if let Some(path) = &args.csv {
        staged.add_text(path, &csv(all, sheet.tests)?)?;
    }
    if let Some(folder) = &args.report {
        let mut taken = HashSet::new();
        for marks in all {
            let name = report_name(&marks.program, &mut taken);
            staged.add(&folder.join(name), |out| sheet.write_file(out, marks))?;
        }
    }
    staged.commit()
}

/// `class/ann/main.c` gives `class_ann_main.c.report.txt`.
fn report_name(program: &str, taken: &mut HashSet<String>) -> String {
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

fn csv(all: &[Marks], tests: usize) -> Result<String> {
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
    Ok(String::from_utf8(table.into_inner()?)?)
}
