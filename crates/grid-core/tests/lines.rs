//! Lines, from the outside.

use grid_core::ReadErrorKind;
use grid_core::text::Lines;

const MAX_LINE: usize = 1 << 20;

#[test]
fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
    let length_of = |length: usize| {
        let text = "#".repeat(length) + "\r\n";
        let mut lines = Lines::new(text.as_bytes()).unwrap();
        lines.next_line().map(|line| line.unwrap().bytes().len()).map_err(|error| error.kind())
    };
    assert_eq!(length_of(MAX_LINE), Ok(MAX_LINE));
    assert_eq!(length_of(MAX_LINE + 1), Err(ReadErrorKind::Limit));
}

#[test]
fn the_end_is_below_the_last_line_with_or_without_its_ending() {
    for text in ["a\nb", "a\nb\n", "a\r\nb\r\n", "a\n "] {
        let mut lines = Lines::new(text.as_bytes()).unwrap();
        while lines.next_line().unwrap().is_some() {}
        assert_eq!(lines.ended_early("more").line(), 3, "{text:?}");
    }
}

#[test]
fn long_runs_of_blank_lines_keep_the_line_and_the_indent() {
    for blank in ["\n", "\r", "\r\n", " \n", "\t \r\n", "\n\r ", ",,;\r\n"] {
        for count in [1, 55, 56, 111, 112, 113, 223, 224, 225, 226, 5000] {
            let text = format!("a\n{}{}b", blank.repeat(count), " ".repeat(300));
            let expected = text.replace("\r\n", "\n").replace('\r', "\n");
            let mut lines = Lines::new(text.as_bytes()).unwrap();
            lines.next_line().unwrap();
            let line = lines.next_line().unwrap().unwrap();
            assert_eq!(line.number(), expected.lines().count() as u64, "{blank:?} {count}");
            assert_eq!(line.text(), expected.lines().last().unwrap());
        }
    }
}

#[test]
fn every_line_ending_counts_once() {
    let text = format!("a\r\nb\rc\n\r\n\rd{}e", "\n".repeat(200));
    let mut lines = Lines::new(text.as_bytes()).unwrap();
    let numbers = std::iter::from_fn(|| lines.next_line().unwrap().map(|line| line.number()));
    assert_eq!(numbers.collect::<Vec<_>>(), [1, 2, 3, 6, 206]);
}

#[test]
fn the_rest_keeps_every_line_in_its_place() {
    let long = "x".repeat(MAX_LINE + 1);
    let text = format!("a\r\n\r\nb\r\n\r\n{long}\nc");
    for peeked in 0..4 {
        let mut lines = Lines::new(text.as_bytes()).unwrap();
        lines.next_line().unwrap();
        lines.peek(peeked).unwrap();
        let (first, rest) = lines.rest(1 << 21, "it").unwrap();
        assert_eq!(first, 3);
        assert!(rest.lines().eq(["b", "", &long, "c"]), "{peeked}");
    }
}
