//! Which search answers which question, and the buffers that they share.

use super::best_moves::BestMoves;
use super::distances::Distances;
use super::field::{Field, paint_label};
use super::stencil::BestStencil;
use super::wave::{LastLevel, Record, Until, Wave};
use super::windowed::{Neighbours, Windowed};
use super::{CellSet, Limit};
use crate::base::{Isa, with_isa};
use crate::grid::engines::plan::{MoveTraits, Stencil};
use crate::grid::memory::{get_or_make, reserve, zeroed};
use crate::grid::model::tiling::{TOP, TileId, Tiling};
use crate::grid::{Diagonals, Grid, Point, Region, Rules, Size, SizeError};

/// Whether distances are from some cells, or to them.
#[derive(Clone, Copy)]
pub enum Direction {
    From,
    To,
}

/// The searches of grids of one size, under one set of moves, as if the walls stood still.
#[derive(Clone)]
pub struct Tiles {
    pub(super) stencil: BestStencil,
    /// The opposite moves, unless they are the same.
    reversed: Option<BestStencil>,
    pub(super) wave: Wave,
    windowed: Option<Windowed>,
    /// A set of cells, for goals or for those that have labels. Between queries it is empty.
    marks: Vec<u64>,
    /// For [`Record::Residues`]. It comes with the first route, and is all zeros between queries.
    residues: Vec<[u64; 3]>,
    /// The latest distances.
    field: Option<Field>,
    best_moves: BestMoves,
    /// The [pairs](Self::reachable_pairs) that have no answer yet.
    pub(super) pending: Vec<usize>,
}

impl Tiles {
    pub fn new(isa: Isa, rules: &Rules, size: Size) -> Result<Self, SizeError> {
        let tiling = Tiling { size };
        let traits = MoveTraits::of(rules, size);
        let build = |vectors| BestStencil::new(tiling, traits.stencil, vectors, rules.diagonals());
        let moves = || rules.moves().within(size);
        let stencil = build(moves().collect());
        let opposites = || moves().map(|(down, right)| (-down, -right)).collect();
        let reversed = (!traits.is_symmetric).then(|| build(opposites()));
        let neighbours = match traits.stencil {
            // A window reads a tile's bytes as its rows, top first.
            _ if cfg!(target_endian = "big") => None,
            Stencil::Listed => None,
            Stencil::Four => Some(Neighbours::Four),
            Stencil::Eight(Diagonals::Always) => Some(Neighbours::Eight),
            Stencil::Eight(Diagonals::OneFree) => Some(Neighbours::EightIfOneFree),
            Stencil::Eight(Diagonals::BothFree) => Some(Neighbours::EightIfBothFree),
        };
        Ok(Self {
            stencil,
            reversed,
            wave: Wave::new(isa, tiling)?,
            windowed: neighbours.map(|by| Windowed::new(isa, tiling, by)).transpose()?,
            marks: zeroed(tiling.len())?,
            residues: Vec::new(),
            field: None,
            best_moves: BestMoves::default(),
            pending: Vec::new(),
        })
    }

    pub fn is_symmetric(&self) -> bool {
        self.reversed.is_none()
    }

    /// What the latest [`reach`](Self::reach) has seen.
    pub fn wave(&self) -> &Wave {
        &self.wave
    }

    /// How many cells are within `limit` of `starts`.
    pub fn reach(&mut self, grid: &Grid, starts: CellSet, limit: Limit) -> usize {
        self.wave.restart(grid, starts);
        let until = Until::exhausted(limit);
        if !limit.counts_moves() {
            return self.wave.flood(grid, &self.stencil, until).cells;
        }
        self.wave.levels(grid, &self.stencil, until, Record::Nothing);
        self.wave.touched().map(|(_, seen)| seen.count_ones() as usize).sum()
    }

    pub fn distance(
        &mut self,
        grid: &Grid,
        starts: CellSet,
        goals: CellSet,
        limit: Limit,
    ) -> Option<u32> {
        goals.has_free_cell(grid).then_some(())?;
        match (&mut self.windowed, starts.lone(), goals.lone()) {
            (Some(windowed), _, Some(goal)) => windowed.distance(grid, starts, goal, limit),
            (Some(windowed), Some(start), _) if grid.is_free(start) => {
                windowed.distance(grid, goals, start, limit)
            }
            _ => Some(self.goal_search().nearest(grid, starts, goals, limit, Record::Nothing)?.1),
        }
    }

