//! Reads and checks a saved plan. Unknown fields are ignored, so that a later release's plans open too.

#[cfg(test)]
mod tests;

use std::fmt;
use std::io::Read;
use std::marker::PhantomData;

use grid_core::text::{Lines, is_space, printable, quoted};
use grid_core::{Options, Parsed, ReadError};
use serde::de::value::MapAccessDeserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::Json;
use super::values::Values;
use crate::{Aim, Error, ErrorKind, IMPOSSIBLE, Puzzle};

/// The fields of a saved object that hold its plan.
#[derive(Debug, Deserialize)]
#[non_exhaustive]
pub struct Saved<Plan, Certificate = IgnoredAny> {
    /// It must be there, though it may be null.
    #[serde(deserialize_with = "Option::deserialize", bound = "Plan: Deserialize<'de>")]
    pub plan: Option<Plan>,
    /// Why there is no plan.
    pub certificate: Option<Certificate>,
}

impl<Plan, Certificate> Saved<Plan, Certificate> {
    /// The plan and the certificate, of which `json` may have only one.
    pub(crate) fn one_of(
        self,
        json: &Json,
    ) -> Result<(Option<Plan>, Option<Certificate>), ReadError> {
        if self.plan.is_some() && self.certificate.is_some() {
            return Err(json.error_in(
                "certificate",
                "found both a plan and a certificate, expected one of them",
            ));
        }
        Ok((self.plan, self.certificate))
    }
}

/// A struct that must be written as an object. serde alone would also take a list, by position.
#[derive(Debug)]
pub(crate) struct Object<T>(pub(crate) T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Named<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Named<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object with named fields, as `solve --json` writes it")
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(fields))
            }
        }
        from.deserialize_map(Named(PhantomData)).map(Self)
    }
}

/// What a saved plan says of itself. A field may be missing.
#[derive(Clone, Debug, Deserialize, PartialEq)]
struct Head {
    puzzle: Option<String>,
    name: Option<String>,
    answer: Option<i64>,
    optimal: Option<bool>,
    bound: Option<i64>,
    presses: Option<u64>,
    nullity: Option<usize>,
    shortest_plans: Option<Count>,
}

/// A large one is a string of digits.
#[derive(Clone, Debug, PartialEq)]
struct Count(u64);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let count = <&RawValue>::deserialize(from)?.get().trim_matches('"').parse();
        count.map(Self).map_err(|_| serde::de::Error::custom("expected a number of plans"))
    }
}

/// Room for a number on an indented line for each cell of a level, and for spaced rows.
fn most_bytes(puzzle: &impl Puzzle) -> u64 {
    let cells = puzzle.cells() as u64;
    (4 << 20) + 3 * cells + 16 * cells.min(1 << 22)
}

/// What a saved plan says. Only the plan itself is required.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Claim<P: Puzzle> {
    head: Head,
    /// The plan.
    pub plan: P::Plan,
}

impl<P: Puzzle> Claim<P> {
    /// Reads a plan for `puzzle`, in the encodings and under the titles that a puzzle may have.
    ///
    /// # Errors
    /// If it is malformed, too long, or for another kind of puzzle.
    pub fn read(input: impl Read, puzzle: &P) -> Result<Parsed<Self>, ReadError> {
        Lines::new(input)?.parse(|lines| {
            lines.skip_titles(|line| line.text().trim_start_matches(is_space).starts_with('{'))?;
            let json = Json::read(lines, most_bytes(puzzle), "the plan")?;
            Self::of(&json, puzzle)
        })
    }

    /// `json` must hold one object.
    fn of(json: &Json, puzzle: &P) -> Result<Self, ReadError> {
        if !json.rest().starts_with('{') {
            let found = json
                .rest()
                .chars()
                .next()
                .map_or("the end of the input".into(), |c| format!("`{c}`"));
            return Err(json.error_here(format!(
                "found {found}, expected a JSON object as `solve --json` writes it"
            )));
        }
        if json.length() as u64 > most_bytes(puzzle) {
            let limit = most_bytes(puzzle);
            return Err(
                json.error_here(format!("the plan is longer than the limit of {limit} bytes"))
            );
        }
        let head: Head = json.get()?;
        if let Some(other) = head
            .puzzle
            .as_ref()
            .filter(|name| !name.trim_matches(is_space).eq_ignore_ascii_case(P::NAME))
        {
            let message = format!(
                "found a plan for `{:.40}`, expected one for {}",
                printable(other),
                P::NAME
            );
            return Err(json.error_in("puzzle", message));
        }
        Ok(Self { head, plan: puzzle.read_plan(json)? })
    }

