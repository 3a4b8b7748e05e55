//! Replaces a file only once its new content is whole.
//!
//! The content goes to a draft beside the file, and a rename then swaps them in one step. Where a
//! rename is impossible, or would change who may use the file, the draft is copied over it instead.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::interrupt::{self, Cleanup};
use super::target::{folder, is_same_file};

pub struct Replacement {
    target: PathBuf,
    method: Method,
}

enum Method {
    /// The draft's name, and its removal on Ctrl-C. A draft with no name needs neither.
    Rename(Option<(TempPath, Cleanup)>),
    Overwrite,
}

impl Replacement {
    /// Returns the draft to write to. Whatever would forbid the replacement fails here.
    pub fn begin(target: PathBuf) -> io::Result<(File, Self)> {
        // A rename would ignore the permissions of the file that it replaces, so ask first.
        let old = match File::options().write(true).open(&target) {
            Ok(old) => Some(old),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let (draft, method) = match (draft_beside(&target), old) {
            (outcome, None) => outcome?,
            (Ok((draft, method)), Some(old)) if copy_access(&old, &draft).is_ok() => {
                (draft, method)
            }
            (_, Some(_)) => (tempfile::tempfile()?, Method::Overwrite),
        };
        Ok((draft, Self { target, method }))
    }

    /// The file that is to be replaced, if there is one.
    pub fn old(&self) -> Option<Metadata> {
        self.target.metadata().ok()
    }

    pub fn has_target_of(&self, other: &Self) -> bool {
        let real_folder = |path: &Path| folder(path).canonicalize().ok();
        let same_path = self.target.file_name() == other.target.file_name()
            && real_folder(&self.target) == real_folder(&other.target);
        same_path || self.old().zip(other.old()).is_some_and(|(a, b)| is_same_file(&a, &b))
    }

    /// `draft` has been through [`sync`].
    pub fn commit(self, draft: File) -> io::Result<()> {
        let Method::Rename(named) = self.method else { return overwrite(&self.target, draft) };
        let (name, _cleanup) = match named {
            Some((name, cleanup)) => (name, Some(cleanup)),
            None => (beside(&self.target, |name| unnamed::link(&draft, name))?.1, None),
        };
        drop(draft);
        name.persist(&self.target).or_else(|refusal| {
            // A mount point, such as a file shared with a container, cannot be renamed over.
            if self.target.is_file() {
                overwrite(&self.target, File::open(&refusal.path)?)
            } else {
                Err(refusal.error)
            }
        })
    }
}

fn draft_beside(target: &Path) -> io::Result<(File, Method)> {
    if let Some(draft) = unnamed::create(folder(target)) {
        return Ok((draft, Method::Rename(None)));
    }
    let _no_interrupt_yet = interrupt::postpone();
    let (draft, name) = beside(target, |name| File::create_new(name))?;
    let litter = name.to_path_buf();
    let cleanup = interrupt::clean_up(move || drop(fs::remove_file(&litter)));
    Ok((draft, Method::Rename(Some((name, cleanup)))))
}

/// Calls `make` with a fresh name in the folder of `target`.
fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(Builder::new().prefix(".wallfall-").make_in(folder(target), make)?.into_parts())
}

/// Gives `draft` the owner, group and permissions of `old`. Only root can give a file away.
fn copy_access(old: &File, draft: &File) -> io::Result<()> {
    let wanted = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let own = draft.metadata()?;
        if (own.uid(), own.gid()) != (wanted.uid(), wanted.gid()) {
            fchown(draft, Some(wanted.uid()), Some(wanted.gid()))?;
        }
    }
    #[cfg(target_os = "linux")]
    if rustix::fs::fgetxattr(old, "system.posix_acl_access", &mut [0_u8; 0]).is_ok() {
        return Err(io::Error::other("the file has an access control list"));
    }
    draft.set_permissions(wanted.permissions())
}

/// Copies `draft` over `target`. The part past the old end goes first, so that a full disk shows
/// while the old content is still whole.
fn overwrite(target: &Path, mut draft: File) -> io::Result<()> {
    let _no_interrupt = interrupt::postpone();
    let mut file = File::options().write(true).open(target)?;
    let (old_len, new_len) = (file.metadata()?.len(), draft.metadata()?.len());
    let mut copy = |file: &mut File, start: u64, len: u64| {
        file.seek(SeekFrom::Start(start))?;
        draft.seek(SeekFrom::Start(start))?;
        io::copy(&mut Read::by_ref(&mut draft).take(len), file).and_then(|_| sync(file))
    };
    copy(&mut file, old_len, new_len.saturating_sub(old_len))
        .inspect_err(|_| _ = file.set_len(old_len))?;
    copy(&mut file, 0, old_len)?;
    file.set_len(new_len)?;
    sync(&file)
}

/// Waits for the disk, since a write may fail long after it returned.
pub fn sync(file: &File) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    match file.sync_all() {
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported) => Ok(()),
        outcome => outcome,
    }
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
