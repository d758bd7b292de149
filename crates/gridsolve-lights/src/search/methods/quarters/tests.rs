//! The walk alone. A whole search shows only its best solution, which several pairs may lead to.

use fearless_simd::dispatch;
use grid_core::{Options, Run, vector_levels};
use proptest::prelude::*;

use super::list::{List, NOTHING, Order};
use super::scorer::Scorer;
use super::walk::{BucketPair, Scratch, Walk};
use super::*;
use crate::Family;
use crate::board::tests::{singular_board, with_terms};
use crate::testing::{LOWERED, blank, config, lit};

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
        let run = Run::new(&options);
        let context = Context { thresholds: &LOWERED, ..Context::new(&run) };
        with_terms(&board, context, |_, _, terms| {
            for vectors in vector_levels() {
                check_solutions(terms, step, Context { vectors, ..context });
            }
        });
    }
}

#[test]
fn terms_past_sixty_four_dimensions_weigh_as_the_plans_do() {
    let board = lit(&blank(123, 123), Family::AllLit, 0);
    let options = Options::new();
    let run = Run::new(&options);
    let mut rng = grid_core::Rng::new(1);
    let context = Context::new(&run);
    with_terms(&board, context, |kernel, plan, terms| {
        let symmetries = Symmetry::all(kernel, plan, terms, None, &|| Ok(())).unwrap();
        assert_eq!((terms.dimension(), symmetries.len()), (80, 8));
        let fixed = plan.count_ones() - terms.current().weight;
        let mut plans = Vec::new();
        for _ in 0..4 {
            let index = (0..80).fold(0, |index, _| index << 1 | u128::from(rng.chance(1, 2)));
            for image in symmetries.iter().map(|symmetry| symmetry.image(index)) {
                let plan = kernel.changed(plan, &terms.change_to(image).collect::<Vec<_>>());
                assert_eq!(board.replay(&plan), Ok(fixed + terms.weigh(index).weight));
                plans.push((image, plan));
            }
        }
        plans.sort();
        assert!(plans.is_sorted_by(|a, b| a.1 < b.1), "indices are in the order of their plans");
    });
}
