//! `gridsolve gen`.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use grid_core::internal::{Rng, printable};
use grid_core::{BitGrid, Options, Size};
use gridsolve_atelier as atelier;
use gridsolve_crosses as crosses;
use gridsolve_lights as lights;

use crate::args::{Extent, Format, GenArgs, RuleArgs};
use crate::cases::{self, family_names, seed_of};
use crate::failure::{Exit, Failure, Result};
use crate::judge::Judge;
use crate::output::{Staged, print, say};
use crate::progress::{Bar, Interrupt};
use crate::puzzle::{Kind, Puzzle};
use crate::rules::only_for;

pub fn family_help() -> String {
    let list = |&kind: &Kind| format!("\n\n{kind}: {}", family_names(kind).join(", "));
    let lists: String = Kind::value_variants().iter().map(list).collect();
    format!("The kind of input [default: the first; a test set takes them in turn]{lists}")
}

pub fn run(args: &GenArgs) -> Result<Exit> {
    let recipe = Recipe::new(args)?;
    match &args.out {
        Some(folder) => write_set(&recipe, folder)?,
        None => {
            let puzzle = recipe.make(recipe.family.unwrap_or(0), args.seed)?;
            print(|out| recipe.write(out, &puzzle))?;
        }
    }
    Ok(Exit::Done)
}

struct Recipe<'a> {
    args: &'a GenArgs,
    judge: Judge,
    family: Option<usize>,
    lights_rules: lights::Rules,
    target: Option<lights::Board>,
}

impl<'a> Recipe<'a> {
    fn new(args: &'a GenArgs) -> Result<Self> {
        args.rules.suit(args.puzzle)?;
        only_for(
            Kind::Lights,
            args.puzzle,
            &[("--presses", args.presses.is_some()), ("--holes", args.holes.is_some())],
        )?;
        if args.judge.is_some() && args.rules != RuleArgs::default() {
            return Err(Failure::new("--judge cannot go with other rules than the judge's"));
        }
        let names = family_names(args.puzzle);
        let family = args.family.as_ref().map(|asked| {
            names.iter().position(|name| name.eq_ignore_ascii_case(asked)).ok_or_else(|| {
                let (asked, names) = (printable(asked), names.join(", "));
                Failure::new(format_args!(
                    "{} has no family `{asked}`; it has {names}",
                    args.puzzle
                ))
            })
        });
        let (judge, family) = (Judge::choose(args.judge, args.puzzle)?, family.transpose()?);
        let (lights_rules, target) = args.rules.lights()?;
        Ok(Self { args, judge, family, lights_rules, target })
    }

    fn make(&self, family: usize, seed: u64) -> Result<Puzzle> {
        let usual = match &self.target {
            Some(target) => Extent(target.size().rows(), Some(target.size().cols())),
            None => Extent(*self.judge.sizes().end(), None),
        };
        let Extent(rows, cols) = self.args.size.unwrap_or(usual);
        let size = || Size::new(rows, cols.unwrap_or(rows));
        let puzzle = match self.args.puzzle {
            Kind::Atelier if cols.is_some() => {
                return Err(Failure::new("--size for atelier is one number"));
            }
            Kind::Atelier => Puzzle::Atelier(atelier::generate(
                atelier::Family::ALL[family],
                rows,
                self.args.rules.atelier()?,
                seed,
            )?),
            Kind::Crosses => {
                Puzzle::Crosses(crosses::generate(crosses::Family::ALL[family], size()?, seed))
            }
            Kind::Lights => {
                let like = self.blank_lights(size()?, seed)?;
                Puzzle::Lights(match self.args.presses {
                    Some(presses) => lights::generate_with_presses(&like, presses, seed)?,
                    None => lights::generate(lights::Family::ALL[family], &like, seed)?,
                })
            }
        };
        if self.args.judge.is_some_and(|judge| !judge.allows(&puzzle)) {
            let (least, most) = self.judge.sizes().into_inner();
            let shape =
                if self.args.puzzle == Kind::Lights { ", square and without holes" } else { "" };
            let sizes = match least == most {
                true => format!("only size {most}"),
                false => format!("sizes from {least} to {most}"),
            };
            return Err(Failure::new(format_args!("that --judge takes {sizes}{shape}")));
        }
        Ok(puzzle)
    }

