//! One thread serves a child's three pipes, and its exit, with `poll`.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, ioctl_fionbio, ioctl_fionread};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::{Limits, Run};
use crate::io::interrupt::{self, Cleanup};

/// From each end.
const KEPT_STDERR: usize = 8192;

pub fn run(command: &[OsString], input: &[u8], limits: Limits) -> io::Result<Run> {
    keep_exit_statuses();
    let mut stopwatch = Stopwatch::start();
    let mut running = Running::start(command, input)?;
    let timed_out = running.exchange(limits, &mut stopwatch)?;
    let time = stopwatch.read();
    running.kill();
    running.drain()?;
    Ok(Run {
        limits,
        status: running.child.wait()?,
        timed_out,
        time,
        read_input: ioctl_fionread(&running.unread)? < (input.len() - running.unsent.len()) as u64,
        stdout: std::mem::take(&mut running.stdout),
        stderr: std::mem::take(&mut running.stderr),
    })
}

/// While SIGCHLD is ignored, as a parent may leave it, a child vanishes with its exit status. Any
/// handler undoes that.
fn keep_exit_statuses() {
    static HANDLE: Once = Once::new();
    HANDLE.call_once(|| {
        _ = signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default())
    });
}

/// Counts only the time for which this process runs. After Ctrl-Z nobody serves the child's pipes,
/// so that time is not the child's. It is read every tick, and a long gap is a suspension.
struct Stopwatch {
    last_read: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    const TICK: Duration = Duration::from_millis(50);

    fn start() -> Self {
        Self { last_read: Instant::now(), elapsed: Duration::ZERO }
    }

    fn read(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_read, Instant::now());
        self.elapsed += (self.last_read - before).min(2 * Self::TICK);
        self.elapsed
    }
}

/// A child in a process group of its own. Dropping it kills the group.
struct Running<'a> {
    child: Child,
    /// Present until the group has been killed.
    on_interrupt: Option<Cleanup>,
    unsent: &'a [u8],
    stdin: Option<PipeWriter>,
    /// The child's own end of its stdin, to see what it has left there.
    unread: PipeReader,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl<'a> Running<'a> {
    fn start(command: &[OsString], input: &'a [u8]) -> io::Result<Self> {
        let (unread, stdin) = io::pipe()?;
        let mut program = Command::new(&command[0]);
        program.args(&command[1..]).process_group(0);
        program.stdin(unread.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let _no_interrupt_yet = interrupt::postpone();
        let child = program.spawn()?;
        let pid = Pid::from_child(&child);
        let on_interrupt = Some(interrupt::clean_up(move || kill(pid)));
        let (stdout, stderr) = Default::default();
        Ok(Self { child, on_interrupt, unsent: input, stdin: Some(stdin), unread, stdout, stderr })
    }

    /// Serves all three pipes until the child exits or goes over a limit. Returns whether its time
    /// ran out.
    fn exchange(&mut self, limits: Limits, stopwatch: &mut Stopwatch) -> io::Result<bool> {
        let exit = exit_signal(Pid::from_child(&self.child))?;
        self.pipes().try_for_each(|(pipe, _)| ioctl_fionbio(pipe, true))?;
        loop {
            self.feed();
            self.drain()?;
            if self.stdout.len() > limits.stdout {
                return Ok(false);
            }
            let left = limits.time.saturating_sub(stopwatch.read());
            let watched = [(exit.as_fd(), PollFlags::IN)].into_iter().chain(self.pipes());
            let mut watched: Vec<_> =
                watched.map(|(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
            match poll(&mut watched, left.min(Stopwatch::TICK).try_into().ok().as_ref()) {
                Ok(_) if !watched[0].revents().is_empty() => return Ok(false),
                Ok(_) if left.is_zero() => return Ok(true),
                Ok(_) | Err(Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn pipes(&self) -> impl Iterator<Item = (BorrowedFd<'_>, PollFlags)> {
        let Child { stdout, stderr, .. } = &self.child;
        let stdin = self.stdin.iter().map(|pipe| (pipe.as_fd(), PollFlags::OUT));
        let outputs = stdout.iter().map(AsFd::as_fd).chain(stderr.iter().map(AsFd::as_fd));
        stdin.chain(outputs.map(|pipe| (pipe, PollFlags::IN)))
    }

    /// Sends what fits, and closes stdin after the last byte. A program need not read at all.
    fn feed(&mut self) {
        let Some(stdin) = &mut self.stdin else { return };
        // The pipe always has a reader, so an error only means that it is full.
        self.unsent = &self.unsent[stdin.write(self.unsent).unwrap_or(0)..];
        if self.unsent.is_empty() {
            self.stdin = None;
        }
    }

    fn drain(&mut self) -> io::Result<()> {
        drain(&mut self.child.stdout, &mut self.stdout)?;
        drain(&mut self.child.stderr, &mut self.stderr)?;
        if self.stderr.len() > 2 * KEPT_STDERR {
            self.stderr.drain(KEPT_STDERR..self.stderr.len() - KEPT_STDERR);
        }
        Ok(())
    }

    /// The child is not reaped before this, so its number cannot have passed to a stranger.
    fn kill(&mut self) {
        if let Some(_registered) = self.on_interrupt.take() {
            kill(Pid::from_child(&self.child));
        }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.kill();
        _ = self.child.wait();
    }
}

/// The child by itself too, in case it has left its group. Either may be gone already.
fn kill(child: Pid) {
    _ = kill_process_group(child, Signal::KILL);
    _ = kill_process(child, Signal::KILL);
}

/// Reads what is there, up to the most that a pipe holds, and closes the pipe at its end.
fn drain(pipe: &mut Option<impl Read>, into: &mut Vec<u8>) -> io::Result<()> {
    const PIPEFUL: usize = 1 << 20;
    match pipe.as_mut().map(|pipe| pipe.take(PIPEFUL as u64).read_to_end(into)) {
        Some(Ok(..PIPEFUL)) => *pipe = None,
        Some(Err(error)) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
        _ => {}
    }
    Ok(())
}

/// A descriptor that becomes readable when the child exits, without reaping it. Its pipes are
/// no sign of that: it may close them early, or leave them to a child of its own.
fn exit_signal(child: Pid) -> io::Result<OwnedFd> {
    #[cfg(target_os = "linux")]
    if let Ok(descriptor) = rustix::process::pidfd_open(child, rustix::process::PidfdFlags::empty())
    {
        return Ok(descriptor);
    }
    let (reader, writer) = io::pipe()?;
    std::thread::Builder::new().spawn(move || {
        _ = rustix::io::retry_on_intr(|| {
            waitid(WaitId::Pid(child), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)
        });
        drop(writer);
    })?;
    Ok(reader.into())
}
