//! A fourth puzzle, added through the public trait alone, and then given a judge: pick the largest of some digits.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use gridsolve_judge::{Catalogue, Problem, assess};
use gridsolve_kit::input::{Claim, Json, Saved};
use gridsolve_kit::judge::{About, Form, Framing, Judge, Output, read_numbers, read_rows};
use gridsolve_kit::output::{Fields, Ink, write_report};
use gridsolve_kit::output::{Paint, Panel, Picture, Tile};
use gridsolve_kit::{
    Aim, Ask, Error, Job, Kind, Lines, Options, Puzzle, ReadError, Reader, Recipe, Report, Rng,
    Setting, Settings, Setup, SolveError, choose,
};

#[derive(Clone, Debug, PartialEq)]
struct Digits(Vec<u8>);

#[derive(Debug)]
struct Counted;

impl Form<Digits> for Counted {
    fn read(&self, lines: &mut Lines, sizes: &RangeInclusive<usize>) -> Result<Digits, ReadError> {
        let [count] = read_numbers(lines, [("the number of digits", sizes.clone())])?;
        Ok(Digits(read_rows(lines, 1, count, "0123456789")?.remove(0)))
    }

    fn write(&self, Digits(digits): &Digits) -> String {
        format!("{}\n{}\n", digits.len(), digits.iter().map(u8::to_string).collect::<String>())
    }

    fn size(&self, digits: &Digits) -> usize {
        digits.cells()
    }
}

impl Puzzle for Digits {
    type Plan = usize;
    type Prepared = ();

    const NAME: &'static str = "digits";
    const ABOUT: &'static str = "Pick the largest digit";
    const AIM: Aim = Aim::Most;
    const SETTINGS: &'static [Setting] =
        &[Setting::new("--cap", "Cap", "larger digits count as this")
            .taking("D", Kind::Number(0, 9))];
    const FAMILIES: &'static [&'static str] = &["random"];
    const JUDGES: &'static [Judge<Self>] = &[Judge {
        about: About::new("toy", "No real judge", "1 to 20 digits"),
        sizes: 1..=20,
        framing: Framing::Counted(5),
        form: &Counted,
        output: Output::Answer("-1"),
    }];

    fn read(lines: &mut Lines, setup: &Setup<Self>) -> Result<Self, Error> {
        let Self(digits) = Counted.read(lines, &(1..=1000))?;
        let cap = setup.settings.number("--cap").unwrap_or(9) as u8;
        Ok(Self(digits.into_iter().map(|digit| digit.min(cap)).collect()))
    }

    fn write(&self, _: &Settings, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(Counted.write(self).as_bytes())
    }

    fn cells(&self) -> usize {
        self.0.len()
    }

    fn search(&self, (): &mut (), _: &Options, _: Ask) -> Result<Report<usize>, SolveError> {
        let (at, &digit) = self.0.iter().enumerate().max_by_key(|digit| digit.1).unwrap();
        Ok(Report::new(Some(digit.into()), Some(digit.into()), at))
    }

    fn replay(&self, &at: &usize, _: &Options) -> Result<i64, Error> {
        self.0
            .get(at)
            .map(|&digit| digit.into())
            .ok_or_else(|| Error::new("there is no such digit"))
    }

    fn write_plan(&self, at: &usize, fields: &mut Fields) -> io::Result<()> {
        fields.add("plan", at)
    }

    fn read_plan(&self, json: &Json) -> Result<usize, ReadError> {
        Ok(json.get::<Saved<usize>>()?.plan.unwrap_or(usize::MAX))
    }

    fn picture(&self, &at: &usize, most: usize) -> Picture {
        let tile = |_, col: usize| {
            Tile::labelled(
                format!("{}{} ", if col == at { '>' } else { ' ' }, self.0[col]),
                Paint::WHITE,
            )
        };
        Picture::new("The largest", vec![Panel::new("", 1, self.cells().min(most), tile)])
    }

    fn generate(recipe: &Recipe<Self>, _: usize, seed: u64) -> Result<Self, Error> {
        let mut rng = Rng::new(seed);
        Ok(Self((0..recipe.size.map_or(20, |size| size.0)).map(|_| rng.below(10) as u8).collect()))
    }
}

