//! Costs and limits, and many boards on one wiring.

use crate::session::Session;

const WIRED: &str = r#"{"lights":[1,1],"buttons":[[0,1],[0],[1]],"costs":[5,1,1]}"#;

#[test]
fn results_pictures_and_refusals() {
    let mut session = Session::new();
    let grid = r#"{"lights":["11_","011"],"costs":[[1,20000,0],[1,1,3]],"limits":[[null,1,0],[0,null,null]]}"#;
    let over = r#"{"lights":[1],"colours":3,"buttons":[[0]],"limits":[1]}"#;
    for level in [WIRED, grid, over, r#"{"lights":["11"],"limits":[[0,0]]}"#] {
        session.write("level", level);
        session.run("solve lights level --show --count-plans", "");
        let result = session.stdout("solve lights level --json", "");
        session.run("check lights level -", &result);
    }
    session.run("check lights level -", r#"{"plan":["10"]}"#);
    session.write("level", WIRED);
    session.run("check lights level -", r#"{"plan":[1,0,0],"answer":5,"presses":5}"#);
    session.run("check lights level -", r#"{"plan":null}"#);
    session.run("survey lights --like level", "");
    session.run("gen lights --like level --presses 1..2", "");
    for fields in [
        r#""costs":[[1,0]]"#,
        r#""costs":[[1,1.5]]"#,
        r#""costs":[[1,null]]"#,
        r#""costs":[[1,1,1]]"#,
        r#""limits":[1]"#,
        r#""limits":[[-1,0]]"#,
    ] {
        session.run("solve lights", &format!(r#"{{"lights":["11"],{fields}}}"#));
    }
    session.snapshot("prices");
}

#[test]
fn boards_take_their_rules_from_a_level() {
    let mut session = Session::new();
    session.write("wired", WIRED);
    session.write("grid", r#"{"lights":["00","0_"],"colours":3,"target":"uniform"}"#);
    session.write("torus", r#"{"lights":["000","000"],"wrap":true}"#);
    for (like, input) in [
        ("wired --each", "11\n0 1\n\n[1, 0]\n0,0\n"),
        ("wired --each", "11\n101\n"),
        ("wired --each", "11\n1?\n"),
        ("wired --json", r#"{"lights":[1,0],"name":"left"}"#),
        ("wired", WIRED),
        ("grid --each", "12\n0_\n\n11\n1_\n"),
        ("grid", "12\n00\n"),
        ("torus", "111\n100\n"),
        ("torus", "11\n10\n"),
    ] {
        session.run(&format!("solve lights --like {like}"), input);
    }
    session.snapshot("like");
}

#[test]
fn many_lines_are_solved_in_order_and_checked() {
    let session = Session::new();
    session.write("wired", WIRED);
    session.write("boards", "11\n01\n00\n".repeat(20_000));
    let results = session.stdout("solve lights boards --like wired --each --json", "");
    let scores = session.stdout("check lights boards - --like wired --each", &results);
    assert!(scores == "2\n1\n0\n".repeat(20_000));
}
