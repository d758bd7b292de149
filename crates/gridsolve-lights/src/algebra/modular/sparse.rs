//! A matrix that keeps only what is not 0.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Entry {
    pub(crate) index: u32,
    pub(crate) value: u8,
}

impl Entry {
    #[inline(always)]
    pub(crate) fn new(index: usize, value: u8) -> Self {
        Self { index: index as u32, value }
    }

    #[inline(always)]
    pub(crate) fn at(self) -> usize {
        self.index as usize
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sparse {
    entries: Vec<Entry>,
    /// Where each row's entries end.
    ends: Vec<u32>,
}

impl Sparse {
    pub(crate) fn with_capacity(rows: usize, entries: usize) -> Self {
        Self { entries: Vec::with_capacity(entries), ends: Vec::with_capacity(rows) }
    }

    #[inline]
    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Entry>) {
        row.into_iter().filter(|entry| entry.value != 0).for_each(|entry| self.entries.push(entry));
        self.ends.push(self.entries.len() as u32);
    }

    pub(crate) fn push_dense(&mut self, row: &[u8]) {
        self.push(row.iter().enumerate().map(|(index, &value)| Entry::new(index, value)));
    }

    /// Adds a row for each lane that is not all 0.
    pub(crate) fn push_lanes<const N: usize>(&mut self, values: &[[u8; N]]) {
        let mut used = Vec::with_capacity(values.len().min(256));
        let mut used_lanes = [0; N];
        for (at, lanes) in values.iter().enumerate().filter(|(_, lanes)| **lanes != [0; N]) {
            used.push(at);
            used_lanes.iter_mut().zip(lanes).for_each(|(used, value)| *used |= value);
        }
        for lane in (0..N).filter(|&lane| used_lanes[lane] != 0) {
            self.push(used.iter().map(|&at| Entry::new(at, values[at][lane])));
        }
    }

    /// The number of rows.
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn entries(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> &[Entry] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[row] as usize]
    }

    #[inline(always)]
    pub(crate) fn rows(
        &self,
    ) -> impl DoubleEndedIterator<Item = &[Entry]> + ExactSizeIterator + Clone {
        (0..self.len()).map(|row| self.row(row))
    }

    pub(crate) fn dense_row(&self, row: usize, cols: usize) -> Vec<u8> {
        let mut dense = vec![0; cols];
        self.row(row).iter().for_each(|entry| dense[entry.at()] = entry.value);
        dense
    }

    /// These rows, in this order.
    pub(crate) fn only_rows(&self, rows: &[u32]) -> Self {
        let mut only = Self::with_capacity(rows.len(), self.entries());
        rows.iter().for_each(|&row| only.push(self.row(row as usize).iter().copied()));
        only
    }

    pub(crate) fn transposed(&self, cols: usize) -> Self {
        // `ends` first holds where each row begins, and moves on as the row fills.
        let mut ends = vec![0; cols + 1];
        self.entries.iter().for_each(|entry| ends[entry.at() + 1] += 1);
        (1..cols).for_each(|col| ends[col] += ends[col - 1]);
        ends.pop();
        let mut entries = vec![Entry::new(0, 0); self.entries.len()];
        for (row, own) in self.rows().enumerate() {
            for entry in own {
                entries[ends[entry.at()] as usize] = Entry::new(row, entry.value);
                ends[entry.at()] += 1;
            }
        }
        Self { entries, ends }
    }
}
