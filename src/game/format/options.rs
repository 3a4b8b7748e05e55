//! How to read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Format, Reader};
use crate::base::Isa;
use crate::base::buffer::PAGE;

/// Bytes read at a time: enough to make a system call cheap, and few enough to be parsed and
/// solved while they are still in the core's own cache.
pub(super) const CHUNK: usize = 256 << 10;

/// Which digit is a free cell, in rows of `0` and `1`. Puzzles differ, so it is never guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenDigit {
    /// `0` is free and `1` a wall.
    Zero,
    /// `1` is free and `0` a wall.
    One,
}

/// Settings for a [`Reader`]. The default detects the format and forgives what it safely can.
///
/// ```
/// use wallfall::format::{OpenDigit, ReadOptions};
///
/// let digits = "11111110\n".repeat(8);
/// let mut reader = ReadOptions::new().open_digit(OpenDigit::One).read(digits.as_bytes());
/// assert_eq!(reader.next().unwrap()?.bits(), 0x8080_8080_8080_8080);
/// # Ok::<(), wallfall::format::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ReadOptions {
    pub(super) format: Option<Format>,
    pub(super) open_digit: Option<OpenDigit>,
    pub(super) strict: bool,
    /// The file's name says `bin`. The magic of `npy` still outranks it.
    pub(super) named_bin: bool,
    /// The instruction set of the vector path, or `None` to go without it.
    pub(super) isa: Option<Isa>,
    /// The most bytes to read at a time, up to [`CHUNK`].
    chunk: usize,
    /// About the most boards to read at a time.
    batch: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        let isa = Some(Isa::best());
        Self {
            format: None,
            open_digit: None,
            strict: false,
            named_bin: false,
            isa,
            chunk: CHUNK,
            batch: CHUNK,
        }
    }
}

/// `options` with chunks of `chunk` bytes: first with no vector path, then with each that this CPU
/// has. All must read alike.
pub fn reading_variants(options: ReadOptions, chunk: usize) -> impl Iterator<Item = ReadOptions> {
    let chunk = chunk.clamp(1, CHUNK);
    let paths = [None].into_iter().chain(Isa::available().map(Some));
    paths.map(move |isa| ReadOptions { isa, chunk, ..options })
}

impl ReadOptions {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only this format. Raw [`Format::Bin`] cannot be told from its content, so it needs
    /// this or a file name that ends in `.bin` or `.u64`.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Lets the name of the source's file say that it holds raw boards, as [`open`](Self::open) does.
    pub fn file_name(self, path: impl AsRef<Path>) -> Self {
        let extension = path.as_ref().extension().unwrap_or_default();
        let named_bin = ["bin", "u64"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        Self { named_bin, ..self }
    }

    /// Reads rows of `0` and `1`, which are otherwise refused.
    pub fn open_digit(self, digit: impl Into<Option<OpenDigit>>) -> Self {
        Self { open_digit: digit.into(), ..self }
    }

    /// Takes only what a [`Writer`](super::Writer) writes, except that boards may follow each
    /// other with no blank line, and that JSON may have a space after a comma.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Aims for batches of about `boards`, or fewer. Small batches suit work whose results are much
    /// larger than its input, and would otherwise not stay in cache.
    pub fn batch_size(self, boards: usize) -> Self {
        Self { batch: boards.clamp(1, CHUNK), ..self }
    }

    /// How many bytes of `format` each of `threads` threads is to read at a time. Many threads take
    /// smaller chunks, so that memory stays small on any machine.
    pub(super) fn chunk(self, format: Option<Format>, threads: usize) -> usize {
        let bytes_per_board = match format {
            Some(Format::Text | Format::Statues | Format::Json) => 64,
            Some(Format::Hex) => 16,
            Some(Format::Npy | Format::Bin) | None => 8,
        };
        let share = CHUNK.min(self.batch * bytes_per_board) / threads.div_ceil(4);
        self.chunk.min(share.max(1).next_multiple_of(PAGE))
    }

    /// Reads from `source`, which needs no buffering.
    pub fn read<R: Read>(self, source: R) -> Reader<R> {
        Reader::with_options(source, self)
    }

    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened.
    pub fn open(self, path: impl AsRef<Path>) -> io::Result<Reader<File>> {
        Ok(self.file_name(&path).read(File::open(path)?))
    }
}
