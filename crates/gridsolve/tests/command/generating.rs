use crate::session::Session;

#[test]
fn seeded_bytes_and_refusals() {
    let mut session = Session::new();
    session.write("target.txt", "1_1\n111");
    for line in [
        "atelier --size 1 --picks 1 --seed 3",
        "crosses --size 5x9 --family interlocking --judge hackerrank",
        "lights --size 4 --family unsolvable",
        "lights --size 5 --presses 15",
        "lights --judge 14939 --family scrambled",
        "lights --size 3x6 --holes 20 --wrap --press square --lit @",
        "lights --target target.txt",
        "lights --size 5 --presses 16",
        "lights --size 3 --family unsolvable",
        "lights --size 4 --judge 14939",
        "crosses --family dark",
        "crosses --judge 14927",
        "crosses --size 0",
        "atelier --size 3x3",
    ] {
        session.run(&format!("gen {line}"), "");
    }
    session.snapshot("gen");
}

#[test]
fn a_board_needs_the_presses_asked_for() {
    let session = Session::new();
    for (size, presses, rules) in [
        ("4", 7, ""),
        ("5", 0, ""),
        ("19", 130, ""),
        ("6", 9, "--wrap"),
        ("7", 12, "--press lines"),
    ] {
        let board =
            session.stdout(&format!("gen lights --size {size} --presses {presses} {rules}"), "");
        assert_eq!(
            session.stdout(&format!("solve lights {rules}"), &board),
            format!("{presses}\n")
        );
    }
}

#[test]
fn a_test_set_has_the_right_answers() {
    let session = Session::new();
    for (puzzle, options, ending) in [
        ("crosses", "", "out"),
        ("lights", "--size 7 --format kattis", "ans"),
        ("atelier", "--size 3", "out"),
    ] {
        session.stdout(&format!("gen {puzzle} --count 13 --out {puzzle} {options}"), "");
        let files = session.files(puzzle);
        assert_eq!(files.len(), 26);
        for name in files.iter().filter_map(|name| name.strip_suffix(".in")) {
            let answer = session
                .stdout(&format!("solve {puzzle} {puzzle}/{name}.in --method exhaustive"), "");
            assert_eq!(session.read(&format!("{puzzle}/{name}.{ending}")), answer);
        }
    }
}

#[test]
fn the_tests_of_a_set_all_differ() {
    let session = Session::new();
    session.stdout("gen lights --judge 14939 --count 30 --out .", "");
    let inputs = session.files(".").into_iter().filter(|name| name.ends_with(".in"));
    assert_eq!(
        inputs.map(|name| session.read(&name)).collect::<std::collections::HashSet<_>>().len(),
        30
    );
    let repeated = session.output("gen lights --size 2 --family dark --count 2", "");
    assert_eq!(repeated.stdout, b"2\n0 0\n0 0\n");
    assert!(String::from_utf8_lossy(&repeated.stderr).contains("gave only 1"));
}
