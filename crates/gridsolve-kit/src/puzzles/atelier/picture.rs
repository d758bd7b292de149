//! Each turned ingredient where it goes, the kiln after it, and the score by colour.

use grid_core::Pos;
use gridsolve_atelier::{Colour, Placement, Workshop};

use crate::output::{Paint, Panel, Picture, Section, Tile};

fn tile(number: String, colour: Colour) -> Tile {
    let paints = [Paint::RED, Paint::BLUE, Paint::GREEN, Paint::YELLOW, Paint::WHITE];
    Tile::labelled(format!("{number:>3}{}", colour.letter()), paints[colour as usize])
}

pub(super) fn lay_out(workshop: &Workshop, plan: &[Placement]) -> Picture {
    let Ok(kilns) = workshop.kilns(plan) else {
        return Picture::default();
    };
    let mut picture = Picture::default();
    for (number, (step, kiln)) in (1..).zip(plan.iter().zip(&kilns)) {
        let turned = workshop.ingredients()[step.ingredient].rotated(step.turns);
        let stamp = |pos: Pos| {
            let row = pos.row.checked_sub(step.top_left.row)?;
            let col = pos.col.checked_sub(step.top_left.col)?;
            Some(tile(
                format!("{:+}", turned.effects().get(row)?.get(col)?),
                turned.colours()[row][col],
            ))
        };
        let fired = |pos| kiln.get(pos).map(|(quality, colour)| tile(quality.to_string(), colour));
        let panel = |title: String, tile: &dyn Fn(Pos) -> Option<Tile>| {
            Panel::new(title, 5, 5, |row, col| {
                tile(Pos::new(row, col)).unwrap_or(Tile::new("   .", Paint::NONE))
            })
        };
        let turn =
            ["not turned", "turned right", "turned half round", "turned left"][step.turns.count()];
        picture.sections.push(Section {
            heading: format!(
                "{number}. Ingredient {}, {turn}, at {}",
                step.ingredient + 1,
                step.top_left
            ),
            panels: vec![
                panel("ingredient".into(), &stamp),
                panel(format!("kiln, scoring {}", kiln.score(workshop.rules())), &fired),
            ],
        });
    }
    if let Some(kiln) = kilns.last() {
        let term = |&colour: &Colour| {
            format!(
                "{} {} x {}",
                colour.letter(),
                kiln.total(colour),
                workshop.rules().weight(colour)
            )
        };
        let terms: Vec<String> = Colour::ALL[..4].iter().map(term).collect();
        picture.notes.push(format!(
            "Score: {} = {}",
            terms.join(" + "),
            kiln.score(workshop.rules())
        ));
    }
    picture
}
