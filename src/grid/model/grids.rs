//! Many grids of one size, where the caller keeps them.

use std::fmt;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::{Grid, Point, Size, SizeError};
use crate::grid::memory;

/// A view of many grids of one size, one after another, each in reading order.
///
/// A cell is *set* if its byte is not zero, or its bit is 1. As walls, the set cells are the walls.
/// As starts or goals, they are the starts or the goals.
///
/// ```
/// use wallfall::grid::{Grids, Size};
///
/// let size = Size::new(2, 3)?;
/// let bytes = Grids::from_bytes(size, &[0, 0, 1, 1, 0, 1])?;
/// let bits = Grids::from_bits(size, &[0b100, 0b101])?;
/// assert_eq!(bytes.grid(0).to_string(), "..#\n#.#");
/// assert_eq!(bytes.grid(0), bits.grid(0));
/// # Ok::<(), wallfall::grid::SizeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Grids<'a> {
    size: Size,
    pub(crate) encoding: Encoding,
    pub(crate) data: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Bytes,
    Bits,
}

impl<'a> Grids<'a> {
    /// From a byte for each cell.
    ///
    /// # Errors
    ///
    /// If `cells` does not hold a whole number of grids.
    pub fn from_bytes(size: Size, cells: &'a [u8]) -> Result<Self, SizeError> {
        Self { size, encoding: Encoding::Bytes, data: cells }.checked()
    }

    /// From a bit for each cell, lowest first, with each row starting a new byte, as
    /// `numpy.packbits(cells, axis=-1, bitorder="little")` makes them. Spare bits are ignored.
    ///
    /// # Errors
    ///
    /// If `rows` does not hold a whole number of grids.
    pub fn from_bits(size: Size, rows: &'a [u8]) -> Result<Self, SizeError> {
        Self { size, encoding: Encoding::Bits, data: rows }.checked()
    }

    /// No grids.
    pub(crate) const fn none(size: Size) -> Self {
        Self { size, encoding: Encoding::Bits, data: &[] }
    }

    /// Their set cells, as [`from_bits`](Self::from_bits) takes them. They must be bytes.
    pub(crate) fn to_bits(self) -> Result<Vec<u8>, SizeError> {
        let rows = self.data.chunks(self.size.columns());
        let mut bits = memory::with_capacity(rows.len() * self.size.columns().div_ceil(8))?;
        rows.for_each(|row| bits.extend(zeros_as_bits(row).map(|zeros| !zeros)));
        Ok(bits)
    }

    fn checked(self) -> Result<Self, SizeError> {
        let (found, each) = (self.data.len(), self.grid_bytes());
        if found.is_multiple_of(each) { Ok(self) } else { Err(SizeError::Partial { found, each }) }
    }

    /// The size of each.
    #[must_use]
    pub const fn size(self) -> Size {
        self.size
    }

    /// How many there are.
    #[must_use]
    pub const fn len(self) -> usize {
        self.data.len() / self.grid_bytes()
    }

    /// Whether there are none.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.data.is_empty()
    }

    /// Some of them.
    ///
    /// # Panics
    ///
    /// If `range` goes past the last.
    #[must_use]
    pub fn slice(self, range: Range<usize>) -> Self {
        let each = self.grid_bytes();
        Self { data: &self.data[range.start * each..range.end * each], ..self }
    }

    /// Some of them, unless a lone grid stands for all.
    pub(crate) fn slice_or_repeat(self, range: Range<usize>) -> Self {
        if self.data.len() == self.grid_bytes() { self } else { self.slice(range) }
    }

    /// A copy of one, whose walls are the set cells.
    ///
    /// # Panics
    ///
    /// If `index` is past the last.
    #[must_use]
    pub fn grid(self, index: usize) -> Grid {
        let mut grid = Grid::solid(self.size);
        grid.fill(self, index);
        grid
    }

    /// The set cells of one, in reading order.
    ///
    /// # Panics
    ///
    /// If `index` is past the last.
    pub fn set_cells(self, index: usize) -> impl Iterator<Item = Point> + use<'a> {
        let rows = self.slice(index..index + 1).data.chunks(self.row_bytes());
        let cells = rows.enumerate().flat_map(move |(row, bytes)| {
            let width = if self.encoding == Encoding::Bits { 8 } else { 1 };
            let non_zero = bytes.iter().enumerate().filter(|(_, byte)| **byte != 0);
            non_zero
                .flat_map(move |(at, _)| at * width..(at + 1) * width)
                .map(move |column| Point::new(row, column))
        });
        cells.filter(move |&at| self.size.contains(at) && self.is_set(index, at))
    }

    #[inline]
    pub(crate) fn is_set(self, index: usize, Point { row, column }: Point) -> bool {
        let row = &self.data[index * self.grid_bytes() + row * self.row_bytes()..];
        match self.encoding {
            Encoding::Bytes => row[column] != 0,
            Encoding::Bits => row[column / 8] >> (column % 8) & 1 == 1,
        }
    }

    /// A bit for each of 64 cells that is not set, with junk past the end of the row. The rows of all
    /// the grids are counted together.
    #[inline(always)]
    pub(crate) fn unset_word(self, simd: impl Simd, row: usize, word: usize) -> u64 {
        match self.encoding {
            Encoding::Bits => {
                !u64::from_le_bytes(padded(&self.data[row * self.row_bytes() + 8 * word..]))
            }
            Encoding::Bytes => {
                let cells = padded::<64>(&self.data[row * self.row_bytes() + 64 * word..]);
                u8x64::from_slice(simd, &cells).simd_eq(0).to_bitmask()
            }
        }
    }

    pub(crate) const fn row_bytes(self) -> usize {
        match self.encoding {
            Encoding::Bytes => self.size.columns(),
            Encoding::Bits => self.size.columns().div_ceil(8),
        }
    }

    pub(crate) const fn grid_bytes(self) -> usize {
        self.size.rows() * self.row_bytes()
    }
}

/// The first `N` of `bytes`, with zeros for any that it lacks.
#[inline(always)]
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    match bytes.first_chunk() {
        Some(whole) => *whole,
        None => {
            let mut padded = [0; N];
            padded[..bytes.len()].copy_from_slice(bytes);
            padded
        }
    }
}

/// A bit for each of `cells`, eight to a byte and lowest first, set if it is zero.
#[inline]
pub(crate) fn zeros_as_bits(cells: &[u8]) -> impl Iterator<Item = u8> {
    let (whole, rest) = cells.as_chunks();
    let last = std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
    whole.iter().copied().chain((!rest.is_empty()).then_some(last)).map(zero_bytes)
}

/// A bit for each of eight bytes, set if the byte is zero.
#[inline]
fn zero_bytes(bytes: [u8; 8]) -> u8 {
    const LOW_SEVEN: u64 = u64::from_ne_bytes([0x7f; 8]);
    /// Multiplying by this moves the top bit of byte k to bit 56 + k.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let word = u64::from_le_bytes(bytes);
    let top_bits = !(((word & LOW_SEVEN) + LOW_SEVEN) | word | LOW_SEVEN);
    (top_bits.wrapping_mul(GATHER) >> 56) as u8
}

impl fmt::Debug for Grids<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grids({} of {})", self.len(), self.size)
    }
}
