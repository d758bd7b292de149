//! Whole numbers as programs save them: `3`, `3.0` or `3e0`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, Unexpected, Visitor};

use super::MOST_EXACT;

/// The whole number that a float is.
///
/// # Errors
/// If it is a fraction, or so large that it may have been rounded.
pub fn whole<E: Error>(number: f64) -> Result<i64, E> {
    if number.fract() == 0.0 && number.abs() <= MOST_EXACT as f64 {
        return Ok(number as i64);
    }
    Err(E::custom(format_args!("found {number:?}, expected only whole numbers")))
}

/// A whole number. With `TAKES_TRUTH`, true and false are 1 and 0.
#[derive(Clone, Copy, Debug)]
pub struct Whole<T, const TAKES_TRUTH: bool = false>(pub T);

/// An entry of a matrix.
pub type Steps<T> = Whole<T, true>;

impl<'de, T: TryFrom<i128>, const TAKES_TRUTH: bool> Deserialize<'de> for Whole<T, TAKES_TRUTH> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Number::<T, TAKES_TRUTH>(PhantomData)).map(Self)
    }
}

struct Number<T, const TAKES_TRUTH: bool>(PhantomData<T>);

impl<T: TryFrom<i128>, const TAKES_TRUTH: bool> Visitor<'_> for Number<T, TAKES_TRUTH> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_signed = T::try_from(-1).is_ok();
        f.write_str(if is_signed { "a whole number" } else { "a whole number from 0 up" })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        T::try_from(number.into())
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        T::try_from(number.into()).map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.visit_i64(whole(number)?)
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<T, E> {
        match TAKES_TRUTH {
            true => self.visit_u64(truth.into()),
            false => Err(E::invalid_type(Unexpected::Bool(truth), &self)),
        }
    }
}
