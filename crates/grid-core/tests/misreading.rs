//! Nothing that could be part of a board is dropped or bent.

use grid_core::text::Lines;
use grid_core::{BitGrid, ReadError, ReadErrorKind, Rng, Size, Symbols};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LIGHTS: Symbols = Symbols::new(("lit", "1O*"), ("unlit", "0#X.")).hole('_');

fn symbols(lit: &str) -> Symbols<'static> {
    lit.chars().next().map_or(LIGHTS, |lit| LIGHTS.only_on(lit))
}

/// `/` is a line break.
fn read(text: &str, lit: &str) -> Result<(String, Vec<String>), ReadError> {
    let parsed = symbols(lit).read(text.replace('/', "\n").as_bytes())?;
    let notes = parsed.notes().to_vec();
    Ok((parsed.into_value().on.to_string().trim().replace('\n', "/"), notes))
}

#[test]
fn these_are_read() {
    for (text, lit, expected) in [
        ("xx---/x----", "x", "11000/10000"),
        ("-----/x--xx", "x", "00000/10011"),
        ("FFFF/FFFF/TTTT/TFFT", "T", "0000/0000/1111/1001"),
        ("NNN/NYN/NNN", "Y", "000/010/000"),
        ("Level 7/NNN/NYN", "Y", "000/010"),
        ("\"1\",\"0\"/\"0\",\"1\"", "", "10/01"),
        ("\"Level\",\"\"/\"2\",\"\"/\"1\";\"0\"/\"\",\"\"/\"0\";\"1\"", "", "10/01"),
        ("```/111/111/111/```", "", "111/111/111"),
        ("Look:/```text/3/#.#/.#./###/```", "#", "101/010/111"),
        ("```/###/###/```", "#", "111/111"),
        ("| 1 | 0 |/|---|---|/| 0 | 1 |", "", "10/01"),
        ("|1|0|/|-|-|/|0|1|", "", "10/01"),
        ("|   |   |/|---|:-:|/| x | - |/| - | - |", "x", "10/00"),
        ("|   |   |/|---|---|/| 1 | 1 |/| 1 | 1 |", "", "11/11"),
        ("| A | B |/|---|---|/| 1 | 0 |", "", "10"),
        ("+---+---+/| # | . |/+---+---+/| . | # |/+---+---+", "#", "10/01"),
        ("┌─┬─┐/│#│#│/├─┼─┤/│#│#│/└─┴─┘", "#", "11/11"),
        ("#|#|#/#|#|#", "#", "111/111"),
        ("|-|/-||", "|", "101/011"),
        ("Title/=====/11111/11111", "", "11111/11111"),
        ("Title/=====/#.#.#/#####", "#", "10101/11111"),
        ("=======/Level 1/=======/101/010", "", "101/010"),
        ("Level 12/--------/x-x/---", "x", "101/000"),
        ("Level 1//---/x-x", "x", "000/101"),
        ("Board/10101/01010", "", "10101/01010"),
        ("Box/OXO/XOX", "", "101/010"),
        ("Level 1/1 0/0 1", "", "10/01"),
        ("Sample Input 1/1 0 1/0 1 0", "", "101/010"),
        ("col0,col1/1,0", "", "10"),
        ("Level 10/101/010", "", "101/010"),
        ("Day 10/101/010", "", "101/010"),
        ("No 10/101/010", "", "101/010"),
        ("No 10/1011/0100", "", "1011/0100"),
        ("[Level 1]/101/010", "", "101/010"),
        ("Saved 2021-10-11 at noon, v2/1011001/0100110", "", "1011001/0100110"),
        ("Level 1/1/0/1", "", "1/0/1"),
        ("Input: 11/2/10/01", "", "10/01"),
        ("#7/2/10/01", "", "10/01"),
        ("TRUE,FALSE/false,True", "", "10/01"),
        ("1.0,0.0/0.,1e0", "", "10/01"),
        ("1.0/0.0", "", "1/0"),
        ("1./.1", "", "10/01"),
        ("1.1/...", "", "101/000"),
        ("0.0/000", "0", "101/111"),
        ("c0,c1/1.0,0.0", "", "10"),
        (",0,1/0,1,1/1,0,1", "", "11/01"),
        ("\ta\tb/row0\t1\t1/row1\t1\t1", "", "11/11"),
        ("\"\",\"V1\",\"V2\"/\"1\",1,0/\"2\",0,0", "", "10/00"),
        ("|   | 0 | 1 |/|--:|--:|--:|/| 0 | 1 | 0 |/| 1 | 0 | 1 |", "", "10/01"),
        ("\t0\t1/\t1\t0", "", "01/10"),
        ("3/oOo/OOO/oOo", "O", "010/111/010"),
        ("oO/o.", "O", "11/10"),
        ("⬜\u{fe0f}⬜\u{fe0f}/⬜\u{fe0f}⬛\u{fe0f}", "⬜", "11/10"),
        ("111/111", "0", "000/000"),
        ("1,0/,/0,1", "", "10/01"),
        ("10//01//11", "", "10/01/11"),
        ("4 2/10/01//11/00", "", "10/01/11/00"),
        ("/    111/    111/    ", "", "111/111"),
    ] {
        let read = read(text, lit).map(|read| read.0).map_err(|error| error.to_string());
        assert_eq!(read.as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn these_are_refused_with_their_cause() {
    for (text, lit, line, cause) in [
        ("Input: 111/111/111", "", 1, "a title or a row"),
        ("Input: 111/000/000", "", 1, "a title or a row"),
        ("111 <- first row/111/111", "", 1, "a title or a row"),
        ("NaN,0,1/0,1,1", "", 1, "a title or a row"),
        ("1 none 1/0 1 1", "", 1, "a title or a row"),
        ("NaN01/011", "", 1, "a title or a row"),
        ("\t\t/\t1\t/\t\t", "", 1, "row of empty cells"),
        ("1,,/,,/,,", "", 2, "row of empty cells"),
        ("lll/111/111", "", 1, "a title or a row"),
        ("#7/111/2/10/01", "", 2, "a title in words"),
        ("5 4 2/2/10/01", "", 1, "a title in words"),
        ("TRUE,TRUX/TRUE,TRUE", "", 1, "a title or a row"),
        ("1.0,0.5/1.0,0.0", "", 1, "found `0.5`"),
        ("1.0,10.0/1.0,0.0", "", 1, "found `10.0`"),
        ("1,0;0,0/0,0;1,0", "", 1, "one kind of separator"),
        ("0,1,2/1,0,1", "", 1, "a header or a row"),
        ("0,1,1/1,0,1/2,0,0/3,1,1", "", 1, "an index or cells"),
        (",0,1/0,1,1/0,0,1", "", 3, "rising number"),
        (",0,1/0,1,/1,0,", "", 2, "expected 2"),
        (",O,X/O,X,O/X,O,X", "", 1, "a title or a row"),
        ("ООО/OOO/OOO", "", 1, "a title or a row"),
        ("OO---/OOOOO", "", 1, "NamedSymbol"),
        ("bw/wb", "", 1, "NamedSymbol"),
        ("xx---/x----", "", 2, "NamedSymbol"),
        ("1\t\t/\t1\t/\t\t1", "", 2, "could be cells"),
        ("1  / 1 /  1", "", 2, "could be cells"),
        ("#/ #/  #", "#", 2, "could be cells"),
        ("\t1\t/\t1\t/\t1\t", "", 1, "could be cells"),
        ("1,1/,/1,1", "", 2, "row of empty cells"),
        ("   /111/111", "", 1, "row of empty cells"),
        ("11/11//11/11", "", 4, "Several"),
        ("101/010/111//101/011", "", 5, "Several"),
        ("oOo/OOO/oOo", "", 1, "two cases"),
        ("3/OOO/OOO/OoO", "", 4, "two cases"),
        ("1,1/1,1/,", "", 3, "row of empty cells"),
        ("1,1,,/1,1,,", "", 1, "could be cells"),
        ("111/ 111/  111", "", 2, "could be cells"),
        ("np.array([[a, b]])/101/010", "", 1, "or a whole list"),
        ("rows = ['ab',/2/10/01", "", 1, "or a whole list"),
        ("11/11//111/111", "", 4, "Several"),
        ("2/11/11/2/11/11", "", 4, "Several"),
        ("111/111/111", "#", 1, "has no `#`"),
        ("ooo/ooo", "O", 1, "has no `O`"),
        ("Title/-----/#-#-#", "#", 2, "a rule or a row"),
        ("|#|#|/|-|-|/|#|-|", "#", 2, "rule or a row"),
        ("---/111/111", "", 1, "a rule or a row"),
        ("1 0/1 2/0 1", "", 2, "MoreStates"),
        ("210/000/111", "", 2, "MoreStates"),
        ("👍🏽👍🏽/👍🏽👍🏽", "👍", 1, "single character"),
        ("```/11/11/```/11", "", 5, "expected the end"),
    ] {
        let error = read(text, lit).expect_err(text);
        let message = format!("{} {:?}", error.message(), error.remedy());
        assert!(message.contains(cause) && error.line() == line, "{text}: {error}");
    }
    let error = LIGHTS.read(&b"\xa0\xa0111\n111\n111"[..]).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ReadErrorKind::Ambiguous, 1));
}

#[test]
fn doubts_and_refusals_come_with_notes() {
    assert!(read("10000", "").unwrap().1[0].contains("read as a row"));
    let error = read("Level A/11/1?", "").unwrap_err();
    assert_eq!(error.notes(), ["line 1: skipped the title `Level A`"]);
}

#[test]
fn a_line_that_gives_an_option_a_value_is_no_title() {
    let read = |title: &str, board: &str| {
        let text = format!("{title}\n{board}");
        let mut lines = Lines::new(text.as_bytes())?;
        lines.set_options(|word| ["colours", "wrap", "press"].contains(&word));
        LIGHTS.read_grid(&mut lines)
    };
    for board in ["101\n010", "2\n10\n01"] {
        for rule in [
            "colours: 3",
            "wrap = true",
            "# Colours=3",
            "Mine, 3 colours",
            "solve --wrap",
            "wrap",
            "press square",
            "colours,3",
            "\"wrap\": true",
        ] {
            let error = read(rule, board).unwrap_err();
            assert!(error.line() == 1 && error.message().contains("looks like a rule"), "{rule}");
        }
        for title in ["Press the lights out", "Nice colours here", "A board that does not wrap"] {
            assert!(read(title, board).is_ok(), "{title}");
        }
    }
}

#[test]
fn numbers_and_ragged_rows() {
    let rows = |text: &str, count, ragged| {
        let text = text.replace('/', "\n");
        let read =
            LIGHTS.numbers_below(count).read_rows(&mut Lines::new(text.as_bytes())?, ragged)?;
        let cell = |cell: &Option<u8>| cell.map_or("_".into(), |value| value.to_string());
        let row = |row: &Vec<_>| row.iter().map(cell).collect::<Vec<_>>().join(" ");
        Ok::<_, ReadError>(read.iter().map(row).collect::<Vec<_>>().join("/"))
    };
    for (text, count, ragged, expected) in [
        ("21/02", 3, false, "2 1/0 2"),
        ("c0,c1,c2/0,1,2/2,0,1", 3, false, "0 1 2/2 0 1"),
        (",0,1,2/0,0,1,2/1,2,0,1", 3, false, "0 1 2/2 0 1"),
        ("2 x 3/0,1,2/2,0,1", 3, false, "0 1 2/2 0 1"),
        ("0 1 2/1 0 1/2 0 0", 3, false, "0 1 2/1 0 1/2 0 0"),
        ("0,1/1,0/2,0/0,0", 3, false, "0 1/1 0/2 0/0 0"),
        ("0.000000000000000000e+00 1.200000000000000000e+01", 13, false, "0 12"),
        ("2 2/0 1", 3, false, "2 2/0 1"),
        ("2 x 2/0 1/2 _", 3, false, "0 1/2 _"),
        ("2/01/20", 3, false, "0 1/2 0"),
        ("12 0 63/1 _ 10", 64, false, "12 0 63/1 _ 10"),
        (" 0 1/2 0 1/ 1 2", 3, true, "0 1/2 0 1/1 2"),
        ("1/11/1", 2, true, "1/1 1/1"),
    ] {
        assert_eq!(rows(text, count, ragged).unwrap(), expected);
    }
    for (text, count, ragged, cause) in [
        ("2 2/0 1/2 0", 3, false, "`2 x 2` is a size"),
        ("01/23", 3, false, "found `3`, expected a number from 0 to 2"),
        ("01/10", 12, false, "set apart"),
        ("0 1/2 64", 64, false, "found `64`"),
        ("01/20", 3, true, "expected 3 or 1"),
        ("0,1,2/0,0,1/2,0,1", 3, false, "a header or a row"),
        ("0,0,1/1,2,0/2,1,2", 3, false, "an index or cells"),
        ("0 -1.0/1 1", 3, false, "found `-1.0`"),
    ] {
        let error = rows(text, count, ragged).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn several_boards_end_at_blank_lines_or_at_their_size() {
    let text = "11/10//Second/2/00//01/1 2/01//1//```/101/```//0".replace('/', "\n");
    let mut lines = Lines::new(text.as_bytes()).unwrap().several();
    let mut boards = Vec::new();
    while lines.peek(0).unwrap().is_some() {
        boards.push(LIGHTS.read_grid(&mut lines).unwrap().on.to_string());
    }
    assert_eq!(boards, ["11\n10\n", "00\n01\n", "01\n", "1\n", "101\n", "0\n"]);
}

#[test]
fn a_table_with_a_board_in_each_row_has_titles_and_labels_too() {
    let read = |text: &str| {
        let text = text.replace('/', "\n");
        let mut lines = Lines::new(text.as_bytes())?.several();
        let mut boards = Vec::new();
        while !lines.is_at_end()? {
            boards.push(LIGHTS.numbers_below(3).read_row(&mut lines)?.0);
        }
        Ok::<_, ReadError>(boards.into_iter().flatten().flatten().collect::<Vec<_>>())
    };
    for text in [
        "201/012",
        "Boards/```/2 0 1/0 1 2/```",
        "c0,c1,c2/2.0,0.0,1.0/0,1,2",
        ",0,1,2/0,2,0,1/1,0,1,2",
        "| a | b | c |/|---|---|---|/| 2 | 0 | 1 |/| 0 | 1 | 2 |",
        "[2, 0, 1],/[0 1 2]",
    ] {
        assert_eq!(read(text).unwrap(), [2, 0, 1, 0, 1, 2], "{text}");
    }
    for (text, cause) in
        [("0,1,2/2,0,1", "a header or a row"), ("201/NaN,0,1/0,1,2", "a title or a row")]
    {
        assert!(read(text).unwrap_err().message().contains(cause), "{text}");
    }
}

#[test]
fn a_limit_on_cells_ends_the_reading() {
    let line_of =
        |symbols: Symbols, text: &str| symbols.read(text.as_bytes()).err().map(|e| e.line());
    assert_eq!(line_of(LIGHTS.at_most(4, "no"), "10\n10\n10\n??"), Some(3));
    assert_eq!(line_of(LIGHTS.at_most(4, "no"), "9 x 2\n10\n??"), Some(2));
    assert_eq!(line_of(LIGHTS.with_holes_at_most(4, "no"), "10\n10\n10\n1_\n??"), Some(4));
    assert_eq!(line_of(LIGHTS.with_holes_at_most(4, "no"), "10\n10\n10"), None);
}

/// One of the things that happen to a line: a typo, a label, a remark, look-alikes or stray bytes.
fn damaged(line: &str, rng: &mut Rng) -> Vec<u8> {
    let mut chars: Vec<char> = line.chars().collect();
    let at = rng.below(chars.len());
    let stray = rng.pick(&['l', 'o', 'О', '?', '2', '-', '=', '|', 'x', '1', '#', '"']);
    match rng.below(9) {
        0 => chars[at] = stray,
        1 => chars.insert(at, stray),
        2 if chars.len() > 1 => _ = chars.remove(at),
        3 => return format!("{}{line}", rng.pick(&["Input: ", "row one:", "> ", "```"])).into(),
        4 => return format!("{line}{}", rng.pick(&[" <- first row", " (top)", "oops"])).into(),
        5 => return [b"\xa0\xa0", line.as_bytes()].concat(),
        // With two cells this would make a title such as `Level 1`.
        7 if chars.iter().filter(|c| !" ,".contains(**c)).count() > 2 => {
            _ = chars.splice(..1, "NaN".chars())
        }
        6 => _ = chars.splice(at..at, "oops".chars()),
        _ => chars
            .iter_mut()
            .filter(|c| !" ,".contains(**c))
            .for_each(|c| *c = rng.pick(&['І', 'О'])),
    }
    chars.into_iter().collect::<String>().into()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40_000,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damage_to_one_line_never_costs_a_row(seed: u64) {
        let rng = &mut Rng::new(seed);
        let (on, off, lit) = rng.pick(&[
            ('1', '0', ""), ('O', '#', ""), ('*', '.', ""), ('O', 'X', ""), ('x', '-', "x"),
            ('T', 'F', "T"), ('Y', 'N', "Y"), ('b', 'w', "b"), ('#', '.', "#"), ('●', '○', "●"),
        ]);
        let size = Size::new(rng.range(3..=6), rng.range(2..=7)).unwrap();
        let share = rng.pick(&[0, 1, 2, 2, 3, 4]);
        let grid = BitGrid::from_fn(size, |_| rng.chance(share, 4));
        let title = rng.pick(&["", "", "Level 7\n\n", "Sample Input\n\n"]);
        let gap = rng.pick(&["", "", " ", ","]);
        let row = |row: &str| row.chars().map(|c| if c == '1' { on } else { off }.to_string()).collect::<Vec<_>>().join(gap);
        let mut lines: Vec<Vec<u8>> = grid.to_string().lines().map(|line| row(line).into()).collect();
        let read = |lines: &[Vec<u8>]| symbols(lit).read(&[title.as_bytes(), &lines.join(&b'\n')].concat()[..]);
        prop_assert_eq!(read(&lines).map(|read| read.into_value().on).map_err(|e| e.to_string()), Ok(grid.clone()));

        let at = if rng.chance(1, 2) { 0 } else { rng.below(lines.len()) };
        lines[at] = damaged(str::from_utf8(&lines[at]).unwrap(), rng);
        let Ok(found) = read(&lines).map(|read| read.into_value().on) else { return Ok(()) };
        let shown = String::from_utf8_lossy(&lines.join(&b'/')).into_owned();
        // Damage can make the first row a size that the others fit.
        let first = Lines::new(&lines[0][..]).unwrap().next_line().unwrap().and_then(|line| line.numbers());
        prop_assume!(first.is_none_or(|(rows, cols)| (rows + 1, cols.unwrap_or(rows)) != (size.rows(), size.cols())));
        prop_assert_eq!(found.size(), size, "{}", shown);
        let in_other_rows = (found ^ &grid).ones().any(|pos| pos.row != at);
        prop_assert!(!in_other_rows, "{}", shown);
    }
}
