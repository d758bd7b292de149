//! The board reader, from the outside.

use std::io::Read;

use grid_core::{ReadErrorKind, Symbols};

const LIGHTS: Symbols = Symbols::new(("lit", "1O*"), ("unlit", "0#X.")).hole('_');

fn rows_with(symbols: Symbols, text: impl Read) -> Result<String, String> {
    let grid = symbols.read(text).map_err(|error| error.to_string())?.into_value().on;
    Ok(grid.to_string().trim().replace('\n', "/"))
}

fn rows(text: &str) -> Result<String, String> {
    rows_with(LIGHTS, text.as_bytes())
}

#[test]
fn a_first_line_is_the_size_when_it_fits_and_else_a_row() {
    let ten = "0000000001\n".repeat(10);
    for (text, expected) in [
        ("1\n0", "0"),
        ("1\n*", "1"),
        ("1", "1"),
        ("1\n0\n1", "1/0/1"),
        ("1 1\n0", "0"),
        ("1 1\n0 1", "11/01"),
        ("1 0\n0 1", "10/01"),
        ("1x1\n0", "0"),
        ("1x1\n1xx", "101/100"),
        ("10\n01", "10/01"),
        ("2 x 1\n0\n1", "0/1"),
        ("+2,1,,\n0\n1", "0/1"),
        (&format!("10\n{ten}"), &["0000000001"; 10].join("/")),
        (&format!("10 10\n{ten}"), &["0000000001"; 10].join("/")),
    ] {
        assert_eq!(rows(text).as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn faults_name_their_place_and_cause() {
    for (text, expected) in [
        ("", "line 1, column 1: found the end of the input, expected a board"),
        ("2\n10\n", "line 3, column 1: found the end of the input, expected row 2 of 2"),
        ("2\n10\n1", "line 3, column 2: found a row of 1 cell, expected 2 as the size says"),
        ("10\n101", "line 2, column 3: found a row of 3 cells, expected 2 as in the first row"),
        ("2\n10\n10\n 11", "line 4, column 2: found `11`, expected the end after the last row"),
        ("2\n1 0\n1 2", "line 3, column 3: found `2`, expected lit (1 O *) or unlit"),
        ("1 0 1\n1 01", "line 2, column 3: found `01`, expected lit"),
        ("1,0,1\n1,01", "line 2, column 3: found `01`, expected lit"),
        ("3 4\n1111\n11,1\n1111", "line 3, column 3: found `,`, expected lit"),
        ("3 4\n11,1\n1111\n1111", "line 2, column 3: found `,`, expected lit"),
        ("1111\n1 11", "line 2, column 2: found ` `"),
        ("11111\n1111,1", "line 2, column 5: found `,`, expected lit"),
        ("10 10\n1010", "line 2, column 5: found a row of 4 cells, expected 10"),
        ("1,0\n1,,0", "line 2, column 3: found an empty cell"),
        ("1,0\n,1,0", "line 2, column 1: found an empty cell"),
        ("1l01\n1001", "line 1, column 2: found `l`"),
        ("2 by 2\n10\n01", "line 1, column 3: found `by`"),
        ("-2\n10\n01", "line 1, column 1: found `-`"),
        ("O#\n.O", "line 2, column 1: the board is ambiguous: `.` here and `#` on line 1"),
        ("10\u{1a}\n01", "line 2, column 1: found text after Ctrl-Z"),
        ("10\n0\u{1b}", "line 2, column 2: found `\u{fffd}` (U+001B)"),
        ("65536 2", "line 1, column 1: a side of 65536 is outside the limit"),
        ("65535 65535", "line 1, column 1: 4294836225 cells are past the limit"),
        ("99999999999999999999999", "line 1, column 1: a side is outside the limit"),
    ] {
        let error = rows(text).unwrap_err();
        assert!(error.starts_with(expected), "{text:?} gave {error:?}");
    }
}

#[test]
fn a_title_leaves_a_note() {
    let parsed = LIGHTS.read("\n예제 입력 1\n10\n01".as_bytes()).unwrap();
    assert_eq!(parsed.notes(), ["line 2: skipped the title `예제 입력 1`"]);
}

#[test]
fn naming_the_on_symbol_makes_one_other_off() {
    let hash = LIGHTS.only_on('#');
    assert_eq!(rows_with(hash, &b"2\n#.\n.#"[..]).as_deref(), Ok("10/01"));
    assert_eq!(rows_with(hash, &b"#-\n--"[..]).as_deref(), Ok("10/00"));
    assert!(rows_with(hash, &b"#-\n.#"[..]).unwrap_err().contains("ambiguous"));
    assert!(rows_with(hash, &b"3\n#"[..]).is_err());
}

#[test]
fn holes_are_kept_apart() {
    let grid = LIGHTS.read(&b"1_\n01"[..]).unwrap().into_value();
    assert_eq!(grid.on.to_string(), "10\n01\n");
    assert_eq!(grid.holes.unwrap().to_string(), "01\n00\n");
}

#[test]
fn endless_input_is_refused() {
    struct Forever(&'static [u8], usize);
    impl Read for Forever {
        fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
            for byte in out.iter_mut() {
                *byte = self.0[self.1 % self.0.len()];
                self.1 += 1;
            }
            Ok(out.len())
        }
    }
    let kind = |unit| LIGHTS.read(Forever(unit, 0)).unwrap_err().kind();
    assert_eq!(kind(b"0"), ReadErrorKind::Limit);
    assert_eq!(kind(b" "), ReadErrorKind::Limit);
    assert_eq!(kind(b",\n"), ReadErrorKind::Limit);
    assert_eq!(kind(b"01\n"), ReadErrorKind::Limit);
    assert_eq!(kind(b"hello\n"), ReadErrorKind::Malformed);
}

#[test]
fn a_surrogate_pair_survives_any_chunk_edge() {
    for padding in 8185..8195 {
        let text = format!("\u{feff}{}💡#\n#💡", " ".repeat(padding));
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(rows_with(LIGHTS.only_on('💡'), &bytes[..]).as_deref(), Ok("10/01"));
    }
}
