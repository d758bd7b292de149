//! The endless, seeded sequence of a judge's inputs.
//!
//! The families take turns, and with each round every family moves on to the next size class. So seven
//! rounds bring every family together with every class, however many families there are.
//! Every other round of families is sifted for inputs that fool a decoy.

use std::ops::RangeInclusive;

use grid_core::Rng;

use gridsolve_kit::judge::{Class, Test};
use gridsolve_kit::{Extent, Puzzle, Recipe, seed_of};

use crate::{Problem, WrongMethod};

/// The sizes grow to the largest over this many cases, so that a slow program gets somewhere.
pub(super) const RAMP: u64 = 12;
const MOST_IN_A_SHORT_TEST: usize = 5;
/// Candidates, and their cells, that are drawn for a sifted case before the last is taken as it is.
const MOST_SIFTED: usize = 200;
const MOST_SIFTED_CELLS: usize = 100_000;

type Decoy<P> = (&'static str, &'static WrongMethod<P>);

const CLASSES: [Class; 7] = [
    Class::Small,
    Class::Any,
    Class::Special,
    Class::Smallest,
    Class::Any,
    Class::Largest,
    Class::Special,
];

/// A judge's inputs under one seed.
#[derive(Debug)]
pub struct Cases<'a, P: Puzzle> {
    judge: &'a Problem<P>,
    seed: u64,
    sizes: RangeInclusive<usize>,
}

impl<P: Puzzle> Problem<P> {
    /// The sequence of `seed`, with no size over `max_size` unless the smallest is.
    pub fn cases(&self, seed: u64, max_size: Option<usize>) -> Cases<'_, P> {
        let (least, most) = self.sizes.clone().into_inner();
        Cases {
            judge: self,
            seed,
            sizes: least..=max_size.map_or(most, |size| size.clamp(least, most)),
        }
    }

    /// The wrong methods that tests are sifted for, each after the name of those.
    pub(super) fn decoys(&self) -> Vec<Decoy<P>> {
        let all = self.catalogue.wrong_methods.iter().filter(|_| self.form.habits().uses_decoys);
        all.filter_map(|method| Some((method.test?, method))).collect()
    }

    /// A case of this family if there is one, and else of the next that has one; with its name.
    pub(super) fn draw(
        &self,
        family: usize,
        extent: &dyn Fn(&mut Rng) -> Extent,
        rng: &mut Rng,
    ) -> (P, &'static str) {
        const TRIES: usize = 8;
        let families = self.form.families();
        let mut tries = (0..8 * TRIES * families.len())
            .map(|attempt| (family + attempt / TRIES) % families.len());
        let made = tries.find_map(|family| {
            Some((
                self.make(&Recipe::sized(Some(extent(rng))), family, rng.word()).ok()?,
                families[family],
            ))
        });
        made.expect("some family has a case within the judge's limits")
    }

    /// A case of any family that fools `decoy`, or else as an error the last one drawn.
    pub(super) fn sift(
        &self,
        (_, decoy): &Decoy<P>,
        mut drawn: (P, &'static str),
        extent: &dyn Fn(&mut Rng) -> Extent,
        rng: &mut Rng,
    ) -> Result<(P, &'static str), (P, &'static str)> {
        let mut cells = 0;
        for _ in 0..MOST_SIFTED {
            cells += drawn.0.cells();
            if decoy.is_fooled(&drawn.0) {
                return Ok(drawn);
            } else if cells > MOST_SIFTED_CELLS {
                break;
            }
            drawn = self.draw(rng.below(self.form.families().len()), extent, rng);
        }
        Err(drawn)
    }

    /// A test of `first` and then others, of any sizes, that catch state which is left over.
    pub(super) fn fill(
        &self,
        (first, kind): (P, &'static str),
        count: usize,
        sizes: &RangeInclusive<usize>,
        rng: &mut Rng,
    ) -> Test<P> {
        let families = self.form.families().len();
        let is_long = self.form.habits().real_length.is_some() && count > MOST_IN_A_SHORT_TEST;
        let other = |number: usize| {
            // A third are of the last family and the largest size, where rounding errors are likeliest.
            let (family, class) = match is_long && number.is_multiple_of(3) {
                true => (families - 1, Class::Largest),
                false => (rng.below(families), Class::Any),
            };
            self.draw(family, &|rng| self.form.extent(class, sizes, rng), rng).0
        };
        Test::of(kind, [first].into_iter().chain((1..count.min(self.most_cases())).map(other)))
    }
}

impl<P: Puzzle> Cases<'_, P> {
    /// The family and the size class of the test of this number.
    pub(super) fn slot(&self, number: u64) -> (usize, Class) {
        let families = self.judge.form.families().len() as u64;
        let family = number % families;
        let place = ((family + number / families) % CLASSES.len() as u64) as usize;
        let is_repeat = CLASSES[..place].contains(&CLASSES[place]);
        let class = match CLASSES[place] {
            // Most mistakes show on the smallest size.
            Class::Any if is_repeat && self.judge.form.is_slow() => Class::Smallest,
            class => class,
        };
        (family as usize, class)
    }

    /// The test of this number, from 0.
    pub fn nth(&self, number: u64) -> Test<P> {
        let judge = self.judge;
        let rng = &mut Rng::new(seed_of(self.seed, number));
        let (family, class) = self.slot(number);
        let round = number / judge.form.families().len() as u64;
        let (least, most) = self.sizes.clone().into_inner();
        let grown = (number.min(RAMP) as usize).pow(2);
        let sizes = least..=if number < RAMP {
            least + ((most - least).min(64) * grown).div_ceil(RAMP.pow(2) as usize)
        } else {
            most
        };

        let extent = |rng: &mut Rng| judge.form.extent(class, &sizes, rng);
        let mut drawn = judge.draw(family, &extent, rng);
        if let Some(decoy) =
            judge.decoys().get(rng.below(judge.decoys().len())).filter(|_| round % 2 == 1)
        {
            drawn = judge.sift(decoy, drawn, &extent, rng).unwrap_or_else(|last| last);
        }
        judge.fill(drawn, 1 + number as usize % MOST_IN_A_SHORT_TEST, &sizes, rng)
    }
}
