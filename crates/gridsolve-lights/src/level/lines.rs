//! Presses that take a whole row and column, without listing what each one reaches.
//!
//! A light moves by its row's presses plus its column's, less its own, which both have counted. So
//! once the sums of the lines are known, the whole plan is:
//!
//! ```text
//! presses = R(its row) + C(its column) - the light's change
//! ```
//!
//! Adding that up along a row of n lights gives `(n - 1) R + ΣC = the row's changes`, less a C for each
//! hole. With ΣR and ΣC as two more unknowns, 1000×1000 has 2,002 equations of a few terms each.

use super::{Cells, Wiring};
use crate::algebra::modular::{Entry, Ring, Sparse};

/// Up to so many cells, the usual equations are as quick.
const MOST_LISTED: usize = 64;

/// The lines are numbered: first the rows, then the columns.
pub(crate) struct LineWiring {
    rows: usize,
    cols: usize,
    /// Each cell's light, in reading order.
    lights: Vec<Option<u32>>,
    /// Each light's row and column, as lines.
    crossings: Vec<[u32; 2]>,
}

impl LineWiring {
    /// `blank` must fit the wiring.
    pub(super) fn of(wiring: &Wiring, blank: &Cells) -> Option<Self> {
        let Wiring::Grid { press, .. } = wiring else { return None };
        if press.offsets().is_some() || blank.len() <= MOST_LISTED {
            return None;
        }
        let rows = blank.rows().len();
        let mut numbers = 0..;
        Some(Self {
            rows,
            cols: blank.row(0).len(),
            lights: blank.rows().flatten().map(|cell| cell.and_then(|_| numbers.next())).collect(),
            crossings: blank
                .positions()
                .map(|pos| [pos.row as u32, (rows + pos.col) as u32])
                .collect(),
        })
    }

    pub(super) fn lights(&self) -> usize {
        self.crossings.len()
    }

    pub(super) fn longest_reach(&self) -> usize {
        self.rows + self.cols - 1
    }

    fn count(&self) -> usize {
        self.rows + self.cols
    }

    /// The lines' sums, and then ΣR and ΣC.
    pub(crate) fn unknowns(&self) -> usize {
        self.count() + 2
    }

    fn light(&self, row: usize, col: usize) -> Option<usize> {
        self.lights[row * self.cols + col].map(|light| light as usize)
    }

    /// The lights that `button` moves, in order.
    pub(super) fn reach(&self, button: usize) -> impl Iterator<Item = usize> + '_ {
        let [row, line] = self.crossings[button].map(|line| line as usize);
        let col = line - self.rows;
        let in_column = move |row| self.light(row, col);
        let along = (0..self.cols).filter_map(move |col| self.light(row, col));
        (0..row)
            .filter_map(in_column)
            .chain(along)
            .chain((row + 1..self.rows).filter_map(in_column))
    }

    /// For each unknown that is a line, the sum of its lights' `values`. The other two are 0.
    pub(crate) fn sums(&self, ring: Ring, values: &[u8]) -> Vec<u8> {
        let mut sums = vec![0; self.unknowns()];
        for (crossing, &value) in self.crossings.iter().zip(values) {
            for &line in crossing {
                sums[line as usize] = ring.add(sums[line as usize], value);
            }
        }
        sums
    }

    /// For each light, its row's number plus its column's, less its `own`.
    pub(crate) fn spread(&self, ring: Ring, sums: &[u8], own: &[u8]) -> Vec<u8> {
        let both = |&[row, col]: &[u32; 2]| ring.add(sums[row as usize], sums[col as usize]);
        let lights = self.crossings.iter().zip(own);
        lights.map(|(crossing, &own)| ring.add(both(crossing), ring.negative(own))).collect()
    }

    /// The quiet pattern with these sums. It takes time only for the lines that they name.
    pub(crate) fn pattern(&self, ring: Ring, sums: &[u8]) -> Vec<Entry> {
        let by_column = &sums[self.rows..self.count()];
        let named: Vec<usize> = (0..self.cols).filter(|&col| by_column[col] != 0).collect();
        let mut pattern = Vec::new();
        for (row, &by_row) in sums[..self.rows].iter().enumerate() {
            let entry =
                |col| Some(Entry::new(self.light(row, col)?, ring.add(by_row, by_column[col])));
            match by_row {
                0 => pattern.extend(named.iter().copied().filter_map(entry)),
                _ => pattern.extend((0..self.cols).filter_map(entry)),
            }
        }
        pattern
    }

    /// One for each unknown. The right side is the [sums](Self::sums) of the changes.
    pub(crate) fn equations(&self, ring: Ring) -> Sparse {
        let rows = 0..self.rows;
        let cols = self.rows..self.count();
        let all_rows = self.count();
        let all_cols = self.count() + 1;
        let less = |unknown| Entry::new(unknown, ring.negative(1));
        let mut equations = Sparse::default();
        for line in 0..self.count() {
            let (across, their_sum) =
                if line < self.rows { (&cols, all_cols) } else { (&rows, all_rows) };
            let is_hole =
                |&other: &usize| self.light(line.min(other), line.max(other) - self.rows).is_none();
            let mut terms: Vec<Entry> = across.clone().filter(is_hole).map(less).collect();
            let lights = ((across.len() - terms.len()) % usize::from(ring.modulus())) as u8;
            terms.push(Entry::new(line, ring.add(lights, ring.negative(1))));
            terms.push(Entry::new(their_sum, 1));
            terms.sort_unstable();
            equations.push(terms);
        }
        equations.push(rows.map(less).chain([Entry::new(all_rows, 1)]));
        equations.push(cols.map(less).chain([Entry::new(all_cols, 1)]));
        equations
    }
}
