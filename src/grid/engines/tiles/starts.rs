//! Where a search of tiles begins.

use crate::grid::{Grid, Point};

/// A few points, or all the free cells of another grid of the same size.
#[derive(Clone, Copy, Debug)]
pub enum Starts<'a> {
    Points(&'a [Point]),
    FreeCells(&'a Grid),
}

impl Starts<'_> {
    /// Calls `visit` with tiles and starts in them, leaving out those on the walls of `grid`.
    pub fn for_each(self, grid: &Grid, mut visit: impl FnMut(usize, u64)) {
        let visit_free = |(tile, cells): (usize, u64)| match cells & grid.free[tile] {
            0 => {}
            free => visit(tile, free),
        };
        match self {
            Self::Points(all) => all.iter().map(|&at| grid.tiling.locate(at)).for_each(visit_free),
            Self::FreeCells(set) => set.free.iter().copied().enumerate().for_each(visit_free),
        }
    }
}
