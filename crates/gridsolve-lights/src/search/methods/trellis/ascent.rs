//! Smoothed coordinate ascent on the dual of the linear relaxation, also known as min-sum diffusion.
//!
//! For one button, each of its lights says what a press would save it. The shares then move until
//! the lights agree. A plain minimum would get stuck at the first tie, so it is rounded off by a
//! *temperature*, which the caller lowers.
//!
//! Passes go forwards and backwards in turn. Each light carries along what the buttons behind the
//! pass cost it, and leaves that at its links, where the next pass finds it as what lies ahead.
//!
//! Only the four basic operations are used, so the shares are the same on every platform.

use super::Graph;
use crate::Level;
use crate::algebra::modular::{Link, Section};
use crate::halt::{Halt, Poll};

const MOST_COLOURS: usize = Level::MAX_COLOURS as usize;
/// The cost of a colour that a light cannot reach, in the dearest button's presses for each colour.
const UNREACHABLE: f32 = 16.0;
const NANOSECONDS_PER_SOFT_MINIMUM: f64 = 2.5;
const NANOSECONDS_PER_POLL: f64 = 1e6;

/// The tables have an entry for each colour.
pub(super) struct Ascent {
    /// For each link, its light's share of 0, 1, 2, … presses.
    shares: Vec<f32>,
    /// For each link, what the buttons ahead of the pass ask for each move of its light.
    ahead: Vec<f32>,
    /// For each light, the same of the buttons behind the pass.
    behind: Vec<f32>,
    is_backwards: bool,
    usual_cost: f32,
    unreachable: f32,
}

/// The nanoseconds of one pass.
pub(super) fn work(graph: &Graph) -> f64 {
    let colours = graph.colours() as f64;
    let soft_minima = 2.0 * colours * (colours - 1.0);
    graph.frontier.links.len() as f64 * soft_minima * NANOSECONDS_PER_SOFT_MINIMUM
}

#[derive(Clone, Copy)]
struct Temperature {
    width: f32,
    curvature: f32,
}

impl Temperature {
    /// The minimum, with a parabola in place of its corner.
    #[inline(always)]
    fn soft_minimum(self, a: f32, b: f32) -> f32 {
        let overlap = self.width - (a - b).abs();
        let overlap = if overlap > 0.0 { overlap } else { 0.0 };
        (if a < b { a } else { b }) - overlap * overlap * self.curvature
    }

    /// What a light's buttons `behind` and `ahead` ask together, to move it by what is `left`.
    #[inline(always)]
    fn others_ask(self, behind: &[f32], ahead: &[f32], left: usize) -> f32 {
        let colours = behind.len();
        let mut cheapest = behind[0] + ahead[left];
        for (moved, behind) in behind.iter().enumerate().skip(1) {
            cheapest = self.soft_minimum(cheapest, behind + ahead[less(left, moved, colours)]);
        }
        cheapest
    }
}

#[inline(always)]
fn less(a: usize, b: usize, colours: usize) -> usize {
    if a >= b { a - b } else { a + colours - b }
}

impl Ascent {
    pub(super) fn new(graph: &Graph) -> Self {
        let frontier = &*graph.frontier;
        let costs =
            frontier.sections.iter().map(|section| graph.prices[section.button].cost as f32);
        let dearest = costs.clone().fold(1.0, f32::max);
        Self {
            shares: vec![0.0; frontier.links.len() * graph.colours()],
            ahead: vec![0.0; frontier.links.len() * graph.colours()],
            behind: vec![0.0; frontier.lights.len() * graph.colours()],
            is_backwards: false,
            usual_cost: costs.sum::<f32>() / frontier.sections.len() as f32,
            unreachable: UNREACHABLE * dearest * graph.colours() as f32,
        }
    }

    pub(super) fn shares(&self) -> &[f32] {
        &self.shares
    }

    /// `temperature` is in presses of a usual button.
    pub(super) fn pass(
        &mut self,
        graph: &Graph,
        changes: &[u8],
        temperature: f32,
        poll: Poll,
    ) -> Result<(), Halt> {
        let width = temperature * self.usual_cost;
        let temperature = Temperature { width, curvature: 0.25 / width };
        let colours = graph.colours();
        self.behind.fill(self.unreachable);
        for (behind, &change) in self.behind.chunks_exact_mut(colours).zip(changes) {
            // Both halves of a light's moves, less its change, must come to 0.
            let start = if self.is_backwards { 0 } else { graph.ring.negative(change) };
            behind[usize::from(start)] = 0.0;
        }
        let sections = &graph.frontier.sections;
        let work = work(graph);
        let per_poll = (sections.len() as f64 * NANOSECONDS_PER_POLL / work.max(1.0)) as u32;
        let per_poll = 1 << per_poll.max(1).ilog2();
        for done in 0..sections.len() {
            let section =
                &sections[if self.is_backwards { sections.len() - 1 - done } else { done }];
            // A constant unrolls the loops over the colours.
            match colours {
                2 => self.balance(graph, section, 2, temperature),
                3 => self.balance(graph, section, 3, temperature),
                _ => self.balance(graph, section, colours, temperature),
            }
            if done & (per_poll - 1) == 0 {
                poll()?;
            }
        }
        self.is_backwards = !self.is_backwards;
        Ok(())
    }

    /// Moves one button's shares until its lights agree, and takes them past it.
    #[inline(always)]
    fn balance(
        &mut self,
        graph: &Graph,
        section: &Section,
        colours: usize,
        temperature: Temperature,
    ) {
        let links = graph.frontier.links_of(section);
        let price = graph.prices[section.button];
        let own = section.links.start * colours..section.links.end * colours;
        let ahead = &mut self.ahead[own.clone()];
        let shares = &mut self.shares[own];

        let step_of = |link: &Link| if colours == 2 { 1 } else { usize::from(link.step) };
        let per_light = 1.0 / links.len() as f32;

        let mut totals = [0.0; MOST_COLOURS];
        for (at, link) in links.iter().enumerate() {
            let behind = &self.behind[link.light as usize * colours..][..colours];
            let ahead = &ahead[at * colours..][..colours];
            let shares = &mut shares[at * colours..][..colours];

            let unpressed = temperature.others_ask(behind, ahead, 0);
            let mut left = 0;
            for presses in 1..colours {
                left = less(left, step_of(link), colours);
                // What the presses save the light. It gets that, and an equal part of the rest.
                shares[presses] = unpressed - temperature.others_ask(behind, ahead, left);
                totals[presses] -= shares[presses];
            }
        }
        for (presses, total) in totals[..colours].iter_mut().enumerate().skip(1) {
            *total = (*total + presses as f32 * price.cost as f32) * per_light;
        }

        for (at, link) in links.iter().enumerate() {
            let behind = &mut self.behind[link.light as usize * colours..][..colours];
            let ahead = &mut ahead[at * colours..][..colours];
            let shares = &mut shares[at * colours..][..colours];
            ahead.copy_from_slice(behind);
            let mut back = 0;
            for presses in 1..colours {
                shares[presses] += totals[presses];
                back = less(back, colours - step_of(link), colours);
                if presses <= price.limit.into() {
                    for colour in 0..colours {
                        let pressed = ahead[less(colour, back, colours)] + shares[presses];
                        behind[colour] = temperature.soft_minimum(behind[colour], pressed);
                    }
                }
            }
        }
    }
}
