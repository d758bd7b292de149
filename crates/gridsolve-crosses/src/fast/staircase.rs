//! Finds the best pair of sizes on the staircase of those that fit.
//!
//! Finding the staircase's height at the middle of a box of sizes leaves two smaller boxes. Even
//! with no box pruned that makes O(sizes) tests; a straight staircase needs about √sizes.

use std::collections::BinaryHeap;

use grid_core::Run;

use super::Centres;
use super::pair::Outline;
use crate::Solution;
use crate::solution::product;

/// Sizes that are still open: the larger cross's and the smaller one's, each as `start..end`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sizes {
    bound: u64,
    larger: (usize, usize),
    smaller: (usize, usize),
}

fn area(size: usize) -> u64 {
    4 * size as u64 + 1
}

fn sizes(larger: (usize, usize), smaller: (usize, usize)) -> Option<Sizes> {
    let end = smaller.1.min(larger.1);
    (larger.0 < larger.1 && smaller.0 < end).then(|| Sizes {
        bound: area(larger.1 - 1) * area(end - 1),
        larger,
        smaller: (smaller.0, end),
    })
}

pub(super) fn climb(centres: &impl Centres, rows: usize, run: &Run) -> Solution {
    let mut first = Outline::with_capacity(rows);
    let mut second = Outline::with_capacity(rows);
    let mut best = None;
    let mut open = BinaryHeap::with_capacity(8);
    open.extend(sizes((0, centres.sizes()), (0, centres.sizes())));
    while let Some(Sizes { bound, larger, smaller }) = open.pop() {
        if bound <= product(best) {
            break;
        }
        if best.is_some() {
            run.report(product(best), bound, false);
            if run.check().is_err() {
                return Solution::new(best, Some(bound));
            }
        }
        let size = (larger.0 + larger.1) / 2;
        first.trace(centres, size);
        // A partner too small to win even with the box's largest cross need not be tested.
        let useful = (product(best) / area(larger.1 - 1)).div_ceil(4) as usize;
        let mut fitting = smaller.0.max(useful);
        let mut failing = smaller.1;
        while fitting < failing {
            let partner = (fitting + failing) / 2;
            second.trace(centres, partner);
            match first.pair_with(&second) {
                None => failing = partner,
                plan => {
                    fitting = partner + 1;
                    best = if product(plan) > product(best) { plan } else { best };
                }
            }
        }
        open.extend(sizes((larger.0, size), (failing, smaller.1)));
        open.extend(sizes((size + 1, larger.1), (smaller.0.max(useful), failing)));
    }
    Solution::new(best, None)
}
