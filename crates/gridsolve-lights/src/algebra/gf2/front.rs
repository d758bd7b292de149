//! Elimination for boards with holes, where every hole adds a start and a constraint.
//!
//! Each constraint is spent as soon as its unknowns are known: it gives its newest start in terms of
//! older ones, which frees that start's *slot*. So the slots in use stay near the board's width, and
//! only the last few rows are kept:
//!
//! ```text
//! . . . _ . . . .      done, and forgotten
//! a b c d _ e f g      the window: each cell is a sum of slots
//! h i _ j k ▒          the next unknown: forced, or a start that takes a free slot
//! ```
//!
//! Say starts x and y are in slots 1 and 2, and a constraint comes to x + y = 1. That settles the newer
//! start: y = x + 1 goes into every sum in the window, and slot 2 is spare again. If no constraint ever
//! settles x, it is free. Reading these events backwards gives x = 0, and then y = 1.

use grid_core::Stopped;
use grid_core::row::{bit, bits, flip, ones, or, xor};

use super::echelon::Span;
use super::equations::Equations;

/// Slot 0 is the constant 1.
const CONSTANT: usize = 0;
const UNUSED: u32 = u32::MAX;
const UNKNOWNS_PER_POLL: usize = 4096;

enum Event {
    /// The start of this number takes a slot.
    Begin { slot: u32, start: u32 },
    /// A constraint, as a sum of slots, settles one of them.
    Settle { slot: u32, sum: Span },
    /// No constraint can reach the slot any more, so its start is the free one of this number.
    Free { slot: u32, number: u32 },
}

pub(super) struct Front {
    events: Vec<Event>,
    starts: usize,
    words: usize,
    /// For each free start, its number among the starts.
    free: Vec<u32>,
    pub(super) is_solvable: bool,
    /// A free start whose quiet pattern meets the changes an odd number of times.
    odd: Option<u32>,
}

/// The sums of the unknowns that equations still need, and the sum of those at the changes.
struct Window {
    /// The first unknowns stay, since on a torus the last equations need them.
    head: usize,
    length: usize,
    words: usize,
    sums: Vec<u64>,
    overlap: Vec<u64>,
    /// Each slot's start.
    owners: Vec<u32>,
    spare: Vec<u32>,
}

impl Window {
    fn new(head: usize, length: usize) -> Self {
        Self {
            head,
            length,
            words: 1,
            sums: vec![0; head + length],
            overlap: vec![0],
            owners: vec![UNUSED; 64],
            spare: (1..64).rev().collect(),
        }
    }
    #[inline(always)]
    fn place(&self, unknown: usize) -> usize {
        let ring = |past: usize| self.head + (past as u32 % self.length as u32) as usize;
        self.words * unknown.checked_sub(self.head).map_or(unknown, ring)
    }

    /// The left side of an equation, without the unknown `skipped`, and its right side.
    #[inline(always)]
    fn add_up(&self, terms: &[u32], skipped: usize, right: bool, sum: &mut Vec<u64>) {
        sum.clear();
        sum.resize(self.words, 0);
        sum[CONSTANT] = right.into();
        for &term in terms.iter().filter(|&&term| term as usize != skipped) {
            xor(sum, &self.sums[self.place(term as usize)..]);
        }
    }

    /// Adds `sum` wherever it cancels `slot`, which only the unknowns from `born` on can have.
    #[inline(always)]
    fn substitute(&mut self, slot: usize, sum: &[u64], born: usize, now: usize) {
        let words = self.words;
        let ring = self.head * self.words;
        let first = born.max(self.head).max((now + 1).saturating_sub(self.length));
        let start = self.place(first);
        let end = start + words * (now + 1).saturating_sub(first);
        let wrapped = end.saturating_sub(self.sums.len());
        let head = words * born..ring;
        for places in [head, start..end - wrapped, ring..ring + wrapped] {
            // Finding them 64 at a time spares a branch that cannot be foreseen.
            for sums in self.sums.get_mut(places).unwrap_or_default().chunks_mut(64 * words) {
                let with_slot = (0..).zip(sums.iter().skip(slot / 64).step_by(words));
                let found =
                    with_slot.fold(0, |all, (at, word)| all | (word >> (slot % 64) & 1) << at);
                for at in bits(found) {
                    xor(&mut sums[at * words..], sum);
                }
            }
        }
        if bit(&self.overlap, slot) {
            xor(&mut self.overlap, sum);
        }
    }

