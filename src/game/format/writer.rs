//! Writes any format as a stream.

use std::io::{Seek, Write};

use super::encode::Encoded;
use super::{Format, WriteError};
use crate::Board;
use crate::npy::Header;

/// Boards encoded at a time: few enough that their text stays in cache.
const BATCH: usize = 2048;

/// Writes boards in one format. Call [`finish`](Self::finish) after the last.
///
/// Each call writes through, so give it a [`BufWriter`](std::io::BufWriter) if boards come singly.
///
/// ```
/// use std::io::Cursor;
/// use wallfall::format::{Format, Reader, Writer};
///
/// let mut writer = Writer::seekable(Cursor::new(Vec::new()), Format::Npy)?;
/// writer.write_bits(&[1, 2, 3])?;
/// let file = writer.finish()?.into_inner();
/// assert_eq!(Reader::new(file.as_slice()).count(), 3);
/// # Ok::<(), wallfall::format::WriteError>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    format: Format,
    boards: u64,
    scratch: Encoded,
    header: Option<Header<W>>,
}

impl<W: Write> Writer<W> {
    /// A writer for any format but [`Format::Npy`].
    ///
    /// # Errors
    ///
    /// For `Npy`, which needs [`seekable`](Self::seekable) or [`counted`](Self::counted).
    pub fn new(out: W, format: Format) -> Result<Self, WriteError> {
        match format {
            Format::Npy => Err(WriteError::NeedsSeek),
            _ => Ok(Self::with_header(out, format, None)),
        }
    }

    /// A writer for any format. Only `Npy` seeks, to put the count in its header at the end.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn seekable(mut out: W, format: Format) -> Result<Self, WriteError>
    where
        W: Seek,
    {
        let header = (format == Format::Npy).then(|| Header::growing::<u64>(&mut out, &[]));
        Ok(Self::with_header(out, format, header.transpose()?))
    }

    /// A writer for any format that never seeks, for when the number of `boards` is known. Only
    /// `Npy` records it, and then [`finish`](Self::finish) fails if another number was written.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn counted(mut out: W, format: Format, boards: u64) -> Result<Self, WriteError> {
        let header = (format == Format::Npy).then(|| Header::known::<u64>(&mut out, &[boards]));
        Ok(Self::with_header(out, format, header.transpose()?))
    }

    fn with_header(out: W, format: Format, header: Option<Header<W>>) -> Self {
        Self { out, format, boards: 0, scratch: Encoded::default(), header }
    }

    /// Writes one board.
    ///
    /// # Errors
    ///
    /// If the destination fails, or the board has no spelling in the format.
    pub fn write(&mut self, board: Board) -> Result<(), WriteError> {
        self.write_bits(&[board.bits()])
    }

    /// Writes many boards, given as their [bits](Board::bits).
    ///
    /// # Errors
    ///
    /// If the destination fails, or at the first board that has no spelling in the format.
    pub fn write_bits(&mut self, walls: &[u64]) -> Result<(), WriteError> {
        let mut scratch = std::mem::take(&mut self.scratch);
        let outcome = walls.chunks(BATCH).try_for_each(|walls| {
            scratch.encode(self.format, walls);
            scratch.write_to(self)
        });
        self.scratch = scratch;
        outcome
    }

    /// The destination, for flushing it.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Completes the output, flushes it, and gives the destination back.
    ///
    /// # Errors
    ///
    /// If the destination fails.
    pub fn finish(mut self) -> Result<W, WriteError> {
        if let Some(header) = self.header {
            header.finish(&mut self.out, self.boards)?;
        }
        self.out.flush()?;
        Ok(self.out)
    }
}

impl Encoded {
    /// Appends the batch to what `writer` has written.
    ///
    /// # Errors
    ///
    /// If the destination fails, or the batch met a board with no spelling.
    ///
    /// # Panics
    ///
    /// If the batch is not in the writer's format.
    pub fn write_to(&self, writer: &mut Writer<impl Write>) -> Result<(), WriteError> {
        assert_eq!(self.format.unwrap_or(writer.format), writer.format, "the formats differ");
        let leading_gap =
            writer.boards == 0 && matches!(writer.format, Format::Text | Format::Statues);
        writer.out.write_all(self.bytes().get(usize::from(leading_gap)..).unwrap_or_default())?;
        writer.boards += self.boards;
        match self.refused {
            Some(board) => Err(WriteError::NoStatuesSpelling { number: writer.boards + 1, board }),
            None => Ok(()),
        }
    }
}
