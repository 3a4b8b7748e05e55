//! The questions that can be asked of one grid.

mod ask;

use std::fmt;

use self::ask::Unpacked;
use super::engines::diameter::Diameter;
use super::engines::frames::Frames;
use super::engines::order;
use super::engines::tiles::CellSet::Points;
use super::engines::tiles::{Direction, Limit, Tiles};
use super::engines::weighted::Weighted;
use super::{
    AnswerType, Cost, Distances, FlowField, Grid, Octile, Point, Question, Reach, Region, Rules,
    RulesError, Size, SizeError,
};
use crate::base::Isa;

/// The rules of a search, and the buffers that every query reuses. Give each thread its own.
///
/// It borrows no grid and remembers nothing of one, so it can live beside a map that changes. A
/// search for a goal, or within a [limit](Self::set_limit), takes time only for the cells that it meets.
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
/// [`ask`](Self::ask) takes any [`Question`], with weights or any motion. The other methods need only
/// a grid, and lend their answers from the searcher's own buffers.
///
/// They take any number of starts and goals. One that is on a wall, or off the grid, counts for
/// nothing, except that a moving wall may leave a goal. Of several goals the nearest counts, and of
/// those the first in reading order.
///
/// # Errors
///
/// If the question has [no answer](Question::check) under the rules, or the system has no memory for it.
///
/// # Panics
///
/// A question panics if its grid is not of the searcher's size, or unless its slice has exactly one
/// place for each cell. Those that cannot return a [`RulesError`] panic if the motion has layers or
/// frames, which only [`ask`](Self::ask) can supply.
#[derive(Clone)]
pub struct Searcher {
    rules: Rules,
    size: Size,
    limit: u32,
    pub(super) tiles: Tiles,
    /// If the walls move.
    frames: Option<Box<Frames>>,
    /// It comes with the first octile route.
    jumps: Option<Box<Octile>>,
    /// It comes with the first weights.
    weighted: Option<Box<Weighted>>,
    unpacked: Unpacked,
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
    /// If the walls move and the size is over [their limits](SizeError), or the system
    /// has no memory for it.
    pub fn new(rules: &Rules, size: Size) -> Result<Self, SizeError> {
        Self::on(Isa::best(), rules, size)
    }

