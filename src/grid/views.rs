//! What a [`Searcher`](super::Searcher) gives back.

use std::fmt;

use super::engines::tiles::wave::Wave;
use super::{Distances, Grid, Point, Rules};

/// The cells that can be reached, from [`Searcher::reach`](super::Searcher::reach).
///
/// It is a view of the search's own bitboards, so it lasts until the next query.
#[derive(Clone, Copy)]
pub struct Reach<'s> {
    pub(super) wave: &'s Wave,
    pub(super) len: usize,
}

impl Reach<'_> {
    /// How many cells there are.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none, because no start was free.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `point` is one of them.
    #[inline]
    #[must_use]
    pub fn contains(&self, point: Point) -> bool {
        self.wave.has_seen(point)
    }

    /// The cells, in no promised order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.wave.cells()
    }
}

impl fmt::Debug for Reach<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells()).finish()
    }
}

/// Free cells that can all reach each other, from [`Searcher::regions`](super::Searcher::regions).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Region {
    /// One of its cells. [`Searcher::reach`](super::Searcher::reach) from there gives them all.
    pub cell: Point,
    /// How many cells it has.
    pub size: usize,
}

/// The way to the nearest goal from every cell, from
/// [`Searcher::flow_field`](super::Searcher::flow_field). One search steers any number of agents.
#[derive(Clone, Copy, Debug)]
pub struct FlowField<'s> {
    pub(super) rules: &'s Rules,
    pub(super) grid: &'s Grid,
    pub(super) distances: &'s Distances,
}

impl<'s> FlowField<'s> {
    /// Every cell's distance to the nearest goal.
    #[must_use]
    pub const fn distances(self) -> &'s Distances {
        self.distances
    }

    /// Where the best moves from `cell` lead: one move nearer to a goal, in the order of the moves.
    /// A goal has none, and nor has a cell that reaches no goal.
    pub fn best_steps(self, cell: Point) -> impl Iterator<Item = Point> + use<'s> {
        let nearer = self.distances.get(cell).and_then(|distance| distance.checked_sub(1));
        let vectors = if nearer.is_some() { self.rules.moves().vectors() } else { &[] };
        let best = vectors.iter().filter(move |&&vector| {
            self.distances.get(cell.plus(vector)) == nearer
                && self.rules.may_pass(cell, vector, |beside| self.grid.is_free(beside))
        });
        best.map(move |&vector| cell.plus(vector))
    }
}
