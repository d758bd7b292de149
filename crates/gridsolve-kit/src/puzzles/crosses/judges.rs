//! Baekjoon 17085, and the same problem on HackerRank.

use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{BitGrid, ReadError, ReadErrorKind, Rng, Size};
use gridsolve_crosses::Board;

use crate::Extent;
use crate::judge::{About, Class, Form, Framing, Judge, Output, read_numbers, read_rows};

pub(super) const ALL: &[Judge<Board>] = &[
    Judge {
        about: About::new(
            "17085",
            "Baekjoon 17085, two crosses, in `#` and `.` cells",
            "sides from 2 to 15, and two open cells or more",
        ),
        sizes: 2..=15,
        framing: Framing::One,
        form: &Rows { symbols: ".#", least_open: 2 },
        output: Output::Answer("-1"),
    },
    Judge {
        about: About::new(
            "hackerrank",
            "HackerRank, Ema's Supercomputer, in `G` and `B` cells",
            "sides from 2 to 15",
        ),
        sizes: 2..=15,
        framing: Framing::One,
        form: &Rows { symbols: "BG", least_open: 0 },
        output: Output::Answer("0"),
    },
];

#[derive(Debug)]
struct Rows {
    /// For a blocked cell and for an open one.
    symbols: &'static str,
    least_open: u64,
}

impl Form<Board> for Rows {
    fn read(&self, lines: &mut Lines, sizes: &RangeInclusive<usize>) -> Result<Board, ReadError> {
        let [rows, cols] = read_numbers(
            lines,
            [("the number of rows", sizes.clone()), ("the number of columns", sizes.clone())],
        )?;
        let cells = read_rows(lines, rows, cols, self.symbols)?;
        let size = Size::new(rows, cols).expect("a judge's sizes fit");
        let open = BitGrid::from_fn(size, |pos| cells[pos.row][pos.col] == 1);
        if open.count_ones() < self.least_open {
            let message = "two crosses do not fit, though the judge promises that they do";
            return Err(ReadError::new(ReadErrorKind::Limit, 1, 1, "", message));
        }
        Ok(Board::new(open))
    }

    fn write(&self, board: &Board) -> String {
        board.to_string().replace('.', &self.symbols[..1]).replace('#', &self.symbols[1..])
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
