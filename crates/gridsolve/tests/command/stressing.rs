//! `cargo xtask mutants` holds `stress` against wrong solutions; these are programs that misbehave.

use std::process::Command;

use crate::session::Session;

fn with_script(script: &str) -> Session {
    let session = Session::new();
    session.write(
        "program.sh",
        script.replace("GRIDSOLVE", concat!("'", env!("CARGO_BIN_EXE_gridsolve"), "'")),
    );
    session
}

fn verdict(session: &Session, options: &str) -> serde_json::Value {
    let output = session.output(&format!("stress lights --json {options} -- sh program.sh"), "");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some((report["verdict"] != "passed").into()));
    report
}

fn is_running(pid: &str) -> bool {
    Command::new("sh").args(["-c", "kill -0 $0", pid]).output().unwrap().status.success()
}

#[test]
fn reports() {
    let mut session = with_script("printf ' %s\\r\\n\\n' $(GRIDSOLVE solve $1)");
    session.run("stress crosses --judge hackerrank --cases 20 -- sh program.sh crosses", "");
    session
        .run("stress lights --judge 14939 --cases 5 --seed 4 --json -- sh program.sh lights", "");
    session.run("stress crosses -- echo 1", "");
    session.show_file("counterexample-crosses-1.in");
    session.show_file("counterexample-crosses-1.out");
    session.run("stress crosses --json -- echo \"$HOME\";", "");
    session.write("crash.sh", "printf '\\033[2Jboom' >&2; exit 7");
    session.run("stress lights -- sh crash.sh", "");
    session.run("stress atelier --json -- echo 0", "");
    session.snapshot("stress");
}

#[test]
fn a_program_that_cannot_start_is_a_usage_error() {
    let output = Session::new().output("stress lights -- ./missing", "");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: cannot run ./missing"));
}

#[test]
fn hanging_flooding_and_dying_are_verdicts() {
    assert_eq!(verdict(&with_script("sleep 600"), "--time-limit 50ms")["verdict"], "time-limit");
    assert_eq!(verdict(&with_script("yes >&2"), "--time-limit 50ms")["verdict"], "time-limit");
    assert_eq!(verdict(&with_script("yes"), "")["verdict"], "output-limit");
    assert_eq!(verdict(&with_script("kill -KILL $$"), "")["verdict"], "runtime-error");
}

#[test]
#[cfg(target_os = "linux")]
fn no_descendant_outlives_the_run() {
    let session = with_script(
        "sleep 600 & echo $! >> pids
         setsid sh -c 'sleep 600 & echo $$ $! >> pids; touch ready; wait' &
         until rm ready; do sleep 0.01; done
         GRIDSOLVE solve lights",
    );
    assert_eq!(verdict(&session, "--cases 3")["verdict"], "passed");
    let pids = session.read("pids");
    assert_eq!(pids.split_whitespace().map(is_running).collect::<Vec<_>>(), [false; 9]);
}

#[test]
fn ctrl_c_ends_the_program_too() {
    let session = with_script("trap '' INT TERM; echo $$ > pid; kill -INT $PPID; exec sleep 600");
    let output = session.output("stress lights --time-limit 1h -- sh program.sh", "");
    assert_eq!(output.status.code(), Some(130));
    assert!(!is_running(session.read("pid").trim()));
}
