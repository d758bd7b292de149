//! The shortest of a level's solutions, and of those the least as a sequence.
//!
//! This module measures the level, and takes the turns that the [`schedule`] gives it.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use grid_core::Run;

use super::attempt::{Attempt, Standing, fewest_found, is_count_proven, is_settled, lowest_bound};
use super::coset::Coset;
use super::methods::decoding::wiring;
use super::methods::isd::Isd;
use super::methods::meet::Meet;
use super::methods::trellis::endings::{Tie, Trellises};
use super::parts::{self, Part};
use super::schedule::{Algorithm, FEW_SOLUTIONS, Measures, Turn, WholeMeasures, opening, schedule};
use super::tariff::{Tariff, is_legal};
use crate::algebra::level::Algebra;
use crate::algebra::modular::Sparse;
use crate::bound::{Bound, Searched};
use crate::halt::Halt;
use crate::level::solution::{Found, presses};
use crate::{Level, halt};

/// Which plan is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ask {
    Any,
    Shortest,
    /// The shortest, by this method alone if it applies.
    By(Algorithm),
}

/// A first plan for each way to end that has any, with a bound that needs no search.
fn attempts(level: &Level, algebra: &Algebra, tariff: Option<&Arc<Tariff>>) -> Vec<Attempt> {
    // One press moves the lights only so far, and costs at least 1.
    let reach = level.rules.longest_reach().max(1);
    let is_unique = algebra.solutions() == 1.0;
    let attempt = |changes: Vec<u8>| {
        let floor = Bound(presses(&changes).div_ceil(reach));
        let plan = algebra.solve(changes.clone())?;
        Some(Attempt::new(
            changes,
            plan,
            tariff.cloned(),
            if is_unique { Bound::ALL_MET } else { floor },
        ))
    };
    level.changes(algebra.ring).filter_map(attempt).collect()
}

/// The best plan of the equations, if they have any. It keeps the limits, if it found one that does.
pub(crate) fn best(
    level: &Level,
    algebra: &Algebra,
    tariff: Option<&Arc<Tariff>>,
    ask: Ask,
    run: &Run,
) -> Option<Found> {
    let mut attempts = attempts(level, algebra, tariff);
    let is_enough = ask == Ask::Any && is_legal(tariff.map(Arc::as_ref), fewest_found(&attempts));
    if !(is_enough || is_settled(&attempts)) {
        let forced = if let Ask::By(method) = ask { Some(method) } else { None };
        // However it ends, each attempt has its best plan and its bound.
        let _: Result<(), Halt> = search(level, algebra, &mut attempts, forced, run);
    }
    let found = |Attempt { plan, cost, bound, .. }| Found { plan, cost, bound };
    let mut found = attempts.into_iter().map(found).reduce(Found::or)?;
    if is_enough && found.bound != Bound::ALL_MET {
        found.bound = Bound::unsearched(found.cost, found.bound.0);
    }
    Some(found)
}

