//! The command, run as a user runs it.

mod checking;
mod generating;
mod guessing;
#[cfg(unix)]
mod judging;
mod keeping;
mod levels;
mod packs;
mod prices;
mod session;
mod solving;
#[cfg(unix)]
mod sources;
#[cfg(unix)]
mod stressing;
#[cfg(target_os = "linux")]
mod surroundings;
