//! Draws a picture in ASCII, with colour as an extra.

use super::{Panel, Picture, Tile};

/// Panels that together are wider than this go one under another.
const WIDTH: usize = 100;
const GAP: &str = "    ";
const BOLD: &str = "1";

/// A line, and the width that it shows as.
type Drawn = (String, usize);

fn styled(text: &str, style: &str, coloured: bool) -> String {
    if coloured && !style.is_empty() {
        format!("\u{1b}[{style}m{text}\u{1b}[0m")
    } else {
        text.into()
    }
}

fn painted(text: &str, tile: &Tile, coloured: bool) -> String {
    match tile.mark {
        Some(_) => {
            styled(text, format!("{BOLD};{}", tile.paint.style).trim_end_matches(";2"), coloured)
        }
        None => styled(text, tile.paint.style, coloured),
    }
}

fn lines(panel: &Panel, coloured: bool) -> Vec<Drawn> {
    let plain = |text: String| (text.clone(), text.len());
    let cols = panel.cols();
    let wide = panel.rows.iter().flatten().next().map_or(0, |tile| tile.text.len());
    let margin = (0..panel.rows.len())
        .filter_map(|row| Some(panel.row_name(row)?.len() + 1))
        .max()
        .unwrap_or(0);
    let mut lines = Vec::new();
    if !panel.title.is_empty() {
        lines.push(plain(format!("{:margin$} {}", "", panel.title)));
    }
    if let Some((_, col, step)) = panel.ruler {
        // Numbers that are wider than a tile leave out every other.
        let every = if col + step * cols > 100 { 2 } else { 1 };
        let number = |at| {
            format!(
                "{:<1$}",
                format!("{:>1$}", col + step * at, wide.saturating_sub(1)),
                wide * every
            )
        };
        lines.push(plain(format!(
            "{:margin$}{}",
            "",
            (0..cols).step_by(every).map(number).collect::<String>()
        )));
    }
    for (row, tiles) in panel.rows.iter().enumerate() {
        let name =
            panel.row_name(row).map_or(String::new(), |name| format!("{name:>0$} ", margin - 1));
        let indent = if panel.is_hex { (cols - tiles.len()) * wide / 2 } else { 0 };
        let add = |(line, width): Drawn, tile: &Tile| {
            (line + &painted(&tile.text, tile, coloured), width + tile.text.len())
        };
        lines.push(tiles.iter().fold(plain(name + &" ".repeat(indent)), add));
    }
    lines
}

pub(super) fn draw(picture: &Picture, coloured: bool) -> String {
    let mut out: Vec<String> = Vec::new();
    for section in &picture.sections {
        out.push(styled(&section.heading, BOLD, coloured));
        let panels: Vec<_> = section.panels.iter().map(|panel| lines(panel, coloured)).collect();
        let width = |panel: &Vec<Drawn>| panel.iter().map(|line| line.1).max().unwrap_or(0);
        let beside =
            if panels.iter().map(width).sum::<usize>() <= WIDTH { panels.len().max(1) } else { 1 };
        for group in panels.chunks(beside) {
            for row in 0..group.iter().map(Vec::len).max().unwrap_or(0) {
                let padded = |panel: &Vec<Drawn>| {
                    let (line, own) = panel.get(row).cloned().unwrap_or_default();
                    line + &" ".repeat(width(panel) - own)
                };
                out.push(group.iter().map(padded).collect::<Vec<_>>().join(GAP));
            }
            out.push(String::new());
        }
    }
    if !picture.legend.is_empty() {
        let entry = |(tile, meaning): &(Tile, &str)| {
            format!("{} {meaning}", painted(tile.text.trim(), tile, coloured))
        };
        out.push(picture.legend.iter().map(entry).collect::<Vec<_>>().join("   "));
    }
    out.extend(picture.notes.iter().cloned());
    out.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
