//! Reads any format as a stream, a chunk at a time.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;

use super::options::CHUNK;
use super::records::{Record, Records};
use super::text::Parser;
use super::{Format, InvalidInput, Note, OpenDigit, Problem, ReadError, ReadOptions, npy};
use crate::Board;
use crate::base::buffer::Buffer;
use crate::base::npy::MAGIC as NPY_MAGIC;
use crate::base::text;

/// The boards of one input, in order, in constant memory.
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
    /// Boards parsed from text. Records are decoded in the buffer itself.
    parsed: Vec<u64>,
    /// The boards that have not been handed out yet.
    ready: Range<usize>,
    /// How the input ends, once that is known. An error waits here behind the boards before it.
    pub(super) ending: Option<Result<(), ReadError>>,
    /// Bytes read since the last batch.
    unreported: u64,
}

pub(super) enum Decoder {
    Undecided,
    Text(Box<Parser>, text::Decoder),
    Records(Records),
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
            ending: None,
            unreported: 0,
        }
    }

    /// All the boards in hand, reading more only if there are none; `None` at the end.
    ///
    /// # Errors
    ///
    /// At the first fault, after every board before it has been handed out.
    pub fn next_batch(&mut self) -> Result<Option<Batch<'_>>, ReadError> {
        self.fill()?;
        let ready = std::mem::take(&mut self.ready);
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
        }
    }

    /// What has been passed over so far.
    pub fn notes(&self) -> Vec<Note> {
        match &self.decoder {
            Decoder::Text(parser, _) => parser.notes(),
            Decoder::Undecided | Decoder::Records(_) => Vec::new(),
        }
    }

    fn decoded(&self) -> &[u64] {
        match self.decoder {
            Decoder::Records(_) => self.buffer.words(),
            Decoder::Undecided | Decoder::Text(..) => &self.parsed,
        }
    }

    /// Reads until a board is in hand or the input has ended.
    fn fill(&mut self) -> Result<(), ReadError> {
        while self.ready.is_empty() {
            if let Some(ending) = &mut self.ending {
                return std::mem::replace(ending, Ok(()));
            }
            self.ending = match self.read_chunk() {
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
                let words = &mut self.buffer.words_mut()[..self.held.start / 8];
                self.ready = 0..records.record.decode(words).len();
                records.taken += self.ready.len() as u64;
                records.check(self.held.len(), at_end)
            }
        }
    }
}

impl Decoder {
    /// The decoder for an input that starts with `head`, and how many bytes it is to skip; `None`
    /// if it is too early to tell.
    fn choose(
        options: ReadOptions,
        head: &[u8],
        at_end: bool,
    ) -> Result<Option<(Self, usize)>, Box<InvalidInput>> {
        let text = |encoding| Self::Text(Box::new(Parser::new(options)), encoding);
        Ok(Some(match options.format {
            Some(Format::Bin) => (Self::Records(Records::BIN), 0),
            _ if !at_end && head.len() < NPY_MAGIC.len() && NPY_MAGIC.starts_with(head) => {
                return Ok(None);
            }
            _ if options.format == Some(Format::Npy) || head.starts_with(NPY_MAGIC) => {
                return Self::choose_npy(options, head, at_end);
            }
            None if options.named_bin && head.len() < TELLTALE && !at_end => return Ok(None),
            None if options.named_bin && head.first_chunk().is_some_and(is_board_text) => {
                return Err(InvalidInput::at_byte(0, Problem::MisnamedText));
            }
            None if options.named_bin => (Self::Records(Records::BIN), 0),
            _ if options.strict => (text(text::Decoder::Utf8), 0),
            _ => match text::Decoder::detect(head, at_end) {
                Some((encoding, mark)) => (text(encoding), mark),
                None => return Ok(None),
            },
        }))
    }

    fn choose_npy(
        options: ReadOptions,
        head: &[u8],
        at_end: bool,
    ) -> Result<Option<(Self, usize)>, Box<InvalidInput>> {
        if let Some(expected) = options.format.filter(|&format| format != Format::Npy) {
            return Err(InvalidInput::at_byte(
                0,
                Problem::WrongFormat { expected, found: Format::Npy },
            ));
        }
        match npy::read_header(head)? {
            Some(Records { record: Record::Cells, .. })
                if options.open_digit == Some(OpenDigit::One) =>
            {
                Err(InvalidInput::at_byte(0, Problem::NpyOpenDigit))
            }
            Some(records) => Ok(Some((Self::Records(records), records.start as usize))),
            None if at_end => Err(InvalidInput::at_byte(
                head.len() as u64,
                Problem::NpyHeader { expected: "more of it before the end of the input" },
            )),
            None => Ok(None),
        }
    }
}

/// Enough bytes that no raw boards would spell text by chance.
const TELLTALE: usize = 24;

fn is_board_text(head: &[u8; TELLTALE]) -> bool {
    let is_made_of = |alphabet: &[u8]| head.iter().all(|byte| alphabet.contains(byte));
    (is_made_of(b".#SMA\r\n") && matches!(head[8], b'\r' | b'\n'))
        || (is_made_of(b".#[\", ") && head.starts_with(b"[\""))
        || (is_made_of(b"0123456789abcdefx\r\n") && head.starts_with(b"0x"))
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
