//! The options of every puzzle, and those that a puzzle with a long search can list.

use super::Job::{Check, Generate, Solve, Survey};
use super::{Kind, Setting};

const MOST_MADE: u64 = 1_000_000;

pub(crate) const GENERAL: &[Setting] = &[
    Setting::new("--method", "Method", "The algorithm")
        .taking("METHOD", Kind::Choice(&["fast", "exhaustive"]))
        .or("fast")
        .only(&[Solve]),
    Setting::new("--threads", "Threads", "The most threads to use")
        .taking("N", Kind::Number(1, 1024))
        .or("all cores")
        .only(&[Solve]),
    Setting::new(
        "--time-limit",
        "Time limit",
        "Stop then with what there is so far (10s, 500ms, 2min)",
    )
    .taking("TIME", Kind::Time)
    .only(&[Solve, Generate, Survey]),
    Setting::new("--seed", "Seed", "The same seed gives the same bytes on every platform")
        .taking("SEED", Kind::Number(0, u64::MAX))
        .or("0")
        .only(&[Generate, Survey]),
    Setting::new(
        "--size",
        "Size",
        "N ingredients, a board of N or ROWSxCOLS, a hexagon of side N, or COUNTERSxBUTTONS",
    )
    .taking("SIZE", Kind::Extent)
    .or("for gen, the judge's largest")
    .only(&[Generate, Survey]),
    Setting::new("--family", "Family", "The kind of input")
        .taking("NAME", Kind::Text(|_| Ok(())))
        .or("the first; a judge's test set takes them in turn")
        .only(&[Generate]),
    Setting::new("--count", "Count", "Make this many different ones")
        .taking("N", Kind::Number(1, MOST_MADE))
        .or("1; with a judge and --out, its fixed set")
        .only(&[Generate]),
];

pub(crate) const ANY: Setting =
    Setting::new("--any", "Any solution", "any solution, without minimising").only(&[Solve]);

pub(crate) const MEMORY: Setting =
    Setting::new("--memory", "Memory", "the most memory for a search's or a survey's tables")
        .taking("SIZE", Kind::Bytes)
        .or("1.5GiB")
        .only(&[Solve, Survey]);

pub(crate) const EFFORT: Setting =
    Setting::new("--effort", "Effort", "how long to search when a proof is out of reach")
        .taking("TIME", Kind::Time)
        .or("5s")
        .only(&[Solve, Check, Generate]);
