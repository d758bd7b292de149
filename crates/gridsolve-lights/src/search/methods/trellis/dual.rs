//! The lower bound that a split of the costs proves, in integers.
//!
//! Give each light a share of each of its buttons' costs, so that the shares add up to the cost. Then
//! every plan costs the sum of what its presses cost each light. No light can pay less than the cheapest
//! way in which it reaches its goal alone, so the sum of those is a lower bound.
//!
//! Take three lit lights in a ring, and a button of cost 1 between each two. With halves for shares,
//! each light pays at least 1/2, so no plan has under 3/2 presses.

use super::Graph;

/// A cost of 1.
pub(super) const UNIT: i64 = 1 << 12;
/// Above every cost of a light, and twice this still fits.
pub(super) const INFINITE: i64 = 1 << 61;
/// Shares are cut off here, so that [`super::MOST_SHARES`] of them stay below [`INFINITE`].
const LARGEST_SHARE: i64 = 1 << 35;

/// The tables have an entry for each link and colour.
pub(super) struct Dual {
    pub(super) bound: i64,
    /// The light's share of 0, 1, 2, … presses.
    pub(super) shares: Vec<i64>,
    /// The least that the light's later links cost it, to move it by 0, 1, 2, ….
    pub(super) later: Vec<i64>,
}

impl Dual {
    /// Rounds the `rough` shares, whatever they are. `None` if some light cannot reach its goal.
    pub(super) fn new(graph: &Graph, changes: &[u8], rough: &[f32]) -> Option<Self> {
        match graph.colours() {
            2 => Self::in_colours(graph, changes, rough, 2),
            colours => Self::in_colours(graph, changes, rough, colours),
        }
    }

    /// Of a plan whose presses raise the bound by so much `slack`.
    pub(super) fn least_cost(&self, slack: u64) -> u64 {
        (self.bound.saturating_add_unsigned(slack).max(0) as u64).div_ceil(UNIT as u64)
    }

    /// Whether at most one plan costs `ceiling` or less. That is so where each button has only one number
    /// of presses that its lights can afford.
    pub(super) fn leaves_one_plan(&self, graph: &Graph, changes: &[u8], ceiling: u64) -> bool {
        let ring = graph.ring;
        let colours = graph.colours();
        let slack = ceiling.min((INFINITE / UNIT) as u64) as i64 * UNIT - self.bound;
        // For each light, the least that its earlier links cost it, to leave it each way to go.
        let mut earlier = vec![INFINITE; changes.len() * colours];
        changes
            .iter()
            .enumerate()
            .for_each(|(light, &change)| earlier[light * colours + usize::from(change)] = 0);
        let mut excess = Vec::new();
        let mut through = Vec::new();
        let mut before = Vec::new();
        graph.frontier.sections.iter().all(|section| {
            let choices = usize::from(graph.prices[section.button].limit) + 1;
            excess.splice(.., std::iter::repeat_n(0i64, choices));
            for (at, link) in section.links.clone().zip(graph.frontier.links_of(section)) {
                let earlier = &mut earlier[link.light as usize * colours..][..colours];
                before.splice(.., earlier.iter_mut().map(|cost| std::mem::replace(cost, INFINITE)));
                through.splice(.., std::iter::repeat_n(INFINITE, choices));
                for (mut left, &cost) in (0..).zip(&before).filter(|(_, cost)| **cost < INFINITE) {
                    for (through, share) in through.iter_mut().zip(&self.shares[at * colours..]) {
                        let known = &mut earlier[usize::from(left)];
                        *known = (cost + share).min(*known);
                        *through = (cost + share + self.later[at * colours + usize::from(left)])
                            .min(*through);
                        left = ring.add(left, ring.negative(link.step));
                    }
                }
                let least = through.iter().copied().min().unwrap_or(0);
                excess
                    .iter_mut()
                    .zip(&through)
                    .for_each(|(excess, cost)| *excess = excess.saturating_add(cost - least));
            }
            excess.iter().filter(|&&excess| excess <= slack).count() <= 1
        })
    }

    #[inline(always)]
    fn in_colours(graph: &Graph, changes: &[u8], rough: &[f32], colours: usize) -> Option<Self> {
        let Graph { ring, frontier, prices } = graph;
        let round =
            |&share: &f32| ((share * UNIT as f32) as i64).clamp(-LARGEST_SHARE, LARGEST_SHARE);
        let mut shares: Vec<i64> = rough.iter().map(round).collect();
        let mut later = vec![0; shares.len()];
        let mut cheapest = vec![INFINITE; frontier.lights.len() * colours];
        cheapest.iter_mut().step_by(colours).for_each(|unmoved| *unmoved = 0);

        for section in frontier.sections.iter().rev().filter(|section| !section.links.is_empty()) {
            let price = prices[section.button];
            let own = section.links.start * colours..section.links.end * colours;
            let shares = &mut shares[own.clone()];
            // The first light takes what rounding left over, so the split is exact.
            for presses in 0..colours {
                let others: i64 = shares[presses..].iter().step_by(colours).skip(1).sum();
                shares[presses] = presses as i64 * i64::from(price.cost) * UNIT - others;
            }
            let tables = shares.chunks_exact(colours).zip(later[own].chunks_exact_mut(colours));
            for (link, (shares, later)) in frontier.links_of(section).iter().zip(tables) {
                let cheapest = &mut cheapest[link.light as usize * colours..][..colours];
                later.copy_from_slice(cheapest);
                for (rest, &cost) in later.iter().enumerate().filter(|(_, cost)| **cost < INFINITE)
                {
                    let mut moved = rest as u8;
                    for share in &shares[1..=price.limit.into()] {
                        moved = ring.add(moved, link.step);
                        let known = &mut cheapest[usize::from(moved)];
                        *known = (cost + share).min(*known);
                    }
                }
            }
        }
        let alone = cheapest.chunks_exact(colours).zip(changes).map(|(costs, &change)| {
            Some(costs[usize::from(change)]).filter(|&cost| cost < INFINITE)
        });
        Some(Self { bound: alone.sum::<Option<i64>>()?, shares, later })
    }
}
