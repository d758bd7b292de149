//! Plans as pictures. Each puzzle lays out panels of tiles; the terminal and SVG each draw those.

mod svg;
mod terminal;

/// The most tiles a side that suit a terminal.
pub const TERMINAL_SIDE: usize = 40;
/// The most tiles a side that suit an SVG file.
pub const SVG_SIDE: usize = 128;

/// How a picture is written in a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// In plain text.
    Plain,
    /// With ANSI's colours.
    Colours,
}

/// A whole picture.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// Its parts, from the top.
    pub sections: Vec<Section>,
    /// What the tiles mean.
    pub(crate) legend: Vec<(Tile, &'static str)>,
    /// Lines of text below it.
    pub notes: Vec<String>,
}

impl Picture {
    /// A picture of one section.
    pub fn new(heading: impl Into<String>, panels: Vec<Panel>) -> Self {
        Self { sections: vec![Section { heading: heading.into(), panels }], ..Self::default() }
    }

    /// The picture in ASCII, with colour as an extra.
    pub fn to_text(&self, ink: Ink) -> String {
        terminal::draw(self, ink == Ink::Colours)
    }

    /// The picture as an SVG file.
    pub fn to_svg(&self) -> String {
        format!("{}\n", svg::draw(self))
    }
}

/// Panels that stand side by side.
#[derive(Clone, Debug)]
pub struct Section {
    /// A line above them.
    pub heading: String,
    /// The panels.
    pub panels: Vec<Panel>,
}

/// Rows of tiles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Panel {
    /// A line above it, or nothing.
    pub title: String,
    /// The tiles.
    pub rows: Vec<Vec<Tile>>,
    /// The numbers of the first row and column, and how many cells a tile is wide.
    pub(crate) ruler: Option<(usize, usize, usize)>,
    /// A name for each row, in place of the ruler's numbers; or none.
    pub(crate) row_names: Vec<String>,
    /// Whether the rows are centred, and the tiles are hexagons.
    pub(crate) is_hex: bool,
}

impl Panel {
    /// Asks `tile` for each row and column.
    pub fn new(
        title: impl Into<String>,
        rows: usize,
        cols: usize,
        tile: impl Fn(usize, usize) -> Tile,
    ) -> Self {
        let rows = (0..rows).map(|row| (0..cols).map(|col| tile(row, col)).collect()).collect();
        Self { title: title.into(), rows, ruler: None, row_names: Vec::new(), is_hex: false }
    }

    /// The same panel with a ruler.
    #[must_use]
    pub(crate) fn ruled(self, first_row: usize, first_col: usize, step: usize) -> Self {
        Self { ruler: Some((first_row, first_col, step)), ..self }
    }

    fn cols(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn row_name(&self, row: usize) -> Option<String> {
        self.row_names
            .get(row)
            .cloned()
            .or(self.ruler.map(|(first, _, step)| (first + step * row).to_string()))
    }
}

/// What a cell shows. Every state has its own text and mark, so no picture depends on colour.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// In a terminal: ASCII, as wide as that of the panel's other tiles.
    pub(crate) text: String,
    /// In SVG, over the paint.
    pub label: String,
    /// Its colours.
    pub(crate) paint: Paint,
    /// In SVG, over the paint.
    pub(crate) mark: Option<Mark>,
}

impl Tile {
    /// A tile that SVG shows by its paint alone.
    pub fn new(text: impl Into<String>, paint: Paint) -> Self {
        Self { text: text.into(), label: String::new(), paint, mark: None }
    }

    /// A tile that shows its text in SVG too.
    pub fn labelled(text: impl Into<String>, paint: Paint) -> Self {
        let text = text.into();
        Self { label: text.trim().into(), ..Self::new(text, paint) }
    }
}

/// A shape on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub(crate) enum Mark {
    /// A ring.
    Ring,
    /// A filled diamond.
    Diamond,
}

/// A tile's fill in SVG, and its ANSI style in a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    fill: &'static str,
    style: &'static str,
}

#[expect(missing_docs, reason = "the names are the colours")]
impl Paint {
    pub(crate) const NONE: Self = Self { fill: "none", style: "2" };
    pub const DARK: Self = Self { fill: "#3e4c59", style: "2" };
    pub const WHITE: Self = Self { fill: "#f1f3f5", style: "" };
    pub(crate) const RED: Self = Self { fill: "#f4a6a0", style: "31" };
    pub(crate) const BLUE: Self = Self { fill: "#a5c8f5", style: "94" };
    pub(crate) const GREEN: Self = Self { fill: "#a8dfb0", style: "32" };
    pub(crate) const YELLOW: Self = Self { fill: "#f8e48c", style: "33" };
    pub(crate) const VIOLET: Self = Self { fill: "#d3b8f0", style: "35" };
    pub(crate) const CYAN: Self = Self { fill: "#9fe3e0", style: "36" };
    pub(crate) const STRONG_RED: Self = Self { fill: "#ee8277", style: "1;31" };
    pub(crate) const STRONG_BLUE: Self = Self { fill: "#7db1f0", style: "1;94" };
    pub const LIT: Self = Self { fill: "#ffd84d", style: "33" };
}
