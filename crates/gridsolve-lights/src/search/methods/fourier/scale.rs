//! What a button's presses weigh in the transform. Plain presses fit narrow lanes, and costs need wide ones.

use std::ops::AddAssign;

use crate::problem::tariff::{Price, Tariff, weigh};

pub(super) trait Scale: Sync {
    type Weight: Copy + Default + Ord + AddAssign + Into<u64>;

    fn narrowed(weight: u64) -> Self::Weight;

    /// Takes a number of presses of this button to their weight.
    fn of_button(&self, button: usize) -> impl Fn(u32) -> Self::Weight;

    fn of_plan(&self, plan: &[u8]) -> u64;
}

pub(super) struct Presses;

impl Scale for Presses {
    type Weight = u32;

    fn narrowed(weight: u64) -> u32 {
        weight as u32
    }

    #[inline(always)]
    fn of_button(&self, _: usize) -> impl Fn(u32) -> u32 {
        |times| times
    }

    fn of_plan(&self, plan: &[u8]) -> u64 {
        weigh(None, plan)
    }
}

impl Scale for Tariff {
    type Weight = u64;

    fn narrowed(weight: u64) -> u64 {
        weight
    }

    #[inline(always)]
    fn of_button(&self, button: usize) -> impl Fn(u32) -> u64 {
        // Plans are padded with buttons that are never pressed.
        let price = self.prices.get(button).copied().unwrap_or(Price { cost: 1, limit: 0 });
        move |times| self.weight(price, times)
    }

    fn of_plan(&self, plan: &[u8]) -> u64 {
        weigh(Some(self), plan)
    }
}
