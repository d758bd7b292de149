//! Whatever reads as levels, or as boards with more colours, must save and load as itself, and
//! solve to a plan or a certificate that holds.
#![no_main]

use gridsolve_kit::{Options, Puzzle, Reader, Setup, Task};

struct Check<'a>(&'a [u8]);

impl Task for Check<'_> {
    type Output = ();

    fn run<P: Puzzle>(self) {
        for (colours, hex) in [(None, false), (Some(3), false), (Some(12), false), (Some(6), true)]
        {
            let mut setup = Setup::<P>::default();
            setup.settings.colours = colours;
            setup.settings.hex = hex;
            let mut reader = Reader::new(self.0, true).unwrap();
            while let (Ok(true), Ok(read)) = (reader.has_more(), reader.read(&setup)) {
                let puzzle = read.into_value();
                let options = Options::new();
                let saved = puzzle.level().unwrap();
                let again: P = Reader::new(saved.as_bytes(), false)
                    .unwrap()
                    .read(&Setup::default())
                    .unwrap()
                    .into_value();
                assert_eq!(again.level().unwrap(), saved);
                let report = puzzle.solve(&options, puzzle.cells() > 24).unwrap();
                assert_eq!(again.replay(&report.plan), Ok(report.answer));
                assert!(!puzzle.picture(&report.plan, 8).to_text(false).is_empty());
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridsolve_kit::run("lights", Check(bytes)).unwrap();
});
