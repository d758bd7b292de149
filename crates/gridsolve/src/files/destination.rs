//! Where the contents for a path go.
//!
//! | The path | The contents go |
//! | --- | --- |
//! | `plan.svg`, new or regular | into a temporary file beside it, with the old one's owner and mode |
//! | A link to `art/plan.svg` | the same way, beside `art/plan.svg`, so that the link stays |
//! | `/dev/stdout`, or the file that standard output is | into that stream, after what is there |
//! | A pipe or a device | straight into it |

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use gridsolve_judge::paths::folder_of;
use same_file::Handle;

use super::inputs::regular;
use crate::temporary::{self, Temporary};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) fn open(path: &Path) -> io::Result<Box<dyn Write>> {
    let mut destination = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&destination).canonicalize()?;
        if lists_descriptors(&folder) {
            return Ok(match destination.file_name().and_then(|number| number.to_str()) {
                Some("1") => Box::new(io::stdout()),
                Some("2") => Box::new(io::stderr()),
                _ => Box::new(File::options().append(true).open(path)?),
            });
        }
        let Ok(next) = fs::read_link(&destination) else { break };
        destination = folder.join(next);
    }
    if regular(path).is_some_and(|file| Handle::stdout().is_ok_and(|out| out == file)) {
        return Ok(Box::new(io::stdout()));
    }
    // Opening it respects a read-only file, which renaming over it would not.
    let old = match File::options().write(true).open(path) {
        Ok(old) if !old.metadata()?.is_file() => return Ok(Box::new(old)),
        Ok(old) => Some(old.metadata()?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // The list is held from before the file exists, so that a signal cannot come between.
    let mut all = temporary::all();
    let made =
        tempfile::Builder::new().make_in(folder_of(&destination), |at| File::create_new(at))?;
    let (file, path) = made.into_parts();
    all.push(Temporary { path, destination });
    if let Some(old) = old {
        inherit(&file, &old)?;
    }
    Ok(Box::new(file))
}

fn lists_descriptors(folder: &Path) -> bool {
    folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    // Only some users may give a file away; for the others it becomes their own.
    #[cfg(unix)]
    let _ = {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())))
    };
    file.set_permissions(old.permissions())
}
