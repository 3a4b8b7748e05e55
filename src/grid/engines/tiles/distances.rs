//! A distance for each cell, as users read it.

use std::fmt;

use crate::grid::memory::zeroed;
use crate::grid::model::tiling::{TileId, Tiling};
use crate::grid::{Point, Size, SizeError};

/// A shorter side would waste too much on the frame, and on the unused parts of tiles.
const LEAST_TILED_SIDE: usize = 64;

/// The order in which the numbers of a grid's cells are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    RowMajor,
    /// Tile by tile, so that a frontier is in few cache lines and pages whichever way it runs.
    TileMajor,
}

/// Every cell's distance from the nearest start, from
/// [`Searcher::distances`](crate::grid::Searcher::distances).
///
/// ```
/// # use wallfall::grid::{Grid, Moves, Point, Search};
/// let grid = Grid::from_rows(&[".#.", "..."], b'.')?;
/// let map = Search::new(&grid, &Moves::four()).distances(&[Point::new(0, 0)]);
/// assert_eq!(map.get(Point::new(0, 1)), None);
/// assert_eq!(map.farthest(), Some((Point::new(0, 2), 4)));
///
/// let mut matrix = [0; 6];
/// map.write_to(&mut matrix);
/// assert_eq!(matrix, [0, -1, 4, 1, 2, 3]);
/// # Ok::<(), wallfall::grid::SizeError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Distances {
    pub(super) tiling: Tiling,
    pub(super) order: Order,
    /// Each is one more than the distance, so that "not reached" is zero and the system need not
    /// supply the pages that a search never comes to.
    pub(super) counts: Vec<u32>,
}

impl Distances {
    pub(super) fn new(tiling: Tiling) -> Result<Self, SizeError> {
        let (order, len) = match tiling.size.rows().min(tiling.size.columns()) {
            ..LEAST_TILED_SIDE => (Order::RowMajor, tiling.size.cells()),
            _ => (Order::TileMajor, 64 * tiling.len()),
        };
        Ok(Self { tiling, order, counts: zeroed(len)? })
    }

    /// The size of the grid.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.tiling.size
    }

    /// The fewest moves to `point`; `None` if it cannot be reached.
    #[inline]
    #[must_use]
    pub fn get(&self, point: Point) -> Option<u32> {
        self.size().contains(point).then(|| self.counts[self.index(point)])?.checked_sub(1)
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        match self.order {
            Order::RowMajor => point.row * self.size().columns() + point.column,
            Order::TileMajor => {
                64 * self.tiling.locate(point).0 + point.row % 8 * 8 + point.column % 8
            }
        }
    }

    /// Copies all the distances in reading order, with -1 where a cell cannot be reached.
    ///
    /// # Panics
    ///
    /// Unless `matrix` has exactly one place for each cell.
    pub fn write_to(&self, matrix: &mut [i32]) {
        assert_eq!(matrix.len(), self.size().cells(), "wrong length for a {} matrix", self.size());
        for (row, distances) in matrix.chunks_mut(self.size().columns()).enumerate() {
            self.write_row_to(row, distances);
        }
    }

    #[inline]
    pub(super) fn write_row_to(&self, row: usize, distances: &mut [i32]) {
        let distance = |count: u32| count.cast_signed() - 1;
        let copy = |to: &mut [i32], counts: &[u32]| {
            to.iter_mut().zip(counts).for_each(|(to, &count)| *to = distance(count));
        };
        let counts = &self.counts[self.index(Point::new(row, 0))..];
        if self.order == Order::RowMajor {
            return copy(distances, counts);
        }
        let (whole, rest) = distances.as_chunks_mut::<8>();
        for (to, tile) in whole.iter_mut().zip(counts.as_chunks::<64>().0) {
            *to = std::array::from_fn(|column| distance(tile[column]));
        }
        copy(rest, &counts[64 * whole.len()..]);
    }

    /// The first cell in reading order that is farthest away, and its distance; `None` if no start
    /// was free.
    #[must_use]
    pub fn farthest(&self) -> Option<(Point, u32)> {
        let most = *self.counts.iter().max()?;
        let distance = most.checked_sub(1)?;
        let columns = self.size().columns();
        let point = |index: usize| match self.order {
            Order::RowMajor => Point::new(index / columns, index % columns),
            Order::TileMajor => {
                let within = (index % 64) as i32;
                self.tiling.corner((index / 64) as TileId).plus((within / 8, within % 8))
            }
        };
        let places = self.counts.iter().enumerate().filter(|&(_, &count)| count == most);
        Some((places.map(|(index, _)| point(index)).min()?, distance))
    }
}

/// A line for each row, with -1 where a cell cannot be reached.
impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.size().rows() {
            writeln!(f)?;
            for column in 0..self.size().columns() {
                write!(f, "{:3} ", self.get(Point::new(row, column)).map_or(-1, i64::from))?;
            }
        }
        Ok(())
    }
}
