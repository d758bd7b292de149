//! A survey as JSON, and for people.

use std::fmt::Write;

use grid_core::Options;
use gridsolve_lights::{Level, Survey, Wiring};

use super::{Lights, rules};
use crate::{Error, Style, Summary};

/// More quiet patterns than this are only in the JSON.
const MOST_SHOWN: usize = 16;

pub(super) fn of(like: &Lights, options: &Options, style: Style) -> Result<Summary, Error> {
    let survey = match like {
        Lights::Board(board, _) => board.survey(options)?,
        Lights::Level(level) => level.survey(options)?,
    };
    let mut notes = Vec::new();
    if survey.quiet_patterns.is_none() {
        notes.push("the quiet patterns are left out: there are too many to list".into());
    }
    if survey.depths.is_none() {
        notes.push("the depths and the hardest board are left out: there are too many boards for the memory or the time".into());
    }
    let text = if style == Style::Json {
        serde_json::to_string(&survey)? + "\n"
    } else {
        text(like, &survey)?
    };
    Ok(Summary { text, notes })
}

/// `2^4 * 3^5 = 3888`, without the value where that is huge.
fn count(powers: &[(u8, u64)]) -> String {
    let factors: Vec<String> =
        powers.iter().map(|(prime, exponent)| format!("{prime}^{exponent}")).collect();
    let value = powers.iter().try_fold(1u64, |value, &(prime, exponent)| {
        value.checked_mul(u64::from(prime).checked_pow(exponent.try_into().ok()?)?)
    });
    [Some(factors.join(" * ")).filter(|_| !powers.is_empty()), value.map(|value| value.to_string())]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" = ")
}

fn text(like: &Lights, survey: &Survey) -> Result<String, Error> {
    let board = |level: Level| {
        let mut text = Vec::new();
        rules::write(&Lights::Level(level), None, &mut text)
            .map(|()| String::from_utf8_lossy(&text).into_owned())
    };
    let mut out = format!(
        "{} lights in {} colours, and {} buttons\n",
        survey.lights,
        if let Lights::Level(level) = like { level.colours() } else { 2 },
        survey.buttons
    );
    writeln!(
        out,
        "solvable boards: {}\nplans for each:  {}",
        count(&survey.solvable),
        count(&survey.solutions)
    )?;
    let patterns = survey.quiet_patterns.as_deref().unwrap_or_default();
    let level = patterns.first().map(|_| like.as_level()).transpose()?;
    for (number, pattern) in (1..).zip(patterns).take(MOST_SHOWN) {
        let Some(level) = &level else { break };
        let presses = match level.wiring() {
            Wiring::Buttons(_) => {
                pattern.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n"
            }
            _ => rules::centred(&level.arrange(pattern)),
        };
        write!(out, "\nquiet pattern {number} of {}:\n{presses}", patterns.len())?;
    }
    if patterns.len() > MOST_SHOWN {
        writeln!(out, "\n--json has the other quiet patterns")?;
    }
    if let (Some(depths), Some(hardest)) = (&survey.depths, &survey.hardest) {
        writeln!(out, "\npresses      boards")?;
        depths
            .iter()
            .enumerate()
            .try_for_each(|(presses, boards)| writeln!(out, "{presses:>7} {boards:>11}"))?;
        write!(
            out,
            "\na board that needs {} presses:\n{}",
            depths.len() - 1,
            board(hardest.clone())?
        )?;
    }
    Ok(out)
}
