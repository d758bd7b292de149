//! Solutions and surveys as the command prints them. The fields are a promise, as a level's are.

use grid_core::{BitGrid, Pos};
use gridsolve_stored::{MOST_EXACT, ResultHead};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::level::rules::LevelRules;
use crate::{Level, LevelSolution, Solution, Survey, Wiring};

impl Level {
    /// A plan in the shape in which it is saved: a list for named buttons, and else as the lights stand.
    pub fn saved_plan<'a>(&'a self, plan: &'a [impl Copy + Into<u32>]) -> impl Serialize + 'a {
        Shaped { rules: &self.rules, numbers: plan, is_plan: true }
    }

    /// A certificate in the shape in which it is saved, which is that of the lights.
    pub fn saved_certificate<'a>(
        &'a self,
        weights: &'a [impl Copy + Into<u32>],
    ) -> impl Serialize + 'a {
        Shaped { rules: &self.rules, numbers: weights, is_plan: false }
    }
}

struct Shaped<'a, Number> {
    rules: &'a LevelRules,
    numbers: &'a [Number],
    is_plan: bool,
}

impl<Number: Copy + Into<u32>> Serialize for Shaped<'_, Number> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let spelt = self.rules.spelt();
        let mut numbers = self.numbers.iter().map(|&number| number.into());
        if self.is_plan && matches!(*spelt.wiring, Wiring::Buttons(_)) {
            return to.collect_seq(numbers);
        }
        let number = |cell: &Option<u8>| cell.and_then(|_| numbers.next()).unwrap_or(0);
        let all: Vec<u32> = spelt.blank.rows().flatten().map(number).collect();
        let mut rest = &all[..];
        let rows = spelt.blank.rows().map(|row| rest.split_off(..row.len()).unwrap_or_default());
        match (self.rules.colours, &*spelt.wiring) {
            _ if spelt.blank.is_list() => all.serialize(to),
            (2, Wiring::Grid { .. }) => {
                to.collect_seq(rows.map(|row| row.iter().map(u32::to_string).collect::<String>()))
            }
            _ => to.collect_seq(rows),
        }
    }
}

struct Rows<'a>(&'a BitGrid);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let size = self.0.size();
        let digit = |row, col| if self.0[Pos::new(row, col)] { '1' } else { '0' };
        to.collect_seq(
            (0..size.rows())
                .map(|row| (0..size.cols()).map(|col| digit(row, col)).collect::<String>()),
        )
    }
}

fn add_some<M: SerializeMap>(
    map: &mut M,
    name: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(name, &value))
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut head = ResultHead::new("lights", self.answer(), self.bound(), self.is_least());
        head.nullity = Some(self.nullity());
        head.save(to, self.plan().map(Rows), self.certificate().map(Rows))
    }
}

impl Serialize for LevelSolution {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let shaped = |is_plan| move |numbers| Shaped { rules: &self.rules, numbers, is_plan };
        let mut head = ResultHead::new("lights", self.answer(), self.bound(), self.is_least());
        head.name = self.name.as_deref();
        head.presses = self.presses().filter(|_| self.rules.prices.costs.is_some());
        head.nullity = self.nullity();
        head.save(to, self.plan().map(shaped(true)), self.certificate().map(shaped(false)))
    }
}

struct Powers<'a>(&'a [(u8, u64)]);

impl Serialize for Powers<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().copied())
    }
}

/// A number, or its digits in a string where a reader might round it.
struct Exact<'a>(&'a str);

impl Serialize for Exact<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0.parse() {
            Ok(number @ ..=MOST_EXACT) => to.serialize_u64(number),
            _ => to.serialize_str(self.0),
        }
    }
}

impl Serialize for Survey {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("lights", &self.lights)?;
        map.serialize_entry("buttons", &self.buttons)?;
        map.serialize_entry("solvable", &Powers(&self.solvable))?;
        map.serialize_entry("solutions", &Powers(&self.solutions))?;
        add_some(&mut map, "nullity", self.nullity)?;
        let shaped = |pattern| Some(self.like.as_ref()?.saved_plan(Vec::as_slice(pattern)));
        let patterns =
            self.quiet_patterns.as_ref().map(|all| all.iter().map(shaped).collect::<Vec<_>>());
        add_some(&mut map, "quiet_patterns", patterns)?;
        let depths = self
            .depths
            .as_ref()
            .map(|all| all.iter().map(|count| Exact(&count.0)).collect::<Vec<_>>());
        add_some(&mut map, "depths", depths)?;
        add_some(&mut map, "hardest", self.hardest.as_ref())?;
        map.end()
    }
}
