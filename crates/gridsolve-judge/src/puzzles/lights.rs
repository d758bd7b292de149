//! The wrong methods of Lights Out. The known mistakes are all in light chasing.

mod shrink;

use gridsolve_kit::{Ask, IMPOSSIBLE, Lights, Options, Puzzle};

use crate::{Catalogue, Mistake, WrongMethod};

pub(super) const CATALOGUE: Catalogue<Lights> = Catalogue {
    wrong_methods: WRONG_METHODS,
    smaller: |lights| lights.as_level().map_or(Vec::new(), |level| shrink::smaller(&level)),
    plainer: |lights| lights.as_level().map_or(Vec::new(), |level| shrink::plainer(&level)),
};

const FIRST_SOLUTION: Mistake = Mistake {
    name: "first-solution",
    fault: "stops at the first solution that it finds",
    remedy: "Some boards have several solutions of different lengths, so try every first row and keep the shortest.",
    judges: &["14927", "14939"],
};
const NEVER_PRESSED: Mistake = Mistake {
    name: "first-row-never-pressed",
    fault: "chases the lights down without pressing anything in the first row",
    remedy: "Only the later rows are forced. Try every set of presses in the first row, and chase each.",
    ..FIRST_SOLUTION
};
const NOT_COUNTED: Mistake = Mistake {
    name: "first-row-not-counted",
    fault: "leaves the first row's presses out of the count",
    remedy: "The guessed presses are presses too, so begin each count with them.",
    ..FIRST_SOLUTION
};

const WRONG_METHODS: &[WrongMethod<Lights>] = &[
    WrongMethod::answering(any_answer).defeated_in("not-the-first-solution"),
    WrongMethod::fooled_by(has_ties).defeated_in("tied-plans"),
    // The first rows are counted up or down, with the lowest bit at the left or at the right.
    method(&FIRST_SOLUTION, |lights| presses(chases(lights).min_by_key(|chase| chase.first_row))),
    method(&FIRST_SOLUTION, |lights| presses(chases(lights).max_by_key(|chase| chase.first_row))),
    method(&FIRST_SOLUTION, |lights| presses(chases(lights).min_by_key(Chase::mirrored))),
    method(&FIRST_SOLUTION, |lights| presses(chases(lights).max_by_key(Chase::mirrored))),
    method(&NEVER_PRESSED, |lights| presses(chases(lights).find(|chase| chase.first_row == 0))),
    method(&NOT_COUNTED, |lights| {
        chases(lights).map(|chase| chase.forced.into()).min().unwrap_or(IMPOSSIBLE)
    }),
];

const fn method(mistake: &'static Mistake, answer: fn(&Lights) -> i64) -> WrongMethod<Lights> {
    WrongMethod::answering(answer).making(mistake)
}

fn any_answer(lights: &Lights) -> i64 {
    lights.solve(&Options::new(), Ask::Any).map_or(IMPOSSIBLE, |report| report.answer)
}

/// Whether a board has several shortest plans, of which a program may print the wrong one.
fn has_ties(lights: &Lights) -> bool {
    let count = || lights.solve(&Options::new(), Ask::BestAndCount).ok()?.best_plans;
    matches!(lights, Lights::Board(..)) && count() > Some(1)
}

/// A guess that works.
struct Chase {
    /// A bit for each press, the lowest at the left.
    first_row: u32,
    /// The presses in the other rows.
    forced: u32,
}

impl Chase {
    fn mirrored(&self) -> u32 {
        self.first_row.reverse_bits()
    }
}

fn presses(chase: Option<Chase>) -> i64 {
    chase.map_or(IMPOSSIBLE, |chase| (chase.first_row.count_ones() + chase.forced).into())
}

/// The judges' boards are square, and narrower than a word.
fn chases(lights: &Lights) -> impl Iterator<Item = Chase> {
    let bits = |row: &[Option<u8>]| {
        row.iter().rev().fold(0, |bits, &cell| bits << 1 | u32::from(cell == Some(1)))
    };
    let rows: Vec<u32> =
        lights.as_level().map_or(Vec::new(), |level| level.cells().rows().map(bits).collect());
    let all = (1 << rows.len()) - 1;
    (0..=all).filter_map(move |first_row: u32| {
        let mut above = 0;
        let mut pressed = first_row;
        let mut forced = 0;
        for lit in &rows {
            (above, pressed) =
                (pressed, (lit ^ above ^ pressed ^ pressed << 1 ^ pressed >> 1) & all);
            forced += pressed.count_ones();
        }
        (pressed == 0).then_some(Chase { first_row, forced })
    })
}