    pub(super) fn goal_search(&mut self) -> GoalSearch<'_> {
        GoalSearch { wave: &mut self.wave, stencil: &self.stencil, marks: &mut self.marks }
    }

    /// Replaces `route` with the shortest, and says whether there is one.
    pub fn route(
        &mut self,
        (rules, grid): (&Rules, &Grid),
        starts: CellSet,
        goals: CellSet,
        limit: Limit,
        route: &mut Vec<Point>,
    ) -> Result<bool, SizeError> {
        if !goals.has_free_cell(grid) {
            return Ok(false);
        }
        let (tiling, is_symmetric) = (grid.tiling, self.is_symmetric());
        let search =
            GoalSearch { wave: &mut self.wave, stencil: &self.stencil, marks: &mut self.marks };
        if !is_symmetric {
            let field = get_or_make(&mut self.field, || Field::new(tiling))?;
            let found = field.rewrite(|field| {
                search.nearest(grid, starts, goals, limit, Record::Distances(field))
            });
            let is_at = |point, distance| field.distances.get(point) == Some(distance);
            return trace_back(rules, grid, found, is_at, route);
        }

        // When every move can be undone, a cell's neighbours are one nearer, as near, or one
        // further. The distance modulo three tells them apart, in three bits instead of 32.
        if self.residues.is_empty() {
            self.residues = zeroed(tiling.len())?;
        }
        let found =
            search.nearest(grid, starts, goals, limit, Record::Residues(&mut self.residues));
        let is_at = |point, distance| {
            let (tile, bit) = tiling.locate(point);
            self.residues[tile][distance as usize % 3] & bit != 0
        };
        let outcome = trace_back(rules, grid, found, is_at, route);
        self.wave.touched().for_each(|(tile, _)| self.residues[tile as usize] = [0; 3]);
        outcome
    }

    /// The distances up to `limit` from or to the nearest of `ends`.
    pub fn distances(
        &mut self,
        grid: &Grid,
        direction: Direction,
        ends: CellSet,
        limit: Limit,
    ) -> Result<&Distances, SizeError> {
        let stencil = match (direction, &self.reversed) {
            (Direction::To, Some(reversed)) => reversed,
            _ => &self.stencil,
        };
        let field = get_or_make(&mut self.field, || Field::new(grid.tiling))?;
        if let Some(windowed) = &mut self.windowed {
            field.rewrite(|field| windowed.distances(grid, ends, limit, field))?;
        } else {
            self.wave.restart(grid, ends);
            let until = Until::exhausted(limit);
            field.rewrite(|field| self.wave.levels(grid, stencil, until, Record::Distances(field)));
        }
        Ok(&field.distances)
    }

    /// For each cell in reading order, a mask of the moves that lead nearer to one of `goals`.
    pub fn best_moves(
        &mut self,
        (rules, grid): (&Rules, &Grid),
        goals: CellSet,
        limit: Limit,
        masks: &mut [u32],
    ) -> Result<(), SizeError> {
        self.distances(grid, Direction::To, goals, limit)?;
        let field = self.field.as_ref().expect("it has just been written");
        self.best_moves.write(rules, grid, &field.distances, masks);
        Ok(())
    }

    /// Lets `search` report each cell's distance, as if [`distances`](Self::distances) had found it.
    pub fn record_distances<E: From<SizeError>>(
        &mut self,
        search: impl FnOnce(&mut Self, &mut dyn FnMut(Point, u32)) -> Result<(), E>,
    ) -> Result<&Distances, E> {
        let tiling = self.wave.tiling;
        let mut field = Field::new(tiling)?;
        search(self, &mut |cell, distance| {
            let (tile, bit) = tiling.locate(cell);
            field.paint(tile as TileId, bit, distance);
        })?;
        Ok(&self.field.insert(field).distances)
    }

    /// Makes the free cells of `cells` what the latest [`reach`](Self::reach) has seen, and counts them.
    pub fn record_reach(&mut self, cells: &Grid) -> usize {
        self.reach(cells, CellSet::FreeCells(cells), Limit::to(0))
    }

    /// Gives away the latest [`distances`](Self::distances).
    pub fn take_distances(&mut self) -> Option<Distances> {
        Some(self.field.take()?.distances)
    }

    /// The greatest distance from `start`, or 0.
    pub fn eccentricity(&mut self, grid: &Grid, start: Point, limit: Limit) -> u32 {
        self.wave.restart(grid, CellSet::Points(&[start]));
        let until = Until::exhausted(limit);
        self.wave
            .levels(grid, &self.stencil, until, Record::Nothing)
            .map_or(0, |last| last.distance)
    }

    /// Floods from the first unseen cell, again and again, and never clears in between.
    pub fn regions(&mut self, grid: &Grid, limit: Limit) -> impl Iterator<Item = Region> {
        self.wave.restart(grid, CellSet::Points(&[]));
        let mut tile = 0;
        std::iter::from_fn(move || {
            let unseen = |tile: usize| grid.free[tile] ^ self.wave.seen(tile);
            tile = (tile..grid.free.len()).find(|&tile| unseen(tile) != 0)?;
            let first = 1 << unseen(tile).trailing_zeros();
            let cell = grid.tiling.points(tile as TileId, first).next()?;
            self.wave.seed(grid, tile, first);
            let flooded = self.wave.flood(grid, &self.stencil, Until::exhausted(limit));
            flooded.is_complete.then_some(Region { cell, size: flooded.cells })
        })
    }

    /// Numbers the regions in the reading order of their first cells, and returns how many there are.
    pub fn labels(&mut self, grid: &Grid, limit: Limit, labels: &mut [u32]) -> u32 {
        let (tiling, wave, mut count) = (grid.tiling, &mut self.wave, 0);
        let labelled = &mut self.marks[..];
        labels.fill(0);
        'rows: for row in 0..grid.rows() {
            let (first, _) = tiling.locate(Point::new(row, 0));
            for tile in first..first + grid.columns().div_ceil(8) {
                while let cells @ 1.. = (grid.free[tile] ^ labelled[tile]) & TOP << (row % 8 * 8) {
                    count += 1;
                    wave.restart(grid, CellSet::Points(&[]));
                    wave.seed(grid, tile, 1 << cells.trailing_zeros());
                    if !wave.flood(grid, &self.stencil, Until::exhausted(limit)).is_complete {
                        break 'rows;
                    }
                    with_isa!(wave.isa, simd => for (tile, region) in wave.touched() {
                        labelled[tile as usize] |= region;
                        paint_label(simd, labels, tiling, (tile, region), count);
                    });
                }
            }
        }
        labelled.fill(0);
        count
    }
}

