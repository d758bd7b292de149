//! Whatever reads, as text or as JSON, must save back to itself, and solve to a plan that replays.
#![no_main]

use std::time::Duration;

use gridsolve_counters::{Machine, Options, solve_with};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = Machine::read(bytes).ok().map(|parsed| parsed.into_value());
    let Some(machine) = text.or_else(|| serde_json::from_slice(bytes).ok()) else { return };
    let saved: Machine = serde_json::from_str(&serde_json::to_string(&machine).unwrap()).unwrap();
    assert!(saved.target() == machine.target() && saved.buttons().eq(machine.buttons()));
    let options = Options::new().time_limit(Duration::from_millis(50));
    let Ok(solution) = solve_with(&machine, &options) else { return };
    assert_eq!(solution.plan().map(|plan| machine.replay(plan).unwrap()), solution.answer());
    assert!(
        solution.certificate().is_none_or(|weights| machine.check_certificate(weights).is_ok())
    );
});
