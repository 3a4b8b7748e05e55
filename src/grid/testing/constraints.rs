//! Which inputs a problem allows.

use std::ops::RangeInclusive;

use super::Domain;
use crate::grid::{Point, Rules};

const MAX_SIDE: usize = 2000;

/// Which inputs a problem allows. By default each side is from 2 to 24, and the start and goal are
/// the rules' corners. Starts and goals are always free.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Constraints {
    pub(super) rules: Rules,
    pub(super) rows: RangeInclusive<usize>,
    pub(super) columns: RangeInclusive<usize>,
    pub(super) square: bool,
    pub(super) starts: Placement,
    pub(super) goals: Placement,
    pub(super) solvable: bool,
}

/// Where a problem has its starts, or its goals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    /// In the rules' [corner](Rules::corners).
    #[default]
    Corner,
    /// On these cells, so every grid is large enough to have them. A problem with none, such as
    /// counting regions, lists none.
    At(Vec<Point>),
    /// On at least one cell and at most this many, as marks are: anywhere but on another end.
    Anywhere(usize),
}

impl Constraints {
    /// The default constraints under these rules.
    pub fn new(rules: Rules) -> Self {
        let (starts, goals) = Default::default();
        Self { rules, rows: 2..=24, columns: 2..=24, square: false, starts, goals, solvable: false }
    }

    /// How many rows a grid may have, and how many columns: from 1 to 2,000.
    pub fn sides(self, sides: RangeInclusive<usize>) -> Self {
        Self { rows: sides.clone(), columns: sides, ..self }
    }

    /// Only grids with as many rows as columns.
    pub fn square(self, square: bool) -> Self {
        Self { square, ..self }
    }

    /// Where the starts are.
    pub fn starts(self, starts: Placement) -> Self {
        Self { starts, ..self }
    }

    /// Where the goals are.
    pub fn goals(self, goals: Placement) -> Self {
        Self { goals, ..self }
    }

    /// Only cases with a route.
    pub fn solvable(self, solvable: bool) -> Self {
        Self { solvable, ..self }
    }

    /// The cases that meet the constraints.
    ///
    /// # Errors
    ///
    /// If the sides are out of range, or there seems to be no such case.
    pub fn build(mut self) -> Result<Domain, ConstraintsError> {
        let (least, most) = self.rows.clone().into_inner();
        if least == 0 || least > most || most > MAX_SIDE {
            return Err(ConstraintsError::Sides);
        }
        let (mut rows, mut columns) = (least, least);
        for placement in [&self.starts, &self.goals] {
            let Placement::At(points) = placement else { continue };
            for &point in points {
                if point.row.max(point.column) >= most {
                    return Err(ConstraintsError::OffGrid { point, side: most });
                }
                (rows, columns) = (rows.max(point.row + 1), columns.max(point.column + 1));
            }
        }
        if self.square {
            (rows, columns) = (rows.max(columns), rows.max(columns));
        }
        (self.rows, self.columns) = (rows..=most, columns..=most);
        Domain::new(self)
    }
}

/// Constraints that no case meets.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ConstraintsError {
    #[error("sides run from at least 1 to at most {MAX_SIDE}, the smaller first")]
    Sides,
    #[error("the start or goal {point} is off the largest grid, which is {side}x{side}")]
    OffGrid { point: Point, side: usize },
    #[error(
        "no grid of these sides seems to have room for its ends and, if one is needed, a route"
    )]
    Unsatisfiable,
}
