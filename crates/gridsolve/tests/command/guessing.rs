//! What could only be guessed is refused: inputs with two meanings, and verdicts without a proof.

use serde_json::Value;

use crate::session::Session;

fn assert_fails(session: &Session, line: &str, input: &str, code: i32, words: &str) {
    let output = session.output(line, input);
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(code) && said.contains(words), "{line} {input}: {said}");
}

#[test]
fn an_input_with_two_meanings_is_refused() {
    let session = Session::new();
    let rows = "[[1,0,0],[1,1,0],[0,1,1]]";
    for (puzzle, input, remedy) in [
        ("counters", &*format!(r#"{{"target":[3,2,1],"buttons":{rows}}}"#), "`matrix`"),
        ("lights", &format!(r#"{{"lights":[1,0,1],"buttons":{rows}}}"#), "`matrix`"),
        ("lights", "colours: 3\n010\n111\n010", "`colours` as an option"),
        ("lights", "wrap = true\n010\n111\n010", "`wrap` as an option"),
        ("lights", "oOo\nOOO\noOo", "--lit"),
        ("lights", "010\n111\n010\n\n110\n011", "--each"),
        ("lights", "[[0,1,0],[1,1,x],\n[0,1,0]]", "line 1"),
    ] {
        assert_fails(&session, &format!("solve {puzzle}"), input, 2, remedy);
    }
    let meant = format!(r#"{{"target":[3,2,1],"matrix":{rows}}}"#);
    assert_eq!(session.stdout("solve counters", &meant), "4\n");
    for input in ["No 10\n010\n111\n010", "[\n  [0, 1, 0],\n  [1, 1, 1],\n  [0, 1, 0],\n]"] {
        assert_eq!(session.stdout("solve lights", input), "1\n");
    }
}

#[test]
fn what_gen_writes_is_read_again() {
    let session = Session::new();
    for size in ["1x1", "2x2", "3x4"] {
        let machines = session.stdout(&format!("gen counters --size {size} --count 9 --json"), "");
        assert_eq!(session.stdout("solve counters --each", &machines).lines().count(), 9);
    }
    session.stdout("gen counters --count 3 --out d", "");
    for name in session.files("d").iter().filter_map(|name| name.strip_suffix(".in")) {
        let answer = session.stdout(&format!("solve counters d/{name}.in"), "");
        assert_eq!(answer, session.read(&format!("d/{name}.out")));
    }
}

#[test]
fn a_count_keeps_the_default_family_and_size() {
    let session = Session::new();
    let levels = session.stdout("gen lights --size 5 --count 50 --json", "");
    let answers = session.stdout("solve lights --each", &levels);
    assert_eq!(answers.lines().filter(|&answer| answer != "-1").count(), 50);

    let inputs = session.stdout("gen atelier --count 5", "");
    assert_eq!(inputs.lines().filter(|&line| line == "10").count(), 5);

    let boards = session.stdout("gen lights --size 3 --count 512 --json", "");
    assert_eq!(boards.lines().collect::<std::collections::HashSet<_>>().len(), 512);

    let pack = session.stdout("gen lights --size 3 --count 8 --presses 0..3 --unique --json", "");
    assert!(session.stdout("solve lights --each", &pack).lines().all(|answer| answer != "0"));
}

#[test]
fn no_verdict_rests_on_an_unproven_search() {
    let session = Session::new();
    session.write("in", session.stdout("gen counters --size 60x110", ""));
    let found = session.output("solve counters in --effort 20ms", "");
    let answer = String::from_utf8(found.stdout).unwrap();
    assert_fails(
        &session,
        "check aoc2025-10-2 in --output - --effort 20ms",
        &answer,
        3,
        "--effort",
    );
    assert_fails(
        &session,
        "gen counters --size 60x110 --count 1 --out d --effort 20ms",
        "",
        3,
        "--effort",
    );
}

#[test]
fn check_verifies_the_fields_that_need_no_search() {
    let session = Session::new();
    session.write("in", "11111\n".repeat(5));
    let result: Value = session.stdout("solve lights in --json", "").parse().unwrap();
    session.stdout("check lights in -", &result.to_string());
    for (field, wrong) in [("nullity", 3), ("answer", 14), ("bound", 16)] {
        let mut claim = result.clone();
        claim[field] = wrong.into();
        assert_fails(&session, "check lights in -", &claim.to_string(), 1, "");
    }
}

#[test]
fn a_time_limit_on_a_long_file_keeps_the_answers_so_far() {
    let session = Session::new();
    let boards = 2_000_000;
    session.write("in", "[[1]]\n".repeat(boards));
    let output = session.output("solve lights in --each --time-limit 50ms", "");
    assert_eq!(output.status.code(), Some(3));
    assert!(output.stdout.len() < 2 * boards && output.stdout.chunks(2).all(|line| line == b"1\n"));
}
