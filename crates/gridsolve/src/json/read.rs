//! Reads a saved plan. Unknown fields are ignored, so that a later release's plans open too.

use std::io::Read;

use grid_core::internal::{decode, parsed, printable, read_error};
use grid_core::{Parsed, ReadError, ReadErrorKind};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::entries::{Cross, Step};
use super::rows::Rows;
use crate::plan::{Claim, Plan};

#[derive(Deserialize)]
#[serde(expecting = "an object with a `plan`, as `solve --json` writes it")]
struct Saved<P, C> {
    puzzle: Option<String>,
    answer: Option<i64>,
    optimal: Option<bool>,
    bound: Option<i64>,
    // Required, though it may be null.
    #[serde(deserialize_with = "Option::deserialize", bound = "P: Deserialize<'de>")]
    plan: Option<P>,
    certificate: Option<C>,
}

/// Reads a plan for the puzzle of this name, which has this many cells.
pub fn read_claim(
    reader: impl Read,
    puzzle: &str,
    cells: usize,
) -> Result<Parsed<Claim>, ReadError> {
    let (text, notes) = tidy_text(reader, cells)?;
    let any: Saved<IgnoredAny, IgnoredAny> = from_json(&text)?;
    if let Some(other) = any.puzzle.filter(|name| !name.trim().eq_ignore_ascii_case(puzzle)) {
        let message =
            format!("found a plan for `{:.40}`, expected one for {puzzle}", printable(&other));
        return Err(error_at(&text, text.find("\"puzzle\"").unwrap_or(0), message));
    }
    let plan = match puzzle {
        "atelier" => from_json::<Saved<Vec<Step>, IgnoredAny>>(&text)?
            .plan
            .map(|steps| Plan::Placements(steps.into_iter().map(Into::into).collect())),
        "crosses" => from_json::<Saved<Vec<Cross>, IgnoredAny>>(&text)?
            .plan
            .map(|all| Plan::Crosses(all.into_iter().map(Into::into).collect())),
        _ => match from_json::<Saved<Rows, Rows>>(&text)? {
            Saved { plan: Some(_), certificate: Some(_), .. } => {
                let message = "found both a plan and a certificate, expected one of them";
                return Err(error_at(&text, text.find("\"certificate\"").unwrap_or(0), message));
            }
            Saved { plan: Some(Rows(presses)), .. } => Some(Plan::Presses(presses)),
            Saved { certificate, .. } => certificate.map(|Rows(cells)| Plan::Certificate(cells)),
        },
    };
    let plan = plan.unwrap_or(Plan::Nothing);
    Ok(parsed(Claim { answer: any.answer, optimal: any.optimal, bound: any.bound, plan }, notes))
}

/// The text as JSON wants it, with every character still on its line and in its column.
fn tidy_text(reader: impl Read, cells: usize) -> Result<(String, Vec<String>), ReadError> {
    // Room for spaced rows, each on an indented line.
    let limit = 3 * cells as u64 + (4 << 20);
    let mut bytes = Vec::new();
    let read = decode(reader).and_then(|text| text.take(limit + 1).read_to_end(&mut bytes));
    read.map_err(|error| read_error(ReadErrorKind::Io, 1, 1, "", error.to_string()))?;
    if bytes.len() as u64 > limit {
        let message = format!("the plan is longer than the limit for this puzzle, {limit} bytes");
        return Err(read_error(ReadErrorKind::Limit, 1, 1, "", message));
    }
    let mut text =
        String::from_utf8(bytes).unwrap_or_else(|e| String::from_utf8_lossy(e.as_bytes()).into());
    if !text.is_ascii() || text.contains('\r') {
        let plain = |c| match c {
            '\r' | '\n' => '\n',
            '\u{2212}' => '-',
            _ if grid_core::internal::is_space(c) => ' ',
            _ => c,
        };
        text = text.replace("\r\n", "\n").chars().map(plain).collect();
    }
    text.truncate(text.trim_end().trim_end_matches('\u{1a}').len());

    let mut notes = Vec::new();
    let title_end = text.find('{').and_then(|brace| text[..brace].rfind('\n')).unwrap_or(0);
    let title = text[..title_end].to_owned();
    if !title.contains(['"', '[', '}']) {
        let lines = (1..).zip(title.lines()).filter(|(_, line)| !line.trim().is_empty());
        notes.extend(lines.map(|(n, line)| {
            format!("line {n}: skipped the title `{:.40}`", printable(line.trim()))
        }));
        text.replace_range(..title_end, &"\n".repeat(title.matches('\n').count()));
    }
    Ok((text, notes))
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    // serde would also take a list for a struct, going by position.
    let start = text.len() - text.trim_start().len();
    if !text[start..].starts_with('{') {
        let found = text[start..]
            .chars()
            .next()
            .map_or("the end of the input".into(), |c| format!("`{c}`"));
        return Err(error_at(
            text,
            start,
            format!("found {found}, expected a JSON object as `solve --json` writes it"),
        ));
    }
    serde_json::from_str(text).map_err(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let message = message.replace("expected usize", "expected a whole number from 0 up");
        let message = message.replace("expected i64", "expected a whole number");
        error_at(text, line_start + error.column().saturating_sub(1), format!("{message:.200}"))
    })
}

fn error_at(text: &str, byte: usize, message: impl AsRef<str>) -> ReadError {
    let byte = (0..=byte.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let start = text[..byte].rfind('\n').map_or(0, |ending| ending + 1);
    let (line, column) =
        (text[..start].matches('\n').count() + 1, text[start..byte].chars().count() + 1);
    let shown = text[start..].lines().next().unwrap_or("");
    read_error(ReadErrorKind::Malformed, line as u64, column, shown, printable(message.as_ref()))
}
