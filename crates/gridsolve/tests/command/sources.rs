//! Source files, and the ways in which programs take input and give answers.
//!
//! Only Rust is built here, since the tests need nothing but cargo. `.ci/judging` tries the others.

use serde_json::Value;

use crate::session::Session;
use crate::stressing::with_script;

/// Solves poj3185.
pub const BOWLS: &str = r#"
pub fn solve() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let flips = |first: u32| {
        let (mut before, mut own, mut count) = (0, first, 0);
        for bowl in input.split_whitespace() {
            count += own;
            (before, own) = (own, u32::from(bowl == "1") ^ before ^ own);
        }
        if own == 0 { count } else { 99 }
    };
    println!("{}", flips(0).min(flips(1)));
}"#;

/// A right program for poj3185 that first does something else.
pub fn bowls_after(statements: &str) -> String {
    format!("fn main() {{ {statements}; solve(); }}\n{BOWLS}")
}

fn verdict(session: &Session, line: &str) -> String {
    let report: Value = serde_json::from_slice(&session.output(line, "").stdout).unwrap();
    report["verdict"].as_str().unwrap().into()
}

#[test]
fn a_deep_program_with_comments_in_any_encoding_passes() {
    let session = Session::new();
    let deep = "fn deep(left: u32) -> u8 {
            let frame = std::hint::black_box([1u8; 1 << 16]);
            if left == 0 { 0 } else { deep(left - 1) & frame[7] }
        }
        assert!(cfg!(ONLINE_JUDGE) && !cfg!(BOJ));
        deep(1000)";
    session.write(
        "deep.rs",
        [bowls_after(deep).as_bytes(), b"// \xc0\xfc\xb1\xb8 \xe9t\xe9"].concat(),
    );
    assert_eq!(verdict(&session, "stress poj3185 deep.rs --json --cases 2"), "passed");
    #[cfg(target_os = "linux")]
    assert_eq!(
        verdict(&session, "stress poj3185 deep.rs --json --memory-limit 20MiB --shrink-budget 0"),
        "memory-limit"
    );
    let missing = session.command("judge poj3185 deep.rs").env("PATH", "").output().unwrap();
    assert_eq!(missing.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&missing.stderr).contains("needs `rustc`"));
}

#[test]
fn day_10_is_offered_wherever_programs_look_for_it() {
    let session = Session::new();
    let program = r#"
        fn main() {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            let beside = std::env::current_exe().unwrap().with_file_name("input.txt");
            for path in [std::env::args().nth(1).unwrap().into(), "input.txt".into(), beside] {
                assert_eq!(std::fs::read_to_string::<std::path::PathBuf>(path).unwrap(), input);
            }
            assert_eq!(include_str!("input.txt"), input);
            println!("Part 1: {} (0.1 ms)\nPart 2: 0", input.lines().map(fewest).sum::<u32>());
        }

        fn fewest(line: &str) -> u32 {
            let goal: u32 = line.match_indices('#').map(|(at, _)| 1 << (at - 1)).sum();
            let mask = |word: &str| word.bytes().filter(u8::is_ascii_digit).map(|light| 1 << (light - b'0')).sum();
            let buttons: Vec<u32> = line.split(' ').filter(|word| word.starts_with('(')).map(mask).collect();
            let lit = |set: u32| (0..buttons.len()).fold(0, |lit, at| lit ^ buttons[at] * (set >> at & 1));
            (0..1 << buttons.len()).filter(|&set| lit(set) == goal).map(u32::count_ones).min().unwrap()
        }"#;
    session.write("day.rs", program);
    assert_eq!(
        verdict(&session, "stress aoc2025-10 day.rs --json --cases 2 --answer-after 1:"),
        "passed"
    );
}

