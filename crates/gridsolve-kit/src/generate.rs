//! The puzzles that one request to generate gives.
//!
//! The options pick one of four sources. For lights:
//!
//! | Options | Source |
//! | --- | --- |
//! | `--size 5 --seed 7` | The one puzzle of that seed |
//! | `--size 5 --presses 3..12` | A pack, which the puzzle makes as a whole |
//! | A judge and nothing else, as a test set | The judge's fixed tests |
//! | `--size 5 --count 20` | Draws from seeds 0, 1, 2… of the given seed, without repeats |
//!
//! Draws keep to the family and the size that were given, or else to the usual ones. Only a judge's
//! tests take the others in turn.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};

use crate::judge::{Judge, Test};
use crate::{Error, Puzzle, Recipe, Rng, printable, surveys};

/// There are taken to be no more different inputs after so many repeats in a row for each that has
/// been made. If they are equally likely, one is missed less often than once in e^this times.
const REPEATS_PER_INPUT: usize = 32;
/// In one input of a judge that has several.
const CASES: u64 = 3;
const LARGEST_PACK: u64 = 1_000_000;
const OF_A_PACK: &str = "level";

/// What inputs are made for.
#[derive(Debug)]
pub enum Purpose<P: Puzzle> {
    /// To be used as they are.
    Inputs,
    /// To be saved with their answers. Where only a judge is named, these make them from a seed.
    Tests {
        /// Its fixed set.
        set: fn(&'static Judge<P>, u64) -> Vec<Test<P>>,
        /// The test of a number, in its endless sequence.
        nth: fn(&'static Judge<P>, u64, u64) -> Test<P>,
    },
}

/// The seed of one input of a set, so that neighbouring seeds give unrelated sets.
pub fn seed_of(seed: u64, number: u64) -> u64 {
    Rng::new(seed).word().wrapping_add(number)
}

/// Makes inputs, one at a time where it can.
#[derive(Debug)]
pub struct Batch<P: Puzzle> {
    maker: Maker<P>,
    source: Source<P>,
    count: usize,
    made: usize,
    notes: Vec<String>,
    was_stopped: bool,
}

#[derive(Debug)]
struct Maker<P: Puzzle> {
    recipe: Recipe<P>,
    /// The judge that was asked for.
    judge: Option<&'static Judge<P>>,
    families: &'static [&'static str],
    /// The family that was asked for.
    family: Option<usize>,
    /// Whether it makes a judge's tests, which take the families in turn.
    is_varied: bool,
    purpose: Purpose<P>,
    seed: u64,
}

#[derive(Debug)]
enum Source<P> {
    One,
    Made(std::vec::IntoIter<Test<P>>),
    Draws(Draws),
}

#[derive(Debug, Default)]
struct Draws {
    next: u64,
    /// A hash of each text so far.
    seen: HashSet<u64>,
}

impl<P: Puzzle> Batch<P> {
    /// Prepares what the recipe and its settings ask for.
    /// While a pack is made, `on_progress` is told how many puzzles there are, and of how many.
    ///
    /// # Errors
    /// If the options do not fit together, or there is no such pack.
    pub fn new(
        recipe: Recipe<P>,
        judge: Option<&'static Judge<P>>,
        purpose: Purpose<P>,
        mut on_progress: impl FnMut(usize, usize),
    ) -> Result<Self, Error> {
        let asked = recipe.setup.settings.number("--count");
        let depths = recipe.presses.as_ref().map(|presses| presses.end() - presses.start());
        let rises = depths.is_some_and(|depths| depths > 0);
        if judge.is_some() && rises {
            return Err(Error::naming("--judge cannot go with a range of --presses"));
        }
        let is_test_set = matches!(purpose, Purpose::Tests { .. });
        let maker = Maker::new(recipe, judge, purpose)?;
        let is_single = asked.is_none() && !rises && !is_test_set;
        let mut count = asked.unwrap_or(1) as usize;
        let mut notes = Vec::new();
        let mut was_stopped = false;
        let source = match (depths, judge, &maker.purpose) {
            _ if is_single => Source::One,
            (None, Some(judge), Purpose::Tests { set, .. })
                if asked.is_none() && maker.is_open() =>
            {
                let tests = set(judge, maker.seed);
                count = tests.len();
                Source::Made(tests.into_iter())
            }
            (Some(depths), None, _) if rises || !is_test_set => {
                count = asked.unwrap_or(depths.min(LARGEST_PACK - 1) + 1) as usize;
                let pack = surveys::<P>()?
                    .pack(&maker.recipe, count, &mut |made| on_progress(made, count))?;
                notes = pack.notes;
                was_stopped = pack.was_stopped;
                count = pack.puzzles.len();
                let tests: Vec<_> =
                    pack.puzzles.into_iter().map(|level| Test::of(OF_A_PACK, [level])).collect();
                Source::Made(tests.into_iter())
            }
            _ => Source::Draws(Draws::default()),
        };
        Ok(Self { maker, source, count, made: 0, notes, was_stopped })
    }

