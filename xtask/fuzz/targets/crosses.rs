//! Whatever reads must print back to itself, and solve to a plan that replays.
#![no_main]

use gridsolve_crosses::{Board, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(board) = Board::read(bytes).map(|parsed| parsed.into_value()) else { return };
    assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
    let solution = solve(&board);
    assert_eq!(board.replay(solution.plan()), Ok(solution.answer()));
});
