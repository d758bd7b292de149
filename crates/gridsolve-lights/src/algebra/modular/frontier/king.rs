//! King's ordering: always finish the open light whose remaining buttons open the fewest others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::{Run, Stopped};

use crate::algebra::modular::{Entry, Sparse};

/// Each try starts from the light that the one before finished last, which is a far corner.
const TRIES: usize = 3;
/// Where a button moves more lights than this on average, no order is much better than another.
const MOST_MEAN_REACH: usize = 24;
/// No other order is tried where one has only so many lights open, or so many.
const NARROW: u128 = 5;
const HOPELESS: u128 = 400;
const LIGHTS_PER_POLL: usize = 1 << 14;

/// Whether there are few enough pairs of lights that share a button.
fn is_worth_ordering(moves: &Sparse) -> bool {
    let squared = |row: &[Entry]| row.len().saturating_mul(row.len());
    let pairs = moves.rows().map(squared).fold(0, usize::saturating_add);
    pairs <= MOST_MEAN_REACH * moves.entries()
}

/// The numbers of the rows of `moves`, in order.
pub(super) fn order(moves: &Sparse, lights: usize, run: &Run) -> Result<Vec<u32>, Stopped> {
    if lights == 0 || !is_worth_ordering(moves) {
        return Ok((0..moves.len() as u32).collect());
    }
    let buttons_of = moves.transposed(lights);
    let neighbours = neighbours(moves, &buttons_of, run)?;
    let mut by_degree: Vec<u32> = (0..lights as u32).collect();
    by_degree.sort_by_cached_key(|&light| neighbours.row(light as usize).len());

    let mut best = finish_all(&neighbours, by_degree.iter().copied(), run)?;
    let mut last = best.lights[lights - 1];
    for _ in 1..TRIES {
        let mean_square = best.squared_widths / lights as u128;
        if mean_square <= NARROW * NARROW || mean_square >= HOPELESS * HOPELESS {
            break;
        }
        let starts = [last].into_iter().chain(by_degree.iter().copied());
        let other = finish_all(&neighbours, starts, run)?;
        last = other.lights[lights - 1];
        if other.squared_widths < best.squared_widths {
            best = other;
        }
    }
    Ok(buttons_along(&best.lights, moves, &buttons_of))
}

/// For each light, those that share a button with it, and itself.
fn neighbours(moves: &Sparse, buttons_of: &Sparse, run: &Run) -> Result<Sparse, Stopped> {
    let mut neighbours = Sparse::with_capacity(buttons_of.len(), 2 * moves.entries());
    let mut last_seen_from = vec![usize::MAX; buttons_of.len()];
    for (light, buttons) in buttons_of.rows().enumerate() {
        let reached = buttons.iter().flat_map(|button| moves.row(button.at()));
        let is_new =
            |other: &Entry| std::mem::replace(&mut last_seen_from[other.at()], light) != light;
        neighbours.push(reached.copied().filter(is_new));
        if (light + 1).is_multiple_of(LIGHTS_PER_POLL) {
            run.check()?;
        }
    }
    Ok(neighbours)
}

struct Finished {
    lights: Vec<u32>,
    /// The sum of the squares of the numbers of open lights, by which two orders are compared.
    squared_widths: u128,
}

/// `starts` must name every light. The next of them is taken whenever none is open.
fn finish_all(
    neighbours: &Sparse,
    mut starts: impl Iterator<Item = u32>,
    run: &Run,
) -> Result<Finished, Stopped> {
    let count = neighbours.len();
    let mut unopened_neighbours: Vec<u32> = neighbours.rows().map(|row| row.len() as u32).collect();
    // Of equally good lights the oldest goes first, which keeps the frontier smooth.
    let mut opened_at = vec![None; count];
    let mut opened = 0u32;
    let mut is_finished = vec![false; count];
    let mut queue = BinaryHeap::new();
    let mut finished = Finished { lights: Vec::with_capacity(count), squared_widths: 0 };

    while let Some(light) =
        queue.pop().map(|Reverse((_, _, light))| light).or_else(|| starts.next())
    {
        if std::mem::replace(&mut is_finished[light as usize], true) {
            continue;
        }
        for new in neighbours.row(light as usize) {
            if opened_at[new.at()].is_some() {
                continue;
            }
            opened_at[new.at()] = Some(opened);
            opened += 1;
            for other in neighbours.row(new.at()) {
                unopened_neighbours[other.at()] -= 1;
                if let Some(age) = opened_at[other.at()].filter(|_| !is_finished[other.at()]) {
                    queue.push(Reverse((unopened_neighbours[other.at()], age, other.index)));
                }
            }
        }
        let width = (opened as usize).saturating_sub(finished.lights.len()) as u128;
        finished.squared_widths += width * width;
        finished.lights.push(light);
        if finished.lights.len().is_multiple_of(LIGHTS_PER_POLL) {
            run.check()?;
        }
    }
    Ok(finished)
}

/// The remaining buttons of each light in turn, those that open the fewest lights first.
fn buttons_along(lights: &[u32], moves: &Sparse, buttons_of: &Sparse) -> Vec<u32> {
    let mut order = Vec::with_capacity(moves.len());
    let mut is_taken = vec![false; moves.len()];
    let mut is_open = vec![false; lights.len()];
    for &light in lights {
        let first = order.len();
        for button in buttons_of.row(light as usize) {
            if !std::mem::replace(&mut is_taken[button.at()], true) {
                order.push(button.index);
            }
        }
        let moved = |button: &u32| moves.row(*button as usize);
        order[first..]
            .sort_by_key(|button| moved(button).iter().filter(|new| !is_open[new.at()]).count());
        for entry in order[first..].iter().flat_map(moved) {
            is_open[entry.at()] = true;
        }
    }
    order.extend((0..moves.len() as u32).filter(|&button| !is_taken[button as usize]));
    order
}
