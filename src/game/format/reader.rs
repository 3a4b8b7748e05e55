//! Reads any format as a stream, a chunk at a time.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;

use super::decoder::Decoder;
use super::options::CHUNK;
use super::records::Decoded;
use super::{Format, InvalidInput, Note, ReadError, ReadOptions};
use crate::Board;
use crate::base::buffer::Buffer;

/// The boards of one input, in order. Memory is constant, except for an array in Fortran order.
///
/// As an iterator it yields every board before a fault, then the error, then nothing. It never
/// waits for more input while it has a whole board in hand.
///
/// ```
/// use wallfall::format::{Place, ReadError, Reader};
///
/// let mut reader = Reader::new("0xff\n0xfg\n".as_bytes());
/// assert_eq!(reader.next().unwrap()?.bits(), 0xff);
///
/// let Some(Err(ReadError::Invalid(fault))) = reader.next() else { panic!() };
/// assert_eq!(fault.place, Place::Text { line: 2, column: 4 });
/// # Ok::<(), ReadError>(())
/// ```
pub struct Reader<R> {
    pub(super) source: R,
    pub(super) decoder: Decoder,
    pub(super) options: ReadOptions,
    buffer: Buffer,
    /// The bytes of the buffer that are not decoded yet.
    pub(super) held: Range<usize>,
    /// The decoded boards, unless they are 64-bit records, which stay in the buffer.
    parsed: Vec<u64>,
    /// The boards that have not been handed out yet.
    ready: Range<usize>,
    /// How the input ends, once that is known. An error waits here behind the boards before it.
    pub(super) outcome: Option<Result<(), ReadError>>,
    /// Bytes read since the last batch.
    unreported: u64,
}

/// Consecutive boards of an input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// The boards, as [`solve_bits`](crate::batch::solve_bits) takes them.
    pub walls: &'a [u64],
    /// The format of the input.
    pub format: Format,
    /// How many bytes of the input were read for them, for showing progress.
    pub input_bytes: u64,
}

impl<R: Read> Reader<R> {
    /// Reads `source` with the default [`ReadOptions`]. It needs no buffering.
    pub fn new(source: R) -> Self {
        Self::with_options(source, ReadOptions::new())
    }

    pub(super) fn with_options(source: R, options: ReadOptions) -> Self {
        Self {
            source,
            decoder: Decoder::Undecided,
            options,
            buffer: Buffer::new(CHUNK),
            held: 0..0,
            parsed: Vec::new(),
            ready: 0..0,
            outcome: None,
            unreported: 0,
        }
    }

    /// The boards in hand, reading more only if there are none; `None` at the end.
    ///
    /// # Errors
    ///
    /// At the first fault, after every board before it has been handed out.
    pub fn next_batch(&mut self) -> Result<Option<Batch<'_>>, ReadError> {
        self.fill()?;
        let len = match self.decoder {
            // They are all ready at once, however many.
            Decoder::Planes(_) => self.ready.len().min(self.options.chunk(None, 1).div_ceil(8)),
            _ => self.ready.len(),
        };
        let ready = self.ready.start..self.ready.start + len;
        self.ready.start = ready.end;
        let input_bytes = std::mem::take(&mut self.unreported);
        let format = self.format().filter(|_| !ready.is_empty());
        Ok(format.map(|format| Batch { walls: &self.decoded()[ready], format, input_bytes }))
    }

    /// The format of the input, once its first board has shown it.
    pub fn format(&self) -> Option<Format> {
        match &self.decoder {
            Decoder::Undecided => self.options.format,
            Decoder::Text(parser, _) => parser.format(),
            Decoder::Records(records) => Some(records.format),
            Decoder::Planes(_) => Some(Format::Npy),
        }
    }

    /// What has been passed over or guessed so far.
    pub fn notes(&self) -> Vec<Note> {
        self.decoder.notes()
    }

    fn decoded(&self) -> &[u64] {
        match self.decoder {
            Decoder::Records(records) if records.record.is_word() => self.buffer.words(),
            _ => &self.parsed,
        }
    }

    /// Reads until a board is in hand or the input has ended.
    fn fill(&mut self) -> Result<(), ReadError> {
        while self.ready.is_empty() {
            if let Some(outcome) = &mut self.outcome {
                return std::mem::replace(outcome, Ok(()));
            }
            self.outcome = match self.read_chunk() {
                Ok(true) => Some(Ok(())),
                Ok(false) => None,
                Err(error) => Some(Err(error)),
            };
        }
        Ok(())
    }

    /// Reads once and decodes what it can. Returns whether the input has ended.
    fn read_chunk(&mut self) -> Result<bool, ReadError> {
        self.rewind_buffer();
        let room = self.held.end..CHUNK.min(self.held.end + self.options.chunk(self.format(), 1));
        let count = match self.source.read(&mut self.buffer.bytes_mut()[room]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(false),
            count => count?,
        };
        self.held.end += count;
        self.unreported += count as u64;
        self.decode(count == 0)?;
        Ok(count == 0)
    }

    fn rewind_buffer(&mut self) {
        self.buffer.bytes_mut().copy_within(self.held.clone(), 0);
        self.held = 0..self.held.len();
    }

    /// Decodes the held bytes, which are at the start of the buffer.
    fn decode(&mut self, at_end: bool) -> Result<(), Box<InvalidInput>> {
        let bytes = &self.buffer.bytes()[self.held.clone()];
        match &mut self.decoder {
            Decoder::Undecided => {
                let Some(choice) = Decoder::choose(self.options, bytes, at_end)? else {
                    return Ok(());
                };
                (self.decoder, self.held.start) = choice;
                self.rewind_buffer();
                self.decode(at_end)
            }
            Decoder::Text(parser, encoding) => {
                self.parsed.clear();
                let mut outcome = parser.feed(&encoding.decode(bytes, at_end), &mut self.parsed);
                if at_end {
                    outcome = outcome.and_then(|()| parser.finish(&mut self.parsed));
                }
                (self.held, self.ready) = (0..0, 0..self.parsed.len());
                outcome
            }
            Decoder::Records(records) => {
                self.held.start = records.usable(bytes.len() as u64) as usize;
                let Decoded { walls, problem } = records.record.decode(
                    self.buffer.words_mut(),
                    self.held.start,
                    &mut self.parsed,
                );
                self.ready = 0..walls.len();
                records.advance(walls.len(), problem)?;
                records.check_rest(self.held.len(), at_end)
            }
            Decoder::Planes(planes) => {
                self.held.start = planes.add(bytes)?;
                self.parsed = planes.drain();
                self.ready = 0..self.parsed.len();
                planes.check_rest(self.held.len(), at_end)
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.fill() {
            return Some(Err(error));
        }
        let index = self.ready.next()?;
        Some(Ok(Board::from_bits(self.decoded()[index])))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