    fn blank_lights(&self, size: Size, seed: u64) -> Result<lights::Board> {
        let mut rng = Rng::new(!seed);
        let drawn = self
            .args
            .holes
            .map(|percent| BitGrid::from_fn(size, |_| rng.chance(percent.into(), 100)));
        let of_target = self
            .target
            .as_ref()
            .filter(|target| target.size() == size)
            .and_then(lights::Board::holes);
        let mut board = lights::Board::new(BitGrid::new(size));
        if let Some(holes) = drawn.or(of_target.cloned()) {
            board = board.with_holes(holes)?;
        }
        Ok(board.with_rules(self.lights_rules.clone())?)
    }

    /// One test of a set, and the name of its family.
    fn nth(&self, number: u64) -> Result<(Puzzle, &'static str)> {
        let GenArgs { size, presses, holes, rules, seed, puzzle, .. } = self.args;
        let is_free = self.family.is_none() && presses.is_none();
        if is_free && size.is_none() && holes.is_none() && *rules == RuleArgs::default() {
            return Ok(cases::nth(self.judge, *seed, number));
        }
        let names = family_names(*puzzle);
        let make =
            |family| self.make(family, seed_of(*seed, number)).map(|made| (made, names[family]));
        match is_free {
            // A size may have no unsolvable board; any other failure comes again from the first family.
            true => make(number as usize % names.len()).or_else(|_| make(0)),
            false => make(self.family.unwrap_or(0)),
        }
    }

    fn write(&self, out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
        let Some(lit) = self.args.rules.lit else { return self.judge.write(out, puzzle) };
        let (text, unlit) = (puzzle.to_string(), if lit == '.' { '#' } else { '.' });
        let (size, rows) = text.split_once('\n').unwrap_or_default();
        let symbol =
            |c| [('1', lit), ('0', unlit)].iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
        write!(out, "{size}\n{}", rows.chars().map(symbol).collect::<String>())
    }
}

fn write_set(recipe: &Recipe, folder: &Path) -> Result<()> {
    let count = u64::from(recipe.args.count.unwrap_or(1));
    let answers = match recipe.args.format {
        Format::Oj => "out",
        Format::Kattis => "ans",
    };
    let (bar, interrupt) = (Bar::new(), Interrupt::catch()?);
    let options = Options::new().effort(Duration::ZERO).cancel_flag(interrupt.flag.clone());
    let mut staged = Staged::default();
    let written = (0..count).try_for_each(|number| {
        bar.show(number as f64 / count as f64, || format!("test {} of {count}", number + 1));
        let (puzzle, family) = recipe.nth(number)?;
        let name = format!("{:01$}-{family}", number + 1, count.to_string().len().max(3));
        let paths = ["in", answers].map(|ending| folder.join(format!("{name}.{ending}")));
        if let Some(path) =
            paths.iter().find(|path| !recipe.args.force && path.symlink_metadata().is_ok())
        {
            return Err(Failure::file("write", path, "it exists, and --force was not given"));
        }
        let report = puzzle.solve(&options, false)?;
        if interrupt.happened() || !report.is_optimal() {
            let why =
                if interrupt.happened() { "interrupted" } else { "an answer could not be proven" };
            return Err(Failure::new(format_args!("{why} at test {name}, so nothing was written")));
        }
        fs::create_dir_all(folder)
            .map_err(|error| Failure::file("make the folder", folder, error))?;
        staged.add(&paths[0], |out| recipe.write(out, &puzzle))?;
        staged.add(&paths[1], |out| writeln!(out, "{}", report.answer))
    });
    bar.clear();
    written.and_then(|()| staged.commit())?;
    let (plural, folder) =
        (if count == 1 { "" } else { "s" }, printable(&folder.to_string_lossy()));
    say(format_args!("wrote {count} test{plural} to {folder}"));
    Ok(())
}
