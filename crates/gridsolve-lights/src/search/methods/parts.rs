//! Searches each group of quiet patterns that shares no button with the others, as a problem of its own.
//!
//! The parts' costs add up, and their counts of plans multiply. Once they are found, the methods that
//! work on quiet patterns leave the whole problem, and bid for its parts.

mod small;

use std::sync::Arc;

pub(super) use small::Small;

use crate::algebra::kernel::Subspace;
use crate::bound::{Bound, Searched};
use crate::context::SECOND;
use crate::halt::Halt;
use crate::problem::parts::Parts;
use crate::problem::plan::Plan;
use crate::problem::quiet::Quiet;
use crate::problem::tariff::press_weight;
use crate::problem::{Origin, Problem};
use crate::search::best::Best;
use crate::search::bidders::{Bidders, Choice};
use crate::search::method::{Bid, LIKELY, Method, SLIM, Standing, Turn};

/// The patterns are split about so many times, in the search for hubs.
const SPLITS: f64 = 3.0;
/// A step gives a step to many parts, up to about so much work.
const SWEEP: f64 = 0.02 * SECOND;
/// A part that is proven in so little work is done as soon as it is opened, and takes no memory.
const QUICK: f64 = 1e6;
const WORK_PER_BUTTON: f64 = 3.0;

#[derive(Default)]
pub(super) struct ByParts(Option<Split>);

struct Split {
    /// The best of each part.
    whole: Plan,
    /// The product of those of the settled parts.
    count: Option<u64>,
    /// The last is the next to be opened.
    waiting: Vec<Waiting>,
    open: Vec<Part>,
}

struct Waiting {
    number: usize,
    buttons: usize,
    cost: u64,
}

struct Part {
    number: usize,
    quiet: Quiet,
    best: Best,
    bidders: Bidders,
    /// Its next step, once that is chosen.
    next: Option<Choice>,
}

impl Method for ByParts {
    fn bid(&mut self, problem: &Problem, _: &Best) -> Option<Bid> {
        if let Some(split) = &mut self.0 {
            return split.bid(problem);
        }
        let span = problem.quiet.span.get()?;
        let thresholds = problem.context.thresholds;
        let is_many = match problem.colours() {
            2 => span.patterns > thresholds.easy,
            _ => span.solutions > thresholds.few_solutions,
        };
        let may_split = !matches!(problem.origin, Origin::Part) && !problem.quiet.is_entangled();
        let work = problem.tracing_work(span.patterns).filter(|_| is_many && may_split)?;
        Some(Bid::chance(SPLITS * work, if problem.is_loose() { SLIM } else { LIKELY }))
    }

    fn step(&mut self, problem: &Problem, turn: &Turn) -> Result<(), Halt> {
        let parts = Some(problem.parts(&|| turn.poll())?).filter(|parts| parts.are_apart());
        let parts = parts.ok_or(Halt::SeenEnough)?;
        let stepped = match &mut self.0 {
            Some(split) => split.step(problem, parts, turn),
            none => Split::new(problem, parts, turn).map(|split| *none = Some(split)),
        };
        self.0.iter().for_each(|split| split.offer(problem, turn.best));
        stepped
    }
}

impl Split {
    fn new(problem: &Problem, parts: &Parts, turn: &Turn) -> Result<Self, Halt> {
        let is_small = |part: &usize| {
            problem.colours() == 2 && parts.groups[*part].len() <= problem.context.thresholds.easy
        };
        let (small, large): (Vec<_>, Vec<_>) = (0..parts.groups.len()).partition(is_small);
        let mut whole = Plan::clone(&turn.best.solution());
        let mut count = Some(1);
        if !small.is_empty() {
            let plan;
            (plan, count) =
                Small::of(problem, parts)?.minimise(&small, whole.bits(), &|| turn.poll())?;
            whole = Plan::Bits(plan);
        }
        let mut waiting = Vec::new();
        if !large.is_empty() {
            let sizes = parts.sizes();
            let mut costs = vec![0; parts.groups.len()];
            whole.each_press(|button, times| {
                parts
                    .owner(button)
                    .into_iter()
                    .for_each(|part| costs[part] += press_weight(problem.tariff, button, times));
            });
            let wait =
                |&number: &usize| Waiting { number, buttons: sizes[number], cost: costs[number] };
            waiting.extend(large.iter().rev().map(wait));
        }
        Ok(Self { whole, count, waiting, open: Vec::new() })
    }

    /// Each open part holds a plan of all the buttons.
    fn has_room(&self, problem: &Problem) -> bool {
        let bytes = self.open.len().saturating_mul(problem.layout().cells());
        !self.waiting.is_empty() && bytes <= problem.memory / 4
    }

    fn bid(&mut self, problem: &Problem) -> Option<Bid> {
        if self.has_room(problem) {
            let work =
                self.waiting.len() as f64 * WORK_PER_BUTTON * problem.layout().cells() as f64;
            return Some(Bid::chance(work.min(SWEEP), LIKELY));
        }
        self.open.iter_mut().for_each(|part| part.choose(problem));
        let proofs = self.open.iter().map(|part| part.next?.proof);
        let proof = proofs.sum::<Option<f64>>().filter(|_| self.waiting.is_empty());
        let is_sure = proof.is_some_and(|proof| proof <= problem.context.allowance.proof);
        let work = self
            .due(problem, is_sure)
            .iter()
            .map(|(_, choice)| choice.work)
            .reduce(|a, b| a + b)?;
        Some(Bid::chance(work, LIKELY).or_proof(proof))
    }

