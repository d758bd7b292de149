//! The options of Lights Out.

use gridsolve_lights::{Level, Press};

use crate::Job::{Check, Generate, Solve, Survey};
use crate::options::{ANY, EFFORT, MEMORY};
use crate::{Kind, Setting, Settings};

pub(super) const ALL: &[Setting] = &[
    Setting::new(
        "--lit",
        "Lit symbol",
        "the symbol for a lit cell; the board's other symbol is unlit",
    )
    .taking("C", Kind::Text(|text| Ok(read_lit(text).map(drop)?))),
    Setting::new("--wrap", "Wrap", "join opposite edges into a torus"),
    Setting::new(
        "--press",
        "Press",
        "plus, diagonal, square, lines, or row,col offsets such as 0,0:0,1:-1,2",
    )
    .taking("SHAPE", Kind::Text(check_press))
    .or("plus"),
    Setting::new("--target", "Goal pattern", "the pattern to end on; a single cell stands for all")
        .taking("FILE", Kind::Puzzle)
        .or("all dark"),
    Setting::new(
        "--colours",
        "Colours",
        "the number of colours, 2 to 64; cells are then numbers from 0",
    )
    .taking("K", Kind::Number(2, Level::MAX_COLOURS as u64))
    .or("2")
    .also("colors"),
    Setting::new(
        "--hex",
        "Hexagon",
        "centred rows of hexagons, where a press reaches its cell and the six around it",
    )
    .excluding(&["--wrap", "--press"]),
    Setting::new(
        "--uniform",
        "End all the same",
        "end with every light the same, in whichever colour is cheapest",
    )
    .excluding(&["--target"]),
    ANY,
    MEMORY,
    EFFORT,
    Setting::new("--count-plans", "Count plans", "also say how many plans have the fewest presses")
        .excluding(&["--any"])
        .only(&[Solve]),
    Setting::new("--unique", "Unique", "only levels with exactly one shortest plan")
        .only(&[Generate]),
    Setting::new(
        "--presses",
        "Presses",
        "a board that is proven to need exactly K presses, or a pack that rises from A to B",
    )
    .taking("K|A..B", Kind::Range)
    .excluding(&["--family"])
    .only(&[Generate]),
    Setting::new("--holes", "Holes", "make about this share of the cells holes")
        .taking("PERCENT", Kind::Number(0, 100))
        .excluding(&["--target"])
        .only(&[Generate, Survey]),
    Setting::new(
        "--like",
        "Wiring and costs",
        "take the shape, the holes and the rules from this board or level",
    )
    .taking("FILE", Kind::Puzzle)
    .excluding(&["--size", "--holes"])
    .only(&[Solve, Check, Generate, Survey]),
];

fn check_press(text: &str) -> Result<(), String> {
    text.parse::<Press>().map(drop).map_err(|error| error.to_string())
}

fn read_lit(text: &str) -> Result<char, &'static str> {
    // A variation selector only says how the symbol is drawn.
    match text.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).parse::<char>() {
        Ok('_') => Err("`_` is a hole"),
        Ok(c) if c.is_whitespace() || c.is_control() || matches!(c, ',' | ';') => {
            Err("that separates cells")
        }
        Ok(c) => Ok(c),
        Err(_) => Err("expected one character"),
    }
}

pub(super) fn lit(settings: &Settings) -> Option<char> {
    read_lit(settings.text("--lit")?).ok()
}

pub(super) fn press(settings: &Settings) -> Press {
    settings.text("--press").and_then(|text| text.parse().ok()).unwrap_or_default()
}

pub(super) fn colours(settings: &Settings) -> u8 {
    settings.number("--colours").map_or(2, |colours| colours as u8)
}
