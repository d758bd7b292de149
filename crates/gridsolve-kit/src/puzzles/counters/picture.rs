//! A row for each button with its presses, and a column for each counter.

use gridsolve_counters::Machine;

use super::Plan;
use crate::output::{Paint, Panel, Picture, Tile};

pub(super) fn lay_out(machine: &Machine, plan: &Plan) -> Picture {
    let buttons: Vec<&[u32]> = machine.buttons().collect();
    let times = |button: usize| plan.as_ref().ok().and_then(|plan| plan.get(button).copied());
    let width =
        buttons.iter().copied().flatten().max().map_or(1, |steps| steps.to_string().len()).max(2);
    let tile = |button: usize, counter: usize| match buttons[button][counter] {
        0 => Tile::new(format!("{:>width$} ", "."), Paint::WHITE),
        steps => {
            let paint = if times(button) > Some(0) { Paint::LIT } else { Paint::BLUE };
            Tile::labelled(format!("{steps:>width$} "), paint)
        }
    };
    let mut panel = Panel::new("", buttons.len(), machine.counters(), tile).ruled(0, 0, 1);
    let name = |button| {
        times(button).map_or(String::new(), |times| format!("{times} x "))
            + &format!("button {button}")
    };
    panel.row_names = (0..buttons.len()).map(name).collect();
    let heading = match plan {
        Ok(plan) => format!("Presses: {}", plan.iter().sum::<u64>()),
        Err(_) => "There is no plan".into(),
    };
    let mut picture = Picture::new(heading, vec![panel]);
    picture.notes.push("A column is a counter, and a number is what one press adds to it.".into());
    picture.notes.extend(machine.start().map(|start| format!("Start: {}", listed(start))));
    picture.notes.push(format!("Targets: {}", listed(machine.target())));
    match plan {
        Ok(_) => {}
        Err(Some(weights)) => picture.notes.push(format!(
            "No press lowers the sum under the weights {}, but it must fall.",
            listed(weights)
        )),
        Err(None) => {
            picture.notes.push("A search has ruled out every plan in whole presses.".into())
        }
    }
    picture
}

fn listed(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
