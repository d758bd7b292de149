//! A machine on one line: `[.##.] (3) (1,3) {3,5,4,7}`. The braces are for another problem.

use std::ops::RangeInclusive;

use grid_core::text::{Line, Lines, is_space};
use grid_core::{ReadError, Rng};
use gridsolve_lights::{Cells, Goal, Level, Wiring};

use crate::judge::Form;
use crate::puzzles::lights::Lights;
use crate::{Error, Recipe};

const FAMILIES: &[&str] = &["random", "few-buttons", "many-buttons", "narrow-buttons"];
const MOST_BUTTONS: usize = 13;

#[derive(Debug)]
pub(super) struct Machine;

/// The characters of a line that are no spaces, each with its column.
type Marks<'a> = &'a [(usize, char)];

/// What stands between `open` and `close`, and what follows; or else where something else was found.
fn enclosed(
    marks: Marks<'_>,
    open: char,
    close: char,
    inner: fn(char) -> bool,
) -> Result<(Marks<'_>, Marks<'_>), usize> {
    let rest = marks.split_first().filter(|(first, _)| first.1 == open).ok_or(marks.len())?.1;
    let (inside, after) = rest.split_at(rest.iter().take_while(|mark| inner(mark.1)).count());
    after
        .split_first()
        .filter(|(last, _)| last.1 == close)
        .map(|(_, rest)| (inside, rest))
        .ok_or(after.len())
}

fn read_any(line: &Line) -> Result<Level, ReadError> {
    let marks: Vec<(usize, char)> =
        (1..).zip(line.text().chars()).filter(|mark| !is_space(mark.1)).collect();
    let fault = |left: usize, expected: &str| match marks.get(marks.len() - left) {
        Some(&(column, found)) => line.unexpected(column, &found.to_string(), expected),
        None => line.error(
            line.text().chars().count() + 1,
            format_args!("found the end of the line, expected {expected}"),
        ),
    };
    let in_list = |c: char| c.is_ascii_digit() || c == ',';
    let (goal, mut rest) = enclosed(&marks, '[', ']', |c| matches!(c, '.' | '#'))
        .map_err(|left| fault(left, "a goal such as [.##.]"))?;
    let mut buttons = Vec::new();
    while rest.first().is_some_and(|mark| mark.1 != '{') {
        let (list, after) = enclosed(rest, '(', ')', in_list)
            .map_err(|left| fault(left, "a button such as (1,3)"))?;
        let light = |digits: Marks| {
            let is_one_word = digits.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
            digits
                .iter()
                .map(|mark| mark.1)
                .collect::<String>()
                .parse()
                .ok()
                .filter(|&light| is_one_word && light < goal.len())
        };
        let lights: Option<Vec<usize>> = list.split(|mark| mark.1 == ',').map(light).collect();
        let lights = lights.filter(|lights| {
            lights.iter().collect::<std::collections::HashSet<_>>().len() == lights.len()
        });
        buttons.push(lights.ok_or_else(|| {
            line.error(
                rest[0].0,
                format_args!("this button must list different lights below {}", goal.len()),
            )
        })?);
        rest = after;
    }
    if !rest.is_empty() {
        let (_, after) = enclosed(rest, '{', '}', in_list)
            .map_err(|left| fault(left, "numbers such as {3,5}"))?;
        after.first().map_or(Ok(()), |_| Err(fault(after.len(), "the end of the line")))?;
    }
    let target = Goal::Target(Cells::list(goal.iter().map(|mark| u8::from(mark.1 == '#'))));
    super::wired(line, Cells::list(vec![0; goal.len()]), buttons, target)
}

/// The usual line, straight into masks: single spaces, and each button's lights rising from 0 to 9.
#[inline]
fn tidy(line: &[u8]) -> Option<Level> {
    let rest = line.strip_prefix(b"[")?;
    let lights = rest.iter().position(|byte| !matches!(byte, b'.' | b'#'))?;
    let (goal, rest) = rest.split_at(lights);
    let target = goal.iter().rfold(0, |mask, &byte| mask << 1 | u64::from(byte == b'#'));
    let rest = rest.strip_prefix(b"]")?;
    let (buttons, numbers) = match memchr::memchr(b'{', rest) {
        Some(at) => (rest[..at].strip_suffix(b" ")?, rest[at + 1..].strip_suffix(b"}")?),
        None => (rest, &[][..]),
    };
    let is_list =
        numbers.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b',')));
    Level::from_masks(lights, 0, tidy_buttons(buttons).filter(|_| is_list)?, Some(target)).ok()
}

