//! Baekjoon 18808: each sticker goes on the first place where it fits, and is turned only if there is none.
//! The answer is how many cells end up covered.
//!
//! `cargo run -p grid-core --example stickers < INPUT`

use std::error::Error;
use std::io::{Write, read_to_string, stdin, stdout};

use grid_core::{Grid, Scanner, Size, Turns};

fn covered(text: &str) -> Result<usize, Box<dyn Error>> {
    let mut input = Scanner::new(text);
    let [rows, cols, stickers] = input.values()?;
    let mut laptop = Grid::new(Size::new(rows, cols)?, 0);
    for _ in 0..stickers {
        let size = input.size()?;
        stick(&mut laptop, &input.grid(size)?);
    }
    input.end()?;
    Ok(laptop.cells().iter().filter(|&&cell| cell > 0).count())
}

fn stick(laptop: &mut Grid<u8>, sticker: &Grid<u8>) {
    for turned in Turns::ALL.map(|turns| sticker.rotated(turns)) {
        let is_free = |&at: &_| laptop.fits(&turned, at, |&under, &over| under == 0 || over == 0);
        if let Some(at) = laptop.size().placements(turned.size()).find(is_free) {
            return laptop.stamp(&turned, at, |under, over| *under |= over);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(writeln!(stdout(), "{}", covered(&read_to_string(stdin())?)?)?)
}

#[test]
fn a_sticker_is_turned_to_fit_or_else_left_out() {
    let input = "2 3 3\n2 2\n1 1\n1 0\n2 2\n1 1\n1 0\n1 1\n1\n";
    assert_eq!(covered(input).unwrap(), 6);
}