    /// The open parts whose steps rank lowest. Only a search that `is_sure` to end may take any step.
    fn due(&self, problem: &Problem, is_sure: bool) -> Vec<(usize, Choice)> {
        let next = self.open.iter().enumerate().filter_map(|(at, part)| Some((at, part.next?)));
        let mut due: Vec<_> = next
            .filter(|(_, next)| is_sure || next.work < problem.context.allowance.step)
            .collect();
        due.sort_unstable_by(|a, b| a.1.rank.total_cmp(&b.1.rank));
        let mut before = 0.0;
        let fits = |(_, next): &&(usize, Choice)| {
            before += next.work;
            before <= SWEEP
        };
        due.truncate(due.iter().take_while(fits).count().max(1));
        due
    }

    fn step(&mut self, problem: &Problem, parts: &Parts, turn: &Turn) -> Result<(), Halt> {
        if self.has_room(problem) {
            return self.open_some(problem, parts, turn);
        }
        let proof: f64 = self.open.iter().filter_map(|part| part.next?.proof).sum();
        let mut due = self.due(problem, turn.is_proof);
        // Closing a part moves only a later one.
        due.sort_by_cached_key(|&(at, _)| at);
        for (at, choice) in due.into_iter().rev() {
            let share = choice.proof.unwrap_or(0.0) / proof.max(1.0);
            let stepped = self.open[at].step(choice, problem, turn, share);
            self.take_up(at, parts);
            stepped?;
        }
        Ok(())
    }

    fn open_some(&mut self, problem: &Problem, parts: &Parts, turn: &Turn) -> Result<(), Halt> {
        let mut work = 0.0;
        while work < SWEEP && self.has_room(problem) {
            turn.poll()?;
            let whole = problem.kernel()?.clone();
            let Some(Waiting { number, buttons, .. }) = self.waiting.pop() else { break };
            let kernel = Arc::new(Subspace { whole, patterns: parts.groups[number].clone() });
            let own = self.whole.only(|button| parts.owner(button) == Some(number));
            let at = self.open.len();
            self.open.push(Part {
                number,
                quiet: Quiet::of(kernel, problem.colours(), buttons),
                best: turn.best.of_part(own),
                bidders: Bidders::default(),
                next: None,
            });
            let finished = self.open[at].finish_if_quick(problem, turn);
            self.take_up(at, parts);
            work += finished? + WORK_PER_BUTTON * problem.layout().cells() as f64;
        }
        Ok(())
    }

    /// Puts an open part's best into the whole, and closes the part if it is settled.
    fn take_up(&mut self, at: usize, parts: &Parts) {
        let Part { number, best, .. } = &self.open[at];
        self.whole = self.whole.only(|button| parts.owner(button) != Some(*number));
        best.solution().each_press(|button, times| self.whole.set(button, times));
        if best.is_settled() {
            self.count = self.count.zip(best.count()).and_then(|(a, b)| a.checked_mul(b));
            self.open.swap_remove(at);
        }
    }

    fn offer(&self, problem: &Problem, best: &Best) {
        best.offer(self.whole.clone());
        let waiting =
            self.waiting.iter().map(|part| Searched { presses: part.cost, bound: Bound::NONE });
        let open = self
            .open
            .iter()
            .map(|part| Searched { presses: part.best.cost(), bound: part.best.bound() });
        let searched: Vec<Searched> = waiting.chain(open).collect();
        match Bound::of_parts(self.whole.cost(problem.tariff), &searched) {
            Bound::ALL_MET => best.settle(self.count),
            bound => best.raise(bound),
        }
    }
}

impl Part {
    fn problem<'a>(quiet: &'a Quiet, whole: &Problem<'a>) -> Problem<'a> {
        Problem { origin: Origin::Part, quiet, ..*whole }
    }

    /// A choice stands until it is taken, or no longer fits the allowance.
    fn choose(&mut self, whole: &Problem) {
        if self.next.is_none_or(|next| !next.is_proof && next.work >= whole.context.allowance.step)
        {
            self.next = self.bidders.choose(&Self::problem(&self.quiet, whole), &self.best);
        }
    }

    /// Returns the work that it took.
    fn finish_if_quick(&mut self, whole: &Problem, turn: &Turn) -> Result<f64, Halt> {
        let problem = Self::problem(&self.quiet, whole);
        // Modulo a composite number, only the coset tells how many solutions there are.
        if whole.colours() > 2 && problem.coset_work().is_some() {
            problem.coset(&|| turn.poll())?;
        }
        let mut work = 0.0;
        while !self.best.is_settled() {
            self.choose(whole);
            let Some(next) =
                self.next.filter(|next| next.proof.is_some_and(|proof| proof <= QUICK))
            else {
                break;
            };
            self.step(next, whole, turn, 0.0)?;
            work += next.work;
        }
        Ok(work)
    }

    /// Its proof is this `share` of the whole's.
    fn step(
        &mut self,
        choice: Choice,
        whole: &Problem,
        turn: &Turn,
        share: f64,
    ) -> Result<(), Halt> {
        let watch = |own: Standing| {
            (turn.watch)(Standing {
                cost: turn.best.cost(),
                bound: Bound::NONE,
                share: own.share * share,
            })
        };
        self.next = None;
        self.bidders.step(choice, &Self::problem(&self.quiet, whole), &self.best, &watch)
    }
}