/// ` (1,3) (2)` is the pairs ` (`, `1,`, `3)`, ` (` and `2)`. No branch depends on them, since the
/// buttons' lengths cannot be foreseen.
#[inline]
fn tidy_buttons(text: &[u8]) -> Option<Vec<u64>> {
    const ROOM: usize = 32;
    let (pairs, []) = text.as_chunks::<2>() else { return None };
    let mut masks = [0; ROOM];
    let mut count = 0;
    let mut mask = 0u32;
    let mut is_outside = true;
    let mut is_tidy = true;
    for &[first, second] in pairs {
        let digit = first.wrapping_sub(b'0');
        let bit = u32::from(digit < 10) << (digit % 32);
        let opens = (first == b' ') & (second == b'(');
        let closes = second == b')';
        let lists = (bit > mask) & (closes | (second == b','));
        is_tidy &= (is_outside & opens) | (!is_outside & lists);
        mask |= bit;
        masks[count % ROOM] = mask.into();
        count += usize::from(closes);
        mask &= u32::from(closes).wrapping_sub(1);
        is_outside = closes;
    }
    Some(masks.get(..count).filter(|_| is_tidy && is_outside)?.to_vec())
}

impl Form<Lights> for Machine {
    fn read(&self, lines: &mut Lines, _: &RangeInclusive<usize>) -> Result<Lights, ReadError> {
        let line = lines.expect_line("a machine")?;
        let level = tidy(line.bytes()).map_or_else(|| read_any(&line), Ok)?;

        Ok(Lights::Level(level))
    }

    /// The numbers in braces are those of one press of every button.
    fn write(&self, lights: &Lights) -> String {
        let Lights::Level(level) = lights else { return String::new() };
        let (Goal::Target(goal), Wiring::Buttons(buttons)) = (level.goal(), level.wiring()) else {
            return String::new();
        };
        let list =
            |numbers: &[usize]| numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let counts: Vec<usize> = (0..level.lights().len())
            .map(|light| buttons.iter().filter(|moved| moved.contains(&light)).count())
            .collect();
        let buttons: String = buttons.iter().map(|moved| format!(" ({})", list(moved))).collect();
        format!(
            "[{}]{buttons} {{{}}}\n",
            goal.values().map(|value| if value == 1 { '#' } else { '.' }).collect::<String>(),
            list(&counts)
        )
    }

    fn size(&self, lights: &Lights) -> usize {
        super::count(lights)
    }

    fn families(&self) -> &'static [&'static str] {
        FAMILIES
    }

    fn make(&self, recipe: &Recipe<Lights>, family: usize, seed: u64) -> Result<Lights, Error> {
        let count = super::uncounted_side(recipe, 2..=10)?;
        let rng = &mut Rng::new(seed);
        let (buttons, widest) = match FAMILIES[family] {
            "few-buttons" => (rng.range(1..=3), count),
            "many-buttons" => (MOST_BUTTONS, count),
            "narrow-buttons" => (rng.range(count..=MOST_BUTTONS), 2),
            _ => (rng.range(count.max(3) - 2..=count + 3), count),
        };
        let button = |_| {
            let mut lights: Vec<usize> = (0..count).collect();
            rng.shuffle(&mut lights);
            lights.truncate(rng.range(1..=widest));
            lights.sort_unstable();
            lights
        };
        let buttons: Vec<Vec<usize>> = (0..buttons).map(button).collect();
        let mut goal = vec![0; count];
        while !goal.contains(&1) {
            buttons
                .iter()
                .filter(|_| rng.chance(1, 2))
                .flatten()
                .for_each(|&light| goal[light] ^= 1);
        }
        Ok(Lights::Level(Level::new(
            Cells::list(vec![0; count]),
            2,
            Wiring::Buttons(buttons),
            Goal::Target(Cells::list(goal)),
        )?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Extent;

    #[test]
    fn a_line_that_is_taken_as_tidy_reads_the_same_the_long_way() {
        let rng = &mut Rng::new(1);
        let mut taken = 0;
        for seed in 0..3000 {
            let recipe = Recipe::sized(Some(Extent(rng.range(2..=10), None)));
            let machine = Machine.make(&recipe, rng.below(FAMILIES.len()), seed).unwrap();
            let mut text = Machine.write(&machine).into_bytes();
            for _ in 0..rng.below(3) {
                let at = rng.below(text.len() - 1);
                text[at] = rng.pick(b"0123456789,() {}[].#");
            }
            let mut lines = Lines::new(&text[..]).unwrap();
            let line = lines.expect_line("a machine").unwrap();
            if let Some(level) = tidy(line.bytes()) {
                assert_eq!(level, read_any(&line).unwrap());
                taken += 1;
            }
        }
        assert!((1000..2000).contains(&taken));
    }
}
