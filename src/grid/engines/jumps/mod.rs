//! Shortest routes when a diagonal step costs √2, by jump point search.
//!
//! A* on a grid spends its time on routes that differ only in the order of their steps. Jump point
//! search (Harabor and Grastien) [prunes](pruning) all but one such order, and then needs to queue only
//! the cells where that one may turn. It finds them by [scanning](lines) rows and columns a word at a
//! time.

mod length;
mod lines;
mod pruning;
mod radix_heap;
mod search;

use std::fmt;

use self::length::Cost;
pub use self::length::Length;
use self::lines::{Cell, Lines};
use self::search::{JumpSearch, Jumps, NodeId, READING_ORDER};
use super::job::Cancellation;
use super::tiles::Limit;
use crate::grid::{Diagonals, Grid, Point, Size, SizeError};

/// A map on which to find shortest routes by eight moves, where a diagonal one costs √2. With
/// [`Diagonals::BothFree`], those are the rules of the Moving AI benchmarks and of most games.
///
/// It keeps its own copy of the walls, at about ten bits a cell, and the buffers that every query
/// reuses. Give each thread its own.
///
/// ```
/// use wallfall::grid::{Diagonals, Grid, Length, Octile, Point};
///
/// let mut map = Octile::new(&Grid::new(3, 4)?, Diagonals::BothFree)?;
/// let (starts, goals) = ([Point::new(0, 0)], [Point::new(2, 3)]);
/// assert_eq!(map.distance(&starts, &goals), Some(Length { straight: 1, diagonal: 2 }));
/// map.set_free(Point::new(1, 1), false);
/// assert_eq!(map.distance(&starts, &goals).unwrap().to_string(), "4.41421356");
/// # Ok::<(), wallfall::grid::SizeError>(())
/// ```
///
/// A start or a goal that is on a wall, or off the grid, counts for nothing. Of several goals the
/// nearest counts, and of those the first in reading order.
#[derive(Clone)]
pub struct Octile {
    size: Size,
    map: [Lines; 4],
    search: JumpSearch,
    /// The free starts and goals of the latest query.
    ends: [Vec<Cell>; 2],
    route: Vec<Point>,
}

impl Octile {
    /// Copies `grid`.
    ///
    /// # Errors
    ///
    /// If the system has no memory for it.
    pub fn new(grid: &Grid, diagonals: Diagonals) -> Result<Self, SizeError> {
        let mut map = Lines::each_way(grid.size(), diagonals)?;
        Lines::fill(&mut map, grid);
        let search = JumpSearch::new(&map, pruning::successors(diagonals))?;
        Ok(Self { size: grid.size(), map, search, ends: Default::default(), route: Vec::new() })
    }

    /// Becomes a copy of another grid, in the memory that it has.
    ///
    /// # Panics
    ///
    /// If that is of another size.
    #[track_caller]
    pub fn fill(&mut self, grid: &Grid) {
        assert!(grid.size() == self.size, "a {} grid in a {} map", grid.size(), self.size);
        Lines::fill(&mut self.map, grid);
    }

    /// Frees a cell, or walls it, in constant time.
    ///
    /// # Panics
    ///
    /// If `point` is off the grid.
    #[track_caller]
    pub fn set_free(&mut self, point: Point, free: bool) {
        assert!(self.size.contains(point), "{point} is off the {} grid", self.size);
        self.map.iter_mut().for_each(|lines| lines.set_free(cell(point), free));
    }

    /// The least length from any start to any goal; `None` if none can be reached.
    pub fn distance(&mut self, starts: &[Point], goals: &[Point]) -> Option<Length> {
        self.distance_unless([starts, goals], Cancellation::default())
    }

    pub(crate) fn distance_unless(
        &mut self,
        ends: [&[Point]; 2],
        cancellation: Cancellation,
    ) -> Option<Length> {
        self.search(ends, Jumps::Bounded, cancellation).map(|(_, cost)| Length::from_cost(cost))
    }

    /// Every cell of a route of that length; `None` if there is none. The same walls and ends always
    /// give the same route.
    pub fn route(&mut self, starts: &[Point], goals: &[Point]) -> Option<&[Point]> {
        self.route_unless([starts, goals], Cancellation::default())
    }

    pub(crate) fn route_unless(
        &mut self,
        ends: [&[Point]; 2],
        cancellation: Cancellation,
    ) -> Option<&[Point]> {
        let (goal, _) = self.search(ends, Jumps::Whole, cancellation)?;
        self.search.trace_back(goal, &mut self.route);
        Some(&self.route)
    }

    fn search(
        &mut self,
        ends: [&[Point]; 2],
        jumps: Jumps,
        cancellation: Cancellation,
    ) -> Option<(NodeId, Cost)> {
        for (cells, points) in self.ends.iter_mut().zip(ends) {
            let on_grid = points.iter().copied().filter(|&point| self.size.contains(point));
            cells.clear();
            cells.extend(on_grid.map(cell).filter(|&cell| self.map[READING_ORDER].is_free(cell)));
            // The order in which they are given must not change the route.
            cells.sort_unstable();
        }
        let limit = Limit { cancellation, ..Limit::NONE };
        self.search.run(&mut self.map, self.ends.each_ref().map(Vec::as_slice), jumps, limit)
    }
}

impl fmt::Debug for Octile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Octile").field("size", &self.size).finish_non_exhaustive()
    }
}

fn cell(point: Point) -> Cell {
    (point.row as i32, point.column as i32)
}
