//! Writes what `solve` found.

use std::io::{self, Write};

use grid_core::BitGrid;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::entries::{Cross, Step};
use crate::plan::{Plan, Report};
use crate::puzzle::Kind;

/// One string a row, made as it is written.
struct Rows<'a>(&'a BitGrid);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq((0..self.0.size().rows()).map(|row| {
            let words = self.0.row(row);
            let digit = |col: usize| b'0' + (words[col / 64] >> (col % 64) & 1) as u8;
            String::from_utf8((0..self.0.size().cols()).map(digit).collect()).unwrap_or_default()
        }))
    }
}

pub fn write_report(out: &mut dyn Write, puzzle: Kind, report: &Report) -> io::Result<()> {
    let mut json = serde_json::Serializer::new(&mut *out);
    let mut map = json.serialize_map(None)?;
    map.serialize_entry("puzzle", puzzle.name())?;
    map.serialize_entry("answer", &report.answer)?;
    map.serialize_entry("optimal", &report.is_optimal())?;
    map.serialize_entry("bound", &report.bound)?;
    if let Some(nullity) = report.nullity {
        map.serialize_entry("nullity", &nullity)?;
    }
    match &report.plan {
        Plan::Placements(steps) => {
            map.serialize_entry("plan", &steps.iter().map(Step::from).collect::<Vec<_>>())?;
        }
        Plan::Crosses(pair) => {
            map.serialize_entry("plan", &pair.iter().map(Cross::from).collect::<Vec<_>>())?;
        }
        Plan::Presses(presses) => map.serialize_entry("plan", &Rows(presses))?,
        Plan::Certificate(cells) => {
            map.serialize_entry("plan", &())?;
            map.serialize_entry("certificate", &Rows(cells))?;
        }
        Plan::Nothing => map.serialize_entry("plan", &())?,
    }
    SerializeMap::end(map)?;
    writeln!(out)
}
