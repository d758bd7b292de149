use crate::session::Session;

fn with_inputs() -> Session {
    let session = Session::new();
    session.write("kiln.txt", session.stdout("gen atelier --size 4", ""));
    session.write("crosses.txt", "5 7\n.#...#.\n#######\n.######\n.#..###\n.....#.\n");
    session.write("lights.txt", "111\n111\n111\n");
    session.write("holes.txt", "1_0\n011\n");
    session.write("target.txt", "1_1\n111\n");
    session
}

#[test]
fn help() {
    let mut session = Session::new();
    for topic in ["", "solve", "check", "gen", "survey", "judge", "stress", "completions"] {
        session.run(&format!("{topic} --help"), "");
    }
    assert_eq!(
        session.stdout("--version", ""),
        format!("gridsolve {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(session.stdout("completions bash", "").contains("--time-limit"));
    session.snapshot("help");
}

#[test]
fn plans() {
    let mut session = with_inputs();
    session.run("solve atelier kiln.txt", "");
    session.run("solve atelier kiln.txt --json", "");
    session.run("solve atelier kiln.txt --json --picks 1 --weights 1,0,0,100", "");
    session.run("solve crosses crosses.txt --json", "");
    session.run("solve crosses --json", "2 2\nGB\nBB");
    session.run("solve lights lights.txt --json --method exhaustive --threads 2", "");
    session.run("solve lights - --json", "10");
    session.run("solve lights --json", "1\n1");
    session.run("solve lights --json --lit #", "Level 1\n#.\n..");
    session.run("solve lights --json --any", "1111\n1111\n1111\n1111");
    session.run("solve lights lights.txt --json --wrap --press -1,0:0,0:0,1", "");
    session.run("solve lights holes.txt --json --press lines --target target.txt", "");
    session.snapshot("plans");
}

#[test]
fn pictures() {
    let mut session = with_inputs();
    session.run("solve atelier kiln.txt --show", "");
    session.run("solve crosses crosses.txt --show", "");
    session.run("solve lights holes.txt --target target.txt --show", "");
    session.run("solve lights --show --json", "10");
    session.write("wide.txt", session.stdout("gen crosses --size 7x120 --family open", ""));
    session.run("solve crosses wide.txt --show", "");
    session.write("long.txt", session.stdout("gen lights --size 2x300 --presses 2", ""));
    session.run("solve lights long.txt --show", "");
    session.snapshot("pictures");
}

#[test]
fn svg_pictures() {
    for (name, line, input) in [
        ("atelier", "atelier kiln.txt --picks 1", ""),
        ("crosses", "crosses", ".#.#\n####\n.#.."),
        ("lights", "lights holes.txt", ""),
        ("certificate", "lights", "10"),
    ] {
        let mut session = with_inputs();
        session.run(&format!("solve {line} --svg plan.svg"), input);
        session.show_file("plan.svg");
        session.snapshot(&format!("svg-{name}"));
    }
}

#[test]
fn colour_is_only_an_extra() {
    let session = with_inputs();
    let draw = |variables: &[&str]| {
        let mut command = session.command("solve lights lights.txt --show");
        command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap().stdout
    };
    let plain = draw(&[]);
    let coloured = draw(&["CLICOLOR_FORCE"]);
    assert!(!plain.contains(&0x1b) && coloured.contains(&0x1b));
    assert_eq!(draw(&["CLICOLOR_FORCE", "NO_COLOR"]), plain);
}

#[test]
fn messages() {
    let mut session = with_inputs();
    for (line, input) in [
        ("atelier", "3\n1 2 10 4"),
        ("atelier", "3\n1 2 3"),
        ("atelier", "3\n1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 4\nR G B P"),
        ("atelier", "3\n1 2 3 4"),
        ("atelier", "2"),
        ("atelier", "10001"),
        ("atelier kiln.txt --picks 6", ""),
        ("atelier kiln.txt --weights 1,2,3,101", ""),
        ("atelier kiln.txt --wrap", ""),
        ("crosses", "2 2\n##\n#"),
        ("crosses", "##\n#G"),
        ("crosses", "40000 40000"),
        ("lights", "1 0\n\u{3000}1 한"),
        ("lights", "#.\n.O"),
        ("lights lights.txt --press 0,0:0,0", ""),
        ("lights lights.txt --press 0,0:up", ""),
        ("lights lights.txt --target holes.txt", ""),
        ("lights --target holes.txt", "111\n111"),
        ("lights --target -", "1"),
        ("lights --lit # --target lights.txt", "###\n#..\n..."),
        ("lights", "Level 3\nInput: 111\n111\n111"),
        ("lights", "bw\nwb"),
        ("crosses", "##\n##\n\n##\n##"),
        ("lights lights.txt --memory 200", ""),
        ("lights lights.txt --time-limit 1M", ""),
        ("lights lights.txt --time-limit 18446744073709551615s1000ms", ""),
        ("lights lights.txt --svg lights.txt", ""),
        ("lights lights.txt --svg plan.png", ""),
        ("lights --method exhaustive --wrap", "11111\n11111\n11111\n11111\n11111"),
    ] {
        session.run(&format!("solve {line}"), input);
    }
    session.snapshot("messages");
}

#[test]
fn a_stopped_search_gives_a_legal_plan_a_bound_and_exit_code_3() {
    let session = Session::new();
    for (puzzle, making, solving, rules) in [
        ("lights", "--size 79", "--time-limit 50ms", ""),
        ("lights", "--size 159", "--effort 10ms", ""),
        ("lights", "--size 79", "--effort 10ms --memory 1KiB", ""),
        ("lights", "--size 24", "--time-limit 0s --method exhaustive", ""),
        ("atelier", "--size 1000", "--time-limit 50ms", "--picks 5"),
        ("atelier", "--size 100", "--time-limit 0s --method exhaustive", ""),
        ("crosses", "--size 200 --family open", "--time-limit 0s", ""),
    ] {
        session.write("board.txt", session.stdout(&format!("gen {puzzle} {making}"), ""));
        let solved =
            session.output(&format!("solve {puzzle} board.txt --json {solving} {rules}"), "");
        let plan = String::from_utf8(solved.stdout).unwrap();
        let json: serde_json::Value = serde_json::from_str(&plan).unwrap();
        let checked = session.stdout(&format!("check {puzzle} board.txt - {rules}"), &plan);
        assert_eq!(checked.trim(), json["answer"].to_string());
        assert_eq!(
            (solved.status.code(), &json["optimal"]),
            (Some(3), &false.into()),
            "{puzzle} {solving}"
        );
        assert_eq!(json["bound"].as_i64() < json["answer"].as_i64(), puzzle == "lights");
        let errors = String::from_utf8(solved.stderr).unwrap();
        assert!(errors.trim().ends_with(&json["bound"].to_string()), "{errors}");
        assert_eq!(errors.contains("out of reach"), solving.contains("--effort"), "{errors}");
    }
}

#[test]
fn an_answer_is_the_same_however_the_board_is_written() {
    let session = Session::new();
    for (options, text, answer) in [
        ("lights --lit x", "xx---/x----", "1"),
        ("lights --lit T", "FFFF/FFFF/TTTT/TFFT", "-1"),
        ("lights --lit Y", "NNN/NYN/NNN", "5"),
        ("lights --lit O", "3/oOo/OOO/oOo", "1"),
        ("lights --lit ⬜\u{fe0f}", &"⬜\u{fe0f}⬜\u{fe0f}⬜\u{fe0f}/".repeat(3), "5"),
        ("crosses", "Two crosses/===========/```/#.#/```", "1"),
        (
            "atelier --picks 1",
            &format!(
                "```/\"1\"/{}{}```",
                "\"1\",\"1\",\"1\",\"-1\"/".repeat(4),
                "|R|R|R|R|/".repeat(4)
            ),
            "84",
        ),
    ] {
        assert_eq!(
            session.stdout(&format!("solve {options}"), &text.replace('/', "\n")).trim(),
            answer,
            "{text}"
        );
    }
}
