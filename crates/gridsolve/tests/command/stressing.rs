//! `cargo xtask mutants` holds `stress` against wrong solutions; these are programs that misbehave.

use std::process::Command;

use crate::session::Session;

pub fn with_script(script: &str) -> Session {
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
fn a_signal_ends_the_program_too() {
    for signal in ["INT", "TERM", "USR1", "ALRM"].into_iter().chain(crate::session::hangup()) {
        let session = with_script(&format!(
            "trap '' INT TERM; echo $$ > pid; kill -{signal} $PPID; exec sleep 600"
        ));
        let output = session.output("stress lights --time-limit 1h -- sh program.sh", "");
        assert_eq!(output.status.code(), Some(130), "{signal}");
        assert!(!is_running(session.read("pid").trim()));
    }
}

#[test]
fn right_programs_of_any_habit_pass() {
    let hackerrank = "echo debugging; GRIDSOLVE solve lights > \"$OUTPUT_PATH\"";
    for script in [
        hackerrank,
        "test -f /dev/stdin && GRIDSOLVE solve lights",
        ": > \"$OUTPUT_PATH\"; GRIDSOLVE solve lights",
    ] {
        assert_eq!(verdict(&with_script(script), "--cases 4")["verdict"], "passed", "{script}");
    }
}

#[test]
fn a_report_says_what_is_wrong() {
    for script in [
        "echo Answer: $(GRIDSOLVE solve lights)",
        "echo $(GRIDSOLVE solve lights).0",
        "echo start; GRIDSOLVE solve lights",
    ] {
        let report = verdict(&with_script(script), "--shrink-budget 0s");
        assert!(report["reason"].as_str().unwrap().contains("not in the judge's form"), "{script}");
    }
    assert!(verdict(&with_script("echo 77"), "--shrink-budget 0s")["reason"].is_null());
    let crash = verdict(&with_script("echo boom >&2; exit 7"), "");
    assert_eq!(
        (&crash["status"], &crash["stderr"], &crash["judge"]),
        (&7.into(), &"boom".into(), &"14927".into())
    );
}

#[test]
fn a_slow_program_is_told_which_sizes_it_has_passed() {
    let session = with_script(
        "cat > input; test $(head -n 1 input) -le 4 || sleep 600; GRIDSOLVE solve lights input",
    );
    let output = session.output("stress lights --time-limit 2s -- sh program.sh", "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("--max-size 3 keeps"), "{output:?}");
    assert_eq!(verdict(&session, "--max-size 4 --cases 30")["verdict"], "passed");
}

#[test]
fn a_program_that_cannot_start_gets_what_to_type() {
    let mut session = Session::new();
    ["prog", "l.py", "a.cpp"].into_iter().for_each(|name| session.write(name, "not executable"));
    ["prog", "./prog", "l.py", "./l.py", "a.cpp"]
        .into_iter()
        .for_each(|name| session.run(&format!("stress lights -- {name}"), ""));
    let output = session.command("judge 15898 --").arg("python3 l.py").output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("as in `-- python3 l.py`"),
        "{output:?}"
    );
    session.snapshot("cannot-start");
}
