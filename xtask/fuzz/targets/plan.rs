//! Any bytes give a plan or an error, and any plan replays to a score or an error.
#![no_main]

// The command has no library, so its reader is compiled in from its source.
#[path = "../../../crates/gridsolve/src/json/entries.rs"]
mod entries;
#[expect(dead_code, reason = "only the reader's types are needed")]
#[path = "../../../crates/gridsolve/src/plan.rs"]
mod plan;
#[path = "../../../crates/gridsolve/src/json/read.rs"]
mod read;
#[path = "../../../crates/gridsolve/src/json/rows.rs"]
mod rows;

use gridsolve_atelier as atelier;
use gridsolve_crosses as crosses;
use gridsolve_lights as lights;
use plan::Plan;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lit = || "111\n1_1\n111".parse::<lights::Board>().unwrap();
    for puzzle in ["atelier", "crosses", "lights"] {
        let Ok(claim) = read::read_claim(bytes, puzzle, 9) else { continue };
        let error = match claim.into_value().plan {
            Plan::Placements(steps) => {
                let workshop = atelier::generate(Default::default(), 4, Default::default(), 0);
                workshop.unwrap().replay(&steps).err().map(|error| error.to_string())
            }
            Plan::Crosses(all) => {
                let board: crosses::Board = "####\n####\n###.".parse().unwrap();
                board.replay(all.first_chunk()).err().map(|error| error.to_string())
            }
            Plan::Presses(cells) => lit().replay(&cells).err().map(|error| error.to_string()),
            Plan::Certificate(cells) => {
                lit().check_certificate(&cells).err().map(|e| e.to_string())
            }
            Plan::Nothing => None,
        };
        assert_ne!(error.as_deref(), Some(""));
    }
});
