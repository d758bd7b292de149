//! Draws a picture as SVG. Marks differ in shape or letter as well as in colour.

use svg::Document;
use svg::node::Node;
use svg::node::element::{Circle, Group, Path, Rectangle, Text, Title};

use super::{Mark, Paint, Panel, Picture, Tile};

const MARGIN: usize = 16;
const LINE: usize = 22;
const FONT: usize = 13;
/// Generous for a monospace font of that size.
const CHAR_WIDTH: usize = 8;
const INK: &str = "#1f2933";
const FAINT: &str = "#66727f";

#[derive(Default)]
struct Canvas {
    drawn: Group,
    width: usize,
}

impl Canvas {
    fn label(&mut self, x: usize, baseline: usize, text: &str, bold: bool) {
        self.width = self.width.max(x + CHAR_WIDTH * text.len());
        let label = Text::new(text).set("x", x).set("y", baseline);
        self.drawn.append(if bold { label.set("font-weight", "bold") } else { label });
    }

    fn centred(&mut self, (x, y): (usize, usize), text: String, size: usize, fill: &str) {
        let text = Text::new(text).set("x", x).set("y", y + size * 7 / 20).set("font-size", size);
        self.drawn.append(text.set("text-anchor", "middle").set("fill", fill));
    }

    fn tile(&mut self, x: usize, y: usize, side: usize, tile: &Tile, is_hex: bool) {
        if is_hex {
            let half = side / 2;
            let slope = hex_slope(side);
            let upright = side - slope - slope / 2;
            let outline = format!(
                "M{} {y}l{half} {slope}v{upright}l-{half} {slope}l-{half} -{slope}v-{upright}z",
                x + half
            );
            self.drawn.append(
                Path::new().set("d", outline).set("fill", tile.paint.fill).set("stroke", "#cbd2d9"),
            );
        } else {
            let square =
                Rectangle::new().set("x", x).set("y", y).set("width", side).set("height", side);
            self.drawn.append(square.set("fill", tile.paint.fill).set("stroke", "#cbd2d9"));
        }
        let drop = if is_hex { hex_slope(side) / 4 } else { 0 };
        let middle = (x + side / 2, y + side / 2 + drop);
        let reach = side / 4;
        let ink = if tile.paint == Paint::DARK { "#ffffff" } else { INK };
        if !tile.label.is_empty() {
            self.centred(middle, tile.label.clone(), FONT.min(side - 1), ink);
        }
        if let Some(mark) = tile.mark {
            match mark {
                Mark::Ring => {
                    let ring =
                        Circle::new().set("cx", middle.0).set("cy", middle.1).set("r", reach);
                    self.drawn.append(
                        ring.set("fill", "none")
                            .set("stroke", ink)
                            .set("stroke-width", side.div_ceil(12)),
                    );
                }
                Mark::Diamond => {
                    let x = middle.0;
                    let top = middle.1 - reach;
                    let diamond =
                        format!("M{x} {top}l{reach} {reach}l-{reach} {reach}l-{reach} -{reach}z");
                    self.drawn.append(Path::new().set("d", diamond).set("fill", ink));
                }
            }
        }
    }

    /// Returns the panel's right edge and its bottom.
    fn panel(&mut self, mut x: usize, mut y: usize, panel: &Panel) -> (usize, usize) {
        let rows = panel.rows.len();
        let cols = panel.cols();
        let side = (640 / rows.max(cols).max(1)).clamp(8, 36) / 2 * 2;
        if !panel.title.is_empty() {
            self.label(x, y + FONT, &panel.title, false);
            y += LINE;
        }
        if let Some((row, col, step)) = panel.ruler {
            let digits = (row.max(col) + step * rows.max(cols)).to_string().len();
            let room = 6 * digits + 8;
            let every = (6 * digits + 8).div_ceil(side);
            let room = panel.row_names.iter().map(|name| 6 * name.len() + 8).fold(room, usize::max);
            x += room;
            y += 16;
            for at in (0..cols).step_by(every) {
                self.centred(
                    (x + at * side + side / 2, y - 9),
                    (col + step * at).to_string(),
                    10,
                    FAINT,
                );
            }
            for at in (0..rows).step_by(if panel.row_names.is_empty() { every } else { 1 }) {
                self.centred(
                    (x - room / 2, y + at * side + side / 2),
                    panel.row_name(at).unwrap_or_default(),
                    10,
                    FAINT,
                );
            }
        }
        let pitch = if panel.is_hex { side - hex_slope(side) / 2 } else { side };
        for (row, tiles) in panel.rows.iter().enumerate() {
            let indent = if panel.is_hex { (cols - tiles.len()) * side / 2 } else { 0 };
            for (col, tile) in tiles.iter().enumerate() {
                self.tile(x + indent + col * side, y + row * pitch, side, tile, panel.is_hex);
            }
        }
        let right = x
            + (cols * side).max(if panel.ruler.is_none() {
                CHAR_WIDTH * panel.title.len()
            } else {
                0
            });
        self.width = self.width.max(right);
        (right, y + rows * pitch + if panel.is_hex { hex_slope(side) } else { 0 })
    }
}

/// How far the upper sides of a hexagon of this width fall.
fn hex_slope(side: usize) -> usize {
    side * 2 / 7
}

pub(super) fn draw(picture: &Picture) -> Document {
    let mut canvas = Canvas::default();
    let mut y = MARGIN;
    for section in &picture.sections {
        canvas.label(MARGIN, y + FONT, &section.heading, true);
        let mut x = MARGIN;
        let top = y + LINE;
        for panel in &section.panels {
            let (right, bottom) = canvas.panel(x, top, panel);
            x = right + 2 * MARGIN;
            y = y.max(bottom + MARGIN);
        }
    }
    let mut x = MARGIN;
    for (tile, meaning) in &picture.legend {
        canvas.tile(x, y, 18, tile, false);
        canvas.label(x + 24, y + FONT + 1, meaning, false);
        x += 24 + CHAR_WIDTH * meaning.len() + MARGIN;
    }
    y += if picture.legend.is_empty() { 0 } else { LINE + 6 };
    for note in &picture.notes {
        canvas.label(MARGIN, y + FONT, note, false);
        y += LINE;
    }
    let width = canvas.width + MARGIN;
    let height = y + MARGIN / 2;
    let headings: Vec<&str> = picture.sections.iter().map(|section| &*section.heading).collect();
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .add(Title::new(headings.join("; ")))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#ffffff"))
        .add(canvas.drawn.set("font-family", "monospace").set("font-size", FONT).set("fill", INK))
}
