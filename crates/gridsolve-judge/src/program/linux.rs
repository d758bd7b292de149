//! Confines a program without root.
//!
//! Landlock decides which files it may open, and a seccomp filter which system calls it may make.
//! Both are inherited by all that it starts, and cannot be lifted.

mod descendants;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod system_calls;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod system_calls {
    pub(super) fn restrict(_: bool) -> Result<(), &'static str> {
        Err("its processor is neither x86-64 nor AArch64")
    }
}

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io, thread};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, RulesetStatus, Scope, make_bitflags, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::limits::MOST_WRITTEN_BYTES;
use super::system;
pub(super) use descendants::Descendants;

/// The version whose rights are asked for. An older kernel enforces those that it has, and the
/// filter makes up for the others.
const LANDLOCK: ABI = ABI::V6;
/// How many threads and processes it may add to those of the whole system.
const MOST_THREADS: u64 = 1024;

/// Tries it on a thread, which takes the restrictions with it when it ends.
pub(super) fn can_confine() -> Result<(), String> {
    let trial = thread::Builder::new().spawn(|| restrict_thread(&[], &[]));
    let tried = trial.and_then(|trial| trial.join().unwrap_or(Err(io::ErrorKind::Other.into())));
    tried.map_err(|error| error.to_string())?;
    can_watch().then_some(()).ok_or("it has no /proc".into())
}

pub(super) fn can_watch() -> bool {
    Path::new("/proc/self/stat").exists()
}

/// This process must have only one thread.
pub(super) fn confine(
    command: &mut Command,
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
) -> io::Result<()> {
    let threads = threads_of_the_system()?;
    system::before_exec(command, move || {
        lower(Resource::Fsize, MOST_WRITTEN_BYTES)?;
        lower(Resource::Core, 0)?;
        lower(Resource::Nproc, threads + MOST_THREADS)?;
        system::inherit_only_standard_streams()?;
        restrict_thread(&readable, &writable)
    });
    Ok(())
}

/// The kernel limits all of a user's threads together, and these are at least as many.
fn threads_of_the_system() -> io::Result<u64> {
    // As in `0.20 0.18 0.12 1/80 11206`.
    let load = fs::read_to_string("/proc/loadavg")?;
    let threads = load.split([' ', '/']).nth(4).and_then(|threads| threads.parse().ok());
    threads.ok_or(io::ErrorKind::InvalidData.into())
}

fn lower(resource: Resource, most: u64) -> io::Result<()> {
    let limit = Some(getrlimit(resource).current.map_or(most, |now| now.min(most)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

fn restrict_thread(readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<()> {
    if restrict_files(readable, writable).map_err(io::Error::other)? == RulesetStatus::NotEnforced {
        return Err(io::Error::other("its kernel lacks Landlock, or has it turned off"));
    }
    // Root's privileges go too. Landlock has seen to it that `exec` brings none back.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    let are_signals_scoped = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .scope(Scope::Signal)
        .is_ok();
    system_calls::restrict(are_signals_scoped).map_err(io::Error::other)
}

fn restrict_files(
    readable: &[PathBuf],
    writable: &[PathBuf],
) -> Result<RulesetStatus, RulesetError> {
    let read = AccessFs::from_read(LANDLOCK);
    // No links and no pipes: gridsolve itself opens what the program leaves there.
    let write = read
        | make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
    let restricted = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(["/proc/self"], read))?
        .add_rules(path_beneath_rules(writable, write))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?
        .restrict_self()?;
    Ok(restricted.ruleset)
}
