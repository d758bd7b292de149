//! Tightens a bound that gives each open step its best ingredient, since no ingredient goes in twice.
//!
//! An ingredient's *shortfall* is the least by which it misses the best of any open step. The open
//! steps hold different ingredients, so together they lose at least the smallest few shortfalls.

use fearless_simd::prelude::*;

use super::ranked::Ranked;
use super::scan::Scanner;
use super::tail::Gap;
use crate::workshop::MAX_PICKS;

/// Noting one shape takes as long as scoring so many.
const WORK: u64 = 4;

#[derive(Default)]
pub(super) struct Shortfalls {
    by_ingredient: Vec<i16>,
    scored: Vec<Ranked>,
}

impl Shortfalls {
    pub(super) fn reset(&mut self, ingredients: usize) {
        self.by_ingredient.clear();
        self.by_ingredient.resize(ingredients, i16::MAX);
    }

    /// Notes one open step, and returns its highest score.
    #[inline(always)]
    pub(super) fn note<S: Simd>(
        &mut self,
        simd: S,
        gap: &Gap,
        scanner: &mut Scanner,
    ) -> Option<i16> {
        self.scored.clear();
        scanner.collect(simd, gap, 0, &mut self.scored);
        scanner.evaluated += WORK * self.scored.len() as u64;
        let highest = self.scored.iter().max()?.bound();
        for &shape in &self.scored {
            let shortfall = &mut self.by_ingredient[scanner.ingredient(shape)];
            *shortfall = (highest - shape.bound()).min(*shortfall);
        }
        Some(highest)
    }

    /// What so many `steps` lose at least, given an ingredient that they cannot have.
    #[inline(always)]
    pub(super) fn loss(&self, steps: usize) -> impl Fn(usize) -> i32 {
        let mut least = [i16::MAX; MAX_PICKS];
        for mut shortfall in self.by_ingredient.iter().copied() {
            for kept in &mut least {
                (*kept, shortfall) = (shortfall.min(*kept), shortfall.max(*kept));
            }
        }
        let sum: i32 = least[..steps].iter().map(|&shortfall| i32::from(shortfall)).sum();
        move |taken| sum + i32::from(least[steps] - self.by_ingredient[taken].min(least[steps]))
    }
}
