//! Operations on rows of bits of any width, as [`BitGrid::row`](crate::BitGrid::row) gives them.
//!
//! Column `c` is bit `c % 64` of word `c / 64`. An operation on two rows covers the shorter one.
//! Everything here is inlined, so it takes on the vector instructions of its caller.
//!
//! ```
//! use grid_core::row;
//!
//! let mut lights = [0b00100, 0];
//! row::xor_with_neighbours(&mut lights, &[0b00010, 0], 70);
//! row::xor_shifted(&mut lights, &[1, 0], 69);
//! assert_eq!(row::ones(&lights).collect::<Vec<_>>(), [0, 1, 69]);
//! ```

/// The bit in column `col`.
///
/// # Panics
/// Past the last word.
#[inline(always)]
pub fn bit(row: &[u64], col: usize) -> bool {
    row[col / 64] >> (col % 64) & 1 == 1
}

/// Flips the bit in column `col`.
///
/// # Panics
/// Past the last word.
#[inline(always)]
pub fn flip(row: &mut [u64], col: usize) {
    row[col / 64] ^= 1 << (col % 64);
}

/// Flips the bits of `row` that are set in `other`.
#[inline(always)]
pub fn xor(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word ^= other);
}

/// Keeps the bits of `row` that are set in `other`.
#[inline(always)]
pub fn and(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
}

/// Sets the bits of `row` that are set in `other`.
#[inline(always)]
pub fn or(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

/// Flips the bits of `row` that are set in `other` once that has moved `right` columns. Both must
/// be equally long, or `other` the longer. Bits that pass either end of the words are lost.
#[inline(always)]
pub fn xor_shifted(row: &mut [u64], other: &[u64], right: isize) {
    let whole = right.div_euclid(64);
    let part = right.rem_euclid(64) as usize;
    let skipped = whole.unsigned_abs();
    let carried = |word: u64| word >> 1 >> (63 - part);
    let (row, below, other) = match whole {
        0.. => (row.get_mut(skipped..).unwrap_or_default(), 0, other),
        _ => (
            row,
            other.get(skipped - 1).copied().unwrap_or(0),
            other.get(skipped..).unwrap_or_default(),
        ),
    };
    let Some((first, rest)) = row.split_first_mut() else { return };
    *first ^= other.first().map_or(0, |word| word << part) | carried(below);
    let Some((last, _)) = other.split_last() else { return };
    for (word, (low, high)) in rest.iter_mut().zip(other.iter().zip(&other[1..])) {
        *word ^= high << part | carried(*low);
    }
    if let Some(word) = rest.get_mut(other.len() - 1) {
        *word ^= carried(*last);
    }
}

/// For each bit that is set in `other`, flips that bit of `row` and the two beside it. The rows have
/// `cols` columns, and no bit past those is set.
///
/// # Panics
/// Unless both have `cols.div_ceil(64)` words.
#[inline(always)]
pub fn xor_with_neighbours(row: &mut [u64], other: &[u64], cols: usize) {
    row[0] ^= other[0] ^ other[0] << 1 ^ other[0] >> 1;
    for (word, (left, own)) in row[1..].iter_mut().zip(other.iter().zip(&other[1..])) {
        *word ^= own ^ own << 1 ^ own >> 1 ^ left >> 63;
    }
    for (word, right) in row.iter_mut().zip(&other[1..]) {
        *word ^= right << 63;
    }
    row[other.len() - 1] &= !0 >> (64 * other.len() - cols);
}

/// The number of bits that are set.
#[inline(always)]
pub fn count(row: &[u64]) -> u64 {
    row.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// Whether an odd number of the word's bits are set.
#[inline(always)]
pub fn is_odd(word: u64) -> bool {
    word.count_ones() % 2 == 1
}

/// Whether the rows share an odd number of bits: their dot product over GF(2).
#[inline(always)]
pub fn dot(row: &[u64], other: &[u64]) -> bool {
    is_odd(row.iter().zip(other).fold(0, |sum, (word, other)| sum ^ word & other))
}

/// The last column that is set.
#[inline(always)]
pub fn last(row: &[u64]) -> Option<usize> {
    let top = row.iter().rposition(|&word| word != 0)?;
    Some(64 * top + row[top].ilog2() as usize)
}

/// The columns that are set in one word, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The columns that are set, lowest first.
#[inline]
pub fn ones(row: &[u64]) -> impl Iterator<Item = usize> + '_ {
    row.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
}
