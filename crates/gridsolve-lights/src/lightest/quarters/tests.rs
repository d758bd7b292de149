//! The walk alone. In a whole search, one diagonal often finds what the other has missed.

use std::collections::BTreeMap;

use fearless_simd::{Level, dispatch};
use grid_core::{Options, Run, vector_levels};
use proptest::prelude::*;

use super::*;
use crate::lightest::tests::{LOWERED, singular_board, with_kernel};
use crate::testing::config;

/// For each sum on each diagonal, the walk must find the best solution even if that only ties.
fn check_every_band(terms: &Terms, context: Context) {
    let all = Quarters::new(terms);
    let units: Vec<u64> = (0..all.dimension).map(|bit| 1 << bit).collect();
    let weighers = all.quarters.each_ref().map(|q| Encoder::new(&q.planes, &units, true, 1 << 20));
    let whole = |quarter| List::new(quarter, 1 << 30, usize::MAX, context, &|| Ok(())).unwrap();
    let lists = all.quarters.each_ref().map(whole);
    for (side, [first, second]) in DIAGONALS.into_iter().enumerate() {
        let mut by_sum = BTreeMap::new();
        for index in 0..1 << all.dimension {
            let weigh = |q: usize| dispatch!(context.level, simd => weighers[q].weigh(simd, index));
            let choice = terms.weigh(index);
            let best = by_sum.entry(weigh(first) + weigh(second)).or_insert(choice);
            *best = choice.min(*best);
        }
        let diagonal = Diagonal::new(&all, side, &weighers, 1 << 20);
        for (sum, expected) in by_sum {
            let best = Mutex::new(Choice { index: u64::MAX, ..expected });
            diagonal.walk(&lists, sum..sum + 1, 0.0, &best, context, &|| Ok(())).unwrap();
            assert!(*lock(&best) <= expected, "side {side}, sum {sum}");
        }
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn a_walk_meets_every_pair_in_its_band(board in singular_board()) {
        prop_assume!(crate::quiet_patterns(&board).len() <= 16);
        let options = Options::new();
        let context = Context { run: &Run::new(&options), level: Level::new(), thresholds: LOWERED };
        with_kernel(&board, context, |kernel, plan, parts| {
            let terms = &Terms::of_parts(kernel, &parts, &[0], &plan, context, &|| Ok(())).unwrap()[0];
            for level in vector_levels() {
                check_every_band(terms, Context { level, ..context });
            }
        });
    }
}
