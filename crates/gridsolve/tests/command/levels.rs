//! More colours, hexagons, wirings, packs and surveys.

use crate::session::Session;

const CUBES: &str = r#"{"lights":[3,0,2,1,2],"colours":4,"buttons":[[0,2],[0,1,2],[0,2,4],[2,3,4],[2,4]],"target":"uniform"}"#;

#[test]
fn a_target_of_one_cell_stands_for_all() {
    let session = Session::new();
    for (options, board, colour, whole) in [
        ("", "111\n101\n111", "1", "111\n111\n111"),
        ("--wrap", "_10\n101\n11_", "1", "_11\n111\n11_"),
        ("", "110\n101\n111", "0", "000\n000\n000"),
        ("--colours 3", "12\n0_", "2", "22\n2_"),
        ("--colours 6 --hex", " 4 4\n4 4 5\n 5 5", "1", " 1 1\n1 1 1\n 1 1"),
    ] {
        session.write("one.txt", colour);
        session.write("whole.txt", whole);
        let solved = |target| {
            session.stdout(&format!("solve lights --json --target {target} {options}"), board)
        };
        assert_eq!(solved("one.txt"), solved("whole.txt"), "{board}");
    }
    let made = session.stdout("gen lights --size 5 --json --target one.txt", "");
    assert!(made.contains(r#""target":["11111","11111","11111","11111","11111"]"#), "{made}");
}

#[test]
fn plans_pictures_and_refusals() {
    let mut session = Session::new();
    session.write("cubes.json", CUBES);
    session.write("target.txt", "1 2\n_ 1\n_ _");
    for (line, input) in [
        ("solve lights --colours 3 --json --show", "21\n0_"),
        ("solve lights --colors 4 --json --show", "10"),
        ("solve lights --colours 12 --json --target target.txt", "3 x 2\n11 0\n_ 3\n_ _"),
        ("solve lights --colours 3 --json --target target.txt", "00\n_0\n__"),
        ("solve lights --colours 6 --hex --json --show", " 4 4\n4 4 5\n 5 5"),
        ("solve lights --uniform --json", "0011\n0111\n1111\n1111"),
        ("solve lights --uniform --json", "1000\n0000\n0000\n0000"),
        ("solve lights cubes.json --json --show", ""),
        ("solve lights --json", "Level 1\n[[0,1,0],\n [1,1,1],\n [0,1,0]]"),
        ("solve lights --json --colours 3", "[[2,2],[2,0]]"),
        ("solve lights --each", "11\n10\n\nSecond\n1 0 0\n\n111\n111"),
        ("solve crosses --each --json", "##\n\n2 1\n#\n.\n"),
        (
            "solve lights --each",
            &format!("{CUBES}\n{{\n \"lights\": [\"1\"]\n}} {{\"lights\":[\"2\"]}}"),
        ),
        ("solve lights", &format!("{CUBES}\n{CUBES}")),
        ("solve lights", "12\n01"),
        ("solve lights --colours 3", "2 2\n0 1\n1 0"),
        ("solve lights cubes.json --wrap", ""),
        ("solve lights --hex --wrap", "1"),
        ("solve lights", "{\"lights\":[\"1\"],\n \"colour\":3}"),
        ("check lights cubes.json -", r#"{"plan":[0,0,0,0,0]}"#),
        ("check lights cubes.json -", r#"{"plan":[0,0]}"#),
        ("check lights cubes.json -", r#"{"plan":null,"certificate":[1,1,1,1,0]}"#),
        ("check lights target.txt - --colours 3", r#"{"plan":[[0,0],[1,0],[0,0]]}"#),
        ("gen lights --hex --size 2 --colours 6", ""),
        ("gen lights --size 2x3 --colours 11 --holes 20 --json", ""),
        ("gen lights --like cubes.json --presses 1..3", ""),
        ("gen lights --size 4 --presses 1..2 --count 20 --json", ""),
        ("gen crosses --json", ""),
        ("survey lights --size 4", ""),
        ("survey lights --size 2x3 --colours 6 --json", ""),
        ("survey lights --like cubes.json --json", ""),
        ("survey lights --size 6 --json", ""),
        ("survey crosses", ""),
    ] {
        session.run(line, input);
    }
    session.stdout("solve lights --colours 3 --hex --svg plan.svg", "22\n222\n22");
    session.show_file("plan.svg");
    session.snapshot("levels");
}

#[test]
fn every_plan_and_certificate_passes_check() {
    let session = Session::new();
    for rules in [
        "--colours 4 --size 4",
        "--colours 6 --hex --size 3 --holes 10",
        "--uniform --size 4",
        "--colours 12 --wrap --size 3 --uniform",
    ] {
        for family in ["solvable", "random"] {
            session.write(
                "level.json",
                session.stdout(&format!("gen lights --json --family {family} {rules}"), ""),
            );
            let plan = session.stdout("solve lights level.json --json", "");
            assert_eq!(
                session.stdout("check lights level.json -", &plan),
                session.stdout("solve lights level.json", "")
            );
        }
    }
}

#[test]
fn a_pack_on_ones_own_shape_rises_through_its_range() {
    let session = Session::new();
    session.write("shape.txt", "_000_\n00000\n00_00\n00000\n_000_");
    let pack = session
        .stdout("gen lights --like shape.txt --colours 3 --presses 3..12 --count 50 --json", "");
    let expected: String = (0..50).map(|at| format!("{}\n", 3 + at / 5)).collect();
    assert_eq!(session.stdout("solve lights --each", &pack), expected);
}

/// Each `console` block of the manual is a command and what it prints.
#[test]
#[cfg(unix)]
fn the_manuals_recipes_print_what_it_says() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/games.md");
    let page = std::fs::read_to_string(path).unwrap();
    let session = Session::new();
    let mut count = 0;
    for block in page.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next()) {
        for recipe in block.split("$ ").skip(1) {
            let lines = recipe.split_inclusive('\n');
            let length = recipe.len()
                - lines
                    .skip_while(|line| line.ends_with("|\n") || line.ends_with("\\\n"))
                    .skip(1)
                    .map(str::len)
                    .sum::<usize>();
            let script = format!("gridsolve() {{ \"$0\" \"$@\"; }}\n{}", &recipe[..length]);
            let mut shell = std::process::Command::new("sh");
            let output = shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_gridsolve")])
                .current_dir(session.path("."))
                .output()
                .unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout), recipe[length..], "{output:?}");
            count += 1;
        }
    }
    assert!(count >= 8);
}

#[test]
fn many_boards_may_be_one_array_and_numbers_may_be_floats() {
    let session = Session::new();
    session.write(
        "like.json",
        r#"{"lights":[0,0.0],"matrix":[[true,false],[0,1.0]],"costs":[2e0,5.0]}"#,
    );
    for boards in [
        "[[1,0],[1.0,1]]",
        "[\"10\",\n\"11\"]",
        "Mine\n```\n[[true,false],[true,true]]\n```",
        ",a,b\n0,1,0\n1,1,1",
    ] {
        assert_eq!(
            session.stdout("solve lights --like like.json --each", boards),
            "2\n7\n",
            "{boards}"
        );
    }
    let fraction = session.output("solve lights", r#"{"lights":[[1]],"costs":[[0.5]]}"#);
    assert!(String::from_utf8_lossy(&fraction.stderr).contains("scale all by one factor"));
}
