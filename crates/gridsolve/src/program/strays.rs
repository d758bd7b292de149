//! Ends the program's descendants that left its process group, as a daemon does.
//!
//! Linux hands orphans to the nearest ancestor that asks for them, so they become our children.

use std::fs;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper,
    waitid, waitpid,
};

pub struct Strays {
    /// Children that this process had before it became gridsolve, such as a shell's `>(tee log)`.
    inherited: Vec<Pid>,
}

impl Strays {
    pub fn adopt() -> Self {
        let inherited = children();
        // If the kernel refuses, ending the process group is all that can be done.
        let _ = set_child_subreaper(Some(getpid()));
        Self { inherited }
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
    let child = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // The name in brackets may hold anything; the state and the parent follow it.
        let status = fs::read(entry.path().join("stat")).ok()?;
        let parent =
            String::from_utf8_lossy(&status).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse();
        (parent == Ok(std::process::id())).then_some(pid)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
