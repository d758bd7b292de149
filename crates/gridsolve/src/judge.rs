//! Each judge's form and limits.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::ValueEnum;

use crate::failure::{Failure, Result};
use crate::puzzle::{Kind, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Judge {
    /// atelier: Baekjoon 15898
    #[value(name = "15898", alias = "boj15898")]
    Boj15898,
    /// crosses: Baekjoon 17085, with # and .
    #[value(name = "17085", alias = "boj17085")]
    Boj17085,
    /// crosses: HackerRank's "Ema's Supercomputer", with G and B
    Hackerrank,
    /// lights: Baekjoon 14927, with a size and spaced 0 and 1
    #[value(name = "14927", alias = "boj14927")]
    Boj14927,
    /// lights: Baekjoon 14939, ten rows of O and #
    #[value(name = "14939", alias = "boj14939")]
    Boj14939,
}

impl Judge {
    /// The one asked for, or the puzzle's first.
    pub fn choose(asked: Option<Self>, puzzle: Kind) -> Result<Self> {
        let first = match puzzle {
            Kind::Atelier => Self::Boj15898,
            Kind::Crosses => Self::Boj17085,
            Kind::Lights => Self::Boj14927,
        };
        match asked.unwrap_or(first) {
            judge if judge.puzzle() == puzzle => Ok(judge),
            judge => Err(Failure::new(format_args!(
                "that --judge is for {}, not for {puzzle}",
                judge.puzzle()
            ))),
        }
    }

    pub fn puzzle(self) -> Kind {
        match self {
            Self::Boj15898 => Kind::Atelier,
            Self::Boj17085 | Self::Hackerrank => Kind::Crosses,
            Self::Boj14927 | Self::Boj14939 => Kind::Lights,
        }
    }

    /// The number of ingredients, or the length of a side.
    pub fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Self::Boj15898 => 3..=10,
            Self::Boj17085 | Self::Hackerrank => 2..=15,
            Self::Boj14927 => 2..=18,
            Self::Boj14939 => 10..=10,
        }
    }

    /// Whether the judge could give this input.
    pub fn allows(self, puzzle: &Puzzle) -> bool {
        let fits = |size| self.sizes().contains(&size);
        match puzzle {
            Puzzle::Atelier(workshop) => fits(workshop.ingredients().len()),
            Puzzle::Crosses(board) => {
                fits(board.size().rows())
                    && fits(board.size().cols())
                    && board.open().count_ones() >= 2
            }
            Puzzle::Lights(board) => {
                fits(board.size().rows())
                    && board.size().rows() == board.size().cols()
                    && board.holes().is_none()
            }
        }
    }

    pub fn write(self, out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
        match self {
            Self::Hackerrank => {
                out.write_all(puzzle.to_string().replace('#', "G").replace('.', "B").as_bytes())
            }
            Self::Boj14939 => puzzle.to_string().lines().skip(1).try_for_each(|row| {
                writeln!(out, "{}", row.replace(' ', "").replace('1', "O").replace('0', "#"))
            }),
            _ => write!(out, "{puzzle}"),
        }
    }

    pub fn text(self, puzzle: &Puzzle) -> String {
        let mut text = Vec::new();
        self.write(&mut text, puzzle).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&text).into_owned()
    }
}
