//! What a confined program is given. `linux/` has the kernel hold it to that.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::platform;
use crate::Result;
use crate::{Conditions, Console};
use gridsolve_kit::Error;

const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/sbin",
    "/usr",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
];
/// How the names in `/etc` begin that toolchains read. Others there hold keys and passwords.
const SETTINGS: &[&str] = &[
    "crypto-policies",
    "group",
    "java",
    "ld-musl",
    "ld.so",
    "locale",
    "localtime",
    "nsswitch.conf",
    "os-release",
    "passwd",
    "python",
    "timezone",
];

/// The decision to confine source files.
pub struct Confinement {
    /// Folders that stay closed even where they lie within the system's or a toolchain's.
    private: BTreeSet<PathBuf>,
}

impl Confinement {
    /// `private` are the folders of the submissions, and of what is written about them.
    pub fn choose<'a>(
        conditions: &Conditions,
        console: &dyn Console,
        is_class: bool,
        private: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Option<Self>> {
        if conditions.is_unconfined {
            return Ok(None);
        }
        if let Err(why) = platform::can_confine() {
            let cannot = format!(
                "this system cannot confine a program ({why}), so it could do whatever you can"
            );
            if is_class {
                return Err(Error::new(format_args!(
                    "{cannot}; judge other people's code on a Linux that has Landlock, or give --unconfined"
                )));
            }
            console.say(&format!("note: {cannot}"));
            return Ok(None);
        }
        let own = [env::home_dir(), env::current_dir().ok(), Some(env::temp_dir())];
        let all = private.into_iter().map(PathBuf::from).chain(own.into_iter().flatten());
        Ok(Some(Self { private: all.filter_map(|folder| folder.canonicalize().ok()).collect() }))
    }

    /// The system's folders and a toolchain's, without what is private.
    pub(super) fn readable(&self, toolchain: &[PathBuf]) -> Vec<PathBuf> {
        let is_setting = |entry: &fs::DirEntry| {
            SETTINGS
                .iter()
                .any(|name| entry.file_name().as_encoded_bytes().starts_with(name.as_bytes()))
        };
        let settings = entries(Path::new("/etc")).filter(is_setting).map(|entry| entry.path());
        let wanted =
            SYSTEM.iter().map(PathBuf::from).chain(settings).chain(toolchain.iter().cloned());
        let mut open = BTreeSet::new();
        for path in wanted.filter_map(|path| path.canonicalize().ok()) {
            self.open_around_private(path, &mut open);
        }
        let is_covered = |path: &Path| path.ancestors().skip(1).any(|above| open.contains(above));
        open.iter().filter(|path| !is_covered(path)).cloned().collect()
    }

    /// The kernel opens a folder with all below it. So with a class in `/usr/src`, `/usr` gives way
    /// to its entries.
    fn open_around_private(&self, path: PathBuf, open: &mut BTreeSet<PathBuf>) {
        if !self.private.iter().any(|private| private.starts_with(&path)) {
            open.insert(path);
        } else if !self.private.contains(&path) {
            for entry in entries(&path).filter(|entry| !entry.path().is_symlink()) {
                self.open_around_private(entry.path(), open);
            }
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// All that one confined process may use.
pub(super) struct Leave {
    pub(super) readable: Vec<PathBuf>,
    pub(super) writable: Vec<PathBuf>,
    pub(super) environment: Vec<(&'static str, OsString)>,
}

impl Leave {
    pub(super) fn new(
        readable: &[PathBuf],
        variables: &[(&'static str, OsString)],
        temporary: &Path,
    ) -> Self {
        let mut environment = variables.to_vec();
        environment.push(("LC_ALL", "C.UTF-8".into()));
        // Node does not start unless it can read this, and each system keeps it somewhere else.
        environment.push(("OPENSSL_CONF", "/dev/null".into()));
        environment.extend(
            ["TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"].map(|name| (name, temporary.into())),
        );
        Self { readable: readable.into(), writable: vec![temporary.into()], environment }
    }

    pub(super) fn reading(mut self, folder: &Path) -> Self {
        self.readable.push(folder.into());
        self
    }

    pub(super) fn writing(mut self, folder: &Path) -> Self {
        self.writable.push(folder.into());
        self
    }

    /// Lets Go, the one compiler that has a cache, keep it in `folder`.
    pub(super) fn caching_in(mut self, folder: &Path) -> Self {
        self.environment.push(("GOCACHE", folder.into()));
        self.writing(folder)
    }

    /// What the writable folders hold now. Even an empty file takes room.
    pub(super) fn written_bytes(&self) -> u64 {
        const BLOCK: u64 = 4096;
        let entries = self.writable.iter().flat_map(walkdir::WalkDir::new).flatten();
        entries.map(|entry| entry.metadata().map_or(0, |about| about.len()).max(BLOCK)).sum()
    }
}
