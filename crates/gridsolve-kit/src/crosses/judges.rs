//! Baekjoon 17085, and the same problem on HackerRank.

use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{BitGrid, ReadError, ReadErrorKind, Rng, Size};
use gridsolve_crosses::Board;

use crate::Extent;
use crate::judge::{About, Class, Form, Framing, Judge, Output, read_numbers, read_rows};

pub(super) const ALL: &[Judge<Board>] = &[
    judge("17085", "Baekjoon 17085, two crosses, in `#` and `.` cells", &Rows(".#")),
    judge("hackerrank", "HackerRank, Ema's Supercomputer, in `G` and `B` cells", &Rows("BG")),
];

const fn judge(name: &'static str, problem: &'static str, form: &'static Rows) -> Judge<Board> {
    let about = About::new(name, problem, "sides from 2 to 15, and two open cells or more");
    Judge { about, sizes: 2..=15, framing: Framing::One, form, output: Output::Answer("-1") }
}

/// The symbols for a blocked cell and for an open one.
#[derive(Debug)]
struct Rows(&'static str);

impl Form<Board> for Rows {
    fn read(&self, lines: &mut Lines, sizes: &RangeInclusive<usize>) -> Result<Board, ReadError> {
        let [rows, cols] = read_numbers(
            lines,
            [("the number of rows", sizes.clone()), ("the number of columns", sizes.clone())],
        )?;
        let cells = read_rows(lines, rows, cols, self.0)?;
        let size = Size::new(rows, cols).expect("a judge's sizes fit");
        let open = BitGrid::from_fn(size, |pos| cells[pos.row][pos.col] == 1);
        match open.count_ones() {
            0 | 1 => Err(ReadError::new(
                ReadErrorKind::Limit,
                1,
                1,
                "",
                "two crosses do not fit, though the judge promises that they do",
            )),
            _ => Ok(Board::new(open)),
        }
    }

    fn write(&self, board: &Board) -> String {
        board.to_string().replace('.', &self.0[..1]).replace('#', &self.0[1..])
    }

    fn size(&self, board: &Board) -> usize {
        board.size().rows().max(board.size().cols())
    }

    /// A strip catches rows that are taken for columns.
    fn extent(&self, class: Class, sizes: &RangeInclusive<usize>, rng: &mut Rng) -> Extent {
        let (least, most) = sizes.clone().into_inner();
        let mut sides = [class.side(sizes, rng), class.side(sizes, rng)];
        if class == Class::Special {
            sides = [
                rng.range(least..=most.min(7).max(least)),
                rng.range(most.saturating_sub(4).max(least)..=most),
            ];
            rng.shuffle(&mut sides);
        }
        Extent(sides[0], Some(sides[1]))
    }
}
