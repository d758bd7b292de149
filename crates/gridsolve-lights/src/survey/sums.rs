//! How many plans have each number of presses, in exact decimals.
//!
//! With n buttons in K colours those are the coefficients of `f = (1 + x + … + x^(K-1))^n`. Three buttons
//! in three colours give 1 3 6 7 6 3 1. Since `f = ((1 - x^K) / (1 - x))^n`, its derivative gives each
//! from three earlier ones:
//!
//! ```text
//! (m + 1) a[m+1] = (m + n) a[m] + (m + 1 - K - nK) a[m+1-K] + (nK - n - m + K) a[m-K]
//! ```

use std::collections::VecDeque;
use std::fmt::Write;

use grid_core::Run;

use crate::halt::Halt;

/// A number is its groups of nine digits, the lowest first.
const GROUP: i64 = 1_000_000_000;

type Number = Vec<u32>;

/// Each count is taken `times` times.
pub(super) fn counts(
    buttons: usize,
    colours: u8,
    times: u8,
    run: &Run,
) -> Result<Vec<String>, Halt> {
    let most = buttons * usize::from(colours - 1);
    let digits = buttons as f64 * f64::from(colours).log10();
    // They are held twice: here, and as they are printed.
    if 2.0 * (most as f64 * digits) > run.memory() as f64 {
        return Err(Halt::TooLarge);
    }
    let n = buttons as i64;
    let k = i64::from(colours);
    let mut last: VecDeque<Number> = vec![Number::new(); usize::from(colours)].into();
    last.push_back(vec![times.into()]);
    let mut counts = vec![times.to_string()];
    for m in 0..most as i64 / 2 {
        let terms = [
            (m + n, &last[colours.into()]),
            (m + 1 - k - n * k, &last[1]),
            (n * k - n - m + k, &last[0]),
        ];
        let next = divided(combined(terms), m + 1);
        counts.push(decimal(&next));
        last.pop_front();
        last.push_back(next);
        if m % 256 == 255 {
            run.check()?;
        }
    }
    // Pressing each button K - 1 - p times for p mirrors the counts.
    let mirrored: Vec<String> = counts[..most + 1 - counts.len()].iter().rev().cloned().collect();
    counts.extend(mirrored);
    Ok(counts)
}

/// The sum must not be negative.
fn combined(terms: [(i64, &Number); 3]) -> Number {
    let groups = terms.iter().map(|(_, number)| number.len()).max().unwrap_or(0) + 1;
    let mut carry = 0;
    let group = |at: usize| {
        let product = |(factor, number): &(i64, &Number)| {
            factor * number.get(at).map_or(0, |&group| i64::from(group))
        };
        let sum = carry + terms.iter().map(product).sum::<i64>();
        carry = sum.div_euclid(GROUP);
        sum.rem_euclid(GROUP) as u32
    };
    (0..groups).map(group).collect()
}

fn divided(mut number: Number, divisor: i64) -> Number {
    let mut left = 0;
    for group in number.iter_mut().rev() {
        let value = left * GROUP + i64::from(*group);
        *group = (value / divisor) as u32;
        left = value % divisor;
    }
    while number.pop_if(|group| *group == 0).is_some() {}
    number
}

fn decimal(number: &Number) -> String {
    let mut groups = number.iter().rev();
    let mut text = groups.next().unwrap_or(&0).to_string();
    groups.for_each(|group| write!(text, "{group:09}").expect("a string takes all"));
    text
}
