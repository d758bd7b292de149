//! One pass over the trellis, within a beam.
//!
//! A *state* says how far each open light still has to move. Its *slack* is how much its presses so
//! far have raised the dual bound. Slack never falls, and at the end the bound plus the slack is the
//! plan's cost. So a state with too much slack can be dropped, and the least slack that the beam
//! drops bounds every plan that the pass misses.

use super::Graph;
use super::branches::{Branches, State, bits_per_light};
use super::dual::{Dual, INFINITE, UNIT};
use super::paths::{History, Path, Paths};
use crate::algebra::modular::Section;
use crate::bound::Bound;
use crate::halt::{Halt, Poll};

/// The sizes of key for which the pass is compiled.
const KEY_WORDS: [usize; 5] = [1, 2, 4, 16, 128];
const STATES_PER_POLL: usize = 1 << 12;
/// Past so many states a section, they no longer fit the cache, and each takes about twice as long.
const CACHED_STATES: usize = 1 << 15;
/// What a state takes beside itself: its slack while the beam narrows, and its share of the hash table.
const BYTES_BESIDE_STATE: usize = 40;
const EMPTY: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The most that a plan of interest costs.
    pub(super) ceiling: u64,
    /// The states that are kept when there are too many.
    pub(super) beam: usize,
    pub(super) memory: usize,
}

pub(super) struct Found {
    /// Plans of one cost. They are all of the cheapest, if the bound is above that.
    pub(super) paths: Option<Paths>,
    /// On the plans that are not among those.
    pub(super) bound: Bound,
    /// How many the pass went through.
    pub(super) states: usize,
}

pub(super) fn key_words(graph: &Graph) -> Option<usize> {
    let needed = graph.frontier.width.div_ceil((u64::BITS / bits_per_light(graph)) as usize);
    KEY_WORDS.into_iter().find(|&words| words >= needed)
}

/// The nanoseconds of a pass through so many `states`.
pub(super) fn work(graph: &Graph, states: usize) -> f64 {
    let Some(words) = key_words(graph) else { return f64::INFINITY };
    let frontier = &*graph.frontier;
    let reach = frontier.links.len() as f64 / frontier.sections.len().max(1) as f64;
    let colours = graph.colours() as f64;
    let is_cached = states <= CACHED_STATES.saturating_mul(frontier.sections.len());
    let per_branch = 6.0 + reach + words as f64;
    let per_state = colours * per_branch * if is_cached { 1.0 } else { 2.0 };
    let tables = frontier.links.len() as f64 * (20.0 + 4.0 * colours * colours);
    states as f64 * per_state + tables
}

/// The memory for the branches of so many `states`, without their history.
pub(super) fn bytes(graph: &Graph, states: usize) -> usize {
    // A vector may have twice the room that it uses.
    let per_branch = 2 * (8 * key_words(graph).unwrap_or(0) + 16) + BYTES_BESIDE_STATE;
    states.saturating_mul(graph.colours() * per_branch)
}

pub(super) fn pass(
    graph: &Graph,
    changes: &[u8],
    dual: &Dual,
    limits: Limits,
    poll: Poll,
) -> Result<Found, Halt> {
    match key_words(graph) {
        Some(1) => Pass::<1>::new(graph, changes, dual, limits).run(poll),
        Some(2) => Pass::<2>::new(graph, changes, dual, limits).run(poll),
        Some(4) => Pass::<4>::new(graph, changes, dual, limits).run(poll),
        Some(16) => Pass::<16>::new(graph, changes, dual, limits).run(poll),
        Some(128) => Pass::<128>::new(graph, changes, dual, limits).run(poll),
        _ => Err(Halt::TooLarge),
    }
}

struct Pass<'a, const WORDS: usize> {
    graph: &'a Graph,
    changes: &'a [u8],
    dual: &'a Dual,
    limits: Limits,
    /// A state must have less slack than this.
    too_much: u64,
    least_dropped: Option<u64>,
    states: Vec<State<WORDS>>,
    /// The states that pressing the present button leads to, and a hash table of their places.
    pressed: Vec<State<WORDS>>,
    places: Vec<u32>,
    slacks: Vec<u64>,
    branches: Branches,
    history: History,
}

