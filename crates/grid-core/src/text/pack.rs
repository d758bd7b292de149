//! A tidy ASCII row becomes bits, 64 cells at a time.

use fearless_simd::{Level as Vectors, dispatch, prelude::*, u8x64};

/// Stands for a symbol that has not been seen yet; no line holds it.
pub(super) const UNSEEN: u8 = b'\n';

/// Appends the row's words if `line` is `cols` cells of `off` and `on`, packed or evenly
/// separated. Otherwise appends nothing and returns false.
pub(super) fn pack(
    vectors: Vectors,
    line: &[u8],
    cols: usize,
    [off, on]: [u8; 2],
    words: &mut Vec<u64>,
) -> bool {
    let is_separator = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';');
    let line = line.trim_ascii_start();
    let line =
        &line[..line.len() - line.iter().rev().take_while(|byte| is_separator(byte)).count()];
    let start = words.len();
    words.resize(start + cols.div_ceil(64), 0);
    let row = &mut words[start..];
    let tidy = if line.len() == cols {
        dispatch!(vectors, simd => pack_row::<_, 64>(simd, line, off, on, 0, row)) == cols
    } else if line.len() == 2 * cols - 1 && is_separator(&line[1]) {
        dispatch!(vectors, simd => pack_row::<_, 128>(simd, line, off, on, line[1], row))
            == line.len()
    } else {
        false
    };
    if !tidy {
        words.truncate(start);
    }
    tidy
}

/// Fills `row` from `CHUNK` bytes a word, and counts the bytes that are as they should be.
#[inline(always)]
fn pack_row<S: Simd, const CHUNK: usize>(
    simd: S,
    line: &[u8],
    off: u8,
    on: u8,
    separator: u8,
    row: &mut [u64],
) -> usize {
    let (whole, rest) = line.as_chunks::<CHUNK>();
    // Zeros match no symbol, so the padding is not counted.
    let mut padded = [0; CHUNK];
    padded[..rest.len()].copy_from_slice(rest);
    let mut tidy = 0;
    for (index, word) in row.iter_mut().enumerate() {
        let chunk = whole.get(index).unwrap_or(&padded);
        let mut cells = u8x64::from_slice(simd, &chunk[..64]);
        if CHUNK == 128 {
            let gaps;
            (cells, gaps) = cells.deinterleave(u8x64::from_slice(simd, &chunk[64..]));
            tidy += gaps.simd_eq(separator).to_bitmask().count_ones() as usize;
        }
        *word = cells.simd_eq(on).to_bitmask();
        tidy += (*word | cells.simd_eq(off).to_bitmask()).count_ones() as usize;
    }
    tidy
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, Size, vector_levels};

    #[test]
    fn every_level_packs_every_width_and_refuses_any_wrong_byte() {
        let mut rng = Rng::new(1);
        for (cols, gap) in (1..200).flat_map(|cols| ["", " ", ";"].map(|gap| (cols, gap))) {
            let grid = rng.grid(Size::new(1, cols).unwrap());
            let cells: Vec<_> = grid.to_string().trim().chars().map(String::from).collect();
            let line = cells.join(gap).into_bytes();
            for vectors in vector_levels() {
                let mut words = vec![7];
                assert!(pack(vectors, &line, cols, *b"01", &mut words));
                assert_eq!(words[1..], *grid.words());
                let mut broken = line.clone();
                broken[rng.below(line.len())] = rng.pick(&[b'2', 0, 0xff]);
                assert!(!pack(vectors, &broken, cols, *b"01", &mut words));
                assert_eq!(words[1..], *grid.words());
            }
        }
    }
}