const CATALOGUE: Catalogue<Digits> = Catalogue { wrong_methods: &[], smaller, plainer };

fn smaller(Digits(all): &Digits) -> Vec<Digits> {
    (0..all.len()).map(|at| Digits([&all[..at], &all[at + 1..]].concat())).collect()
}

fn plainer(digits: &Digits) -> Vec<Digits> {
    let lowered = |at: usize| {
        let mut lowered = digits.clone();
        lowered.0[at] = digits.0[at].saturating_sub(1);
        lowered
    };
    (0..digits.cells()).map(lowered).collect()
}

#[test]
fn it_is_solved_checked_and_drawn() {
    let digits: Digits = Reader::new(&b"3\r\n1 7 4"[..], false)
        .unwrap()
        .read(&Setup::default())
        .unwrap()
        .into_value();
    let report = digits.solve(&Options::new(), Ask::Best).unwrap();
    let mut json = Vec::new();
    write_report(&mut json, &digits, &report).unwrap();
    assert_eq!(
        json,
        b"{\"puzzle\":\"digits\",\"answer\":7,\"optimal\":true,\"bound\":7,\"plan\":1}\n"
    );

    let check = |json: &[u8]| {
        Claim::read(json, &digits)
            .unwrap()
            .into_value()
            .check(&digits, &Options::new())
            .map_err(|error| error.to_string())
    };
    assert_eq!(check(&json), Ok(7));
    assert_eq!(
        check(br#"{"answer":7,"plan":2}"#),
        Err("wrong claim: the plan scores 4, but its answer says 7".into())
    );

    let picture = digits.picture(&report.plan, 40);
    assert_eq!(picture.to_text(Ink::Plain), "The largest\n 1 >7  4\n\n");
    assert!(picture.to_svg().contains("&gt;7"));
}

/// The program forgets to reset its best digit between the cases of a file.
#[test]
fn a_wrong_program_is_caught_and_its_input_shrunk() {
    let judge = Problem::new(&Digits::JUDGES[0], &CATALOGUE).unwrap();
    let mut fails = |test: &gridsolve_kit::judge::Test<Digits>| {
        let best = test.cases.iter().scan(0, |best, case| {
            *best = case.puzzle.0.iter().copied().fold(*best, u8::max);
            Some(format!("{best}\n"))
        });
        Ok::<_, Error>(
            assess(&judge, &judge.solve(test, &Options::new())?, &best.collect::<String>())
                .is_err(),
        )
    };
    let mut test = judge.test_set(0).into_iter().rev().find(|test| fails(test).unwrap()).unwrap();
    judge.shrink(&mut test, 0, &mut fails).unwrap();
    assert_eq!(judge.write(&test), "2\n1\n1\n1\n0\n");
}

#[test]
fn an_option_needs_one_entry_and_its_meaning() {
    let setup = |name, text, has_judge: bool| {
        let settings = choose::<Digits>(Job::Solve, [(name, text)])?;
        Setup::<Digits>::new(settings, has_judge.then_some(&Digits::JUDGES[0]), |_, _| {
            Err(Error::new("no option is a puzzle"))
        })
    };
    let mut reader = Reader::new(&b"3\n1 7 4"[..], false).unwrap();
    let digits = reader.read(&setup("cap", "5", false).unwrap()).unwrap().into_value();
    assert_eq!(digits, Digits(vec![1, 5, 4]));

    let refusal =
        |name, text, has_judge| setup(name, text, has_judge).unwrap_err().worded(str::to_uppercase);
    assert_eq!(refusal("cap", "12", false), "invalid value for CAP: expected a number from 0 to 9");
    assert_eq!(refusal("wrap", "", false), "WRAP is for lights, not for digits");
    assert_eq!(refusal("cap", "5", true), "JUDGE cannot go with other rules than the judge's");
    assert_eq!(refusal("--seed", "5", false), "there is no option `--seed` here");
}