/// The parts of [`Tiles`] that look for goals, apart from those that record the search.
pub(super) struct GoalSearch<'a> {
    wave: &'a mut Wave,
    stencil: &'a BestStencil,
    marks: &'a mut [u64],
}

impl GoalSearch<'_> {
    /// The nearest of `goals`, and its distance.
    fn nearest(
        self,
        grid: &Grid,
        starts: CellSet,
        goals: CellSet,
        limit: Limit,
        record: Record,
    ) -> Option<(Point, u32)> {
        let last = self.with_goals(grid, starts, goals, limit, |wave, stencil, until| {
            wave.levels(grid, stencil, until, record)
        });
        last.and_then(|LastLevel { goal, distance }| Some((goal?, distance)))
    }

    /// Marks the `goals` while a `search` runs from the `starts`.
    pub fn with_goals<T>(
        self,
        grid: &Grid,
        starts: CellSet,
        goals: CellSet,
        limit: Limit,
        search: impl FnOnce(&mut Wave, &BestStencil, Until) -> T,
    ) -> T {
        goals.on(grid).for_each(|(tile, cells)| self.marks[tile] |= cells);
        self.wave.restart(grid, starts);
        let goal_tile = goals.lone().map(|goal| grid.tiling.locate(goal).0);
        let outcome =
            search(self.wave, self.stencil, Until { goals: self.marks, goal_tile, limit });
        goals.on(grid).for_each(|(tile, _)| self.marks[tile] = 0);
        outcome
    }
}

/// Replaces `route` with the one to a goal that was `found`, and says whether one was.
fn trace_back(
    rules: &Rules,
    grid: &Grid,
    found: Option<(Point, u32)>,
    is_at: impl Fn(Point, u32) -> bool,
    route: &mut Vec<Point>,
) -> Result<bool, SizeError> {
    let Some((goal, distance)) = found else { return Ok(false) };
    reserve(route, distance as usize + 1)?;
    rules.trace_back(goal, distance, |point| grid.is_free(point), is_at, route);
    Ok(true)
}
