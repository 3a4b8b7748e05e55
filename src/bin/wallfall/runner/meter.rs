//! A program's CPU time and peak memory.
//!
//! Linux starts a child's peak at its parent's, and the benchmark holds large inputs. So the program
//! is started by a second wallfall, which holds nothing, and leaves the figures in a file.

use std::ffi::OsString;
use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;
use wait4::{ResUse, Wait4};

use super::program::Program;

/// Of a program, and of the children that it has waited for.
#[derive(Clone, Copy)]
pub struct Usage {
    /// In its own code and in the kernel.
    pub cpu: Duration,
    /// The most bytes that were resident at once.
    pub peak: u64,
}

pub struct Meter(NamedTempFile);

impl Meter {
    pub fn new() -> Result<Self> {
        Ok(Self(NamedTempFile::new().context("cannot make a temporary file")?))
    }

    /// One that behaves as `program` does, and is measured.
    pub fn wrap(&self, program: &Program) -> Result<Program> {
        let own = std::env::current_exe().context("cannot find wallfall itself")?;
        let meter =
            [own.into(), "bench".into(), "--meter".into(), self.0.path().into(), "--".into()];
        Ok(Program { words: [&meter[..], &program.words].concat(), any_exit: program.any_exit })
    }

    /// The figures of the last run, unless that was stopped.
    pub fn take(&self) -> Option<Usage> {
        let text = fs::read_to_string(&self.0).ok()?;
        self.0.as_file().set_len(0).ok()?;
        let (micros, peak) = text.split_once(' ')?;
        Some(Usage { cpu: Duration::from_micros(micros.parse().ok()?), peak: peak.parse().ok()? })
    }
}

/// The second wallfall: runs `words`, writes the figures to `file`, and ends as the program did.
pub fn run(file: &Path, words: &[OsString]) -> Result<ExitCode> {
    let mut command = Command::new(&words[0]);
    // With a group to set, the standard library forks. Otherwise the child would share this
    // process's pages until it has started, and they would count as its own.
    command.args(&words[1..]).gid(rustix::process::getgid().as_raw());
    let ResUse { status, rusage } = command.spawn()?.wait4()?;
    fs::write(file, format!("{} {}", (rusage.utime + rusage.stime).as_micros(), rusage.maxrss))?;
    if let Some(signal) = status.signal() {
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    Ok(status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
}
