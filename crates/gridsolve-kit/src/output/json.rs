//! Plans as JSON. The fields are a promise: add to them, but never rename or remove one.

use std::io::{self, Write};

use gridsolve_stored::ResultHead;
use serde::Serialize;

use crate::{Puzzle, Report};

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

/// Writes what a search found, as [`Claim::read`](crate::input::Claim::read) reads it.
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
    let Report { answer, bound, is_least, nullity, best_plans: shortest_plans, .. } = *report;
    let head = ResultHead {
        puzzle: P::NAME,
        name: puzzle.name(),
        answer,
        bound,
        is_least,
        presses: puzzle.presses(&report.plan),
        nullity,
        shortest_plans,
    };
    head.write(|name, value| fields.add(name, &value))?;
    puzzle.write_plan(&report.plan, fields)
}
