//! What can go wrong in reading and writing, and where.

use std::{fmt, io};

use super::Format;
use super::planes::MAX_BOARDS as MAX_FORTRAN_BOARDS;
use super::text::{MAX_DEPTH, MAX_LINE};
use crate::Board;
use crate::base::error::{describe_remarks, plural};
use crate::base::npy::MAX_HEADER;

/// What is wrong with an input. The message says what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Problem {
    #[error(
        "expected a cell ('.' or '#'; in statues '.', 'S', 'M' or 'A'), found {found:?}; a line so like a row is never a remark"
    )]
    NotACell { found: char },
    #[error("expected a row of 8 cells or a board of 64, found {found}")]
    RowLength { found: usize },
    #[error("expected one spelling of cells in a board: '.' and '#', statues letters, or digits")]
    MixedCells,
    #[error("these cells are digits, and nothing says which of them is free")]
    OpenDigitNeeded,
    #[error("'{marker}' is off its corner: expected 'A' at top right and 'M' at bottom left")]
    MisplacedMarker { marker: char },
    #[error(
        "expected '{marker}' here: a statues board has 'A' at top right and 'M' at bottom left"
    )]
    MissingMarker { marker: char },
    #[error("expected 1 to 16 hex digits after 0x, or exactly 16 without it, found {found}")]
    HexLength { found: usize },
    #[error("expected one hex board alone on its line, found {found:?}")]
    NotHex { found: char },
    /// A board has fewer than eight rows when `by` comes. If it `follows_board` with no gap, the
    /// row that is missing or stray may belong to an earlier board.
    #[error(
        "expected 8 rows, but the board from line {first_line} is cut short after {rows} by {by}{}",
        if *follows_board { NO_GAPS } else { "" }
    )]
    CutShort { rows: u8, first_line: u64, by: &'static str, follows_board: bool },
    #[error("expected the board to end at its eighth row, found more rows")]
    TooManyRows,
    #[error("expected {expected} boards throughout this input, found {found}")]
    WrongFormat { expected: Format, found: Format },
    #[error(
        "eight unreadable lines of equal width end here, and may be a board: expected '.' and '#'"
    )]
    UnreadableBoard,
    #[error(
        "expected {}, as the count at the start promises, found {found}",
        plural(promised, "board")
    )]
    TooFewBoards { promised: u64, found: u64 },
    #[error("found no board in this text: expected 8 rows of 8 '.' or '#', or hex or JSON boards")]
    NoBoard,
    #[error("expected a board of 8 row strings between these brackets")]
    NotAJsonBoard,
    #[error("expected ']' before the end of the input")]
    UnclosedBracket,
    #[error(
        "expected text, found a NUL byte: UTF-16 needs a BOM, an archive must be unpacked, and raw boards cannot be told from their content"
    )]
    NotText,
    #[error("this is text, though its name says raw boards")]
    MisnamedText,
    #[error("expected {expected}, as strict reading takes only the written form")]
    NotStrict { expected: &'static str },
    #[error("the line is too long: the limit is {MAX_LINE} bytes")]
    LineTooLong,
    #[error("brackets are nested too deep: the limit is {MAX_DEPTH}")]
    TooDeep,
    #[error(
        "the last board is cut short: expected a multiple of {size} bytes, found {extra} over; \
         if bytes were lost before the end, earlier answers are shifted"
    )]
    PartialRecord { size: usize, extra: usize },
    #[error(
        "expected the input to end after the {} that its npy header promises",
        plural(promised, "board")
    )]
    TrailingData { promised: u64 },
    #[error("not a readable npy header: expected {expected}")]
    NpyHeader { expected: &'static str },
    #[error("the npy header is too long: the limit is {MAX_HEADER} bytes")]
    NpyHeaderTooLong,
    #[error(
        "expected uint64 or other numbers of shape (N,), or cells of shape (N, 8, 8), (N, 64) or (8, 8), \
         found dtype {dtype:?} of shape {shape:?}"
    )]
    NpyArray { dtype: String, shape: Vec<u64> },
    #[error(
        "expected C order, as Fortran order is limited to {MAX_FORTRAN_BOARDS} boards: save numpy.ascontiguousarray(boards)"
    )]
    NpyFortranOrder,
    #[error("1 cannot be the free digit in an npy array, where non-zero is always a wall")]
    NpyOpenDigit,
    #[error(
        "expected the bits of a board, found a number that is negative, fractional, or so large that its type may have rounded it: save boards as uint64"
    )]
    NpyNotBits,
    #[error("expected a zero or non-zero number for each cell of a board, found NaN")]
    NpyNotANumber,
    #[error(
        "64 zeros and ones may be one board or 64: save cells in the shape (8, 8), or boards as uint64"
    )]
    NpyBoardOrBoards,
    #[error(
        "expected a hex board, found scientific notation: a spreadsheet has rounded it, which 0x before the digits prevents"
    )]
    RoundedNumber,
    #[error(
        "found {} after the number {promised}, which may be a wrong count or a board that lost its zeros",
        plural(found, "board")
    )]
    CountOrBoard { promised: u64, found: u64 },
    #[error(r#"expected one whole JSON object on this line, with a hex string as its "board""#)]
    NotAJsonAnswer,
    #[error("expected one hex board in this row, in the column that the header calls board")]
    NotACsvAnswer,
}

const NO_GAPS: &str = "; with no gaps between boards, a missing or stray row shifts all after it, \
                       so any earlier answer may be for the wrong rows";

/// Something in an input that was passed over or guessed, and that its owner may want to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Lines that are not boards were skipped.
    Remarks {
        /// How many.
        lines: u64,
        /// The first, counted from 1.
        first_line: u64,
    },
    /// The input has more boards than its count line says. All were read.
    ExtraBoards {
        /// The count.
        promised: u64,
        /// The boards.
        found: u64,
    },
    /// The last hex board has fewer digits than any before it, and no line end.
    ShortLastBoard {
        /// Counted from 1.
        line: u64,
        /// How many it has.
        digits: usize,
    },
    /// No hex board has `0x` or a letter, so the numbers may have been meant as decimal.
    MayBeDecimal,
    /// Each item of an array was read as the bits of a board, though its type cannot hold all 64.
    NarrowItems,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Remarks { lines, first_line } => describe_remarks(lines, first_line, f),
            Self::ExtraBoards { promised, found } => {
                write!(
                    f,
                    "read every board, though there are {found} and the count at the start is {promised}"
                )
            }
            Self::ShortLastBoard { line, digits } => write!(
                f,
                "the last board, on line {line}, may be cut short: it has no line end, and fewer digits ({digits}) than any before it"
            ),
            Self::MayBeDecimal => f.write_str(
                "read the boards as hex, but none has 0x or a letter; if they are decimal, these are the wrong boards",
            ),
            Self::NarrowItems => f.write_str(
                "read each number as the bits of one board, though its type is too narrow for all 64 cells",
            ),
        }
    }
}

/// Why a [`Writer`](super::Writer) stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The board needs a wall where `statues` puts a letter. All boards before it were written.
    #[error(
        "board {number} ({:#018x}) has a wall on its start or goal, so it has no statues spelling",
        board.bits()
    )]
    NoStatuesSpelling {
        /// Which of the boards written it would have been, counted from 1.
        number: u64,
        /// The board.
        board: Board,
    },
    /// `npy` was asked of [`Writer::new`](super::Writer::new).
    #[error("npy starts with its length, so it needs a destination that can seek")]
    NeedsSeek,
}

/// A name that no [`Format`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected text, statues, hex, json, npy or bin, found {0:?}")]
pub struct ParseFormatError(pub(super) String);
