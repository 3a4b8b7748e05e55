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

    /// How many rows a grid may have, in place of the [`sides`](Self::sides).
    pub fn rows(self, rows: RangeInclusive<usize>) -> Self {
        Self { rows, ..self }
    }

    /// How many columns it may have.
    pub fn columns(self, columns: RangeInclusive<usize>) -> Self {
        Self { columns, ..self }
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
    /// If the sides are out of range, or there seems to be no such case. Layers and frames need
    /// [`build_levels`](Self::build_levels).
    pub fn build(mut self) -> Result<Domain, ConstraintsError> {
        let is_valid = |sides: &RangeInclusive<usize>| {
            !sides.is_empty() && *sides.start() > 0 && *sides.end() <= MAX_SIDE
        };
        if !is_valid(&self.rows) || !is_valid(&self.columns) {
            return Err(ConstraintsError::Sides);
        }
        if !self.rules.motion().layers().is_empty() || self.rules.motion().frame_count() > 1 {
            return Err(ConstraintsError::Terrain("layers and frames need `build_levels`"));
        }
        for placement in [&self.starts, &self.goals] {
            let Placement::At(points) = placement else { continue };
            for &point in points {
                for (line, sides) in
                    [(point.row, &mut self.rows), (point.column, &mut self.columns)]
                {
                    let (least, most) = sides.clone().into_inner();
                    if line >= most {
                        return Err(ConstraintsError::OffGrid { point, side: most });
                    }
                    *sides = least.max(line + 1)..=most;
                }
            }
        }
        if self.square {
            let least = *self.rows.start().max(self.columns.start());
            let both = least..=*self.rows.end().min(self.columns.end());
            if both.is_empty() {
                return Err(ConstraintsError::Unsatisfiable);
            }
            self = self.sides(both);
        }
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
    #[error("the start or goal {point} is off the largest grid, whose side is {side}")]
    OffGrid { point: Point, side: usize },
    #[error(
        "no grid of these sides seems to have room for its ends and, if one is needed, a route"
    )]
    Unsatisfiable,
    #[error("{0}")]
    Terrain(&'static str),
}
