//! Min-sum message passing, one light at a time.
//!
//! A button's *belief* says what each number of its presses costs: its own price, plus a *message* from
//! each of its lights. A light's message is the least that its other buttons then ask to finish it.
//! That is a min-plus convolution, made once forwards and once backwards for all of them.

use grid_core::Rng;

use crate::Level;
use crate::algebra::modular::{Entry, Ring, Sparse};
use crate::halt::{Halt, Poll};
use crate::problem::Problem;

const MOST_COLOURS: usize = Level::MAX_COLOURS as usize;
/// Messages are scaled by one of these, since round a cycle they count the same evidence twice.
const PLAIN_ATTENUATION: f32 = 0.8;
const ATTENUATION: f32 = 0.9;
/// Of a price, up or down.
const NOISE: f32 = 0.07;
const DROWNING_NOISE: f32 = 2.0;
/// In presses of a usual button: what is forbidden costs, and the most that a message asks.
const FORBIDDEN: f32 = 1e7;
const MOST_ASKED: f32 = 1e4;
const LIGHTS_PER_POLL: usize = 1 << 10;

/// The links both ways. A button that is not usable has none.
pub(super) struct Network {
    pub(super) ring: Ring,
    pub(super) by_button: Sparse,
    pub(super) by_light: Sparse,
    pub(super) changes: Vec<u8>,
    /// By button, in presses of a usual one.
    pub(super) costs: Vec<f32>,
    pub(super) limits: Vec<u8>,
}

/// Each table has an entry for each colour.
pub(super) struct Messages {
    attenuation: f32,
    /// By light, and then by link.
    messages: Vec<f32>,
    /// By button: what it leans on, and its belief.
    leanings: Vec<f32>,
    beliefs: Vec<f32>,
    /// For the light in hand: what each button asks, and what those before it ask to move it so far.
    asked: Vec<f32>,
    before: Vec<f32>,
    /// Each button's cheapest number of presses.
    pub(super) plan: Vec<u8>,
    /// How far each light still has to move after those.
    pub(super) missing: Vec<u8>,
}

impl Network {
    pub(super) fn of(problem: &Problem) -> Self {
        let links = problem.links();
        let mut by_button = Sparse::with_capacity(links.moves.len(), links.moves.entries());
        for (button, row) in links.moves.rows().enumerate() {
            by_button.push(if links.usable.has(button) { row } else { &[] }.iter().copied());
        }
        let prices = || (0..by_button.len()).map(|button| problem.price(button));
        let usual = prices().map(|price| price.cost as f32).sum::<f32>() / by_button.len() as f32;
        Self {
            ring: problem.ring,
            by_light: by_button.transposed(links.changes.len()),
            changes: links.changes.to_vec(),
            costs: prices().map(|price| price.cost as f32 / usual).collect(),
            limits: prices().map(|price| price.limit).collect(),
            by_button,
        }
    }

    /// Presses a button `more` times, and keeps up what is `missing` from each light.
    #[inline]
    pub(super) fn press(&self, button: usize, more: u8, plan: &mut [u8], missing: &mut [u8]) {
        let ring = self.ring;
        plan[button] = ring.add(plan[button], more);
        for link in self.by_button.row(button) {
            missing[link.at()] =
                ring.add(missing[link.at()], ring.times(link.value, ring.negative(more)));
        }
    }

    pub(super) fn links(&self) -> usize {
        self.by_button.entries()
    }
}

impl Messages {
    /// Seed 0 is plain, and has no noise. Where it `seeks_any` plan within the limits, the noise drowns
    /// the prices: the cheapest way for each light is seldom one that all can agree on.
    pub(super) fn new(network: &Network, seed: u64, seeks_any: bool) -> Self {
        let colours = network.ring.modulus();
        let noise = match seed {
            0 => 0.0,
            _ if seeks_any => DROWNING_NOISE,
            _ => NOISE,
        };
        let mut rng = Rng::new(seed);
        let mut prices = Vec::with_capacity(network.costs.len() * usize::from(colours));
        for (cost, &limit) in network.costs.iter().zip(&network.limits) {
            let cost = cost * (1.0 + noise * f32::from(rng.word() as i16) / f32::from(i16::MAX));
            let of = |times: u8| if times <= limit { cost * f32::from(times) } else { FORBIDDEN };
            prices.extend((0..colours).map(of));
        }
        let most_links = network.by_light.rows().map(<[_]>::len).max().unwrap_or(0);
        Self {
            attenuation: if seed == 0 { PLAIN_ATTENUATION } else { ATTENUATION },
            messages: vec![0.0; network.links() * usize::from(colours)],
            leanings: vec![0.0; prices.len()],
            beliefs: prices,
            asked: vec![0.0; most_links * usize::from(colours)],
            before: vec![0.0; most_links * usize::from(colours)],
            plan: vec![0; network.costs.len()],
            missing: network.changes.clone(),
        }
    }

