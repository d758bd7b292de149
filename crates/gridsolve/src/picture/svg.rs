//! Draws a picture as SVG. Marks differ in shape or letter as well as in colour.

use gridsolve_atelier::Colour;
use svg::Document;
use svg::node::Node;
use svg::node::element::{Circle, Group, Path, Rectangle, Text, Title};

use super::{Mark, Panel, Picture, Tile};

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

    fn tile(&mut self, x: usize, y: usize, side: usize, tile: Tile) {
        let paint =
            |colour| ["#f4a6a0", "#a5c8f5", "#a8dfb0", "#f8e48c", "#f1f3f5"][colour as usize];
        let (fill, text) = match tile {
            Tile::Nothing => ("none", None),
            Tile::Effect(effect, colour) => {
                (paint(colour), Some(format!("{effect:+}{}", colour.letter())))
            }
            Tile::Quality(quality, colour) => {
                (paint(colour), Some(format!("{quality}{}", colour.letter())))
            }
            Tile::Open => (paint(Colour::White), None),
            Tile::Blocked | Tile::Light { lit: false, .. } => ("#3e4c59", None),
            Tile::Cross(0) => ("#ee8277", Some("A".into())),
            Tile::Cross(_) => ("#7db1f0", Some("B".into())),
            Tile::Light { lit: true, .. } => ("#ffd84d", None),
        };
        let square =
            Rectangle::new().set("x", x).set("y", y).set("width", side).set("height", side);
        self.drawn.append(square.set("fill", fill).set("stroke", "#cbd2d9"));
        let (middle, reach) = ((x + side / 2, y + side / 2), side / 4);
        if let Some(text) = text {
            self.centred(middle, text, FONT.min(side - 1), INK);
        }
        if let Tile::Light { lit, mark: Some(mark) } = tile {
            let ink = if lit { INK } else { "#ffffff" };
            match mark {
                Mark::Press => {
                    let ring =
                        Circle::new().set("cx", middle.0).set("cy", middle.1).set("r", reach);
                    self.drawn.append(
                        ring.set("fill", "none")
                            .set("stroke", ink)
                            .set("stroke-width", side.div_ceil(12)),
                    );
                }
                Mark::Certificate => {
                    let (x, top) = (middle.0, middle.1 - reach);
                    let diamond =
                        format!("M{x} {top}l{reach} {reach}l-{reach} {reach}l-{reach} -{reach}z");
                    self.drawn.append(Path::new().set("d", diamond).set("fill", ink));
                }
            }
        }
    }

    /// Returns the panel's right edge and its bottom.
    fn panel(&mut self, mut x: usize, mut y: usize, panel: &Panel) -> (usize, usize) {
        let size = panel.tiles.size();
        let side = (640 / size.rows().max(size.cols())).clamp(8, 36) / 2 * 2;
        if !panel.title.is_empty() {
            self.label(x, y + FONT, &panel.title, false);
            y += LINE;
        }
        if let Some((row, col, step)) = panel.ruler {
            let digits = (row.max(col) + step * size.rows().max(size.cols())).to_string().len();
            let (room, every) = (6 * digits + 8, (6 * digits + 8).div_ceil(side));
            (x, y) = (x + room, y + 16);
            for at in (0..size.cols()).step_by(every) {
                self.centred(
                    (x + at * side + side / 2, y - 9),
                    (col + step * at).to_string(),
                    10,
                    FAINT,
                );
            }
            for at in (0..size.rows()).step_by(every) {
                self.centred(
                    (x - room / 2, y + at * side + side / 2),
                    (row + step * at).to_string(),
                    10,
                    FAINT,
                );
            }
        }
        for pos in size.positions() {
            self.tile(x + pos.col * side, y + pos.row * side, side, panel.tiles[pos]);
        }
        self.width = self.width.max(x + size.cols() * side);
        (x + size.cols() * side, y + size.rows() * side)
    }
}

pub(super) fn draw(picture: &Picture) -> Document {
    let (mut canvas, mut y) = (Canvas::default(), MARGIN);
    for section in &picture.sections {
        canvas.label(MARGIN, y + FONT, &section.heading, true);
        let (mut x, top) = (MARGIN, y + LINE);
        for panel in &section.panels {
            let (right, bottom) = canvas.panel(x, top, panel);
            (x, y) = (right + 2 * MARGIN, y.max(bottom + MARGIN));
        }
    }
    let mut x = MARGIN;
    for &(tile, meaning) in &picture.legend {
        canvas.tile(x, y, 18, tile);
        canvas.label(x + 24, y + FONT + 1, meaning, false);
        x += 24 + CHAR_WIDTH * meaning.len() + MARGIN;
    }
    y += if picture.legend.is_empty() { 0 } else { LINE + 6 };
    for note in &picture.notes {
        canvas.label(MARGIN, y + FONT, note, false);
        y += LINE;
    }
    let (width, height) = (canvas.width + MARGIN, y + MARGIN / 2);
    let headings: Vec<&str> = picture.sections.iter().map(|section| &*section.heading).collect();
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .add(Title::new(headings.join("; ")))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#ffffff"))
        .add(canvas.drawn.set("font-family", "monospace").set("font-size", FONT).set("fill", INK))
}
