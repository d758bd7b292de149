//! A plan that passes `check` is never better than the proven best, and survives being saved again.
#![no_main]

use gridsolve_kit::input::Claim;
use gridsolve_kit::output::write_report;
use gridsolve_kit::{Aim, Ask, IMPOSSIBLE, Options, Puzzle, Reader, Recipe, Setup, Task};

struct Check<'a>(&'a [u8], &'static str);

impl Task for Check<'_> {
    type Output = ();

    fn run<P: Puzzle>(self) {
        let puzzle = match self.1 {
            "" => P::generate(&Recipe::sized(None), 0, 0).unwrap(),
            text => Reader::new(text.as_bytes(), false)
                .unwrap()
                .read(&Setup::default())
                .unwrap()
                .into_value(),
        };
        let Ok(claim) = Claim::read(self.0, &puzzle).map(|claim| claim.into_value()) else {
            return;
        };
        let Ok(score) = claim.check(&puzzle, &Options::new()) else { return };
        let mut best = puzzle.solve(&Options::new(), Ask::Best).unwrap();
        assert_eq!(score == IMPOSSIBLE, best.answer == IMPOSSIBLE);
        assert!(if P::AIM == Aim::Most { score <= best.answer } else { score >= best.answer });
        assert!(puzzle.picture(&claim.plan, 40).to_svg().ends_with("</svg>\n"));

        let mut saved = Vec::new();
        best.plan = claim.plan;
        write_report(&mut saved, &puzzle, &best).unwrap();
        assert_eq!(
            puzzle
                .replay(
                    &Claim::read(&saved[..], &puzzle).unwrap().into_value().plan,
                    &Options::new()
                )
                .ok(),
            Some(score)
        );
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (puzzle, text) in [
        ("atelier", ""),
        ("crosses", "####\n####\n###."),
        ("lights", "111\n1_1\n111"),
        ("lights", "10"),
        ("lights", r#"{"lights":["12","_1"],"colours":4}"#),
        (
            "lights",
            r#"{"lights":[1,0,2],"colours":6,"buttons":[[0,1],[1,2,2]],"target":"uniform"}"#,
        ),
    ] {
        gridsolve_kit::run(puzzle, Check(bytes, text)).unwrap();
    }
});
