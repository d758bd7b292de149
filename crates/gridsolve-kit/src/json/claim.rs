//! Reads and checks a saved plan. Unknown fields are ignored, so that a later release's plans open too.

use std::fmt;
use std::io::Read;
use std::marker::PhantomData;

use grid_core::text::{Lines, is_space, printable};
use grid_core::{Parsed, ReadError};
use serde::de::value::MapAccessDeserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Json;
use super::levels::Levels;
use crate::{Aim, IMPOSSIBLE, Puzzle};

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
pub struct Object<T>(pub T);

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

#[derive(Deserialize)]
struct Head {
    puzzle: Option<String>,
    answer: Option<i64>,
    optimal: Option<bool>,
    bound: Option<i64>,
}

/// What a saved plan says. Only the plan itself is required.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Claim<P: Puzzle> {
    /// What it says that it scores.
    pub answer: Option<i64>,
    /// Whether it says that it is the best.
    pub optimal: Option<bool>,
    /// What it says that no plan beats.
    pub bound: Option<i64>,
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
            // Room for a number on an indented line for each cell of a level, and for spaced rows.
            let cells = puzzle.cells() as u64;
            let json =
                Json::read(lines, (4 << 20) + 3 * cells + 16 * cells.min(1 << 22), "the plan")?;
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
        let Head { puzzle: name, answer, optimal, bound } = json.get()?;
        if let Some(other) =
            name.filter(|name| !name.trim_matches(is_space).eq_ignore_ascii_case(P::NAME))
        {
            let message = format!(
                "found a plan for `{:.40}`, expected one for {}",
                printable(&other),
                P::NAME
            );
            return Err(json.error_in("puzzle", message));
        }
        Ok(Self { answer, optimal, bound, plan: puzzle.read_plan(json)? })
    }

    /// Replays the plan, and returns its score. Whether it is the best one takes a search to say.
    ///
    /// # Errors
    /// Why it is illegal, or which of its claims the replay disproves.
    pub fn check(&self, puzzle: &P) -> Result<i64, String> {
        let score = puzzle.replay(&self.plan).map_err(|why| format!("illegal plan: {why}"))?;
        let wrong = |field, value| {
            Err(format!("wrong claim: the plan scores {score}, but its {field} says {value}"))
        };
        let is_beaten = |bound| if P::AIM == Aim::Fewest { score < bound } else { score > bound };
        let must_meet = self.optimal == Some(true) || score == IMPOSSIBLE;
        match (self.answer, self.bound) {
            (Some(answer), _) if answer != score => wrong("answer", answer),
            (_, Some(bound)) if is_beaten(bound) || (must_meet && bound != score) => {
                wrong("bound", bound)
            }
            _ => Ok(score),
        }
    }
}

/// The plans of one input, as `solve --each --json` writes them or in one array.
#[derive(Debug)]
pub struct Claims<'a> {
    lines: Lines<'a>,
    values: Levels,
}

impl<'a> Claims<'a> {
    /// Starts to read.
    ///
    /// # Errors
    /// If `input` fails.
    pub fn new(input: impl Read + 'a) -> Result<Self, ReadError> {
        let mut lines = Lines::new(input)?;
        Levels::come_next(&mut lines, true)?;
        Ok(Self { lines, values: Levels::new() })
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
            self.values.fetch(lines, true)?;
            let claim = self.values.json.take_alone(|json| Claim::of(json, puzzle))?;
            self.values.finish(lines, true).map(|()| claim)
        })
    }
}
