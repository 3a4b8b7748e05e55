//! What a path to write to leads to, once its links are followed.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub enum Target {
    /// A device, a FIFO or a descriptor that is already open. It is written as the work goes on.
    Stream(File),
    /// A regular file, which may not exist yet.
    File(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut hop = path.to_owned();
        for _ in 0..MAX_LINKS {
            // `/dev/stdout` and its kin name a stream, even when a regular file is behind it.
            let real_folder = folder(&hop).canonicalize()?;
            if real_folder.starts_with("/proc") || real_folder == Path::new("/dev/fd") {
                let own = own_descriptor(&hop, &real_folder);
                return own
                    .map_or_else(|| File::options().append(true).open(&hop), Ok)
                    .map(Self::Stream);
            }
            match hop.read_link() {
                Ok(next) => hop = folder(&hop).join(next),
                Err(_) => break,
            }
        }
        match path.metadata() {
            Ok(metadata) if !metadata.is_file() => {
                File::options().write(true).open(path).map(Self::Stream)
            }
            _ if hop.to_string_lossy().ends_with(std::path::is_separator) => {
                Err(io::ErrorKind::IsADirectory.into())
            }
            _ => Ok(Self::File(hop)),
        }
    }
}

pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|&parent| parent != "").unwrap_or(Path::new("."))
}

#[cfg(unix)]
pub fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

/// Stable Rust cannot tell elsewhere.
#[cfg(not(unix))]
pub fn is_same_file(_: &Metadata, _: &Metadata) -> bool {
    false
}

/// A duplicate of the descriptor that `entry` names, if it is one of ours. Opening the entry would
/// give a new file offset, and the shell's next command would then write over our output.
#[cfg(target_os = "linux")]
fn own_descriptor(entry: &Path, real_folder: &Path) -> Option<File> {
    use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};

    let process = Path::new("/proc/self").canonicalize().ok()?;
    if !(real_folder.starts_with(process) && real_folder.ends_with("fd") && entry.is_symlink()) {
        return None;
    }
    match entry.file_name()?.to_str()?.parse().ok()? {
        0 => super::as_file(io::stdin()).ok(),
        1 => super::as_file(io::stdout()).ok(),
        2 => super::as_file(io::stderr()).ok(),
        // The one way to duplicate a bare number without `unsafe`.
        number => {
            let process = pidfd_open(getpid(), PidfdFlags::empty()).ok()?;
            pidfd_getfd(process, number, PidfdGetfdFlags::empty()).ok().map(File::from)
        }
    }
}

/// Elsewhere, opening the entry duplicates the descriptor.
#[cfg(not(target_os = "linux"))]
fn own_descriptor(_: &Path, _: &Path) -> Option<File> {
    None
}
