//! The fewest presses of every solvable board, in one table.
//!
//! What presses can do to the lights is a product of cyclic groups, so a board is a number with one
//! digit for each. The buttons are taken from the last to the first, each in one pass:
//!
//! ```text
//! table[board] = min(table[board], table[board - button] + 1)
//! ```
//!
//! An entry remembers the button that last lowered it. That is the latest button with which a
//! shortest plan can begin, so following those gives the least plan.

use std::cell::Cell;

use grid_core::{Run, Stopped};

use crate::level::solve::Algebra;
use crate::level::{Goal, Level};
use crate::modular::{Ring, gcd};

/// An entry is `presses << 16 | the number of buttons after the one that lowered it`.
const UNREACHED: u32 = u32::MAX / 2;
const MOST_BUTTONS: usize = 1 << 16;
/// The boards that differ only in the low digits: enough to pay for a pass's set-up.
const BLOCK: usize = 1 << 10;

pub(in crate::level) struct Boards {
    moduli: Vec<u8>,
    /// The digits of each button, of moving every light at once, and of the level's own changes.
    digits: Vec<Vec<u8>>,
    table: Vec<u32>,
}

impl Boards {
    /// The work of making the table, if it fits the memory.
    pub(in crate::level) fn steps(level: &Level, algebra: &Algebra, run: &Run) -> Option<f64> {
        let colours = f64::from(level.colours());
        let buttons = level.buttons();
        let is_short =
            |&colour: &u8| algebra.system.solve(vec![colour; level.lights.len()]).is_some();
        let quiet: f64 = algebra.orders().map(|order| f64::from(order).log2()).sum();
        let mut boards = (buttons as f64 * colours.log2() - quiet).exp2().round();
        let fits = |boards: f64| 4.0 * boards <= run.memory() as f64;
        if *level.goal() == Goal::Uniform && fits(boards) {
            boards *= colours / (0..level.colours()).filter(is_short).count() as f64;
        }
        let is_small = buttons < MOST_BUTTONS && level.lights.len() * buttons <= 1 << 26;
        (is_small && fits(boards)).then(|| boards * buttons as f64 * colours.log2().ceil())
    }

    /// The level's own changes count only if it can be solved.
    pub(in crate::level) fn new(level: &Level, ring: Ring, run: &Run) -> Result<Self, Stopped> {
        let (moduli, digits) = coordinates(level, ring);
        let mut table =
            vec![UNREACHED; moduli.iter().map(|&modulus| usize::from(modulus)).product()];
        let mut boards = Self { moduli, digits, table: Vec::new() };
        let buttons = level.buttons();
        let mut ending = 0;
        for _ in 0..level.colours() {
            table[ending] = 0;
            ending = boards.without(ending, buttons);
        }

        let mut split = 0;
        let mut block = 1;
        while split < boards.moduli.len() && block < BLOCK {
            block *= usize::from(boards.moduli[split]);
            split += 1;
        }
        let mut is_reached: Vec<bool> =
            table.chunks(block).map(|block| block.contains(&0)).collect();
        let entries = Cell::from_mut(&mut table[..]).as_slice_of_cells();
        // Passes for 1, 2, 4, … presses cover every number of them. Updating in place can only add more.
        for (button, power) in (0..buttons).rev().flat_map(|button| {
            (0..=(level.colours() - 1).ilog2()).map(move |power| (button, power))
        }) {
            let [low, high] = [0..split, split..boards.moduli.len()]
                .map(|digits| boards.sources(digits, button, 1 << power));
            let step = 1 << (16 + power) | (buttons - 1 - button) as u32;
            for (to, &from) in high.iter().enumerate() {
                if is_reached[from as usize] {
                    is_reached[to] = true;
                    let from = &entries[from as usize * block..][..block];
                    for (entry, &source) in entries[to * block..].iter().zip(&low) {
                        entry.set(entry.get().min((from[source as usize].get() & !0xffff) + step));
                    }
                }
                if to % 1024 == 1023 {
                    run.check()?;
                }
            }
            run.check()?;
        }
        boards.table = table;
        Ok(boards)
    }

    /// For each number in these `digits`, the one that so many presses of `button` take to it.
    fn sources(&self, digits: std::ops::Range<usize>, button: usize, presses: u32) -> Vec<u32> {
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
    pub(in crate::level) fn depths(&self) -> impl Iterator<Item = usize> + '_ {
        self.table.iter().map(|entry| (entry >> 16) as usize)
    }

    pub(in crate::level) fn plan(&self, mut board: usize) -> Vec<u8> {
        let mut plan = vec![0; self.digits.len() - 2];
        while self.table[board] != 0 {
            let button = plan.len() - 1 - (self.table[board] & 0xffff) as usize;
            plan[button] += 1;
            board = self.without(board, button);
        }
        plan
    }

    pub(super) fn own_plan(&self) -> Vec<u8> {
        let digits = self.digits[self.digits.len() - 1].iter().zip(&self.moduli).rev();
        self.plan(
            digits.fold(0, |board, (&digit, &modulus)| {
                board * usize::from(modulus) + usize::from(digit)
            }),
        )
    }
}

/// The digits' moduli, and each column's digits. Modulo a prime power, the entry with the fewest
/// factors of the prime divides all others, so plain elimination on it leaves independent rows.
fn coordinates(level: &Level, ring: Ring) -> (Vec<u8>, Vec<Vec<u8>>) {
    let mut columns = level.rules.moves.clone();
    let lights = level.lights.len();
    columns.push_dense(&vec![(*level.goal() == Goal::Uniform).into(); lights]);
    level.changes(ring).take(1).for_each(|changes| columns.push_dense(&changes));
    let all = columns.transposed(lights);
    let count = columns.len();

    let mut moduli = Vec::new();
    let mut digits = vec![Vec::new(); count];
    for (prime, power) in ring.prime_powers() {
        let local = Ring::new(power, ring.vectors);
        let mut rows: Vec<Vec<u8>> = (0..lights).map(|light| all.dense_row(light, count)).collect();
        rows.iter_mut().flatten().for_each(|value| *value %= power);
        for divisor in
            (0..).map(|exponent| prime.pow(exponent)).take_while(|&divisor| divisor < power)
        {
            let pivot_in = |row: &Vec<u8>| {
                row[..count - 1]
                    .iter()
                    .position(|&value| value != 0 && gcd(power, value) == divisor)
            };
            while let Some((at, col)) =
                rows.iter().enumerate().find_map(|(at, row)| Some((at, pivot_in(row)?)))
            {
                let pivot = rows.swap_remove(at);
                let unit = local.negative(local.normalise(pivot[col]).0);
                for row in &mut rows {
                    let times = local.times(row[col] / divisor, unit);
                    local.add_scaled(row, &pivot, times);
                }
                moduli.push(power / divisor);
                digits
                    .iter_mut()
                    .zip(pivot)
                    .for_each(|(digits, value)| digits.push(value / divisor));
            }
        }
    }
    (moduli, digits)
}
