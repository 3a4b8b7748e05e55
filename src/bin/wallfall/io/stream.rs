//! An open file whose reads and writes hide two surprises of the operating system.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

/// A file that waits even in non-blocking mode, and that does not take shrinking for its end.
///
/// The mode is left as it is, because it is shared with whoever passed us the descriptor.
pub struct Stream {
    file: File,
    first_len: u64,
}

impl Stream {
    pub fn new(file: File) -> Self {
        Self { first_len: regular_len(&file), file }
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn into_file(self) -> File {
        self.file
    }

    #[cfg(unix)]
    fn retry(
        &mut self,
        direction: Direction,
        mut attempt: impl FnMut(&mut File) -> io::Result<usize>,
    ) -> io::Result<usize> {
        use rustix::event::{PollFd, PollFlags, poll};

        let ready = match direction {
            Direction::Read => PollFlags::IN,
            Direction::Write => PollFlags::OUT,
        };
        loop {
            match attempt(&mut self.file) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                outcome => return outcome,
            }
            rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(&self.file, ready)], None))?;
        }
    }

    #[cfg(not(unix))]
    fn retry(
        &mut self,
        _: Direction,
        mut attempt: impl FnMut(&mut File) -> io::Result<usize>,
    ) -> io::Result<usize> {
        attempt(&mut self.file)
    }
}

enum Direction {
    Read,
    Write,
}

fn regular_len(file: &File) -> u64 {
    file.metadata().ok().filter(|metadata| metadata.is_file()).map_or(0, |metadata| metadata.len())
}

impl Read for Stream {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.retry(Direction::Read, |file| file.read(bytes))?;
        if count == 0 && regular_len(&self.file) < self.first_len {
            return Err(io::Error::other("the file shrank while it was read"));
        }
        Ok(count)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Direction::Write, |file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Stream {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

impl Borrow<File> for Stream {
    fn borrow(&self) -> &File {
        &self.file
    }
}

/// Writes `text` to stdout or stderr, without its colours unless that is a terminal that wants them.
#[cfg(unix)]
pub fn write_styled(
    standard: impl anstream::stream::RawStream + std::os::fd::AsFd,
    text: &str,
) -> io::Result<()> {
    let mut styled = anstream::AutoStream::new(Vec::new(), anstream::AutoStream::choice(&standard));
    styled.write_all(text.as_bytes())?;
    Stream::new(super::as_file(standard)?).write_all(&styled.into_inner())
}

/// The Windows console needs its own calls for colours, and for text that is not ASCII.
#[cfg(not(unix))]
pub fn write_styled(
    standard: impl anstream::stream::RawStream + anstream::stream::AsLockedWrite,
    text: &str,
) -> io::Result<()> {
    let mut styled = anstream::AutoStream::auto(standard);
    styled.write_all(text.as_bytes()).and_then(|()| styled.flush())
}
