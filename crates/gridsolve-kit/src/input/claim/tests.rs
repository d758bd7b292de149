use grid_core::{Options, ReadErrorKind};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::judge::Class;
use crate::output::write_report;
use crate::puzzles::lights::Lights;
use crate::{Ask, Recipe, Rng, Task, entries, run};

/// Saves the plan of some judge's case, changes the text, and reads it again.
struct Resave<'a>(u64, &'a dyn Fn(String) -> Vec<u8>);

impl Task for Resave<'_> {
    /// Whether it is the same plan.
    type Output = Result<bool, grid_core::ReadError>;

    fn run<P: Puzzle>(self) -> Self::Output {
        let judges: Vec<_> = P::JUDGES.iter().filter(|judge| judge.about.has_tests).collect();
        let judge = judges[self.0 as usize % judges.len()];
        let size = judge.form.extent(Class::Smallest, &judge.sizes, &mut Rng::new(self.0));
        let mut made = (0..).filter_map(|turn| {
            let family = (self.0 as usize).wrapping_add(turn) % judge.form.families().len();
            judge.make(&Recipe::sized(Some(size)), family, self.0 ^ turn as u64).ok()
        });
        let puzzle = &made.next().unwrap();
        let mut text = Vec::new();
        let report = puzzle.solve(&Options::new(), Ask::Best).unwrap();
        write_report(&mut text, puzzle, &report).unwrap();
        let claim =
            Claim::read(&self.1(String::from_utf8(text).unwrap())[..], puzzle)?.into_value();
        Ok(claim.check(puzzle, &Options::new()).ok() == Some(report.answer)
            && claim.plan == report.plan)
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_plan_reads_back_however_it_is_saved(
        puzzle in select(entries()),
        seed: u64,
        (title, ending) in select(&[("", ""), ("\u{feff}", "\r\n"), ("Plan 1\n\n", "\u{1a}"), ("```json\n", "\n```\n")][..]),
        space in select(&["", " ", "\u{a0}", "\u{200b}", "\r", "\r\n\t"][..]),
        utf16: bool,
    ) {
        let save = |text: String| {
            let text = format!("{title}{}{ending}", text.trim().replace(',', &format!(",{space}")).replace('-', "\u{2212}"));
            if utf16 { text.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.into_bytes() }
        };
        prop_assert!(run(puzzle.name, Resave(seed, &save)).unwrap().unwrap());
    }

    #[test]
    fn a_damaged_plan_is_read_or_refused_at_a_place(
        puzzle in select(entries()),
        seed: u64,
        damage in proptest::collection::vec((any::<usize>(), any::<u8>()), 1..4),
    ) {
        let save = |text: String| {
            let length = text.len();
            let mut bytes = text.into_bytes();
            damage.iter().for_each(|&(at, byte)| bytes[at % length] = byte);
            bytes
        };
        if let Err(error) = run(puzzle.name, Resave(seed, &save)).unwrap() {
            prop_assert!((1..=5).contains(&error.line()) && error.column() >= 1);
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}

fn board() -> Lights {
    Lights::board("11\n11\n11".parse().unwrap())
}

#[test]
fn endless_plans_and_titles_are_refused() {
    assert_eq!(
        Claim::read(std::io::repeat(b' '), &board()).unwrap_err().kind(),
        ReadErrorKind::Limit
    );
    let error = Claim::read(("Title\n".repeat(500) + "{}").as_bytes(), &board()).unwrap_err();
    assert_eq!((error.line(), error.notes().len()), (9, 8));
}

#[test]
fn an_entry_must_name_its_fields() {
    let board: gridsolve_crosses::Board = "##".parse().unwrap();
    let error = Claim::read(&br#"{"plan":[[0,0,0],[0,1,0]]}"#[..], &board).unwrap_err();
    assert!(error.message().contains("expected an object with named fields"), "{error}");
}

#[test]
fn a_faulty_row_is_reported_on_its_own_line() {
    for row in ["\"12\"", "\"101\"", "\"\"", "11"] {
        for rest in [",\n\"00\"", ""] {
            let text = format!("{{\"plan\": [\n\"01\",\n{row}{rest}\n]}}");
            assert_eq!(Claim::read(text.as_bytes(), &board()).unwrap_err().line(), 3, "{text}");
        }
    }
}
