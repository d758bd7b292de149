//! Looks into the program's descendants, and ends those that left its process group, as a daemon does.
//!
//! Linux hands orphans to the nearest ancestor that asks for them, so they become our children.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper,
    waitid, waitpid,
};

use crate::program::limits::Usage;

pub struct Descendants {
    /// Children that this process had before it became gridsolve, such as a shell's `>(tee log)`.
    inherited: Vec<Pid>,
}

impl Descendants {
    pub fn adopt() -> Self {
        let inherited = children();
        // If the kernel refuses, ending the process group is all that can be done.
        let _ = set_child_subreaper(Some(getpid()));
        Self { inherited }
    }

    /// What `starter` uses, with all that it has started.
    pub fn usage(&self, starter: u32) -> Usage {
        let all = processes();
        let own = std::process::id();
        let is_root = |process: &&Process| {
            process.id == starter
                || (process.parent == own && !self.inherited.contains(&process.pid))
        };
        let mut family: Vec<&Process> = all.iter().filter(is_root).collect();
        let mut usage = Usage::default();
        while let Some(member) = family.pop() {
            family.extend(all.iter().filter(|process| process.parent == member.id));
            // The first thread may have ended, or be waiting for another.
            let threads = fs::read_dir(format!("/proc/{}/task", member.id)).into_iter().flatten();
            let threads: Vec<_> = threads.flatten().map(|thread| thread.path()).collect();
            usage.time += member.time;
            usage.bytes += threads.iter().find_map(|thread| held_bytes(thread)).unwrap_or(0);
            usage.is_runnable |= threads
                .iter()
                .filter_map(|thread| Process::at(thread))
                .any(|thread| thread.is_runnable);
        }
        usage
    }

    /// Each one that ends hands us its own children, so this goes on until there are none.
    pub fn end_all(&self) {
        loop {
            let mut strays = children();
            strays.retain(|&pid| {
                !self.inherited.contains(&pid) && kill_process(pid, Signal::KILL).is_ok()
            });
            if strays.is_empty() {
                return;
            }
            for pid in strays {
                let _ = waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }
}

fn children() -> Vec<Pid> {
    // Usually there are none, which one call can tell.
    if waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)
        .is_err()
    {
        return Vec::new();
    }
    let children = processes().into_iter().filter(|process| process.parent == std::process::id());
    children.map(|process| process.pid).collect()
}

/// A process or a thread, as `/proc` shows it.
struct Process {
    pid: Pid,
    id: u32,
    parent: u32,
    is_runnable: bool,
    /// Its own processor time, and that of the children that it has waited for.
    time: Duration,
}

impl Process {
    fn at(folder: &Path) -> Option<Self> {
        // The places in `stat`, from the one after the name.
        const STATE: usize = 0;
        const PARENT: usize = 1;
        const TIMES: std::ops::Range<usize> = 11..15;
        let id: u32 = folder.file_name()?.to_str()?.parse().ok()?;
        let stat = fs::read(folder.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name in brackets may hold anything.
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let ticks: u64 =
            fields.get(TIMES)?.iter().filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
        Some(Self {
            pid: Pid::from_raw(id as i32)?,
            id,
            parent: fields[PARENT].parse().ok()?,
            is_runnable: fields[STATE] == "R",
            time: Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32,
        })
    }
}

fn processes() -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Process::at(&entry.path())).collect()
}

/// Code and mapped files do not count.
fn held_bytes(thread: &Path) -> Option<u64> {
    let status = fs::read(thread.join("status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let bytes = |label| {
        let kibibytes = status.lines().find_map(|line| line.strip_prefix(label))?;
        Some(kibibytes.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    };
    Some(bytes("RssAnon:")? + bytes("RssShmem:")?)
}
