//! The questions that can be asked of one grid.

use std::fmt;

use super::engines::diameter::Diameter;
use super::engines::frames::FallingWalls;
use super::engines::order;
use super::engines::tiles::tile::Starts;
use super::engines::tiles::{Direction, Engine};
use super::{Distances, FlowField, Grid, Point, Reach, Region, Rules, RulesError, Size, SizeError};
use crate::base::Isa;

/// The rules of a search, and the buffers that every query reuses. Give each thread its own.
///
/// It borrows no grid and remembers nothing of one, so it can live beside a map that changes. A
/// query takes time for the cells that it meets, however large the grid is.
///
/// ```
/// use wallfall::grid::{Grid, Point, Rules, Searcher};
///
/// let mut map: Grid = "..#.\n..#.".parse()?;
/// let mut searcher = Searcher::new(&Rules::default(), map.size())?;
/// let (starts, goals) = ([Point::new(0, 0)], [Point::new(0, 3)]);
/// assert_eq!(searcher.distance(&map, &starts, &goals), None);
/// map.set_free(Point::new(1, 2), true);
/// assert_eq!(searcher.distance(&map, &starts, &goals), Some(5));
/// assert_eq!(searcher.reach(&map, &starts)?.len(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A query takes any number of starts and goals. One that is on a wall, or off the grid, counts for
/// nothing, except that a falling wall may leave a goal. Of several goals the nearest counts, and of
/// those the first in reading order.
///
/// # Errors
///
/// Falling walls answer only [`reachable`](Self::reachable), [`distance`](Self::distance) and
/// [`route`](Self::route). A question also fails if the system has no memory for it.
///
/// # Panics
///
/// A question panics if its grid is not of the searcher's size, or unless its slice has exactly one
/// place for each cell.
#[derive(Clone)]
pub struct Searcher {
    rules: Rules,
    /// Whether regions have a meaning, worked out once.
    has_regions: Result<(), RulesError>,
    size: Size,
    limit: u32,
    pub(super) engine: Engine,
    falling: Option<Box<FallingWalls>>,
    diameter: Diameter,
    route: Vec<Point>,
}

#[allow(clippy::missing_errors_doc, reason = "the type documents them")]
impl Searcher {
    /// Prepares to search grids of one size. It reserves about a byte a cell, of which a query
    /// touches only what it needs.
    ///
    /// # Errors
    ///
    /// If the walls fall and the size is over [their limit](SizeError::TooLargeToFall), or the system
    /// has no memory for it.
    pub fn new(rules: &Rules, size: Size) -> Result<Self, SizeError> {
        Self::on(Isa::best(), rules, size)
    }

    fn on(isa: Isa, rules: &Rules, size: Size) -> Result<Self, SizeError> {
        rules.check_size(size)?;
        let falling = rules.falls().then(|| FallingWalls::new(rules.moves(), size).map(Box::new));
        Ok(Self {
            rules: rules.clone(),
            has_regions: rules.check_regions(),
            size,
            limit: u32::MAX,
            engine: Engine::new(isa, rules, size)?,
            falling: falling.transpose()?,
            diameter: Diameter::default(),
            route: Vec::new(),
        })
    }

    /// Its rules.
    #[must_use]
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The size of its grids.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Stops later searches after this many moves: a cell that is further counts as out of reach.
    /// Regions, labels, the diameter and the two orders have no limit.
    pub fn set_limit(&mut self, moves: Option<u32>) {
        self.limit = moves.unwrap_or(u32::MAX);
    }

    /// Whether a goal can be reached.
    pub fn reachable(&mut self, grid: &Grid, starts: &[Point], goals: &[Point]) -> bool {
        self.distance(grid, starts, goals).is_some()
    }

    /// The fewest moves from any start to any goal; `None` if none can be reached.
    #[track_caller]
    pub fn distance(&mut self, grid: &Grid, starts: &[Point], goals: &[Point]) -> Option<u32> {
        self.check_size(grid);
        match &mut self.falling {
            Some(falling) => falling.distance(&mut self.engine, grid, starts, goals, self.limit),
            None => self.engine.distance(grid, Starts::Points(starts), goals, self.limit),
        }
    }

    /// The cells of a shortest route, from a start to a goal; `None` if none can be reached.
    ///
    /// Ties are broken from the goal backwards: each cell is entered by the first listed move that
    /// lies on a shortest route.
    #[track_caller]
    pub fn route(
        &mut self,
        grid: &Grid,
        starts: &[Point],
        goals: &[Point],
    ) -> Result<Option<&[Point]>, SizeError> {
        self.check_size(grid);
        let (engine, game, route) = (&mut self.engine, (&self.rules, grid), &mut self.route);
        let found = match &mut self.falling {
            Some(falling) => falling.route(engine, game, (starts, goals), self.limit, route)?,
            None => engine.route(game, Starts::Points(starts), goals, self.limit, route)?,
        };
        Ok(found.then_some(&self.route[..]))
    }

