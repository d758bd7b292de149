//! Numbers in rows, with holes.

use std::fmt;

use grid_core::{BitGrid, Pos};

use super::Level;

/// A number for each light, in rows or in one flat list. `None` is a hole.
///
/// `Display` prints a line a row, with spaces between the cells and `_` for a hole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    all: Vec<Option<u8>>,
    /// Where each row ends.
    ends: Vec<usize>,
    is_list: bool,
}

impl Cells {
    /// The length of the longest row.
    pub fn widest(&self) -> usize {
        self.rows().map(<[Option<u8>]>::len).max().unwrap_or(0)
    }

    /// Cells in these rows. A cell is a `u8`, or an `Option<u8>` where there are holes.
    pub fn from_rows<Row: IntoIterator<Item: Into<Option<u8>>>>(
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let rows = rows.into_iter();
        let mut cells = Self::with_capacity(rows.size_hint().0);
        rows.for_each(|row| cells.push_row(row.into_iter().map(Into::into)));
        cells
    }

    pub(super) fn with_capacity(rows: usize) -> Self {
        const USUAL_CELLS: usize = 64;
        Self {
            all: Vec::with_capacity(USUAL_CELLS),
            ends: Vec::with_capacity(rows),
            is_list: false,
        }
    }

    pub(super) fn push_row(&mut self, row: impl IntoIterator<Item = Option<u8>>) {
        self.all.extend(row);
        self.ends.push(self.all.len());
    }

    /// Cells with no layout, for a wiring that names its buttons.
    pub fn list(cells: impl IntoIterator<Item: Into<Option<u8>>>) -> Self {
        Self { is_list: true, ..Self::from_rows([cells]) }
    }

    pub(super) fn of_bits(bits: &BitGrid, holes: Option<&BitGrid>) -> Self {
        let cell = |pos| holes.is_none_or(|holes| !holes[pos]).then(|| u8::from(bits[pos]));
        let row = |row| (0..bits.size().cols()).map(move |col| cell(Pos::new(row, col)));
        Self::from_rows((0..bits.size().rows()).map(row))
    }

    /// Whether this is a flat list, which has one row.
    pub fn is_list(&self) -> bool {
        self.is_list
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Option<u8>]> + Clone {
        (0..self.ends.len()).map(|row| self.row(row))
    }

    pub(crate) fn row(&self, row: usize) -> &[Option<u8>] {
        let start = row.checked_sub(1).map_or(0, |above| self.ends[above]);
        &self.all[start..self.ends[row]]
    }

    /// The cells and the holes together.
    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn has_shape_of(&self, other: &Self) -> bool {
        let has_same_holes =
            || self.all.iter().zip(&other.all).all(|(own, other)| own.is_some() == other.is_some());
        self.is_list == other.is_list && self.ends == other.ends && has_same_holes()
    }

    /// The numbers in reading order, without the holes.
    pub fn values(&self) -> impl Iterator<Item = u8> + '_ {
        self.all.iter().flatten().copied()
    }

    /// Where each of the [values](Self::values) stands.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + '_ {
        self.all().filter(|cell| cell.1.is_some()).map(|cell| cell.0)
    }

    fn all(&self) -> impl Iterator<Item = (Pos, Option<u8>)> + '_ {
        let rows = self.rows().enumerate();
        rows.flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(col, &cell)| (Pos::new(row, col), cell))
        })
    }

    pub(super) fn with_values(&self, values: impl Iterator<Item = u8>) -> Self {
        let mut filled = self.clone();
        filled.all.iter_mut().flatten().zip(values).for_each(|(cell, value)| *cell = value);
        filled
    }

    /// The same cells and holes, with every number 0.
    pub(super) fn blank(&self) -> Self {
        let all = self.all.iter().map(|cell| cell.map(|_| 0)).collect();
        Self { all, ends: self.ends.clone(), is_list: self.is_list }
    }

    /// The [values](Self::values), which are copied many at a time where there are no holes.
    pub(super) fn to_values(&self) -> Vec<u8> {
        match self.all.iter().fold(true, |is_full, cell| is_full & cell.is_some()) {
            true => self.all.iter().map(|cell| cell.unwrap_or(0)).collect(),
            false => self.values().collect(),
        }
    }

    pub(super) fn admit(cells: usize) -> Result<(), String> {
        match cells {
            0 => Err("there are no cells".into()),
            1..=Level::MAX_CELLS => Ok(()),
            _ => Err(format!("{cells} cells are past the limit of 4,194,304")),
        }
    }

    pub(super) fn check(&self, colours: u8) -> Result<(), String> {
        Self::admit(self.len())?;
        if let Some(row) = self.rows().position(<[_]>::is_empty) {
            return Err(format!("row {} is empty", row + 1));
        }
        let is_bad = |cell: &Option<u8>| *cell >= Some(colours);
        let placed = || self.all().find(|(_, cell)| is_bad(cell));
        let Some((pos, Some(value))) = self.all.iter().any(is_bad).then(placed).flatten() else {
            return Ok(());
        };
        let advice = if colours == 2 { "; for more, give the number of colours" } else { "" };
        Err(format!("found {value} at {pos}, expected 0 to {}{advice}", colours - 1))
    }

    pub(super) fn check_shape(&self, lights: &Self) -> Result<(), String> {
        if self.ends.len() != lights.ends.len() {
            return Err(format!(
                "it has {} rows, but the lights have {}",
                self.ends.len(),
                lights.ends.len()
            ));
        } else if let Some(row) =
            (0..self.ends.len()).find(|&row| self.row(row).len() != lights.row(row).len())
        {
            let own = self.row(row).len();
            let other = lights.row(row).len();
            return Err(format!(
                "row {} has {own} cells, but that of the lights has {other}",
                row + 1
            ));
        }
        if self.has_shape_of(lights) {
            return Ok(());
        }
        match self.all().zip(lights.all()).find(|(own, other)| own.1.is_some() != other.1.is_some())
        {
            Some(((pos, _), _)) => {
                Err(format!("only one of it and the lights has a hole at {pos}"))
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |cell: &Option<u8>| cell.map_or("_".into(), |value| value.to_string());
        self.rows().try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(cell).collect::<Vec<_>>().join(" "))
        })
    }
}
