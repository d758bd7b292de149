//! Which methods search for a level's shortest plan, and in what order. It is one pure function.
//!
//! A *complete* method costs the same whatever the answer. An *anytime* method may be lucky, and can be
//! left and taken up again.
//!
//! | Method | Kind | Steps |
//! | --- | --- | --- |
//! | `walk`, `fourier` | complete | the solutions |
//! | `decoding` | complete | the same in two colours, or far fewer; see `decoding` |
//! | `parts` | complete | each part has its own schedule |
//! | `trellis` | anytime, and complete on a narrow wiring | the states that its bound cannot rule out |
//! | `isd` | anytime; it proves nothing | grows with the answer |
//! | `meet` | anytime | the buttons, to the power of half the answer |
//! | `deepening` | anytime | the quiet patterns, to the power of the answer |
//!
//! The anytime methods take turns under a budget that doubles, up to half of what the cheapest complete
//! method would cost. Then that one runs. Take 100 lights and 125 buttons in three colours. `fourier` would
//! take minutes. `meet` tries up to four presses in a millisecond and up to six in a tenth of a
//! second, so on a lightly scrambled level it ends the search, and `fourier` never runs.
//!
//! All work is in nanoseconds as estimated, and never as measured, so the turns are the same on every
//! machine.

mod costs;

use std::fmt;
use std::time::Duration;

use super::methods::decoding::{ALWAYS_IN_REACH, TUNED};

/// Up to this many solutions are simply walked.
pub(crate) const FEW_SOLUTIONS: f64 = 16_384.0;
/// The most steps, or solutions, that a proof is expected to take: a few minutes' worth.
pub(crate) const REACH: f64 = 3e11;
/// Turns a longer effort into a longer reach.
const STEPS_PER_SECOND: f64 = 1.5e9;
const SECOND: f64 = 1e9;
/// The last budget, as a share of the cheapest complete method's work.
const SHARE: f64 = 0.5;
/// The first budget. No anytime method is worth its start against less work than this.
const FIRST_BUDGET: f64 = 2e5;
/// The last budget where no complete method is in reach, however little effort is allowed.
const LEAST_LAST_BUDGET: f64 = 0.15 * SECOND;
/// A solution in a transform, between that of two colours and that of more.
const TRANSFORM_PER_SOLUTION: f64 = 0.2;
/// The same with costs or limits.
const PRICED_PER_SOLUTION: f64 = 1.2;
/// Ordering the buttons for `trellis`, for each link.
pub(crate) const ORDERING_PER_LINK: f64 = 200.0;
/// Its first two rounds, for each link and each pair of colours.
const FIRST_ROUNDS_PER_BRANCH: f64 = 200.0;
/// A proof by `trellis` is in sight if it is expected within this. That is less than [`REACH`], since
/// the expectation is only drawn from its last rounds.
pub(crate) const IN_SIGHT: f64 = 30.0 * SECOND;
/// A method that is expected to settle the tie in this time is given the time.
const PATIENCE_FOR_TIE: f64 = 10.0 * SECOND;
/// Otherwise the tie gets so many times what the count took, or a moment that nobody notices.
const TIE_PER_COUNT: f64 = 4.0;
const LEAST_FOR_TIE: f64 = 2e7;
/// Up to this dimension, `decoding` may find that the buttons stand as a board's, and finish in seconds.
const QUARTERS_UP_TO: usize = 64;
/// From this dimension on, `decoding` itself begins by looking for a light plan, even among many buttons.
const DECODING_PROBES_FROM: usize = 38;
/// The bits of a row of `meet`'s table that name its buttons.
pub(crate) const BITS_PER_HALF: u32 = 48;
/// `meet` lists every link before it starts.
const MOST_LINKS_TO_MEET: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    /// Needs no equations, so it is tried before there are any measures.
    Tree,
    Walk,
    Fourier,
    Decoding,
    Parts,
    Trellis,
    Isd,
    Meet,
    Deepening,
    /// Improves the plan and the bound for as long as the effort allows.
    Persist,
}

