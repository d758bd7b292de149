//! Makes a pack of levels on a hexagon, saves it, loads it again and plays it by its hints.
//!
//! `cargo run -p gridsolve-lights --features serde --example pack`

#![expect(clippy::print_stdout, reason = "an example prints")]

use gridsolve_lights::{Cells, Goal, Level, Options, PackOrder, Wiring};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rows = [3, 4, 5, 4, 3].map(|length| vec![0; length]);
    let like = Level::new(Cells::from_rows(rows), 3, Wiring::Hex, Goal::Dark)?;

    let pack = like.fill_pack(&PackOrder::new(2..=10, 5).seed(7), &Options::new(), |_| ())?;

    let mut saved = String::new();
    for (number, level) in (1..).zip(pack.levels) {
        saved += &(serde_json::to_string(&level.with_name(format!("Level {number}")))? + "\n");
    }
    let path = std::env::temp_dir().join(format!("pack-{}.jsonl", std::process::id()));
    std::fs::write(&path, saved)?;

    for line in std::fs::read_to_string(&path)?.lines() {
        let mut level: Level = serde_json::from_str(line)?;
        let mut pressed = Vec::new();
        while let Some(button) = level.hint() {
            level.press(button)?;
            pressed.push(button);
        }
        println!("{line}\n  solved: {}, by the buttons {pressed:?}", level.is_solved());
    }
    Ok(std::fs::remove_file(path)?)
}
