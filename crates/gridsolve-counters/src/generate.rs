//! Seeded machines.

use grid_core::{Rng, families};

use crate::{Machine, MachineError};

families! {
    /// As in Advent of Code: mostly a few presses of each button, and many of one.
    Advent = "advent",
    /// Every button is pressed up to 25 times.
    Even = "even",
    /// Each button raises one or two counters.
    Narrow = "narrow",
    /// Each button raises nearly all counters.
    Wide = "wide",
    /// Only a few buttons are pressed, so that some targets are 0.
    Sparse = "sparse",
    /// Some buttons are the same, so that there are ties.
    Twins = "twins",
    /// Every button is pressed up to 100,000 times.
    Huge = "huge",
    /// One target is a little off, so that there may be no plan, or only one in fractions.
    Nudged = "nudged",
    /// Each button raises about half of the counters, which leaves floating point the most to round.
    Half = "half",
}

/// Makes a machine. The same arguments give the same machine on every platform.
///
/// # Errors
/// If the numbers of counters or of buttons are outside the limits.
pub fn generate(
    family: Family,
    counters: usize,
    buttons: usize,
    seed: u64,
) -> Result<Machine, MachineError> {
    let mut target = vec![0; counters.min(Machine::MAX_COUNTERS + 1)];
    Machine::admit(&target, buttons, "buttons")?;
    let rng = &mut Rng::new(seed);
    let mut all: Vec<Vec<usize>> = Vec::new();
    for _ in 0..buttons {
        let mut listed: Vec<usize> = (0..counters).collect();
        rng.shuffle(&mut listed);
        listed.truncate(match family {
            Family::Narrow => rng.range(1..=2),
            Family::Half => (counters / 2 + rng.range(0..=2)).saturating_sub(1).max(1),
            Family::Wide => counters.saturating_sub(rng.range(0..=2)).max(1),
            _ => rng.range(1..=(counters - 1).max(1)),
        });
        let twin = (family == Family::Twins && rng.chance(1, 3))
            .then(|| all.get(rng.below(all.len())).cloned());
        all.push(twin.flatten().unwrap_or(listed));
    }
    // Every counter has a button.
    for counter in 0..counters {
        if buttons > 0 && !all.iter().any(|listed| listed.contains(&counter)) {
            all[rng.below(buttons)].push(counter);
        }
    }
    let favourite = rng.below(buttons);
    for (button, listed) in all.iter().enumerate() {
        let most = match family {
            Family::Advent if button == favourite => 200,
            Family::Advent | Family::Nudged => 20,
            Family::Sparse if button != favourite && rng.chance(2, 3) => 0,
            Family::Huge => 100_000,
            _ => 25,
        };
        let times = rng.range(0..=most) as u64;
        listed.iter().for_each(|&counter| target[counter] += times);
    }
    if family == Family::Nudged {
        target[rng.below(counters)] += 1;
    }
    Machine::new(target, &all)
}
