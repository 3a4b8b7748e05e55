//! What can be wrong with a grid's file, and where.

use crate::base::error::plural;
use crate::grid::{Point, Size, SizeError};
use crate::read_error;

/// Why a grid, or its scenarios, could not be read.
pub type ReadError = read_error::ReadError<Problem>;

/// What is wrong with an input. The message says what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Problem {
    #[error("found no grid: expected rows of cells, a matrix, a Moving AI map, npy or an image")]
    NoGrid,
    #[error(
        "expected {} in this row, as on line {as_on_line}, found {found}",
        plural(expected, "cell")
    )]
    Ragged { expected: usize, found: usize, as_on_line: u64 },
    #[error(
        "expected a character or a number for each cell, with all of a row's cells apart or none"
    )]
    WideCell,
    #[error("expected a cell here, found an empty cell")]
    EmptyCell,
    #[error("these cells are numbers: say which are free, or which are walls")]
    OpenNeeded,
    #[error("this size fits neither way round: the grid is {rows} high and {columns} wide")]
    WrongSize { rows: usize, columns: usize },
    #[error("expected {}, as the header says, found {found}", plural(expected, "row"))]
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
    #[error("this scenario is for another map than line {on_line} is: give each map its own file")]
    #[non_exhaustive]
    MixedMaps { on_line: u64 },
    #[error("{found} is off the map: expected a coordinate below {limit}")]
    OffTheMap { found: usize, limit: usize },
    #[error("expected text, found a NUL byte (UTF-16 needs a byte-order mark)")]
    NotText,
    #[error("the line is too long: the limit is {limit} bytes")]
    LineTooLong { limit: usize },
    #[error(transparent)]
    Size(SizeError),
    #[error("expected one grid, found more than one")]
    SeveralGrids,
    #[error("expected {}, as the count says, found {found}", plural(expected, "grid"))]
    #[non_exhaustive]
    TooFewGrids { expected: u64, found: u64 },
    #[error("expected a grid, found {0}")]
    NotAGrid(&'static str),
    #[error("no cell holds the mark {0:?}")]
    MarkAbsent(String),
    #[error("the {role} {cell} is off the grid, {bounds}")]
    #[non_exhaustive]
    OffTheGrid { role: &'static str, cell: Point, size: Size, bounds: String },
    #[error("{what} ({found}): say which are free, or which are walls")]
    #[non_exhaustive]
    WallsNeeded {
        what: &'static str,
        found: String,
        /// The darker half of an image's tones, as a range to list.
        dark_tones: Option<String>,
    },
    #[error("these cells are numbers, and {0:?} is not one")]
    NotAValue(String),
    #[error(
        "expected an array of numbers shaped (rows, columns) or (grids, rows, columns), \
         found {dtype:?} shaped {shape:?}"
    )]
    #[non_exhaustive]
    Array { dtype: String, shape: Vec<u64> },
    #[error("{what} is read whole, and may take at most {limit} bytes")]
    #[non_exhaustive]
    TooLarge { what: &'static str, limit: usize },
    #[error("{0:?} cannot be a mark: expected one character, a number or a colour")]
    NotAMark(String),
    #[error("expected the weight of {0:?} to be a finite number, and not negative")]
    MarkWeight(String),
    #[error("the mark {mark:?} is given {roles}; it can have only one")]
    #[non_exhaustive]
    TwoRoles { mark: String, roles: &'static str },
    #[error(
        "the free cell {cell} has the weight {found}: expected 0 or more, or name it as a wall"
    )]
    #[non_exhaustive]
    Weight { cell: Point, found: String },
    #[error("expected every frame to be {expected}, as the first is, found {found}")]
    #[non_exhaustive]
    FrameSize { expected: Size, found: Size },
    #[error(
        "expected a map of type octile, found {0:?}, whose cells are numbers: say which are free"
    )]
    MapType(String),
    #[error(
        "only the transparency of this image shows its walls, which are as white as the paper: flatten it on black, or invert it"
    )]
    Transparency,
    #[error("only text has lines to skip, columns to skip or a separator")]
    LayoutNotOfText,
    #[error(
        "expected a sample whose rows are all formatted alike, with no labels but in the lines and columns that are stated as skipped"
    )]
    UnevenSample,
    #[error("the image is damaged: {0}")]
    DamagedImage(String),
}

pub(super) const fn syntax(expected: &'static str) -> Problem {
    Problem::Syntax { expected }
}

pub(super) fn at_byte(offset: u64, problem: Problem) -> ReadError {
    read_error::InvalidInput::at_byte(offset, problem).into()
}

pub(super) fn off_the_grid(role: &'static str, cell: Point, size: Size) -> Problem {
    let (bottom, right) = (size.rows() - 1, size.columns() - 1);
    let bounds = format!("whose rows are 0 to {bottom} and columns 0 to {right}");
    let bounds = match Point::new(cell.column, cell.row) {
        mirror if size.contains(mirror) => {
            format!("{bounds}; cells are row,column, so if that was x,y it is {mirror}")
        }
        _ => bounds,
    };
    Problem::OffTheGrid { role, cell, size, bounds }
}
