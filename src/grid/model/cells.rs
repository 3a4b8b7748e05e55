//! Which cells are free.

use std::fmt::{self, Write};
use std::iter;

use super::tiling::Tiling;
use super::{Grids, Point, Size, SizeError};
use crate::base::{Isa, with_isa};
use crate::grid::memory;

/// A rectangle of free cells and walls, at one bit a cell. It prints as rows of `.` and `#`.
///
/// ```
/// use wallfall::grid::{Grid, Point};
///
/// let land = Grid::from_rows(&[[1, 1, 0], [0, 1, 0]], 1)?;
/// assert_eq!(land.to_string(), "..#\n#.#");
/// assert_eq!(land, Grid::from_rows(&["..#", "#.#"], b'.')?);
/// assert!(land.is_free(Point::new(1, 1)));
/// # Ok::<(), wallfall::grid::SizeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) tiling: Tiling,
    pub(crate) free: Vec<u64>,
}

impl Grid {
    /// The most cells a grid can have: 32,768 by 32,768, or any other shape of that area.
    pub const MAX_CELLS: usize = 1 << 30;
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 1 << 24;

    /// A grid with no walls.
    ///
    /// # Errors
    ///
    /// If it would have no cells or be over the limits, or there is no memory for it.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        let mut grid = Self::try_solid(Size::new(rows, columns)?)?;
        (0..rows).for_each(|row| grid.set_row(row, iter::repeat(u8::MAX)));
        Ok(grid)
    }

    /// The grid whose free cells are those that `is_free` accepts, asked in reading order.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut is_free: impl FnMut(Point) -> bool,
    ) -> Result<Self, SizeError> {
        let mut grid = Self::try_solid(Size::new(rows, columns)?)?;
        for row in 0..rows {
            let byte = |left: usize| {
                let bit = |at| u8::from(is_free(Point::new(row, left + at))) << at;
                (0..8.min(columns - left)).map(bit).sum()
            };
            grid.set_row(row, (0..columns).step_by(8).map(byte));
        }
        Ok(grid)
    }

    /// The grid whose free cells are those of a matrix that equal `free`.
    ///
    /// # Errors
    ///
    /// If the rows differ in length, and as for [`new`](Self::new).
    pub fn from_rows<T: PartialEq>(rows: &[impl AsRef<[T]>], free: T) -> Result<Self, SizeError> {
        let widths = || rows.iter().map(|row| row.as_ref().len());
        let expected = widths().next().unwrap_or(0);
        if let Some((row, found)) = widths().enumerate().find(|&(_, width)| width != expected) {
            return Err(SizeError::Ragged { row, found, expected });
        }
        Self::from_fn(rows.len(), expected, |at| rows[at.row].as_ref()[at.column] == free)
    }

    /// How many rows it has.
    #[must_use]
    pub const fn rows(&self) -> usize {
        self.tiling.size.rows()
    }

    /// How many columns it has.
    #[must_use]
    pub const fn columns(&self) -> usize {
        self.tiling.size.columns()
    }

    /// Its rows and columns.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.tiling.size
    }

    /// Whether `point` is on the grid.
    #[must_use]
    pub const fn contains(&self, point: Point) -> bool {
        self.tiling.size.contains(point)
    }

    /// Whether `point` is on the grid and holds no wall.
    #[inline]
    #[must_use]
    pub fn is_free(&self, point: Point) -> bool {
        self.tiling.has(&self.free, point)
    }

    /// Frees a cell, or walls it.
    ///
    /// # Panics
    ///
    /// If `point` is off the grid.
    pub fn set_free(&mut self, point: Point, free: bool) {
        assert!(self.contains(point), "{point} is off the {}x{} grid", self.rows(), self.columns());
        let (tile, bit) = self.tiling.locate(point);
        self.free[tile] = self.free[tile] & !bit | if free { bit } else { 0 };
    }

    /// Becomes a copy of grid `index` of `walls`, whatever its size, in the memory that it has.
    ///
    /// ```
    /// # use wallfall::grid::{Grid, Grids};
    /// let mut grid = Grid::new(2, 3)?;
    /// grid.fill(Grids::from_bytes(grid.size(), &[0, 0, 1, 1, 0, 1])?, 0);
    /// assert_eq!(grid.to_string(), "..#\n#.#");
    /// # Ok::<(), wallfall::grid::SizeError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is past the last.
    pub fn fill(&mut self, walls: Grids, index: usize) {
        self.copy(walls, index, 0);
    }

    /// The same, but the set cells are the free ones.
    pub(crate) fn free_set_cells(&mut self, cells: Grids, index: usize) {
        self.copy(cells, index, u64::MAX);
    }

    /// Eight rows of 64 cells make eight tiles.
    fn copy(&mut self, cells: Grids, index: usize, inverted: u64) {
        let (cells, size) = (cells.slice(index..index + 1), cells.size());
        if self.size() != size {
            self.tiling = Tiling { size };
            self.free.clear();
            self.free.resize(self.tiling.len(), 0);
        }
        with_isa!(Isa::best(), simd => for top in (0..size.rows()).step_by(8) {
            let (first, _) = self.tiling.locate(Point::new(top, 0));
            let tiles = &mut self.free[first..][..size.columns().div_ceil(8)];
            for (word, tiles) in tiles.chunks_mut(8).enumerate() {
                let (mut rows, on_grid) = ([0; 8], size.columns_in_word(word));
                for (free, row) in rows.iter_mut().zip(top..size.rows()) {
                    *free = (cells.unset_word(simd, row, word) ^ inverted) & on_grid;
                }
                tiles.iter_mut().zip(transpose_bytes(rows)).for_each(|(tile, free)| *tile = free);
            }
        });
    }

    /// Its walls, as [`Grids::from_bits`] takes them.
    pub(crate) fn to_bits(&self) -> Result<Vec<u8>, SizeError> {
        let mut bits = memory::with_capacity(self.rows() * self.columns().div_ceil(8))?;
        (0..self.rows()).for_each(|row| bits.extend(self.packed_row(row).map(|free| !free)));
        Ok(bits)
    }

    /// A grid of walls.
    pub(crate) fn solid(size: Size) -> Self {
        let tiling = Tiling { size };
        Self { tiling, free: vec![0; tiling.len()] }
    }

    /// A grid of walls, if there is memory for it.
    pub(crate) fn try_solid(size: Size) -> Result<Self, SizeError> {
        let tiling = Tiling { size };
        Ok(Self { tiling, free: memory::zeroed(tiling.len())? })
    }

    /// Frees the cells of `row` whose bits are set, eight a byte and lowest first.
    pub(crate) fn set_row(&mut self, row: usize, packed: impl IntoIterator<Item = u8>) {
        let (first, _) = self.tiling.locate(Point::new(row, 0));
        let tiles = &mut self.free[first..][..self.tiling.size.columns().div_ceil(8)];
        for (tile, byte) in tiles.iter_mut().zip(packed) {
            *tile |= u64::from(byte) << (row % 8 * 8);
        }
        let past_the_edge = 8 * tiles.len() - self.tiling.size.columns();
        tiles[tiles.len() - 1] &= u64::from_ne_bytes([u8::MAX >> past_the_edge; 8]);
    }

    /// The free cells of `row`, packed as [`set_row`](Self::set_row) takes them.
    pub(crate) fn packed_row(&self, row: usize) -> impl Iterator<Item = u8> {
        let (first, _) = self.tiling.locate(Point::new(row, 0));
        let tiles = &self.free[first..][..self.columns().div_ceil(8)];
        tiles.iter().map(move |tile| tile.to_le_bytes()[row % 8])
    }
}

/// Byte `b` of word `w` becomes byte `w` of word `b`, by delta swaps.
#[inline(always)]
fn transpose_bytes(mut words: [u64; 8]) -> [u64; 8] {
    for (apart, low) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
        for pair in 0..4 {
            let first = pair / apart * 2 * apart + pair % apart;
            let differing = (words[first] >> (8 * apart) ^ words[first + apart]) & low;
            words[first] ^= differing << (8 * apart);
            words[first + apart] ^= differing;
        }
    }
    words
}

/// Rows of `.` and `#`, with no newline after the last.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows() {
            if row > 0 {
                f.write_char('\n')?;
            }
            for column in 0..self.columns() {
                f.write_char(if self.is_free(Point::new(row, column)) { '.' } else { '#' })?;
            }
        }
        Ok(())
    }
}

/// The picture on lines of its own, so that it is legible in a failed assertion.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}
