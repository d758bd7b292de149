//! Weighs the program's descendants, and ends those that left its process group, as a daemon does.
//!
//! Linux hands orphans to the nearest ancestor that asks for them, so they become our children.

use std::fs;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper,
    waitid, waitpid,
};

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

    /// The memory that is held now by all that `starter` has started. Code and mapped files do not count.
    pub fn bytes_below(&self, starter: u32) -> u64 {
        let all = processes();
        let own = std::process::id();
        let is_orphan = |process: &&Process| {
            process.parent == own && process.id != starter && !self.inherited.contains(&process.pid)
        };
        let mut family: Vec<u32> =
            all.iter().filter(is_orphan).map(|process| process.id).chain([starter]).collect();
        let mut known = 0;
        while let Some(&parent) = family.get(known) {
            family.extend(
                all.iter().filter(|process| process.parent == parent).map(|process| process.id),
            );
            known += 1;
        }
        family.into_iter().filter(|&id| id != starter).filter_map(own_bytes).sum()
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

struct Process {
    pid: Pid,
    id: u32,
    parent: u32,
}

fn processes() -> Vec<Process> {
    let process = |entry: fs::DirEntry| {
        let id: u32 = entry.file_name().to_str()?.parse().ok()?;
        // The name in brackets may hold anything; the state and the parent follow it.
        let status = fs::read(entry.path().join("stat")).ok()?;
        let parent = String::from_utf8_lossy(&status)
            .rsplit_once(')')?
            .1
            .split_whitespace()
            .nth(1)?
            .parse()
            .ok()?;
        Some(Process { pid: Pid::from_raw(id as i32)?, id, parent })
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(process).collect()
}

fn own_bytes(id: u32) -> Option<u64> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(kibibytes.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
