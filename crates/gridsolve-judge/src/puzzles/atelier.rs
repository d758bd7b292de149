//! The wrong methods of Baekjoon 15898.

mod reading;
mod shrink;

use gridsolve_atelier::{Kiln, Workshop, solve};
use reading::{AS_GIVEN, HALF_TURN, RIGHT, Reading};

use crate::{Catalogue, Mistake, WrongMethod};

pub(super) const CATALOGUE: Catalogue<Workshop> = Catalogue {
    wrong_methods: WRONG_METHODS,
    smaller: shrink::smaller,
    plainer: |workshop| shrink::plainer(workshop).collect(),
};

/// The plain search, with one rule read in another way.
macro_rules! misreading {
    ($rule:ident = $value:expr) => {
        WrongMethod::answering(|workshop| Reading { $rule: $value, ..RIGHT }.answer(workshop))
    };
}

const WRONG_METHODS: &[WrongMethod<Workshop>] = &[
    WrongMethod::answering(|workshop| among_best_alone(workshop).map_or(-1, u64::cast_signed))
        .defeated_in("not-the-best-alone"),
    WrongMethod::fooled_by(needs_a_sacrifice).defeated_in("needs-a-sacrifice"),
    WrongMethod::fooled_by(needs_a_copy).defeated_in("needs-a-copy"),
    misreading!(clamps_each_stamp = false).making(&LATE_CLAMP),
    misreading!(white_paints = true).making(&WHITE_PAINTS),
    misreading!(keeps_input_order = true).making(&INPUT_ORDER),
    misreading!(shapes = &[AS_GIVEN, |r, c| (c, r)]).making(&MIRRORS),
    misreading!(shapes = &[AS_GIVEN, |r, c| (3 - c, 3 - r)]).making(&MIRRORS),
    misreading!(shapes = &[AS_GIVEN, |r, c| (r, 3 - c)]).making(&MIRRORS),
    misreading!(shapes = &[AS_GIVEN, |r, c| (3 - r, c)]).making(&MIRRORS),
    misreading!(shapes = &[AS_GIVEN, |r, c| (r, 3 - c), |r, c| (3 - r, c), HALF_TURN])
        .making(&MIRRORS),
    misreading!(shapes = &[AS_GIVEN]).making(&NO_TURNS),
];

const LATE_CLAMP: Mistake = Mistake {
    name: "clamps-at-the-end",
    fault: "keeps a cell's quality within 0 to 9 only at the end",
    remedy: "Clamp after every stamp: -4, +7 and +5 give 0, 7 and 9, where their sum is 8.",
    judges: &["15898"],
};
const WHITE_PAINTS: Mistake = Mistake {
    name: "white-paints",
    fault: "lets a white cell of a stamp paint the kiln white",
    remedy: "White changes only the quality. The kiln's cell keeps the colour that it had.",
    ..LATE_CLAMP
};
const INPUT_ORDER: Mistake = Mistake {
    name: "input-order-only",
    fault: "stamps the three ingredients only in the order of the input",
    remedy: "Clamping and painting make the order matter, so try all six orders of each three.",
    ..LATE_CLAMP
};
const MIRRORS: Mistake = Mistake {
    name: "mirrors-for-turns",
    fault: "mirrors an ingredient where it should turn it",
    remedy: "A quarter turn takes the cell (r, c) to (c, 3 - r). Swapping r and c alone is a mirror.",
    ..LATE_CLAMP
};
const NO_TURNS: Mistake = Mistake {
    name: "no-turns",
    fault: "never turns an ingredient",
    remedy: "Try all four turns of each, and turn its effects and its colours alike.",
    ..LATE_CLAMP
};

/// Whether the score falls on the way, which misleads searches that prune by the score so far.
fn needs_a_sacrifice(workshop: &Workshop) -> bool {
    let score = |kiln: &Kiln| kiln.score(workshop.rules());
    workshop.kilns(solve(workshop).plan()).is_ok_and(|kilns| !kilns.iter().map(score).is_sorted())
}

/// Whether the best plan has the very same ingredient twice, which a set would have kept once.
fn needs_a_copy(workshop: &Workshop) -> bool {
    let used: Vec<usize> = solve(workshop).plan().iter().map(|step| step.ingredient).collect();
    used.iter().any(|&at| {
        used.contains(&(at + 1)) && workshop.ingredients()[at] == workshop.ingredients()[at + 1]
    })
}

/// Chooses among only the ingredients that score best alone.
fn among_best_alone(workshop: &Workshop) -> Option<u64> {
    let best = |chosen, rules| Some(solve(&Workshop::new(chosen, rules).ok()?).answer());
    let mut ingredients = workshop.ingredients().to_vec();
    let alone = workshop.rules().with_picks(1).ok()?;
    ingredients.sort_by_cached_key(|&one| std::cmp::Reverse(best(vec![one], alone)));
    ingredients.truncate(workshop.rules().picks());
    best(ingredients, *workshop.rules())
}
