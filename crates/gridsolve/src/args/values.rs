//! Readers for options' values.

use std::time::Duration;

/// One number, or rows and columns.
#[derive(Clone, Copy, Debug)]
pub struct Extent(pub usize, pub Option<usize>);

pub fn extent(text: &str) -> Result<Extent, &'static str> {
    let number =
        |text: &str| text.trim().parse().map_err(|_| "expected N or ROWSxCOLS, such as 5 or 4x6");
    Ok(match text.split_once(['x', 'X', '×', ',']) {
        Some((rows, cols)) => Extent(number(rows)?, Some(number(cols)?)),
        None => Extent(number(text)?, None),
    })
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or("expected a time such as 10s, 500ms or 2min")
}

pub fn weights(text: &str) -> Result<[u32; 4], &'static str> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("expected four numbers from 0 to 100, such as 7,5,3,2")
}

pub fn symbol(text: &str) -> Result<char, &'static str> {
    match text.parse::<char>() {
        Ok('_') => Err("`_` is a hole"),
        Ok(c) if c.is_whitespace() || c.is_control() || matches!(c, ',' | ';') => {
            Err("that separates cells")
        }
        Ok(c) => Ok(c),
        Err(_) => Err("expected one character"),
    }
}
