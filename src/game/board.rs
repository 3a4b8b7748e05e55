//! A puzzle, and its picture.

use std::fmt;
use std::str::FromStr;

use crate::Bitboard;

/// A puzzle: where the walls stand at second 0. Every `u64` is one.
///
/// It parses from and prints as a picture, and what `Debug` prints in a failed test parses too.
///
/// ```
/// use wallfall::Board;
///
/// let board: Board = "
///     ........
///     ........
///     ........
///     ........
///     ........
///     #.......
///     .#......
///     ........"
///     .parse()?;
/// assert!(board.is_escapable());
/// assert_eq!(board.seconds(), Some(8));
/// assert_eq!(board, Board::from_bits(1 << 40 | 1 << 49));
/// # Ok::<(), wallfall::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Board(u64);

impl Board {
    /// The board with a wall at (row, column) wherever bit `8 * row + column` is set.
    #[inline]
    #[must_use]
    pub const fn from_bits(walls: u64) -> Self {
        Self(walls)
    }

    /// The walls, as [`from_bits`](Self::from_bits) takes them.
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The [bits](Self::bits) of many boards, as [`batch`](crate::batch) takes them. Nothing is
    /// copied.
    ///
    /// ```
    /// # use wallfall::{Board, batch};
    /// let boards = [0, 0xff].map(Board::from_bits);
    /// let mut seconds = [0; 2];
    /// batch::solve_seconds(Board::slice_bits(&boards), &mut seconds);
    /// assert_eq!(seconds, [7, batch::TRAPPED]);
    /// ```
    #[inline]
    #[must_use]
    pub fn slice_bits(boards: &[Self]) -> &[u64] {
        bytemuck::cast_slice(boards)
    }

    /// The walls, as a set of cells.
    #[inline]
    #[must_use]
    pub const fn walls(self) -> Bitboard {
        Bitboard::from_bits(self.0)
    }
}

impl From<Bitboard> for Board {
    #[inline]
    fn from(walls: Bitboard) -> Self {
        Self(walls.bits())
    }
}

/// Eight lines of `.` and `#`, with no newline after the last.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.walls(), f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.walls(), f)
    }
}

/// Takes eight rows of eight `.` or `#`, separated by any white space.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(picture: &str) -> Result<Self, Self::Err> {
        let mut rows = [0; 8];
        let mut found = 0;
        for (row, text) in picture.split_whitespace().enumerate() {
            let bits = parse_row(row, text)?;
            if let Some(slot) = rows.get_mut(row) {
                *slot = bits;
            }
            found += 1;
        }
        match found {
            8 => Ok(Self(u64::from_le_bytes(rows))),
            _ => Err(ParseBoardError::RowCount { found }),
        }
    }
}

/// Whether a [`Board`] can be escaped. It prints as, and parses from, its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Some moves reach the goal.
    Escapable,
    /// None do.
    Trapped,
}

impl Verdict {
    /// `escapable` or `trapped`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Escapable => "escapable",
            Self::Trapped => "trapped",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes the word in either case.
impl FromStr for Verdict {
    type Err = ParseVerdictError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        [Self::Escapable, Self::Trapped]
            .into_iter()
            .find(|known| known.name().eq_ignore_ascii_case(word))
            .ok_or_else(|| ParseVerdictError(word.to_owned()))
    }
}

/// A word that names no [`Verdict`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a verdict: expected escapable or trapped")]
pub struct ParseVerdictError(String);

fn parse_row(row: usize, text: &str) -> Result<u8, ParseBoardError> {
    let not_a_cell = text.char_indices().find(|(_, c)| !matches!(c, '.' | '#'));
    match (not_a_cell, text.len()) {
        (Some((column, found)), _) => Err(ParseBoardError::NotACell { row, column, found }),
        (None, 8) => Ok(text.bytes().rfold(0, |bits, c| bits << 1 | u8::from(c == b'#'))),
        (None, found) => Err(ParseBoardError::RowLength { row, found }),
    }
}

/// Why a string is not the picture of a [`Board`]. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// A character is neither `.` nor `#`.
    #[error("row {row}, column {column}: expected '.' or '#', found {found:?}")]
    NotACell {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// The character.
        found: char,
    },
    /// A row does not have eight cells.
    #[error("row {row}: expected 8 cells, found {found}")]
    RowLength {
        /// Which row.
        row: usize,
        /// How many cells it has.
        found: usize,
    },
    /// The picture does not have eight rows.
    #[error("expected 8 rows, found {found}")]
    RowCount {
        /// How many it has.
        found: usize,
    },
}
