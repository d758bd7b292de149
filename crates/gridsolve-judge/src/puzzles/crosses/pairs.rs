//! Tries every pair of crosses that some rule allows. The wrong methods are such rules.

use grid_core::Pos;
use gridsolve_crosses::{Board, Cross};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meeting {
    InARow,
    InAColumn,
    FirstArmAcross,
    SecondArmAcross,
}

#[derive(Clone, Copy)]
pub(super) struct Pair {
    /// In the order of their centres.
    pub(super) crosses: [Cross; 2],
    /// The largest crosses at the same centres.
    pub(super) maximal: [Cross; 2],
    /// The first and the last of the board's largest crosses.
    pub(super) largest: [Cross; 2],
}

impl Pair {
    pub(super) fn distances(&self) -> [usize; 2] {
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

    pub(super) fn is_apart(&self) -> bool {
        self.meetings().next().is_none()
    }

    pub(super) fn has_squares_apart(&self) -> bool {
        self.distances().into_iter().max() > Some(self.crosses[0].size + self.crosses[1].size)
    }

    pub(super) fn meets_only(&self, overlooked: Meeting) -> bool {
        self.meetings().all(|meeting| meeting == overlooked)
    }

    pub(super) fn is_maximal(&self, which: usize) -> bool {
        self.crosses[which] == self.maximal[which]
    }

    pub(super) fn has_a_largest(&self) -> bool {
        self.crosses.iter().any(|cross| cross.size == self.largest[0].size)
    }

    pub(super) fn swapped(&self) -> Self {
        let swap = |[first, second]: [Cross; 2]| [second, first];
        Self { crosses: swap(self.crosses), maximal: swap(self.maximal), ..*self }
    }

    /// Whether it is what single cells become in rounds of `steps`, each of which grows some of the
    /// two. A cross stays as it is at its full size, and so does a pair that would overlap.
    pub(super) fn is_grown_by(&self, steps: &[&[usize]]) -> bool {
        let mut pair =
            Self { crosses: self.maximal.map(|cross| Cross::new(cross.centre, 0)), ..*self };
        for step in steps.iter().cycle().take(steps.len() * self.largest[0].size) {
            let mut grown = pair;
            for &which in step.iter().filter(|&&which| !pair.is_maximal(which)) {
                grown.crosses[which].size += 1;
            }
            pair = if grown.is_apart() { grown } else { pair };
        }
        pair.crosses == self.crosses
    }

    pub(super) fn is_grown_in_turn(&self) -> bool {
        self.is_grown_by(&[&[0], &[1]])
    }
}

/// The best product over the pairs that the rule `allows`.
pub(super) fn best(board: &Board, allows: fn(&Pair) -> bool) -> u64 {
    let fits = |centre: Pos, far: isize| {
        let tips = [(far, 0), (-far, 0), (0, far), (0, -far)]
            .map(|(down, right)| board.size().step(centre, down, right));
        tips.iter().all(|tip| tip.is_some_and(|pos| board.open()[pos]))
    };
    let maximal = |centre| Cross::new(centre, (1..).take_while(|&far| fits(centre, far)).count());
    let all: Vec<Cross> = board.open().ones().map(maximal).collect();
    let size = |cross: &Cross| cross.size;
    let ends = all.iter().copied().rev().max_by_key(size).zip(all.iter().copied().max_by_key(size));
    let Some(largest) = ends.map(<[Cross; 2]>::from) else { return 0 };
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
