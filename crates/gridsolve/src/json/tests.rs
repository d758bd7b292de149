use grid_core::Options;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::cases;
use crate::judge::Judge;
use crate::plan::Claim;

/// A judge's input, and its plan as a claim and as JSON.
fn solved() -> impl Strategy<Value = (Judge, Claim, String)> {
    (select(&[Judge::Boj15898, Judge::Boj17085, Judge::Boj14927][..]), any::<u64>(), 0..8u64)
        .prop_map(|(judge, seed, number)| {
            let report = cases::nth(judge, seed, number).0.solve(&Options::new(), false).unwrap();
            let mut text = Vec::new();
            write_report(&mut text, judge.puzzle(), &report).unwrap();
            let claim = Claim {
                answer: Some(report.answer),
                optimal: Some(true),
                bound: Some(report.bound),
                plan: report.plan,
            };
            (judge, claim, String::from_utf8(text).unwrap())
        })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_plan_reads_back_however_it_is_saved(
        (judge, claim, text) in solved(),
        title in select(&["", "\u{feff}", "Plan 1\n\n"][..]),
        space in select(&["", " ", "\u{a0}", "\u{200b}", "\r", "\r\n\t"][..]),
        ending in select(&["", "\r\n", "\u{1a}"][..]),
        utf16: bool,
    ) {
        let text = format!("{title}{}{ending}", text.trim().replace(',', &format!(",{space}")).replace('-', "\u{2212}"));
        let bytes = if utf16 { text.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.into_bytes() };
        prop_assert_eq!(read_claim(&bytes[..], judge.puzzle().name(), 400).unwrap().into_value(), claim);
    }

    #[test]
    fn a_damaged_plan_is_read_or_refused_at_a_place(
        (judge, _, text) in solved(),
        damage in proptest::collection::vec((any::<usize>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = text.into_bytes();
        let length = bytes.len();
        damage.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        if let Err(error) = read_claim(&bytes[..], judge.puzzle().name(), 400) {
            prop_assert!(error.line() >= 1 && (1..=length + 8).contains(&error.column()));
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}

#[test]
fn an_endless_plan_is_refused() {
    let error = read_claim(std::io::repeat(b' '), "lights", 9).unwrap_err();
    assert_eq!(error.kind(), grid_core::ReadErrorKind::Limit);
}

#[test]
fn a_faulty_row_is_reported_on_its_own_line() {
    for row in ["\"12\"", "\"101\"", "\"\"", "11"] {
        for rest in [",\n\"00\"", ""] {
            let text = format!("{{\"plan\": [\n\"01\",\n{row}{rest}\n]}}");
            assert_eq!(read_claim(text.as_bytes(), "lights", 6).unwrap_err().line(), 3, "{text}");
        }
    }
}
