//! Simpler workshops.

use gridsolve_atelier::{Colour, Ingredient, Workshop};

pub(super) fn smaller(workshop: &Workshop) -> Vec<Workshop> {
    let all = workshop.ingredients();
    let without = |at| Workshop::new([&all[..at], &all[at + 1..]].concat(), *workshop.rules());
    (0..all.len()).filter_map(|at| without(at).ok()).collect()
}

/// Each ingredient, each of its rows and each cell made blank, white, 0 and weaker in turn.
pub(super) fn plainer(workshop: &Workshop) -> impl Iterator<Item = Workshop> {
    type Change = fn((i8, Colour)) -> (i8, Colour);
    const CHANGES: [Change; 4] = [
        |_| (0, Colour::White),
        |(effect, _)| (effect, Colour::White),
        |(_, colour)| (0, colour),
        |(effect, colour)| (effect.signum(), colour),
    ];
    let count = 16 * workshop.ingredients().len();
    let spans = [16, 4, 1]
        .into_iter()
        .flat_map(move |len| (0..count).step_by(len).map(move |start| start..start + len));
    spans.flat_map(|span| CHANGES.map(|change| (span.clone(), change))).filter_map(
        |(span, change)| {
            let mut all = workshop.ingredients().to_vec();
            let changed = &mut all[span.start / 16];
            let mut effects = changed.effects();
            let mut colours = changed.colours();
            for (row, col) in span.map(|cell| (cell / 4 % 4, cell % 4)) {
                (effects[row][col], colours[row][col]) =
                    change((effects[row][col], colours[row][col]));
            }
            *changed = Ingredient::new(effects, colours).ok()?;
            Workshop::new(all, *workshop.rules()).ok()
        },
    )
}
