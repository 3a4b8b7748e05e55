//! Why a search is refused.

use super::{AnswerType, Grid, OneWayError, Point, Question, Size};

/// Rules that cannot be, or a question that has no answer under them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RulesError {
    #[error("{0:?} is not a diagonal rule: expected always, one-free or both-free")]
    UnknownDiagonals(String),
    #[error("a diagonal rule needs walls that stand still")]
    FallingDiagonals,
    #[error("moving and falling walls have only distances, routes and reach")]
    WallsFall,
    #[error("a mask of best moves holds at most 32 moves, and there are {0}")]
    TooManyMoves(usize),
    #[error("octile lengths need the 8 moves, and walls that stand still")]
    NotOctile,
    #[error(transparent)]
    OneWay(#[from] OneWayError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("{0} takes no weights, and no cost but that of one for each move")]
    HasNoCost(Question),
    #[error("weights need walls that stand still")]
    MovingWeights,
    #[error("frames say where every wall is, so they go with no other motion")]
    FramesAndLayers,
    #[error("only walls that drift can wrap, and none does")]
    NothingDrifts,
    #[error("the motion has {expected} layers, and the query has {found}")]
    Layers { expected: usize, found: usize },
    #[error("the answers are of type {expected:?}, and their place is of type {found:?}")]
    AnswerType { expected: AnswerType, found: AnswerType },
    /// `grid` counts from 0.
    #[error("grid {grid}, cell {cell}: {fault}")]
    Cell { grid: usize, cell: Point, fault: CellFault },
    #[error("the search was cancelled")]
    Cancelled,
}

impl RulesError {
    /// For what can return only a [`SizeError`]. Any other fault is then the caller's own.
    #[track_caller]
    pub(crate) fn expect_size(self) -> SizeError {
        match self {
            Self::Size(error) => error,
            other => panic!("{other}"),
        }
    }
}

/// What is wrong with one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum CellFault {
    #[error("a drifting wall is on the border, so it cannot wrap inside that")]
    DriftsOnBorder,
    #[error("the weight is negative; to make the cell a wall, name it as one")]
    NegativeWeight,
    #[error("the weight is NaN; to make the cell a wall, name it as one")]
    NanWeight,
    #[error("the weight is 4294967295 or more, so give the weights as floats")]
    HugeWeight,
    #[error("the least total overflows: it is over 2147483647, so give the weights as floats")]
    IntegerOverflow,
    #[error("the least total overflows its float; to make a cell a wall, give it a weight of inf")]
    FloatOverflow,
}

/// A shape that a grid cannot have, or a size that is too much for the work or the memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// No rows, or no columns.
    #[error("a grid needs at least one row and one column")]
    Empty,
    /// Over [`Grid::MAX_CELLS`] or [`Grid::MAX_SIDE`].
    #[error(
        "a {rows}x{columns} grid is too large: the limits are {} cells, and {} on a side",
        Grid::MAX_CELLS,
        Grid::MAX_SIDE
    )]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
    /// Over the limit for walls that fall.
    #[error(
        "a {rows}x{columns} grid is too large for falling walls: rows x rows x columns, with \
         columns rounded up to a multiple of 64, may be at most 2^39 (8192x8192)"
    )]
    TooLargeToFall {
        /// The grid's rows.
        rows: usize,
        /// The grid's columns.
        columns: usize,
    },
    /// Over the limit for other walls that move.
    #[error(
        "a {size} grid is too large for walls that move for {seconds} seconds: seconds x rows x \
         columns, with columns rounded up to a multiple of 64, may be at most 2^39"
    )]
    TooLargeToMove {
        /// The grid's size.
        size: Size,
        /// How long the walls take to leave, to repeat, or to spread across an empty grid.
        seconds: u64,
    },
    /// Over the limit for walls that repeat, below which every distance fits in an `i32`.
    #[error(
        "the walls of a {size} grid repeat every {period} seconds, which is too long to be sure \
         that there is no route: cells x period may be at most 2^30"
    )]
    PeriodTooLong {
        /// The grid's size.
        size: Size,
        /// The seconds after which the walls repeat.
        period: u64,
    },
    /// The system refused the memory for a grid, or for a search of it.
    #[error("out of memory: could not allocate {bytes} bytes for a grid of this size")]
    OutOfMemory {
        /// The allocation that failed.
        bytes: usize,
    },
    /// A slice that ends in the middle of a grid.
    #[error("{found} bytes are not a whole number of grids of {each} bytes")]
    Partial {
        /// The slice's length.
        found: usize,
        /// The bytes in one grid.
        each: usize,
    },
    /// Rows of different lengths.
    #[error("row {row} has {found} cells, but row 0 has {expected}")]
    Ragged {
        /// The first row that differs from row 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of row 0.
        expected: usize,
    },
}
