//! Readers for options' values.

use std::ops::RangeInclusive;
use std::time::Duration;

use gridsolve_kit::Extent;

use crate::output::say;

pub fn extent(text: &str) -> Result<Extent, &'static str> {
    let number =
        |text: &str| text.trim().parse().map_err(|_| "expected N or ROWSxCOLS, such as 5 or 4x6");
    Ok(match text.split_once(['x', 'X', '×', ',']) {
        Some((rows, cols)) => Extent(number(rows)?, Some(number(cols)?)),
        None => Extent(number(text)?, None),
    })
}

/// `5`, or `3..12` with both ends.
pub fn range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let ends = least.trim().parse().ok().zip(most.trim_start_matches('=').trim().parse().ok());
    let range = ends.map(|(least, most)| least..=most).filter(|range| !range.is_empty());
    range.ok_or("expected a number, or a rising range such as 3..12")
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    // The terms are added here, because humantime panics where their sum overflows.
    let mut terms = text
        .trim()
        .as_bytes()
        .chunk_by(|last, next| !last.is_ascii_alphabetic() || next.is_ascii_alphabetic());
    let add = |sum: Duration, term| {
        sum.checked_add(humantime::parse_duration(str::from_utf8(term).ok()?).ok()?)
    };
    let time =
        seconds.or_else(|| terms.try_fold(Duration::ZERO, add).filter(|_| !text.trim().is_empty()));
    if time.is_some() && text.split(|c: char| !c.is_alphabetic()).any(|unit| unit == "M") {
        say("note: in a time, M means months; minutes are written as in 2min");
    }
    time.ok_or("expected a time such as 10s, 500ms or 2min")
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let size: bytesize::ByteSize =
        text.parse().map_err(|_| "expected a size such as 200MiB or 2GiB")?;
    if !text.contains(char::is_alphabetic) && size.as_u64() > 0 {
        say(format_args!(
            "note: a size without a unit is in bytes, so this is {size}; for mebibytes, write {}MiB",
            size.as_u64()
        ));
    }
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}
