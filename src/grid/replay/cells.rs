//! The sets of one grid of a job, found once and then asked about a cell at a time.

use crate::grid::engines::job::{self, Job};
use crate::grid::model::{Encoding, Source};
use crate::grid::{Ends, Grid, Grids, Point};

/// One grid's walls, or one of its layers.
#[derive(Clone, Copy)]
pub(super) enum Cells<'a> {
    Walls(&'a Grid),
    Bytes { data: &'a [u8], columns: usize },
    Bits { data: &'a [u8], row_bytes: usize },
}

impl<'a> Cells<'a> {
    #[inline]
    fn set(sets: Grids<'a>, index: usize) -> Self {
        let data = sets.slice(index..index + 1).data;
        match sets.encoding {
            Encoding::Bytes => Self::Bytes { data, columns: sets.row_bytes() },
            Encoding::Bits => Self::Bits { data, row_bytes: sets.row_bytes() },
        }
    }

    #[inline]
    pub fn of(job: &Job<'a>, source: Source, index: usize, frame: usize) -> Self {
        match job.cells(source, index, frame) {
            job::Cells::Walls(grid) => Self::Walls(grid),
            job::Cells::Set(sets, index) => Self::set(sets, index),
        }
    }

    /// `cell` must be on the grid.
    #[inline(always)]
    pub fn has(&self, cell: Point) -> bool {
        match *self {
            Self::Walls(grid) => !grid.is_free(cell),
            Self::Bytes { data, columns } => data[cell.row * columns + cell.column] != 0,
            Self::Bits { data, row_bytes } => {
                data[cell.row * row_bytes + cell.column / 8] >> (cell.column % 8) & 1 == 1
            }
        }
    }
}

/// One grid's starts, or its goals.
#[derive(Clone, Copy)]
pub(super) enum EndCells<'a> {
    One(Point),
    Listed(&'a [Point]),
    Set(Cells<'a>),
}

impl<'a> EndCells<'a> {
    #[inline]
    pub fn of(ends: Ends<'a>, index: usize) -> Self {
        match ends.slice(index..index + 1) {
            Ends::Same(&[cell]) | Ends::Each(&[cell]) => Self::One(cell),
            Ends::Same(cells) | Ends::Each(cells) => Self::Listed(cells),
            Ends::Sets(set) => Self::Set(Cells::set(set, 0)),
        }
    }

    /// `cell` must be on the grid.
    #[inline(always)]
    pub fn has(&self, cell: Point) -> bool {
        match self {
            Self::One(end) => *end == cell,
            Self::Listed(ends) => ends.contains(&cell),
            Self::Set(ends) => ends.has(cell),
        }
    }
}
