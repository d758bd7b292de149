//! A game maker's pack: made, solved, counted and checked.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::session::Session;

const PACK: &str = r#"{"name":"one","lights":["010","111","010"]}
{"name":"two","lights":[1,2],"colours":3,"matrix":[[1,0],[1,1]]}
"#;

#[test]
fn counts_shortfalls_and_refusals() {
    let mut session = Session::new();
    session.write("pack.jsonl", PACK);
    let first = r#"{"plan":["000","010","000"]}"#;
    for (line, input) in [
        ("solve lights pack.jsonl --each --json --count-plans", ""),
        ("check lights pack.jsonl - --each", &format!("{first}\n{{\"plan\":[0,0]}}")),
        ("check lights pack.jsonl - --each", first),
        ("check lights pack.jsonl - --each", &format!("[{first},{{\"plan\":[1,1]}},{first}]")),
        ("check lights pack.jsonl - --each", &format!("[{first}, {{\"plan\":7}}]")),
        ("check lights pack.jsonl - --each", &format!("[{first} {first}]")),
        ("gen lights --size 2 --presses 1..2 --count 5 --json", ""),
        ("gen lights --size 3 --presses 1..4 --count 20 --unique --wrap --json", ""),
        ("solve lights --each", &PACK[1..]),
        ("solve lights", r#"{"lights":[0,0,1],"buttons":[[0,0,1],[1,1,0]]}"#),
        ("solve lights", "mat = [[0,0],[0,1]]"),
    ] {
        session.run(line, input);
    }
    session.snapshot("packs");
}

#[test]
fn plans_are_checked_however_they_were_saved() {
    let session = Session::new();
    session.write("pack.jsonl", PACK);
    let plans = session.stdout("solve lights pack.jsonl --each --json", "");
    let values: Vec<serde_json::Value> =
        plans.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for saved in [
        plans.replace('\n', "\r\n"),
        serde_json::to_string(&values).unwrap(),
        serde_json::to_string_pretty(&values).unwrap(),
        format!("The plans:\n\n```json\n{plans}```\n"),
    ] {
        assert_eq!(session.stdout("check lights pack.jsonl - --each", &saved), "1\n2\n", "{saved}");
    }
}

#[test]
fn an_open_pipe_gets_each_answer_as_its_level_arrives() {
    let session = Session::new();
    let mut command = session.command("solve lights --each");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut levels = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (level, answer) in PACK.lines().zip(["1", "2"]) {
        writeln!(levels, "{level}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    writeln!(levels, r#"{{"lights":["7"]}}"#).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_time_limit_ends_a_pack_and_a_survey_with_a_note() {
    let session = Session::new();
    for line in [
        "gen lights --size 10 --colours 3 --press lines --presses 40..60 --count 100000 --json",
        "survey lights --size 4 --colours 3 --json",
    ] {
        let output = session.output(&format!("{line} --time-limit 1ms"), "");
        assert_eq!(output.status.code(), Some(3), "{output:?}");
        assert!(output.stderr.starts_with(b"note: "), "{output:?}");
    }
}

#[test]
fn verbose_names_the_method_and_leaves_the_answer_alone() {
    let session = Session::new();
    let board = session.stdout("gen lights --size 5 --colours 3", "");
    let output = session.output("solve lights --colours 3 --verbose", &board);
    assert_eq!(output.stdout, session.stdout("solve lights --colours 3", &board).as_bytes());
    assert!(String::from_utf8_lossy(&output.stderr).contains("walk"), "{output:?}");
}
