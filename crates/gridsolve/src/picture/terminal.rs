//! Draws a picture in ASCII, with colour as an extra.

use anstyle::{AnsiColor, Style};
use gridsolve_atelier::Colour;

use super::{Mark, Panel, Picture, Tile};

/// Panels that together are wider than this go one under another.
const WIDTH: usize = 100;
const GAP: &str = "    ";

/// A tile's text is as wide as that of every tile that it can share a panel with.
fn look(tile: Tile, in_kiln: bool) -> (String, Style) {
    let colour = |colour| match colour {
        Colour::Red => AnsiColor::Red.on_default(),
        Colour::Blue => AnsiColor::BrightBlue.on_default(),
        Colour::Green => AnsiColor::Green.on_default(),
        Colour::Yellow => AnsiColor::Yellow.on_default(),
        Colour::White => Style::new(),
    };
    let faint = Style::new().dimmed();
    match tile {
        Tile::Nothing => (if in_kiln { "   ." } else { " _ " }.into(), faint),
        Tile::Effect(effect, paint) => (format!(" {effect:+}{}", paint.letter()), colour(paint)),
        Tile::Quality(quality, paint) => (format!("  {quality}{}", paint.letter()), colour(paint)),
        Tile::Open => (" # ".into(), Style::new()),
        Tile::Blocked => (" . ".into(), faint),
        Tile::Cross(0) => (" A ".into(), colour(Colour::Red).bold()),
        Tile::Cross(_) => (" B ".into(), colour(Colour::Blue).bold()),
        Tile::Light { lit, mark } => {
            let (light, style) =
                if lit { ('O', colour(Colour::Yellow)) } else { ('.', Style::new()) };
            match mark {
                None => (format!(" {light} "), if lit { style } else { faint }),
                Some(Mark::Press) => (format!("[{light}]"), style.bold()),
                Some(Mark::Certificate) => (format!("<{light}>"), style.bold()),
            }
        }
    }
}

fn paint((text, style): (String, Style), coloured: bool) -> String {
    if coloured { format!("{style}{text}{style:#}") } else { text }
}

/// The panel's lines, each with the width that it shows as.
fn lines(panel: &Panel, coloured: bool) -> Vec<(String, usize)> {
    let size = panel.tiles.size();
    let plain = |text: String| (text.clone(), text.len());
    let margin = panel
        .ruler
        .map_or(0, |(row, _, step)| (row + step * (size.rows() - 1)).to_string().len() + 1);
    let mut lines = Vec::new();
    if !panel.title.is_empty() {
        lines.push(plain(format!("{:margin$} {}", "", panel.title)));
    }
    if let Some((_, col, step)) = panel.ruler {
        // Numbers that are wider than a tile leave out every other.
        let every = if col + step * size.cols() > 100 { 2 } else { 1 };
        let number = |at| format!("{:<1$}", format!("{:>2}", col + step * at), 3 * every);
        let numbers: String = (0..size.cols()).step_by(every).map(number).collect();
        lines.push(plain(format!("{:margin$}{numbers}", "")));
    }
    for (at, tiles) in panel.tiles.cells().chunks(size.cols()).enumerate() {
        let label = panel.ruler.map_or(String::new(), |(row, _, step)| {
            format!("{:>1$} ", row + step * at, margin - 1)
        });
        let looks = tiles.iter().map(|&tile| look(tile, panel.ruler.is_none()));
        lines.push(looks.fold(plain(label), |(line, width), look| {
            let width = width + look.0.len();
            (line + &paint(look, coloured), width)
        }));
    }
    lines
}

pub(super) fn draw(picture: &Picture, coloured: bool) -> String {
    let mut out: Vec<String> = Vec::new();
    for section in &picture.sections {
        out.push(paint((section.heading.clone(), Style::new().bold()), coloured));
        let panels: Vec<_> = section.panels.iter().map(|panel| lines(panel, coloured)).collect();
        let width =
            |panel: &Vec<(String, usize)>| panel.iter().map(|line| line.1).max().unwrap_or(0);
        let beside =
            if panels.iter().map(width).sum::<usize>() <= WIDTH { panels.len() } else { 1 };
        for group in panels.chunks(beside) {
            for row in 0..group[0].len() {
                let padded = |panel: &Vec<(String, usize)>| {
                    panel[row].0.clone() + &" ".repeat(width(panel) - panel[row].1)
                };
                out.push(group.iter().map(padded).collect::<Vec<_>>().join(GAP));
            }
            out.push(String::new());
        }
    }
    if !picture.legend.is_empty() {
        let entry = |&(tile, meaning): &(Tile, &str)| {
            let (text, style) = look(tile, false);
            format!("{} {meaning}", paint((text.trim().into(), style), coloured))
        };
        out.push(picture.legend.iter().map(entry).collect::<Vec<_>>().join("   "));
    }
    out.extend(picture.notes.iter().cloned());
    out.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
