//! The command, run as a user runs it.

mod checking;
#[cfg(unix)]
mod classes;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod confining;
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
