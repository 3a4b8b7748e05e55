//! Reads a file on many threads, with the same result as on one.
//!
//! Each worker reads its own chunk, then parses and processes it while it is in cache. Records of
//! fixed size split cleanly. Text does not, so a worker [guesses](guess) where a board ends and
//! parses from there. In order, the true parser then parses the few bytes before that guess. If it
//! finds itself at the end of a board, the worker's result stands; if not, or if the worker met a
//! fault, it parses the chunk itself. So errors and their places always come from the true parser.

use std::borrow::Borrow;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::decoder::Decoder;
use super::records::Records;
use super::text::{Parser, guess};
use super::{Batch, Format, ReadError, Reader};
use crate::base::chunks::{Chunk, Chunks};
use crate::base::text::Decoder::Utf8;

/// A file with fewer chunks left than this does not repay starting a thread.
const MIN_CHUNKS: u64 = 4;

impl<R: Read + Borrow<File>> Reader<R> {
    /// Calls `work` on each batch of the rest of the input, on up to `threads` threads, and
    /// `deliver` on the results in the order of the input.
    ///
    /// A result is a `T` that starts as `T::default()` and is used again for later batches, so
    /// that it can keep its buffers. Memory does not grow with the input. Pipes, UTF-16 and small
    /// files are read on the calling thread alone.
    ///
    /// `work` may be repeated, and may even see boards that are not in the file, because a thread
    /// has to guess where a board starts in its share of a text. The result of a wrong guess is
    /// reset to `T::default()` and never delivered. So `work` should change nothing but its result.
    ///
    /// # Errors
    ///
    /// The first error from `deliver`, or a fault in the input once all before it is delivered. A
    /// file that shrinks meanwhile is at fault too.
    ///
    /// ```no_run
    /// use std::thread::available_parallelism;
    /// use wallfall::format::{ReadError, ReadOptions};
    ///
    /// let mut walls = 0;
    /// ReadOptions::new().open("boards.txt")?.map_batches(
    ///     available_parallelism()?,
    ///     |batch, sum: &mut u32| *sum = batch.walls.iter().map(|w| w.count_ones()).sum(),
    ///     |sum| Ok::<_, ReadError>(walls += u64::from(*sum)),
    /// )?;
    /// # Ok::<(), ReadError>(())
    /// ```
    pub fn map_batches<T: Default + Send, E: From<ReadError> + Send>(
        &mut self,
        threads: NonZeroUsize,
        work: impl Fn(Batch<'_>, &mut T) + Sync,
        mut deliver: impl FnMut(&mut T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        // The first batch settles the format, and this loop also reads whatever the threads leave.
        let mut result = T::default();
        let first_len = self.file_len();
        let mut may_share = threads.get() > 1;
        while let Some(batch) = self.next_batch()? {
            work(batch, &mut result);
            deliver(&mut result)?;
            if std::mem::take(&mut may_share) && self.outcome.is_none() {
                let shared = self.share_the_rest(threads, &work, &mut deliver);
                shared.inspect_err(|_| self.outcome = Some(Ok(())))?;
            }
        }
        if self.file_len() < first_len {
            return Err(
                ReadError::from(io::Error::other("the file shrank while it was read")).into()
            );
        }
        Ok(())
    }

    fn file_len(&self) -> Option<u64> {
        self.source.borrow().metadata().ok().filter(Metadata::is_file).map(|file| file.len())
    }

    fn share_the_rest<T: Default + Send, E: From<ReadError> + Send>(
        &mut self,
        threads: NonZeroUsize,
        work: &(impl Fn(Batch<'_>, &mut T) + Sync),
        deliver: &mut (impl FnMut(&mut T) -> Result<(), E> + Send),
    ) -> Result<(), E> {
        let (mut file, chunk) =
            (self.source.borrow(), self.options.chunk(self.format(), threads.get()));
        let (Ok(metadata), Ok(position)) = (file.metadata(), file.stream_position()) else {
            return Ok(());
        };
        let start = position - self.held.len() as u64;
        let len = metadata.len().saturating_sub(start);
        if !metadata.is_file() || len < MIN_CHUNKS * chunk as u64 {
            return Ok(());
        }
        let mut span = Chunks { file, start, len, chunk, threads };
        match &mut self.decoder {
            Decoder::Text(parser, Utf8) => {
                map_text(&span, parser, work, deliver)?;
                file.seek(SeekFrom::Start(start + len)).map_err(ReadError::from)?;
            }
            Decoder::Records(records) => {
                span.len = records.usable(len);
                span.chunk = chunk.next_multiple_of(records.record.size());
                map_records(&span, records, work, deliver)?;
            }
            Decoder::Text(..) | Decoder::Planes(_) | Decoder::Undecided => return Ok(()),
        }
        self.held = 0..0;
        Ok(())
    }
}

/// What a worker makes of one chunk of text.
#[derive(Default)]
struct Speculation<T> {
    walls: Vec<u64>,
    /// Where a fork began, and its state at the end of the chunk, if it met no fault.
    fork: Option<(usize, Parser)>,
    result: T,
}

fn map_records<T: Default + Send, E: From<ReadError> + Send>(
    chunks: &Chunks,
    records: &mut Records,
    work: &(impl Fn(Batch<'_>, &mut T) + Sync),
    deliver: &mut (impl FnMut(&mut T) -> Result<(), E> + Send),
) -> Result<(), E> {
    let Records { format, record, .. } = *records;
    let (count, outcome) = chunks.map_records(
        record.size(),
        |chunk, (scratch, result): &mut (Vec<u64>, T)| {
            let walls = record.decode(chunk.buffer.words_mut(), chunk.len, scratch).walls;
            let input_bytes = (walls.len() * record.size()) as u64;
            work(Batch { walls, format, input_bytes }, result);
            walls.len()
        },
        |(_, result)| deliver(result),
        |error| ReadError::from(error).into(),
    );
    records.decoded += count;
    outcome
}

fn map_text<T: Default + Send, E: From<ReadError> + Send>(
    chunks: &Chunks,
    parser: &mut Parser,
    work: &(impl Fn(Batch<'_>, &mut T) + Sync),
    deliver: &mut (impl FnMut(&mut T) -> Result<(), E> + Send),
) -> Result<(), E> {
    let (fresh_fork, format): (Parser, Format) =
        parser.fork().zip(parser.format()).expect("a board has been read");
    // Where some board is known to end, from the start of the span.
    let known_board_end = AtomicU64::new(0);
    let speculate = |chunk: &mut Chunk, slot: &mut Speculation<T>| {
        let bytes = chunk.bytes();
        let since_board = chunk.offset.saturating_sub(known_board_end.load(Relaxed));
        slot.walls.clear();
        slot.fork = guess::end_of_board(bytes, format, since_board).and_then(|start| {
            let mut fork = fresh_fork.clone();
            fork.feed(&bytes[start..], &mut slot.walls).ok()?;
            let input_bytes = (chunk.len - start) as u64;
            work(Batch { walls: &slot.walls, format, input_bytes }, &mut slot.result);
            Some((start, fork))
        });
    };

    let (mut walls, mut result) = (Vec::new(), T::default());
    let mut parse = |parser: &mut Parser,
                     bytes: &[u8],
                     deliver: &mut dyn FnMut(&mut T) -> Result<(), E>|
     -> Result<(), E> {
        walls.clear();
        let outcome = parser.feed(bytes, &mut walls);
        work(Batch { walls: &walls, format, input_bytes: bytes.len() as u64 }, &mut result);
        deliver(&mut result)?;
        Ok(outcome.map_err(ReadError::from)?)
    };
    chunks.map(speculate, |chunk, slot| {
        let chunk = chunk.map_err(ReadError::from)?;
        let Some((start, fork)) = slot.fork.take() else {
            return parse(parser, chunk.bytes(), deliver);
        };
        let (head, rest) = chunk.bytes().split_at(start);
        parse(parser, head, deliver)?;
        if parser.has_reached(&fresh_fork) {
            parser.join(fork);
            return deliver(&mut slot.result);
        }
        slot.result = T::default();
        parse(parser, rest, deliver)?;
        if let Some(bytes) = parser.bytes_since_board() {
            known_board_end.store((chunk.offset + chunk.len as u64).saturating_sub(bytes), Relaxed);
        }
        Ok(())
    })
}
