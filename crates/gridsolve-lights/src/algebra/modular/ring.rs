//! Arithmetic modulo K, a byte a number. The loops are plain, and the compiler makes vectors of them.

use std::ops::Rem;

use fearless_simd::{Level as Vectors, dispatch};

use super::Entry;

/// So many products fit a 16-bit sum.
const TERMS_PER_SUM: usize = 16;

pub(crate) fn gcd<T: Copy + Default + PartialEq + Rem<Output = T>>(a: T, b: T) -> T {
    if b == T::default() { a } else { gcd(b, a % b) }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    modulus: u8,
    /// 2^16 over the modulus, rounded down.
    reciprocal: u16,
    pub(crate) vectors: Vectors,
}

impl Ring {
    pub(crate) fn new(modulus: u8, vectors: Vectors) -> Self {
        Self { modulus, reciprocal: ((1 << 16) / u32::from(modulus)) as u16, vectors }
    }

    #[inline(always)]
    pub(crate) fn modulus(self) -> u8 {
        self.modulus
    }

    /// The modulus's prime factors, each with its highest power that goes in.
    pub(crate) fn prime_powers(self) -> impl Iterator<Item = (u8, u8)> {
        let is_prime = |&number: &u8| (2..number).all(|other| number % other != 0);
        let primes = (2..=self.modulus)
            .filter(move |prime| self.modulus.is_multiple_of(*prime))
            .filter(is_prime);
        primes.map(move |prime| {
            let power = (1..7)
                .map_while(|exponent| prime.checked_pow(exponent))
                .filter(|power| self.modulus.is_multiple_of(*power));
            (prime, power.last().unwrap_or(prime))
        })
    }

    /// The quotient by the reciprocal is short by at most 1.
    #[inline(always)]
    pub(crate) fn reduce(self, value: u16) -> u8 {
        let quotient = ((u32::from(value) * u32::from(self.reciprocal)) >> 16) as u16;
        self.wrap(value.wrapping_sub(quotient.wrapping_mul(self.modulus.into())) as u8)
    }

    /// Reduces a value below twice the modulus.
    #[inline(always)]
    pub(crate) fn wrap(self, value: u8) -> u8 {
        value.min(value.wrapping_sub(self.modulus))
    }

    #[inline(always)]
    pub(crate) fn add(self, a: u8, b: u8) -> u8 {
        self.wrap(a.wrapping_add(b))
    }

    #[inline(always)]
    pub(crate) fn negative(self, value: u8) -> u8 {
        self.wrap(self.modulus - value)
    }

    #[inline(always)]
    pub(crate) fn times(self, a: u8, b: u8) -> u8 {
        self.reduce(u16::from(a).wrapping_mul(b.into()))
    }

    pub(crate) fn units(self) -> impl Iterator<Item = u8> {
        (1..self.modulus).filter(move |&value| gcd(self.modulus, value) == 1)
    }

    /// A unit that takes `value`, which is not 0, to a divisor of the modulus; and that divisor.
    #[inline]
    pub(crate) fn normalise(self, value: u8) -> (u8, u8) {
        if value == 1 {
            return (1, 1);
        }
        let divisor = gcd(self.modulus, value);
        let fits = |&unit: &u8| self.times(unit, value) == divisor && gcd(self.modulus, unit) == 1;
        ((1..self.modulus).find(fits).expect("every number is a unit times a divisor"), divisor)
    }

    /// `row += factor * other`.
    #[inline]
    pub(crate) fn add_scaled(self, row: &mut [u8], other: &[u8], factor: u8) {
        let pairs = row.iter_mut().zip(other);
        dispatch!(self.vectors, _ => match factor {
            0 => {}
            1 => pairs.for_each(|(own, &other)| *own = self.add(*own, other)),
            _ => pairs.for_each(|(own, &other)| {
                *own = self.reduce(u16::from(other).wrapping_mul(factor.into()).wrapping_add((*own).into()));
            }),
        });
    }

    /// `constant + Σ term.value * values[term.index]`, in each lane.
    #[inline(always)]
    pub(super) fn sum<const N: usize>(
        self,
        terms: &[Entry],
        values: &[[u8; N]],
        constant: u8,
    ) -> [u8; N] {
        let mut total = [constant; N];
        for terms in terms.chunks(TERMS_PER_SUM) {
            let mut sums = [0u16; N];
            for term in terms {
                for (sum, &value) in sums.iter_mut().zip(&values[term.at()]) {
                    *sum = sum.wrapping_add(u16::from(value).wrapping_mul(term.value.into()));
                }
            }
            for (total, sum) in total.iter_mut().zip(sums) {
                *total = self.reduce(sum.wrapping_add((*total).into()));
            }
        }
        total
    }
}
