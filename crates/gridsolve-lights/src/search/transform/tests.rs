//! The transform against weighing each index, on terms that are made to overflow narrow lanes.

use std::sync::Mutex;

use grid_core::row::is_odd;
use grid_core::{Options, Rng, Run, lock, vector_levels};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::halt::Halt;
use crate::testing::{LOWERED, config};

const DIMENSION: usize = 16;

struct Under(u64, Mutex<Vec<Choice>>);

impl Collector for Under {
    fn wants_one(&self) -> bool {
        false
    }

    fn ceiling(&self, _: Range<u64>) -> Option<u64> {
        Some(self.0)
    }

    fn take(&self, found: &mut [Choice]) {
        lock(&self.1).extend_from_slice(found);
    }

    fn poll(&self, _: f64) -> Result<(), Halt> {
        Ok(())
    }
}

fn plain_scores(terms: &[Term]) -> Vec<i64> {
    let mut scores = vec![0; 1 << DIMENSION];
    terms.iter().for_each(|term| scores[term.signature as usize] += term.value);
    for bit in (0..DIMENSION).map(|bit| 1 << bit) {
        for low in (0..scores.len()).filter(|low| low & bit == 0) {
            let a = scores[low];
            let b = scores[low | bit];
            scores[low] = a + b;
            scores[low | bit] = a - b;
        }
    }
    scores
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn every_light_index_is_found(
        size in select(&[1, 4, 30, 900, 9000, 100_000_000][..]), count in 20..600usize, leaning in 0..=100usize,
        deviations in 2.9..9.0f64, seed: u64,
    ) {
        // So many terms in a hundred agree with one index, whose score is then far out.
        let mut rng = Rng::new(seed);
        let favourite = rng.below(1 << DIMENSION);
        let term = |_| {
            let signature = rng.below(1 << DIMENSION);
            let value = 1 + rng.below(size) as i64;
            let agreeing = is_odd((signature & favourite) as u64);
            let is_negative = if rng.chance(leaning, 100) { agreeing } else { rng.chance(1, 2) };
            Term { signature: signature as u128, value: if is_negative { -value } else { value } }
        };
        let terms: Vec<Term> = (0..count).map(term).collect();
        let total = total(terms.iter().copied());
        let spread = spread(terms.iter().copied());
        let ceiling = (total as f64 - deviations * spread) as u64 / 2;
        let choice = |(score, index)| Choice { weight: (total as i64 - score) as u64 / 2, index };
        let mut expected: Vec<Choice> = plain_scores(&terms).into_iter().zip(0..).map(choice).collect();
        expected.retain(|choice| choice.weight <= ceiling);

        for vectors in vector_levels() {
            let options = Options::new();
            let under = Under(ceiling, Mutex::default());
            let run = Run::new(&options);
            let context = Context { vectors, thresholds: &LOWERED, ..Context::new(&run) };
            transform(terms.iter().copied(), DIMENSION, context, &under).unwrap();
            lock(&under.1).sort_by_key(|choice| choice.index);
            prop_assert_eq!(&*lock(&under.1), &expected);
        }
    }
}
