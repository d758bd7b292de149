//! Whatever a judge reads must be written back to itself, and its exact output must be accepted.
#![no_main]

use gridsolve_kit::{Options, Puzzle, Task};

struct Check<'a>(&'a [u8]);

impl Task for Check<'_> {
    type Output = ();

    fn run<P: Puzzle>(self) {
        for judge in P::JUDGES {
            let Ok(test) = judge.read(self.0).map(|test| test.into_value()) else { continue };
            assert_eq!(judge.read(judge.write(&test).as_bytes()).unwrap().into_value(), test);
            let options = Options::new().time_limit(std::time::Duration::from_millis(100));
            let Ok(solved) = judge.solve(&test, &options) else { continue };
            for case in &solved {
                let score = case.case.puzzle.replay(&case.report.plan, &Options::new());
                assert_eq!(score.unwrap(), case.report.answer);
            }
            assert_eq!(gridsolve_judge::assess(judge, &solved, &judge.answer(&solved)), Ok(()));
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for entry in gridsolve_kit::entries() {
        gridsolve_kit::run(entry.name, Check(bytes)).unwrap();
    }
});
