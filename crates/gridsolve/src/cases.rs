//! The endless, seeded sequence of a judge's inputs that `stress` and test sets draw on.
//!
//! Families and size classes take turns at different paces, so that every family meets every class.
//! Every other round of families is sifted for inputs that fool a plausible wrong method.

mod decoys;

use grid_core::internal::Rng;
use grid_core::{BitGrid, Size};
use gridsolve_atelier as atelier;
use gridsolve_crosses as crosses;
use gridsolve_lights as lights;

use crate::judge::Judge;
use crate::puzzle::{Kind, Puzzle};

/// Candidates drawn for a sifted case before the last one is taken as it is.
const SIFTS: usize = 200;

#[derive(Clone, Copy)]
enum Class {
    Smallest,
    Small,
    Any,
    Largest,
    /// Atelier with one spare ingredient, crosses on a strip, lights on a singular square.
    Special,
}

/// Their number shares no factor with any puzzle's number of families.
const CLASSES: [Class; 7] = [
    Class::Small,
    Class::Any,
    Class::Special,
    Class::Smallest,
    Class::Any,
    Class::Largest,
    Class::Special,
];

pub fn family_names(puzzle: Kind) -> Vec<&'static str> {
    match puzzle {
        Kind::Atelier => atelier::Family::ALL.iter().map(|family| family.name()).collect(),
        Kind::Crosses => crosses::Family::ALL.iter().map(|family| family.name()).collect(),
        Kind::Lights => lights::Family::ALL.iter().map(|family| family.name()).collect(),
    }
}

/// The seed of one case of a set, so that neighbouring seeds give unrelated sets.
pub fn seed_of(seed: u64, number: u64) -> u64 {
    Rng::new(seed).word().wrapping_add(number)
}

/// Case `number`, from 0, and the name of its family.
pub fn nth(judge: Judge, seed: u64, number: u64) -> (Puzzle, &'static str) {
    let rng = &mut Rng::new(seed_of(seed, number));
    let families = family_names(judge.puzzle()).len() as u64;
    let (family, round) = ((number % families) as usize, number / families);
    let (class, cycle) = (number % CLASSES.len() as u64, number / CLASSES.len() as u64);
    let class = match CLASSES[class as usize] {
        // Usual atelier programs take seconds on the largest size, and most mistakes show on three.
        Class::Any | Class::Largest if judge.puzzle() == Kind::Atelier && cycle % 5 != 0 => {
            Class::Smallest
        }
        class => class,
    };
    let decoy = rng.word() as u8;
    let mut drawn = draw(judge, family, class, rng);
    for _ in (0..SIFTS).take_while(|_| round % 2 == 1) {
        if decoys::is_fooled(decoy.into(), &drawn.0) {
            break;
        }
        // Some families never fool anyone, so a sifted case may come from any.
        let family = rng.below(families as usize);
        drawn = draw(judge, family, class, rng);
    }
    drawn
}

fn draw(judge: Judge, family: usize, class: Class, rng: &mut Rng) -> (Puzzle, &'static str) {
    const FITS: &str = "the judges' sizes are within every limit";
    let (least, most) = judge.sizes().into_inner();
    let side = |rng: &mut Rng| match class {
        Class::Smallest => least,
        Class::Small => rng.range(least..=(least + most) / 2),
        Class::Any | Class::Special => rng.range(least..=most),
        Class::Largest => most,
    };
    match judge.puzzle() {
        Kind::Atelier => {
            let count = if matches!(class, Class::Special) { least + 1 } else { side(rng) };
            let family = atelier::Family::ALL[family];
            let workshop = atelier::generate(family, count, atelier::Rules::default(), rng.word());
            (Puzzle::Atelier(workshop.expect(FITS)), family.name())
        }
        Kind::Crosses => {
            let mut sides = [side(rng), side(rng)];
            if matches!(class, Class::Special) {
                sides = [rng.range(least..=7), rng.range(most - 4..=most)];
                rng.shuffle(&mut sides);
            }
            let (family, size) =
                (crosses::Family::ALL[family], Size::new(sides[0], sides[1]).expect(FITS));
            (Puzzle::Crosses(crosses::generate(family, size, rng.word())), family.name())
        }
        Kind::Lights => {
            let square = |side| Size::new(side, side).expect(FITS);
            let singular: Vec<usize> =
                judge.sizes().filter(|&side| lights::nullity(square(side)) > 0).collect();
            let family = match lights::Family::ALL[family] {
                lights::Family::Unsolvable if singular.is_empty() => lights::Family::Random,
                family => family,
            };
            let wants_singular =
                family == lights::Family::Unsolvable || matches!(class, Class::Special);
            let side = if wants_singular && !singular.is_empty() {
                rng.pick(&singular)
            } else {
                side(rng)
            };
            let board = lights::generate(
                family,
                &lights::Board::new(BitGrid::new(square(side))),
                rng.word(),
            );
            (Puzzle::Lights(board.expect("a singular size has unsolvable boards")), family.name())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::ValueEnum;

    use super::*;

    #[test]
    fn the_first_hundred_are_valid_and_cover_every_family_and_both_extreme_sizes() {
        for &judge in Judge::value_variants() {
            let cases: Vec<_> = (0..100).map(|number| nth(judge, 9, number)).collect();
            assert!(cases.iter().all(|(puzzle, _)| judge.allows(puzzle)), "{judge:?}");

            let mut expected: BTreeSet<_> = family_names(judge.puzzle()).into_iter().collect();
            if judge == Judge::Boj14939 {
                expected.remove("unsolvable");
            }
            assert_eq!(cases.iter().map(|case| case.1).collect::<BTreeSet<_>>(), expected);

            let cells =
                |size: usize| if judge == Judge::Boj15898 { 16 * size } else { size * size };
            for size in <[usize; 2]>::from(judge.sizes().into_inner()) {
                assert!(
                    cases.iter().any(|(puzzle, _)| puzzle.cells() == cells(size)),
                    "{judge:?} {size}"
                );
            }
        }
    }
}
