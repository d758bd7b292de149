//! Plausible wrong methods. Each tries the pairs of crosses that some wrong rule allows.

use gridsolve_crosses::{Board, solve};

use super::pairs::{Meeting, best};
use crate::Decoy;

macro_rules! decoys {
    ($($name:literal => $allows:expr,)+) => {
        pub(super) const ALL: &[Decoy<Board>] =
            &[$(Decoy { name: $name, is_fooled: |board| best(board, $allows) != solve(board).answer() }),+];
    };
}

decoys! {
    "not-both-maximal" => |pair| pair.is_apart() && pair.crosses == pair.maximal,
    "neither-maximal" => |pair| pair.is_apart() && (pair.is_maximal(0) || pair.is_maximal(1)),
    "first-not-maximal" => |pair| pair.is_apart() && pair.is_maximal(0),
    "second-not-maximal" => |pair| pair.is_apart() && pair.is_maximal(1),
    "not-the-largest" => |pair| pair.is_apart() && pair.has_a_largest(),
    "not-grown-in-turn" => |pair| pair.is_apart() && pair.is_grown_in_turn(),
    "squares-overlap" => |pair| pair.has_squares_apart(),
    "in-one-line" => |pair| pair.is_apart() && !pair.distances().contains(&0),
    "could-meet-in-a-row" => |pair| pair.meets_only(Meeting::InARow),
    "could-meet-in-a-column" => |pair| pair.meets_only(Meeting::InAColumn),
    "first-arm-could-cross" => |pair| pair.meets_only(Meeting::FirstArmAcross),
    "second-arm-could-cross" => |pair| pair.meets_only(Meeting::SecondArmAcross),
}
