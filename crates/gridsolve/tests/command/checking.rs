use crate::session::Session;

/// The plans here are written out, so that they also stand for plans saved by earlier releases.
#[test]
fn verdicts() {
    let mut session = Session::new();
    let ingredient = "1 2 3 4\n".repeat(4) + &"R B G Y\n".repeat(4);
    session.write("kiln.txt", format!("2\n{ingredient}{ingredient}"));
    session.write("crosses.txt", ".#.#\n####\n.#..");
    session.write("lights.txt", "111\n111\n111");
    session.write("stuck.txt", "10");
    let steps = |second: &str| {
        format!(r#"{{"plan":[{{"ingredient":0,"turns":1,"row":0,"col":1}},{{{second}}}]}}"#)
    };
    for plan in [
        steps(r#""ingredient":1,"turns":0,"row":1,"col":1"#),
        steps(r#""ingredient":0,"turns":0,"row":1,"col":1"#),
        steps(r#""ingredient":2,"turns":0,"row":1,"col":1"#),
        steps(r#""ingredient":1,"turns":0,"row":2,"col":1"#),
        steps(r#""ingredient":1,"turns":4,"row":1,"col":1"#),
        steps(r#""ingredient":1,"turns":0,"row":-1,"col":1"#),
        steps(r#""ingredient":1"#),
        r#"{"plan":[]}"#.into(),
    ] {
        session.run("check atelier kiln.txt - --picks 2", &plan);
    }
    for plan in [
        r#"{"puzzle":"crosses","answer":5,"optimal":true,"bound":5,"plan":[{"row":1,"col":1,"size":1},{"row":0,"col":3,"size":0}]}"#,
        r#"{"answer":9,"plan":[{"row":1,"col":1,"size":1},{"row":0,"col":3,"size":0}]}"#,
        r#"{"plan":[{"row":1,"col":1,"size":1},{"row":1,"col":2,"size":0}]}"#,
        r#"{"plan":[{"row":1,"col":2,"size":1},{"row":0,"col":3,"size":0}]}"#,
        r#"{"plan":[{"row":0,"col":3,"size":18446744073709551615},{"row":1,"col":1,"size":0}]}"#,
        r#"{"plan":[{"row":1,"col":1,"size":1}]}"#,
        r#"{"plan":null}"#,
        r#"{"puzzle":"lights","plan":["1"]}"#,
    ] {
        session.run("check crosses crosses.txt -", plan);
    }
    for plan in [
        r#"{"puzzle":"lights","answer":5,"optimal":true,"bound":5,"nullity":0,"plan":["101","010","101"]}"#,
        r#"{"optimal":true,"bound":4,"plan":["101","010","101"]}"#,
        r#"{"plan":["101","010","100"]}"#,
        r#"{"plan":["10","01"]}"#,
        "{\"plan\":[\n  \"101\",\n  \"01\",\n  \"101\"]}",
        r#"{"plan":["1x1"]}"#,
        r#"{"plan":null,"certificate":["100","000","000"]}"#,
        r#"{"answer":5}"#,
        "5",
    ] {
        session.run("check lights lights.txt -", plan);
    }
    for plan in [
        r#"{"puzzle":"lights","answer":-1,"optimal":true,"bound":-1,"nullity":1,"plan":null,"certificate":["11"]}"#,
        r#"{"plan":null,"certificate":["00"]}"#,
        r#"{"plan":null}"#,
    ] {
        session.run("check lights stuck.txt - --show", plan);
    }
    session.snapshot("check");
}