    /// Whether the time limit of its recipe has passed.
    pub fn is_out_of_time(&self) -> bool {
        self.maker.recipe.is_stopped()
    }

    /// Whether the time ran out, so that there are fewer inputs than were asked for.
    pub fn was_stopped(&self) -> bool {
        self.was_stopped
    }

    /// How many inputs there are in all.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Makes the next input, if there is one.
    ///
    /// # Errors
    /// If there is none for the recipe.
    pub fn make_next(&mut self) -> Result<Option<Test<P>>, Error> {
        if self.made == self.count {
            return Ok(None);
        }
        let is_made = matches!(self.source, Source::Made(_));
        let made = if is_made || !self.maker.recipe.is_stopped() { self.make() } else { Ok(None) };
        let Ok(Some(test)) = made else {
            self.was_stopped = self.maker.recipe.is_stopped();
            return if self.was_stopped { Ok(None) } else { made };
        };
        self.made += 1;
        Ok(Some(test))
    }

    /// `None` once the different inputs have run out, or the time has.
    fn make(&mut self) -> Result<Option<Test<P>>, Error> {
        let draws = match &mut self.source {
            Source::One => {
                return self.maker.make(self.maker.family.unwrap_or(0), self.maker.seed).map(Some);
            }
            Source::Made(tests) => return Ok(tests.next()),
            Source::Draws(draws) => draws,
        };
        for _ in 0..REPEATS_PER_INPUT * (self.made + 1) {
            if self.maker.recipe.is_stopped() {
                return Ok(None);
            }
            let test = self.maker.draw(draws.next)?;
            draws.next += 1;
            let mut text = Vec::new();
            self.maker.write(&test, &mut text)?;
            if draws.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(text)) {
                return Ok(Some(test));
            }
        }
        let Self { made, count, .. } = *self;
        self.notes.push(format!(
            "of the {count} different inputs that were asked for, {} draws gave only {made}",
            draws.next
        ));
        Ok(None)
    }

    /// Takes what the user should be told so far.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Prints an input as text: in the judge's form, if one was asked for.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, test: &Test<P>, out: &mut dyn Write) -> io::Result<()> {
        self.maker.write(test, out)
    }
}

impl<P: Puzzle> Maker<P> {
    fn new(
        recipe: Recipe<P>,
        judge: Option<&'static Judge<P>>,
        purpose: Purpose<P>,
    ) -> Result<Self, Error> {
        let settings = &recipe.setup.settings;
        let families = judge.map_or(P::FAMILIES, |judge| judge.form.families());
        let find = |asked: &str| {
            families.iter().position(|name| name.eq_ignore_ascii_case(asked)).ok_or_else(|| {
                let asked = printable(asked);
                let all = families.join(", ");
                Error::new(format_args!("{} has no family `{asked}`; it has {all}", P::NAME))
            })
        };
        let family = settings.text("--family").map(find).transpose()?;
        let is_varied = matches!(purpose, Purpose::Tests { .. })
            && judge.is_some()
            && family.is_none()
            && recipe.presses.is_none();
        Ok(Self { seed: settings.seed(), recipe, judge, families, family, is_varied, purpose })
    }

    fn is_open(&self) -> bool {
        self.is_varied && self.recipe.is_open()
    }

    fn make(&self, family: usize, seed: u64) -> Result<Test<P>, Error> {
        let kind = self.families[family];
        let Some(judge) = self.judge else {
            return Ok(Test::of(kind, [P::generate(&self.recipe, family, seed)?]));
        };
        let seed_of_case = |case| if case == 0 { seed } else { seed_of(seed, case << 32) };
        let seeds = (0..CASES).take(judge.most_cases()).map(seed_of_case);
        let cases = seeds.map(|seed| judge.make(&self.recipe, family, seed));
        Ok(Test::of(kind, cases.collect::<Result<Vec<_>, _>>()?))
    }

    fn draw(&self, number: u64) -> Result<Test<P>, Error> {
        if let (Some(judge), Purpose::Tests { nth, .. }) = (self.judge, &self.purpose)
            && self.is_open()
        {
            return Ok(nth(judge, self.seed, number));
        }
        let seed = seed_of(self.seed, number);
        if !self.is_varied {
            return self.make(self.family.unwrap_or(0), seed);
        }
        // A size may have no unsolvable board; any other failure comes again from the first family.
        self.make(number as usize % self.families.len(), seed).or_else(|_| self.make(0, seed))
    }

    fn write(&self, test: &Test<P>, out: &mut dyn Write) -> io::Result<()> {
        if let Some(judge) = self.judge {
            return out.write_all(judge.write(test).as_bytes());
        }
        test.cases.iter().try_for_each(|case| case.puzzle.write(&self.recipe.setup.settings, out))
    }
}
