//! Several puzzles: the quick ways through them against reading and solving one at a time.

use std::io::{self, Read};

use gridsolve_kit::output::write_report;
use gridsolve_kit::{Ask, Job, Options, Puzzle, Reader, Rng, Setup, Task, choose};

/// Gives a few bytes at a time, and then fails if it is `open`, as a silent pipe would wait.
struct Pipe<'a> {
    text: &'a [u8],
    most: usize,
    is_open: bool,
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.is_empty() && self.is_open {
            return Err(io::Error::other("this would wait"));
        }
        (&mut self.text).take(self.most as u64).read(buffer)
    }
}

struct Transcript<'a> {
    pipe: Pipe<'a>,
    rules: &'a [(&'a str, &'a str)],
    /// Without any, no puzzle is answered ahead.
    threads: usize,
}

impl Task for Transcript<'_> {
    type Output = String;

    fn run<P: Puzzle>(self) -> String {
        let settings = choose::<P>(Job::Solve, self.rules.iter().copied()).unwrap();
        let setup = Setup::<P> { settings, ..Setup::default() };
        let options = Options::new().threads(self.threads);
        let answer =
            |puzzle: &P, report: &_, out: &mut Vec<u8>| write_report(out, puzzle, report).unwrap();
        let mut reader = Reader::new(self.pipe, true).unwrap();
        let mut out = Vec::new();
        while reader.has_more().is_ok_and(|has_more| has_more) {
            let ahead = if self.threads > 0 {
                reader.answer_arrived(&setup, &mut P::Prepared::default(), &options, answer)
            } else {
                Vec::new()
            };
            if !ahead.is_empty() {
                out.extend(ahead);
                continue;
            }
            match reader.read(&setup) {
                Ok(parsed) => {
                    out.extend(parsed.notes().concat().bytes());
                    let puzzle = parsed.into_value();
                    answer(&puzzle, &puzzle.solve(&options, Ask::Best).unwrap(), &mut out);
                }
                Err(error) => {
                    out.extend(format!("{}: {error}", reader.count()).bytes());
                    break;
                }
            }
        }
        String::from_utf8(out).unwrap()
    }
}

fn transcript(text: &str, rules: &[(&str, &str)], most: usize, threads: usize) -> String {
    let pipe = Pipe { text: text.as_bytes(), most, is_open: false };
    gridsolve_kit::run("lights", Transcript { pipe, rules, threads }).unwrap()
}

fn rows(colours: usize, is_hex: bool, rng: &mut Rng) -> Vec<String> {
    let height = rng.range(1..=4);
    let width = rng.range(1..=5);
    let dark = rng.pick(&[0, 0, 3]);
    let mut digit =
        |_| if rng.chance(dark, 4) { "0".into() } else { rng.below(colours).to_string() };
    (0..height)
        .map(|row| (0..width + usize::from(is_hex) * (row % 2)).map(&mut digit).collect())
        .collect()
}

fn board(colours: usize, is_hex: bool, rng: &mut Rng) -> String {
    let rows = rows(colours, is_hex, rng);
    let sizes = [
        format!("{} x {}\n", rows.len(), rows[0].len()),
        format!("{} {}\n", rows.len(), rows[0].len()),
    ];
    let size = sizes.get(rng.below(4)).filter(|_| !is_hex).map_or("", String::as_str);
    let gap = rng.pick(&["", " "]);
    let spaced = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(gap) + "\n";
    format!("{size}{}\n", rows.iter().map(spaced).collect::<String>())
}

/// A byte at a time, no board has ever wholly arrived, so that is the plain way.
#[test]
fn tidy_boards_read_as_they_do_a_byte_at_a_time() {
    let rng = &mut Rng::new(1);
    for _ in 0..4000 {
        let colours = rng.pick(&[2, 2, 3, 6, 10]);
        let is_hex = rng.chance(1, 4);
        let mut text: String = (0..3).map(|_| board(colours, is_hex, rng)).collect();
        if rng.chance(1, 3) {
            text.insert(rng.below(text.len()), rng.pick(&['0', '4', ' ', '\n', 'x', ',']));
        }
        let text = text.replace('\n', rng.pick(&["\n", "\r\n"]));
        let colours = colours.to_string();
        let rules = [("colours", &*colours), ("hex", "")];
        let rules = &rules[..1 + usize::from(is_hex)];
        assert_eq!(
            transcript(&text, rules, usize::MAX, 1),
            transcript(&text, rules, 1, 0),
            "{text}"
        );
    }
}

