//! Splits the quiet patterns into parts that share no button, and minimises each alone.

use std::time::Duration;

use grid_core::{Instant, Rng, Run, Stopped};

use super::coset::Coset;
use super::{Thresholds, fold};
use crate::joined::Joined;
use crate::level::solution::{Found, presses};
use crate::modular::{Entry, Ring, Sparse};

/// A part of more patterns than this is only improved, a few patterns at a time.
const MOST_PATTERNS: usize = 1024;
/// The solutions of a sub-space that improves an unproven plan.
const SUBSPACE: f64 = 1e6;

pub(super) struct Parts<'a> {
    ring: Ring,
    kernel: &'a Sparse,
    /// Each part's patterns, and its solutions unless those patterns are too many.
    parts: Vec<(Vec<usize>, Option<Coset>)>,
}

impl<'a> Parts<'a> {
    pub(super) fn new(
        ring: Ring,
        kernel: &'a Sparse,
        buttons: usize,
        worth_splitting: bool,
    ) -> Self {
        let mut groups = vec![(0..kernel.len()).collect()];
        if worth_splitting {
            let mut joined = Joined::new(kernel.len());
            let mut owners = vec![u32::MAX; buttons];
            for (pattern, row) in (0..).zip(kernel.rows()) {
                row.iter().for_each(|entry| {
                    owners[entry.at()] = joined.join(pattern, owners[entry.at()].min(pattern))
                });
            }
            groups = joined.groups();
        }
        let part = |group: Vec<usize>| {
            let entries = || group.iter().map(|&pattern| kernel.row(pattern).len()).sum::<usize>();
            let fits =
                group.len() <= MOST_PATTERNS && group.len() * entries().min(buttons) <= 1 << 27;
            let coset =
                fits.then(|| Coset::new(ring, group.iter().map(|&pattern| kernel.row(pattern))));
            (group, coset)
        };
        Self { ring, kernel, parts: groups.into_iter().map(part).collect() }
    }

    /// How many are weighed in all.
    pub(super) fn solutions(&self) -> f64 {
        self.parts.iter().map(|part| part.1.as_ref().map_or(f64::INFINITY, Coset::solutions)).sum()
    }

    pub(super) fn shortest(
        &self,
        mut plan: Vec<u8>,
        thresholds: Thresholds,
        effort: Duration,
        run: &Run,
    ) -> Found {
        let in_reach = |coset: &&Coset| coset.solutions() <= thresholds.reach;
        let beyond =
            self.parts.iter().filter(|part| part.1.as_ref().filter(in_reach).is_none()).count();
        // How many presses fewer a plan might still have, if any part is open.
        let mut gap = None;
        let watch = |best| {
            run.report(best, 0, false);
            run.check()
        };
        for (patterns, coset) in &self.parts {
            let open = match coset.as_ref().filter(in_reach) {
                Some(coset) => weigh_all(coset, &mut plan, thresholds, run, &watch)
                    .err()
                    .map(|Stopped| presses(&coset.own(&plan))),
                None => {
                    self.persist(patterns, coset.as_ref(), &mut plan, effort / beyond as u32, run)
                }
            };
            gap = open.map(|open| open + gap.unwrap_or(0)).or(gap);
        }
        Found { unmet: gap.map_or(u64::MAX, |gap| presses(&plan).saturating_sub(gap)), plan }
    }

    /// Spends `time` in turns on a better plan and a better bound. Returns the gap that is left.
    fn persist(
        &self,
        patterns: &[usize],
        coset: Option<&Coset>,
        plan: &mut [u8],
        time: Duration,
        run: &Run,
    ) -> Option<u64> {
        // A glance costs little, and proves a light plan however little effort is allowed.
        let start = Instant::now();
        let mut rng = Rng::new(0);
        let mut bound = 0;
        let mut on_bound = Duration::ZERO;
        let gap = |plan: &[u8], bound: u64| {
            coset.map_or(presses(plan), |coset| presses(&coset.own(plan)).saturating_sub(bound))
        };
        let first = presses(plan);
        let glancing = || {
            run.report(first, 0, false);
            run.check()
        };
        if coset.is_some_and(|coset| coset.deepen(plan, &mut bound, 1 << 22, &glancing).is_ok()) {
            return None;
        }
        let mut patterns = patterns.to_vec();
        loop {
            let floor = presses(plan) - gap(plan, bound);
            let in_time = |best: u64| {
                run.report(best, floor.min(best), true);
                run.check().and(if start.elapsed() < time { Ok(()) } else { Err(Stopped) })
            };
            if in_time(presses(plan)).is_err() {
                return Some(gap(plan, bound));
            }
            rng.shuffle(&mut patterns);
            let count = (SUBSPACE.ln() / f64::from(self.ring.modulus()).ln()) as usize;
            let rows = patterns
                .iter()
                .take(count)
                .map(|&pattern| -> &[Entry] { self.kernel.row(pattern) });
            let _: Result<(), Stopped> =
                weigh_all(&Coset::new(self.ring, rows), plan, super::TUNED, run, &in_time);
            if let Some(coset) = coset.filter(|_| on_bound < start.elapsed() / 3) {
                let before = Instant::now();
                let steps = (start.elapsed().as_secs_f64() * 2e7) as u64;
                let best = presses(plan);
                if coset.deepen(plan, &mut bound, steps, &|| in_time(best)).is_ok() {
                    return None;
                }
                on_bound += before.elapsed();
            }
        }
    }
}

/// Makes the plan's presses in a part the least, or the least so far if stopped. `watch` is told the
/// presses of the best plan.
fn weigh_all(
    coset: &Coset,
    plan: &mut [u8],
    thresholds: Thresholds,
    run: &Run,
    watch: &(dyn Fn(u64) -> Result<(), Stopped> + Sync),
) -> Result<(), Stopped> {
    let mut own = coset.own(plan);
    let most = presses(&own);
    let elsewhere = presses(plan) - presses(&own);
    let weighed = match coset.solutions() <= thresholds.few {
        true => {
            coset.descend(&mut own, most, &mut { u64::MAX }, &|| watch(elsewhere + most)).map(drop)
        }
        false => fold::improve(coset, &mut own, run, &|best| watch(elsewhere + best)),
    };
    coset.put(&own, plan);
    weighed
}
