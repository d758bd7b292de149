//! The quiet patterns and a solution, on the buttons that are no pivots.

use fearless_simd::dispatch;
use grid_core::Rng;

use crate::algebra::modular::{Ring, gcd};
use crate::halt::{Halt, Poll};
use crate::problem::coset::{CHUNK, Coset};
use crate::problem::tariff::press_weight;

/// The swaps between two information sets. They cost about as much as the pairs.
const SWAPS: usize = 8;
/// The window is so long that a pattern has about this many partners.
const PARTNERS: usize = 4;
const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Tableau {
    ring: Ring,
    /// The button of each column, if it has one. They are padded to whole vectors.
    columns: Vec<Option<usize>>,
    /// Modulo a composite number, a pattern may have none.
    pivots: Vec<Option<usize>>,
    /// A row for each pattern, then one that presses nothing, and then the solution's.
    rows: Vec<u8>,
    seed: u64,
}

impl Tableau {
    pub(super) fn new(coset: &Coset, solution: &[u8], poll: Poll) -> Result<Self, Halt> {
        let patterns = coset.patterns.iter().map(|pattern| &pattern.presses[..]);
        let nothing = vec![0; solution.len()];
        let mut whole = Self {
            ring: coset.ring,
            columns: (0..solution.len()).map(|at| (at < coset.buttons()).then_some(at)).collect(),
            pivots: vec![None; coset.patterns.len()],
            rows: patterns.chain([&nothing, solution]).flatten().copied().collect(),
            seed: 0,
        };
        let rng = &mut Rng::new(0);
        for pattern in 0..whole.pivots.len() {
            dispatch!(coset.ring.vectors, _ => whole.swap(pattern, rng));
            poll()?;
        }
        Ok(whole.without_empty_columns())
    }

    fn without_empty_columns(self) -> Self {
        let (mut kept, empty): (Vec<usize>, Vec<usize>) =
            (0..self.columns.len()).partition(|&at| self.columns[at].is_some());
        kept.extend(empty);
        kept.truncate(self.columns.iter().flatten().count().max(1).next_multiple_of(CHUNK));
        let rows = self.rows.chunks(self.columns.len());
        Self {
            rows: rows.flat_map(|row| kept.iter().map(|&at| row[at])).collect(),
            columns: kept.iter().map(|&at| self.columns[at]).collect(),
            ..self
        }
    }