#[inline(always)]
fn hash<const WORDS: usize>(key: &[u64; WORDS]) -> usize {
    let mix =
        |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = key.iter().fold(0, mix);
    (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(28) as usize
}

impl<'a, const WORDS: usize> Pass<'a, WORDS> {
    fn new(graph: &'a Graph, changes: &'a [u8], dual: &'a Dual, limits: Limits) -> Self {
        let ceiling = limits.ceiling.min((INFINITE / UNIT) as u64) as i64 * UNIT;
        let too_much = (ceiling + 1 - dual.bound).max(0) as u64;
        Self {
            graph,
            changes,
            dual,
            limits,
            too_much,
            least_dropped: None,
            states: vec![State { key: [0; WORDS], slack: 0, path: Path::EMPTY }],
            pressed: Vec::new(),
            places: Vec::new(),
            slacks: Vec::new(),
            branches: Branches::default(),
            history: History::new(),
        }
    }

    fn run(mut self, poll: Poll) -> Result<Found, Halt> {
        let mut visited = 0usize;
        let mut unpolled = 0;
        let bytes_per_state = bytes(self.graph, 1);
        for (depth, section) in (1..).zip(&self.graph.frontier.sections) {
            // A button that moves nothing is never worth its cost.
            if section.links.is_empty() {
                continue;
            }
            let states = self.states.len();
            if states.saturating_mul(bytes_per_state).saturating_add(self.history.bytes())
                > self.limits.memory
            {
                return Err(Halt::TooLarge);
            }
            visited = states.saturating_add(visited);
            unpolled += states + section.links.len();
            match self.graph.colours() {
                2 => self.branch(section, depth, 2, poll),
                colours => self.branch(section, depth, colours, poll),
            }?;
            self.narrow();
            if self.states.is_empty() {
                break;
            }
            if self.history.is_untidy() {
                self.history.tidy(self.states.iter_mut().map(|state| &mut state.path));
            }
            if unpolled > STATES_PER_POLL {
                unpolled = 0;
                poll()?;
            }
        }
        debug_assert!(self.states.len() <= 1, "every light is closed");
        let dropped = self.least_dropped.map_or(u64::MAX, |slack| self.dual.least_cost(slack));
        let bound =
            Bound(dropped.min(self.limits.ceiling.saturating_add(1)).max(self.dual.least_cost(0)));
        let end = self.states.pop().map(|end| (self.dual.least_cost(end.slack), end.path));
        let paths = end.map(|(cost, path)| self.history.into_paths(path, cost));
        Ok(Found { paths, bound, states: visited })
    }

    /// Takes every state through one button, and merges those that become the same.
    #[inline(always)]
    fn branch(
        &mut self,
        section: &Section,
        depth: u32,
        colours: usize,
        poll: Poll,
    ) -> Result<(), Halt> {
        self.branches.fill(self.graph, self.changes, self.dual, section, colours);
        let too_much = self.too_much;
        let Self { branches, states, pressed, history, .. } = self;
        pressed.clear();
        let mut kept = 0;
        for at in 0..states.len() {
            let state = states[at];
            let mut press = |mut next: State<WORDS>, presses: usize| {
                if next.slack < too_much {
                    next.path = history.press(state.path, depth, presses as u8);
                    pressed.push(next);
                }
            };
            let [unpressed, once] = branches.follow(&state, 0, colours);
            states[kept] = unpressed;
            kept += usize::from(unpressed.slack < too_much);
            press(once, 1);
            for pair in 1..colours.div_ceil(2) {
                let [even, odd] = branches.follow(&state, pair, colours);
                press(even, 2 * pair);
                press(odd, 2 * pair + 1);
            }
            if (at + 1).is_multiple_of(STATES_PER_POLL) {
                poll()?;
            }
        }
        states.truncate(kept);

        // A light that opens keeps the presses apart, if each number of them moves it differently.
        let links = self.graph.frontier.links_of(section);
        let keeps_apart = links.iter().any(|link| link.opens && !link.closes && link.step == 1);
        if !keeps_apart && !self.pressed.is_empty() {
            self.merge(depth, poll)?;
        }
        self.states.append(&mut self.pressed);
        Ok(())
    }

    /// Leaves no two equal keys among the pressed states and the others. Those others already differ.
    fn merge(&mut self, depth: u32, poll: Poll) -> Result<(), Halt> {
        let Self { states, pressed, places, history, .. } = self;
        places.clear();
        places.resize((4 * pressed.len()).next_power_of_two(), EMPTY);
        let find = |places: &[u32], pressed: &[State<WORDS>], key: &[u64; WORDS]| {
            let mut at = hash(key) & (places.len() - 1);
            while places[at] != EMPTY && pressed[places[at] as usize].key != *key {
                at = (at + 1) & (places.len() - 1);
            }
            at
        };
        let mut absorb = |kept: &mut State<WORDS>, other: &State<WORDS>| {
            if other.slack < kept.slack {
                *kept = *other;
            } else if other.slack == kept.slack {
                kept.path = history.either(kept.path, other.path, depth);
            }
        };

        let mut kept = 0;
        for at in 0..pressed.len() {
            let state = pressed[at];
            let place = find(places, pressed, &state.key);
            if places[place] == EMPTY {
                places[place] = kept as u32;
                pressed[kept] = state;
                kept += 1;
            } else {
                absorb(&mut pressed[places[place] as usize], &state);
            }
        }
        pressed.truncate(kept);
        if kept > STATES_PER_POLL {
            poll()?;
        }
        states.retain(|state| match places[find(places, pressed, &state.key)] {
            EMPTY => true,
            same => {
                absorb(&mut pressed[same as usize], state);
                false
            }
        });
        Ok(())
    }

    /// Keeps the states with the least slack, once there are half as many again as the beam.
    fn narrow(&mut self) {
        let beam = self.limits.beam;
        if self.states.len() <= beam + beam / 2 {
            return;
        }
        self.slacks.clear();
        self.slacks.extend(self.states.iter().map(|state| state.slack));
        let (lower, &mut cut, _) = self.slacks.select_nth_unstable(beam);
        let mut room_at_cut = lower.iter().filter(|&&slack| slack == cut).count();
        let mut kept = 0;
        for at in 0..self.states.len() {
            let state = self.states[at];
            let is_let_in = (state.slack == cut) & (room_at_cut > 0);
            room_at_cut -= usize::from(is_let_in);
            self.states[kept] = state;
            kept += usize::from((state.slack < cut) | is_let_in);
        }
        self.states.truncate(kept);
        self.least_dropped = Some(self.least_dropped.map_or(cut, |least| least.min(cut)));
    }
}
