//! Polynomials over GF(2), a bit a coefficient, in rows of words that are long enough.

use grid_core::row::{bit, flip, last as degree, xor, xor_shifted};

/// Leaves the remainder in `rest`, and gives `term` the degree of each term of the quotient.
#[inline(always)]
pub(super) fn divide(rest: &mut [u64], divisor: &[u64], mut term: impl FnMut(usize)) {
    let Some(lower) = degree(divisor) else { return };
    let mut used = rest.len();
    while let Some(higher) = degree(&rest[..used]).filter(|&higher| higher >= lower) {
        used = higher / 64 + 1;
        xor_shifted(&mut rest[..used], divisor, (higher - lower) as isize);
        term(higher - lower);
    }
}

/// The sequence P_0 = 1, P_1 = x, P_(k+1) = x·P_k + P_(k−1).
pub(super) struct Sequence {
    before: Vec<u64>,
    pub(super) current: Vec<u64>,
}

impl Sequence {
    /// Leaves room for degree `most`.
    #[inline(always)]
    pub(super) fn new(most: usize) -> Self {
        let before = vec![0; most / 64 + 1];
        let mut current = before.clone();
        flip(&mut current, 0);
        Self { before, current }
    }

    /// Steps with x = t + 1.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        xor(&mut self.before, &self.current);
        xor_shifted(&mut self.before, &self.current, 1);
        std::mem::swap(&mut self.before, &mut self.current);
    }

    /// Steps with x = t, modulo a polynomial of this `degree`.
    #[inline(always)]
    pub(super) fn step_modulo(&mut self, modulus: &[u64], degree: usize) {
        xor_shifted(&mut self.before, &self.current, 1);
        if bit(&self.before, degree) {
            xor(&mut self.before, modulus);
        }
        std::mem::swap(&mut self.before, &mut self.current);
    }
}

/// The extended greatest common divisor of a modulus and a value.
pub(super) struct Gcd {
    pub(super) divisor: Vec<u64>,
    /// `factor · value` is the divisor, modulo the modulus.
    pub(super) factor: Vec<u64>,
    /// The modulus over the divisor.
    pub(super) cofactor: Vec<u64>,
}

impl Gcd {
    #[inline(always)]
    pub(super) fn new(modulus: Vec<u64>, value: Vec<u64>) -> Self {
        let Sequence { before: mut factor, current: mut cofactor } =
            Sequence::new(64 * value.len() - 1);
        let mut divisor = modulus;
        let mut next = value;
        while degree(&next).is_some() {
            divide(
                &mut divisor,
                &next,
                #[inline(always)]
                |shift| xor_shifted(&mut factor, &cofactor, shift as isize),
            );
            std::mem::swap(&mut divisor, &mut next);
            std::mem::swap(&mut factor, &mut cofactor);
        }
        Self { divisor, factor, cofactor }
    }
}
