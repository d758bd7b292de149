//! A level's equations: one plan if there is any, the quiet patterns, or else a certificate.

use std::sync::{Arc, OnceLock};

use grid_core::{Run, SolveError, Stopped};
use rustc_hash::FxHashMap;

use super::modular::{Elimination, Entry, Frontal, Frontier, Ring, Sparse, System, kernel_memory};
use crate::halt::Halt;
use crate::level::lines::LineWiring;
use crate::{Goal, Level, Wiring};

/// A board with fewer cells is solved at once, however its equations are set up.
const MANY_CELLS: usize = 1 << 10;

/// The chase pays for each unknown beyond the equations, and frontal elimination does not. It goes first
/// from so many of those, if they are also an eighth of the equations.
const MANY_SPARE: usize = 32;

pub(crate) struct Algebra {
    pub(crate) ring: Ring,
    system: Elimination,
    unknowns: Unknowns,
    /// Of buttons that do the same only the last is an unknown, since the least plan presses no other.
    pub(crate) twins: Vec<Twin>,
    frontiers: OnceLock<Vec<Frontier>>,
}

enum Unknowns {
    Buttons,
    /// These buttons, out of so many.
    Kept(Vec<u32>, usize),
    LineWiring(Arc<LineWiring>),
}

#[derive(Clone, Copy)]
pub(crate) struct Twin {
    pub(crate) left_out: usize,
    pub(crate) kept: usize,
}

impl Algebra {
    pub(crate) fn new(level: &Level, ring: Ring, run: &Run) -> Result<Self, SolveError> {
        if let Some(lines) = &level.rules.lines {
            return Self::of_lines(lines, &lines.equations(ring), ring, run);
        }
        let moves = level.rules.moves();
        let may_repeat = matches!(level.wiring(), Wiring::Buttons(_)) || is_long_strip(level);
        // Buttons that do the same may differ in price.
        let twins = if may_repeat && !level.is_priced() { twins(moves) } else { Vec::new() };
        Self::of_columns(level, moves, level.lights.len(), twins, ring, run)
    }

    fn of_lines(
        lines: &Arc<LineWiring>,
        equations: &Sparse,
        ring: Ring,
        run: &Run,
    ) -> Result<Self, SolveError> {
        let system = System::new(ring, equations, &equations.transposed(lines.unknowns()), run)?;
        Ok(Self::chased(ring, system, Unknowns::LineWiring(lines.clone()), Vec::new()))
    }

    fn chased(ring: Ring, system: System, unknowns: Unknowns, twins: Vec<Twin>) -> Self {
        let system = Elimination::Chased(Box::new(system));
        Self { ring, system, unknowns, twins, frontiers: OnceLock::new() }
    }

    /// `columns` has a row for each button of `level`, or for each light.
    fn of_columns(
        level: &Level,
        columns: &Sparse,
        equations: usize,
        twins: Vec<Twin>,
        ring: Ring,
        run: &Run,
    ) -> Result<Self, SolveError> {
        let chased = || {
            let system =
                |columns: &Sparse| System::new(ring, &columns.transposed(equations), columns, run);
            let order = by_columns(level);
            if twins.is_empty() && order.is_none() {
                return Ok(Self::chased(ring, system(columns)?, Unknowns::Buttons, Vec::new()));
            }
            let kept =
                without(&twins, order.unwrap_or_else(|| (0..columns.len() as u32).collect()));
            let system = system(&columns.only_rows(&kept))?;
            Ok(Self::chased(ring, system, Unknowns::Kept(kept, columns.len()), twins.clone()))
        };
        let frontal = || {
            let frontiers = frontiers(columns, equations, &twins, run)?;
            let system = Elimination::Frontal(Frontal::new(ring, &frontiers, columns.len(), run)?);
            let twins = twins.clone();
            Ok(Self {
                ring,
                system,
                unknowns: Unknowns::Buttons,
                twins,
                frontiers: frontiers.into(),
            })
        };
        let spare = (columns.len() - twins.len()).saturating_sub(equations);
        let ways: [&dyn Fn() -> Result<Self, SolveError>; 2] =
            if spare >= MANY_SPARE.max(equations / 8) {
                [&frontal, &chased]
            } else {
                [&chased, &frontal]
            };
        match ways[0]() {
            Err(SolveError::PastLimit { .. }) => ways[1](),
            done => done,
        }
    }

