//! Part of a file, read in chunks on many threads and handed over in order.
//!
//! `mmap` was no faster than positioned reads, and a file that shrinks would kill the process. Chunks
//! of 64 or 128 KiB were slower.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::num::NonZeroUsize;

use super::buffer::Buffer;
use super::ordered::run_in_order;

/// The bytes of a file that threads are to share.
pub(crate) struct Chunks<'a> {
    pub file: &'a File,
    pub start: u64,
    pub len: u64,
    /// Bytes in each chunk but the last.
    pub chunk: usize,
    pub threads: NonZeroUsize,
}

/// One chunk, in a buffer that is used again for later ones.
#[derive(Default)]
pub(crate) struct Chunk {
    pub buffer: Buffer,
    /// Counted from the start of the first chunk.
    pub offset: u64,
    pub len: usize,
    failure: Option<io::Error>,
}

impl Chunk {
    pub fn bytes(&self) -> &[u8] {
        &self.buffer.bytes()[..self.len]
    }
}

impl Chunks<'_> {
    /// Calls `work` on each chunk, on the thread that read it, and then `deliver` on each in order.
    /// A chunk that cannot be read is delivered as its error.
    pub fn map<T: Default + Send, E: Send>(
        &self,
        work: impl Fn(&mut Chunk, &mut T) + Sync,
        mut deliver: impl FnMut(io::Result<&mut Chunk>, &mut T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let read_and_work = |offset: u64, (chunk, result): &mut (Chunk, T)| {
            chunk.offset = offset;
            chunk.len = (self.len - offset).min(self.chunk as u64) as usize;
            if chunk.buffer.bytes().is_empty() {
                chunk.buffer = Buffer::new(self.chunk);
            }
            let bytes = &mut chunk.buffer.bytes_mut()[..chunk.len];
            chunk.failure = read_exact_at(self.file, bytes, self.start + offset).err();
            if chunk.failure.is_none() {
                work(chunk, result);
            }
        };
        run_in_order(
            (0..self.len).step_by(self.chunk),
            self.threads,
            || &read_and_work,
            |(chunk, result)| deliver(chunk.failure.take().map_or(Ok(chunk), Err), result),
        )
    }

    /// As [`map`](Self::map), for records of `record` bytes, of which a chunk has a whole number.
    ///
    /// `work` counts those that it could read, from the start of its chunk. The first that it could
    /// not ends the job. The file is left there, for the caller to read on and say what is wrong.
    /// Returns how many records were delivered, and any error.
    pub fn map_records<T: Default + Send, E: Send>(
        &self,
        record: usize,
        work: impl Fn(&mut Chunk, &mut T) -> usize + Sync,
        mut deliver: impl FnMut(&mut T) -> Result<(), E> + Send,
        failure: fn(io::Error) -> E,
    ) -> (u64, Result<(), E>) {
        let mut delivered = 0;
        let outcome = self.map(
            |chunk, (count, result): &mut (usize, T)| *count = work(chunk, result),
            // `Err(None)` stops at a record that could not be read.
            |chunk, (count, result)| {
                let len = chunk.map_err(|error| Some(failure(error)))?.len;
                if *count > 0 {
                    deliver(result).map_err(Some)?;
                }
                delivered += *count as u64;
                if *count * record == len { Ok(()) } else { Err(None) }
            },
        );
        if let Err(Some(error)) = outcome {
            return (delivered, Err(error));
        }
        let (mut file, end) = (self.file, self.start + delivered * record as u64);
        (delivered, file.seek(SeekFrom::Start(end)).map(drop).map_err(failure))
    }
}

/// Positioned reads, not a memory map: they are as fast on two threads, and a file that shrinks
/// gives an error instead of a crash.
fn read_exact_at(file: &File, mut bytes: &mut [u8], mut offset: u64) -> io::Result<()> {
    while !bytes.is_empty() {
        match read_at(file, bytes, offset) {
            Ok(0) => {
                return Err(io::Error::new(
                    io::ErrorKind::UnexpectedEof,
                    "the file shrank while it was read",
                ));
            }
            Ok(count) => (bytes, offset) = (&mut bytes[count..], offset + count as u64),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, bytes, offset)
}

#[cfg(windows)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, bytes, offset)
}

#[cfg(not(any(unix, windows)))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(io::Error::new(
        io::ErrorKind::Unsupported,
        "this system can read a file on one thread only",
    ))
}
