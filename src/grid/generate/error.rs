//! Why grids cannot be made.

use crate::grid::{Point, RulesError, Size};

/// A recipe that contradicts itself, or that no grid seems to fit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GenerateError {
    #[error("the start or goal {point} is off a {size} grid, whose cells are counted from 0,0")]
    OffGrid { point: Point, size: Size },
    #[error("a maze has an odd number of rows and of columns, and {0} has not")]
    EvenSide(Size),
    #[error("a maze's start and goal are rooms, at even rows and columns, and {0} is not one")]
    NotARoom(Point),
    #[error(
        "a recipe makes one set of walls, which stand or fall: it makes no layers or frames, and none that wrap"
    )]
    Motion,
    #[error("a least distance counts moves, so it goes with no other cost")]
    Cost,
    #[error("a maze has no density")]
    MazeDensity,
    #[error("balanced grids need both verdicts, but a verdict or a least distance allows only one")]
    CannotBalance,
    #[error("no grid meets these conditions: {0}")]
    Impossible(&'static str),
    #[error("no grid met the conditions in {tries} {}; {advice}", if *tries == 1 { "try" } else { "tries" })]
    TooRare { tries: u64, advice: String },
    #[error("grids are numbered below 2^64, counting any that are skipped")]
    TooMany,
    #[error(transparent)]
    Rules(#[from] RulesError),
}
