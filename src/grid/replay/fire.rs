//! Walls that spread, at a bit for each cell.

use std::mem;

use super::cells::Cells;
use crate::grid::model::zeros_as_bits;
use crate::grid::{Point, Size, SizeError, memory};

/// A plane is one long row of bits, in which each row of the grid starts a new byte. So 16x16 cells
/// are four words. It has a margin of empty words at each end.
pub(super) struct Fire {
    size: Size,
    /// Bits from one row to the next.
    stride: usize,
    margin: usize,
    /// The cells that have a neighbour on their left, and on their right, and all the cells.
    masks: [Vec<u64>; 3],
    burning: Vec<u64>,
    next: Vec<u64>,
    /// The cells that it can spread to, with no margin.
    fuel: Vec<u64>,
    has_stopped: bool,
}

impl Fire {
    pub fn new(size: Size) -> Result<Self, SizeError> {
        let (columns, stride) = (size.columns(), size.columns().next_multiple_of(8));
        let (words, margin) = ((size.rows() * stride).div_ceil(64), stride / 64 + 1);
        let mask = |set: std::ops::Range<usize>| {
            let mut row = vec![0; stride / 8];
            set.for_each(|column| row[column / 8] |= 1 << (column % 8));
            let mut plane = memory::zeroed(words)?;
            // Every row is read from the same place.
            add(Cells::Bits { data: &row, row_bytes: 0 }, size, &mut plane);
            Ok::<_, SizeError>(plane)
        };
        Ok(Self {
            size,
            stride,
            margin,
            masks: [mask(1..columns)?, mask(0..columns - 1)?, mask(0..columns)?],
            burning: memory::zeroed(words + 2 * margin)?,
            next: memory::zeroed(words + 2 * margin)?,
            fuel: memory::zeroed(words)?,
            has_stopped: false,
        })
    }

    /// Starts again from `sources`. It will not spread to the `fireproof` cells.
    #[inline]
    pub fn light<'a>(
        &mut self,
        sources: impl Iterator<Item = Cells<'a>>,
        fireproof: impl Iterator<Item = Cells<'a>>,
    ) {
        let burning = &mut self.burning[self.margin..][..self.fuel.len()];
        burning.fill(0);
        self.fuel.fill(0);
        sources.for_each(|cells| add(cells, self.size, burning));
        fireproof.for_each(|cells| add(cells, self.size, &mut self.fuel));
        for ((burning, fuel), on_grid) in burning.iter_mut().zip(&mut self.fuel).zip(&self.masks[2])
        {
            (*burning, *fuel) = (*burning & on_grid, !*fuel & on_grid);
        }
        self.has_stopped = false;
    }

    /// Lets a second pass. Returns whether any cell caught fire.
    #[inline]
    pub fn spread(&mut self) -> bool {
        if self.has_stopped {
            return false;
        }
        let (margin, len) = (self.margin, self.fuel.len());
        let (words, bits) = (self.stride / 64, self.stride % 64);
        let from = |first: usize| &self.burning[first..][..len];
        let (before, here, after) = (from(margin - 1), from(margin), from(margin + 1));
        let (further_above, above) = (from(margin - words - 1), from(margin - words));
        let (below, further_below) = (from(margin + words), from(margin + words + 1));
        let (has_left, has_right) = (&self.masks[0][..len], &self.masks[1][..len]);
        let (fuel, next) = (&self.fuel[..len], &mut self.next[margin..][..len]);
        let mut caught = 0;
        for at in 0..len {
            let from_left = (here[at] << 1 | before[at] >> 63) & has_left[at];
            let from_right = (here[at] >> 1 | after[at] << 63) & has_right[at];
            // Two shifts, since one of 64 is not allowed.
            let from_above = above[at] << bits | further_above[at] >> 1 >> (63 - bits);
            let from_below = below[at] >> bits | further_below[at] << 1 << (63 - bits);
            next[at] = here[at] | (from_left | from_right | from_above | from_below) & fuel[at];
            caught |= next[at] ^ here[at];
        }
        mem::swap(&mut self.burning, &mut self.next);
        self.has_stopped = caught == 0;
        !self.has_stopped
    }

    #[inline]
    pub fn has(&self, Point { row, column }: Point) -> bool {
        let bit = row * self.stride + column;
        self.burning[self.margin + bit / 64] >> (bit % 64) & 1 == 1
    }
}

/// Sets the bits of `cells` in `plane`, and perhaps some past the last column.
fn add(cells: Cells<'_>, size: Size, plane: &mut [u64]) {
    #[inline]
    fn add_bytes(plane: &mut [u64], first: usize, bytes: impl Iterator<Item = u8>) {
        bytes.enumerate().for_each(|(offset, byte)| {
            let at = first + offset;
            plane[at / 8] |= u64::from(byte) << (at % 8 * 8);
        });
    }
    let (columns, stride) = (size.columns(), size.columns().div_ceil(8));
    if let (Cells::Bytes { data, .. }, 0) = (cells, columns % 8) {
        for (word, cells) in plane.iter_mut().zip(data.chunks(64)) {
            let (bits, _) = zeros_as_bits(cells).fold((0, 0), |(bits, shift), zeros| {
                (bits | u64::from(!zeros) << shift, shift + 8)
            });
            *word |= bits;
        }
        return;
    }
    for row in 0..size.rows() {
        match cells {
            Cells::Walls(grid) => {
                add_bytes(plane, row * stride, grid.packed_row(row).map(|free| !free))
            }
            Cells::Bits { data, row_bytes } => {
                add_bytes(plane, row * stride, data[row * row_bytes..][..stride].iter().copied());
            }
            Cells::Bytes { data, .. } => {
                let zeros = zeros_as_bits(&data[row * columns..][..columns]);
                add_bytes(plane, row * stride, zeros.map(|zeros| !zeros));
            }
        }
    }
}
