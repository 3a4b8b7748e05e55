//! Which search answers which question, and the buffers that they share.

use super::distances::Distances;
use super::field::{Field, paint_label};
use super::starts::Starts;
use super::stencil::BestStencil;
use super::wave::{LastLevel, Record, Until, Wave};
use super::windowed::{Neighbours, Windowed};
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
    stencil: BestStencil,
    /// The opposite moves, unless they are the same.
    reversed: Option<BestStencil>,
    wave: Wave,
    windowed: Option<Windowed>,
    /// A set of cells, for goals or for those that have labels. Between queries it is empty.
    marks: Vec<u64>,
    /// For [`Record::Residues`]. It comes with the first route, and is all zeros between queries.
    residues: Vec<[u64; 3]>,
    /// The latest distances.
    field: Option<Field>,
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
    pub fn reach(&mut self, grid: &Grid, starts: &[Point], limit: u32) -> usize {
        self.reach_from(grid, Starts::Points(starts), limit)
    }

    fn reach_from(&mut self, grid: &Grid, starts: Starts, limit: u32) -> usize {
        self.wave.restart(grid, starts);
        if limit == u32::MAX {
            return self.wave.flood(grid, &self.stencil);
        }
        let until = Until::distance(limit);
        self.wave.levels(grid, &self.stencil, until, Record::Nothing);
        self.wave.touched().map(|(_, seen)| seen.count_ones() as usize).sum()
    }

    pub fn distance(
        &mut self,
        grid: &Grid,
        starts: Starts,
        goals: &[Point],
        limit: u32,
    ) -> Option<u32> {
        goals.iter().any(|&goal| grid.is_free(goal)).then_some(())?;
        match (&mut self.windowed, starts, goals) {
            (Some(windowed), _, &[goal]) => windowed.distance(grid, starts, goal, limit),
            (Some(windowed), Starts::Points(&[start]), _) if grid.is_free(start) => {
                windowed.distance(grid, Starts::Points(goals), start, limit)
            }
            _ => {
                let search = GoalSearch {
                    wave: &mut self.wave,
                    stencil: &self.stencil,
                    marks: &mut self.marks,
                };
                Some(search.run(grid, starts, goals, limit, Record::Nothing)?.1)
            }
        }
    }

    /// Replaces `route` with the shortest, and says whether there is one.
    pub fn route(
        &mut self,
        (rules, grid): (&Rules, &Grid),
        starts: Starts,
        goals: &[Point],
        limit: u32,
        route: &mut Vec<Point>,
    ) -> Result<bool, SizeError> {
        if !goals.iter().any(|&goal| grid.is_free(goal)) {
            return Ok(false);
        }
        let (tiling, is_symmetric) = (grid.tiling, self.is_symmetric());
        let search =
            GoalSearch { wave: &mut self.wave, stencil: &self.stencil, marks: &mut self.marks };
        if !is_symmetric {
            let field = get_or_make(&mut self.field, || Field::new(tiling))?;
            let found = field
                .rewrite(|field| search.run(grid, starts, goals, limit, Record::Distances(field)));
            let is_at = |point, distance| field.distances.get(point) == Some(distance);
            return trace_back(rules, grid, found, is_at, route);
        }

        // When every move can be undone, a cell's neighbours are one nearer, as near, or one
        // further. The distance modulo three tells them apart, in three bits instead of 32.
        if self.residues.is_empty() {
            self.residues = zeroed(tiling.len())?;
        }
        let found = search.run(grid, starts, goals, limit, Record::Residues(&mut self.residues));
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
        ends: Starts,
        limit: u32,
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
            let until = Until::distance(limit);
            field.rewrite(|field| self.wave.levels(grid, stencil, until, Record::Distances(field)));
        }
        Ok(&field.distances)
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
        self.reach_from(cells, Starts::FreeCells(cells), 0)
    }

    /// Gives away the latest [`distances`](Self::distances).
    pub fn take_distances(&mut self) -> Option<Distances> {
        Some(self.field.take()?.distances)
    }

    /// The greatest distance from `start`, or 0.
    pub fn eccentricity(&mut self, grid: &Grid, start: Point) -> u32 {
        self.wave.restart(grid, Starts::Points(&[start]));
        let until = Until::distance(u32::MAX);
        self.wave
            .levels(grid, &self.stencil, until, Record::Nothing)
            .map_or(0, |last| last.distance)
    }

    /// Floods from the first unseen cell, again and again, and never clears in between.
    pub fn regions(&mut self, grid: &Grid) -> impl Iterator<Item = Region> {
        self.wave.restart(grid, Starts::Points(&[]));
        let mut tile = 0;
        std::iter::from_fn(move || {
            let unseen = |tile: usize| grid.free[tile] ^ self.wave.seen(tile);
            tile = (tile..grid.free.len()).find(|&tile| unseen(tile) != 0)?;
            let first = 1 << unseen(tile).trailing_zeros();
            let cell = grid.tiling.points(tile as TileId, first).next()?;
            self.wave.seed(grid, tile, first);
            Some(Region { cell, size: self.wave.flood(grid, &self.stencil) })
        })
    }

    /// Numbers the regions in the reading order of their first cells, and returns how many there are.
    pub fn labels(&mut self, grid: &Grid, labels: &mut [u32]) -> u32 {
        let (tiling, wave, mut count) = (grid.tiling, &mut self.wave, 0);
        let labelled = &mut self.marks[..];
        labels.fill(0);
        for row in 0..grid.rows() {
            let (first, _) = tiling.locate(Point::new(row, 0));
            for tile in first..first + grid.columns().div_ceil(8) {
                while let cells @ 1.. = (grid.free[tile] ^ labelled[tile]) & TOP << (row % 8 * 8) {
                    count += 1;
                    wave.restart(grid, Starts::Points(&[]));
                    wave.seed(grid, tile, 1 << cells.trailing_zeros());
                    wave.flood(grid, &self.stencil);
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

/// The parts of an [`Tiles`] that look for goals, apart from those that record the search.
struct GoalSearch<'a> {
    wave: &'a mut Wave,
    stencil: &'a BestStencil,
    marks: &'a mut [u64],
}

impl GoalSearch<'_> {
    /// The nearest of `goals`, and its distance.
    fn run(
        self,
        grid: &Grid,
        starts: Starts,
        goals: &[Point],
        limit: u32,
        record: Record,
    ) -> Option<(Point, u32)> {
        let places = || goals.iter().map(|&goal| grid.tiling.locate(goal));
        places().for_each(|(tile, bit)| self.marks[tile] |= bit);
        self.wave.restart(grid, starts);
        let goal_tile = places().next().filter(|_| goals.len() == 1).map(|(tile, _)| tile);
        let until = Until { goals: self.marks, goal_tile, distance: limit };
        let last = self.wave.levels(grid, self.stencil, until, record);
        places().for_each(|(tile, _)| self.marks[tile] = 0);
        last.and_then(|LastLevel { goal, distance }| Some((goal?, distance)))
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
