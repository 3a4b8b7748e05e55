//! A number for each cell, written a tile at a time.

use std::fmt;

use super::tile::{TileId, Tiling};
use crate::grid::memory::zeroed;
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

/// Numbers that start as zero, and are each written at most once.
pub struct Canvas<'a> {
    pub tiling: Tiling,
    pub order: Order,
    pub numbers: &'a mut [u32],
}

impl Canvas<'_> {
    /// Writes `number` for the `cells` of a tile.
    #[inline(always)]
    pub fn paint(&mut self, tile: TileId, cells: u64, number: u32) {
        let (first, step) = match self.order {
            Order::TileMajor => (64 * tile as usize, 8),
            Order::RowMajor => {
                let (corner, columns) = (self.tiling.corner(tile), self.tiling.size.columns());
                (corner.row * columns + corner.column, columns)
            }
        };
        match self.numbers.get_mut(first..first + 7 * step + 8) {
            // A row is one vector. Lanes that are past the grid's edge change nothing.
            Some(numbers) if cells.count_ones() > 1 => {
                for (row, bits) in cells.to_le_bytes().into_iter().enumerate() {
                    for (lane, slot) in numbers[row * step..][..8].iter_mut().enumerate() {
                        *slot |= if u32::from(bits) & 1 << lane != 0 { number } else { 0 };
                    }
                }
            }
            _ => {
                for cell in crate::Bitboard::from_bits(cells).cells() {
                    let (row, column) = (usize::from(cell.row()), usize::from(cell.column()));
                    self.numbers[first + row * step + column] = number;
                }
            }
        }
    }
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
    tiling: Tiling,
    order: Order,
    /// Each is one more than the distance, so that "not reached" is zero and the system need not
    /// supply the pages that a search never comes to.
    counts: Vec<u32>,
}

impl Distances {
    pub(super) fn new(tiling: Tiling) -> Result<Self, SizeError> {
        let (order, len) = match tiling.size.rows().min(tiling.size.columns()) {
            ..LEAST_TILED_SIDE => (Order::RowMajor, tiling.size.cells()),
            _ => (Order::TileMajor, 64 * tiling.len()),
        };
        Ok(Self { tiling, order, counts: zeroed(len)? })
    }

    pub(super) fn canvas(&mut self) -> Canvas<'_> {
        Canvas { tiling: self.tiling, order: self.order, numbers: &mut self.counts }
    }

    /// Makes every cell unreached, given the tiles in which some are not.
    pub(super) fn clear(&mut self, tiles: &[TileId]) {
        if tiles.len() > self.tiling.len() / 2 {
            return self.counts.fill(0);
        }
        for &tile in tiles {
            if self.order == Order::TileMajor {
                self.counts[64 * tile as usize..][..64].fill(0);
                continue;
            }
            let (corner, size) = (self.tiling.corner(tile), self.size());
            let columns = corner.column..size.columns().min(corner.column + 8);
            let rows = self.counts[corner.row * size.columns()..].chunks_mut(size.columns());
            rows.take(8).for_each(|row| row[columns.clone()].fill(0));
        }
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
        let distance = |count: u32| count.cast_signed() - 1;
        let copy = |to: &mut [i32], counts: &[u32]| {
            to.iter_mut().zip(counts).for_each(|(to, &count)| *to = distance(count));
        };
        if self.order == Order::RowMajor {
            return copy(matrix, &self.counts);
        }
        for (row, distances) in matrix.chunks_mut(self.size().columns()).enumerate() {
            let counts = &self.counts[self.index(Point::new(row, 0))..];
            let (whole, rest) = distances.as_chunks_mut::<8>();
            for (to, tile) in whole.iter_mut().zip(counts.as_chunks::<64>().0) {
                *to = std::array::from_fn(|column| distance(tile[column]));
            }
            copy(rest, &counts[64 * whole.len()..]);
        }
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
