//! Finds the answer in an output that holds more, as `--answer-line` and `--answer-after` ask.

use gridsolve_kit::printable;

use crate::Conditions;

/// The error is why there is none.
pub(super) fn pick<'a>(
    output: &'a str,
    expected: &str,
    conditions: &Conditions,
) -> Result<&'a str, String> {
    let mut answer = output;
    if let Some(number) = conditions.answer_line {
        let mut lines = output.trim_end().lines();
        let skipped = number.unsigned_abs().get() - 1;
        let line = if number.is_negative() { lines.nth_back(skipped) } else { lines.nth(skipped) };
        answer = line.ok_or_else(|| format!("the output has no line {number}"))?;
    }
    let Some(label) = &conditions.answer_after else { return Ok(answer) };
    let found = answer.lines().find_map(|line| line.split_once(label));
    let (_, rest) = found.ok_or_else(|| format!("no line holds `{}`", printable(label)))?;
    Ok(opening_number(rest).filter(|_| is_number(expected.trim())).unwrap_or(rest))
}

fn is_number(word: &str) -> bool {
    word.parse::<i128>().is_ok()
}

/// The 33 of `33 (0.1 ms)` and of `33, in 2 ms`; but `33.5` and `33,000` open with no number.
fn opening_number(text: &str) -> Option<&str> {
    let word = text.trim_start().split(|c: char| c.is_whitespace() || "([".contains(c)).next()?;
    Some(word.trim_end_matches([',', ';', '.'])).filter(|word| is_number(word))
}
