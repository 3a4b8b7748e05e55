//! The one way that every subcommand takes input, gives output and reports trouble.

pub mod boards;
mod content;
pub mod input;
pub mod interrupt;
pub mod output;
pub mod progress;
mod replace;
pub mod report;
pub mod sink;
pub mod stream;
mod target;
pub mod terminal;

use std::fs::File;
use std::io;

/// A standard stream as a plain file: no line buffering, and it can say what it is attached to.
#[cfg(unix)]
fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// With a larger buffer the two ends of a pipe run side by side, instead of waking each other.
#[cfg(target_os = "linux")]
fn widen_pipe(file: &File) {
    const PIPE_BUFFER: usize = 1 << 20;
    // It fails if this is no pipe, or over the user's quota, and either is fine.
    _ = rustix::pipe::fcntl_setpipe_size(file, PIPE_BUFFER);
}

#[cfg(not(target_os = "linux"))]
fn widen_pipe(_: &File) {}
