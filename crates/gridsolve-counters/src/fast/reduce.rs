//! Makes a lattice's vectors short and nearly at right angles, by Lenstra, Lenstra and Lovász's method.
//!
//! `(100, 1)` and `(101, 1)` reach the same points as `(1, 0)` and `(0, 1)`. Across a small region the
//! first pair's multiples range over hundreds of values, and the second pair's over a few.
//!
//! Floats choose the steps, but each step is exact and keeps the same points. So rounding can make the
//! search slower, and never wrong.

use super::clock::Clock;
use super::int::{Halt, Int};
use super::lattice::Lattice;

/// Two vectors change places if that shrinks the first below this share.
const GAIN: f64 = 0.95;
/// After a larger multiple than this, the floats have too few good digits left and are made again.
const TRUSTED: f64 = 1e6;
const MOST_REPEATS: usize = 40;
/// For each pair of vectors. It ends a reduction that rounding keeps going round.
const MOST_SWAPS: usize = 200;

/// The vectors as floats, with each entry weighted.
pub(super) struct GramSchmidt<'a> {
    weights: &'a [f64],
    plain: Vec<Vec<f64>>,
    /// What is left of each at right angles to those before it, and the squares of those lengths.
    orthogonal: Vec<Vec<f64>>,
    squares: Vec<f64>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn take_away(vector: &mut [f64], factor: f64, other: &[f64]) {
    vector.iter_mut().zip(other).for_each(|(value, other)| *value -= factor * other);
}

impl<'a> GramSchmidt<'a> {
    /// Reduces the lattice, and brings its point near 0.
    pub(super) fn reduce<I: Int>(
        lattice: &mut Lattice<I>,
        weights: &'a [f64],
        clock: &mut Clock,
    ) -> Result<Self, Halt> {
        let mut frame =
            Self { weights, plain: Vec::new(), orthogonal: Vec::new(), squares: Vec::new() };
        let mut swaps_left = MOST_SWAPS * lattice.dimension.pow(2);
        while frame.plain.len() < lattice.dimension {
            let at = frame.plain.len();
            clock.spend(at * weights.len() / 4)?;
            let orthogonal = frame.shorten(lattice, Some(at), &[])?;
            let plain = frame.weighted(lattice.vector(at), &[]);
            let square = dot(&orthogonal, &orthogonal);
            let gains = |before: usize| {
                let along = dot(&plain, &frame.orthogonal[before]).powi(2) / frame.squares[before];
                square + along < GAIN * frame.squares[before]
            };
            if swaps_left > 0 && at.checked_sub(1).is_some_and(gains) {
                swaps_left -= 1;
                lattice.swap(at - 1, at);
                frame.plain.pop();
                frame.orthogonal.pop();
                frame.squares.pop();
            } else {
                frame.plain.push(plain);
                frame.orthogonal.push(orthogonal);
                frame.squares.push(square);
            }
        }
        frame.shorten(lattice, None, &[])?;
        Ok(frame)
    }

    /// Moves the lattice's point to one that is near `centre`.
    pub(super) fn approach<I: Int>(
        &self,
        lattice: &mut Lattice<I>,
        centre: &[f64],
    ) -> Result<(), Halt> {
        self.shorten(lattice, None, centre).map(drop)
    }

    fn weighted<I: Int>(&self, vector: &[I], centre: &[f64]) -> Vec<f64> {
        let entry = |(at, weight): (usize, &f64)| {
            weight * (vector[at].to_float() - centre.get(at).unwrap_or(&0.0))
        };
        self.weights.iter().enumerate().map(entry).collect()
    }

    /// Takes the frame's vectors out of a vector, or out of the point, as far as whole multiples go.
    /// Returns what is at right angles to them all.
    fn shorten<I: Int>(
        &self,
        lattice: &mut Lattice<I>,
        which: Option<usize>,
        centre: &[f64],
    ) -> Result<Vec<f64>, Halt> {
        let mut repeats = 0;
        loop {
            let mut left =
                self.weighted(which.map_or(lattice.point(), |at| lattice.vector(at)), centre);
            let mut largest = 0f64;
            for at in (0..self.plain.len()).rev() {
                let share = dot(&left, &self.orthogonal[at]) / self.squares[at];
                let whole =
                    if share.abs() > 0.51 && share.is_finite() { share.round() } else { 0.0 };
                if whole != 0.0 {
                    lattice.subtract(which, &I::from_float(whole)?, at)?;
                    take_away(&mut left, whole, &self.plain[at]);
                    largest = largest.max(whole.abs());
                }
                take_away(&mut left, share - whole, &self.orthogonal[at]);
            }
            repeats += 1;
            if largest < TRUSTED || repeats == MOST_REPEATS {
                return Ok(left);
            }
        }
    }
}
