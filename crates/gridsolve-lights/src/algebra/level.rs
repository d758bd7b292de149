//! A level's equations: one plan if there is any, the quiet patterns, or else a certificate.

use std::sync::Arc;

use super::usable::{Twin, Usable};
use grid_core::{Run, SolveError, Stopped};

use super::modular::{Elimination, Entry, Frontal, Ring, Sparse, System, kernel_memory};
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
    pub(crate) twins: Vec<Twin>,
}

enum Unknowns {
    Buttons,
    /// These buttons, out of so many.
    Kept(Vec<u32>, usize),
    LineWiring(Arc<LineWiring>),
}

/// The buttons of `level` that are not locked. If `are_twins_alike`, one stands for all that do the same.
pub(crate) fn usable(level: &Level, are_twins_alike: bool) -> Usable {
    let limited = 0..level.limits().map_or(0, <[_]>::len);
    let locked = limited.filter(|&button| level.is_locked(button)).collect();
    let may_repeat = matches!(level.wiring(), Wiring::Buttons(_)) || is_long_strip(level);
    match may_repeat && are_twins_alike {
        true => Usable::distinct(level.rules.moves(), locked),
        false => Usable::new(locked, Vec::new()),
    }
}

/// Whether frontal elimination is the first to be tried.
fn is_frontal_first(columns: usize, usable: &Usable, equations: usize) -> bool {
    (columns - usable.left_out()).saturating_sub(equations) >= MANY_SPARE.max(equations / 8)
}

impl Algebra {
    /// For all that does not depend on the level's costs.
    pub(crate) fn new(level: &Level, run: &Run) -> Result<Self, SolveError> {
        Self::over(level, &usable(level, true), level.ring(), run)
    }

    pub(crate) fn over(
        level: &Level,
        usable: &Usable,
        ring: Ring,
        run: &Run,
    ) -> Result<Self, SolveError> {
        match level.rules.lines.as_ref().filter(|_| !usable.has_locked()) {
            Some(lines) => Self::of_lines(lines, &lines.equations(ring), ring, run),
            None => {
                Self::of_columns(level, level.rules.moves(), level.lights.len(), usable, ring, run)
            }
        }
    }

    /// The nanoseconds of [`Self::over`] where many buttons are spare, and otherwise 0.
    pub(crate) fn work(level: &Level, usable: &Usable, run: &Run) -> Result<f64, Stopped> {
        let lights = level.lights.len();
        if !is_frontal_first(level.buttons(), usable, lights) {
            return Ok(0.0);
        }
        Ok(Frontal::work(usable.frontiers(level.rules.moves(), lights, run)?))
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
        Self { ring, system, unknowns, twins }
    }

    /// `columns` has a row for each button of `level`, or for each light.
    fn of_columns(
        level: &Level,
        columns: &Sparse,
        equations: usize,
        usable: &Usable,
        ring: Ring,
        run: &Run,
    ) -> Result<Self, SolveError> {
        let twins = || usable.twins.clone();
        let chased = || {
            let system =
                |columns: &Sparse| System::new(ring, &columns.transposed(equations), columns, run);
            let order = by_columns(level);
            if usable.left_out() == 0 && order.is_none() {
                return Ok(Self::chased(ring, system(columns)?, Unknowns::Buttons, Vec::new()));
            }
            let mut kept = order.unwrap_or_else(|| (0..columns.len() as u32).collect());
            kept.retain(|&column| usable.has(column as usize));
            let system = system(&columns.only_rows(&kept))?;
            Ok(Self::chased(ring, system, Unknowns::Kept(kept, columns.len()), twins()))
        };
        let frontal = || {
            let frontiers = usable.frontiers(columns, equations, run)?;
            let system = Elimination::Frontal(Frontal::new(ring, frontiers, columns.len(), run)?);
            Ok(Self { ring, system, unknowns: Unknowns::Buttons, twins: twins() })
        };
        let ways: [&dyn Fn() -> Result<Self, SolveError>; 2] =
            if is_frontal_first(columns.len(), usable, equations) {
                [&frontal, &chased]
            } else {
                [&chased, &frontal]
            };
        match ways[0]() {
            Err(SolveError::PastLimit { .. }) => ways[1](),
            done => done,
        }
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
        let unlocked = usable(level, false);
        if let Some(lines) = level.rules.lines.as_ref().filter(|_| !unlocked.has_locked()) {
            // The moves are symmetric, so the weights are a quiet pattern.
            let mut equations = lines.equations(ring);
            further.for_each(|values| equations.push_dense(&lines.sums(ring, values)));
            let system = Self::of_lines(lines, &equations, ring, run)?.system;
            let sums = weights(&|right| system.solve(right), equations.len());
            return Ok(lines.spread(ring, &sums, &vec![0; lights]));
        }
        let mut equations = level.rules.moves().only_rows(&unlocked.among(level.buttons()));
        let distinct = match is_long_strip(level) {
            true => Usable::distinct(&equations.transposed(lights), Vec::new()),
            false => Usable::default(),
        };
        if let Some(twin) =
            distinct.twins.iter().find(|twin| changes[twin.left_out] != changes[twin.kept])
        {
            return Ok(twin.difference(ring, lights));
        }
        further.for_each(|values| equations.push_dense(values));
        let algebra = Self::of_columns(
            level,
            &equations.transposed(lights),
            equations.len(),
            &distinct,
            ring,
            run,
        )?;
        Ok(weights(&|right| algebra.solve(right), equations.len()))
    }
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
        order.sort_by_cached_key(|&cell| cols[cell as usize]);
        order
    })
}
