//! A [`Searcher`] that is tied to one grid, for a few questions in a few lines.

use std::fmt;

use super::engines::tiles::Limit;
use super::{
    Distances, Grid, Moves, OneWayError, Point, Reach, Region, Rules, Searcher, SizeError,
};

/// A grid, its moves, and the buffers that every query reuses. Give each thread its own.
///
/// Every query takes any number of starts. One that is on a wall, or off the grid, reaches nothing.
/// For more rules and questions, or a grid that changes, use a [`Searcher`].
///
/// ```
/// use wallfall::grid::{Grid, Moves, Point, Search};
///
/// let board = Grid::new(8, 8)?;
/// let mut knight = Search::new(&board, &Moves::knight());
/// assert_eq!(knight.distance(&[Point::new(0, 0)], Point::new(7, 7)), Some(6));
/// assert_eq!(knight.reach(&[Point::new(0, 0)]).len(), 64);
/// # Ok::<(), wallfall::grid::SizeError>(())
/// ```
///
/// # Panics
///
/// If the system has no memory for a query.
#[derive(Clone)]
pub struct Search<'g> {
    grid: &'g Grid,
    searcher: Searcher,
}

impl<'g> Search<'g> {
    /// Prepares to search `grid`.
    #[must_use]
    pub fn new(grid: &'g Grid, moves: &Moves) -> Self {
        Self { grid, searcher: or_panic(Searcher::new(&Rules::new(moves.clone()), grid.size())) }
    }

    /// The cells that can be reached, the starts among them. This is the fastest query.
    pub fn reach(&mut self, starts: &[Point]) -> Reach<'_> {
        or_panic(self.searcher.reach(self.grid, starts))
    }

    /// The fewest moves from any start to `goal`; `None` if it cannot be reached.
    pub fn distance(&mut self, starts: &[Point], goal: Point) -> Option<u32> {
        self.searcher.distance(self.grid, starts, &[goal])
    }

    /// The cells of a shortest route, as [`Searcher::route`] chooses it; `None` if there is none.
    pub fn route(&mut self, starts: &[Point], goal: Point) -> Option<Vec<Point>> {
        or_panic(self.searcher.route(self.grid, starts, &[goal])).map(Vec::from)
    }

    /// Every cell's distance from the nearest start, in four bytes a cell.
    pub fn distances(&mut self, starts: &[Point]) -> Distances {
        or_panic(self.searcher.distances(self.grid, starts));
        self.searcher.tiles.take_distances().expect("they have just been found")
    }

    /// The connected regions of free cells, one at a time, in no promised order.
    ///
    /// # Errors
    ///
    /// If some move has no opposite.
    ///
    /// ```
    /// # use wallfall::grid::{Grid, Moves, Search};
    /// let islands = Grid::from_rows(&["110", "001"], b'1')?;
    /// assert_eq!(Search::new(&islands, &Moves::four()).regions()?.count(), 2);
    /// assert_eq!(Search::new(&islands, &Moves::eight()).regions()?.count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn regions(&mut self) -> Result<impl Iterator<Item = Region>, OneWayError> {
        self.searcher.rules().moves().check_symmetry()?;
        Ok(self.searcher.tiles.regions(self.grid, Limit::NONE))
    }

    /// The cells in the order of a queue BFS, which marks a cell when it queues it.
    pub fn bfs(&self, starts: &[Point]) -> impl Iterator<Item = Point> + use<'_, 'g> {
        or_panic(self.searcher.bfs(self.grid, starts))
    }

    /// The cells in the order in which a recursive DFS enters them, however deep it goes.
    pub fn dfs(&self, starts: &[Point]) -> impl Iterator<Item = Point> + use<'_, 'g> {
        or_panic(self.searcher.dfs(self.grid, starts))
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("moves", self.searcher.rules().moves())
            .finish_non_exhaustive()
    }
}

/// A grid whose walls [fall](Rules::falling) one row each second, and the moves of its player.
///
/// Standing still is allowed only if it is one of the moves. A query takes up to rows² x columns / 64
/// word operations for each move, and makes its own buffers; a [`Searcher`] keeps them.
///
/// ```
/// use wallfall::grid::{Falling, Grid, Moves, Point};
///
/// let grid = Grid::from_rows(&["...", "##.", "..."], b'.')?;
/// let (start, goal) = (Point::new(2, 1), Point::new(0, 0));
/// assert_eq!(Falling::new(&grid, &Moves::four())?.distance(&[start], goal), Some(5));
/// # Ok::<(), wallfall::grid::SizeError>(())
/// ```
///
/// # Panics
///
/// If the system has no memory for a query.
#[derive(Clone)]
pub struct Falling<'g> {
    grid: &'g Grid,
    rules: Rules,
}

impl<'g> Falling<'g> {
    /// Prepares a game that begins with the walls of `grid`.
    ///
    /// # Errors
    ///
    /// If rows² x columns is over 2³⁹, with the columns rounded up to a multiple of 64. The largest
    /// square is 8,192 by 8,192.
    pub fn new(grid: &'g Grid, moves: &Moves) -> Result<Self, SizeError> {
        let rules = Rules::falling(moves.clone());
        rules.check_size(grid.size())?;
        Ok(Self { grid, rules })
    }

    /// The fewest seconds from any start to `goal`; `None` if the player is trapped.
    #[must_use]
    pub fn distance(&self, starts: &[Point], goal: Point) -> Option<u32> {
        self.searcher().distance(self.grid, starts, &[goal])
    }

    /// Where the player stands at each second of a fastest escape; `None` if there is none.
    #[must_use]
    pub fn route(&self, starts: &[Point], goal: Point) -> Option<Vec<Point>> {
        or_panic(self.searcher().route(self.grid, starts, &[goal])).map(Vec::from)
    }

    fn searcher(&self) -> Searcher {
        or_panic(Searcher::new(&self.rules, self.grid.size()))
    }
}

impl fmt::Debug for Falling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Falling").field("moves", self.rules.moves()).finish_non_exhaustive()
    }
}

/// The rules suit every question that is put here, so only a lack of memory is left to fail.
fn or_panic<T>(outcome: Result<T, impl fmt::Display>) -> T {
    outcome.unwrap_or_else(|error| panic!("{error}"))
}
