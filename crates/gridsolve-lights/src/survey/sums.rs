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

use grid_core::Run;
use ibig::IBig;

use crate::halt::Halt;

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
    let mut last: VecDeque<IBig> = vec![0.into(); usize::from(colours)].into();
    last.push_back(times.into());
    let mut counts = vec![times.to_string()];
    for m in 0..most as i64 / 2 {
        let sum = (m + n) * &last[colours.into()]
            + (m + 1 - k - n * k) * &last[1]
            + (n * k - n - m + k) * &last[0];
        let next = sum / (m + 1);
        counts.push(next.to_string());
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
