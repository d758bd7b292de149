//! Outputs that spell a plan out.

use crate::judge::{Fault, Solved, Words};
use crate::puzzles::lights::{Lights, Numbers, Plan};

/// How often each button is pressed, and the number of columns.
fn presses(solved: &Solved<Lights>) -> Option<(Vec<u32>, usize)> {
    let times = match &solved.report.plan {
        Plan::Presses(Numbers::Bits(cells)) => {
            cells.size().positions().map(|pos| cells[pos].into()).collect()
        }
        Plan::Presses(Numbers::Each(times)) => times.clone(),
        _ => return None,
    };
    Some((times, solved.case.puzzle.as_level().ok()?.cells().widest()))
}

/// Each button as often as it is pressed.
fn each_press(times: &[u32]) -> impl Iterator<Item = usize> {
    times
        .iter()
        .enumerate()
        .flat_map(|(button, &times)| std::iter::repeat_n(button, times as usize))
}

fn line(numbers: impl Iterator<Item: ToString>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

pub(super) fn rows(solved: &Solved<Lights>) -> String {
    presses(solved).map_or("IMPOSSIBLE\n".into(), |(times, cols)| {
        times.chunks(cols).map(|row| line(row.iter())).collect()
    })
}

/// Why an output in the form of [`rows`] is not the right one.
pub(super) fn explain_rows(solved: &Solved<Lights>, output: &str) -> Option<Fault> {
    let level = solved.case.puzzle.as_level().ok()?;
    let shortest = solved.report.answer;
    if output.trim() == "IMPOSSIBLE" {
        return Some(Fault::new(
            "there is a plan",
            format_args!("the shortest has {shortest} presses"),
        ));
    }
    let times: Vec<u32> =
        output.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let is_ours = presses(solved).is_some_and(|(ours, _)| ours == times);
    if times.len() != level.buttons() || is_ours {
        return None;
    }
    Some(match level.replay(&times) {
        Err(error) => Fault::new("the plan fails", error),
        Ok(presses) if presses as i64 > shortest => Fault::new(
            "the plan is longer than the shortest",
            format_args!("{presses} presses, where {shortest} do"),
        ),
        Ok(_) => Fault::new(
            "the plan only loses the tie",
            "it is a shortest one, but not the least when read row by row",
        ),
    })
}

pub(super) fn moves(solved: &Solved<Lights>) -> String {
    line(each_press(&presses(solved).unwrap_or_default().0).map(|button| button + 1))
}

/// The number of presses, then the row and column of each.
pub(super) fn places(solved: &Solved<Lights>) -> String {
    let (times, cols) = presses(solved).unwrap_or_default();
    let places =
        each_press(&times).map(|button| line([button / cols + 1, button % cols + 1].iter()));
    format!("{}\n{}", solved.report.answer, places.collect::<String>())
}

/// Any order is right. Unless it must be `shortest`, so is any plan of up to two presses a cell.
pub(super) fn replay_places(
    solved: &Solved<Lights>,
    words: &mut Words,
    shortest: bool,
) -> Result<(), String> {
    let level = solved.case.puzzle.as_level().map_err(|error| error.to_string())?;
    let cols = level.cells().widest();
    let answer = solved.report.answer as usize;
    let mut times = vec![0u32; level.buttons()];
    for _ in 0..words.number(
        "the number of presses",
        if shortest { answer..=answer } else { 0..=2 * times.len() },
    )? {
        let row = words.number("a row", 1..=times.len() / cols)?;
        let col = words.number("a column", 1..=cols)?;
        times[(row - 1) * cols + col - 1] += 1;
    }
    level
        .replay(&times)
        .map(drop)
        .map_err(|error| format!("when the presses are replayed, {error}"))
}
