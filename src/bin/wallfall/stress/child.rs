//! Runs a program once: feeds it, drains it, and leaves nothing of it running.

use std::ffi::OsString;
use std::io;
use std::process::ExitStatus;
use std::time::Duration;

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Only its end, which is where a traceback is.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

#[cfg(not(unix))]
pub fn run(_: &[OsString], _: &[u8], _: Duration, _: usize) -> io::Result<Run> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "stress needs Unix process groups"))
}

#[cfg(unix)]
pub fn run(
    command: &[OsString],
    input: &[u8],
    timeout: Duration,
    max_stdout: usize,
) -> io::Result<Run> {
    let mut running = unix::Running::start(command, input)?;
    let cut_short = running.exchange(timeout, max_stdout)?;
    running.finish(cut_short, max_stdout)
}

#[cfg(unix)]
mod unix {
    use std::io::{Read, Write};
    use std::os::fd::{AsFd, OwnedFd};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::time::Instant;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::{Errno, ioctl_fionbio};
    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
    };

    use super::{Duration, Ending, OsString, Run, io};
    use crate::io::interrupt::{self, Cleanup};

    const KEPT_STDERR: usize = 2048;

    /// A child in a process group of its own. Dropping it kills the group.
    pub struct Running<'a> {
        child: Child,
        /// Present until the group has been killed.
        on_interrupt: Option<Cleanup>,
        unsent: &'a [u8],
        stdout: Vec<u8>,
        stderr: Vec<u8>,
    }

    impl<'a> Running<'a> {
        pub fn start(command: &[OsString], input: &'a [u8]) -> io::Result<Self> {
            let mut program = Command::new(&command[0]);
            program.args(&command[1..]).process_group(0);
            program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            let _no_interrupt_yet = interrupt::postpone();
            let child = program.spawn()?;
            let pid = Pid::from_child(&child);
            let on_interrupt = Some(interrupt::clean_up(move || kill(pid)));
            Ok(Self { child, on_interrupt, unsent: input, stdout: Vec::new(), stderr: Vec::new() })
        }

        /// Serves all three pipes until the child exits, or says why it must be stopped.
        pub fn exchange(
            &mut self,
            timeout: Duration,
            max_stdout: usize,
        ) -> io::Result<Option<Ending>> {
            let deadline = Instant::now() + timeout;
            let exit = exit_signal(Pid::from_child(&self.child))?;
            self.pipes().try_for_each(|(pipe, _)| ioctl_fionbio(pipe, true))?;
            loop {
                self.feed();
                self.drain()?;
                if self.stdout.len() > max_stdout {
                    return Ok(Some(Ending::TooMuchOutput));
                }
                let left = deadline.saturating_duration_since(Instant::now());
                let watched = [(exit.as_fd(), PollFlags::IN)].into_iter().chain(self.pipes());
                let mut watched: Vec<_> =
                    watched.map(|(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
                match poll(&mut watched, left.try_into().ok().as_ref()) {
                    Ok(_) if !watched[0].revents().is_empty() => return Ok(None),
                    Ok(_) if left.is_zero() => return Ok(Some(Ending::TimedOut)),
                    Ok(_) | Err(Errno::INTR) => {}
                    Err(error) => return Err(error.into()),
                }
            }
        }

        pub fn finish(mut self, cut_short: Option<Ending>, max_stdout: usize) -> io::Result<Run> {
            self.stop();
            self.drain()?;
            let status = self.child.wait()?;
            let flooded = (self.stdout.len() > max_stdout).then_some(Ending::TooMuchOutput);
            let ending = cut_short.or(flooded).unwrap_or(Ending::Exited(status));
            Ok(Run {
                ending,
                stdout: std::mem::take(&mut self.stdout),
                stderr: std::mem::take(&mut self.stderr),
            })
        }

        fn pipes(&self) -> impl Iterator<Item = (std::os::fd::BorrowedFd<'_>, PollFlags)> {
            let Child { stdin, stdout, stderr, .. } = &self.child;
            let stdin = stdin.iter().map(|pipe| (pipe.as_fd(), PollFlags::OUT));
            let outputs = stdout.iter().map(AsFd::as_fd).chain(stderr.iter().map(AsFd::as_fd));
            stdin.chain(outputs.map(|pipe| (pipe, PollFlags::IN)))
        }

        /// Sends what fits, and closes stdin after the last byte. A program need not read at all.
        fn feed(&mut self) {
            let Some(stdin) = &mut self.child.stdin else { return };
            match stdin.write(self.unsent) {
                Ok(sent) if sent < self.unsent.len() => self.unsent = &self.unsent[sent..],
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                    ) => {}
                _ => self.child.stdin = None,
            }
        }

        fn drain(&mut self) -> io::Result<()> {
            drain(&mut self.child.stdout, &mut self.stdout)?;
            drain(&mut self.child.stderr, &mut self.stderr)?;
            self.stderr.drain(..self.stderr.len().saturating_sub(KEPT_STDERR));
            Ok(())
        }

        /// The child is not reaped before this, so its number cannot have passed to a stranger.
        fn stop(&mut self) {
            if let Some(_registered) = self.on_interrupt.take() {
                kill(Pid::from_child(&self.child));
            }
        }
    }

    impl Drop for Running<'_> {
        fn drop(&mut self) {
            self.stop();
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
        if let Ok(descriptor) =
            rustix::process::pidfd_open(child, rustix::process::PidfdFlags::empty())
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
}
