//! A board without holes on which a press toggles its whole row and column, in closed form.
//!
//! A cell ends as `its own press + its row's parity + its column's parity`, so those parities are all
//! that is to be found. Where rows are of odd length, pressing a whole row toggles every light, and
//! likewise for columns. So the quiet patterns are the even numbers of such *odd lines*.

use grid_core::row::{count, ones, xor};
use grid_core::{BitGrid, Pos, Size};

use crate::algebra::kernel::{Kernel, Spread, Visit};
use crate::halt::{Halt, Poll};

#[derive(Clone, Copy)]
pub(crate) struct LineSystem(pub(super) Size);

/// Whether each row is taken, and then each column.
type Taken = Vec<bool>;

impl LineSystem {
    /// Rows count from 0, and the columns after them.
    fn odd_lines(self) -> std::ops::Range<usize> {
        let rows = self.0.rows();
        let cols = self.0.cols();
        (if cols % 2 == 1 { 0 } else { rows })..(if rows % 2 == 1 { rows + cols } else { rows })
    }

    fn grid(self, taken: &[bool]) -> BitGrid {
        let (rows, cols) = taken.split_at(self.0.rows());
        let row = BitGrid::from_fn(Size::new(1, cols.len()).expect("a row of the board"), |pos| {
            cols[pos.col]
        });
        let words = rows.iter().flat_map(|&is_taken| {
            row.words().iter().map(move |word| word ^ u64::from(is_taken).wrapping_neg())
        });
        BitGrid::from_words(self.0, words.collect())
    }

    fn taken(self, lines: impl IntoIterator<Item = usize>) -> Taken {
        let mut taken = vec![false; self.0.rows() + self.0.cols()];
        lines.into_iter().for_each(|line| taken[line] ^= true);
        taken
    }

    /// Pattern `i` is the odd line of that number together with the next.
    fn sum(self, patterns: &[usize]) -> Taken {
        self.taken(
            patterns
                .iter()
                .flat_map(|pattern| [0, 1].map(|next| self.odd_lines().start + pattern + next)),
        )
    }

    /// A solution, or else a certificate: two odd lines that differ in the parity of their changes.
    pub(super) fn solve(self, changes: &BitGrid) -> Result<BitGrid, BitGrid> {
        let rows = self.0.rows();
        let mut by_column = vec![0; changes.row(0).len()];
        (0..rows).for_each(|row| xor(&mut by_column, changes.row(row)));
        let mut parities = self.taken(
            (0..rows)
                .filter(|&row| count(changes.row(row)) % 2 == 1)
                .chain(ones(&by_column).map(|col| rows + col)),
        );
        let odd = self.odd_lines();
        if let Some(line) =
            odd.clone().skip(1).find(|&line| line != rows && parities[line] != parities[line - 1])
        {
            return Err(self.grid(&self.taken([line - 1, line])));
        }
        // The parity of all presses is that of any odd line's changes, or else of the whole board's.
        let total = if odd.is_empty() { count(&by_column) % 2 == 1 } else { parities[odd.start] };
        parities.iter_mut().for_each(|parity| *parity ^= total);
        [0, rows]
            .into_iter()
            .filter(|first| odd.contains(first))
            .for_each(|first| parities[first] = total);
        Ok(self.grid(&parities) ^ changes)
    }

    /// For each line, how many presses fewer the plan has with that line flipped.
    fn gains(self, plan: &BitGrid) -> Vec<i64> {
        let rows = self.0.rows();
        let cols = self.0.cols();
        let mut pressed = vec![0; rows + cols];
        // The columns are counted side by side, in binary: a row of bits for each digit.
        let mut digits = vec![[0u64; u16::BITS as usize]; plan.row(0).len()];
        for (row, pressed) in pressed[..rows].iter_mut().enumerate() {
            *pressed = count(plan.row(row)) as i64;
            for (digits, mut carry) in digits.iter_mut().zip(plan.row(row).iter().copied()) {
                for digit in digits {
                    (*digit, carry) = (*digit ^ carry, *digit & carry);
                }
            }
        }
        for (col, pressed) in pressed[rows..].iter_mut().enumerate() {
            let digits = digits[col / 64].iter().map(|digit| (digit >> (col % 64) & 1) as i64);
            *pressed = digits.rfold(0, |sum, digit| 2 * sum + digit);
        }
        (0..rows + cols)
            .map(|line| 2 * pressed[line] - if line < rows { cols } else { rows } as i64)
            .collect()
    }

    /// The odd lines to flip next, an even number of them; none if no two would gain.
    fn best_flips(self, plan: &BitGrid) -> Vec<usize> {
        let gains = self.gains(plan);
        let rows = self.0.rows();
        let [across, down] = [0..rows, rows..gains.len()].map(|lines| {
            let mut lines: Vec<usize> =
                lines.filter(|line| self.odd_lines().contains(line)).collect();
            lines.sort_by_key(|&line| -gains[line]);
            lines
        });
        // Parallel lines share no cell, so their gains add up.
        let gain = |lines: &[usize]| lines.iter().map(|&line| gains[line]).sum::<i64>();
        let parallel = [&across, &down].map(|lines| {
            lines[..2 * lines.chunks_exact(2).take_while(|pair| gain(pair) > 0).count()].to_vec()
        });
        if let Some(best) =
            parallel.into_iter().filter(|lines| !lines.is_empty()).max_by_key(|lines| gain(lines))
        {
            return best;
        }
        // A row and a column leave the cell that they share as it is.
        let crossing = |&[row, col]: &[usize; 2]| {
            gain(&[row, col]) + if plan[Pos::new(row, col - rows)] { -2 } else { 2 }
        };
        let mut pairs = across.iter().flat_map(|&row| {
            down.iter().map(move |&col| [row, col]).take_while(|pair| gain(pair) > -2)
        });
        pairs.find(|pair| crossing(pair) > 0).map_or(Vec::new(), Vec::from)
    }
}

impl Kernel for LineSystem {
    fn size(&self) -> Size {
        self.0
    }

    /// Where all lines are odd, taking them all is taking none.
    fn nullity(&self) -> usize {
        self.odd_lines().len().saturating_sub(1 + self.0.cells() % 2)
    }

    fn spread(&self) -> Spread {
        Spread::Entangled
    }

    fn pattern(&self, sum: &[usize]) -> BitGrid {
        self.grid(&self.sum(sum))
    }

    fn trace(&self, sums: &[Vec<usize>], rows: usize, visit: &mut Visit) -> Result<(), Halt> {
        let mut lines = vec![0; self.0.rows() + self.0.cols()];
        for (lane, sum) in sums.iter().enumerate() {
            lines
                .iter_mut()
                .zip(self.sum(sum))
                .for_each(|(line, is_taken)| *line |= u64::from(is_taken) << lane);
        }
        (0..rows).try_for_each(|row| {
            visit(
                row,
                &lines[self.0.rows()..].iter().map(|col| col ^ lines[row]).collect::<Vec<_>>(),
            )
        })
    }

    fn descend(&self, plan: &mut BitGrid, _: usize, poll: Poll) -> Result<(), Halt> {
        while let flips @ [_, ..] = &self.best_flips(plan)[..] {
            *plan ^= &self.grid(&self.taken(flips.iter().copied()));
            poll()?;
        }
        Ok(())
    }
}
