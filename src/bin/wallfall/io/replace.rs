//! Replaces a file all at once, or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::interrupt::{self, Cleanup};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A draft beside its target, which a rename turns into the target.
pub struct Replacement {
    target: PathBuf,
    /// The draft's name, and its removal on Ctrl-C. A draft with no name needs neither.
    named: Option<(TempPath, Cleanup)>,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<(File, Self)> {
        let target = follow_links(path);
        // A rename would ignore the permissions of the file that it replaces, so ask first.
        let permissions = match File::options().write(true).open(path) {
            Ok(old) => Some(old.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let (draft, named) = match unnamed::create(folder(&target)) {
            Some(draft) => (draft, None),
            None => {
                let (draft, name) = beside(&target, |name| File::create_new(name))?;
                let litter = name.to_path_buf();
                (draft, Some((name, interrupt::clean_up(move || drop(fs::remove_file(&litter))))))
            }
        };
        if let Some(permissions) = permissions {
            draft.set_permissions(permissions)?;
        }
        Ok((draft, Self { target, named }))
    }

    pub fn commit(self, draft: &File) -> io::Result<()> {
        match self.named {
            Some((name, _cleanup)) => name.persist(&self.target)?,
            None => {
                beside(&self.target, |name| unnamed::link(draft, name))?.1.persist(&self.target)?
            }
        }
        Ok(())
    }
}

/// Where writing to `path` would land, even through a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let hops = std::iter::successors(Some(path.to_owned()), |link| {
        Some(folder(link).join(link.read_link().ok()?))
    });
    hops.take(MAX_LINKS).last().unwrap_or_default()
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|&parent| parent != "").unwrap_or(Path::new("."))
}

/// Calls `make` with a fresh name in the folder of `target`.
fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(Builder::new().prefix(".wallfall-").make_in(folder(target), make)?.into_parts())
}

/// A file that has no name until it is finished leaves nothing behind, however the process dies.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
