//! Packs of rising difficulty.
//!
//! A hundred levels of 1 to 15 presses on 5×5 ask for seven that need one press, and there are only
//! six. Each place that is left over goes to the answer that has the fewest levels so far.

mod maker;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use grid_core::{Options, Run};
use maker::Maker;

use crate::{GenerateError, Level};

/// What pack is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackOrder {
    presses: RangeInclusive<u64>,
    count: usize,
    seed: u64,
    is_unique: bool,
}

/// The levels of a pack, and how it differs from its order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack {
    /// By their answers, rising. They are fewer than ordered if every answer ran out, or it was stopped.
    pub levels: Vec<Level>,
    /// Each answer that had too few different levels, with how many it had.
    pub ran_out: BTreeMap<u64, usize>,
    /// Whether the time was up, or the cancel flag was set.
    pub was_stopped: bool,
}

impl PackOrder {
    /// `count` levels whose answers rise evenly through `presses`, both ends included, from seed 0.
    pub fn new(presses: RangeInclusive<u64>, count: usize) -> Self {
        Self { presses, count, seed: 0, is_unique: false }
    }

    /// The same seed gives the same pack on every platform.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether to take only levels with exactly one shortest plan. A solved level is none.
    #[must_use]
    pub fn unique(self, is_unique: bool) -> Self {
        Self { is_unique, ..self }
    }

    /// The hardest comes first, so that a range which is too high fails at once. The others halve the
    /// gaps in turn, so that a pack which is stopped is still spread evenly.
    fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let count = self.count as u64;
        let bits = count.next_power_of_two().ilog2();
        let spread = move |turn: u64| turn.reverse_bits().unbounded_shr(u64::BITS - bits);
        let below_top = (0..1 << bits).map(spread).filter(move |&below| below < count);
        below_top.map(move |below| (count - 1 - below) as usize)
    }

    /// The answers have equal shares of a long pack, and a short one takes even steps.
    fn answer_at(&self, place: usize) -> u64 {
        let rise = u128::from(self.presses.end().saturating_sub(*self.presses.start()));
        let last = self.count.saturating_sub(1).max(1) as u128;
        let place = place as u128;
        let above = if rise < last {
            place * (rise + 1) / self.count as u128
        } else {
            (place * rise + last / 2) / last
        };
        self.presses.start() + above as u64
    }
}

/// A pack while it is made.
struct PackBuilder<'a> {
    maker: Maker<'a>,
    by_answer: BTreeMap<u64, Vec<Level>>,
    ran_out: BTreeMap<u64, usize>,
    count: usize,
}

impl PackBuilder<'_> {
    fn has(&self, answer: u64) -> usize {
        self.by_answer.get(&answer).map_or(0, Vec::len)
    }

    /// Adds a level with this answer, unless those have run out.
    fn add(&mut self, answer: u64) -> Result<(), GenerateError> {
        if self.ran_out.contains_key(&answer) {
            return Ok(());
        }
        match self.maker.make(answer)? {
            Some(level) => {
                self.by_answer.entry(answer).or_default().push(level);
                self.count += 1;
            }
            None => drop(self.ran_out.insert(answer, self.has(answer))),
        }
        Ok(())
    }

    fn fill(
        &mut self,
        order: &PackOrder,
        mut on_level: impl FnMut(usize),
    ) -> Result<(), GenerateError> {
        for place in order.places() {
            self.add(order.answer_at(place))?;
            on_level(self.count);
        }
        // Those that have the fewest levels make up for the answers that ran out.
        let mut share = 0;
        while self.count < order.count
            && order.presses.clone().any(|answer| !self.ran_out.contains_key(&answer))
        {
            for answer in order.presses.clone() {
                if self.count == order.count {
                    break;
                } else if self.has(answer) <= share {
                    self.add(answer)?;
                    on_level(self.count);
                }
            }
            share += 1;
        }
        Ok(())
    }

    fn into_pack(self, was_stopped: bool) -> Pack {
        let levels =
            self.by_answer.into_values().flat_map(|levels| levels.into_iter().rev()).collect();
        Pack { levels, ran_out: self.ran_out, was_stopped }
    }
}

impl Level {
    /// Makes levels with this one's shape and rules, whose proven fewest presses rise evenly through
    /// the order's range. No two are the same under a turn, a mirror or a shift that keeps the rules.
    /// The same order gives the same finished pack on every platform.
    ///
    /// Where an answer has too few levels, the others make up for it. A stop gives the levels so far,
    /// and `on_level` is told how many those are.
    ///
    /// ```
    /// use gridsolve_lights::{Cells, Goal, Level, Options, PackOrder, Wiring};
    ///
    /// let like = Level::new(Cells::from_rows([[0; 4]; 4]), 2, Wiring::default(), Goal::Dark)?;
    /// let pack = like.fill_pack(&PackOrder::new(1..=3, 15).unique(true), &Options::new(), |_| ())?;
    /// assert_eq!((pack.levels.len(), pack.ran_out[&1]), (15, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no level needs the most presses of the range, or none is found that does.
    pub fn fill_pack(
        &self,
        order: &PackOrder,
        options: &Options,
        on_level: impl FnMut(usize),
    ) -> Result<Pack, GenerateError> {
        let run = Run::new(options);
        let maker = Maker::new(self, order.seed, order.is_unique, &run);
        let mut builder =
            PackBuilder { maker, by_answer: BTreeMap::new(), ran_out: BTreeMap::new(), count: 0 };
        let filled = builder.fill(order, on_level);
        match filled {
            Ok(()) => Ok(builder.into_pack(false)),
            Err(GenerateError::Stopped(_)) => Ok(builder.into_pack(true)),
            Err(error) => Err(error),
        }
    }
}