    fn widen(&mut self, more: usize) {
        let wider = |sum: &[u64]| [sum, &vec![0; more]].concat();
        self.sums = self.sums.chunks(self.words).flat_map(wider).collect();
        self.spare.extend((64 * self.words as u32..64 * (self.words + more) as u32).rev());
        self.words += more;
        self.overlap.resize(self.words, 0);
        self.owners.resize(64 * self.words, UNUSED);
    }
}

impl Front {
    /// `changes` are by equation, which is also by unknown. `(head, length)` is the window that the
    /// equations need.
    #[inline(always)]
    pub(super) fn new(
        equations: &Equations,
        changes: &[bool],
        (head, length): (usize, usize),
        poll: &dyn Fn() -> Result<(), Stopped>,
    ) -> Result<Self, Stopped> {
        let mut window = Window::new(head, length);
        let mut front = Self {
            events: Vec::new(),
            starts: equations.starts.len(),
            words: 0,
            free: Vec::new(),
            is_solvable: true,
            odd: None,
        };
        let last_term = |equation: usize| {
            equations.terms(equation).iter().max().map_or(0, |&last| last as usize)
        };
        let mut constraints: Vec<(usize, usize)> =
            equations.constraints.iter().map(|&equation| (last_term(equation), equation)).collect();
        constraints.sort();
        let mut constraints = constraints.into_iter().peekable();
        let mut starts = (0..).zip(&equations.starts).peekable();

        let mut sum = Vec::new();
        for (unknown, &must_change) in changes.iter().enumerate() {
            if let Some((start, _)) = starts.next_if(|&(_, &at)| at == unknown) {
                let slot = front.take_slot(&mut window, start);
                window.add_up(&[], unknown, false, &mut sum);
                flip(&mut sum, slot);
            } else {
                let forcing = equations.forcing(unknown);
                let terms = forcing.map_or(&[][..], |equation| equations.terms(equation));
                let right = forcing.is_some_and(|equation| changes[equation]);
                window.add_up(terms, unknown, right, &mut sum);
            }
            let place = window.place(unknown);
            window.sums[place..][..sum.len()].copy_from_slice(&sum);
            if must_change {
                xor(&mut window.overlap, &sum);
            }

            while let Some((_, equation)) = constraints.next_if(|&(last, _)| last == unknown) {
                window.add_up(equations.terms(equation), usize::MAX, changes[equation], &mut sum);
                front.settle(&mut window, &sum, &equations.starts, unknown);
            }
            if (unknown + 1).is_multiple_of(UNKNOWNS_PER_POLL) {
                poll()?;
            }
        }
        window.sums.fill(0);
        front.free_unreached(&mut window);
        front.words = window.words;
        Ok(front)
    }

    /// Spends a constraint, which is `sum`, on its newest start. `now` is the last known unknown.
    #[inline(always)]
    fn settle(&mut self, window: &mut Window, sum: &[u64], starts: &[usize], now: usize) {
        let slots = ones(sum).filter(|&slot| slot != CONSTANT);
        let Some(slot) = slots.max_by_key(|&slot| window.owners[slot]) else {
            self.is_solvable &= sum[CONSTANT] == 0;
            return;
        };
        let start = std::mem::replace(&mut window.owners[slot], UNUSED);
        window.substitute(slot, sum, starts[start as usize], now);
        window.spare.push(slot as u32);
        self.events.push(Event::Settle { slot: slot as u32, sum: Span::of(sum) });
    }

