//! What the property tests share.

use std::sync::{Arc, Mutex};

use fearless_simd::Level as Vectors;
use grid_core::{BitGrid, Event, Options, Rng, Run, Size};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::context::{Context, TUNED, Thresholds};
use crate::{Board, Family, Press, Rules, Solver, generate};

/// Sends small puzzles down the paths of large ones.
pub(crate) const LOWERED: Thresholds = Thresholds {
    few_solutions: 0.0,
    easy: 2,
    table_bits: 1,
    first_list: 0.5,
    unlabelled: 2,
    values_per_cell: 1e-3,
};

/// Options that note which methods ran, and a way to ask for those, in the order in which they ended.
pub(crate) fn tracing(options: Options) -> (Options, impl Fn() -> Vec<&'static str>) {
    let ran = Arc::new(Mutex::new(Vec::new()));
    let seen = ran.clone();
    let options = options.on_event(move |event| {
        if let Event::Ran { method, .. } = event {
            seen.lock().unwrap().push(method);
        }
    });
    (options, move || ran.lock().unwrap().clone())
}

/// How a search is to be tested.
#[derive(Clone)]
pub(crate) struct Trial {
    /// Beside the algebra. `None` is all of them.
    pub(crate) methods: Option<&'static [&'static str]>,
    pub(crate) options: Options,
    pub(crate) vectors: Vectors,
    pub(crate) thresholds: Thresholds,
}

impl Trial {
    pub(crate) fn of_all() -> Self {
        Self { methods: None, options: Options::new(), vectors: Vectors::new(), thresholds: TUNED }
    }

    pub(crate) fn of(methods: &'static [&'static str]) -> Self {
        assert!(methods.iter().all(|method| Solver::methods().any(|known| known == *method)));
        Self { methods: Some(methods), ..Self::of_all() }
    }

    /// Gives `search` its context, and fails if any other method runs. Also returns those that did.
    pub(crate) fn run<T>(&self, search: impl FnOnce(Context) -> T) -> (T, Vec<&'static str>) {
        let is_used = |method: &&str| {
            *method == "algebra" || self.methods.is_none_or(|all| all.contains(method))
        };
        let skipped: Vec<_> = Solver::methods().filter(|method| !is_used(method)).collect();
        let (options, ran) = tracing(self.options.clone());
        let run = Run::new(&options);
        let Self { vectors, thresholds, .. } = self;
        let result = search(Context {
            vectors: *vectors,
            thresholds,
            skipped: &skipped,
            ..Context::new(&run)
        });
        assert!(ran().iter().all(|method| !skipped.contains(method)), "{:?}", ran());
        (result, ran())
    }
}

/// `cargo xtask verify --full` runs all of the cases, and a plain run a fifth.
pub(crate) fn config(all: u32) -> ProptestConfig {
    let cases = if std::env::var_os("GRIDSOLVE_FULL").is_some() { all } else { all.div_ceil(5) };
    let rng_seed = RngSeed::Fixed(14_927);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn blank(rows: usize, cols: usize) -> Board {
    Board::new(BitGrid::new(Size::new(rows, cols).unwrap()))
}

/// A board of the family, or a random one where there is none.
pub(crate) fn lit(like: &Board, family: Family, seed: u64) -> Board {
    generate(family, like, seed).or_else(|_| generate(Family::Random, like, seed)).unwrap()
}

pub(crate) fn with_holes(board: Board, percent: usize, seed: u64) -> Board {
    let mut rng = Rng::new(seed);
    let holes = BitGrid::from_fn(board.size(), |_| rng.chance(percent, 100));
    board.with_holes(holes).unwrap()
}

/// Any rules, holes, target and lights.
pub(crate) fn any_board(
    sides: impl Strategy<Value = (usize, usize)>,
) -> impl Strategy<Value = Board> {
    let offsets = proptest::collection::btree_set((-3..=3, -3..=3), 1..6);
    let press = prop_oneof![
        select(vec![Press::PLUS, Press::DIAGONAL, Press::SQUARE, Press::LINES]),
        offsets.prop_map(|offsets| Press::from_offsets(offsets).unwrap()),
    ];
    let holes = select(&[0, 0, 10, 40][..]);
    (sides, press, any::<[bool; 2]>(), holes, select(Family::ALL), any::<u64>()).prop_map(
        |((rows, cols), press, [wrap, target], holes, family, seed)| {
            let like = with_holes(blank(rows, cols), holes, !seed);
            let mut rules = Rules::default().with_wrap(wrap).with_press(press);
            if target {
                rules = rules.with_target(&lit(&like, Family::Random, seed / 2));
            }
            lit(&like.with_rules(rules).unwrap(), family, seed)
        },
    )
}
