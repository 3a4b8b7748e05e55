//! A number for each cell, kept as bit planes: plane `b` holds bit `b` of every number.
//!
//! A cell's distance is how many passes went by before it was reached. Counting that in binary
//! would carry through many planes at each pass. In Gray code, counting to `n` flips just bit
//! `n.trailing_zeros()`, so a pass is one XOR into one plane. The code is undone once, at the end.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u8x16, u8x64, u16x32};

use super::prefetch::Stream;
use super::row::{Row, vectorized};
use crate::grid::Size;

/// Cells in a vector: as many as it has bits.
const CELLS: usize = 512;
/// Cells that are written at once.
const RUN: usize = 16;

pub(super) struct Numbers<R> {
    size: Size,
    /// The planes, lowest bit first, each with a vector for each row.
    planes: Vec<R>,
    count: u32,
    /// The same, but with a byte of each number in place of a bit.
    bytes: Vec<u8>,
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
        let planes = self.planes.len() / rows;
        for (row, &reached) in reached[..rows].iter().enumerate() {
            let mut bit = reached.none();
            for plane in (0..planes).rev() {
                let gray = &mut self.planes[plane * rows + row];
                bit = bit ^ *gray;
                *gray = bit & reached;
            }
        }
    }

    /// Writes a grid after another, for as many lanes as `out` holds. `decode` is given the numbers
    /// of some cells, and each one's row plus column, less the `origin` of their lane.
    #[inline(always)]
    pub fn write(
        &mut self,
        simd: R::Simd,
        stream: &mut Stream,
        out: &mut [i32],
        origin: impl Fn(usize) -> i32,
        decode: impl Fn(i32x16<R::Simd>, i32x16<R::Simd>) -> i32x16<R::Simd>,
    ) {
        let (rows, columns, width) = (self.size.rows(), self.size.columns(), R::WIDTH.max(RUN));
        let (digits, bytes) = (self.transpose(simd), self.bytes.as_slice());
        let first_row = i32x16::from_slice(simd, &array::from_fn::<_, RUN, _>(|at| at as i32));
        let mut prefetches = stream.keep_ahead_of(out, out.len() / columns * (width / RUN));
        let (mut at, mut last_rows) = (0, [0; 64]);
        for lane in 0..out.len() / (rows * columns) {
            let mut ranks = first_row - origin(lane);
            for row in 0..rows {
                let bytes = &bytes[row * CELLS + lane * R::WIDTH..];
                // A whole lane is written, and the next row overwrites what is too much.
                let has_room = at + width <= out.len();
                let cells =
                    if has_room { &mut out[at..at + width] } else { &mut last_rows[..width] };
                for (run, low) in bytes[..width].chunks_exact(RUN).enumerate() {
                    let (column, mut numbers) = (run * RUN, widen(simd, low));
                    for digit in 1..digits {
                        let high = &bytes[digit * rows * CELLS + column..];
                        numbers |= widen(simd, high) << (8 * digit as u32);
                    }
                    decode(numbers, ranks + column as i32).store_slice(&mut cells[column..][..RUN]);
                    prefetches.issue(simd);
                }
                if !has_room {
                    out[at..][..columns].copy_from_slice(&last_rows[..columns]);
                }
                (at, ranks) = (at + columns, ranks + 1);
            }
        }
    }

    /// Fills `bytes` from the planes, and returns how many a number has.
    fn transpose(&mut self, simd: R::Simd) -> usize {
        let rows = self.size.rows();
        let digits = self.planes.len().div_ceil(8 * rows).max(1);
        self.bytes.resize(digits * rows * CELLS + RUN, 0);
        vectorized!(simd, {
            let mut outputs = self.bytes.as_chunks_mut::<CELLS>().0.iter_mut();
            for digit in 0..digits {
                for (row, bytes) in (0..rows).zip(&mut outputs) {
                    let mut eight = [u8x64::splat(simd, 0); 8];
                    for (bit, vector) in eight.iter_mut().enumerate() {
                        if let Some(plane) = self.planes.get((8 * digit + bit) * rows + row) {
                            *vector = plane.bytes();
                        }
                    }
                    for (vector, bytes) in bits_to_bytes(eight).iter().zip(bytes.chunks_mut(64)) {
                        vector.store_slice(bytes);
                    }
                }
            }
            digits
        })
    }
}

/// The first [`RUN`] of `bytes`.
#[inline(always)]
fn widen<S: Simd>(simd: S, bytes: &[u8]) -> i32x16<S> {
    let (low, high) = u8x16::from_slice(simd, &bytes[..RUN]).widen();
    let (low, high) = low.combine(high).widen();
    low.combine(high).bitcast()
}

/// From eight planes of 512 cells to a byte for each cell, with its bit of plane `b` in bit `b`.
#[inline(always)]
fn bits_to_bytes<S: Simd>(mut vectors: [u8x64<S>; 8]) -> [u8x64<S>; 8] {
    // This transposes each 8x8 matrix of bits, so that vector `i` has every eighth cell.
    delta_swap::<S, 4>(&mut vectors, 0x0f0f);
    delta_swap::<S, 2>(&mut vectors, 0x3333);
    delta_swap::<S, 1>(&mut vectors, 0x5555);
    perfect_shuffle(perfect_shuffle(perfect_shuffle(vectors)))
}

#[inline(always)]
fn delta_swap<S: Simd, const DISTANCE: usize>(vectors: &mut [u8x64<S>; 8], mask: u16) {
    for pair in 0..4 {
        let low = pair / DISTANCE * 2 * DISTANCE + pair % DISTANCE;
        let (a, b): (u16x32<S>, u16x32<S>) =
            (vectors[low].bitcast(), vectors[low + DISTANCE].bitcast());
        let swapped = (a >> DISTANCE as u32 ^ b) & mask;
        vectors[low] = (a ^ swapped << DISTANCE as u32).bitcast();
        vectors[low + DISTANCE] = (swapped ^ b).bitcast();
    }
}

#[inline(always)]
fn perfect_shuffle<S: Simd>(v: [u8x64<S>; 8]) -> [u8x64<S>; 8] {
    let ((a, b), (c, d)) = (v[0].interleave(v[4]), v[1].interleave(v[5]));
    let ((e, f), (g, h)) = (v[2].interleave(v[6]), v[3].interleave(v[7]));
    [a, b, c, d, e, f, g, h]
}
