//! A level: its lights as numbers, beside the presses or the weights. Named buttons get a table.

use gridsolve_lights::{Cells, Goal, Level, Wiring};

use crate::output::{Paint, Panel, Picture, Section, Tile};
use crate::puzzles::lights::rules::widest;

const HUES: [Paint; 6] =
    [Paint::LIT, Paint::RED, Paint::GREEN, Paint::BLUE, Paint::VIOLET, Paint::CYAN];

fn colour(value: u32) -> Tile {
    Tile::labelled(
        format!("{value:>3} "),
        value.checked_sub(1).map_or(Paint::DARK, |hue| HUES[hue as usize % HUES.len()]),
    )
}

fn count(value: u32) -> Tile {
    if value == 0 {
        Tile::new("  . ", Paint::WHITE)
    } else {
        Tile::labelled(format!("{value:>3} "), Paint::STRONG_BLUE)
    }
}

/// `values` in the places of the lights.
fn panel(
    title: &str,
    level: &Level,
    values: impl IntoIterator<Item: Into<u32>>,
    tile: fn(u32) -> Tile,
    most: usize,
) -> Panel {
    let cells = level.cells();
    let is_hex = *level.wiring() == Wiring::Hex;
    let mut values = values.into_iter();
    let mut panel = Panel::new(title, 0, 0, |_, _| count(0));
    for row in cells.rows().take(most) {
        let tiles = row
            .iter()
            .map(|cell| cell.and_then(|_| values.next()).map(Into::into))
            .collect::<Vec<_>>();
        // A hexagon loses as much on either side, so that its rows still interlock.
        let (skipped, shown) = match row.len().saturating_sub(most).div_ceil(2) {
            cut if is_hex => (cut, row.len() - 2 * cut),
            _ => (0, most),
        };
        let tile = |value: &Option<u32>| value.map_or(Tile::new("  _ ", Paint::NONE), tile);
        panel.rows.push(tiles[skipped..].iter().take(shown).map(tile).collect());
    }
    panel.is_hex = is_hex;
    if is_hex { panel } else { panel.ruled(1, 1, 1) }
}

fn with_lights(heading: String, level: &Level, beside: Option<Panel>, most: usize) -> Picture {
    let mut panels = vec![panel("lights", level, level.lights().iter().copied(), colour, most)];
    panels.extend(beside);
    if let Goal::Target(target) = level.goal() {
        panels.push(panel("target", level, target.values(), colour, most));
    }
    let mut picture = Picture::new(heading, panels);
    let cells: Cells = level.cells();
    if cells.rows().len().max(widest(&cells)) > most {
        picture.notes.push(format!("Cropped to {most} cells a side."));
    }
    picture
}

pub(super) fn solved(level: &Level, times: &[u32], most: usize) -> Picture {
    let heading = super::heading(times.iter().map(|&times| u64::from(times)).sum());
    let is_on_cells = level.buttons() == level.lights().len() && !level.cells().is_list();
    let presses = is_on_cells.then(|| panel("presses", level, times.iter().copied(), count, most));
    let mut picture = with_lights(heading, level, presses, most);
    let mut played = level.clone();
    for (button, &times) in times.iter().enumerate() {
        (0..times % u32::from(level.colours())).for_each(|_| _ = played.press(button));
    }
    add_wiring(&mut picture, level, times, played.lights(), most);
    picture.notes.push(format!(
        "A press moves each light that it reaches on by one, and {} back to 0.",
        level.colours() - 1
    ));
    if let (Goal::Uniform, Some(colour)) = (level.goal(), played.lights().first()) {
        picture.notes.push(format!("Every light ends on {colour}."));
    }
    picture
}

pub(super) fn impossible(level: &Level, weights: &[u32], most: usize) -> Picture {
    let beside = panel("weights", level, weights.iter().copied(), count, most);
    let mut picture = with_lights("No solution".into(), level, Some(beside), most);
    add_wiring(&mut picture, level, &[], &[], most);
    picture.notes.push(format!(
        "Multiply each light by its weight and add them up, modulo {}.",
        level.colours()
    ));
    picture
        .notes
        .push("No press changes that sum, but it is not the sum that the goal has.".into());
    picture
}

/// A row for each button and a column for each light, between the lights' start and their end.
fn add_wiring(picture: &mut Picture, level: &Level, times: &[u32], end: &[u8], most: usize) {
    let (Wiring::Buttons(_), lights @ 1..) = (level.wiring(), level.lights().len()) else { return };
    let pressed = |button: usize| times.get(button).copied().unwrap_or(0);
    let is_shown =
        |&button: &usize| level.buttons() <= most || times.is_empty() || pressed(button) > 0;
    let buttons: Vec<usize> = (0..level.buttons()).filter(is_shown).take(most).collect();
    let tile = |row: usize, light: usize| match row.checked_sub(1).map(|at| buttons.get(at)) {
        None => colour(level.lights()[light].into()),
        Some(None) => colour(end[light].into()),
        Some(Some(&button)) => match level.moves(button).find(|moved| moved.0 == light) {
            Some((_, steps)) => Tile::labelled(
                format!("{steps:>+3} "),
                if pressed(button) > 0 { Paint::STRONG_BLUE } else { Paint::WHITE },
            ),
            None => Tile::new("  . ", Paint::NONE),
        },
    };
    let mut table =
        Panel::new("", 1 + buttons.len() + usize::from(!end.is_empty()), lights.min(most), tile)
            .ruled(1, 1, 1);
    let name = |&button: &usize| match pressed(button) {
        0 => format!("button {}", button + 1),
        times => format!("{times} x button {}", button + 1),
    };
    table.row_names = ["start".into()]
        .into_iter()
        .chain(buttons.iter().map(name))
        .chain(["end".into()])
        .collect();
    picture.sections.push(Section {
        heading: "What each button does to each light".into(),
        panels: vec![table],
    });
    if buttons.len() < level.buttons() || lights > most {
        picture.notes.push(format!(
            "The table shows {} of {} buttons and {} of {lights} lights.",
            buttons.len(),
            level.buttons(),
            lights.min(most)
        ));
    }
}
