//! Baekjoon 15898.

use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{ReadError, ReadErrorKind, Rng};
use gridsolve_atelier::{Rules, Workshop};

use crate::Extent;
use crate::judge::{About, Class, Form, Framing, Judge, Output};

pub(super) const ALL: &[Judge<Workshop>] = &[Judge {
    about: About::new("15898", "Baekjoon 15898, the atelier", "3 to 10 ingredients"),
    sizes: 3..=10,
    framing: Framing::One,
    form: &Ingredients,
    output: Output::Answer("-1"),
}];

#[derive(Debug)]
struct Ingredients;

impl Form<Workshop> for Ingredients {
    fn read(
        &self,
        lines: &mut Lines,
        sizes: &RangeInclusive<usize>,
    ) -> Result<Workshop, ReadError> {
        match lines.peek(0)?.map(|line| (line, line.numbers())) {
            Some((line, None)) => Err(line.misplaced("the number of ingredients")),
            Some((line, Some((count, None)))) if !sizes.contains(&count) => Err(line.fault(
                ReadErrorKind::Limit,
                1,
                "the number of ingredients is outside the judge's limit of 3 to 10",
            )),
            _ => Workshop::read_next(lines, Rules::default()),
        }
    }

    fn write(&self, workshop: &Workshop) -> String {
        workshop.to_string()
    }

    fn size(&self, workshop: &Workshop) -> usize {
        workshop.ingredients().len()
    }

    /// One spare ingredient is the least that makes a choice.
    fn extent(&self, class: Class, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> Extent {
        Extent(
            if class == Class::Special {
                (sizes.start() + 1).min(*sizes.end())
            } else {
                class.side(sizes, rng)
            },
            None,
        )
    }

    fn is_slow(&self) -> bool {
        true
    }
}
