//! A linear map from a state to a few words, looked up a byte at a time.

pub(super) struct Linear<const N: usize> {
    /// The image of 0.
    offset: [u64; N],
    tables: Vec<[[u64; N]; 256]>,
}

#[inline(always)]
pub(super) fn sum<const N: usize>(first: [u64; N], second: [u64; N]) -> [u64; N] {
    std::array::from_fn(|word| first[word] ^ second[word])
}

impl<const N: usize> Linear<N> {
    /// Tabulates `map`, which must be linear but for its value at 0.
    pub(super) fn new(bits: usize, map: impl Fn(u64) -> [u64; N]) -> Self {
        let offset = map(0);
        let mut tables = vec![[[0; N]; 256]; bits.div_ceil(8)];
        for bit in 0..bits {
            let table = &mut tables[bit / 8];
            let image = sum(map(1 << bit), offset);
            let half = 1 << (bit % 8);
            for entry in 0..half {
                table[half + entry] = sum(table[entry], image);
            }
        }
        Self { offset, tables }
    }

    #[inline(always)]
    pub(super) fn map(&self, state: u64) -> [u64; N] {
        let mut image = self.offset;
        for (table, byte) in self.tables.iter().zip(state.to_le_bytes()) {
            image = sum(image, table[usize::from(byte)]);
        }
        image
    }
}
