//! A survey as JSON, and for people.

use std::collections::BTreeMap;
use std::fmt::Write;

use grid_core::Options;
use gridsolve_lights::{Level, Survey, Wiring};

use super::json::Shaped;
use super::{Lights, rules};
use crate::json::Fields;
use crate::{Error, Summary};

/// More quiet patterns than this are only in the JSON.
const MOST_SHOWN: usize = 16;

pub(super) fn of(level: &Level, options: &Options, as_json: bool) -> Result<Summary, Error> {
    let survey = level.survey(options)?;
    let left_out = [
        (
            survey.quiet_patterns.is_none(),
            "the quiet patterns are left out: there are too many to list",
        ),
        (
            survey.depths.is_none(),
            "the depths and the hardest board are left out: there are too many boards for the memory (four bytes each) or the time",
        ),
    ];
    let notes = left_out.iter().filter(|part| part.0).map(|part| part.1.into()).collect();
    Ok(Summary { text: if as_json { json(level, &survey)? } else { text(level, &survey)? }, notes })
}

fn json(level: &Level, survey: &Survey) -> Result<String, Error> {
    let powers = |powers: &[(u8, u64)]| powers.iter().copied().collect::<BTreeMap<_, _>>();
    let shaped = |pattern: &Vec<u8>| {
        Shaped::new(level, &pattern.iter().map(|&times| times.into()).collect::<Vec<_>>(), true)
    };
    let mut text = Vec::new();
    Fields::write(&mut text, |fields| {
        fields.add("lights", &level.lights().len())?;
        fields.add("buttons", &level.buttons())?;
        fields.add("solvable", &powers(&survey.solvable))?;
        fields.add("solutions", &powers(&survey.solutions))?;
        fields.add_some(
            "quiet_patterns",
            survey.quiet_patterns.as_ref().map(|all| all.iter().map(shaped).collect::<Vec<_>>()),
        )?;
        fields.add_some("depths", survey.depths.as_ref())?;
        fields.add_some("hardest", survey.hardest.as_ref())
    })?;
    Ok(String::from_utf8(text)?)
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

fn text(level: &Level, survey: &Survey) -> Result<String, Error> {
    let board = |level: Level| {
        let mut text = Vec::new();
        rules::write(&Lights::Level(level), None, &mut text)
            .map(|()| String::from_utf8_lossy(&text).into_owned())
    };
    let mut out = format!(
        "{} lights in {} colours, and {} buttons\n",
        level.lights().len(),
        level.colours(),
        level.buttons()
    );
    writeln!(
        out,
        "solvable boards: {}\nplans for each:  {}",
        count(&survey.solvable),
        count(&survey.solutions)
    )?;
    let patterns = survey.quiet_patterns.as_deref().unwrap_or_default();
    for (number, pattern) in (1..).zip(patterns).take(MOST_SHOWN) {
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
