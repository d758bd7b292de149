//! Plausible wrong methods.

use grid_core::Options;
use gridsolve_lights::quiet_patterns;

use super::{Lights, Numbers, Plan};
use crate::{Decoy, Puzzle};

pub(super) const ALL: &[Decoy<Lights>] = &[
    Decoy {
        name: "not-the-first-solution",
        is_fooled: |lights| answer(lights, true) != answer(lights, false),
    },
    Decoy { name: "tied-plans", is_fooled: has_ties },
];

fn answer(lights: &Lights, any: bool) -> Option<i64> {
    lights.solve(&Options::new(), any).ok().map(|report| report.answer)
}

/// Whether there are several shortest plans, of which a program may print the wrong one.
fn has_ties(lights: &Lights) -> bool {
    let (Lights::Board(board, _), Ok(report)) = (lights, lights.solve(&Options::new(), false))
    else {
        return false;
    };
    let Plan::Presses(Numbers::Bits(mut other)) = report.plan else { return false };
    let patterns: Vec<_> = quiet_patterns(board).take(8).collect();
    (1..1u32 << patterns.len()).any(|step| {
        other ^= &patterns[step.trailing_zeros() as usize];
        other.count_ones() as i64 == report.answer
    })
}
