//! Walls that spread, at a bit for each cell.

use std::mem;

use super::timeline::Cells;
use crate::grid::model::{Encoding, zeros_as_bits};
use crate::grid::{Point, Size, SizeError, memory};

/// Each plane has an empty row above and below, and an empty bit after each row, so that a shift of
/// the whole plane moves nothing onto a cell from outside the grid.
pub(super) struct Fire {
    size: Size,
    /// Words from one row to the next.
    stride: usize,
    burning: Vec<u64>,
    /// The cells that it can spread to.
    fuel: Vec<u64>,
    next: Vec<u64>,
    has_stopped: bool,
}

impl Fire {
    pub fn new(size: Size) -> Self {
        let (burning, fuel, next) = Default::default();
        Self { size, stride: size.columns() / 64 + 1, burning, fuel, next, has_stopped: false }
    }

    /// Starts again from `sources`. It will not spread to the `fireproof` cells.
    pub fn light<'a>(
        &mut self,
        sources: impl Iterator<Item = Cells<'a>>,
        fireproof: impl Iterator<Item = Cells<'a>>,
    ) -> Result<(), SizeError> {
        let (size, stride) = (self.size, self.stride);
        let len = (size.rows() + 2) * stride;
        for plane in [&mut self.burning, &mut self.fuel, &mut self.next] {
            memory::reserve(plane, len)?;
            plane.clear();
            plane.resize(len, 0);
        }
        let rows = stride..len - stride;
        sources.for_each(|cells| add(cells, size, &mut self.burning[rows.clone()], stride));
        fireproof.for_each(|cells| add(cells, size, &mut self.fuel[rows.clone()], stride));
        let last_word = (1 << (size.columns() % 64)) - 1;
        let fuel = self.fuel[rows.clone()].chunks_exact_mut(stride);
        for (fuel, burning) in fuel.zip(self.burning[rows].chunks_exact_mut(stride)) {
            fuel.iter_mut().for_each(|word| *word = !*word);
            fuel[stride - 1] &= last_word;
            burning[stride - 1] &= last_word;
        }
        self.has_stopped = false;
        Ok(())
    }

    /// Lets a second pass. Returns whether any cell caught fire.
    #[inline]
    pub fn spread(&mut self) -> bool {
        if self.has_stopped {
            return false;
        }
        let (stride, len) = (self.stride, self.size.rows() * self.stride);
        let from = |first: usize| &self.burning[first..][..len];
        let (above, here, below) = (from(0), from(stride), from(2 * stride));
        let (before, after) = (from(stride - 1), from(stride + 1));
        let (fuel, next) = (&self.fuel[stride..][..len], &mut self.next[stride..][..len]);
        let mut caught = 0;
        for at in 0..len {
            let sideways = here[at] << 1 | before[at] >> 63 | here[at] >> 1 | after[at] << 63;
            next[at] = here[at] | (above[at] | below[at] | sideways) & fuel[at];
            caught |= next[at] ^ here[at];
        }
        mem::swap(&mut self.burning, &mut self.next);
        self.has_stopped = caught == 0;
        !self.has_stopped
    }

    #[inline]
    pub fn has(&self, Point { row, column }: Point) -> bool {
        self.burning[(row + 1) * self.stride + column / 64] >> (column % 64) & 1 == 1
    }
}

/// Sets the bits of `cells` in `rows`, and perhaps some past the last column.
fn add(cells: Cells<'_>, size: Size, rows: &mut [u64], stride: usize) {
    fn add_row(words: &mut [u64], bytes: impl Iterator<Item = u8>) {
        for (at, byte) in bytes.enumerate() {
            words[at / 8] |= u64::from(byte) << (at % 8 * 8);
        }
    }
    for (row, words) in (0..size.rows()).zip(rows.chunks_exact_mut(stride)) {
        match cells {
            Cells::Walls(grid) => add_row(words, grid.packed_row(row).map(|free| !free)),
            Cells::Set { data, row_bytes, encoding } => {
                let bytes = &data[row * row_bytes..][..row_bytes];
                match encoding {
                    Encoding::Bits => add_row(words, bytes.iter().copied()),
                    Encoding::Bytes => add_row(words, zeros_as_bits(bytes).map(|zeros| !zeros)),
                }
            }
        }
    }
}
