//! The command, run as a user runs it.

mod checking;
mod generating;
mod session;
mod solving;
#[cfg(unix)]
mod stressing;
#[cfg(target_os = "linux")]
mod surroundings;
