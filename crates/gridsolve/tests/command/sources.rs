//! Source files and classes, and the ways in which programs take input and give answers.
//!
//! Only Rust is built here, since the tests need nothing but cargo. `.ci/judging` tries the others.

use std::fs;

use serde_json::Value;

use crate::session::Session;
use crate::stressing::with_script;

/// Needs 64 MiB of stack, and then lets the command answer.
const DEEP: &str = r#"
fn deep(left: u32) -> u8 {
    let frame = std::hint::black_box([1u8; 1 << 16]);
    if left == 0 { 0 } else { deep(left - 1) & frame[7] }
}
fn main() {
    deep(if cfg!(ONLINE_JUDGE) && std::fs::exists("flag").unwrap() { 1000 } else { 0 });
    std::process::Command::new(GRIDSOLVE).args(["solve", "poj1753"]).status().unwrap();
}"#;

fn verdict(session: &Session, line: &str) -> String {
    let report: Value = serde_json::from_slice(&session.output(line, "").stdout).unwrap();
    report["verdict"].as_str().unwrap().into()
}

#[test]
fn a_class_gets_a_line_and_a_row_each() {
    let session = Session::new();
    let right = DEEP.replace("GRIDSOLVE", &format!("{:?}", env!("CARGO_BIN_EXE_gridsolve")));
    fs::create_dir(session.path("in a folder")).unwrap();
    session.write("in a folder/-right.rs", &right);
    session.write("=broken, \"one\".rs", "fn main() { oops }");
    session.write(".hidden.rs", "");
    session.write("notes.txt", "");
    let mut command = session.command("judge poj1753 --json --csv marks.csv");
    let output = command.args(["=broken, \"one\".rs", "in a folder"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let reports: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert!(reports[0]["compiler"].as_str().unwrap().contains("oops"));
    assert_eq!(reports[1]["program"], "in a folder/-right.rs");
    let table = session.read("marks.csv");
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(rows[0], "program,verdict,passed,tests,first_failed,seconds,peak_bytes");
    assert!(rows[1].starts_with(r#""./=broken, ""one"".rs",compile-error,0,"#), "{table}");
    assert!(rows[2].starts_with("in a folder/-right.rs,passed,") && rows.len() == 3, "{table}");

    session.write("deep.rs", right.replace("\"flag\"", "\".\""));
    assert_eq!(verdict(&session, "stress poj1753 deep.rs --json --cases 2"), "passed");
    assert_eq!(
        verdict(&session, "stress poj1753 deep.rs --json --memory-limit 20MiB --shrink-budget 0"),
        "memory-limit"
    );
    let missing = session.command("judge poj1753 deep.rs").env("PATH", "").output().unwrap();
    assert_eq!(missing.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&missing.stderr).contains("needs `rustc`"));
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