    /// The cells that can be reached, the starts among them. This is the fastest query.
    #[track_caller]
    pub fn reach(&mut self, grid: &Grid, starts: &[Point]) -> Result<Reach<'_>, RulesError> {
        self.check_standing(grid)?;
        let len = self.engine.reach(grid, starts, self.limit);
        Ok(Reach { wave: self.engine.wave(), len })
    }

    /// Every cell's distance from the nearest start, in a reused buffer of four bytes a cell.
    #[track_caller]
    pub fn distances(&mut self, grid: &Grid, starts: &[Point]) -> Result<&Distances, RulesError> {
        self.check_standing(grid)?;
        Ok(self.engine.distances(grid, Direction::From, starts, self.limit)?)
    }

    /// Every cell's distance to the nearest goal, and so its best moves, in the same buffer.
    ///
    /// ```
    /// # use wallfall::grid::{Grid, Point, Rules, Searcher};
    /// let map = Grid::new(3, 3)?;
    /// let mut searcher = Searcher::new(&Rules::default(), map.size())?;
    /// let field = searcher.flow_field(&map, &[Point::new(0, 0)])?;
    /// assert!(field.best_steps(Point::new(2, 1)).eq([Point::new(1, 1), Point::new(2, 0)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn flow_field<'s>(
        &'s mut self,
        grid: &'s Grid,
        goals: &[Point],
    ) -> Result<FlowField<'s>, RulesError> {
        self.check_standing(grid)?;
        let distances = self.engine.distances(grid, Direction::To, goals, self.limit)?;
        Ok(FlowField { rules: &self.rules, grid, distances })
    }

    /// For each cell in reading order, a mask with bit `k` set if move `k` leads nearer to a goal.
    /// There may be at most 32 moves.
    #[track_caller]
    pub fn best_moves(
        &mut self,
        grid: &Grid,
        goals: &[Point],
        masks: &mut [u32],
    ) -> Result<(), RulesError> {
        self.rules.check_best_moves()?;
        self.check_matrix(masks);
        let field = self.flow_field(grid, goals)?;
        for (row, masks) in masks.chunks_mut(grid.columns()).enumerate() {
            for (column, mask) in masks.iter_mut().enumerate() {
                *mask = field.best_moves(Point::new(row, column)).map(|(bit, _)| 1 << bit).sum();
            }
        }
        Ok(())
    }

    /// The connected regions of free cells, one at a time, in no promised order. Every move must have
    /// an opposite.
    #[track_caller]
    pub fn regions(&mut self, grid: &Grid) -> Result<impl Iterator<Item = Region>, RulesError> {
        self.check_size(grid);
        self.has_regions.clone()?;
        Ok(self.engine.regions(grid))
    }

    /// For each cell in reading order, 0 if it is a wall, or else the number of its region. Regions
    /// count from 1, in the order of their first cells, and it returns how many there are. Every move
    /// must have an opposite.
    #[track_caller]
    pub fn labels(&mut self, grid: &Grid, labels: &mut [i32]) -> Result<usize, RulesError> {
        self.check_size(grid);
        self.check_matrix(labels);
        self.has_regions.clone()?;
        Ok(self.engine.labels(grid, bytemuck::cast_slice_mut(labels)) as usize)
    }

    /// The greatest distance from a free cell to one that it can reach, or 0.
    ///
    /// It takes 20 bytes a cell and, on most grids, a few searches. It searches from most cells of a
    /// ring, and from every cell if some move has no opposite.
    #[track_caller]
    pub fn diameter(&mut self, grid: &Grid) -> Result<u32, RulesError> {
        self.check_standing(grid)?;
        Ok(self.diameter.of(&mut self.engine, grid)?)
    }

    /// The cells in the order of a queue BFS, which marks a cell when it queues it.
    #[track_caller]
    pub fn bfs<'s>(
        &'s self,
        grid: &'s Grid,
        starts: &[Point],
    ) -> Result<impl Iterator<Item = Point> + use<'s>, RulesError> {
        self.check_standing(grid)?;
        Ok(order::bfs(&self.rules, grid, starts)?)
    }

    /// The cells in the order in which a recursive DFS enters them, however deep it goes.
    #[track_caller]
    pub fn dfs<'s>(
        &'s self,
        grid: &'s Grid,
        starts: &[Point],
    ) -> Result<impl Iterator<Item = Point> + use<'s>, RulesError> {
        self.check_standing(grid)?;
        Ok(order::dfs(&self.rules, grid, starts)?)
    }

    #[track_caller]
    fn check_size(&self, grid: &Grid) {
        assert!(grid.size() == self.size, "a {} grid in a {} searcher", grid.size(), self.size);
    }

    #[track_caller]
    fn check_matrix<T>(&self, matrix: &[T]) {
        assert_eq!(matrix.len(), self.size.cells(), "wrong length for a {} matrix", self.size);
    }

    #[track_caller]
    fn check_standing(&self, grid: &Grid) -> Result<(), RulesError> {
        self.check_size(grid);
        self.rules.check_standing()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Searcher");
        fields.field("rules", &self.rules).field("size", &self.size).finish_non_exhaustive()
    }
}

/// A searcher for each instruction set that this CPU has, with its name. All must answer alike.
pub fn searcher_variants(
    rules: &Rules,
    size: Size,
) -> Result<Vec<(&'static str, Searcher)>, SizeError> {
    Isa::available().map(|isa| Ok((isa.name(), Searcher::on(isa, rules, size)?))).collect()
}