fn search(
    level: &Level,
    algebra: &Algebra,
    attempts: &mut [Attempt],
    forced: Option<Algorithm>,
    run: &Run,
) -> Result<(), Halt> {
    let mut whole = WholeMeasures {
        lights: level.lights.len(),
        buttons: level.buttons() - algebra.twins.len(),
        with_twins: level.buttons(),
        links: level.rules.links(),
        is_trellis_promising: false,
        trellis: None,
    };
    let is_many = algebra.solutions() > FEW_SOLUTIONS || forced.is_some();
    let measured = |whole, parts, attempts: &[Attempt]| Measures {
        colours: level.colours(),
        is_priced: level.is_priced(),
        endings: attempts.len(),
        parts,
        whole: Some(whole),
        fewest: lowest_bound(attempts).0,
        most: fewest_found(attempts),
        memory: run.memory(),
        threads: if is_many { run.threads() } else { 1 },
        effort: run.effort(),
    };
    let prices = OnceCell::new();
    let mut trellises = Trellises::new(level, algebra, &prices, run);
    let mut meet = None;
    let first_turns = match forced {
        Some(Algorithm::Trellis) => vec![Turn::of(Algorithm::Trellis, f64::INFINITY)],
        Some(_) => Vec::new(),
        None => {
            opening(&measured(whole, Vec::new(), attempts), algebra.patterns(), algebra.solutions())
        }
    };
    for turn in first_turns {
        if turn.method == Algorithm::Trellis {
            trellises.take(turn, attempts, Tie::Briefly)?;
        } else {
            let meet = meet.get_or_insert_with(|| Meet::new(level, algebra));
            run.only(turn.method.name(), turn, || meet.take(turn, attempts, &|| halt::check(run)))?;
        }
        if is_settled(attempts) {
            return Ok(());
        }
    }

    let kernel = match algebra.kernel(run) {
        Err(Halt::TooLarge) => Sparse::default(),
        kernel => kernel?,
    };
    let parts = parts::split(algebra.ring, &kernel, level.buttons(), is_many, run)?;
    whole.is_trellis_promising = trellises.is_promising(fewest_found(attempts));
    whole.trellis = trellises.most_work();
    let measures = measured(whole, parts.iter().map(Part::measures).collect(), attempts);
    if let [Part { coset: Some(coset), .. }] = &parts[..] {
        for attempt in attempts.iter_mut() {
            let floor = attempt.bound;
            attempt.resume(Some(coset), Standing::default());
            attempt.bound = attempt.bound.max(floor);
        }
    }
    let turns = schedule(&measures, forced);
    let floor = measures.fewest;
    let mut search = Search { level, algebra, kernel: &kernel, measures, forced, run, floor, meet };
    let mut isd = Isd::new(&parts);
    for turn in turns {
        if is_settled(attempts) {
            break;
        }
        let is_patient = || search.measures.can_settle_tie(fewest_found(attempts));
        if is_count_proven(attempts) && forced.is_none() && !is_patient() {
            return trellises.take(
                Turn::of(Algorithm::Trellis, f64::INFINITY),
                attempts,
                Tie::Briefly,
            );
        }
        debug_assert!(attempts.iter().all(|attempt| attempt.cost == attempt.weigh(&attempt.plan)));
        search.floor = lowest_bound(attempts).0;
        match turn.method {
            Algorithm::Trellis => {
                let tie = if is_count_proven(attempts) { Tie::Patiently } else { Tie::Briefly };
                trellises.take(turn, attempts, tie)?
            }
            Algorithm::Isd => isd.take(turn, attempts, run)?,
            _ if !is_due(turn, attempts) => {}
            method => {
                let effort = run
                    .effort()
                    .saturating_sub(trellises.promising_time(fewest_found(attempts)))
                    .max(run.effort() / 4);
                run.only(method.name(), turn, || search.take(turn, &parts, attempts, effort))?
            }
        }
    }
    Ok(())
}

/// Whether the turn has anything to do.
fn is_due(turn: Turn, attempts: &[Attempt]) -> bool {
    match turn.method {
        Algorithm::Meet => lowest_bound(attempts).0 <= turn.presses,
        Algorithm::Deepening => {
            attempts.iter().any(|attempt| attempt.deepening.due_at() < turn.work)
        }
        _ => true,
    }
}

struct Search<'a> {
    level: &'a Level,
    algebra: &'a Algebra,
    kernel: &'a Sparse,
    measures: Measures,
    forced: Option<Algorithm>,
    run: &'a Run<'a>,
    /// A bound for the whole level, for the reports of progress.
    floor: u64,
    meet: Option<Meet<'a>>,
}

