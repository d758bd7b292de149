//! What has no safe interface in starting and measuring children.

#![cfg_attr(unix, expect(unsafe_code, reason = "a few calls of the C library"))]

#[cfg(target_os = "linux")]
use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What the children that have been waited for have taken.
#[derive(Deserialize, Serialize)]
pub struct Spent {
    /// The processor time of them all.
    pub time: Duration,
    /// The most memory that any has held.
    pub peak_bytes: u64,
}

#[cfg(unix)]
pub fn spent_by_children() -> Option<Spent> {
    // SAFETY: all zeros are a valid `rusage`, and the call only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage) == 0).then_some(usage)?
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let time = duration(usage.ru_utime) + duration(usage.ru_stime);
    Some(Spent { time, peak_bytes: usage.ru_maxrss as u64 * unit })
}

#[cfg(not(unix))]
pub fn spent_by_children() -> Option<Spent> {
    None
}

/// Has the child `prepare` itself, just before it becomes the program. This process must have one thread.
#[cfg(target_os = "linux")]
pub fn before_exec(
    command: &mut std::process::Command,
    prepare: impl FnMut() -> io::Result<()> + Send + Sync + 'static,
) {
    // SAFETY: with no other thread, no lock is held at the `fork`, so the child may allocate.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, prepare) };
}

/// Closes at `exec` whatever else the shell left open for us, such as `3>marks`.
#[cfg(target_os = "linux")]
pub fn inherit_only_standard_streams() -> io::Result<()> {
    // SAFETY: it only sets a flag on descriptors.
    let result =
        unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

pub fn raw_status(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::into_raw(status);
    #[cfg(windows)]
    status.code().unwrap_or(1)
}

pub fn status_from(raw: i32) -> ExitStatus {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::from_raw(raw);
    #[cfg(windows)]
    std::os::windows::process::ExitStatusExt::from_raw(raw as u32)
}