impl Algorithm {
    pub(crate) const SEARCHES: [Self; 7] = [
        Self::Tree,
        Self::Walk,
        Self::Fourier,
        Self::Decoding,
        Self::Trellis,
        Self::Meet,
        Self::Deepening,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Walk => "walk",
            Self::Fourier => "fourier",
            Self::Decoding => "decoding",
            Self::Parts => "parts",
            Self::Trellis => "trellis",
            Self::Isd => "isd",
            Self::Meet => "meet",
            Self::Deepening => "deepening",
            Self::Persist => "persist",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::SEARCHES.into_iter().find(|method| method.name() == name)
    }
}

/// All that the choice depends on.
#[derive(Clone, Debug)]
pub(crate) struct Measures {
    pub(crate) colours: u8,
    /// With costs or limits, only `trellis`, `fourier`, `parts` and `persist` apply.
    pub(crate) is_priced: bool,
    /// The ways to end that have a plan.
    pub(crate) endings: usize,
    /// The groups of quiet patterns that share no button. None, if they do not fit the memory.
    pub(crate) parts: Vec<PartMeasures>,
    /// `None` for one part among several.
    pub(crate) whole: Option<WholeMeasures>,
    /// A bound on the answer, and the presses of the first plan.
    pub(crate) fewest: u64,
    pub(crate) most: u64,
    pub(crate) memory: usize,
    pub(crate) threads: usize,
    pub(crate) effort: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WholeMeasures {
    pub(crate) lights: usize,
    /// The different ones.
    pub(crate) buttons: usize,
    pub(crate) with_twins: usize,
    pub(crate) links: usize,
    /// Whether `trellis` has run, and looks likely to win.
    pub(crate) is_trellis_promising: bool,
    /// The most work that `trellis` could take, if the wiring is known to be narrow.
    pub(crate) trellis: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PartMeasures {
    pub(crate) patterns: usize,
    /// Infinite, if the patterns are too many to bring into order.
    pub(crate) solutions: f64,
    pub(crate) buttons: usize,
    /// The buttons that are settled before the last pattern is chosen.
    pub(crate) leading: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub(crate) method: Algorithm,
    /// As expected. For `trellis`, `isd` and `deepening`, what it may have used in all by the end of the turn.
    pub(crate) work: f64,
    /// For `meet`: the presses that it tries, and how many of them go into its table.
    pub(crate) presses: u64,
    pub(crate) half: u64,
    /// For `trellis`: whether it may go on past its work, where a proof is in sight.
    pub(crate) may_overrun: bool,
}

impl WholeMeasures {
    /// Whether a button moves under a third of the lights. This and the shares are fitted to the
    /// `sweep` benchmark.
    fn is_sparse(&self) -> bool {
        3 * self.links <= self.lights.saturating_mul(self.with_twins)
    }

    /// So few that the trellis has few states in all, whatever the wiring.
    fn has_few_lights(&self) -> bool {
        self.lights < 32
    }
}

/// What each anytime method gets of a budget.
#[derive(Clone, Copy)]
struct Shares {
    trellis: f64,
    isd: f64,
    meet: f64,
    deepening: f64,
}

/// On a sparse wiring the trellis nearly always wins.
const SPARSE: Shares = Shares { trellis: 1.0, isd: 0.05, meet: 0.5, deepening: 0.15 };
/// Among few lights either may win. `meet` has more, since its last turn usually ends early.
const FEW_LIGHTS: Shares = Shares { trellis: 0.7, isd: 0.05, meet: 1.5, deepening: 0.15 };
const DENSE: Shares = Shares { trellis: 0.25, isd: 0.2, meet: 1.0, deepening: 0.7 };
/// With few quiet patterns for its size, as on a board, the methods that walk those nearly always win.
const BOARD_LIKE: Shares = Shares { trellis: 0.05, isd: 0.02, meet: 1.0, deepening: 0.7 };

/// Whether a wiring has as few quiet patterns as a board has.
pub(crate) fn is_board_like(patterns: usize, buttons: usize) -> bool {
    8 * patterns < buttons
}

/// The turns before the quiet patterns are known, so `measures` has no parts yet. On a long row those
/// would cost far more than the whole search.
///
/// `trellis` gets its first rounds, or about what finding the patterns would take. In many colours even
/// those rounds are costly, so `meet` first rules out a plan of very few presses.
pub(crate) fn opening(measures: &Measures, patterns: usize, solutions: f64) -> Vec<Turn> {
    /// A pattern's entry is written out, and then reduced by the other patterns, many at a time.
    const PER_ENTRY: f64 = 5.0;
    const PER_REDUCED_ENTRY: f64 = 1.0 / 64.0;
    /// The share of those rounds that `meet` may take before them.
    const MEETING_PER_ROUNDS: f64 = 0.1;
    /// A transform that takes less than so many first rounds is not worth forestalling.
    const WORTH_OPENING: f64 = 10.0;
    let Some(whole) = measures.whole.filter(WholeMeasures::is_sparse) else { return Vec::new() };
    let per_link =
        ORDERING_PER_LINK + FIRST_ROUNDS_PER_BRANCH * f64::from(measures.colours).powi(2);
    let first_rounds = per_link * whole.links as f64;
    let per_solution =
        if measures.is_priced { PRICED_PER_SOLUTION } else { TRANSFORM_PER_SOLUTION };
    if per_solution * solutions < WORTH_OPENING * first_rounds {
        return Vec::new();
    }
    let patterns = patterns as f64;
    let measuring = patterns * whole.buttons as f64 * (PER_ENTRY + PER_REDUCED_ENTRY * patterns);
    let first_rounds = first_rounds.min(LEAST_LAST_BUDGET);
    let is_cheap = |turn: &Turn| turn.work <= MEETING_PER_ROUNDS * first_rounds;
    let trellis = Turn::of(Algorithm::Trellis, measuring.max(first_rounds));
    measures.meet_turns().take_while(is_cheap).chain([trellis]).collect()
}

/// The work that `trellis` may have used in all for the tie, where the count took so much.
pub(crate) fn tie_allowance(count: f64) -> f64 {
    count + (TIE_PER_COUNT * count).max(LEAST_FOR_TIE)
}

/// The work for `trellis` to count the plans, before a method that weighs all `solutions` does.
pub(crate) fn counting_allowance(solutions: f64, effort: Duration) -> f64 {
    let weighing = TRANSFORM_PER_SOLUTION * solutions;
    (SHARE * weighing).min(LEAST_LAST_BUDGET.max(effort.as_secs_f64() * SECOND))
}

/// The turns to take, until one settles the level. A `forced` method runs alone, if it applies.
pub(crate) fn schedule(measures: &Measures, forced: Option<Algorithm>) -> Vec<Turn> {
    if let Some(turns) = forced.and_then(|method| measures.alone(method)) {
        return turns;
    }
    let cheapest = measures.cheapest_complete();
    let effort = measures.effort.as_secs_f64() * SECOND;
    let last_budget = match cheapest {
        Some(turn) if turn.work < FIRST_BUDGET => return vec![turn],
        Some(turn) => SHARE * turn.work,
        // The last resort keeps the rest of the effort.
        None => LEAST_LAST_BUDGET.max(effort / 4.0),
    };
    let last = cheapest.unwrap_or_else(|| Turn::of(measures.last_resort(), f64::INFINITY));
    let decoding_probes = last.method == Algorithm::Decoding && measures.decoding_probes();
    let deepens = measures.can_deepen()
        && !decoding_probes
        && (cheapest.is_none() || measures.deepening_prunes());
    let is_outrun = |turn: &Turn| {
        decoding_probes && measures.probe_work(turn.presses).max(FIRST_BUDGET) < turn.work
    };
    let mut meet_turns = measures.meet_turns().take_while(|turn| !is_outrun(turn)).peekable();
    let shares = measures.shares(last.method);

    let mut turns = Vec::new();
    let mut met = 0.0;
    let mut add_turns = |turns: &mut Vec<Turn>, meet: f64, deepening: f64| {
        while let Some(turn) = meet_turns.next_if(|turn| met + turn.work <= meet) {
            met += turn.work;
            turns.push(turn);
        }
        turns.extend(deepens.then_some(Turn::of(Algorithm::Deepening, deepening)));
    };
    let doublings = (0..).map(|doublings| FIRST_BUDGET * 2f64.powi(doublings));
    for budget in doublings.take_while(|&budget| budget < last_budget).chain([last_budget]) {
        if measures.whole.is_some() {
            turns.push(Turn::of(Algorithm::Trellis, shares.trellis * budget));
            turns.extend(
                (!measures.is_priced).then_some(Turn::of(Algorithm::Isd, shares.isd * budget)),
            );
        }
        add_turns(&mut turns, shares.meet * budget, shares.deepening * budget);
    }
    if cheapest.is_none() {
        let is_sparse = measures
            .whole
            .is_some_and(|whole| whole.is_sparse() || whole.has_few_lights() || measures.is_priced);
        turns.extend(
            is_sparse.then_some(Turn { may_overrun: true, ..Turn::of(Algorithm::Trellis, effort) }),
        );
        add_turns(&mut turns, last_budget, last_budget);
    }
    if last.method == Algorithm::Trellis {
        // It may yet run out of memory.
        turns.push(Turn::of(Algorithm::Trellis, f64::INFINITY));
        let others = Measures {
            whole: measures.whole.map(|whole| WholeMeasures { trellis: None, ..whole }),
            ..measures.clone()
        };
        turns.push(
            others.cheapest_complete().unwrap_or(Turn::of(measures.last_resort(), f64::INFINITY)),
        );
    } else {
        turns.push(last);
    }
    turns
}

impl Turn {
    pub(crate) fn of(method: Algorithm, work: f64) -> Self {
        Self { method, work, presses: 0, half: 0, may_overrun: false }
    }

    /// As much of the turn as fits the `allowance`.
    pub(crate) fn within(self, allowance: f64) -> Option<Self> {
        match self.method {
            Algorithm::Deepening => Some(Self { work: self.work.min(allowance), ..self }),
            _ => (self.work <= allowance.max(FIRST_BUDGET)).then_some(self),
        }
    }
}

impl Measures {
    fn reach(&self) -> f64 {
        REACH.max(self.effort.as_secs_f64() * STEPS_PER_SECOND)
    }

    fn shares(&self, last: Algorithm) -> Shares {
        let patterns = self.parts.iter().map(|part| part.patterns).sum();
        match self.whole {
            _ if self.is_priced => SPARSE,
            Some(whole) if whole.is_trellis_promising && !whole.has_few_lights() => SPARSE,
            // `decoding` has information sets of its own.
            Some(whole) if patterns > 0 && is_board_like(patterns, whole.buttons) => {
                if last == Algorithm::Decoding {
                    Shares { isd: 0.0, ..BOARD_LIKE }
                } else {
                    BOARD_LIKE
                }
            }
            Some(whole) if whole.has_few_lights() => FEW_LIGHTS,
            Some(whole) if whole.is_sparse() => SPARSE,
            _ => DENSE,
        }
    }

    fn cheapest_complete(&self) -> Option<Turn> {
        let complete =
            [Algorithm::Walk, Algorithm::Fourier, Algorithm::Decoding, Algorithm::Trellis];
        let in_reach =
            complete.into_iter().filter_map(|method| self.complete(method, self.reach()));
        in_reach.min_by(|a, b| a.work.total_cmp(&b.work))
    }

    /// Whether some method is expected to go through all plans of so many `presses` in good time.
    pub(crate) fn can_settle_tie(&self, presses: u64) -> bool {
        let dimension = self.parts.iter().map(|part| part.patterns).max().unwrap_or(0);
        let by_decoding = self.last_resort() == Algorithm::Decoding;
        let works = [
            self.cheapest_complete().map(|turn| turn.work),
            self.meet_turns().find(|turn| turn.presses == presses).map(|turn| turn.work),
            self.can_deepen()
                .then(|| choices(dimension, presses.min(dimension as u64 / 2), self.colours)),
            by_decoding
                .then(|| if dimension <= QUARTERS_UP_TO { 0.0 } else { self.probe_work(presses) }),
        ];
        works.into_iter().flatten().any(|work| work <= PATIENCE_FOR_TIE)
    }

    fn decoding_probes(&self) -> bool {
        let dimension = self.parts.iter().map(|part| part.patterns).max().unwrap_or(0);
        let is_small = self.whole.is_some_and(|whole| whole.with_twins <= TUNED.few_cells);
        dimension >= DECODING_PROBES_FROM || (is_small && dimension > TUNED.easy)
    }

    fn alone(&self, method: Algorithm) -> Option<Vec<Turn>> {
        let unlimited = |method| Some(vec![Turn::of(method, f64::INFINITY)]);
        match method {
            Algorithm::Meet => Some(self.meet_turns().collect())
                .filter(|meet_turns: &Vec<_>| !meet_turns.is_empty()),
            Algorithm::Trellis => None,
            Algorithm::Deepening if self.parts.len() > 1 => unlimited(Algorithm::Parts),
            Algorithm::Deepening if self.can_deepen() => unlimited(method),
            Algorithm::Decoding if self.last_resort() == method => unlimited(method),
            Algorithm::Persist if self.parts.len() == 1 => unlimited(method),
            _ => self.complete(method, self.reach()).map(|turn| vec![turn]),
        }
    }

    fn last_resort(&self) -> Algorithm {
        match self.parts.len() {
            1.. if self.colours == 2 && self.whole.is_some() && !self.is_priced => {
                Algorithm::Decoding
            }
            2.. => Algorithm::Parts,
            _ => Algorithm::Persist,
        }
    }

    /// `None` if the method does not apply, or takes over `reach` steps.
    fn complete(&self, method: Algorithm, reach: f64) -> Option<Turn> {
        if method == Algorithm::Trellis {
            return self
                .whole?
                .trellis
                .filter(|&work| work < reach)
                .map(|work| Turn::of(method, work));
        }
        let fourier = |part: &PartMeasures| costs::fourier(part, self.colours, self.threads);
        let has_parts = self.parts.len() > 1;
        let work = |part: &PartMeasures| match method {
            _ if part.solutions > reach => None,
            Algorithm::Fourier if self.is_priced => Some(costs::WIDE_LANES * fourier(part)),
            _ if self.is_priced => None,
            Algorithm::Walk => Some(costs::walk(part)),
            Algorithm::Fourier if has_parts => Some(fourier(part).min(costs::walk(part))),
            Algorithm::Fourier => Some(fourier(part)),
            Algorithm::Decoding if self.last_resort() == method => {
                Some(costs::decoding(part, self.threads))
            }
            _ => None,
        };
        let work =
            self.parts.iter().map(work).sum::<Option<f64>>().filter(|_| !self.parts.is_empty())?;
        let method =
            if has_parts && method != Algorithm::Decoding { Algorithm::Parts } else { method };
        Some(Turn::of(method, work * self.endings as f64))
    }

    fn can_deepen(&self) -> bool {
        !self.is_priced && self.parts.iter().any(|part| part.solutions.is_finite())
    }

    /// Not where the answer is known to be above what the leading buttons usually have.
    fn deepening_prunes(&self) -> bool {
        let leading: usize = self.parts.iter().map(|part| part.leading).sum();
        2 * self.fewest < leading as u64 * u64::from(self.colours - 1)
    }

    /// A turn of `meet` for each number of presses that the answer could be.
    fn meet_turns(&self) -> impl Iterator<Item = Turn> + '_ {
        let whole = self.whole.filter(|whole| {
            whole.links <= MOST_LINKS_TO_MEET && whole.buttons > 0 && !self.is_priced
        });
        let mut made = None;
        (self.fewest..=self.most).map_while(move |presses| {
            let WholeMeasures { buttons, links, .. } = whole?;
            let choices = |presses| choices(buttons, presses, self.colours);
            let widest = u64::from(BITS_PER_HALF / (buttons.ilog2() + 1)).min(presses / 2);
            let fits = |&half: &u64| TableSize::of(choices(half)).bytes() <= self.memory as f64;
            let half = (0..=widest).rev().find(fits).unwrap_or(0);
            let table = costs::TableCosts::of(TableSize::of(choices(half)).bytes());
            let mut work = self.endings as f64 * choices(presses - half) * table.per_lookup;
            if made.is_none() {
                work += costs::meet_start(links);
            }
            if made.replace(half) != Some(half) {
                work += choices(half) * table.per_insertion;
            }
            (work < REACH).then_some(Turn { presses, half, ..Turn::of(Algorithm::Meet, work) })
        })
    }

    /// What `decoding` takes to find so few presses: it tries a share of them in each information set.
    fn probe_work(&self, presses: u64) -> f64 {
        let Some(part) = self.parts.iter().max_by_key(|part| part.patterns) else { return 0.0 };
        // The last set often lacks a button or two. That matters where no transform would end.
        let lacking = if part.patterns > ALWAYS_IN_REACH { 3 } else { 0 };
        let sets = (part.buttons.saturating_sub(lacking) / part.patterns).max(1) as u64;
        let setting_up = (part.patterns * part.buttons) as f64;
        setting_up + sets as f64 * choices(part.patterns, presses / sets, 2) * 2.0
    }
}

/// The words of `meet`'s table. Both are powers of two.
pub(crate) struct TableSize {
    pub(crate) rows: u64,
    pub(crate) filter: u64,
}

impl TableSize {
    /// At most half of the rows are used, and each half has 16 bits of the filter or more.
    pub(crate) fn of(halves: f64) -> Self {
        // No more of them could be named.
        let halves = (halves.round() as u64).min(1 << BITS_PER_HALF);
        Self {
            rows: (2 * halves + 2).next_power_of_two(),
            filter: halves.div_ceil(4).next_power_of_two(),
        }
    }

