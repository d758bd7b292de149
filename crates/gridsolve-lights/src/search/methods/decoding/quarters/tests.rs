//! The walk alone. A whole search shows only its best solution, which several pairs may lead to.

use fearless_simd::{Level as Vectors, dispatch};
use grid_core::{Options, Run, vector_levels};
use proptest::prelude::*;

use super::list::{List, NOTHING, Order};
use super::scorer::Scorer;
use super::walk::{BucketPair, Scratch, Walk};
use super::*;
use crate::search::methods::decoding::tests::{LOWERED, singular_board, with_kernel};
use crate::testing::config;

/// Each solution must be met from the buckets of its two best scores, even if it only ties.
fn check_solutions(terms: &Terms, step: i64, context: Context) {
    let all = &Quarters::new(terms, vec![Symmetry::identity(terms.dimension())], context);
    let whole = |quarter| {
        let order = Order { quarter, above: NOTHING, step, capacity: 1 << 30, poll: &|_| Ok(()) };
        List::new(&order, context).unwrap()
    };
    let lists: &Vec<_> = &all.quarters.iter().map(whole).collect();
    let scorers: &Vec<_> =
        &all.quarters.iter().map(|quarter| Scorer::new(quarter, 1 << 14)).collect();
    let mut choices: Vec<Choice> =
        (0..1 << terms.dimension()).step_by(5).map(|at| terms.weigh(at)).collect();
    choices.sort();
    for &choice in choices.iter().take(20).chain(choices.iter().step_by(choices.len() / 8 + 1)) {
        let bucket = |view: &View| {
            let has_state =
                |bucket: &&list::Bucket| bucket.states.contains(&view.state(choice.index));
            lists[view.quarter].buckets.iter().find(has_state).unwrap()
        };
        let mut views: Vec<&View> = all.views.iter().collect();
        views.sort_by_key(|view| -bucket(view).score);
        let pairing = &Pairing::new(all, [views[0], views[1]]);
        // Alone on their buckets, so that no better solution hides it.
        let buckets = pairing.views.map(|view| list::Bucket {
            score: bucket(view).score,
            states: vec![view.state(choice.index)],
        });
        let mut best = Choice { index: u128::MAX, ..choice };
        for task in
            &(BucketPair { pairing, buckets: buckets.each_ref() }).tasks().collect::<Vec<_>>()
        {
            let mut walk = Walk { all, lists, scorers, task, poll: &|| Ok(()), work: 0, best };
            dispatch!(context.vectors, simd => walk.run(simd, &mut Scratch::default())).unwrap();
            best = walk.best;
        }
        assert!(best <= choice && best == terms.weigh(best.index));
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn a_walk_meets_each_solution(board in singular_board(), step in 1..6i64) {
        prop_assume!(crate::quiet_patterns(&board).len() <= 16);
        let options = Options::new();
        let context = Context { run: &Run::new(&options), vectors: Vectors::new(), thresholds: LOWERED };
        with_kernel(&board, context, |kernel, plan, parts| {
            let terms = &Terms::of_parts(kernel, &parts, &[0], &plan, context, &|| Ok(())).unwrap()[0];
            for vectors in vector_levels() {
                check_solutions(terms, step, Context { vectors, ..context });
            }
        });
    }
}
