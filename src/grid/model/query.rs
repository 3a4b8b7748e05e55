//! What is searched.

use std::ops::Range;

use super::{Ends, Grid, Grids, Size, Weights};

/// Grids of one size, with their starts, goals, weights and moving walls. It only borrows them.
///
/// Each part is given for every grid, or once for all. So one map can be asked about many starts, and
/// many maps about one. A start on a wall, or off the grid, reaches nothing. Of several goals the
/// nearest counts, and of those the first in reading order.
///
/// ```
/// use wallfall::grid::{Batch, Ends, Grid, Point, Query, Question, Rules};
///
/// let map: Grid = ".#.\n...".parse()?;
/// let starts = [Point::new(0, 0), Point::new(0, 2)];
/// let query = Query::on(&map).starts(Ends::Each(&starts));
/// let mut moves = [0; 2];
/// Batch::of(&Rules::default(), query).ask(Question::Distance, &mut moves[..])?;
/// assert_eq!(moves, [3, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Query<'a> {
    /// Empty, if `grid` stands in for them.
    pub(crate) walls: Grids<'a>,
    pub(crate) grid: Option<&'a Grid>,
    pub(crate) starts: Option<Ends<'a>>,
    pub(crate) goals: Option<Ends<'a>>,
    pub(crate) weights: Option<Weights<'a>>,
    pub(crate) layers: &'a [Grids<'a>],
    pub(crate) departures: &'a [u32],
    /// The first grid to search, and the one after the last.
    pub(crate) only: Option<(usize, usize)>,
}

impl<'a> Query<'a> {
    /// These grids, from [corner to corner](super::Rules::corners). Under
    /// [`Motion::frames`](super::Motion::frames), they are all the frames of one grid, and then
    /// those of the next.
    pub const fn new(walls: Grids<'a>) -> Self {
        Self {
            walls,
            grid: None,
            starts: None,
            goals: None,
            weights: None,
            layers: &[],
            departures: &[0],
            only: None,
        }
    }

    /// The same for one grid.
    pub const fn on(grid: &'a Grid) -> Self {
        Self { grid: Some(grid), ..Self::new(Grids::none(grid.size())) }
    }

    /// Starts from these cells.
    pub const fn starts(self, starts: Ends<'a>) -> Self {
        Self { starts: Some(starts), ..self }
    }

    /// Seeks these cells.
    pub const fn goals(self, goals: Ends<'a>) -> Self {
        Self { goals: Some(goals), ..self }
    }

    /// Makes each move cost the weight of the cell that it enters.
    pub const fn weights(self, weights: Weights<'a>) -> Self {
        Self { weights: Some(weights), ..self }
    }

    /// The set cells of each of the motion's [`Layer`](super::Layer)s at second 0, in their order.
    pub const fn layers(self, layers: &'a [Grids<'a>]) -> Self {
        Self { layers, ..self }
    }

    /// The seconds at which the player appears on the starts that are free then, in place of 0.
    /// Distances count from there.
    pub const fn departures(self, departures: &'a [u32]) -> Self {
        Self { departures, ..self }
    }

    /// Searches only these of its grids. A question panics if they go past the last.
    pub const fn only(self, grids: Range<usize>) -> Self {
        Self { only: Some((grids.start, grids.end)), ..self }
    }

    /// The size of its grids.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.walls.size()
    }
}
