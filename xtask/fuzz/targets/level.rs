//! Whatever reads as levels, or as boards with more colours, must save and load as itself, and
//! solve to a plan or a certificate that holds.
#![no_main]

use gridsolve_kit::output::Ink;
use gridsolve_kit::{Ask, Job, Options, Puzzle, Reader, Setup, Task, choose};

struct Check<'a>(&'a [u8]);

impl Task for Check<'_> {
    type Output = ();

    fn run<P: Puzzle>(self) {
        let rules: [&[_]; 4] =
            [&[], &[("colours", "3")], &[("colours", "12")], &[("colours", "6"), ("hex", "")]];
        let levels = P::LEVELS.unwrap();
        for rules in rules {
            let settings = choose::<P>(Job::Solve, rules.iter().copied()).unwrap();
            let setup = Setup::<P> { settings, ..Setup::default() };
            let mut reader = Reader::new(self.0, true).unwrap();
            while let (Ok(true), Ok(read)) = (reader.has_more(), reader.read(&setup)) {
                let puzzle = read.into_value();
                let options = Options::new();
                let saved = levels.write(&puzzle).unwrap();
                let again: P = Reader::new(saved.as_bytes(), false)
                    .unwrap()
                    .read(&Setup::default())
                    .unwrap()
                    .into_value();
                assert_eq!(levels.write(&again).unwrap(), saved);
                let ask = if puzzle.cells() > 24 { Ask::Any } else { Ask::Best };
                let report = puzzle.solve(&options, ask).unwrap();
                assert_eq!(again.replay(&report.plan, &options).unwrap(), report.answer);
                assert!(!puzzle.picture(&report.plan, 8).to_text(Ink::Plain).is_empty());
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridsolve_kit::run("lights", Check(bytes)).unwrap();
});
