//! Pipes that close, disks that fill, little memory, and Ctrl-C.

use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use crate::session::Session;

/// Runs a script in which `$0` is the command.
fn shell(session: &Session, script: &str) -> (Option<i32>, String) {
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_gridsolve")]).current_dir(session.path("."));
    let Output { status, stderr, .. } = command.output().unwrap();
    (status.code(), String::from_utf8(stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let session = Session::new();
    session.write("board.txt", "1");
    for line in [
        "gen crosses --size 2000",
        "solve lights board.txt --json --show",
        "completions zsh",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = session.command(line).stdout(writer).output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"),
            "{output:?}"
        );
    }
}

#[test]
fn a_failed_write_is_an_error_and_leaves_nothing_partial() {
    let session = Session::new();
    session.write("board.txt", session.stdout("gen lights", ""));
    session.write("old.svg", "old");
    for script in [
        r#""$0" solve lights board.txt > /dev/full"#,
        r#""$0" solve lights board.txt --svg missing/new.svg"#,
        r#"ulimit -f 1; "$0" solve lights board.txt --svg old.svg"#,
        r#"ulimit -f 1; "$0" gen atelier --count 20 --out ."#,
    ] {
        let (code, errors) = shell(&session, script);
        assert!(code == Some(2) && errors.starts_with("error: cannot write"), "{script}: {errors}");
        assert_eq!(session.files("."), ["board.txt", "old.svg"]);
        assert_eq!(session.read("old.svg"), "old");
    }
}

#[test]
fn hostile_input_is_refused_in_little_memory() {
    let session = Session::new();
    std::fs::File::create(session.path("huge.txt")).unwrap().set_len((4 << 30) + 1).unwrap();
    for (script, cause) in [
        (r#"echo 32768 32768 | "$0" solve lights"#, "expected row 1 of 32768"),
        (r#"echo 10000 | "$0" solve atelier"#, "ingredient 1 of 10000"),
        (r#""$0" solve crosses /dev/zero"#, "limit of 1 MiB"),
        (r#""$0" solve crosses huge.txt"#, "limit of 4 GiB"),
        (r#"echo 1 | "$0" check lights - /dev/zero"#, "longer than the limit"),
    ] {
        let (code, errors) = shell(&session, &format!("ulimit -v 524288; {script}"));
        assert!(code == Some(2) && errors.contains(cause), "{script}: {errors}");
    }
}

#[test]
fn ctrl_c_keeps_the_best_plan() {
    let session = Session::new();
    session.write("board.txt", session.stdout("gen lights --size 159", ""));
    let mut command = session.command("solve lights board.txt --json --effort 10min");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().contains("out of reach"));
    assert_eq!(shell(&session, &format!("kill -INT {}", child.id())).0, Some(0));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    session.stdout("check lights board.txt -", &String::from_utf8(output.stdout).unwrap());
}
