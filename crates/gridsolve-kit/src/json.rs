//! Plans as JSON. The fields are a promise: add to them, but never rename or remove one.

mod claim;
pub(crate) mod levels;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Write};

use serde::Serialize;

use crate::{Puzzle, Report};
pub use claim::{Claim, Claims, Object, Saved};
pub use text::Json;

/// Up to here every reader of JSON keeps a whole number exactly.
const MOST_EXACT: u64 = 1 << 53;

/// An object that is being written.
pub struct Fields<'a> {
    out: &'a mut dyn Write,
    is_empty: bool,
}

impl<'a> Fields<'a> {
    /// Writes an object with the fields that `fill` adds, on a line of its own.
    ///
    /// # Errors
    /// Those of `out` and of `fill`.
    pub fn write(
        out: &'a mut dyn Write,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        out.write_all(b"{")?;
        let mut fields = Self { out, is_empty: true };
        fill(&mut fields)?;
        fields.out.write_all(b"}\n")
    }

    /// Adds a field.
    ///
    /// # Errors
    /// Those of the writer.
    pub fn add(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
        Ok(serde_json::to_writer(self.begin(name)?, value)?)
    }

    /// Writes a field's name. The caller writes its value.
    pub(crate) fn begin(&mut self, name: &str) -> io::Result<&mut dyn Write> {
        self.out.write_all(if std::mem::take(&mut self.is_empty) { b"" } else { b"," })?;
        serde_json::to_writer(&mut *self.out, name)?;
        self.out.write_all(b":")?;
        Ok(self.out)
    }

    /// Adds a field, if there is a value.
    ///
    /// # Errors
    /// Those of the writer.
    pub fn add_some(&mut self, name: &str, value: Option<impl Serialize>) -> io::Result<()> {
        value.map_or(Ok(()), |value| self.add(name, &value))
    }
}

impl std::fmt::Debug for Fields<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fields").finish_non_exhaustive()
    }
}

/// Writes what a search found, as [`Claim::read`] reads it.
///
/// # Errors
/// Those of `out`.
pub fn write_report<P: Puzzle>(
    out: &mut dyn Write,
    puzzle: &P,
    report: &Report<P::Plan>,
) -> io::Result<()> {
    Fields::write(out, |fields| add_report(fields, puzzle, report))
}

pub(crate) fn add_report<P: Puzzle>(
    fields: &mut Fields,
    puzzle: &P,
    report: &Report<P::Plan>,
) -> io::Result<()> {
    fields.add("puzzle", P::NAME)?;
    fields.add_some("name", puzzle.name())?;
    fields.add("answer", &report.answer)?;
    fields.add("optimal", &report.is_optimal())?;
    fields.add_some("least", (report.is_optimal() && !report.is_least).then_some(false))?;
    fields.add("bound", &report.bound)?;
    fields.add_some("nullity", report.nullity)?;
    match report.best_plans {
        Some(count) if count > MOST_EXACT => fields.add("shortest_plans", &count.to_string())?,
        count => fields.add_some("shortest_plans", count)?,
    }
    puzzle.write_plan(&report.plan, fields)
}
