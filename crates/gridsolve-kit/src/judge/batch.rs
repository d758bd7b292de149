//! Solves many puzzles in one call, sharing out the threads and the time.
//!
//! Under a deadline each puzzle gets an equal share of the time that is left. Those that were cut
//! short then go round again, with what the others did not use.

use std::sync::Mutex;
use std::time::Duration;

use grid_core::{Instant, Options, Run, SolveError, lock};

use super::{Solved, Test};
use crate::{Aim, Ask, Puzzle, Report};

const WORTH_THREADS: Duration = Duration::from_micros(300);
/// A longer search has all the threads and all the memory to itself.
const QUICK: Duration = Duration::from_millis(100);
const LEAST_SHARE: Duration = Duration::from_micros(50);

/// What is known of one puzzle.
struct Entry<Plan> {
    report: Option<Report<Plan>>,
    /// The share of time that was too little for it.
    cut_after: Option<Duration>,
}

struct Batch<'a, P: Puzzle> {
    test: &'a Test<P>,
    run: Run<'a>,
    options: &'a Options,
    ask: Ask,
    entries: Vec<Mutex<Entry<P::Plan>>>,
}

impl<P: Puzzle> Test<P> {
    pub(crate) fn solve(
        &self,
        options: &Options,
        ask: Ask,
    ) -> Result<Vec<Solved<'_, P>>, SolveError> {
        let prepared = &mut P::Prepared::default();
        if let [only] = &self.cases[..] {
            return Ok(vec![Solved::new(1, only, only.puzzle.search(prepared, options, ask)?)]);
        }
        let entries =
            self.cases.iter().map(|_| Mutex::new(Entry { report: None, cut_after: None }));
        let batch =
            Batch { test: self, run: Run::new(options), options, ask, entries: entries.collect() };
        let mut open: Vec<usize> = (0..self.cases.len()).collect();
        while !open.is_empty() {
            batch.round(&open, prepared)?;
            open.retain(|&at| {
                lock(&batch.entries[at]).cut_after.is_some() && batch.run.check().is_ok()
            });
        }
        let reports = batch.entries.iter().filter_map(|entry| lock(entry).report.take());
        let cases = (1..).zip(&self.cases).zip(reports);
        Ok(cases.map(|((number, case), report)| Solved::new(number, case, report)).collect())
    }
}

impl<P: Puzzle> Batch<'_, P> {
    /// Once the puzzles turn out to be many and quick, the threads share them out.
    fn round(&self, open: &[usize], prepared: &mut P::Prepared) -> Result<(), SolveError> {
        let start = Instant::now();
        let mut done = 0;
        while done < open.len() && !(WORTH_THREADS..QUICK * done as u32).contains(&start.elapsed())
        {
            self.search(open[done], open.len() - done, prepared)?;
            done += 1;
        }
        let rest = &open[done..];
        self.run.tasks(rest.len(), true, P::Prepared::default, |prepared, at| {
            self.search(rest[at], (rest.len() - at).div_ceil(self.run.threads()), prepared)
        })
    }

    /// `waiting` puzzles are left for this thread, the one `at` this place among them.
    fn search(
        &self,
        at: usize,
        waiting: usize,
        prepared: &mut P::Prepared,
    ) -> Result<(), SolveError> {
        let puzzle = &self.test.cases[at].puzzle;
        let entry = &mut *lock(&self.entries[at]);
        let Some(deadline) = self.run.deadline() else {
            entry.report = Some(puzzle.search(prepared, self.options, self.ask)?);
            return Ok(());
        };
        if entry.report.is_some() && self.run.check().is_err() {
            return Ok(());
        }
        let fair = deadline.saturating_duration_since(Instant::now()) / waiting as u32;
        // A search starts afresh, so it gains nothing from less time than it has had.
        let mut share = fair.max(entry.cut_after.map_or(LEAST_SHARE, |before| 2 * before));
        loop {
            let end = deadline.min(Instant::now() + share);
            let report =
                match puzzle.search(prepared, &self.options.clone().deadline(end), self.ask) {
                    Err(SolveError::Stopped) if entry.report.is_some() => return Ok(()),
                    // Without a plan for each puzzle, the whole call would fail.
                    Err(SolveError::Stopped)
                        if Instant::now() >= end && self.run.check().is_ok() =>
                    {
                        share *= 2;
                        continue;
                    }
                    found => found?,
                };
            let is_done = self.ask == Ask::Any || report.is_settled() || Instant::now() < end;
            entry.cut_after = (!is_done).then_some(share);
            entry.report = entry.report.take().into_iter().chain([report]).reduce(better::<P>);
            return Ok(());
        }
    }
}

/// The better plan, with the closer bound.
fn better<P: Puzzle>(earlier: Report<P::Plan>, later: Report<P::Plan>) -> Report<P::Plan> {
    let sign = if P::AIM == Aim::Fewest { 1 } else { -1 };
    if later.is_optimal() {
        return later;
    }
    let bound = sign * (sign * earlier.bound).max(sign * later.bound);
    let best = if sign * later.answer < sign * earlier.answer { later } else { earlier };
    // A count that is proven only by the two together says nothing of the tie.
    Report { is_least: best.is_least && best.is_optimal(), bound, ..best }
}