#[test]
fn threads_keep_the_order_the_notes_and_the_place_of_an_error() {
    let rng = &mut Rng::new(2);
    let level = |rng: &mut Rng| match rng.below(200) {
        0 => format!("{{\n\"lights\":\n{:?}\n}}\n\n", rows(2, false, rng)),
        1 => "[[1]] [[0]]\n".into(),
        _ => format!("{{\"lights\":{:?},\"colours\":3}}\n", rows(3, false, rng)),
    };
    let text = |rng: &mut Rng| {
        let title = if rng.chance(1, 500) { "A title\n" } else { "" };
        format!("{title}3\n{:03b}\n101\n{:03b}\n\n", rng.below(8), rng.below(8))
    };
    for make in [level, text] {
        let whole = (0..6000).map(|_| make(rng)).collect::<String>() + "3\n777\n" + &make(rng);
        for whole in [whole.replace('\n', "\r\n"), whole] {
            let expected = transcript(&whole, &[], 7, 0);
            assert!(expected.lines().count() > 6000 && expected.contains(", column "));
            for (most, threads) in [(usize::MAX, 3), (5001, 2)] {
                assert!(transcript(&whole, &[], most, threads) == expected);
            }
        }
    }
}

#[test]
fn each_puzzle_is_answered_without_waiting_for_the_next() {
    for one in
        ["2\n1 1\n1 1\n", "OO\nOO\n\n", "{\"lights\":[\"11\",\"11\"]}\n", "[\n[1,1],\n[1,1]\n]\n"]
    {
        let text = one.repeat(3);
        let pipe = Pipe { text: text.as_bytes(), most: usize::MAX, is_open: true };
        let answers =
            gridsolve_kit::run("lights", Transcript { pipe, rules: &[], threads: 1 }).unwrap();
        assert_eq!(answers.matches("\"answer\":4").count(), 3, "{one}");
    }
}

#[test]
fn packs_as_people_write_them() {
    let answers = |text: &str| {
        let all = transcript(text, &[], usize::MAX, 1);
        let answer = |line: &str| {
            line.split("\"answer\":").nth(1).map_or(line, |rest| &rest[..1]).to_owned()
        };
        all.lines().map(answer).collect::<Vec<_>>().join(" ")
    };
    for (text, expected) in [
        (r#"[{"lights":["1"]}, {"lights":["0"]}]"#, "1 0"),
        ("[\n {\"lights\":[\"1\"]}\n ,\n [[0]]\n]\n[[1]]", "1 0 1"),
        (r#"[[[1]],[[0]]]"#, "1 0"),
        (r#"[["1"],["0"]]"#, "1 0"),
        ("mat = [[0,0],[0,1]]", "3"),
        ("const grid = [\n  [0, 0],\n  [0, 1]\n];\nInput: mat = [[0]]\n", "3 0"),
        ("mat = [\n  [0, 0],\n  [0, 1],\n]\n[[0,],]\n[\n{\"lights\":[\"1\",]},\n]", "3 0 1"),
        ("{\"meta\":{\"a\":\"]}\"}\n,\"lights\":[\"1\"]} [\n[0]]", "1 0"),
        (
            "colours: 3\n[[1]]",
            "1: line 1, column 1: `colours: 3` looks like a rule, and a text holds none; remove the line, and give `colours` as an option",
        ),
        ("```\n{\"lights\":[\"1\"]}\n[[0]]\n```\n", "1 0"),
        (
            r#"[{"lights":["1"]} {"lights":["0"]}]"#,
            "1: line 1, column 19: expected `,` or `]` after an item of the array",
        ),
        (
            "\"lights\":[\"1\"]}\n{\"lights\":[\"0\"]}",
            "1: line 1, column 1: found `\"lights\":[\"1\"]}`, expected a title, or a whole list or level",
        ),
    ] {
        assert_eq!(answers(text), expected, "{text}");
    }
}
