//! Where a search of tiles begins, or what it seeks.

use crate::grid::memory::{get_or_make, reserve};
use crate::grid::model::tiling::TileId;
use crate::grid::{Ends, Grid, Point, Size, SizeError};

/// Some points, or all the free cells of another grid of the same size.
#[derive(Clone, Copy, Debug)]
pub enum CellSet<'a> {
    Points(&'a [Point]),
    FreeCells(&'a Grid),
}

impl CellSet<'_> {
    /// Tiles and the cells in them, leaving out those on the walls of `grid`.
    #[inline]
    pub fn on(self, grid: &Grid) -> impl Iterator<Item = (usize, u64)> {
        let (points, tiles) = match self {
            Self::Points(points) => (points, &[][..]),
            Self::FreeCells(set) => (&[][..], &set.free[..]),
        };
        let all = points.iter().map(|&at| grid.tiling.locate(at));
        let all = all.chain(tiles.iter().copied().enumerate());
        all.map(|(tile, cells)| (tile, cells & grid.free[tile])).filter(|&(_, cells)| cells != 0)
    }

    pub fn has_free_cell(self, grid: &Grid) -> bool {
        self.on(grid).next().is_some()
    }

    /// Its point, if it is a list of one.
    pub fn lone(self) -> Option<Point> {
        if let Self::Points(&[point]) = self { Some(point) } else { None }
    }
}

/// A [`CellSet`] in buffers that are reused. It is a list only while that is no larger than the bits,
/// so a search for one cell stays local, and a mask of most cells stays small.
#[derive(Clone, Default)]
pub struct CellSetBuffer {
    cells: Option<Grid>,
    points: Vec<Point>,
    is_listed: bool,
}

impl CellSetBuffer {
    /// Takes the ends of one grid, unless they are points. The grids of a job must come in order.
    pub fn load<'a>(&'a mut self, ends: Ends<'a>, index: usize) -> Result<CellSet<'a>, SizeError> {
        match ends.slice(index..index + 1) {
            Ends::Same(points) | Ends::Each(points) => return Ok(CellSet::Points(points)),
            Ends::Sets(set) if index < ends.len() => {
                self.rewrite(set.size(), |cells| cells.free_set_cells(set, 0))?
            }
            Ends::Sets(_) => {}
        }
        Ok(self.get())
    }

    /// Becomes the free cells of the grid that `write` makes.
    pub fn rewrite(&mut self, size: Size, write: impl FnOnce(&mut Grid)) -> Result<(), SizeError> {
        let cells = get_or_make(&mut self.cells, || Grid::try_solid(size))?;
        write(cells);
        let count = cells.free.iter().map(|tile| tile.count_ones() as usize).sum::<usize>();
        self.is_listed = count <= size_of_val(&cells.free[..]) / size_of::<Point>();
        self.points.clear();
        if self.is_listed {
            reserve(&mut self.points, count)?;
            for (tile, &set) in cells.free.iter().enumerate().filter(|&(_, &set)| set != 0) {
                self.points.extend(cells.tiling.points(tile as TileId, set));
            }
        }
        Ok(())
    }

    pub fn get(&self) -> CellSet<'_> {
        match &self.cells {
            Some(cells) if !self.is_listed => CellSet::FreeCells(cells),
            _ => CellSet::Points(&self.points),
        }
    }
}
