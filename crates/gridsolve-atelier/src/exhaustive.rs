//! Tries all 16n · 16(n − 1) · … plans, split between threads by the first ingredient.

use std::sync::Mutex;

use grid_core::{Grid, Run, Size, SolveError, Stopped, Turns, lock};

use crate::ingredient::SIZE;
use crate::{Colour, Ingredient, Placement, Solution, Workshop};

const MAX_PLANS: u128 = 1 << 32;
const PLANS_WORTH_THREADS: u128 = 1 << 15;
const KILN: Size = match Size::new(5, 5) {
    Ok(size) => size,
    Err(_) => unreachable!(),
};

/// Each cell's quality, and what its colour is worth.
type Kiln = Grid<(i8, u8)>;
/// Each cell's effect, and what its colour is worth unless it is white.
type Stamp = Grid<(i8, Option<u8>)>;

/// In each of its rotations.
fn stamps(ingredient: &Ingredient, workshop: &Workshop) -> [Stamp; 4] {
    let stamp = Grid::from_fn(SIZE, |pos| {
        let colour = ingredient.colours[pos.row][pos.col];
        let weight = (colour != Colour::White).then(|| workshop.rules.weight(colour) as u8);
        (ingredient.effects[pos.row][pos.col], weight)
    });
    Turns::ALL.map(|turns| stamp.rotated(turns))
}

pub(crate) fn solve(workshop: &Workshop, run: &Run) -> Result<Solution, SolveError> {
    let count = workshop.ingredients.len();
    let plans: u128 = (0..workshop.rules.picks()).map(|used| 16 * (count - used) as u128).product();
    if plans > MAX_PLANS {
        return Err(SolveError::TooLarge { limit: "2^32 plans (102 ingredients at three picks)" });
    }
    let turned: Vec<_> = workshop.ingredients.iter().map(|one| stamps(one, workshop)).collect();
    let top_weight = Colour::ALL.iter().map(|&colour| workshop.rules.weight(colour)).max();
    let full_kiln = 25 * 9 * u64::from(top_weight.unwrap_or(0));

    let found = Mutex::new(Vec::new());
    let finished = run.tasks(
        count,
        plans > PLANS_WORTH_THREADS,
        || (),
        |(), first| {
            let best = Solution { plan: Vec::new(), answer: 0, bound: 0, evaluated: 0 };
            let mut search = Search { workshop, turned: &turned, run, plan: Vec::new(), best };
            let finished = search.add(first, &Grid::new(KILN, (0, 0)));
            let mut found = lock(&found);
            found.push(search.best);
            run.report(found.iter().map(|best| best.answer).max().unwrap_or(0), full_kiln, false);
            finished
        },
    );

    let mut found = std::mem::take(&mut *lock(&found));
    let evaluated = found.iter().map(|best| best.evaluated).sum();
    found.sort_by_key(|best| (std::cmp::Reverse(best.answer), best.plan[0].ingredient));
    let best = found.swap_remove(0);
    let bound = if finished.is_ok() { best.answer } else { full_kiln.max(best.answer + 1) };
    Ok(Solution { bound, evaluated, ..best })
}

struct Search<'a> {
    workshop: &'a Workshop,
    turned: &'a [[Stamp; 4]],
    run: &'a Run<'a>,
    plan: Vec<Placement>,
    best: Solution,
}

impl Search<'_> {
    /// Tries every way to go on with `ingredient`.
    fn add(&mut self, ingredient: usize, before: &Kiln) -> Result<(), Stopped> {
        let mut kiln = before.clone();
        for turns in Turns::ALL {
            for top_left in KILN.placements(SIZE) {
                kiln.cells_mut().copy_from_slice(before.cells());
                kiln.stamp(
                    &self.turned[ingredient][turns.count()],
                    top_left,
                    |cell, &(effect, paint)| {
                        *cell = ((cell.0 + effect).clamp(0, 9), paint.unwrap_or(cell.1));
                    },
                );
                self.plan.push(Placement { ingredient, turns, top_left });
                let finished = self.go_on(&kiln);
                self.plan.pop();
                finished?;
            }
        }
        Ok(())
    }

    fn go_on(&mut self, kiln: &Kiln) -> Result<(), Stopped> {
        if self.plan.len() < self.workshop.rules.picks() {
            return (0..self.turned.len()).try_for_each(|next| {
                let is_used = self.plan.iter().any(|step| step.ingredient == next);
                if is_used { Ok(()) } else { self.add(next, kiln) }
            });
        }
        let worth = |&(quality, weight): &(i8, u8)| quality as u32 * u32::from(weight);
        let score = kiln.cells().iter().map(worth).sum::<u32>().into();
        if score > self.best.answer || self.best.plan.is_empty() {
            self.best.answer = score;
            self.best.plan.clone_from(&self.plan);
        }
        self.best.evaluated += 1;
        if self.best.evaluated.is_multiple_of(1 << 14) { self.run.check() } else { Ok(()) }
    }
}
