//! The fewest presses of every solvable board, in one table.
//!
//! What presses can do to the lights is a product of cyclic groups, so a board is a number with one
//! digit for each. The buttons are taken from the last to the first, each in one pass:
//!
//! ```text
//! table[board] = min(table[board], table[board - button] + 1)
//! ```
//!
//! Two lights in two colours, with buttons a = `10`, b = `11` and c = `01`:
//!
//! ```text
//! board       00   10     01     11
//! after c     0    -      1 c    -
//! after b     0    2 b    1 c    1 b
//! after a     0    1 a    1 c    1 b
//! ```
//!
//! An entry remembers the button that last lowered it. That is the latest button with which a
//! shortest plan can begin, so following those gives the least plan.

use std::cell::Cell;
use std::ops::Range;

use grid_core::Run;
use rustc_hash::FxHashSet;

use crate::algebra::level::Algebra;
use crate::algebra::modular::{Ring, gcd};
use crate::halt::{Halt, Poll};
use crate::{Goal, Level};

/// An entry is its presses, above the number of buttons after the one that lowered it.
const BUTTON_BITS: u32 = 16;
const BUTTON_MASK: u32 = (1 << BUTTON_BITS) - 1;
const UNREACHED: u32 = u32::MAX / 2;
/// Of the matrix that gives the digits.
const MOST_ENTRIES: usize = 1 << 26;
/// The boards that differ only in the low digits: enough to pay for a pass's set-up.
const BLOCK: usize = 1 << 10;
const BOARDS_PER_POLL: usize = 1 << 20;

pub(crate) struct DepthTable {
    moduli: Vec<u8>,
    /// The digits of each button, and of moving every light at once.
    digits: Vec<Vec<u8>>,
    table: Vec<u32>,
}

impl DepthTable {
    /// How many boards can be solved, if their table fits the memory.
    pub(crate) fn count(level: &Level, algebra: &Algebra, run: &Run) -> Option<f64> {
        let colours = f64::from(level.colours());
        let buttons = level.buttons();
        let quiet: f64 = algebra.orders().map(|order| f64::from(order).log2()).sum();
        let mut boards = (buttons as f64 * colours.log2() - quiet).exp2().round();
        let fits = |boards: f64| size_of::<u32>() as f64 * boards <= run.memory() as f64;
        if *level.goal() == Goal::Uniform && fits(boards) {
            let is_reached =
                |&colour: &u8| algebra.solve(vec![colour; level.lights.len()]).is_some();
            boards *= colours / (0..level.colours()).filter(is_reached).count() as f64;
        }
        let is_small =
            buttons <= BUTTON_MASK as usize && level.lights.len() * buttons <= MOST_ENTRIES;
        (is_small && fits(boards)).then_some(boards)
    }

    /// `poll` is told the share that is done.
    pub(crate) fn new(
        level: &Level,
        ring: Ring,
        poll: &(dyn Fn(f64) -> Result<(), Halt> + Sync),
    ) -> Result<Self, Halt> {
        let mut boards = coordinates(level, ring, &|| poll(0.0))?;
        let count = boards.moduli.iter().map(|&modulus| usize::from(modulus)).product();
        let mut table = Vec::with_capacity(count);
        while table.len() < count {
            table.resize(count.min(table.len() + BOARDS_PER_POLL), UNREACHED);
            poll(0.0)?;
        }

        let mut low_digits = 0;
        let mut block = 1;
        while low_digits < boards.moduli.len() && block < BLOCK {
            block *= usize::from(boards.moduli[low_digits]);
            low_digits += 1;
        }
        let mut is_reached = vec![false; count / block];
        let buttons = level.buttons();
        let mut ending = 0;
        for _ in 0..level.colours() {
            table[ending] = 0;
            is_reached[ending / block] = true;
            ending = boards.without(ending, buttons);
        }

        // Passes for 1, 2, 4, … presses cover every number of them. Updating in place can only add more.
        let entries = Cell::from_mut(&mut table[..]).as_slice_of_cells();
        let powers = 0..=(level.colours() - 1).ilog2();
        // A button that does the same as a later one would lower nothing.
        let mut seen = FxHashSet::default();
        for button in (0..buttons).rev().filter(|&button| seen.insert(&boards.digits[button])) {
            for presses in powers.clone().map(|power| 1 << power) {
                let within_block = boards.sources(0..low_digits, button, presses);
                let blocks = boards.sources(low_digits..boards.moduli.len(), button, presses);
                let step = presses << BUTTON_BITS | (buttons - 1 - button) as u32;
                for (to, &from) in blocks.iter().enumerate() {
                    if is_reached[from as usize] {
                        is_reached[to] = true;
                        let from = &entries[from as usize * block..][..block];
                        lower(&entries[to * block..], from, &within_block, step);
                    }
                    if to % (BOARDS_PER_POLL / block) == 0 {
                        poll(1.0 - (button + 1) as f64 / buttons as f64)?;
                    }
                }
            }
        }
        boards.table = table;
        Ok(boards)
    }

