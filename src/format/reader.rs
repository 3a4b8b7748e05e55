//! Reads any format as a stream, a chunk at a time.

use std::fmt;
use std::io::{self, Read};

use super::options::CHUNK;
use super::records::{Record, Records};
use super::text::utf16::Utf16;
use super::text::{Parser, UTF8_BOM};
use super::{Format, InvalidInput, Note, OpenDigit, Problem, ReadError, ReadOptions, npy};
use crate::Board;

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
    pub(super) chunk: usize,
    /// Bytes not yet decoded are `held` at its start. Its words let raw boards be read in place.
    buffer: Vec<u64>,
    pub(super) held: usize,
    /// Decoded boards, of which `yielded` have been handed out.
    walls: Vec<u64>,
    yielded: usize,
    /// How the input ends, once that is known. An error waits here behind the boards before it.
    pub(super) ending: Option<Result<(), ReadError>>,
    /// Bytes read since the last batch.
    unreported: u64,
}

pub(super) enum Decoder {
    Undecided(ReadOptions),
    Text(Box<Parser>, Option<Utf16>),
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
            decoder: Decoder::Undecided(options),
            chunk: options.chunk,
            buffer: vec![0; CHUNK / 8],
            held: 0,
            walls: Vec::new(),
            yielded: 0,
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
        let first = std::mem::replace(&mut self.yielded, self.walls.len());
        let input_bytes = std::mem::take(&mut self.unreported);
        let format = self.format().filter(|_| first < self.walls.len());
        Ok(format.map(|format| Batch { walls: &self.walls[first..], format, input_bytes }))
    }

    /// The format of the input, once its first board has shown it.
    pub fn format(&self) -> Option<Format> {
        match &self.decoder {
            Decoder::Undecided(options) => options.format,
            Decoder::Text(parser, _) => parser.format(),
            Decoder::Records(records) => Some(records.format),
        }
    }

    /// What has been passed over so far.
    pub fn notes(&self) -> Vec<Note> {
        match &self.decoder {
            Decoder::Text(parser, _) => parser.notes(),
            Decoder::Undecided(_) | Decoder::Records(_) => Vec::new(),
        }
    }

    /// Reads until a board is in hand or the input has ended.
    fn fill(&mut self) -> Result<(), ReadError> {
        while self.yielded == self.walls.len() {
            if let Some(ending) = &mut self.ending {
                return std::mem::replace(ending, Ok(()));
            }
            self.walls.clear();
            self.yielded = 0;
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
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.buffer);
        let room = self.held..CHUNK.min(self.held + self.chunk);
        let count = match self.source.read(&mut bytes[room]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(false),
            count => count?,
        };
        let at_end = count == 0;
        self.held += count;
        self.unreported += count as u64;
        if let Decoder::Undecided(options) = self.decoder {
            let Some((decoder, header)) = Decoder::choose(options, &bytes[..self.held], at_end)?
            else {
                return Ok(false);
            };
            self.decoder = decoder;
            bytes.copy_within(header..self.held, 0);
            self.held -= header;
        }
        match &mut self.decoder {
            Decoder::Undecided(_) => unreachable!("a decoder was chosen above"),
            Decoder::Text(parser, utf16) => {
                let text = &bytes[..std::mem::take(&mut self.held)];
                match utf16 {
                    Some(utf16) => parser.feed(&utf16.decode(text, at_end), &mut self.walls)?,
                    None => parser.feed(text, &mut self.walls)?,
                }
                if at_end {
                    parser.finish(&mut self.walls)?;
                }
            }
            Decoder::Records(records) => {
                let usable = records.usable(self.held as u64) as usize;
                let boards = records.record.decode(&mut self.buffer[..usable / 8]).len();
                // The boards are already where they were read, so the buffers trade places.
                std::mem::swap(&mut self.buffer, &mut self.walls);
                self.buffer.resize(CHUNK / 8, 0);
                let rest = &self.walls[usable / 8..self.held.div_ceil(8)];
                self.buffer[..rest.len()].copy_from_slice(rest);
                self.walls.truncate(boards);
                self.held -= usable;
                records.taken += boards as u64;
                records.check(self.held, at_end)?;
            }
        }
        Ok(at_end)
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
        let is_unfinished = |mark: &[u8]| mark.len() > head.len() && mark.starts_with(head);
        let text = |utf16| Self::Text(Box::new(Parser::new(options)), utf16);
        Ok(Some(match options.format {
            Some(Format::Bin) => (Self::Records(Records::BIN), 0),
            _ if !at_end
                && [npy::MAGIC, UTF8_BOM, b"\xff\xfe", b"\xfe\xff"]
                    .into_iter()
                    .any(is_unfinished) =>
            {
                return Ok(None);
            }
            _ if options.format == Some(Format::Npy) || head.starts_with(npy::MAGIC) => {
                return Self::choose_npy(options, head, at_end);
            }
            None if options.named_bin => (Self::Records(Records::BIN), 0),
            _ if options.strict => (text(None), 0),
            _ if head.starts_with(UTF8_BOM) => (text(None), UTF8_BOM.len()),
            _ => match Utf16::from_bom(head) {
                Some(utf16) => (text(Some(utf16)), Utf16::BOM_LEN),
                None => (text(None), 0),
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

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.fill() {
            return Some(Err(error));
        }
        let walls = *self.walls.get(self.yielded)?;
        self.yielded += 1;
        Some(Ok(Board::from_bits(walls)))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
