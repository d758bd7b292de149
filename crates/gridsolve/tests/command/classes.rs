//! A folder of programs: a row for each, and the files that `judge` writes.

use std::os::unix::fs::symlink;

use crate::session::Session;
use crate::sources::{BOWLS, bowls_after};

#[test]
fn every_submission_gets_a_row_and_a_report() {
    let session = Session::new();
    session.write("class/-ann.rs", bowls_after(""));
    session.write("class/bo/main.rs", "mod bowls; fn main() { bowls::solve() }");
    session.write("class/bo/bowls.rs", BOWLS);
    session.write("class/cy.rs", "#[path = \"-ann.rs\"] mod ann; fn main() { ann::solve() }");
    session.write("class/di.rs", "fn main() { println!(\"0\") }");
    for name in ["ed.swift", "fay.cpp.txt", "gus/Main.class", "hal.go", ".hidden.rs", "README.md"] {
        session.write(&format!("class/{name}"), "");
    }
    symlink("-ann.rs", session.path("class/ida.rs")).unwrap();
    symlink("nowhere", session.path("class/jo")).unwrap();
    session.write("=kim, \"one\".cs", "");
    // A shim without a compiler behind it.
    session.write("bin/go", "#!/bin/sh\necho no version is set; exit 1");
    std::process::Command::new("chmod").arg("+x").arg(session.path("bin/go")).status().unwrap();
    let path = format!("{}:{}", session.path("bin").display(), std::env::var("PATH").unwrap());

    let mut command = session.command("judge poj3185 --csv marks.csv --report class/reports class");
    command.args((!cfg!(target_os = "linux")).then_some("--unconfined"));
    let output = command.arg("=kim, \"one\".cs").env("PATH", path).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    let table = session.read("marks.csv");
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(rows[0], "program,verdict,passed,tests,first_failed,seconds,peak_bytes,reason");
    let expected = [
        ("class/bo/main.rs,passed", ","),
        ("class/cy.rs,compile-error", ","),
        ("class/di.rs,wrong-answer", ","),
        ("class/ed.swift,not-judged", "no source file"),
        ("class/fay.cpp.txt,not-judged", "ends in .txt"),
        ("class/ida.rs,not-judged", "a link"),
        ("class/jo,not-judged", "a link"),
        ("class/gus,not-judged", "in this folder"),
        (r#""./=kim, ""one"".cs",not-judged"#, "no source file"),
        ("class/-ann.rs,passed", ","),
        ("class/hal.go,not-judged", "no version is set"),
    ];
    assert_eq!(rows.len(), 1 + expected.len(), "{table}");
    for (row, (opening, reason)) in rows[1..].iter().zip(expected) {
        assert!(row.starts_with(opening) && row.contains(reason), "{table}");
    }

    assert_eq!(session.files("class/reports").len(), expected.len());
    let report = |name| session.read(&format!("class/reports/class_{name}.report.txt"));
    assert!(report("bo_main.rs").contains("built with bowls.rs"));
    assert!(report("cy.rs").contains("couldn't read"));
    assert!(
        ["input:\n", "expected: ", "got:      0", "stress poj3185 --test"]
            .iter()
            .all(|part| report("di.rs").contains(part))
    );
}

#[test]
fn only_failed_tests_are_printed_unless_verbose() {
    let session = crate::stressing::with_script("GRIDSOLVE solve poj3185");
    let lines = |options| {
        session
            .stdout(&format!("judge poj3185 {options} -- sh program.sh"), "")
            .trim()
            .lines()
            .count()
    };
    assert_eq!(lines(""), 1);
    assert!(lines("--verbose") > 40);
}

#[test]
fn a_students_own_files_may_use_each_other() {
    let session = Session::new();
    // A comment, and a program that is a module too.
    session.write("class/ann/start.rs", "mod bowls; fn main() { bowls::solve() }");
    session.write("class/ann/bowls.rs", bowls_after(""));
    session.write("class/ann/unused.rs", "// main() does not call this.");
    // Classmates in one folder of the class.
    session.write("class/group/bo.rs", bowls_after(""));
    session.write("class/group/cy.rs", "mod bo; fn main() { bo::solve() }");
    session.write("class/group/di.rs", "fn main() {}");
    let reports = session.reports("judge poj3185 class --unconfined");
    let rows =
        reports.iter().map(|row| format!("{} {}", row["program"], row["verdict"]).replace('"', ""));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [
            "class/ann/start.rs passed",
            "class/group/cy.rs compile-error",
            "class/group/di.rs wrong-answer",
            "class/group/bo.rs passed"
        ]
    );
    assert!(reports[1]["reason"].as_str().unwrap().contains("may not use class/group/bo.rs"));
}

#[test]
fn a_puzzling_verdict_has_its_cause() {
    for (script, cause) in [
        ("echo total: $(GRIDSOLVE solve poj3185) >&2", "on standard error"),
        ("echo debug 77; GRIDSOLVE solve poj3185", "other lines"),
        ("cat >in; [ $(wc -l <in) = 0 ] && GRIDSOLVE solve poj3185 in", "newline"),
        ("sleep 600", "were not run"),
    ] {
        let session = crate::stressing::with_script(script);
        let limit = if script.starts_with("sleep") { "--time-limit 20ms" } else { "" };
        session.output(&format!("judge poj3185 --csv marks.csv {limit} -- sh program.sh"), "");
        assert!(session.read("marks.csv").contains(cause), "{}", session.read("marks.csv"));
    }
}
