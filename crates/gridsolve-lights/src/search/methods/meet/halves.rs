//! The table of second halves, and the search of the first ones.

use grid_core::Rng;

use super::lanes::{Key, Lanes};
use super::{BITS_PER_HALF, TableSize, choices};
use crate::algebra::modular::{Entry, Ring, Sparse};
use crate::halt::{Halt, Poll};
use crate::problem::links::Links;

pub(super) const STEPS_PER_POLL: usize = 1 << 16;
const EMPTY: u64 = 0;
/// The halves that go into the table together.
const BATCH: usize = 64;

pub(super) struct Halves {
    ring: Ring,
    lanes: Lanes,

    /// The key of one step of each light.
    lights: Vec<Key>,
    /// The different buttons. A half names them by their places here.
    buttons: Vec<u32>,
    /// A row for each of those.
    moves: Sparse,
    keys: Vec<Key>,
    table: Option<Table>,
}

/// For each effect of `half` presses, the greatest list that has it.
struct Table {
    half: usize,
    /// A row is some bits of its key's hash, above its list.
    rows: Vec<u64>,
    /// Three bits of one word for each hash. Most of the questions end here, in the cache.
    filter: Vec<u64>,
}

#[inline(always)]
fn hash(key: Key) -> u64 {
    let mixed = (key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)) as Key
        * 0x9E37_79B9_7F4A_7C15;
    (mixed >> 64) as u64 ^ mixed as u64
}

impl Table {
    #[inline(always)]
    fn mark(&self, hash: u64) -> (usize, u64) {
        let bit = |from: u32| 1 << ((hash >> from) % 64);
        ((hash >> 6) as usize & (self.filter.len() - 1), bit(0) | bit(36) | bit(42))
    }

    fn tag(hash: u64) -> u64 {
        (hash >> BITS_PER_HALF | 1) << BITS_PER_HALF
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 6) as usize & (self.rows.len() - 1)
    }

    /// The first row for this hash that `is_wanted`, or else the empty one at which the search ends.
    fn find(&self, hash: u64, mut is_wanted: impl FnMut(u64) -> bool) -> Result<u64, usize> {
        let mut at = self.home(hash);
        loop {
            match self.rows[at] {
                EMPTY => return Err(at),
                row if (row ^ Self::tag(hash)) >> BITS_PER_HALF == 0 && is_wanted(row) => {
                    return Ok(row);
                }
                _ => at = (at + 1) & (self.rows.len() - 1),
            }
        }
    }
}

impl Halves {
    pub(super) fn new(ring: Ring, links: Links) -> Self {
        let lanes = Lanes::new(ring.modulus());
        let count = links.changes.len();
        let mut rng = Rng::new(0);
        let mut random = || {
            (0..lanes.count())
                .fold(0, |key, _| key << lanes.width | rng.below(lanes.colours.into()) as Key)
        };
        // The first lights have a lane each, and any others are mixed into all of the lanes.
        let light =
            |at: usize| if at < lanes.count() { 1 << (at as u32 * lanes.width) } else { random() };
        let lights = (0..count).map(light).collect();
        let buttons = links.usable.among(links.moves.len());
        let moves = links.moves.only_rows(&buttons);
        let mut halves =
            Self { ring, lanes, lights, buttons, moves, keys: Vec::new(), table: None };
        let key = |row: &[Entry]| halves.key(row.iter().map(|entry| (entry.at(), entry.value)));
        halves.keys = halves.moves.rows().map(key).collect();
        halves
    }

    fn key(&self, steps: impl Iterator<Item = (usize, u8)>) -> Key {
        let lanes = self.lanes;
        steps.fold(0, |key, (light, steps)| lanes.add(key, lanes.times(self.lights[light], steps)))
    }

    fn is_exact(&self) -> bool {
        self.lights.len() <= self.lanes.count()
    }

    fn effect(&self, list: impl Iterator<Item = usize>) -> Vec<u8> {
        let mut moved = vec![0; self.lights.len()];
        for entry in list.flat_map(|place| self.moves.row(place)) {
            moved[entry.at()] = self.ring.add(moved[entry.at()], entry.value);
        }
        moved
    }

    fn bits_per_button(&self) -> usize {
        self.buttons.len().ilog2() as usize + 1
    }

    fn list_of(&self, row: u64, half: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let bits = self.bits_per_button();
        (0..half).map(move |at| (row >> (at * bits) & ((1 << bits) - 1)) as usize)
    }

    fn key_of(&self, row: u64, half: usize) -> Key {
        self.list_of(row, half).fold(0, |key, place| self.lanes.add(key, self.keys[place]))
    }

