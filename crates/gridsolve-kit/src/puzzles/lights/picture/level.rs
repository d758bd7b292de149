//! A level: its lights as numbers, beside the presses or the weights. Named buttons get a table.

use gridsolve_lights::{Cells, Goal, Level, Wiring};

use crate::output::{Paint, Panel, Picture, Section, Tile};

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
fn panel<T: Copy>(
    title: &str,
    level: &Level,
    values: impl IntoIterator<Item = T>,
    tile: impl Fn(T) -> Tile,
    most: usize,
) -> Panel {
    let cells = level.cells();
    let is_hex = *level.wiring() == Wiring::Hex;
    let mut values = values.into_iter().peekable();
    let width = values.peek().map_or(4, |&first| tile(first).text.len());
    let mut panel = Panel::new(title, 0, 0, |_, _| count(0));
    for row in cells.rows().take(most) {
        let tiles = row.iter().map(|cell| cell.and_then(|_| values.next())).collect::<Vec<_>>();
        // A hexagon loses as much on either side, so that its rows still interlock.
        let (skipped, shown) = match row.len().saturating_sub(most).div_ceil(2) {
            cut if is_hex => (cut, row.len() - 2 * cut),
            _ => (0, most),
        };
        let tile = |value: &Option<T>| {
            value.map_or(Tile::new(format!("{:>width$}", "_ "), Paint::NONE), &tile)
        };
        panel.rows.push(tiles[skipped..].iter().take(shown).map(tile).collect());
    }
    panel.is_hex = is_hex;
    if is_hex { panel } else { panel.ruled(1, 1, 1) }
}

fn is_on_cells(level: &Level) -> bool {
    level.buttons() == level.lights().len() && !level.cells().is_list()
}

/// The costs and the limits of buttons that stand on cells.
fn prices(level: &Level, most: usize) -> Vec<Panel> {
    if !is_on_cells(level) {
        return Vec::new();
    }
    // With its space a tile is evenly wide, so that a hexagon's rows can be centred.
    let width_for =
        |largest: Option<&u32>| largest.map_or(0, |largest| largest.to_string().len()).max(3) | 1;
    let costs = level.costs().map(|costs| {
        let width = width_for(costs.iter().max());
        let tile = |cost| Tile::labelled(format!("{cost:>width$} "), Paint::WHITE);
        panel("costs", level, costs.iter().copied(), tile, most)
    });
    let limits = level.limits().map(|limits| {
        let width = width_for(limits.iter().flatten().max());
        let tile = |limit| match limit {
            None => Tile::new(format!("{:>width$} ", '.'), Paint::WHITE),
            Some(0) => Tile::labelled(format!("{:>width$} ", 'x'), Paint::RED),
            Some(limit) => Tile::labelled(format!("{limit:>width$} "), Paint::YELLOW),
        };
        panel("limits", level, limits.iter().copied(), tile, most)
    });
    costs.into_iter().chain(limits).collect()
}

/// The same of a named button, in words.
fn price_of(level: &Level, button: usize) -> String {
    let cost = level.costs().map(|costs| format!(", cost {}", costs[button]));
    let limit = level.limits().and_then(|limits| limits[button]).map(|limit| match limit {
        0 => ", locked".into(),
        _ => format!(", limit {limit}"),
    });
    cost.into_iter().chain(limit).collect()
}

fn with_lights(heading: String, level: &Level, beside: Option<Panel>, most: usize) -> Picture {
    let mut panels = vec![panel(
        "lights",
        level,
        level.lights().iter().map(|&light| light.into()),
        colour,
        most,
    )];
    panels.extend(beside);
    if let Goal::Target(target) = level.goal() {
        panels.push(panel("target", level, target.values().map(u32::from), colour, most));
    }
    panels.extend(prices(level, most));
    let mut picture = Picture::new(heading, panels);
    if level.limits().is_some() && is_on_cells(level) {
        picture.notes.push("A limit is the most presses of a cell, and x locks it.".into());
    }
    let cells: Cells = level.cells();
    if cells.rows().len().max(cells.widest()) > most {
        picture.notes.push(format!("Cropped to {most} cells a side."));
    }
    picture
}

pub(super) fn solved(level: &Level, times: &[u32], most: usize) -> Picture {
    let mut heading = super::heading(times.iter().map(|&times| u64::from(times)).sum());
    if let (Some(_), Ok(cost)) = (level.costs(), level.cost_of(times)) {
        heading = format!("Cost {cost}, in {heading}");
    }
    let presses =
        is_on_cells(level).then(|| panel("presses", level, times.iter().copied(), count, most));
    let mut picture = with_lights(heading, level, presses, most);
    let colours = u32::from(level.colours());
    let mut end = level.lights().to_vec();
    for (button, &times) in times.iter().enumerate().filter(|&(_, &times)| times > 0) {
        for (light, steps) in level.moves(button) {
            end[light] =
                ((u32::from(end[light]) + times % colours * u32::from(steps)) % colours) as u8;
        }
    }
    add_wiring(&mut picture, level, times, &end, most);
    picture.notes.push(format!(
        "A press moves each light that it reaches on by one, and {} back to 0.",
        level.colours() - 1
    ));
    if let (Goal::Uniform, Some(colour)) = (level.goal(), end.first()) {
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
    let press = if level.limits().is_some() { "press that is allowed" } else { "press" };
    picture
        .notes
        .push(format!("No {press} changes that sum, but it is not the sum that the goal has."));
    picture
}

pub(super) fn over_its_limits(level: &Level, most: usize) -> Picture {
    let mut picture = with_lights("No solution".into(), level, None, most);
    add_wiring(&mut picture, level, &[], &[], most);
    picture.notes.push("Every plan that reaches the goal goes over a limit.".into());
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
        0 => format!("button {}{}", button + 1, price_of(level, button)),
        times => format!("{times} x button {}{}", button + 1, price_of(level, button)),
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
