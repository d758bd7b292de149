//! Compiles and runs the manual's Rust examples as doc tests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/libraries.md")]
struct Libraries;
