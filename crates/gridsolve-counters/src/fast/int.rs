//! Whole numbers that are always exact: machine words that report an overflow, or else numbers of any size.

use std::cmp::Ordering;
use std::fmt::Debug;

use ibig::IBig;
use ibig::ops::DivEuclid;

/// Why a search ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// A number no longer fits a word, so the search begins again with large ones.
    Overflow,
    /// The time is up, or the cancel flag is set.
    Stopped,
    /// The effort is spent.
    Spent,
}

pub(crate) trait Int: Clone + Debug + Ord + From<i64> {
    /// What is worked out once, for many divisions.
    type Divisor;

    fn sign(&self) -> Ordering;
    fn negated(&self) -> Self;
    /// `self - factor * other`.
    fn minus_product(&self, factor: &Self, other: &Self) -> Result<Self, Halt>;
    /// Rounds down, and `divisor` must be positive.
    fn div_floor_by(&self, divisor: &Self) -> Self;
    /// Compares `a * b` with `c * d`.
    fn compare_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering;
    fn divisor(&self) -> Self::Divisor;
    /// `(a * b - c * d) / divisor`, which must go in.
    fn bareiss_step(
        a: &Self,
        b: &Self,
        c: &Self,
        d: &Self,
        divisor: &Self::Divisor,
    ) -> Result<Self, Halt>;
    fn to_word(&self) -> Option<i64>;
    /// Floats only ever guide the search.
    fn to_float(&self) -> f64;
    fn from_float(whole: f64) -> Result<Self, Halt>;

    #[inline]
    fn zero() -> Self {
        0.into()
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.sign().is_eq()
    }

    #[inline]
    fn magnitude(&self) -> Self {
        if self.sign().is_lt() { self.negated() } else { self.clone() }
    }

    #[inline]
    fn minus(&self, other: &Self) -> Result<Self, Halt> {
        self.minus_product(&1.into(), other)
    }

    #[inline]
    fn plus(&self, other: &Self) -> Result<Self, Halt> {
        self.minus_product(&(-1).into(), other)
    }

    /// The quotient by a positive `divisor`, if that goes in.
    #[inline]
    fn div_exactly(&self, divisor: &Self) -> Option<Self> {
        let quotient = self.div_floor_by(divisor);
        Self::compare_products(&quotient, divisor, self, &1.into()).is_eq().then_some(quotient)
    }

    fn gcd(&self, other: &Self) -> Result<Self, Halt> {
        let mut larger = self.magnitude();
        let mut smaller = other.magnitude();
        while !smaller.is_zero() {
            let left = larger.minus_product(&larger.div_floor_by(&smaller), &smaller)?;
            larger = std::mem::replace(&mut smaller, left);
        }
        Ok(larger)
    }
}

/// A division that is known to go in is a shift, and a product with an inverse modulo 2^64.
pub(crate) struct WordDivisor {
    value: i64,
    shift: u32,
    inverse: i64,
}

/// The least word has no negative, so it counts as an overflow too.
#[inline(always)]
fn narrowed(value: i128) -> Result<i64, Halt> {
    if value.unsigned_abs() <= i64::MAX as u128 { Ok(value as i64) } else { Err(Halt::Overflow) }
}

#[inline(always)]
fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

impl Int for i64 {
    type Divisor = WordDivisor;

    #[inline(always)]
    fn sign(&self) -> Ordering {
        self.cmp(&0)
    }

    #[inline(always)]
    fn negated(&self) -> Self {
        -self
    }

    #[inline(always)]
    fn minus_product(&self, factor: &Self, other: &Self) -> Result<Self, Halt> {
        let result = factor.checked_mul(*other).and_then(|product| self.checked_sub(product));
        result.filter(|&result| result != Self::MIN).ok_or(Halt::Overflow)
    }

    #[inline(always)]
    fn div_floor_by(&self, divisor: &Self) -> Self {
        i64::div_euclid(*self, *divisor)
    }

    #[inline(always)]
    fn compare_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering {
        product(*a, *b).cmp(&product(*c, *d))
    }

    #[inline]
    fn divisor(&self) -> WordDivisor {
        let shift = self.trailing_zeros();
        let odd = self >> shift;
        // An odd number is its own inverse in three bits, and each of Newton's steps doubles them.
        let improved =
            |inverse: i64, _| inverse.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(inverse)));
        WordDivisor { value: *self, shift, inverse: (0..5).fold(odd, improved) }
    }

    #[inline(always)]
    fn bareiss_step(
        a: &Self,
        b: &Self,
        c: &Self,
        d: &Self,
        divisor: &WordDivisor,
    ) -> Result<Self, Halt> {
        let whole = product(*a, *b) - product(*c, *d);
        let quotient = ((whole >> (divisor.shift % 64)) as i64).wrapping_mul(divisor.inverse);
        let fits = product(quotient, divisor.value) == whole && quotient != Self::MIN;
        if fits { Ok(quotient) } else { Err(Halt::Overflow) }
    }

    #[inline(always)]
    fn to_word(&self) -> Option<i64> {
        Some(*self)
    }

    #[inline(always)]
    fn to_float(&self) -> f64 {
        *self as f64
    }

    fn from_float(whole: f64) -> Result<Self, Halt> {
        narrowed(whole as i128)
    }
}

impl Int for IBig {
    type Divisor = Self;

    fn sign(&self) -> Ordering {
        self.cmp(&Self::zero())
    }

    fn negated(&self) -> Self {
        -self
    }

    fn minus_product(&self, factor: &Self, other: &Self) -> Result<Self, Halt> {
        Ok(self - factor * other)
    }

    fn div_floor_by(&self, divisor: &Self) -> Self {
        self.div_euclid(divisor)
    }

    fn compare_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering {
        (a * b).cmp(&(c * d))
    }

    fn divisor(&self) -> Self {
        self.clone()
    }

    fn bareiss_step(a: &Self, b: &Self, c: &Self, d: &Self, divisor: &Self) -> Result<Self, Halt> {
        Ok((a * b - c * d) / divisor)
    }

    fn to_word(&self) -> Option<i64> {
        self.try_into().ok()
    }

    fn to_float(&self) -> f64 {
        self.to_f64()
    }

    fn from_float(whole: f64) -> Result<Self, Halt> {
        let shift = (whole.abs().log2() - 60.0).clamp(0.0, 1000.0) as i32;
        Ok(Self::from((whole * 0.5f64.powi(shift)) as i64) << shift as usize)
    }
}

/// `vector -= factor * other`.
#[inline]
pub(crate) fn subtract<I: Int>(vector: &mut [I], factor: &I, other: &[I]) -> Result<(), Halt> {
    for (value, other) in vector.iter_mut().zip(other) {
        *value = value.minus_product(factor, other)?;
    }
    Ok(())
}

#[inline]
pub(crate) fn negate<I: Int>(vector: &mut [I]) {
    vector.iter_mut().for_each(|value| *value = value.negated());
}
