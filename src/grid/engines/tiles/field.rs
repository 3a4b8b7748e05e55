//! A number for each cell, written a tile at a time.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use super::distances::{Distances, Order};
use crate::grid::SizeError;
use crate::grid::memory::{with_capacity, zeroed};
use crate::grid::model::tiling::{TileId, Tiling};

/// [`Distances`] that are written again and again.
///
/// They seldom fit in a core's cache, so nothing is cleared in advance. A search's first write to a
/// tile replaces it whole, and afterwards only the tiles that it never came to are cleared.
#[derive(Clone)]
pub struct Field {
    pub distances: Distances,
    /// The tiles that this search has written, and those of the search before.
    written: Vec<TileId>,
    stale: Vec<TileId>,
    is_written: Vec<bool>,
}

impl Field {
    pub fn new(tiling: Tiling) -> Result<Self, SizeError> {
        Ok(Self {
            distances: Distances::new(tiling)?,
            written: with_capacity(tiling.len())?,
            stale: with_capacity(tiling.len())?,
            is_written: zeroed(tiling.len())?,
        })
    }

    /// Replaces all distances with those that `search` writes, each at most once.
    pub fn rewrite<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        mem::swap(&mut self.written, &mut self.stale);
        self.stale.iter().for_each(|&tile| self.is_written[tile as usize] = false);
        let outcome = search(self);
        while let Some(tile) = self.stale.pop() {
            if !self.is_written[tile as usize] {
                self.merge(tile, &[0; 64], |_, new| new);
            }
        }
        outcome
    }

    /// Gives some `cells` of a tile one `distance`.
    #[inline(always)]
    pub fn paint(&mut self, tile: TileId, mut cells: u64, distance: u32) {
        if self.is_first_write(tile) {
            self.merge(tile, &[0; 64], |_, new| new);
        }
        let (first, step) = place(self.distances.tiling, self.distances.order, tile);
        while cells != 0 {
            let bit = cells.trailing_zeros() as usize;
            self.distances.counts[first + bit / 8 * step + bit % 8] = distance + 1;
            cells &= cells - 1;
        }
    }

    /// Gives each cell of a tile one less than its count, unless that is 0.
    #[inline(always)]
    pub fn add_tile(&mut self, tile: TileId, counts: &[u32; 64]) {
        if self.is_first_write(tile) {
            self.merge(tile, counts, |_, new| new);
        } else {
            self.merge(tile, counts, |old, new| old | new);
        }
    }

    #[inline(always)]
    fn is_first_write(&mut self, tile: TileId) -> bool {
        let is_first = !self.is_written[tile as usize];
        if is_first {
            self.is_written[tile as usize] = true;
            self.written.push(tile);
        }
        is_first
    }

    #[inline(always)]
    fn merge(&mut self, tile: TileId, new: &[u32; 64], merged: impl Fn(u32, u32) -> u32) {
        let Distances { tiling, order, ref mut counts } = self.distances;
        let (first, step) = place(tiling, order, tile);
        if order == Order::TileMajor {
            for (count, &new) in counts[first..][..64].iter_mut().zip(new) {
                *count = merged(*count, new);
            }
            return;
        }
        let width = 8.min(step - tiling.corner(tile).column);
        for (row, new) in counts[first..].chunks_mut(step).zip(new.as_chunks::<8>().0) {
            row[..width].iter_mut().zip(new).for_each(|(count, &new)| *count = merged(*count, new));
        }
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