    /// For each number in these `digits`, the one that so many presses of `button` take to it.
    fn sources(&self, digits: Range<usize>, button: usize, presses: u32) -> Vec<u32> {
        digits.fold(vec![0], |lower, digit| {
            let modulus = u32::from(self.moduli[digit]);
            let unit = lower.len() as u32;
            let back = modulus - u32::from(self.digits[button][digit]) * presses % modulus;
            (0..modulus)
                .flat_map(|value| {
                    lower.iter().map(move |low| (value + back) % modulus * unit + low)
                })
                .collect()
        })
    }

    /// The board with one press of `button` taken back.
    fn without(&self, board: usize, button: usize) -> usize {
        let mut unit = 1;
        let mut before = 0;
        for (&modulus, &digit) in self.moduli.iter().zip(&self.digits[button]) {
            let modulus = usize::from(modulus);
            before += (board / unit + modulus - usize::from(digit)) % modulus * unit;
            unit *= modulus;
        }
        before
    }

    /// The fewest presses of each board.
    pub(crate) fn depths(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.table.iter().map(|entry| (entry >> BUTTON_BITS) as usize)
    }

    pub(crate) fn plan(&self, mut board: usize) -> Vec<u8> {
        let mut plan = vec![0; self.digits.len() - 1];
        while self.table[board] != 0 {
            let button = plan.len() - 1 - (self.table[board] & BUTTON_MASK) as usize;
            plan[button] += 1;
            board = self.without(board, button);
        }
        plan
    }
}

#[inline]
fn lower(block: &[Cell<u32>], from: &[Cell<u32>], sources: &[u32], step: u32) {
    for (entry, &source) in block.iter().zip(sources) {
        let through_source = (from[source as usize].get() & !BUTTON_MASK) + step;
        entry.set(entry.get().min(through_source));
    }
}

/// The moduli and the digits, with no table yet. Modulo a prime power, the entry with the fewest
/// factors of the prime divides all others, so plain elimination on it leaves independent rows.
fn coordinates(level: &Level, ring: Ring, poll: Poll) -> Result<DepthTable, Halt> {
    let mut columns = level.rules.moves().clone();
    let lights = level.lights.len();
    columns.push_dense(&vec![(*level.goal() == Goal::Uniform).into(); lights]);
    let all = columns.transposed(lights);
    let count = columns.len();

    let mut boards =
        DepthTable { moduli: Vec::new(), digits: vec![Vec::new(); count], table: Vec::new() };
    for (prime, power) in ring.prime_powers() {
        let local = Ring::new(power, ring.vectors);
        let mut rows: Vec<Vec<u8>> = (0..lights).map(|light| all.dense_row(light, count)).collect();
        rows.iter_mut().flatten().for_each(|value| *value %= power);
        let divisors = (0..).map(|exponent| prime.pow(exponent));
        for divisor in divisors.take_while(|&divisor| divisor < power) {
            let is_pivot = |&value: &u8| value != 0 && gcd(power, value) == divisor;
            let pivot_in =
                |(at, row): (usize, &Vec<u8>)| Some((at, row.iter().position(is_pivot)?));
            while let Some((at, col)) = rows.iter().enumerate().find_map(pivot_in) {
                let pivot = rows.swap_remove(at);
                let (unit, _) = local.normalise(pivot[col]);
                for row in &mut rows {
                    let times = local.times(row[col] / divisor, local.negative(unit));
                    local.add_scaled(row, &pivot, times);
                }
                boards.moduli.push(power / divisor);
                for (digits, value) in boards.digits.iter_mut().zip(pivot) {
                    digits.push(value / divisor);
                }
                poll()?;
            }
        }
    }
    Ok(boards)
}
