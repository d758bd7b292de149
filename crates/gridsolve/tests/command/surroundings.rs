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
        (
            r#"yes 1_11111111111111111111111111111111111111111111111111111111111111111 | "$0" solve lights"#,
            "4,194,304 cells",
        ),
        (
            r#"(echo 3000; yes $(printf %03000d 0)) | "$0" solve lights --wrap"#,
            "line 2, column 1: a board with holes",
        ),
        (r#"sleep 2 | "$0" solve lights --time-limit 0s"#, "still being read"),
        (
            r#""$0" gen lights --size 2000 | (ulimit -v 150000; "$0" solve lights --wrap --any)"#,
            "out of memory",
        ),
        (r#"ulimit -v 100000; "$0" gen crosses --size 32768"#, "out of memory"),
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

#[test]
fn writing_harms_nothing_that_is_there() {
    let session = Session::new();
    session.write("board.txt", "1");
    let script = r#"set -e
        echo old > log; "$0" solve lights board.txt --svg /dev/stdout >> log
        echo old > other; "$0" solve lights board.txt --svg /dev/fd/3 3>> other
        echo old > private; chmod 600 private; ln -s private link; ln -s made dangling
        "$0" solve lights board.txt --svg link; "$0" solve lights board.txt --svg dangling
        test -L link -a -L dangling -a "$(stat -c %a private)" = 600
        ln board.txt same; ! "$0" solve lights --svg same < board.txt"#;
    assert_eq!(
        shell(&session, script),
        (Some(0), "error: cannot write same: it is an input of this command\n".into())
    );
    for (name, opening) in
        [("log", "old\n1\n<svg"), ("other", "old\n<svg"), ("private", "<svg"), ("made", "<svg")]
    {
        assert!(session.read(name).starts_with(opening), "{name}");
    }
    assert_eq!(session.read("board.txt"), "1");
}

#[test]
fn a_signal_leaves_no_file_behind_unless_it_is_ignored() {
    let session = Session::new();
    let until_staged = r#"until test -n "$(ls -A d)"; do sleep 0.01; done"#;
    for signal in ["INT", "TERM", "USR1"].into_iter().chain(crate::session::hangup()) {
        let script = format!(
            r#"mkdir -p d; "$0" gen lights --size 61 --count 99999 --out d & {until_staged}; kill -{signal} $!; wait $!"#
        );
        assert_eq!(
            shell(&session, &script),
            (Some(2), "error: interrupted, so nothing was written\n".into())
        );
        assert_eq!(session.files("d"), [""; 0]);
    }
    let script = format!(
        r#"trap '' HUP; "$0" gen lights --size 39 --count 300 --out d & {until_staged}; kill -HUP $!; wait $!"#
    );
    assert_eq!((shell(&session, &script).0, session.files("d").len()), (Some(0), 600));
}

#[test]
fn the_minimiser_keeps_to_its_memory() {
    let script = r#""$0" gen lights --size 2x65534 --family all-lit |
        (ulimit -v 65536; "$0" solve lights --press square --memory 20MiB --effort 100ms --threads 1)"#;
    let (code, errors) = shell(&Session::new(), script);
    assert!(matches!(code, Some(0 | 3)), "{errors}");
}

#[test]
fn a_search_goes_on_without_the_threads_that_the_system_refuses() {
    let session = Session::new();
    session.write("board.txt", session.stdout("gen lights --size 39 --family all-lit", ""));
    let output = session
        .command("solve lights board.txt")
        .env("RUST_MIN_STACK", (1u64 << 60).to_string())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"561\n"[..]));
}

#[test]
fn a_level_past_the_limits_is_refused_in_little_memory() {
    let session = Session::new();
    let buttons = "[0],".repeat(3_000_000);
    session.write("in", format!(r#"{{"target":[1],"buttons":[{buttons}[0]]}}"#));
    let (code, said) = shell(&session, r#"ulimit -v 200000; "$0" solve counters in --threads 1"#);
    assert!(code == Some(2) && said.contains("128"), "{said}");

    let meta = "0,".repeat(6_000_000);
    session.write("in", format!(r#"{{"lights":["1"],"meta":[{meta}0]}}"#));
    let script = r#"ulimit -v 200000; "$0" solve lights in --threads 1"#;
    assert_eq!(shell(&session, script), (Some(0), String::new()));
}
