//! Scores all the shapes that are still available for one place in the plan.

use fearless_simd::{i16x32, prelude::*};
use grid_core::row::bits;

use super::blocks::Block;
use super::ranked::Ranked;
use super::shapes::{LANES, mask};
use super::tables::Tables;
use super::tail::{Gap, StandIn, Tail};

pub(super) struct Scanner<'a> {
    tables: &'a Tables,
    /// For each block, the lanes whose ingredient is not yet in the plan.
    available: Vec<u32>,
    live_blocks: Vec<usize>,
    /// Only so many blocks are scanned.
    limit: usize,
    pub(super) evaluated: u64,
}

/// What is done with a block's scores, of which only the `available` lanes count.
trait Sink<S: Simd> {
    fn take(&mut self, simd: S, block: usize, scores: i16x32<S>, available: u64);
}

struct Highest<S: Simd>(i16x32<S>);

impl<S: Simd> Sink<S> for Highest<S> {
    #[inline(always)]
    fn take(&mut self, simd: S, _: usize, scores: i16x32<S>, available: u64) {
        self.0 = mask(simd, available).select(self.0.max(scores), self.0);
    }
}

struct AtLeast<'a>(i16, &'a [u16], &'a mut Vec<Ranked>);

impl<S: Simd> Sink<S> for AtLeast<'_> {
    #[inline(always)]
    fn take(&mut self, _: S, block: usize, scores: i16x32<S>, available: u64) {
        for lane in bits(scores.simd_ge(self.0).to_bitmask() & available) {
            self.2.push(Ranked::new(scores[lane], self.1[LANES * block + lane].into()));
        }
    }
}

impl<'a> Scanner<'a> {
    pub(super) fn new(tables: &'a Tables) -> Self {
        let blocks = &tables.blocks.shapes;
        let available = blocks.iter().map(|block| block.used).collect();
        let live_blocks = (0..blocks.len()).collect();
        let limit = blocks.len();
        Self { tables, available, live_blocks, limit, evaluated: 0 }
    }

    /// Takes the shape's ingredient out of play, or puts it back.
    #[inline(always)]
    pub(super) fn toggle(&mut self, shape: usize) {
        for place in self.tables.places[usize::from(self.tables.shapes[shape].ingredient)] {
            self.available[usize::from(place) / LANES] ^= 1 << (usize::from(place) % LANES);
        }
    }

    /// The blocks that a scan looks at.
    #[inline(always)]
    pub(super) fn blocks(&self) -> &'a [Block] {
        &self.tables.blocks.shapes[..self.limit]
    }

    /// A block's lanes that are in play.
    #[inline(always)]
    pub(super) fn available(&self, block: usize) -> u64 {
        self.available[block].into()
    }

    /// Where a scan meets this shape.
    #[inline(always)]
    pub(super) fn place(&self, shape: Ranked) -> u16 {
        self.tables.shape_lanes[shape.index()]
    }

    #[inline(always)]
    pub(super) fn ingredient(&self, shape: Ranked) -> usize {
        self.tables.shapes[shape.index()].ingredient.into()
    }

    pub(super) fn ingredients(&self) -> usize {
        self.tables.places.len()
    }

    /// Limits the next scans to shapes whose colours, with the tail's and those of so many `others`,
    /// can be worth what is `needed`. `kiln` stands in for all the open steps. Returns whether any can.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(
        &mut self,
        simd: S,
        tail: &Tail<S>,
        kiln: &StandIn,
        others: usize,
        needed: i16,
    ) -> bool {
        if let worths @ [most, ..] = &self.tables.worths[..] {
            let rest = needed - tail.score(simd, kiln, !tail.undecided());
            self.limit =
                worths.partition_point(|worth| worth + others as i32 * most >= rest.into());
            self.evaluated += 1;
        }
        self.limit > 0
    }

    /// The highest score, if it is at least `floor`.
    #[inline(always)]
    pub(super) fn highest<S: Simd>(&mut self, simd: S, gap: &Gap, floor: i16) -> Option<i16> {
        let mut highest = Highest(i16x32::splat(simd, 0));
        self.scan(simd, gap, floor, &mut highest);
        Some(highest.0.reduce_max()).filter(|&score| score >= floor)
    }

    /// Appends the shapes that score at least `floor`.
    #[inline(always)]
    pub(super) fn collect<S: Simd>(
        &mut self,
        simd: S,
        gap: &Gap,
        floor: i16,
        to: &mut Vec<Ranked>,
    ) {
        self.scan(simd, gap, floor, &mut AtLeast(floor, &self.tables.lane_shapes, to));
    }

    /// Not inlined: a copy for each caller would triple the crate's build.
    #[inline(never)]
    fn scan<S: Simd>(&mut self, simd: S, gap: &Gap, floor: i16, sink: &mut impl Sink<S>) {
        simd.vectorize(
            #[inline(always)]
            || self.scan_blocks(simd, gap, floor, sink),
        );
    }

    #[inline(always)]
    fn scan_blocks<S: Simd>(&mut self, simd: S, gap: &Gap, floor: i16, sink: &mut impl Sink<S>) {
        let maxima = &self.tables.blocks.maxima;
        let maxima = &maxima[..maxima.len().min(self.limit.div_ceil(LANES))];
        if !maxima.is_empty() {
            self.live_blocks.clear();
        }
        for (group, block) in maxima.iter().enumerate() {
            let [bounds] = gap.scores(simd, [block]);
            let live = bounds.simd_ge(floor).to_bitmask() & u64::from(block.used);
            let blocks = bits(live).map(|lane| LANES * group + lane);
            self.live_blocks.extend(blocks.take_while(|&block| block < self.limit));
        }
        self.evaluated += (LANES * (maxima.len() + self.live_blocks.len())) as u64;

        // Several blocks at a time share the work of walking the cells.
        let (fours, rest) = self.live_blocks.as_chunks::<4>();
        let (twos, rest) = rest.as_chunks::<2>();
        for &four in fours {
            self.score(simd, gap, four, sink);
        }
        if let [two] = *twos {
            self.score(simd, gap, two, sink);
        }
        if let [one] = *rest {
            self.score(simd, gap, [one], sink);
        }
    }

    #[inline(always)]
    fn score<S: Simd, const N: usize>(
        &self,
        simd: S,
        gap: &Gap,
        blocks: [usize; N],
        sink: &mut impl Sink<S>,
    ) {
        let scores = gap.scores(simd, blocks.map(|block| &self.tables.blocks.shapes[block]));
        for at in 0..N {
            sink.take(simd, blocks[at], scores[at], self.available(blocks[at]));
        }
    }
}
