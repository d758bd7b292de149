//! Simpler boards and wirings.

use gridsolve_kit::Lights;
use gridsolve_lights::{Cells, Goal, Level, Wiring};

/// A larger level is cut and cleared in stretches, so that the candidates stay few.
const MOST_PIECES: usize = 400;

fn rebuilt(level: &Level, cut: impl Fn(&Cells) -> Cells, wiring: Wiring) -> Option<Lights> {
    let goal = match level.goal() {
        Goal::Target(target) => Goal::Target(cut(target)),
        goal => goal.clone(),
    };
    Level::new(cut(&level.cells()), level.colours(), wiring, goal).ok().map(Lights::from)
}

pub(super) fn smaller(level: &Level) -> Vec<Lights> {
    let cells = level.cells();
    let Wiring::Buttons(buttons) = level.wiring() else {
        let rows = cells.rows().len();
        let cols = cells.widest();
        let squares = (1..rows.min(cols)).map(|side| (side, side));
        let crop = |(rows, cols): (usize, usize)| {
            rebuilt(
                level,
                |cells| {
                    Cells::from_rows(
                        cells.rows().take(rows).map(|row| row.iter().copied().take(cols)),
                    )
                },
                level.wiring().clone(),
            )
        };
        return squares.chain([(rows - 1, cols), (rows, cols - 1)]).filter_map(crop).collect();
    };
    let count = level.lights().len();
    // A light goes with its own button, where it has one.
    let without_lights = |gone: std::ops::Range<usize>| {
        let renumbered = |&light: &usize| {
            (!gone.contains(&light))
                .then(|| if light < gone.start { light } else { light - gone.len() })
        };
        let kept = buttons
            .iter()
            .enumerate()
            .filter(|(button, _)| buttons.len() != count || !gone.contains(button));
        let wiring = Wiring::Buttons(
            kept.map(|(_, lights)| lights.iter().filter_map(renumbered).collect()).collect(),
        );
        rebuilt(
            level,
            |cells| {
                Cells::list(
                    cells
                        .values()
                        .enumerate()
                        .filter(|(light, _)| !gone.contains(light))
                        .map(|cell| cell.1),
                )
            },
            wiring,
        )
    };
    let without_button = |button: usize| {
        rebuilt(
            level,
            Cells::clone,
            Wiring::Buttons([&buttons[..button], &buttons[button + 1..]].concat()),
        )
    };
    let ends = (1..=count.max(1).ilog2()).map(|halvings| count - (count >> halvings)..count);
    let few = if count.max(buttons.len()) <= MOST_PIECES { MOST_PIECES } else { 0 };
    let lights =
        ends.chain((0..count).take(few).map(|light| light..light + 1)).filter(|_| cells.is_list());
    lights
        .filter_map(without_lights)
        .chain((0..buttons.len()).take(few).filter_map(without_button))
        .collect()
}

pub(super) fn plainer(level: &Level) -> Vec<Lights> {
    let lights = level.lights();
    let cells = level.cells();
    let cleared = |stretch: std::ops::Range<usize>| {
        let values: Vec<u8> = (0..lights.len())
            .map(|light| if stretch.contains(&light) { 0 } else { lights[light] })
            .collect();
        Level::new(
            level.arrange(&values),
            level.colours(),
            level.wiring().clone(),
            level.goal().clone(),
        )
        .ok()
    };
    let is_small = lights.len() <= MOST_PIECES;
    let lengths = [lights.len(), if is_small { cells.widest() } else { lights.len() / 8 }]
        .into_iter()
        .chain(is_small.then_some(1));
    let stretches = lengths.flat_map(|length| {
        (0..lights.len()).step_by(length.max(1)).map(move |start| start..start + length)
    });
    // Playing a press keeps a solvable board solvable, which turning one light off does not.
    let played = (0..level.buttons()).filter(|_| is_small).map(|button| {
        let mut next = level.clone();
        let lit = |level: &Level| level.lights().iter().filter(|&&light| light > 0).count();
        if next.press(button).is_ok() && lit(&next) < lit(level) { next } else { level.clone() }
    });
    stretches.filter_map(cleared).chain(played).map(Lights::from).collect()
}