    /// Replays the plan, and returns its score. Whether it is the best one takes a search to say.
    ///
    /// # Errors
    /// Why it is illegal, or which of its claims is false. Or that one of them needs a search, which
    /// [did not finish](crate::ErrorKind::Unproven) under `options`.
    pub fn check(&self, puzzle: &P, options: &Options) -> Result<i64, Error> {
        let illegal = |why: Error| {
            if why.kind() == ErrorKind::Unproven { why } else { why.after("illegal plan: ") }
        };
        let score = puzzle.replay(&self.plan, options).map_err(illegal)?;
        if let Some((made, claimed)) = puzzle
            .presses(&self.plan)
            .zip(self.head.presses)
            .filter(|(made, claimed)| made != claimed)
        {
            return Err(Error::new(format_args!(
                "wrong claim: the plan's presses add up to {made}, but its `presses` says {claimed}"
            )));
        }
        let unknown = |why| Error::unproven("the nullity could not be checked: ").and(why);
        let nullity =
            self.head.nullity.map(|_| puzzle.nullity(options)).transpose().map_err(unknown)?;
        match self.head.contradiction(puzzle, score, nullity.flatten()) {
            Some(why) => Err(Error::new(format_args!("wrong claim: {why}"))),
            None => Ok(score),
        }
    }
}

impl Head {
    fn contradiction<P: Puzzle>(
        &self,
        puzzle: &P,
        score: i64,
        nullity: Option<usize>,
    ) -> Option<String> {
        let is_beaten = |bound| if P::AIM == Aim::Fewest { score < bound } else { score > bound };
        let must_meet = self.optimal == Some(true) || score == IMPOSSIBLE;
        let is_possible = |count| (count == 0) == (score == IMPOSSIBLE);
        if let Some(answer) = self.answer.filter(|&answer| answer != score) {
            Some(format!("the plan scores {score}, but its answer says {answer}"))
        } else if let Some(bound) =
            self.bound.filter(|&bound| is_beaten(bound) || (must_meet && bound != score))
        {
            Some(format!("the plan scores {score}, but its bound says {bound}"))
        } else if self.optimal == Some(false) && self.bound == Some(score) {
            Some("the plan meets its bound, but its `optimal` is false".into())
        } else if let Some(claimed) = self.nullity.filter(|&claimed| Some(claimed) != nullity) {
            let found = nullity.map_or("no nullity".into(), |nullity| format!("nullity {nullity}"));
            Some(format!("the puzzle has {found}, but the plan's says {claimed}"))
        } else if let Some(&Count(count)) =
            self.shortest_plans.as_ref().filter(|count| !is_possible(count.0))
        {
            Some(format!("the plan scores {score}, but its `shortest_plans` says {count}"))
        } else {
            let (own, claimed) =
                puzzle.name().zip(self.name.as_deref()).filter(|(own, claimed)| own != claimed)?;
            Some(format!("the plan is for {}, and the level is {}", quoted(claimed), quoted(own)))
        }
    }
}

/// The plans of one input, as `solve --each --json` writes them or in one array.
#[derive(Debug)]
pub struct Claims<'a> {
    lines: Lines<'a>,
    values: Values,
}

impl<'a> Claims<'a> {
    /// Starts to read.
    ///
    /// # Errors
    /// If `input` fails.
    pub fn new(input: impl Read + 'a) -> Result<Self, ReadError> {
        let mut lines = Lines::new(input)?;
        Values::come_next(&mut lines, true)?;
        Ok(Self { lines, values: Values::new() })
    }

    /// Whether another plan follows.
    ///
    /// # Errors
    /// If the input fails, or is past a limit.
    pub fn has_more(&mut self) -> Result<bool, ReadError> {
        self.values.has_more(&mut self.lines)
    }

    /// Reads the next plan, which is for `puzzle`.
    ///
    /// # Errors
    /// As for [`Claim::read`].
    pub fn read<P: Puzzle>(&mut self, puzzle: &P) -> Result<Parsed<Claim<P>>, ReadError> {
        self.lines.parse(|lines| {
            self.values.fetch(lines, true, None)?;
            let claim = self.values.json.take_alone(|json| Claim::of(json, puzzle))?;
            self.values.finish(true).map(|()| claim)
        })
    }
}