    fn make_table(&self, half: usize, poll: Poll) -> Result<Table, Halt> {
        let size = TableSize::of(choices(self.buttons.len(), half as u64, self.lanes.colours));
        let rows = vec![EMPTY; size.rows as usize];
        let filter = vec![0; size.filter as usize];
        let mut table = Table { half, rows, filter };
        let bits = self.bits_per_button();
        let mut batch = Vec::with_capacity(BATCH);
        self.each_list(&self.keys, 0, half, poll, |key, list| {
            batch.push((key, list.iter().rfold(0, |row, &place| row << bits | place as u64)));
            if batch.len() == BATCH {
                self.enter(&mut table, &batch);
                batch.clear();
            }
            None::<()>
        })?;
        self.enter(&mut table, &batch);
        Ok(table)
    }

    /// Enters each key's list, unless an earlier one has the same effect.
    fn enter(&self, table: &mut Table, batch: &[(Key, u64)]) {
        // Made in a loop of their own, these reads from all over the memory overlap.
        let mut fetched = 0;
        for &(key, _) in batch {
            let hash = hash(key);
            let (word, bits) = table.mark(hash);
            table.filter[word] |= bits;
            fetched ^= table.rows[table.home(hash)];
        }
        std::hint::black_box(fetched);

        let half = table.half;
        let effect = |row| self.effect(self.list_of(row, half));
        for &(key, list) in batch {
            let hash = hash(key);
            let is_same = |row| {
                self.key_of(row, half) == key && (self.is_exact() || effect(row) == effect(list))
            };
            if let Err(at) = table.find(hash, is_same) {
                table.rows[at] = Table::tag(hash) | list;
            }
        }
    }

    /// The least plan of so many `presses` that makes the `changes`. No shorter plan may make them.
    pub(super) fn plan_of(
        &mut self,
        Links { moves, changes, .. }: Links,
        presses: u64,
        half: u64,
        poll: Poll,
    ) -> Result<Option<Vec<u8>>, Halt> {
        let first_half = (presses - half) as usize;
        let half = half as usize;
        self.table.take_if(|table| table.half != half);
        if self.table.is_none() {
            self.table = Some(self.make_table(half, poll)?);
        }
        let table = self.table.as_ref().expect("it has just been made");
        let undone: Vec<Key> =
            self.keys.iter().map(|&key| self.lanes.times(key, self.lanes.colours - 1)).collect();
        let wanted = self.key(changes.iter().copied().enumerate());
        let meet = |missing: Key, first: &[usize]| {
            let whole = |row| first.iter().copied().chain(self.list_of(row, half));
            let completes = |row| {
                self.key_of(row, half) == missing
                    && whole(row).is_sorted()
                    && self.effect(whole(row)) == changes
            };
            let row = table.find(hash(missing), completes).ok()?;
            let mut plan = vec![0; moves.len()];
            whole(row).for_each(|place| plan[self.buttons[place] as usize] += 1);
            Some(plan)
        };
        self.each_list(&undone, wanted, first_half, poll, |missing, first| {
            let (word, bits) = table.mark(hash(missing));
            if table.filter[word] & bits == bits { meet(missing, first) } else { None }
        })
    }

    /// Gives `visit` each rising list of `length` buttons, the greatest first, with `start` plus their
    /// `keys`. It ends on the first thing that `visit` returns.
    #[inline(always)]
    fn each_list<T>(
        &self,
        keys: &[Key],
        start: Key,
        length: usize,
        poll: Poll,
        mut visit: impl FnMut(Key, &[usize]) -> Option<T>,
    ) -> Result<Option<T>, Halt> {
        let Some(last) = length.checked_sub(1) else { return Ok(visit(start, &[])) };
        let lanes = self.lanes;
        let gap = usize::from(lanes.colours == 2);
        // An entry is one above the next value to try. `sums` has the keys of the entries before it.
        let mut list = vec![keys.len(); length];
        let mut sums = vec![start; length];
        let mut depth = 0;
        let mut steps = 0;
        loop {
            let least = if depth == 0 { 0 } else { list[depth - 1] + gap };
            if depth == last {
                let sum = sums[last];
                for (place, &key) in keys.iter().enumerate().skip(least).rev() {
                    list[last] = place;
                    if let Some(found) = visit(lanes.add(sum, key), &list) {
                        return Ok(Some(found));
                    }
                }
                steps += 1 + keys.len() - least;
                if steps > STEPS_PER_POLL {
                    steps = 0;
                    poll()?;
                }
            } else if list[depth] > least {
                list[depth] -= 1;
                sums[depth + 1] = lanes.add(sums[depth], keys[list[depth]]);
                depth += 1;
                list[depth] = keys.len();
                continue;
            }
            let Some(above) = depth.checked_sub(1) else { return Ok(None) };
            depth = above;
        }
    }
}
