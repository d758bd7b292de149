//! The kit as WebAssembly. Each value crosses as JSON, and each call may throw a fault.
//!
//! `calls` and `play` are the JavaScript package's functions and its `Level`. The rest is what the page
//! needs beside those.

mod calls;
mod catalogue;
mod fault;
mod host;
mod make;
mod opened;
mod play;
