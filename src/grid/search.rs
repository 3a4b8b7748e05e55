//! The questions that can be asked of a grid whose walls stand still.

use std::fmt;

use super::answers::{Distances, Reach, Region, Regions};
use super::tiled::leap::Leaps;
use super::tiled::stencil::Chosen;
use super::tiled::wave::{Starts, Wave};
use super::{Grid, Moves, OneWayError, Point};
use crate::base::Isa;
use crate::graph::{self, Graph};

/// A grid, its moves, and the buffers that every query reuses. Give each thread its own.
///
/// Every query takes any number of starts. One that is on a wall, or off the grid, reaches nothing.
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
#[derive(Clone)]
pub struct Search<'g> {
    grid: &'g Grid,
    moves: Moves,
    symmetry: Result<(), OneWayError>,
    wave: Wave<'g>,
    leaps: Leaps,
    /// For each tile, the cells whose distance leaves 0, 1 and 2 when divided by three.
    thirds: Vec<[u64; 3]>,
}

impl<'g> Search<'g> {
    /// Prepares to search `grid`. Buffers, of a few bits a cell, come with the first query.
    #[must_use]
    pub fn new(grid: &'g Grid, moves: &Moves) -> Self {
        Self {
            grid,
            moves: moves.within(grid.rows(), grid.columns()),
            symmetry: moves.check_symmetry(),
            wave: Wave::new(grid, moves),
            leaps: Leaps::default(),
            thirds: Vec::new(),
        }
    }

    /// The cells that can be reached, the starts among them. This is the fastest query.
    pub fn reach(&mut self, starts: &[Point]) -> Reach<'_> {
        self.wave.restart(starts);
        let len = self.wave.flood();
        Reach { wave: &self.wave, len }
    }

    /// The fewest moves from any start to `goal`; `None` if it cannot be reached.
    pub fn distance(&mut self, starts: &[Point], goal: Point) -> Option<u32> {
        self.distance_from(starts, goal)
    }

    pub(super) fn distance_from(&mut self, starts: impl Starts, goal: Point) -> Option<u32> {
        self.grid.is_free(goal).then_some(())?;
        // Leaps read a tile's bytes as its rows, top first.
        let can_leap = cfg!(target_endian = "little");
        let (isa, grid, leaps) = (Isa::best(), self.grid, &mut self.leaps);
        let tiles = starts.tiles(grid.tiling);
        match self.wave.stencil() {
            Chosen::Four(_) if can_leap => leaps.distance::<false>(isa, grid, tiles, goal),
            Chosen::Eight(_) if can_leap => leaps.distance::<true>(isa, grid, tiles, goal),
            _ => {
                self.wave.restart(starts);
                self.wave.levels(Some(goal), |_| {})
            }
        }
    }

    /// The cells of a shortest route, from a start to `goal`; `None` if it cannot be reached.
    ///
    /// Among equally short routes it has the last move that is listed first, then the move before
    /// that, and so on.
    pub fn route(&mut self, starts: &[Point], goal: Point) -> Option<Vec<Point>> {
        self.route_from(starts, goal)
    }

    pub(super) fn route_from(&mut self, starts: impl Starts, goal: Point) -> Option<Vec<Point>> {
        self.grid.is_free(goal).then_some(())?;
        if self.symmetry.is_err() {
            let map = self.distances_up_to(starts, Some(goal));
            let is_at = |point, distance| map.get(point) == Some(distance);
            return Some(trace_back(&self.moves, goal, map.get(goal)?, is_at));
        }

        // When every move can be undone, a cell's neighbours are one nearer, as near, or one
        // further. The distance modulo three tells them apart, in three bits instead of 32.
        let (tiling, thirds) = (self.grid.tiling, &mut self.thirds);
        thirds.resize(tiling.len(), [0; 3]);
        self.wave.restart(starts);
        let distance = self.wave.levels(Some(goal), |level| {
            let third = level.distance as usize % 3;
            level.tiles().for_each(|(tile, cells)| thirds[tile as usize][third] |= cells);
        });
        let is_at = |point, distance| {
            let (tile, bit) = tiling.locate(point);
            thirds[tile][distance as usize % 3] & bit != 0
        };
        let route = distance.map(|distance| trace_back(&self.moves, goal, distance, is_at));
        thirds[self.wave.extent()].fill([0; 3]);
        route
    }

    /// Every cell's distance from the nearest start, in four bytes a cell.
    pub fn distances(&mut self, starts: &[Point]) -> Distances {
        self.distances_up_to(starts, None)
    }

    fn distances_up_to(&mut self, starts: impl Starts, goal: Option<Point>) -> Distances {
        let mut map = Distances::new(self.grid.tiling);
        self.wave.restart(starts);
        self.wave.levels(goal, |level| map.record(level));
        map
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
        self.symmetry.clone()?;
        Ok(Regions::new(&mut self.wave))
    }

    /// The cells in the order of a queue BFS, which marks a cell when it queues it.
    ///
    /// An order is a matter of single cells, so this runs at the speed of a [`graph`] search.
    pub fn bfs(&self, starts: &[Point]) -> impl Iterator<Item = Point> + use<'_, 'g> {
        let cells = CellGraph { grid: self.grid, moves: &self.moves };
        graph::bfs(cells, cells.nodes(starts)).map(CellGraph::point)
    }

    /// The cells in the order in which a recursive DFS enters them, however deep it goes.
    pub fn dfs(&self, starts: &[Point]) -> impl Iterator<Item = Point> + use<'_, 'g> {
        let cells = CellGraph { grid: self.grid, moves: &self.moves };
        graph::dfs(cells, cells.nodes(starts)).map(CellGraph::point)
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("moves", &self.moves).finish_non_exhaustive()
    }
}

/// The route that reaches `goal` in `distance` moves, given a test of a cell's distance.
///
/// Whether a move is legal depends only on where it lands, so any cell one move back and one
/// nearer will do.
pub(super) fn trace_back(
    moves: &Moves,
    goal: Point,
    distance: u32,
    mut is_at: impl FnMut(Point, u32) -> bool,
) -> Vec<Point> {
    let mut route = vec![goal; distance as usize + 1];
    for earlier in (0..distance).rev() {
        let here = route[earlier as usize + 1];
        let mut sources = moves.vectors().iter().map(|&vector| here.minus(vector));
        let source = sources.find(|&source| is_at(source, earlier));
        route[earlier as usize] = source.expect("a cell that was reached has a source");
    }
    route
}

/// The free cells as a [`Graph`]. Its nodes are half the size of a [`Point`], to spare the stack.
#[derive(Clone, Copy)]
struct CellGraph<'a> {
    grid: &'a Grid,
    moves: &'a Moves,
}

impl CellGraph<'_> {
    fn node(self, point: Point) -> Option<(u32, u32)> {
        self.grid.is_free(point).then_some((point.row as u32, point.column as u32))
    }

    fn nodes(self, points: &[Point]) -> Vec<(u32, u32)> {
        points.iter().filter_map(|&point| self.node(point)).collect()
    }

    fn point((row, column): (u32, u32)) -> Point {
        Point::new(row as usize, column as usize)
    }
}

impl Graph for CellGraph<'_> {
    type Node = (u32, u32);

    fn successors(&self, &node: &Self::Node) -> impl IntoIterator<Item = Self::Node> {
        self.moves.vectors().iter().filter_map(move |&v| self.node(Self::point(node).plus(v)))
    }

    fn dense_id(&self, &(row, column): &Self::Node) -> Option<usize> {
        Some(row as usize * self.grid.columns() + column as usize)
    }
}