    fn bytes(&self) -> f64 {
        8.0 * (self.rows + self.filter) as f64
    }
}

/// The ways to make so many presses. In two colours no button is pressed twice.
pub(crate) fn choices(buttons: usize, presses: u64, colours: u8) -> f64 {
    let buttons = buttons as f64;
    let next = |made: f64| if colours == 2 { (buttons - made).max(0.0) } else { buttons + made };
    (0..presses).map(|made| next(made as f64) / (made + 1) as f64).product()
}

/// Why the turn is there.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.work / 1e6;
        match self.method {
            Algorithm::Meet => {
                write!(f, "it tries the plans of {} presses in about {time:.3} ms", self.presses)
            }
            Algorithm::Trellis if time.is_infinite() => {
                f.write_str("few lights are open at a time, so it is sure to finish")
            }
            Algorithm::Trellis => {
                write!(f, "its bound may prune the wiring's trellis within {time:.3} ms in all")
            }
            Algorithm::Isd => write!(f, "a shorter plan may show within {time:.3} ms in all"),
            _ if time.is_infinite() => {
                f.write_str("no method is sure to finish, so it has the effort")
            }
            Algorithm::Deepening => write!(f, "a short plan may show within {time:.3} ms in all"),
            _ => write!(f, "it is the quickest that is sure to finish, in about {time:.3} ms"),
        }
    }
}
