//! Whatever reads must print back to itself, and solve to a plan that replays.
#![no_main]

use gridsolve_atelier::{Rules, Workshop, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let rules = Rules::default().with_picks(1 + bytes.len() % 3).unwrap();
    let Ok(parsed) = Workshop::read_with_rules(bytes, rules) else { return };
    let workshop = parsed.into_value();
    let again = Workshop::read_with_rules(workshop.to_string().as_bytes(), rules);
    assert_eq!(again.unwrap().into_value(), workshop);
    let solution = solve(&workshop);
    assert_eq!(workshop.replay(solution.plan()), Ok(solution.answer()));
});
