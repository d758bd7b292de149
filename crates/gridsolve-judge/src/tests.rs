use std::collections::{BTreeSet, HashSet};

use gridsolve_kit::judge::{Class, Judge, Solved, Test};
use gridsolve_kit::{Lights, Options, Parsed, Puzzle, Report, Rng, Task, entries, run};

use crate::diagnosis::Diagnosis;
use crate::{Problem, assess};

#[derive(Clone, Copy)]
enum Check {
    Sequence,
    Set,
    Damage,
    Mistakes,
}

impl Task for Check {
    type Output = ();

    fn run<P: Puzzle>(self) {
        for judge in P::JUDGES.iter().filter(|judge| judge.about.has_tests) {
            let judge = &Problem::of(judge).unwrap();
            match self {
                Self::Sequence => check_sequence(judge),
                Self::Set => check_set(judge),
                Self::Damage => check_damage(judge),
                Self::Mistakes => check_mistakes(judge),
            }
        }
    }
}

fn check_valid<P: Puzzle>(judge: &Problem<P>, test: &Test<P>) {
    let read = judge.read(judge.write(test).as_bytes()).unwrap().into_value();
    assert!(
        read.cases.iter().map(|case| &case.puzzle).eq(test.cases.iter().map(|case| &case.puzzle))
    );
    let solved = judge.model_plans(test, &Options::new()).unwrap();
    assert!(solved.iter().all(|solved| solved.report.is_optimal()), "{}", judge.about.name);
    let answer = judge.answer(&solved);
    assert_eq!(assess(judge, &solved, &answer.replace('\n', " \r\n")), Ok(()));
    assert!(assess(judge, &solved, &format!("{answer}0")).is_err());
}

fn check_sequence<P: Puzzle>(judge: &Problem<P>) {
    let tests: Vec<_> = (0..100).map(|number| judge.cases(9, None).nth(number)).collect();
    tests.iter().for_each(|test| check_valid(judge, test));
    let families = judge.form.families().len();
    let slots: Vec<_> =
        (0..7 * families as u64).map(|number| judge.cases(9, None).slot(number)).collect();
    for class in [Class::Smallest, Class::Small, Class::Any, Class::Special, Class::Largest] {
        assert!(
            (0..families).all(|family| slots.contains(&(family, class))),
            "{}",
            judge.about.name
        );
    }
    let sizes: Vec<usize> = tests.iter().map(|test| judge.size(test)).collect();
    assert_eq!(
        sizes[0]..=sizes.iter().copied().max().unwrap(),
        judge.sizes,
        "{}",
        judge.about.name
    );
    let kinds: BTreeSet<_> = tests.iter().map(|test| test.kind).collect();
    let missing: Vec<_> =
        judge.form.families().iter().filter(|&family| !kinds.contains(family)).collect();
    assert!(
        missing.iter().all(|family| ["unsolvable", "dark"].contains(family)),
        "{} {missing:?}",
        judge.about.name
    );
    assert!(missing.is_empty() || judge.about.name != P::JUDGES[0].about.name);
    assert!(
        (0..40).all(|number| judge.size(&judge.cases(1, Some(4)).nth(number))
            <= 4.max(*judge.sizes.start()))
    );
}

fn check_set<P: Puzzle>(judge: &Problem<P>) {
    let tests = judge.test_set(0);
    let name = judge.about.name;
    tests.iter().for_each(|test| check_valid(judge, test));
    assert!((40..=60).contains(&tests.len()), "{name} has {}", tests.len());
    assert_eq!(
        tests.iter().map(|test| judge.write(test)).collect::<HashSet<_>>().len(),
        tests.len()
    );
    assert_eq!(judge.size(&tests[0]), *judge.sizes.start());
    let largest = tests.iter().filter(|test| judge.size(test) == *judge.sizes.end()).count();
    let is_huge = largest * tests[tests.len() - 1].cells() >= super::set::LARGEST_CELLS;
    assert!(3 * largest >= tests.len() || is_huge, "{name} has {largest} of {}", tests.len());
    let counts: BTreeSet<_> = tests.iter().map(|test| test.cases.len()).collect();
    assert!(counts.contains(&1) && counts.contains(&judge.most_cases()), "{name}");
}

/// A program that follows a wrong method is told that method's mistake, unless it is right here.
fn check_mistakes<P: Puzzle>(judge: &Problem<P>) {
    let name = judge.about.name;
    let diagnosis = Diagnosis::new(judge);
    for method in judge.catalogue.wrong_methods {
        let Some(mistake) = method.mistake.filter(|mistake| mistake.judges.contains(&name)) else {
            continue;
        };
        let run = |(test, mut reports): (Test<P>, Vec<Report<P::Plan>>)| {
            let answer = method.answer(&test.cases[0].puzzle).unwrap();
            let output = answer.to_string();
            let solved = [Solved::new(1, &test.cases[0], reports.remove(0))];
            diagnosis.evidence(&test, Some(&output), assess(judge, &solved, &output).is_ok())
        };
        let evidence: Vec<_> = judge.solved_set(0).into_iter().filter_map(run).collect();
        // Every board of 10×10 has exactly one solution.
        let is_harmless = (name, mistake.name) == ("14939", "first-solution");
        assert_eq!(diagnosis.mistake(&evidence), (!is_harmless).then_some(mistake), "{name}");
    }
}

