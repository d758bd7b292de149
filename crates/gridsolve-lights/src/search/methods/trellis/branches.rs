//! What one button's presses do to a state: a small table for each of its lights.

use super::Graph;
use super::dual::{Dual, INFINITE};
use super::paths::Path;
use crate::algebra::modular::Section;

#[derive(Clone, Copy)]
pub(super) struct State<const WORDS: usize> {
    /// A field for each slot, with how far its light still has to move.
    pub(super) key: [u64; WORDS],
    pub(super) slack: u64,
    pub(super) path: Path,
}

pub(super) fn bits_per_light(graph: &Graph) -> u32 {
    (graph.colours() - 1).ilog2() + 1
}

/// Where a light stands in a key.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
}

/// What some presses do to one light.
#[derive(Clone, Copy)]
struct Branch {
    slack: u64,
    /// The bits of its word that change.
    flips: u64,
}

/// Past the button's limit, or the light could no longer reach its goal.
const BARRED: Branch = Branch { slack: u64::MAX, flips: 0 };

#[derive(Default)]
pub(super) struct Branches {
    fields: Vec<Field>,
    /// By link, by the value of its field, and by presses. Those are in pairs, so that two colours
    /// need one look-up a link.
    table: Vec<[Branch; 2]>,
    mask: u64,
}

impl Branches {
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        graph: &Graph,
        changes: &[u8],
        dual: &Dual,
        section: &Section,
        colours: usize,
    ) {
        let ring = graph.ring;
        let links = graph.frontier.links_of(section);
        let bits = if colours == 2 { 1 } else { bits_per_light(graph) };
        let per_word = u64::BITS / bits;
        let limit = usize::from(graph.prices[section.button].limit);
        let pairs = colours.div_ceil(2);
        self.mask = (1 << bits) - 1;
        self.fields.clear();
        self.table.clear();
        self.table.resize(links.len() * colours * pairs, [BARRED; 2]);
        for (at, link) in links.iter().enumerate() {
            let shift = link.slot % per_word * bits;
            self.fields.push(Field { word: (link.slot / per_word) as usize, shift });
            let shares = &dual.shares[(section.links.start + at) * colours..][..colours];
            let later = &dual.later[(section.links.start + at) * colours..][..colours];
            let back = ring.negative(link.step);
            for value in 0..colours {
                let row = self.table[(at * colours + value) * pairs..][..pairs].as_flattened_mut();
                let mut left = if link.opens { changes[link.light as usize] } else { value as u8 };
                let mut least = u64::MAX;
                for presses in 0..colours {
                    let rest = later[usize::from(left)];
                    if presses <= limit && rest < INFINITE {
                        let slack = (shares[presses] + rest + INFINITE) as u64;
                        let flips = u64::from(value as u8 ^ left) << shift;
                        row[presses] = Branch { slack, flips };
                        least = least.min(slack);
                    }
                    left = ring.add(left, back);
                }
                for branch in row.iter_mut().filter(|branch| branch.slack != BARRED.slack) {
                    branch.slack -= least;
                }
            }
        }
    }

    /// The states after `2 * pair` presses, and after one more.
    #[inline(always)]
    pub(super) fn follow<const WORDS: usize>(
        &self,
        state: &State<WORDS>,
        pair: usize,
        colours: usize,
    ) -> [State<WORDS>; 2] {
        let mask = if colours == 2 { 1 } else { self.mask };
        let mut next = [*state; 2];
        for (at, field) in self.fields.iter().enumerate() {
            let word = field.word % WORDS;
            let value = (state.key[word] >> field.shift & mask) as usize;
            let branches = &self.table[(at * colours + value) * colours.div_ceil(2) + pair];
            for (next, branch) in next.iter_mut().zip(branches) {
                next.slack = next.slack.saturating_add(branch.slack);
                next.key[word] ^= branch.flips;
            }
        }
        next
    }
}