    /// Whether [`Self::frontiers`] costs nothing more.
    pub(crate) fn has_frontiers(&self) -> bool {
        self.frontiers.get().is_some()
    }

    /// Of the level whose equations these are, without the twins.
    pub(crate) fn frontiers(&self, level: &Level, run: &Run) -> Result<&[Frontier], Stopped> {
        if let Some(frontiers) = self.frontiers.get() {
            return Ok(frontiers);
        }
        let made = frontiers(level.rules.moves(), level.lights.len(), &self.twins, run)?;
        Ok(self.frontiers.get_or_init(|| made))
    }

    /// Some plan that moves each light so far.
    pub(crate) fn solve(&self, changes: Vec<u8>) -> Option<Vec<u8>> {
        match &self.unknowns {
            Unknowns::Buttons => self.system.solve(changes),
            Unknowns::Kept(kept, buttons) => {
                let mut plan = vec![0; *buttons];
                for (&button, times) in kept.iter().zip(self.system.solve(changes)?) {
                    plan[button as usize] = times;
                }
                Some(plan)
            }
            Unknowns::LineWiring(lines) => {
                let sums = self.system.solve(lines.sums(self.ring, &changes))?;
                Some(lines.spread(self.ring, &sums, &changes))
            }
        }
    }

    /// Quiet patterns that generate all of those which leave the twins out.
    pub(crate) fn kernel(&self, run: &Run) -> Result<Sparse, Halt> {
        let own = self.system.kernel(run)?;
        let mut kernel = Sparse::default();
        for row in 0..own.len() {
            kernel.push(match &self.unknowns {
                Unknowns::Buttons => return Ok(own),
                Unknowns::Kept(kept, _) => {
                    let of_button = |entry: &Entry| Entry { index: kept[entry.at()], ..*entry };
                    let mut pattern: Vec<Entry> = own.row(row).iter().map(of_button).collect();
                    pattern.sort_unstable();
                    pattern
                }
                Unknowns::LineWiring(lines) => {
                    lines.pattern(self.ring, &own.dense_row(row, lines.unknowns()))
                }
            });
            if kernel.bytes() > kernel_memory(run) {
                return Err(Halt::TooLarge);
            } else if kernel.entries() > MANY_CELLS * MANY_CELLS {
                run.check()?;
            }
        }
        Ok(kernel)
    }

    /// How many plans change nothing and leave the twins out.
    pub(crate) fn solutions(&self) -> f64 {
        self.system.orders().map(f64::from).product()
    }

    /// The quiet patterns that generate those.
    pub(crate) fn patterns(&self) -> usize {
        self.system.orders().count()
    }