    pub(super) fn seeded(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The nanoseconds of one information set. Where it `is_priced`, each pair is weighed button by button.
    pub(super) fn work(&self, is_priced: bool) -> f64 {
        let per_sum = 1.5 + self.columns.len() as f64 / 48.0;
        let per_pair = if is_priced { 2.0 * self.columns.len() as f64 } else { 2.0 * per_sum };
        500.0
            + self.pivots.len() as f64
                * (10.0 + SWAPS as f64 * per_sum + PARTNERS as f64 * per_pair)
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[u8] {
        &self.rows[row * self.columns.len()..][..self.columns.len()]
    }

    /// Gives a pattern a random new pivot, which it must press by a unit. The old one takes its column.
    #[inline(always)]
    fn swap(&mut self, pattern: usize, rng: &mut Rng) {
        let ring = self.ring;
        let width = self.columns.len();
        let old = self.row(pattern);
        let first = rng.below(width);
        let is_unit = |&at: &usize| old[at] != 0 && gcd(ring.modulus(), old[at]) == 1;
        let Some(column) = (first..width).chain(0..first).find(is_unit) else { return };
        let (unit, _) = ring.normalise(old[column]);
        let mut new = vec![0; width];
        ring.add_scaled(&mut new, old, unit);
        new[column] = if self.pivots[pattern].is_some() { unit } else { 0 };
        // What takes each number of presses off the new pivot.
        let mut less = vec![0; usize::from(ring.modulus()) * width];
        for (times, less) in (0..).zip(less.chunks_exact_mut(width)) {
            ring.add_scaled(less, &new, ring.negative(times));
            less[column] = ring.add(less[column], ring.negative(times));
        }
        for row in self.rows.chunks_exact_mut(width) {
            let less = &less[usize::from(row[column]) * width..][..width];
            for (row, less) in row.as_chunks_mut::<CHUNK>().0.iter_mut().zip(less.as_chunks().0) {
                *row = sum(ring, row, less);
            }
        }
        self.rows[pattern * width..][..width].copy_from_slice(&new);
        std::mem::swap(&mut self.pivots[pattern], &mut self.columns[column]);
    }

    /// Swaps some pivots, and returns the cheapest plan that it then meets, if that is under `cost`.
    pub(super) fn try_another_set(&mut self, coset: &Coset, cost: u64) -> Option<Vec<u8>> {
        let rng = &mut Rng::new(self.seed);
        self.seed = rng.word();
        let pair = dispatch!(self.ring.vectors, _ => {
            for _ in 0..SWAPS {
                self.swap(rng.below(self.pivots.len()), rng);
            }
            self.cheapest_pair(coset, cost, rng)
        });
        pair.map(|pair| self.plan(coset, pair))
    }

    #[inline(always)]
    fn cheapest_pair(&self, coset: &Coset, mut cost: u64, rng: &mut Rng) -> Option<[usize; 2]> {
        let ring = self.ring;
        let colours = usize::from(ring.modulus());
        let patterns = self.pivots.len() + 1;
        let solution = self.row(patterns);
        let filled = self.columns.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let length = ((patterns / PARTNERS).max(1).ilog(colours) as usize).min(filled / 4);
        let start = rng.range(0..=filled - length);
        let least_cost = coset.tariff.as_ref().map_or(1, |tariff| tariff.least_cost);
        // For each window, a chain of the patterns that cancel it.
        let mut latest = vec![NONE; colours.pow(length as u32)];
        let mut earlier = Vec::with_capacity(patterns);
        let mut cheapest = None;
        for first in 0..patterns {
            let row = self.row(first);
            let mut cancelled = 0;
            let mut wanted = 0;
            for (&own, &solution) in row[start..][..length].iter().zip(&solution[start..]) {
                cancelled = cancelled * colours + usize::from(ring.negative(own));
                wanted = wanted * colours + usize::from(ring.add(own, solution));
            }
            earlier.push(std::mem::replace(&mut latest[cancelled], first as u32));
            let mut second = latest[wanted];
            while second != NONE {
                let pair = [first, second as usize];
                if least_cost * presses(ring, [solution, row, self.row(pair[1])]) < cost {
                    let own = self.cost(coset, pair);
                    if own < cost {
                        (cost, cheapest) = (own, Some(pair));
                    }
                }
                second = earlier[pair[1]];
            }
        }
        cheapest
    }

    /// The buttons of the solution plus two patterns, each with its presses.
    fn presses(&self, [first, second]: [usize; 2]) -> impl Iterator<Item = (usize, u8)> {
        let ring = self.ring;
        let rows = [self.pivots.len() + 1, first, second].map(|row| self.row(row));
        let sum = move |at: usize| ring.add(ring.add(rows[0][at], rows[1][at]), rows[2][at]);
        let columns = self.columns.iter().enumerate();
        let times = if first == second { [ring.add(1, 1), 0] } else { [1, 1] };
        let pivots = [first, second].into_iter().zip(times).filter(|&(_, times)| times > 0);
        let pivots = pivots.filter_map(|(row, times)| Some(((*self.pivots.get(row)?)?, times)));
        columns.filter_map(move |(at, &button)| Some((button?, sum(at)))).chain(pivots)
    }

    fn cost(&self, coset: &Coset, pair: [usize; 2]) -> u64 {
        self.presses(pair)
            .map(|(button, times)| press_weight(coset.tariff.as_ref(), button, times))
            .sum()
    }

    fn plan(&self, coset: &Coset, pair: [usize; 2]) -> Vec<u8> {
        let mut plan = vec![0; coset.buttons()];
        self.presses(pair).for_each(|(button, times)| plan[button] = times);
        plan
    }
}

/// The compiler makes a few vector instructions of this.
#[inline(always)]
fn sum(ring: Ring, first: &[u8; CHUNK], second: &[u8; CHUNK]) -> [u8; CHUNK] {
    std::array::from_fn(|at| ring.add(first[at], second[at]))
}

/// Those of the sum of three rows.
#[inline(always)]
fn presses(ring: Ring, rows: [&[u8]; 3]) -> u64 {
    let [first, second, third] = rows.map(|row| row.as_chunks::<CHUNK>().0);
    let mut presses = 0;
    for ((first, second), third) in first.iter().zip(second).zip(third) {
        let all = sum(ring, &sum(ring, first, second), third);
        presses += u64::from(all.iter().map(|&times| u32::from(times)).sum::<u32>());
    }
    presses
}
