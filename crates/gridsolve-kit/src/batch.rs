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

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};

use crate::judge::{Judge, Test, seed_of};
use crate::{Error, Puzzle, Recipe, printable};

/// After this many repeats in a row, there are taken to be no more different inputs.
const MOST_REPEATS: usize = 64;
/// In one input of a judge that has several.
const CASES: u64 = 3;
const LARGEST_PACK: u64 = 1_000_000;
pub(crate) const OF_A_PACK: &str = "level";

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
    has_run_out: bool,
}

impl<P: Puzzle> Batch<P> {
    /// Prepares what the recipe and its settings ask for. `is_test_set` asks for varied tests.
    /// While a pack is made, `on_progress` is told how many puzzles there are, and of how many.
    ///
    /// # Errors
    /// If the options do not fit together, or there is no such pack.
    pub fn new(
        recipe: Recipe<P>,
        judge: Option<&'static Judge<P>>,
        is_test_set: bool,
        mut on_progress: impl FnMut(usize, usize),
    ) -> Result<Self, Error> {
        let asked = recipe.setup.settings.number("--count");
        let depths = recipe.presses.as_ref().map(|presses| presses.end() - presses.start());
        let rises = depths.is_some_and(|depths| depths > 0);
        if judge.is_some() && rises {
            return Err(Error::naming("--judge cannot go with a range of --presses"));
        }
        let maker = Maker::new(recipe, judge)?;
        let is_single = asked.is_none() && !rises && !is_test_set;
        let mut count = asked.unwrap_or(1) as usize;
        let mut notes = Vec::new();
        let mut was_stopped = false;
        let source = match (depths, judge) {
            _ if is_single => Source::One,
            (None, Some(judge)) if asked.is_none() && maker.is_open() => {
                let tests = judge.test_set(maker.seed);
                count = tests.len();
                Source::Made(tests.into_iter())
            }
            (Some(depths), None) if rises || !is_test_set => {
                count = asked.unwrap_or(depths.min(LARGEST_PACK - 1) + 1) as usize;
                let pack = P::fill_pack(&maker.recipe, count, maker.seed, &mut |made| {
                    on_progress(made, count)
                })?;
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
        let made = if is_made || !self.maker.recipe.is_stopped() {
            self.make().map(Some)
        } else {
            Ok(None)
        };
        let Ok(Some(test)) = made else {
            self.was_stopped = self.maker.recipe.is_stopped();
            return if self.was_stopped { Ok(None) } else { made };
        };
        self.made += 1;
        Ok(Some(test))
    }

    fn make(&mut self) -> Result<Test<P>, Error> {
        let draws = match &mut self.source {
            Source::One => return self.maker.make(self.maker.family.unwrap_or(0), self.maker.seed),
            Source::Made(tests) => return Ok(tests.next().expect("they were counted")),
            Source::Draws(draws) => draws,
        };
        let mut repeats = 0;
        loop {
            let test = self.maker.draw(draws.next)?;
            draws.next += 1;
            let mut text = Vec::new();
            self.maker.write(&test, &mut text)?;
            let is_new =
                draws.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(text));
            if !is_new && repeats == MOST_REPEATS {
                let made = self.made;
                self.notes.push(format!(
                    "the different inputs ran out after {made}, so the others repeat"
                ));
                draws.has_run_out = true;
            }
            if is_new || draws.has_run_out {
                return Ok(test);
            }
            repeats += 1;
        }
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
    fn new(recipe: Recipe<P>, judge: Option<&'static Judge<P>>) -> Result<Self, Error> {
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
        Ok(Self { seed: settings.seed(), recipe, judge, families, family })
    }

    fn is_open(&self) -> bool {
        self.recipe.is_open() && self.family.is_none()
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
        if self.is_open() {
            let judge = self.judge.map_or_else(|| Judge::named(None), Ok)?;
            return Ok(judge.cases(self.seed, None).nth(number));
        }
        let seed = seed_of(self.seed, number);
        if self.family.is_some() || self.recipe.presses.is_some() {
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
