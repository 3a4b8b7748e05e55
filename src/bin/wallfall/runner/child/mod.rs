//! Runs a program once: feeds it, drains it, and leaves nothing of it running.

#[cfg(unix)]
mod unix;

use std::process::ExitStatus;
use std::time::Duration;

#[cfg(unix)]
pub use unix::run;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub stdout: usize,
}

pub struct Run {
    pub limits: Limits,
    pub status: ExitStatus,
    pub timed_out: bool,
    /// From before it was started, without any time for which wallfall was suspended.
    pub time: Duration,
    /// Whether it took anything at all from its stdin.
    pub read_input: bool,
    pub stdout: Vec<u8>,
    /// If it is long, only its start and its end: some languages put an error before its stack
    /// trace, and some after.
    pub stderr: Vec<u8>,
}

#[cfg(not(unix))]
pub fn run(_: &[std::ffi::OsString], _: &[u8], _: Limits) -> std::io::Result<Run> {
    Err(std::io::Error::new(std::io::ErrorKind::Unsupported, "stress needs Unix process groups"))
}
