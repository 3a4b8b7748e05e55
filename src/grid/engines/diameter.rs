//! The greatest distance on a grid, without a search from every cell.
//!
//! A cell's *eccentricity* is its distance to the farthest cell that it can reach. If every move can
//! be undone, one search from `v` bounds that of every other cell `w` in the region:
//!
//! ```text
//!  max(d, ecc(v) - d)  <=  ecc(w)  <=  ecc(v) + d        where d is the distance between them
//! ```
//!
//! A cell whose upper bound cannot beat the best so far needs no search. Searching in turn from the
//! highest upper bound and from the lowest lower bound rules most out in a few searches (Takes and
//! Kosters' bounding diameters).

use std::cmp::Reverse;

use super::tiles::{CellSet, Direction, Limit, Tiles};
use crate::grid::memory::reserve;
use crate::grid::{Grid, Point, Region, RulesError};

/// The buffers for finding diameters.
#[derive(Clone, Default)]
pub(crate) struct Diameter {
    regions: Vec<Region>,
    cells: Vec<Bounded>,
}

/// A cell, and what is known of its eccentricity.
#[derive(Clone, Copy)]
struct Bounded {
    row: u32,
    column: u32,
    lower: u32,
    upper: u32,
}

impl Bounded {
    fn point(&self) -> Point {
        Point::new(self.row as usize, self.column as usize)
    }
}

impl Diameter {
    pub fn of(&mut self, engine: &mut Tiles, grid: &Grid, limit: Limit) -> Result<u32, RulesError> {
        let limit = limit.without_moves();
        if !engine.is_symmetric() {
            let tiles = grid.free.iter().zip(0..);
            let mut cells = tiles.flat_map(|(&free, tile)| grid.tiling.points(tile, free));
            return cells.try_fold(0, |best, cell| {
                limit.cancellation.check()?;
                Ok(engine.eccentricity(grid, cell, limit).max(best))
            });
        }
        self.regions.clear();
        for region in engine.regions(grid, limit).filter(|region| region.size > 1) {
            let len = self.regions.len();
            reserve(&mut self.regions, len + 1)?;
            self.regions.push(region);
        }
        self.regions.sort_unstable_by_key(|region| Reverse(region.size));
        let mut best = 0;
        for &region in &self.regions {
            // A route has one cell more than it has moves.
            if region.size - 1 > best as usize {
                best = at_least(best, region, &mut self.cells, engine, grid, limit)?;
            }
        }
        Ok(best)
    }
}

/// The diameter of `region`, or `best` if that is more.
fn at_least(
    mut best: u32,
    region: Region,
    cells: &mut Vec<Bounded>,
    engine: &mut Tiles,
    grid: &Grid,
    limit: Limit,
) -> Result<u32, RulesError> {
    cells.clear();
    reserve(cells, region.size)?;
    engine.reach(grid, CellSet::Points(&[region.cell]), limit);
    cells.extend(engine.wave().cells().map(|Point { row, column }| Bounded {
        row: row as u32,
        column: column as u32,
        lower: 0,
        upper: u32::MAX,
    }));

    let (mut source, mut from_periphery) = (region.cell, true);
    loop {
        let map = engine.distances(grid, Direction::From, CellSet::Points(&[source]), limit)?;
        limit.cancellation.check()?;
        let distance = |cell: &Bounded| map.get(cell.point()).expect("it is in the region");
        let eccentricity = cells.iter().map(distance).max().unwrap_or(0);
        best = best.max(eccentricity);
        for cell in cells.iter_mut() {
            let apart = distance(cell);
            cell.lower = cell.lower.max(apart).max(eccentricity - apart);
            cell.upper = cell.upper.min(eccentricity + apart);
        }
        let contenders = cells.iter().filter(|cell| cell.upper > best);
        let Some(peripheral) = contenders.max_by_key(|cell| cell.upper) else { return Ok(best) };
        // A central cell cannot win, but it gives the tightest upper bounds.
        let unknown = cells.iter().filter(|cell| cell.lower < cell.upper);
        let central = unknown.min_by_key(|cell| cell.lower).unwrap_or(peripheral);
        source = if from_periphery { peripheral.point() } else { central.point() };
        from_periphery = !from_periphery;
    }
}