impl Search<'_> {
    fn take(
        &mut self,
        turn: Turn,
        parts: &[Part],
        attempts: &mut [Attempt],
        effort: Duration,
    ) -> Result<(), Halt> {
        let Self { level, algebra, kernel, run, floor, .. } = *self;
        let so_far = fewest_found(attempts);
        let tariff = attempts[0].tariff.clone();
        let report = |best: u64, bound: u64, is_out_of_reach| {
            if is_legal(tariff.as_deref(), best) {
                run.report(best, bound.min(best), is_out_of_reach);
            }
            halt::check(run)
        };
        let watch = |best: u64| report(best.min(so_far), floor, false);
        let poll = || watch(so_far);
        let coset = parts.first().and_then(|part| part.coset.as_ref());
        if !matches!(turn.method, Algorithm::Meet | Algorithm::Deepening) {
            // Its table makes room for the next.
            self.meet = None;
        }
        if turn.method == Algorithm::Meet {
            return self
                .meet
                .get_or_insert_with(|| Meet::new(level, algebra))
                .take(turn, attempts, &poll);
        } else if let (Algorithm::Deepening, Some(coset), 1) = (turn.method, coset, parts.len()) {
            return deepen(coset, attempts, turn.work, &poll);
        }
        let endings = attempts.len() as f64;
        let effort = effort / attempts.len() as u32;
        for at in 0..attempts.len() {
            let ceiling = fewest_found(attempts);
            let attempt = &mut attempts[at];
            match (turn.method, coset) {
                _ if attempt.bound.settles(ceiling) => {}
                (Algorithm::Decoding, _) => {
                    let options = run.inner_options().effort(effort);
                    wiring::shorten(level, kernel, attempt, floor, &Run::new(&options));
                }
                (Algorithm::Parts, _) => self.by_parts(parts, attempt, f64::INFINITY, effort)?,
                (Algorithm::Deepening, _) => {
                    self.by_parts(parts, attempt, turn.work / endings, effort)?
                }
                (Algorithm::Walk | Algorithm::Fourier, Some(coset)) => {
                    attempt.weigh_all(coset, turn.method, run, &watch)?;
                    attempt.bound = Bound::ALL_MET;
                }
                _ => {
                    let is_whole = self.measures.parts.len() == 1 && self.measures.endings == 1;
                    let watch = |best: u64, Bound(own)| {
                        report(best, if is_whole { own.max(floor) } else { floor }, true)
                    };
                    parts.iter().try_for_each(|part| part.persist(attempt, effort, run, &watch))?;
                }
            }
        }
        Ok(())
    }

    /// Gives each part a schedule of its own, as far as that fits its share of the `allowance`.
    fn by_parts(
        &mut self,
        parts: &[Part],
        attempt: &mut Attempt,
        allowance: f64,
        effort: Duration,
    ) -> Result<(), Halt> {
        let shared =
            Measures { endings: 1, parts: Vec::new(), whole: None, fewest: 0, ..self.measures };
        let forced = self.forced;
        let turns = |part: &Part, effort| {
            schedule(&Measures { parts: vec![part.measures()], effort, ..shared.clone() }, forced)
        };
        let persists =
            |part: &&Part| turns(part, effort).iter().any(|turn| turn.method == Algorithm::Persist);
        let effort = effort / parts.iter().filter(persists).count().max(1) as u32;
        let is_long = |part: &&Part| turns(part, effort).len() > 1;
        let allowance = allowance / parts.iter().filter(is_long).count().max(1) as f64;

        let known = attempt.bound;
        let mut standings = std::mem::take(&mut attempt.parts);
        standings.resize(parts.len(), Standing::default());
        let mut searched = Vec::with_capacity(parts.len());
        let mut ended = Ok(());
        for (part, standing) in parts.iter().zip(&mut standings) {
            attempt.resume(part.coset.as_ref(), *standing);
            for turn in turns(part, effort).into_iter().filter_map(|turn| turn.within(allowance)) {
                if ended.is_ok() && !attempt.bound.settles(attempt.cost) {
                    ended = self.take(
                        turn,
                        std::slice::from_ref(part),
                        std::slice::from_mut(attempt),
                        effort,
                    );
                }
            }
            *standing = attempt.standing();
            searched.push(Searched {
                presses: attempt.cost - attempt.elsewhere,
                bound: Bound(standing.bound),
            });
        }
        attempt.parts = standings;
        attempt.bound = known.max(Bound::of_parts(attempt.cost, &searched));
        ended
    }
}

/// Raises the lowest bound one press at a time, while that is expected to stay within `allowance`.
fn deepen(
    coset: &Coset,
    attempts: &mut [Attempt],
    allowance: f64,
    poll: halt::Poll,
) -> Result<(), Halt> {
    while !is_settled(attempts) {
        let spent: f64 = attempts.iter().map(|attempt| attempt.deepening.spent).sum();
        let lowest = attempts.iter_mut().min_by_key(|attempt| attempt.bound).expect("one is open");
        match lowest.deepen(coset, allowance - spent, poll) {
            Err(Halt::Spent) => break,
            deepened => deepened?,
        }
    }
    Ok(())
}
