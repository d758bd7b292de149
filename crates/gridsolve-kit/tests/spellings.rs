//! The three readers, against every way of saving the same puzzle and against damage.

use std::io::{self, Read};

use grid_core::Rng;
use grid_core::{BitGrid, ReadError, Size};
use gridsolve_atelier as atelier;
use gridsolve_crosses as crosses;
use gridsolve_lights as lights;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let most = self.1.range(1..=40).min(out.len());
        self.0.read(&mut out[..most])
    }
}

/// Reads a puzzle and prints it again.
fn reprint(puzzle: usize, bytes: &[u8]) -> Result<String, ReadError> {
    let text = Trickle(bytes, Rng::new(bytes.len() as u64));
    Ok(match puzzle {
        0 => atelier::Workshop::read(text)?.into_value().to_string(),
        1 => crosses::Board::read(text)?.into_value().to_string(),
        _ => lights::Board::read(text)?.into_value().to_string(),
    })
}

/// A puzzle's clean text, which must parse back to the puzzle.
fn clean(puzzle: usize, rng: &mut Rng) -> String {
    fn printed<P: ToString + std::str::FromStr + PartialEq>(puzzle: P) -> String {
        assert!(puzzle.to_string().parse().is_ok_and(|again: P| again == puzzle));
        puzzle.to_string()
    }
    let size =
        Size::new(rng.pick(&[1, 2, 3, 10, 11]), rng.pick(&[1, 2, 3, 10, 11, 64, 65, 130])).unwrap();
    match puzzle {
        0 => printed(
            atelier::generate(atelier::Family::Random, 3, atelier::Rules::default(), rng.word())
                .unwrap(),
        ),
        1 => printed(crosses::Board::new(rng.grid(size))),
        _ => {
            let board = lights::Board::new(rng.grid(size));
            let share = rng.below(2);
            printed(board.with_holes(BitGrid::from_fn(size, |_| rng.chance(share, 8))).unwrap())
        }
    }
}

fn respell(puzzle: usize, clean: &str, rng: &mut Rng) -> Vec<u8> {
    let (header, body) = clean.split_once('\n').unwrap();
    let symbols = match puzzle {
        0 => [("-", rng.pick(&["-", "\u{2212}"])), ("W", "w")],
        1 => [("#", rng.pick(&["#", "G", "1"])), (".", rng.pick(&[".", "B", "0"]))],
        _ => [("1", rng.pick(&["1", "O", "*"])), ("0", rng.pick(&["0", "#", "X", "."]))],
    };
    let separator =
        rng.pick(&["", " ", "\t", ",", ";", ", ", "  ", "\u{a0}", "\u{3000}", " \u{200b}"]);
    let mut lines = vec![rng.pick(&["", "Sample Input 1", "예제 입력 1"]).to_owned()];
    // Without its size, a board that starts with `1` could read as a size and a smaller board.
    // In one that shows a single symbol, stray blanks could be cells.
    let shows_both = symbols.iter().all(|symbol| body.contains(symbol.0));
    let needs_header = puzzle == 0 || symbols[0].1 == "1" || !shows_both;
    let has_header = needs_header || rng.chance(2, 3);
    if has_header {
        lines.push(header.replace(' ', rng.pick(&[" ", " x ", "x", ",", "\t"])));
    }
    for row in body.lines() {
        let cells: Vec<String> = match puzzle {
            1 => row.chars().map(String::from).collect(),
            _ => row.split(' ').map(String::from).collect(),
        };
        let cell = |cell: String| {
            let plus = if puzzle == 0 && cell.parse::<u8>().is_ok() && rng.chance(1, 4) {
                "+"
            } else {
                ""
            };
            let cell = symbols.iter().fold(cell, |cell, (from, to)| cell.replace(from, to));
            // On a board of one letter, its other case could be the other state.
            format!(
                "{plus}{}",
                if shows_both && rng.chance(1, 20) { cell.to_lowercase() } else { cell }
            )
        };
        let row = cells.into_iter().map(cell).collect::<Vec<_>>().join(separator);
        lines.push(format!(
            "{}{row}{}",
            rng.pick(&["", "", "  ", "\t", "\u{a0}"]),
            rng.pick(&["", "", " ", ",,", "\u{200b}"])
        ));
        // Without a size, a blank line in the middle of four rows or more could part two boards.
        if rng.chance(1, 8) && (has_header || body.lines().count() < 4) {
            lines.push(rng.pick(&["", "  ", ",,,", "\u{3000}"]).to_owned());
        }
    }
    let ending = rng.pick(&["\n", "\r\n", "\r"]);
    let text = lines.join(ending) + rng.pick(&["", ending]) + rng.pick(&["", "\u{1a}"]);
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match rng.below(4) {
        0 => units().flat_map(u16::to_le_bytes).collect(),
        1 => units().flat_map(u16::to_be_bytes).collect(),
        2 => format!("\u{feff}{text}").into_bytes(),
        _ => text.into_bytes(),
    }
}

/// What reads must print to text that reads the same, and an error must have a place.
fn check_any(puzzle: usize, bytes: &[u8]) {
    match reprint(puzzle, bytes) {
        Ok(text) => assert_eq!(reprint(puzzle, text.as_bytes()).unwrap(), text),
        Err(error) => {
            assert!((1..=bytes.len() as u64 + 1).contains(&error.line()) && error.column() >= 1);
            let shown = format!("{error}{}", error.excerpt().map_or("", |(text, _)| text));
            assert!(!shown.contains(char::is_control), "{shown:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_spelling_reads_as_the_clean_file(puzzle in 0..3usize, seed: u64) {
        let rng = &mut Rng::new(seed);
        let clean = clean(puzzle, rng);
        let bytes = respell(puzzle, &clean, rng);
        let read = reprint(puzzle, &bytes).map_err(|error| error.to_string());
        prop_assert_eq!(read, Ok(clean), "{:?}", String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn a_lost_or_extra_cell_is_never_papered_over(puzzle in 0..3usize, seed: u64, extra: bool) {
        let rng = &mut Rng::new(seed);
        let mut text = clean(puzzle, rng);
        let header_end = text.find('\n').unwrap();
        // A board whose size line is `1` or `1 1` has another honest reading after the change.
        prop_assume!(!["1", "1 1"].contains(&&text[..header_end]));
        let cells: Vec<usize> = (header_end..text.len()).filter(|&at| !" \n-".contains(&text[at..=at])).collect();
        let at = rng.pick(&cells);
        let cell = text.remove(at);
        if extra {
            text.insert_str(at, &format!("{cell}{cell}"));
        }
        prop_assert!(reprint(puzzle, text.as_bytes()).is_err(), "{text}");
    }

    #[test]
    fn any_bytes_give_a_value_or_an_error(puzzle in 0..3usize, seed: u64, noise: Vec<u8>) {
        let rng = &mut Rng::new(seed);
        check_any(puzzle, &noise);
        let mut bytes = respell(puzzle, &clean(puzzle, rng), rng);
        for &byte in noise.iter().take(rng.range(1..=3)) {
            let at = rng.below(bytes.len());
            bytes[at] = byte;
        }
        check_any(puzzle, &bytes);
    }
}