    fn take_slot(&mut self, window: &mut Window, start: u32) -> usize {
        if window.spare.is_empty() {
            self.free_unreached(window);
            // Room to spare keeps such sweeps rare.
            if window.spare.len() < 4 * window.words {
                window.widen(window.words.div_ceil(4));
            }
        }
        let slot = window.spare.pop().expect("the window has just been widened");
        window.owners[slot as usize] = start;
        self.events.push(Event::Begin { slot, start });
        slot as usize
    }

    fn free_unreached(&mut self, window: &mut Window) {
        let mut reached = vec![0; window.words];
        window.sums.chunks(window.words).for_each(|sum| or(&mut reached, sum));
        for slot in (0..window.owners.len()).filter(|&slot| !bit(&reached, slot)) {
            let start = std::mem::replace(&mut window.owners[slot], UNUSED);
            if start == UNUSED {
                continue;
            }
            if bit(&window.overlap, slot) {
                flip(&mut window.overlap, slot);
                self.odd.get_or_insert(self.free.len() as u32);
            }
            self.events.push(Event::Free { slot: slot as u32, number: self.free.len() as u32 });
            self.free.push(start);
            window.spare.push(slot as u32);
        }
    }

    pub(super) fn nullity(&self) -> usize {
        self.free.len()
    }

    /// The starts of the solution whose free ones are all 0.
    pub(super) fn solution(&self) -> Vec<u64> {
        self.starts_with(true, None)
    }

    /// The starts of a quiet pattern that meets the changes oddly, if there is one.
    pub(super) fn odd_pattern(&self) -> Option<Vec<u64>> {
        self.odd.map(|free| self.starts_with(false, Some(free)))
    }

    fn starts_with(&self, constant: bool, free: Option<u32>) -> Vec<u64> {
        let mut slots = vec![0; self.words];
        let mut starts = vec![0; self.starts.div_ceil(64)];
        slots[CONSTANT] = constant.into();
        for event in self.events.iter().rev() {
            match *event {
                Event::Free { slot, number } if free == Some(number) => {
                    flip(&mut slots, slot as usize)
                }
                Event::Settle { slot, ref sum } if sum.dot(&slots) => {
                    flip(&mut slots, slot as usize)
                }
                Event::Begin { slot, start } if bit(&slots, slot as usize) => {
                    flip(&mut slots, slot as usize);
                    flip(&mut starts, start as usize);
                }
                _ => {}
            }
        }
        starts
    }

    /// The starts of the quiet patterns that have one free start each, 64 at a time.
    pub(super) fn patterns(&self) -> impl Iterator<Item = Span> + '_ {
        let mut numbers: Vec<usize> = (0..self.free.len()).collect();
        numbers.sort_by_cached_key(|&number| self.free[number] as usize);
        let mut lanes = vec![0u64; self.free.len()];
        (0..numbers.len()).step_by(64).flat_map(move |first| {
            let batch = &numbers[first..numbers.len().min(first + 64)];
            lanes.fill(0);
            batch.iter().enumerate().for_each(|(lane, &number)| lanes[number] = 1 << lane);
            // `used` has a bit for each slot that is not 0 in every lane. Most patterns are local.
            let mut slots = vec![0u64; 64 * self.words];
            let mut used = vec![0; self.words];
            let mut patterns = vec![vec![0; self.starts.div_ceil(64)]; batch.len()];
            for event in self.events.iter().rev() {
                let (Event::Free { slot, .. }
                | Event::Settle { slot, .. }
                | Event::Begin { slot, .. }) = *event;
                let slot = slot as usize;
                let value = match *event {
                    Event::Free { number, .. } => lanes[number as usize],
                    Event::Settle { ref sum, .. } => {
                        sum.shared(&used).fold(0, |value, slot| value ^ slots[slot])
                    }
                    Event::Begin { start, .. } => {
                        bits(slots[slot])
                            .for_each(|lane| flip(&mut patterns[lane], start as usize));
                        0
                    }
                };
                if (slots[slot] != 0) != (value != 0) {
                    flip(&mut used, slot);
                }
                slots[slot] = value;
            }
            patterns.into_iter().map(|starts| Span::of(&starts))
        })
    }
}
