//! Plausible wrong methods. Each tries the pairs of crosses that some wrong rule allows.

use grid_core::Pos;
use gridsolve_crosses::{Board, Cross, solve};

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
    "not-the-largest" => |pair| pair.is_apart() && pair.crosses.iter().any(|cross| cross.size == pair.largest),
    "not-grown-in-turn" => |pair| pair.is_apart() && pair.grown_in_turn() == pair.crosses,
    "squares-overlap" => |pair| pair.distances().into_iter().max() > Some(pair.crosses[0].size + pair.crosses[1].size),
    "in-one-line" => |pair| pair.is_apart() && !pair.distances().contains(&0),
    "could-meet-in-a-row" => |pair| pair.meets_only(Meeting::InARow),
    "could-meet-in-a-column" => |pair| pair.meets_only(Meeting::InAColumn),
    "first-arm-could-cross" => |pair| pair.meets_only(Meeting::FirstArmAcross),
    "second-arm-could-cross" => |pair| pair.meets_only(Meeting::SecondArmAcross),
}

#[derive(Clone, Copy, PartialEq)]
enum Meeting {
    InARow,
    InAColumn,
    FirstArmAcross,
    SecondArmAcross,
}

#[derive(Clone, Copy)]
struct Pair {
    crosses: [Cross; 2],
    /// The largest crosses at the same centres.
    maximal: [Cross; 2],
    /// The largest size on the board.
    largest: usize,
}

impl Pair {
    fn distances(&self) -> [usize; 2] {
        let [a, b] = self.crosses.map(|cross| cross.centre);
        [a.row.abs_diff(b.row), a.col.abs_diff(b.col)]
    }

    fn meetings(&self) -> impl Iterator<Item = Meeting> {
        let [down, across] = self.distances();
        let [a, b] = self.crosses.map(|cross| cross.size);
        let ways = [
            (Meeting::InARow, down == 0 && across <= a + b),
            (Meeting::InAColumn, across == 0 && down <= a + b),
            (Meeting::FirstArmAcross, down <= b && across <= a),
            (Meeting::SecondArmAcross, down <= a && across <= b),
        ];
        ways.into_iter().filter(|way| way.1).map(|way| way.0)
    }

    fn is_apart(&self) -> bool {
        self.meetings().next().is_none()
    }

    fn meets_only(&self, overlooked: Meeting) -> bool {
        self.meetings().all(|meeting| meeting == overlooked)
    }

    fn is_maximal(&self, which: usize) -> bool {
        self.crosses[which] == self.maximal[which]
    }

    fn grown_in_turn(&self) -> [Cross; 2] {
        let mut pair =
            Self { crosses: self.maximal.map(|cross| Cross::new(cross.centre, 0)), ..*self };
        for turn in (0..2 * self.largest).map(|step| step % 2) {
            let mut grown = pair;
            grown.crosses[turn].size += 1;
            pair = if !pair.is_maximal(turn) && grown.is_apart() { grown } else { pair };
        }
        pair.crosses
    }
}

/// The best product over the pairs that the rule `allows`.
fn best(board: &Board, allows: fn(&Pair) -> bool) -> u64 {
    let fits = |centre: Pos, far: isize| {
        let tips = [(far, 0), (-far, 0), (0, far), (0, -far)]
            .map(|(down, right)| board.size().step(centre, down, right));
        tips.iter().all(|tip| tip.is_some_and(|pos| board.open()[pos]))
    };
    let maximal = |centre| Cross::new(centre, (1..).take_while(|&far| fits(centre, far)).count());
    let all: Vec<Cross> = board.open().ones().map(maximal).collect();
    let largest = all.iter().map(|cross| cross.size).max().unwrap_or(0);
    let mut best = 0;
    let from_largest =
        |cross: Cross| (0..=cross.size).rev().map(move |size| Cross::new(cross.centre, size));
    for (at, &first) in all.iter().enumerate() {
        for (a, &second) in
            from_largest(first).flat_map(|a| all[at + 1..].iter().map(move |second| (a, second)))
        {
            let mut better = from_largest(second).take_while(|b| a.area() * b.area() > best);
            let found = better
                .find(|&b| allows(&Pair { crosses: [a, b], maximal: [first, second], largest }));
            best = found.map_or(best, |b| a.area() * b.area());
        }
    }
    best
}
