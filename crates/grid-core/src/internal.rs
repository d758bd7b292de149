//! What the gridsolve crates share among themselves. Not public API: it may change in any release.

mod families;
mod rng;
mod run;

use std::fmt;

use fearless_simd::Level;

pub use crate::__families as families;
pub use crate::text::{Cell, Line, Lines, decode, is_space, printable, read_error};
use crate::{BitGrid, Parsed};
pub use rng::Rng;
pub use run::{Run, lock};

/// Every vector level that this processor runs, best first.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if best.as_sse2().is_some() {
        let all = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        return all.into_iter().flatten().collect();
    }
    vec![best]
}

/// The indices of the set bits of `word`, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The indices of the set bits of a row of words, lowest first.
#[inline]
pub fn ones(words: &[u64]) -> impl Iterator<Item = usize> + '_ {
    words.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
}

/// A value with the notes made while reading it.
pub fn parsed<T>(value: T, notes: Vec<String>) -> Parsed<T> {
    Parsed { value, notes }
}

/// Prints a line a row, with the ASCII `symbols` for a clear cell, a set one and a hole.
pub fn write_rows(
    out: &mut impl fmt::Write,
    grid: &BitGrid,
    holes: Option<&BitGrid>,
    symbols: [u8; 3],
    spaced: bool,
) -> fmt::Result {
    let stride = 1 + usize::from(spaced);
    let mut line = vec![b' '; stride * (grid.size().cols() - 1) + 1];
    for row in 0..grid.size().rows() {
        for (cells, word) in line.chunks_mut(64 * stride).zip(grid.row(row)) {
            for (bit, cell) in cells.iter_mut().step_by(stride).enumerate() {
                *cell = symbols[(word >> bit & 1) as usize];
            }
        }
        for col in holes.iter().flat_map(|holes| ones(holes.row(row))) {
            line[stride * col] = symbols[2];
        }
        writeln!(out, "{}", str::from_utf8(&line).map_err(|_| fmt::Error)?)?;
    }
    Ok(())
}
