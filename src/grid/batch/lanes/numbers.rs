//! A number for each cell, kept as bit planes: plane `b` holds bit `b` of every number.
//!
//! A cell's distance is how many levels went by before it was reached. Counting that in binary
//! would carry through many planes at each level. In Gray code, counting to `n` flips just bit
//! `n.trailing_zeros()`, so a level is one XOR into one plane. The code is undone once, at the end.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};

use super::row::{Row, vectorized};
use crate::grid::Size;

/// Cells in a vector: as many as it has bits.
const CELLS: usize = 512;

pub(super) struct Numbers<R> {
    size: Size,
    /// The planes, lowest bit first, each with a vector for each row.
    planes: Vec<R>,
    count: u32,
    /// For each row, eight bits of each cell's number.
    bytes: Vec<[u8; CELLS]>,
}

impl<R: Row> Numbers<R> {
    pub fn new(size: Size) -> Self {
        Self { size, planes: Vec::new(), count: 0, bytes: Vec::new() }
    }

    /// Makes every number 0.
    pub fn clear(&mut self) {
        self.planes.clear();
        self.count = 0;
    }

    /// One plane. `none` is an empty row.
    #[inline(always)]
    pub fn plane(&mut self, bit: usize, none: R) -> &mut [R] {
        let rows = self.size.rows();
        if self.planes.len() < (bit + 1) * rows {
            self.planes.resize((bit + 1) * rows, none);
        }
        &mut self.planes[bit * rows..][..rows]
    }

    /// Adds one to the cells that are not in `reached`, which must only ever grow.
    #[inline(always)]
    pub fn count_unreached(&mut self, reached: &[R]) {
        let none = reached[0].none();
        if self.count == 0 {
            // Every cell starts at one, which leaves zero for those that are never reached.
            self.plane(0, none).fill(!none);
            self.count = 1;
        }
        self.count += 1;
        let plane = self.plane(self.count.trailing_zeros() as usize, none);
        for (bits, &reached) in plane.iter_mut().zip(reached) {
            *bits = *bits ^ !reached;
        }
    }

    /// Turns the counts into binary, and those of the cells that are not in `reached` into 0.
    #[inline(always)]
    pub fn finish_counting(&mut self, reached: &[R]) {
        let rows = self.size.rows();
        for (row, &reached) in reached[..rows].iter().enumerate() {
            let mut bit = reached.none();
            for gray in self.planes.iter_mut().skip(row).step_by(rows).rev() {
                bit = bit ^ *gray;
                *gray = bit & reached;
            }
        }
    }

    /// Writes each number plus `offset`, a grid after another, for as many lanes as `out` holds.
    pub fn write(&mut self, simd: R::Simd, offset: i32, out: &mut [i32]) {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        self.bytes.resize(rows, [0; CELLS]);
        if self.planes.is_empty() {
            out.fill(offset);
        }
        vectorized!(simd, {
            for (planes, shift) in self.planes.chunks(8 * rows).zip((0..32).step_by(8)) {
                for (row, bytes) in self.bytes.iter_mut().enumerate() {
                    let mut eight = [u8x64::splat(simd, 0); 8];
                    for (vector, plane) in eight.iter_mut().zip(planes[row..].iter().step_by(rows))
                    {
                        *vector = plane.bytes();
                    }
                    for (vector, bytes) in
                        transpose(eight).iter().zip(bytes.as_chunks_mut::<64>().0)
                    {
                        vector.store_slice(bytes);
                    }
                }
                for lane in 0..(out.len() / (rows * columns)).min(R::LANES) {
                    for (row, bytes) in self.bytes.iter().enumerate() {
                        let bytes = &bytes[lane * R::WIDTH..][..R::WIDTH];
                        let out = &mut out[(lane * rows + row) * columns..];
                        if shift == 0 && out.len() >= R::WIDTH {
                            // A whole lane needs no loop. The next row overwrites what is too much.
                            for (out, bytes) in out[..R::WIDTH]
                                .as_chunks_mut()
                                .0
                                .iter_mut()
                                .zip(bytes.as_chunks::<8>().0)
                            {
                                *out = bytes.map(|byte| i32::from(byte) + offset);
                            }
                        } else {
                            for (out, &byte) in out[..columns].iter_mut().zip(bytes) {
                                let low = if shift == 0 { offset } else { *out };
                                *out = low.wrapping_add(i32::from(byte) << shift);
                            }
                        }
                    }
                }
            }
        });
    }
}

/// From eight planes of 512 cells to a byte for each cell, with its bit of plane `b` in bit `b`.
#[inline(always)]
fn transpose<S: Simd>(mut vectors: [u8x64<S>; 8]) -> [u8x64<S>; 8] {
    // Delta swaps transpose each 8x8 matrix of bits, so that vector `i` has every eighth cell.
    for (distance, mask) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
        for pair in 0..4 {
            let low = pair / distance * 2 * distance + pair % distance;
            let (a, b): (u16x32<S>, u16x32<S>) =
                (vectors[low].bitcast(), vectors[low + distance].bitcast());
            let swapped = (a >> distance as u32 ^ b) & (mask * 0x0101);
            vectors[low] = (a ^ swapped << distance as u32).bitcast();
            vectors[low + distance] = (swapped ^ b).bitcast();
        }
    }
    // Three perfect shuffles put the cells in order.
    for _ in 0..3 {
        let before = vectors;
        for pair in 0..4 {
            (vectors[2 * pair], vectors[2 * pair + 1]) = before[pair].interleave(before[pair + 4]);
        }
    }
    vectors
}
