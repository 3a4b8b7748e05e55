//! The caller's grids and points into planes.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::row::{Row, vectorized};
use crate::base::Prefetch;
use crate::grid::grids::Encoding;
use crate::grid::{Ends, Grids, Size};

/// Bytes that are read to make one word.
const READ: usize = 64;
/// How far ahead of its reading the packer prefetches. It catches what the last search left.
const AHEAD: usize = 4096;

/// Fills planes, each of which has a vector for each row.
pub(super) struct Packer<R: Row> {
    simd: R::Simd,
    size: Size,
    /// A copy of grids that are too near the end of their slice to read whole vectors from.
    padded: Vec<u8>,
    /// The first word of every lane's grid, then the second, and so on.
    words: Vec<u64>,
}

impl<R: Row> Packer<R> {
    const ROWS_PER_WORD: usize = 64 / R::WIDTH;

    pub fn new(simd: R::Simd, size: Size) -> Self {
        let words = vec![0; size.rows().div_ceil(Self::ROWS_PER_WORD) * R::LANES];
        Self { simd, size, padded: Vec::new(), words }
    }

    /// Every cell of a row, in every lane.
    #[inline(always)]
    pub fn full_row(&self) -> R {
        R::repeat(self.simd, u64::MAX >> (64 - self.size.columns()))
    }

    /// Puts the cells that are not set in `lanes` grids, from number `first` on, in the first lanes
    /// of `plane`, and empties the others. A lone grid goes in each.
    ///
    /// One compare and movemask makes a word of 64 cells, which has several rows of a narrow grid.
    /// With such a word from each grid, each of those rows is a shift away.
    pub fn unset_cells(&mut self, grids: Grids<'_>, first: usize, lanes: usize, plane: &mut [R]) {
        vectorized!(self.simd, {
            let (simd, full, len) = (self.simd, self.full_row(), grids.grid_bytes());
            let step = if grids.data.len() == len { 0 } else { len };
            let (mut bytes, span) = (&grids.data[first * step..], (lanes - 1) * step + len);
            if bytes.len() < span + READ {
                self.padded.clear();
                self.padded.extend(&bytes[..span]);
                self.padded.resize(span + READ, 0);
                bytes = &self.padded;
            }
            let row_bytes = grids.row_bytes();
            let row_bits = row_bytes * if grids.encoding == Encoding::Bits { 8 } else { 1 };
            let (stride, groups) = (Self::ROWS_PER_WORD * row_bytes, self.words.len() / R::LANES);
            // Each grid is read from start to end, as the hardware prefetcher expects.
            for lane in 0..lanes {
                let bytes = &bytes[lane * step..][..len + READ];
                let words = self.words.chunks_exact_mut(R::LANES).zip(0..groups);
                match grids.encoding {
                    Encoding::Bytes => {
                        for (words, group) in words {
                            simd.prefetch_to_l2(
                                bytes.as_ptr().wrapping_add(group * stride + AHEAD),
                            );
                            let cells = u8x64::from_slice(simd, &bytes[group * stride..][..READ]);
                            words[lane] = cells.simd_eq(0).to_bitmask();
                        }
                    }
                    Encoding::Bits => {
                        for (words, group) in words {
                            let bits = bytes[group * stride..].first_chunk().expect("it is padded");
                            words[lane] = !u64::from_le_bytes(*bits);
                        }
                    }
                }
            }
            let groups = self.words.chunks_exact_mut(R::LANES);
            for (words, rows) in groups.zip(plane.chunks_mut(Self::ROWS_PER_WORD)) {
                words[lanes..].fill(0);
                for (index, row) in rows.iter_mut().enumerate() {
                    *row = R::from_words(simd, words, (index * row_bits) as u32) & full;
                }
            }
        });
    }

    /// Puts the ends of `lanes` grids in `plane`, and returns the rows outside which there are none.
    /// The other lanes may hold anything.
    pub fn ends(&mut self, ends: Ends<'_>, lanes: usize, plane: &mut [R]) -> Range<usize> {
        vectorized!(self.simd, {
            let (Ends::Same(points) | Ends::Each(points)) = ends else {
                let Ends::Sets(sets) = ends else { unreachable!() };
                self.unset_cells(sets, 0, lanes, plane);
                for row in &mut *plane {
                    *row = *row ^ self.full_row();
                }
                return 0..plane.len();
            };
            plane.fill(R::repeat(self.simd, 0));
            let (mut top, mut bottom) = (plane.len(), 0);
            for (lane, point) in
                points.iter().enumerate().filter(|(_, at)| self.size.contains(**at))
            {
                let (row, cell) = (&mut plane[point.row], 1 << point.column);
                match ends {
                    Ends::Each(_) => row.set_lane(lane, cell),
                    _ => *row = *row | R::repeat(self.simd, cell),
                }
                (top, bottom) = (top.min(point.row), bottom.max(point.row + 1));
            }
            top.min(bottom)..bottom
        })
    }
}
