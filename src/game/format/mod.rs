//! Boards in files: six formats, read and written as streams.
//!
//! A [`Reader`] works out the format, forgives what editors and blogs do to a file, and refuses
//! whatever could shift a later answer.
//!
//! ```
//! use wallfall::format::{Format, Reader, Writer};
//!
//! let pasted = "Two boards:\r\n  0xFF\r\n  0x7f\r\n";
//! let mut writer = Writer::new(Vec::new(), Format::Hex)?;
//! for board in Reader::new(pasted.as_bytes()) {
//!     writer.write(board?)?;
//! }
//! assert_eq!(writer.finish()?, b"0x00000000000000ff\n0x000000000000007f\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decoder;
mod encode;
mod error;
mod npy;
pub(crate) mod options;
mod parallel;
mod planes;
mod reader;
mod records;
mod text;
mod writer;

use std::fmt;
use std::str::FromStr;

pub use crate::base::error::{Excerpt, Place};
pub use crate::read_error::{InvalidInput, ReadError};
pub use encode::{Encoded, to_hex};
pub use error::{Note, ParseFormatError, Problem, WriteError};
pub use options::{OpenDigit, ReadOptions};
pub use reader::{Batch, Reader};
pub use writer::Writer;

/// A way to write boards down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Eight lines of eight `.` or `#`, with one blank line between boards.
    Text,
    /// Like `Text`, with `S` for a wall, `M` on the start and `A` on the goal.
    Statues,
    /// A line a board: `0x` and 16 digits.
    Hex,
    /// A line a board: an array of eight row strings.
    Json,
    /// A NumPy array of `uint64`. Arrays of cells, and other numeric types, are read too.
    Npy,
    /// Little-endian `u64`s and nothing else.
    Bin,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Text, Self::Statues, Self::Hex, Self::Json, Self::Npy, Self::Bin];

    /// Its name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Statues => "statues",
            Self::Hex => "hex",
            Self::Json => "json",
            Self::Npy => "npy",
            Self::Bin => "bin",
        }
    }

    /// Whether it is unfit for a terminal.
    #[must_use]
    pub const fn is_binary(self) -> bool {
        matches!(self, Self::Npy | Self::Bin)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a format's [name](Format::name).
///
/// ```
/// use wallfall::format::Format;
///
/// assert_eq!("hex".parse(), Ok(Format::Hex));
/// assert!("yaml".parse::<Format>().is_err());
/// ```
impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| ParseFormatError(name.into()))
    }
}