    /// Updates every light, and then lets each button lean on this `share` of its belief. Returns how many
    /// lights the plan leaves wrong.
    pub(super) fn round(
        &mut self,
        network: &Network,
        share: f32,
        poll: Poll,
    ) -> Result<usize, Halt> {
        // A constant unrolls the loops over the colours.
        match network.ring.modulus() {
            2 => self.round_in(network, 2, share, poll),
            4 => self.round_in(network, 4, share, poll),
            colours => self.round_in(network, colours.into(), share, poll),
        }?;
        Ok(self.missing.iter().filter(|&&missing| missing != 0).count())
    }

    #[inline(always)]
    fn round_in(
        &mut self,
        network: &Network,
        colours: usize,
        share: f32,
        poll: Poll,
    ) -> Result<(), Halt> {
        let mut first = 0;
        for (light, links) in network.by_light.rows().enumerate() {
            self.update(links, first, network.changes[light].into(), colours);
            first += links.len() * colours;
            if (light + 1).is_multiple_of(LIGHTS_PER_POLL) {
                poll()?;
            }
        }
        for button in 0..self.plan.len() {
            self.decide(network, button, colours, share);
        }
        Ok(())
    }

    /// Makes one light's messages anew. They begin at `first`.
    #[inline(always)]
    fn update(&mut self, links: &[Entry], first: usize, change: usize, colours: usize) {
        let messages = &mut self.messages[first..][..links.len() * colours];
        let step_of = |link: &Entry| if colours == 2 { 1 } else { usize::from(link.value) };
        let mut moved = [FORBIDDEN; MOST_COLOURS];
        let moved = &mut moved[..colours];
        // Both halves of the light's moves, less its change, must come to 0.
        moved[(colours - change) % colours] = 0.0;
        for (at, link) in links.iter().enumerate() {
            let belief = &self.beliefs[link.at() * colours..][..colours];
            let asked = &mut self.asked[at * colours..][..colours];
            for times in 0..colours {
                asked[times] = belief[times] - messages[at * colours + times];
            }
            self.before[at * colours..][..colours].copy_from_slice(moved);
            convolve(moved, asked, step_of(link));
        }
        // From here on it is what the later buttons ask to take the light from each colour to 0.
        moved.fill(FORBIDDEN);
        moved[0] = 0.0;
        for (at, link) in links.iter().enumerate().rev() {
            let before = &self.before[at * colours..][..colours];
            let asked = &self.asked[at * colours..][..colours];
            let message = &mut messages[at * colours..][..colours];
            let mut step = 0;
            for message in message.iter_mut() {
                let through = |colour: usize| before[colour] + moved[wrap(colour + step, colours)];
                *message = (1..colours).map(through).fold(through(0), least);
                step = wrap(step + step_of(link), colours);
            }
            let lowest = message[1..].iter().copied().fold(message[0], least);
            let belief = &mut self.beliefs[link.at() * colours..][..colours];
            for times in 0..colours {
                message[times] = least(self.attenuation * (message[times] - lowest), MOST_ASKED);
                belief[times] = asked[times] + message[times];
            }
            convolve(moved, asked, colours - step_of(link));
        }
    }

    /// Takes a button's cheapest presses into the plan, and lets it lean on its belief.
    #[inline(always)]
    fn decide(&mut self, network: &Network, button: usize, colours: usize, share: f32) {
        let belief = &mut self.beliefs[button * colours..][..colours];
        let cheaper =
            |best: usize, times: usize| if belief[times] < belief[best] { times } else { best };
        let times = (1..colours).fold(0, cheaper);
        let lowest = belief[times];
        for (belief, leaning) in belief.iter_mut().zip(&mut self.leanings[button * colours..]) {
            let new = least(share * (*belief - lowest), MOST_ASKED);
            *belief += new - std::mem::replace(leaning, new);
        }
        let more = network.ring.add(times as u8, network.ring.negative(self.plan[button]));
        if more != 0 {
            network.press(button, more, &mut self.plan, &mut self.missing);
        }
    }
}

#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn wrap(colour: usize, colours: usize) -> usize {
    if colour >= colours { colour - colours } else { colour }
}

/// Takes the cost of each colour past a button that moves it by `step`, and has `asked` for its presses.
#[inline(always)]
fn convolve(costs: &mut [f32], asked: &[f32], step: usize) {
    let colours = costs.len();
    let mut old = [0.0; MOST_COLOURS];
    old[..colours].copy_from_slice(costs);
    costs.iter_mut().for_each(|cost| *cost += asked[0]);
    let mut moved = 0;
    for asked in &asked[1..] {
        moved = wrap(moved + step, colours);
        for (colour, old) in old[..colours].iter().enumerate() {
            let cost = &mut costs[wrap(colour + moved, colours)];
            *cost = least(*cost, old + asked);
        }
    }
}
