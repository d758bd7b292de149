//! The Howell form: an echelon form that stays sound where the modulus has zero divisors.
//!
//! Each row begins with a divisor d of the modulus K, and K / d times the row is a sum of the rows
//! that begin later. So every vector of the span is, in exactly one way, a sum that takes each row
//! fewer than K / d times. Modulo 4:
//!
//! ```text
//! 2 1      twice this row is  0 2,  which therefore is a row too
//! 0 2
//! ```

use grid_core::Stopped;

use super::Ring;

pub(crate) struct Howell {
    ring: Ring,
    /// Each row is filed under its first column that is not 0.
    rows: Vec<Option<Vec<u8>>>,
}

impl Howell {
    pub(crate) fn new(ring: Ring, cols: usize) -> Self {
        Self { ring, rows: vec![None; cols] }
    }

    pub(crate) fn insert(&mut self, row: Vec<u8>) {
        let ring = self.ring;
        let mut waiting = Vec::new();
        let mut next = Some(row);
        while let Some(mut row) = next.take().or_else(|| waiting.pop()) {
            let Some(pivot) = self.cancel_before(&mut row, self.rows.len()) else { continue };
            // The row in the way does not divide this one, so Euclid's algorithm mixes the two.
            if let Some(mut other) = self.rows[pivot].take() {
                while other[pivot] != 0 {
                    let times = ring.negative(row[pivot] / other[pivot]);
                    ring.add_scaled(&mut row[pivot..], &other[pivot..], times);
                    std::mem::swap(&mut row, &mut other);
                }
                waiting.push(other);
            }
            let (unit, divisor) = ring.normalise(row[pivot]);
            let scaled = |row: &[u8], factor| {
                let mut scaled = vec![0; row.len()];
                ring.add_scaled(&mut scaled[pivot..], &row[pivot..], factor);
                scaled
            };
            if divisor > 1 {
                waiting.push(scaled(&row, ring.modulus() / divisor));
            }
            self.rows[pivot] = Some(if unit == 1 { row } else { scaled(&row, unit) });
        }
    }

    /// Adds rows to `vector` that make its first `cols` values 0. Returns whether there are such.
    pub(crate) fn cancel(&self, vector: &mut [u8], cols: usize) -> bool {
        self.cancel_before(vector, cols).is_none()
    }

    /// The first column that cannot be cancelled.
    fn cancel_before(&self, vector: &mut [u8], cols: usize) -> Option<usize> {
        for col in 0..cols {
            match (vector[col], &self.rows[col]) {
                (0, _) => {}
                (value, Some(row)) if value % row[col] == 0 => {
                    self.ring.add_scaled(
                        &mut vector[col..],
                        &row[col..],
                        self.ring.negative(value / row[col]),
                    );
                }
                _ => return Some(col),
            }
        }
        None
    }

    /// Clears the rows from `first` on above each other's pivots, as far as that goes. Rows then
    /// share columns only where they must.
    pub(crate) fn reduce_from(
        &mut self,
        first: usize,
        poll: &dyn Fn() -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        for pivot in (first..self.rows.len()).rev() {
            let Some(mut row) = self.rows[pivot].take() else { continue };
            for (col, later) in self.rows_from(pivot + 1) {
                if row[col] >= later[col] {
                    let times = self.ring.negative(row[col] / later[col]);
                    self.ring.add_scaled(&mut row[col..], &later[col..], times);
                }
            }
            self.rows[pivot] = Some(row);
            poll()?;
        }
        Ok(())
    }

    pub(crate) fn into_rows(self) -> impl Iterator<Item = (usize, Vec<u8>)> {
        self.rows.into_iter().enumerate().filter_map(|(col, row)| Some((col, row?)))
    }

    /// The rows that begin at column `first` or later, each with that column.
    pub(crate) fn rows_from(&self, first: usize) -> impl Iterator<Item = (usize, &[u8])> {
        (first..self.rows.len()).filter_map(|col| Some((col, self.rows[col].as_deref()?)))
    }
}
