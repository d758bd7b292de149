//! The wrong methods of Baekjoon 17085. Each tries the pairs of crosses that some wrong rule allows.

mod pairs;
mod shrink;

use gridsolve_crosses::Board;
use pairs::{Meeting, best};

use crate::{Catalogue, Mistake, WrongMethod};

pub(super) const CATALOGUE: Catalogue<Board> = Catalogue {
    wrong_methods: WRONG_METHODS,
    smaller: |board| shrink::smaller(board.open()).into_iter().map(Board::new).collect(),
    plainer: |board| shrink::cleared(board.open()).map(Board::new).collect(),
};

macro_rules! allowing {
    ($rule:expr) => {
        WrongMethod::answering(|board| best(board, $rule).cast_signed())
    };
}

/// It allows only some of the pairs that are legal.
macro_rules! only {
    (|$pair:ident| $rule:expr) => {
        allowing!(|$pair| $pair.is_apart() && $rule)
    };
}

const WRONG_METHODS: &[WrongMethod<Board>] = &[
    only!(|pair| pair.crosses == pair.maximal)
        .defeated_in("not-both-maximal")
        .making(&ONLY_LARGEST),
    only!(|pair| pair.is_maximal(0) || pair.is_maximal(1)).defeated_in("neither-maximal"),
    only!(|pair| pair.is_maximal(0)).defeated_in("first-not-maximal"),
    only!(|pair| pair.is_maximal(1)).defeated_in("second-not-maximal"),
    only!(|pair| pair.has_a_largest()).defeated_in("not-the-largest").making(&LARGEST_FIRST),
    only!(|pair| pair.crosses.contains(&pair.largest[0])).making(&LARGEST_FIRST),
    only!(|pair| pair.crosses.contains(&pair.largest[1])).making(&LARGEST_FIRST),
    only!(|pair| pair.is_grown_in_turn()).defeated_in("not-grown-in-turn").making(&GROWN_TOGETHER),
    only!(|pair| pair.is_grown_in_turn() || pair.swapped().is_grown_in_turn())
        .making(&GROWN_TOGETHER),
    only!(|pair| pair.is_grown_by(&[&[0, 1]])).making(&GROWN_TOGETHER),
    only!(|pair| pair.crosses[0].size == pair.crosses[1].size).making(&GROWN_TOGETHER),
    only!(|pair| pair.has_squares_apart()).defeated_in("squares-overlap").making(&SQUARES),
    only!(|pair| pair.crosses.iter().all(|cross| cross.size > 0)).making(&NO_SINGLE_CELLS),
    only!(|pair| !pair.distances().contains(&0)).defeated_in("in-one-line"),
    allowing!(|pair| pair.meets_only(Meeting::InARow)).defeated_in("could-meet-in-a-row"),
    allowing!(|pair| pair.meets_only(Meeting::InAColumn)).defeated_in("could-meet-in-a-column"),
    allowing!(|pair| pair.meets_only(Meeting::FirstArmAcross)).defeated_in("first-arm-could-cross"),
    allowing!(|pair| pair.meets_only(Meeting::SecondArmAcross))
        .defeated_in("second-arm-could-cross"),
];

const ONLY_LARGEST: Mistake = Mistake {
    name: "only-largest-crosses",
    fault: "tries only the largest cross at each centre",
    remedy: "A smaller cross may leave room for a better partner, so try every size at every centre.",
    judges: &["17085", "hackerrank"],
};
const LARGEST_FIRST: Mistake = Mistake {
    name: "largest-cross-first",
    fault: "places the board's largest cross first, and then the best that still fits",
    remedy: "Two middling crosses may beat those, as 9 × 9 beats 13 × 5, so try every pair.",
    ..ONLY_LARGEST
};
const GROWN_TOGETHER: Mistake = Mistake {
    name: "crosses-grown-together",
    fault: "grows both crosses together",
    remedy: "One may have to stay small to let the other pass, so try every pair of sizes at each two centres.",
    ..ONLY_LARGEST
};

const SQUARES: Mistake = Mistake {
    name: "bounding-squares-overlap",
    fault: "takes two crosses to overlap when the squares around them do",
    remedy: "One cross may stand in the corner between another's arms. They overlap only if they share a cell.",
    ..ONLY_LARGEST
};
const NO_SINGLE_CELLS: Mistake = Mistake {
    name: "no-single-cells",
    fault: "does not count a single cell as a cross",
    remedy: "A cross may have arms of length 0, and then its area is 1.",
    ..ONLY_LARGEST
};
