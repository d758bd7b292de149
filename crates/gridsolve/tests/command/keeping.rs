//! A user's files outlast `--force`, a run that is stopped, and a sheet that is not finished.

use crate::session::Session;

fn contents(session: &Session, folder: &str) -> Vec<(String, String)> {
    let read = |name: String| (session.read(&format!("{folder}/{name}")), name);
    session.files(folder).into_iter().map(read).collect()
}

/// What a run said that must fail and leave the folder `d` as it was.
fn refusal(session: &Session, line: &str) -> String {
    let before = contents(session, "d");
    let output = session.output(line, "");
    assert!(!output.status.success(), "{line}");
    assert_eq!(contents(session, "d"), before, "{line}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn force_replaces_only_what_gen_wrote() {
    let session = Session::new();
    session.stdout("gen crosses --count 3 --out d", "");
    assert!(refusal(&session, "gen crosses --count 2 --out d").contains("--force"));

    session.write("d/101-random.in", "mine");
    session.stdout("gen crosses --count 2 --seed 1 --out d --force", "");
    assert_eq!(session.read("d/101-random.in"), "mine");
    assert_eq!(session.files("d").len(), 5);

    let written = session.files("d").remove(0);
    session.write(&format!("d/{written}"), "edited");
    assert!(refusal(&session, "gen crosses --count 2 --out d --force").contains(&written));
}

#[test]
fn force_spares_a_file_that_only_has_the_name_of_a_test() {
    let session = Session::new();
    session.stdout("gen crosses --count 1 --out other", "");
    let name = session.files("other").remove(0);
    std::fs::create_dir(session.path("d")).unwrap();
    session.write(&format!("d/{name}"), "mine");
    assert!(refusal(&session, "gen crosses --count 1 --out d --force").contains(&name));
}

#[test]
fn force_spares_an_edited_package() {
    let session = Session::new();
    let line = "gen 17085 --out d --format package --count 2 --force";
    session.stdout(line, "");
    session.stdout(line, "");
    session.write("d/problem.yaml", "name: Mine");
    assert_eq!(session.output(line, "").status.code(), Some(2));
    assert_eq!(session.read("d/problem.yaml"), "name: Mine");
}

#[test]
fn a_stopped_run_leaves_the_old_set() {
    let session = Session::new();
    session.stdout("gen lights --count 6 --out d", "");
    refusal(&session, "gen lights --size 61 --count 99999 --out d --force --time-limit 200ms");
}

#[cfg(unix)]
#[test]
fn a_sheet_is_written_whole_or_not_at_all() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let session = Session::new();
    session.write("broken.rs", "fn main() { oops }");
    session.write("slow.rs", "fn main() { std::thread::sleep(std::time::Duration::MAX) }");
    let line = "judge poj1753 broken.rs slow.rs --time-limit 10s --csv";
    let unwritable = session.output(&format!("{line} nowhere/marks.csv"), "");
    assert_eq!((unwritable.status.code(), unwritable.stdout.len()), (Some(2), 0));

    session.write("marks.csv", "complete");
    let mut command = session.command(&format!("{line} marks.csv"));
    let mut judging = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut rows = BufReader::new(judging.stdout.take().unwrap()).lines();
    assert!(rows.any(|row| row.unwrap().contains("broken.rs")));
    std::process::Command::new("kill").args(["-INT", &judging.id().to_string()]).status().unwrap();
    assert!(!judging.wait().unwrap().success());
    assert_eq!(session.read("marks.csv"), "complete");
}
