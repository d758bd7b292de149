//! Splits the quiet patterns into parts that share no button, so that each is minimised alone.

use std::time::Duration;

use grid_core::Run;

use super::attempt::Attempt;
use super::coset::Coset;
use super::schedule::{Algorithm, PartMeasures};
use super::time_split::TimeSplit;
use super::union_find::UnionFind;
use crate::algebra::modular::{Ring, Sparse};
use crate::bound::Bound;
use crate::halt;
use crate::halt::Halt;

/// A part of more patterns, or more bytes, is only improved, a few patterns at a time.
const MOST_PATTERNS: usize = 1024;
const MOST_BYTES: usize = 1 << 27;
/// The solutions of a sub-space that improves an unproven plan.
const SUBSPACE: f64 = 1e6;

pub(crate) struct Part<'a> {
    ring: Ring,
    kernel: &'a Sparse,
    /// Its rows of the kernel.
    patterns: Vec<usize>,
    /// Its solutions, unless the patterns are too many.
    pub(crate) coset: Option<Coset>,
    /// At most so many are pressed by its patterns.
    buttons: usize,
}

pub(crate) fn split<'a>(
    ring: Ring,
    kernel: &'a Sparse,
    buttons: usize,
    is_worth_it: bool,
    run: &Run,
) -> Result<Vec<Part<'a>>, Halt> {
    let mut groups = vec![(0..kernel.len()).collect::<Vec<_>>()];
    if is_worth_it || kernel.len() == 0 {
        let mut joined = UnionFind::new(kernel.len());
        let mut owners = vec![u32::MAX; buttons];
        for (pattern, row) in (0..).zip(kernel.rows()) {
            for entry in row {
                owners[entry.at()] = joined.join(pattern, owners[entry.at()].min(pattern));
            }
            run.check()?;
        }
        groups = joined.groups();
    }
    let part = |patterns: Vec<usize>| {
        let rows = patterns.iter().map(|&pattern| kernel.row(pattern));
        let buttons = rows.clone().map(<[_]>::len).sum::<usize>().min(buttons);
        let room = MOST_BYTES.min(run.memory() / 4).max(1 << 20);
        let fits = patterns.len() <= MOST_PATTERNS && patterns.len() * buttons <= room;
        let coset = fits.then(|| Coset::new(ring, rows, &|| halt::check(run))).transpose()?;
        Ok(Part { ring, kernel, patterns, coset, buttons })
    };
    groups.into_iter().map(part).collect()
}

impl Part<'_> {
    pub(crate) fn measures(&self) -> PartMeasures {
        let coset = self.coset.as_ref();
        PartMeasures {
            patterns: self.patterns.len(),
            solutions: coset.map_or(f64::INFINITY, Coset::solutions),
            buttons: coset.map_or(self.buttons, Coset::buttons),
            leading: coset.and_then(|coset| coset.patterns.last()).map_or(0, |last| last.pivot),
        }
    }

    /// Spends `time` in turns on a better plan and a better bound. `watch` is told both.
    pub(crate) fn persist(
        &self,
        attempt: &mut Attempt,
        time: Duration,
        run: &Run,
        watch: &(dyn Fn(u64, Bound) -> Result<(), Halt> + Sync),
    ) -> Result<(), Halt> {
        let mut turns = TimeSplit::new(time);
        while !attempt.bound.settles(attempt.cost) {
            let clock = turns.clock();
            let bound = attempt.bound;
            let in_time = |best| watch(best, bound).and_then(|()| clock.check());
            match self.take_turn(attempt, &mut turns, run, &in_time) {
                Err(Halt::Spent) if clock.check().is_err() => break,
                Err(Halt::Spent) => {}
                taken => taken?,
            }
        }
        Ok(())
    }

    fn take_turn(
        &self,
        attempt: &mut Attempt,
        turns: &mut TimeSplit,
        run: &Run,
        in_time: &(dyn Fn(u64) -> Result<(), Halt> + Sync),
    ) -> Result<(), Halt> {
        in_time(attempt.cost)?;
        let count = SUBSPACE.log(self.ring.modulus().into()) as usize;
        let mut chosen = self.patterns.clone();
        turns.rng.shuffle(&mut chosen);
        let rows = chosen.iter().take(count).map(|&pattern| self.kernel.row(pattern));
        let best = attempt.cost;
        let poll = || in_time(best);
        attempt.weigh_all(
            &Coset::new(self.ring, rows, &poll)?,
            Algorithm::Fourier,
            run,
            in_time,
        )?;
        let Some(coset) =
            self.coset.as_ref().filter(|_| turns.is_for_bound() && attempt.tariff.is_none())
        else {
            return Ok(());
        };
        let allowance = turns.clock().start.elapsed().as_nanos() as f64;
        turns.on_bound(|| attempt.deepen(coset, allowance, &poll))
    }
}
