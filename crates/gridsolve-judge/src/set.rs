//! A judge's fixed set of tests.

use std::collections::HashSet;

use grid_core::{Options, Rng};

use gridsolve_kit::judge::{Class, Test};
use gridsolve_kit::{Extent, Puzzle, Report};

use crate::Problem;

const MOST_TESTS: usize = 60;
const LARGEST_TESTS: usize = MOST_TESTS / 3;
/// Where the largest tests are huge, there are only as many as hold these cells.
pub(super) const LARGEST_CELLS: usize = 800_000;
/// Where the judge's real inputs are long, this many tests are too.
const LONG_TESTS: usize = 6;
const DECOY_TESTS: usize = 18;
/// A test whose output this many others have is drawn again.
const MOST_ALIKE: usize = 3;
/// A decoy that was sifted for in vain this often in a size class is not tried there again.
const MOST_IN_VAIN: usize = 2;

/// A test, and what was found for each of its cases.
type SolvedTest<P> = (Test<P>, Vec<Report<<P as Puzzle>::Plan>>);

struct Builder<'a, P: Puzzle> {
    judge: &'a Problem<P>,
    rng: Rng,
    tests: Vec<SolvedTest<P>>,
    inputs: HashSet<String>,
    outputs: Vec<String>,
    in_vain: Vec<(usize, Class)>,
}

impl<P: Puzzle> Problem<P> {
    /// At most 60 different tests, smallest first: every family at both ends of the limits, the sizes
    /// between, inputs that defeat each decoy, and a third at the largest size, unless that is huge.
    pub fn test_set(&self, seed: u64) -> Vec<Test<P>> {
        self.solved_set(seed).into_iter().map(|(test, _)| test).collect()
    }

    /// The [test set](Self::test_set), with what the solver finds for each case.
    pub(crate) fn solved_set(&self, seed: u64) -> Vec<SolvedTest<P>> {
        let mut set = Builder {
            judge: self,
            rng: Rng::new(seed),
            tests: Vec::new(),
            inputs: HashSet::new(),
            outputs: Vec::new(),
            in_vain: Vec::new(),
        };
        let families = self.form.families().len();
        let decoys = self.decoys();
        let (least, most) = self.sizes.clone().into_inner();
        let of_size =
            |size| move |rng: &mut Rng| self.form.extent(Class::Largest, &(size..=size), rng);

        (0..families).for_each(|family| set.add(family, &self.of_class(Class::Largest), true));
        (0..decoys.len())
            .take(LARGEST_TESTS - families)
            .for_each(|decoy| set.add_fooling(decoy, Class::Largest));
        let cells = set.tests.last().map_or(1, |(test, _)| test.cells());
        set.fill(LARGEST_TESTS.min(LARGEST_CELLS / cells), Class::Largest);
        (0..families)
            .for_each(|family| set.add(family, &self.of_class(Class::Smallest), family < 2));
        // Beside each limit, and at its corners where a case has two sides.
        let corners = [Extent(least, Some(most)), Extent(most, Some(least))];
        let has_sides =
            self.form.extent(Class::Largest, &self.sizes, &mut set.rng).1.is_some() && least < most;
        corners.into_iter().filter(|_| has_sides).for_each(|corner| set.add(0, &|_| corner, true));
        for size in [least + 1, least + 2, most.saturating_sub(1), most.saturating_sub(2)]
            .into_iter()
            .filter(|size| self.sizes.contains(size))
        {
            set.add(0, &of_size(size), true);
        }
        (0..decoys.len()).for_each(|decoy| set.add_fooling(decoy, Class::Any));
        // A decoy is only like the real mistakes, so where there are few, each gets several tests.
        for turn in (0..DECOY_TESTS).skip(decoys.len()).filter(|_| !decoys.is_empty()) {
            set.add_fooling(
                turn % decoys.len(),
                [Class::Smallest, Class::Special][turn / decoys.len() % 2],
            );
        }
        set.fill((set.tests.len() + MOST_TESTS).div_ceil(2), Class::Special);
        set.fill(MOST_TESTS, Class::Any);
        set.tests.sort_by_cached_key(|(test, _)| (self.size(test), test.cells()));
        set.tests
    }

    fn of_class(&self, class: Class) -> impl Fn(&mut Rng) -> Extent {
        move |rng| self.form.extent(class, &self.sizes, rng)
    }
}

impl<P: Puzzle> Builder<'_, P> {
    fn fill(&mut self, count: usize, class: Class) {
        for turn in 0..2 * count {
            match turn % 3 {
                _ if self.tests.len() >= count => break,
                2 if !self.judge.decoys().is_empty() => {
                    self.add_fooling(turn / 3 % self.judge.decoys().len(), class)
                }
                _ => self.add(turn, &self.judge.of_class(class), false),
            }
        }
    }

    fn add(&mut self, family: usize, extent: &dyn Fn(&mut Rng) -> Extent, is_needed: bool) {
        let drawn = self.judge.draw(family, extent, &mut self.rng);
        self.keep(drawn, is_needed);
    }

    fn add_fooling(&mut self, number: usize, class: Class) {
        if self.in_vain.iter().filter(|&&tried| tried == (number, class)).count() == MOST_IN_VAIN {
            return;
        }
        let decoy = &self.judge.decoys()[number];
        let extent = self.judge.of_class(class);
        let first = self.judge.draw(0, &extent, &mut self.rng);
        match self.judge.sift(decoy, first, &extent, &mut self.rng) {
            Ok((puzzle, _)) => self.keep((puzzle, decoy.0), true),
            Err(_) => self.in_vain.push((number, class)),
        }
    }

    fn keep(&mut self, drawn: (P, &'static str), is_needed: bool) {
        let judge = self.judge;
        let (count, drawn) = match (self.tests.len(), judge.form.habits().real_length) {
            // They are up to a quarter shorter than the longest.
            (long @ ..LONG_TESTS, Some(most)) => {
                (most - most * long / (4 * LONG_TESTS), (drawn.0, "real-length"))
            }
            (0, _) => (judge.most_cases(), drawn),
            (other, _) => ([1, 2, 3, 5][other % 4], drawn),
        };
        let sizes = *judge.sizes.start()..=judge.form.size(&drawn.0).max(*judge.sizes.start());
        let test = judge.fill(drawn, count, &sizes, &mut self.rng);
        let solved = judge
            .solve(&test, &Options::new())
            .expect("a judge's cases are within the solver's limits");
        let output = judge.answer(&solved);
        let reports = solved.into_iter().map(|case| case.report).collect();
        let is_new =
            is_needed || self.outputs.iter().filter(|&other| *other == output).count() < MOST_ALIKE;
        if is_new && self.tests.len() < MOST_TESTS && self.inputs.insert(judge.write(&test)) {
            self.tests.push((test, reports));
            self.outputs.push(output);
        }
    }
}
