//! A number for each cell, written a tile at a time.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use super::distances::{Distances, Order};
use super::tile::{TileId, Tiling};
use crate::grid::SizeError;
use crate::grid::memory::with_capacity;

/// [`Distances`] that are being written, each at most once.
#[derive(Clone)]
pub struct Field {
    pub distances: Distances,
    /// The tiles that were written, so that a short search is also quick to undo. A search that fills
    /// it is long enough to pay for clearing the whole grid.
    log: Vec<TileId>,
    log_limit: usize,
}

impl Field {
    pub fn new(tiling: Tiling) -> Result<Self, SizeError> {
        let log_limit = tiling.len() / 2;
        Ok(Self { distances: Distances::new(tiling)?, log: with_capacity(log_limit)?, log_limit })
    }

    /// Makes every cell unreached.
    pub fn clear(&mut self) {
        let Distances { tiling, order, ref mut counts } = self.distances;
        if self.log.len() == self.log_limit {
            counts.fill(0);
        } else if order == Order::TileMajor {
            self.log.iter().for_each(|&tile| counts[64 * tile as usize..][..64].fill(0));
        } else {
            // It is all to be cleared, so a tile's rows may run on into the next ones.
            for &tile in &self.log {
                let (first, step) = place(tiling, order, tile);
                counts[first..]
                    .chunks_mut(step)
                    .take(8)
                    .for_each(|row| row.iter_mut().take(8).for_each(|count| *count = 0));
            }
        }
        self.log.clear();
    }

    /// Gives some `cells` of a tile one `distance`.
    #[inline(always)]
    pub fn paint(&mut self, tile: TileId, mut cells: u64, distance: u32) {
        let (first, step) = self.open(tile);
        while cells != 0 {
            let bit = cells.trailing_zeros() as usize;
            self.distances.counts[first + bit / 8 * step + bit % 8] = distance + 1;
            cells &= cells - 1;
        }
    }

    /// Adds to each cell of a tile one more than its distance, or 0.
    #[inline(always)]
    pub fn add_tile(&mut self, tile: TileId, counts: &[u32; 64]) {
        let (first, step) = self.open(tile);
        let all = &mut self.distances.counts[first..];
        if self.distances.order == Order::TileMajor {
            return all[..64].iter_mut().zip(counts).for_each(|(all, count)| *all |= count);
        }
        for (row, counts) in all.chunks_mut(step).zip(counts.as_chunks::<8>().0) {
            row.iter_mut().zip(counts).for_each(|(all, count)| *all |= count);
        }
    }

    /// Logs a tile, and returns its [`place`].
    #[inline(always)]
    fn open(&mut self, tile: TileId) -> (usize, usize) {
        if self.log.len() < self.log_limit && self.log.last() != Some(&tile) {
            self.log.push(tile);
        }
        place(self.distances.tiling, self.distances.order, tile)
    }
}

/// Where the first number of a tile is, and how far apart its rows are.
#[inline(always)]
fn place(tiling: Tiling, order: Order, tile: TileId) -> (usize, usize) {
    match order {
        Order::TileMajor => (64 * tile as usize, 8),
        Order::RowMajor => {
            let (corner, columns) = (tiling.corner(tile), tiling.size.columns());
            (corner.row * columns + corner.column, columns)
        }
    }
}

/// Writes `label` for the `cells` of a tile, in a row-major matrix.
#[inline(always)]
pub fn paint_label<S: Simd>(
    simd: S,
    matrix: &mut [u32],
    tiling: Tiling,
    (tile, cells): (TileId, u64),
    label: u32,
) {
    /// So few cells are quicker to write one by one.
    const FEW_CELLS: u32 = 4;
    let (first, step) = place(tiling, Order::RowMajor, tile);
    match matrix.get_mut(first..first + 7 * step + 8) {
        // A row is one vector. Lanes that are past the grid's edge change nothing.
        Some(numbers) if cells.count_ones() > FEW_CELLS => {
            for (row, bits) in cells.to_le_bytes().into_iter().enumerate() {
                let row = &mut numbers[row * step..][..8];
                let (label, before) = (u32x8::splat(simd, label), u32x8::from_slice(simd, row));
                mask32x8::from_bitmask(simd, bits.into()).select(label, before).store_slice(row);
            }
        }
        _ => {
            for cell in crate::Bitboard::from_bits(cells).cells() {
                matrix[first + usize::from(cell.row()) * step + usize::from(cell.column())] = label;
            }
        }
    }
}