    fn on(isa: Isa, rules: &Rules, size: Size) -> Result<Self, SizeError> {
        rules.check_size(size)?;
        let frames = rules.walls_move().then(|| Frames::new(isa, rules, size).map(Box::new));
        Ok(Self {
            rules: rules.clone(),
            size,
            limit: u32::MAX,
            tiles: Tiles::new(isa, rules, size)?,
            frames: frames.transpose()?,
            jumps: None,
            weighted: None,
            unpacked: Unpacked::default(),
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
    /// Regions, labels, the diameter, the two orders, weights and octile cost have no limit.
    pub fn set_limit(&mut self, moves: Option<u32>) {
        self.limit = moves.unwrap_or(u32::MAX);
    }

    /// Whether a goal can be reached.
    #[track_caller]
    pub fn reachable(&mut self, grid: &Grid, starts: &[Point], goals: &[Point]) -> bool {
        if self.rules.walls_move() {
            return self.count_moves(grid, starts, goals).is_some();
        }
        self.check_size(grid);
        self.tiles.reachable(grid, Points(starts), Points(goals), Limit::to(self.limit))
    }

    /// The fewest moves from any start to any goal; `None` if none can be reached.
    ///
    /// # Panics
    ///
    /// If the cost is octile. [`ask`](Self::ask) has those lengths.
    #[track_caller]
    pub fn distance(&mut self, grid: &Grid, starts: &[Point], goals: &[Point]) -> Option<u32> {
        assert!(self.rules.cost() == Cost::Moves, "an octile length is no count of moves");
        self.count_moves(grid, starts, goals)
    }

    #[track_caller]
    pub(super) fn count_moves(
        &mut self,
        grid: &Grid,
        starts: &[Point],
        goals: &[Point],
    ) -> Option<u32> {
        self.check_size(grid);
        if !self.rules.walls_move() {
            return self.tiles.distance(grid, Points(starts), Points(goals), Limit::to(self.limit));
        }
        let found = self.among_moving_walls(grid, [starts, goals], Frames::distance);
        found.unwrap_or_else(|error| panic!("{error}"))
    }

    /// The cells of a shortest route, from a start to a goal; `None` if none can be reached.
    ///
    /// Ties are broken from the goal backwards: each cell is entered by the first listed move that
    /// lies on a shortest route. Octile routes are as [`Octile`] chooses them.
    #[track_caller]
    pub fn route(
        &mut self,
        grid: &Grid,
        starts: &[Point],
        goals: &[Point],
    ) -> Result<Option<&[Point]>, SizeError> {
        self.check_size(grid);
        let found = if self.rules.walls_move() {
            let mut route = std::mem::take(&mut self.route);
            let found = self.among_moving_walls(grid, [starts, goals], |frames, tiles, case| {
                frames.route(tiles, case, &mut route)
            });
            self.route = route;
            found.map_err(RulesError::expect_size)?
        } else if self.rules.cost() == Cost::Octile {
            return Ok(self.jumps(grid, true)?.route(starts, goals));
        } else {
            let (starts, goals, limit) = (Points(starts), Points(goals), Limit::to(self.limit));
            self.tiles.route((&self.rules, grid), starts, goals, limit, &mut self.route)?
        };
        Ok(found.then_some(&self.route[..]))
    }

    /// The cells that can be reached, the starts among them. This is the fastest query.
    #[track_caller]
    pub fn reach(&mut self, grid: &Grid, starts: &[Point]) -> Result<Reach<'_>, RulesError> {
        self.check_size(grid);
        let len = if self.rules.walls_move() {
            let mut cells = Grid::try_solid(self.size)?;
            self.among_moving_walls(grid, [starts, &[]], |frames, tiles, case| {
                frames.arrivals(tiles, case, &mut |cell, _| cells.set_free(cell, true))
            })?;
            self.tiles.record_reach(&cells)
        } else {
            self.tiles.reach(grid, Points(starts), Limit::to(self.limit))
        };
        Ok(Reach { wave: self.tiles.wave(), len })
    }

    /// Every cell's fewest moves from the nearest start, in a reused buffer of four bytes a cell.
    #[track_caller]
    pub fn distances(&mut self, grid: &Grid, starts: &[Point]) -> Result<&Distances, RulesError> {
        self.check_counts_moves(grid, Question::Distances)?;
        if !self.rules.walls_move() {
            let limit = Limit::to(self.limit);
            return Ok(self.tiles.distances(grid, Direction::From, Points(starts), limit)?);
        }
        self.among_moving_walls(grid, [starts, &[]], |frames, tiles, case| {
            tiles.record_distances(|tiles, arrive| frames.arrivals(tiles, case, arrive))
        })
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
        self.check_counts_moves(grid, Question::Distances)?;
        let distances =
            self.tiles.distances(grid, Direction::To, Points(goals), Limit::to(self.limit))?;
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
        Question::BestMoves.check(&self.rules)?;
        self.check_matrix(masks);
        self.check_counts_moves(grid, Question::Distances)?;
        Ok(self.tiles.best_moves(
            (&self.rules, grid),
            Points(goals),
            Limit::to(self.limit),
            masks,
        )?)
    }

    /// The connected regions of free cells, one at a time, in no promised order. Every move must have
    /// an opposite.
    #[track_caller]
    pub fn regions(&mut self, grid: &Grid) -> Result<impl Iterator<Item = Region>, RulesError> {
        self.check_size(grid);
        Question::Regions.check(&self.rules)?;
        Ok(self.tiles.regions(grid, Limit::NONE))
    }

    /// For each cell in reading order, 0 if it is a wall, or else the number of its region. Regions
    /// count from 1, in the order of their first cells, and it returns how many there are. Every move
    /// must have an opposite.
    #[track_caller]
    pub fn labels(&mut self, grid: &Grid, labels: &mut [i32]) -> Result<usize, RulesError> {
        self.check_size(grid);
        self.check_matrix(labels);
        Question::Labels.check(&self.rules)?;
        Ok(self.tiles.labels(grid, Limit::NONE, bytemuck::cast_slice_mut(labels)) as usize)
    }

    /// The greatest distance from a free cell to one that it can reach, or 0.
    ///
    /// It takes 20 bytes a cell and, on most grids, a few searches. It searches from most cells of a
    /// ring, and from every cell if some move has no opposite.
    #[track_caller]
    pub fn diameter(&mut self, grid: &Grid) -> Result<u32, RulesError> {
        self.check_counts_moves(grid, Question::Diameter)?;
        self.diameter.of(&mut self.tiles, grid, Limit::NONE)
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
        if self.rules.walls_move() { Err(RulesError::WallsFall) } else { Ok(()) }
    }

    #[track_caller]
    fn check_counts_moves(&self, grid: &Grid, question: Question) -> Result<(), RulesError> {
        self.check_size(grid);
        question.check(&self.rules)?;
        match self.rules.cost() {
            Cost::Moves => Ok(()),
            Cost::Octile => {
                Err(RulesError::AnswerType { expected: AnswerType::F64, found: AnswerType::I32 })
            }
        }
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
