//! What can be wrong with a grid's file, and where.

use std::fmt;

use crate::base::error;
use crate::grid::SizeError;

/// Why a grid, or its scenarios, could not be read.
pub type ReadError = error::ReadError<Problem>;

/// What is wrong with an input. The message says what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Problem {
    #[error("found no grid: expected rows of characters, a JSON matrix or a Moving AI map")]
    NoGrid,
    #[error("expected {expected} cells in this row, as on line {as_on_line}, found {found}")]
    Ragged { expected: usize, found: usize, as_on_line: u64 },
    #[error(
        "expected one character for each cell, with all of a row's cells apart or none \
         (if a blank is a cell, list it in --open)"
    )]
    WideCell,
    #[error("expected a cell between these two separators")]
    EmptyCell,
    #[error("these cells are digits: say which are free, as in --open 0 or --open 1")]
    OpenNeeded,
    #[error("this size fits neither way round: the grid is {rows} high and {columns} wide")]
    WrongSize { rows: usize, columns: usize },
    #[error("expected {expected} rows, as the header says, found {found}")]
    WrongHeight { expected: usize, found: usize },
    #[error("expected one grid with its rows evenly spaced, but a gap or a remark breaks it here")]
    Interrupted,
    #[error("expected {expected}")]
    Syntax { expected: &'static str },
    #[error(
        "this scenario is for a map {width} wide and {height} high, \
         but the grid is {columns} wide and {rows} high"
    )]
    WrongMap { width: usize, height: usize, rows: usize, columns: usize },
    #[error("{found} is off the map: expected a coordinate below {limit}")]
    OffTheMap { found: usize, limit: usize },
    #[error("expected text, found a NUL byte (UTF-16 needs a byte-order mark)")]
    NotText,
    #[error("the line is too long: the limit is {limit} bytes")]
    LineTooLong { limit: usize },
    #[error(transparent)]
    Size(SizeError),
}

/// Something that was decided without asking.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Lines before or after the grid were skipped.
    Remarks {
        /// How many.
        lines: u64,
        /// The first, counted from 1.
        first_line: u64,
    },
    /// These characters, or the first few of them, were taken as walls, and some may not be meant
    /// as such: `S` and `E` often mark free cells.
    Walls(Vec<char>),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Remarks { lines, first_line } => error::describe_remarks(lines, first_line, f),
            Self::Walls(ref walls) => {
                f.write_str("took")?;
                walls.iter().try_for_each(|wall| write!(f, " {wall:?}"))?;
                f.write_str(" as walls; --open lists the characters that are free")
            }
        }
    }
}