/// Whatever still reads is a valid test, and an error has a place.
fn check_damage<P: Puzzle>(judge: &Problem<P>) {
    let mut rng = Rng::new(3);
    for number in 0..150 {
        let mut text = judge.write(&judge.cases(2, Some(6)).nth(number % 8)).into_bytes();
        let at = rng.below(text.len());
        text.splice(
            at..at + rng.below(2),
            [rng.pick(b"019 \n-#Owb(,[\xff")].into_iter().take(rng.below(2)),
        );
        match judge.read(&text[..]) {
            Ok(read) => {
                let read = read.into_value();
                let again = judge.read(judge.write(&read).as_bytes()).map(Parsed::into_value);
                assert_eq!(again.ok(), Some(read), "{}", String::from_utf8_lossy(&text));
            }
            Err(error) => assert!((1..=text.len() as u64 + 1).contains(&error.line())),
        }
    }
}

#[test]
fn the_first_hundred_are_valid_and_cover_every_family_and_both_extreme_sizes() {
    entries().iter().for_each(|entry| run(entry.name, Check::Sequence).unwrap());
}

#[test]
fn a_test_set_is_valid_different_and_large_for_a_third() {
    entries().iter().for_each(|entry| run(entry.name, Check::Set).unwrap());
}

#[test]
#[ignore = "the plain searches take a while"]
fn the_tests_tell_every_known_mistake_from_the_others() {
    entries().iter().for_each(|entry| run(entry.name, Check::Mistakes).unwrap());
}

#[test]
fn day_10_keeps_to_what_real_inputs_hold() {
    fn check<P: Puzzle>(name: &str) {
        let judge = Problem::of(Judge::<P>::named(Some(name)).unwrap()).unwrap();
        let mut tests = judge.test_set(0);
        assert!(tests.iter().filter(|test| (150..=200).contains(&test.cases.len())).count() >= 5);
        let mut shrunk = tests[tests.len() - 1].clone();
        let mut keep = |tried: &Test<P>| {
            tests.push(tried.clone());
            Ok::<_, ()>(true)
        };
        judge.shrink(&mut shrunk, 0, &mut keep).unwrap();
        assert_eq!((shrunk.cases.len(), judge.size(&shrunk)), (1, 4));
        for line in tests.iter().map(|test| judge.write(test)).collect::<String>().lines() {
            let words: Vec<&str> = line.split(' ').collect();
            let lights = words[0].len() - 2;
            let buttons = &words[1..words.len() - 1];
            assert!(lights >= 4 && words[0].contains('#') && buttons.len() <= lights + 3, "{line}");
            assert_eq!(buttons.iter().collect::<HashSet<_>>().len(), buttons.len(), "{line}");
        }
    }
    check::<Lights>("aoc2025-10");
    check::<gridsolve_counters::Machine>("aoc2025-10-2");

    let five_free =
        "[#...] (0,1) (1,2) (2,3) (0,3) (0,2) (1,3) (0,1,2) (1,2,3) (0,2,3) {111,120,130,100}";
    let judge = Judge::<gridsolve_counters::Machine>::named(None).unwrap();
    assert!(!judge.allows(&judge.read(five_free.as_bytes()).unwrap().into_value().cases[0].puzzle));
}

#[test]
fn damaged_input_is_valid_or_refused() {
    entries().iter().for_each(|entry| run(entry.name, Check::Damage).unwrap());
}

#[test]
fn a_slip_of_format_is_named_only_when_it_is_certain() {
    let why = |name, input: &str, output| {
        let judge = Judge::<Lights>::named(Some(name)).unwrap();
        let test = judge.read(input.as_bytes()).unwrap().into_value();
        assess(judge, &judge.model_plans(&test, &Options::new()).unwrap(), output)
            .unwrap_err()
            .unwrap_or_default()
    };
    let is_slip = |name, input, output| why(name, input, output).starts_with("the answer is there");
    assert!(is_slip("14927", "2\n1 1\n1 1", "Answer: 4"));
    assert!(is_slip("14927", "2\n1 1\n1 1", "4.0"));
    assert!(!is_slip("14927", "2\n1 1\n1 1", "error 0 1 2 3 4 5"));
    assert!(is_slip("poj3279", "1 2\n1 1", "01"));
    assert!(!is_slip("hdu5755", "1\n2 2\n2 1\n0 2", "1\n2 1"));

    let row = "1 5\n1 1 0 0 0";
    assert!(why("poj3279", row, "0 0 0 0 0").starts_with("the plan fails: "));
    assert!(why("poj3279", row, "0 1 0 1 1").starts_with("the plan is longer than the shortest: "));
    assert!(why("poj3279", "1 2\n1 1", "1 0").starts_with("the plan only loses the tie: "));
}