    /// The numbers whose product is how many plans change nothing.
    pub(crate) fn orders(&self) -> impl Iterator<Item = u8> + '_ {
        self.system.orders().chain(self.twins.iter().map(|_| self.ring.modulus()))
    }

    /// For a level without a plan: weights that every button takes to 0, but the changes do not.
    pub(crate) fn certificate(level: &Level, ring: Ring, run: &Run) -> Result<Vec<u8>, SolveError> {
        let lights = level.lights.len();
        let changes = level.changes(ring).next().expect("there is a way to end");
        let all_lights = (*level.goal() == Goal::Uniform).then(|| vec![1; lights]);
        let further = all_lights.iter().chain([&changes]);
        // The last equation asks for K / p, for some prime p.
        let weights = |solve: &dyn Fn(Vec<u8>) -> Option<Vec<u8>>, equations: usize| {
            let found = ring.prime_powers().find_map(|(prime, _)| {
                let mut right = vec![0; equations];
                right[equations - 1] = ring.modulus() / prime;
                solve(right)
            });
            found.expect("the Fredholm alternative holds modulo any number")
        };
        if let Some(lines) = &level.rules.lines {
            // The moves are symmetric, so the weights are a quiet pattern.
            let mut equations = lines.equations(ring);
            further.for_each(|values| equations.push_dense(&lines.sums(ring, values)));
            let system = Self::of_lines(lines, &equations, ring, run)?.system;
            let sums = weights(&|right| system.solve(right), equations.len());
            return Ok(lines.spread(ring, &sums, &vec![0; lights]));
        }
        let mut equations = level.rules.moves().clone();
        let twins =
            if is_long_strip(level) { twins(&equations.transposed(lights)) } else { Vec::new() };
        if let Some(twin) = twins.iter().find(|twin| changes[twin.left_out] != changes[twin.kept]) {
            return Ok(twin.difference(ring, lights));
        }
        further.for_each(|values| equations.push_dense(values));
        let algebra = Self::of_columns(
            level,
            &equations.transposed(lights),
            equations.len(),
            twins,
            ring,
            run,
        )?;
        Ok(weights(&|right| algebra.solve(right), equations.len()))
    }
}

fn without(twins: &[Twin], mut columns: Vec<u32>) -> Vec<u32> {
    columns.retain(|&at| twins.binary_search_by_key(&(at as usize), |twin| twin.left_out).is_err());
    columns
}

pub(crate) fn frontiers(
    columns: &Sparse,
    equations: usize,
    twins: &[Twin],
    run: &Run,
) -> Result<Vec<Frontier>, Stopped> {
    Frontier::all(columns, equations, &without(twins, (0..columns.len() as u32).collect()), run)
}

impl Twin {
    /// The one less the other.
    pub(crate) fn entries(self, ring: Ring) -> [Entry; 2] {
        [Entry::new(self.left_out, 1), Entry::new(self.kept, ring.negative(1))]
    }

    /// The same among `count` values.
    pub(crate) fn difference(self, ring: Ring, count: usize) -> Vec<u8> {
        let mut values = vec![0; count];
        self.entries(ring).iter().for_each(|entry| values[entry.at()] = entry.value);
        values
    }
}

/// Each row that a later one repeats, in order.
fn twins(rows: &Sparse) -> Vec<Twin> {
    // Wirings are often written in order, and then no table is needed.
    if rows.rows().is_sorted_by(|earlier, later| earlier < later) {
        return Vec::new();
    }
    let mut last = FxHashMap::with_capacity_and_hasher(rows.len(), Default::default());
    let twin = |(at, row)| Twin { left_out: at, kept: *last.entry(row).or_insert(at) };
    let all = rows.rows().enumerate().rev().map(twin);
    let mut twins: Vec<Twin> = all.filter(|twin| twin.left_out != twin.kept).collect();
    twins.reverse();
    twins
}

/// Whether it is a large board with so short a side that a press may reach right across.
fn is_long_strip(level: &Level) -> bool {
    let Wiring::Grid { press, .. } = level.wiring() else { return false };
    let blank = level.blank();
    let shorter = blank.rows().len().min(blank.row(0).len());
    blank.len() > MANY_CELLS && press.offsets().is_some_and(|offsets| shorter <= offsets.len())
}

/// A wide board's cells, column by column. A chase in that order starts from its shorter side.
fn by_columns(level: &Level) -> Option<Vec<u32>> {
    let blank = level.blank();
    let is_wide = blank.len() > MANY_CELLS && blank.row(0).len() > 2 * blank.rows().len();
    (is_wide && matches!(level.wiring(), Wiring::Grid { .. })).then(|| {
        let cols: Vec<usize> = blank.positions().map(|pos| pos.col).collect();
        let mut order: Vec<u32> = (0..cols.len() as u32).collect();
        order.sort_by_key(|&cell| cols[cell as usize]);
        order
    })
}
