//! The usual mistakes in Baekjoon 17085.

use gridsolve_crosses::Board;

use super::pairs::best;
use crate::judge::{Mistake, WrongMethod};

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

macro_rules! methods {
    ($($mistake:ident: |$pair:ident| $allows:expr,)+) => {
        pub(super) const ALL: &[WrongMethod<Board>] = &[$(WrongMethod {
            mistake: &$mistake,
            answer: |board| best(board, |$pair| $pair.is_apart() && $allows).cast_signed(),
        }),+];
    };
}

methods! {
    ONLY_LARGEST: |pair| pair.crosses == pair.maximal,
    LARGEST_FIRST: |pair| pair.has_a_largest(),
    LARGEST_FIRST: |pair| pair.crosses.contains(&pair.largest[0]),
    LARGEST_FIRST: |pair| pair.crosses.contains(&pair.largest[1]),
    GROWN_TOGETHER: |pair| pair.is_grown_in_turn(),
    GROWN_TOGETHER: |pair| pair.is_grown_in_turn() || pair.swapped().is_grown_in_turn(),
    GROWN_TOGETHER: |pair| pair.is_grown_by(&[&[0, 1]]),
    GROWN_TOGETHER: |pair| pair.crosses[0].size == pair.crosses[1].size,
    SQUARES: |pair| pair.has_squares_apart(),
    NO_SINGLE_CELLS: |pair| pair.crosses.iter().all(|cross| cross.size > 0),
}
