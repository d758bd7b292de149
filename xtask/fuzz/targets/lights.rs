//! Whatever reads must print back to itself, and solve to a plan or a certificate that holds.
#![no_main]

use gridsolve_lights::{Board, Options, solve_any};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for parsed in [Board::read(bytes), Board::read_with_lit(bytes, '#')].into_iter().flatten() {
        let board = parsed.into_value();
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        let solution = solve_any(&board, &Options::new()).unwrap();
        match solution.plan() {
            Some(plan) => assert_eq!(board.replay(plan).ok(), solution.answer()),
            None => board.check_certificate(solution.certificate().unwrap()).unwrap(),
        }
    }
});