#[test]
fn the_answer_is_picked_from_a_longer_output() {
    for (script, options, expected) in [
        ("echo 99; echo $a; echo", "--answer-line 2", "passed"),
        ("echo 99; echo $a; echo", "--answer-line -1", "passed"),
        ("echo 99; echo $a", "--answer-line 1", "wrong-answer"),
        ("echo $a", "--answer-line -2", "wrong-answer"),
        ("echo sum: 99; echo sum: $a", "--answer-line 2 --answer-after sum:", "passed"),
        ("echo sum: $a, in 2 ms", "--answer-after sum:", "passed"),
        ("echo sum: $a.5", "--answer-after sum:", "wrong-answer"),
        ("echo sum: $a,000", "--answer-after sum:", "wrong-answer"),
    ] {
        let session = with_script(&format!("a=$(GRIDSOLVE solve poj3185); {script}"));
        let line =
            format!("stress poj3185 --json --cases 2 --shrink-budget 0 {options} -- sh program.sh");
        assert_eq!(verdict(&session, &line), expected, "{script} {options}");
    }
    let both = with_script("echo 99; GRIDSOLVE solve poj3185")
        .output("judge poj3185 -- sh program.sh", "");
    assert!(String::from_utf8_lossy(&both.stderr).contains("--answer-line"));
}

#[test]
fn the_time_limit_counts_the_processor() {
    let run = |script, limit| {
        let line = format!("stress poj3185 --cases 1 --time-limit {limit} -- sh program.sh");
        String::from_utf8(with_script(script).output(&line, "").stdout).unwrap()
    };
    assert!(run("sleep 1.1; GRIDSOLVE solve poj3185", "1s").starts_with("passed"));
    assert!(run("sleep 600", "100ms").contains("still waiting after 300ms"));
    #[cfg(target_os = "linux")]
    assert!(run("(while :; do :; done) & wait", "100ms").contains("computed for over 100ms"));
}

#[test]
fn files_and_labels() {
    let run = |session, options| {
        verdict(session, &format!("stress poj1753 --json --cases 3 {options} -- sh program.sh"))
    };
    let session = with_script("GRIDSOLVE solve poj1753 flip.in > flip.out; echo done");
    assert_eq!(run(&session, "--files flip.in,flip.out"), "passed");
    assert_eq!(run(&session, "--files flip.in,other.out --shrink-budget 0"), "wrong-answer");
    assert!(!session.path("flip.out").exists());
    let session = with_script("GRIDSOLVE solve poj1753 src/day/flip.in > out/flip");
    assert_eq!(run(&session, "--files src/day/flip.in,out/flip"), "passed");
    let session = with_script("echo Part 1: $(GRIDSOLVE solve poj1753); echo Part 1: 99");
    assert_eq!(run(&session, "--answer-after 1:"), "passed");
    let silent = with_script("true").output("judge poj1753 -- sh program.sh", "");
    assert!(String::from_utf8_lossy(&silent.stderr).contains("--files"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_runaway_is_ended_for_its_memory() {
    let session = with_script("(head -c 200000000 /dev/zero; sleep 600) | tail");
    assert_eq!(
        verdict(
            &session,
            "stress poj1753 --json --memory-limit 50MiB --shrink-budget 0 -- sh program.sh"
        ),
        "memory-limit"
    );
}

#[test]
fn outputs_and_folders() {
    let mut session = Session::new();
    session.write("in", "++++\n+---\n+---\n+---");
    for output in ["1\n1 1", "1\n1 2", "Answer: 1 1 1"] {
        session.run("check poj2965 in --output -", output);
    }
    session.run("check lights in --output -", "1");
    session.run("gen poj1753 --out set --format package", "");
    session.stdout("gen poj1753 --out set --count 3 --format kattis", "");
    session.write("set/001-mine.in", "");
    session.run("gen poj1753 --out set --count 1 --force", "");
    assert_eq!(session.files("set"), ["001-mine.in", "001-solvable.in", "001-solvable.out"]);
    session.snapshot("checker");
}

#[test]
fn a_package_has_a_secret_test_and_what_domjudge_reads() {
    let session = Session::new();
    for judge in ["15898", "17085", "14927", "14939"] {
        session.stdout(&format!("gen {judge} --out {judge} --format package --count 1"), "");
        assert_eq!(session.files(&format!("{judge}/data/secret")).len(), 2);
        assert_eq!(session.read(&format!("{judge}/domjudge-problem.ini")), "timelimit = 3\n");
        let statement = session.read(&format!("{judge}/problem.txt"));
        assert!(
            statement.contains("\nInput\n") && !statement.contains(['\\', '$', '{']),
            "{statement}"
        );
    }
}
