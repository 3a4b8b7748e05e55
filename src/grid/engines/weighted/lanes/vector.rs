//! One cell of each of many grids: the only part of the kernel that knows the type of a lane.

use std::ops::Add;
use std::slice;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, f64x8, u16x32};

use crate::grid::engines::weighted::total::Total;

/// A vector at rest, in a cache line of its own.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Line([u8; 64]);

/// A total that has a vector type.
pub(crate) trait Lane: Total + SimdElement {
    /// 64 bytes, whatever the CPU's own width: its parts hide each other's latency.
    type Vector<S: Simd>: SimdBase<S, Element = Self, ByteVector = fearless_simd::u8x64<S>>;
    const LANES: usize = size_of::<Line>() / size_of::<Self>();
    /// Weights that add up to less than this do not saturate, however they are rounded.
    const SAFE_SUM: f64;

    /// [`Total::plus`], in each lane.
    fn add_lanes<S: Simd>(totals: Self::Vector<S>, costs: Self::Vector<S>) -> Self::Vector<S>;
    /// A small whole number, as an integer.
    fn to_mask(self) -> u32;

    #[inline(always)]
    fn load<S: Simd>(simd: S, line: &Line) -> Self::Vector<S> {
        Self::Vector::from_slice(simd, bytemuck::cast_slice(slice::from_ref(line)))
    }

    #[inline(always)]
    fn store<S: Simd>(vector: Self::Vector<S>, line: &mut Line) {
        vector.store_slice(bytemuck::cast_slice_mut(slice::from_mut(line)));
    }

    #[inline(always)]
    fn repeat<S: Simd>(self, simd: S) -> Self::Vector<S> {
        Self::Vector::splat(simd, self)
    }
}

macro_rules! lanes {
    ($($lane:ident in $vector:ident, $add:path, $safe_sum:expr;)*) => {$(
        impl Lane for $lane {
            type Vector<S: Simd> = $vector<S>;
            const SAFE_SUM: f64 = $safe_sum;

            #[inline(always)]
            fn add_lanes<S: Simd>(totals: $vector<S>, costs: $vector<S>) -> $vector<S> {
                $add(totals, costs)
            }

            #[inline(always)]
            fn to_mask(self) -> u32 {
                self as u32
            }
        }
    )*};
}

lanes! {
    u16 in u16x32, SimdInt::saturating_add, u16::MAX as f64;
    f32 in f32x16, Add::add, f32::MAX as f64 / 2.0;
    f64 in f64x8, Add::add, f64::MAX / 2.0;
}

/// Turns numbers that are stored a grid after another, `cells` apart, into a line for each cell.
///
/// Both are as long as a whole number of tiles. The lines past the last cell get junk.
#[inline(always)]
pub(super) fn to_lanes<S: Simd, N: Lane>(simd: S, grids: &[N], cells: usize, lines: &mut [Line]) {
    for (index, tile) in lines.chunks_exact_mut(N::LANES).enumerate() {
        for (lane, line) in tile.iter_mut().enumerate() {
            let numbers = &grids[lane * cells + index * N::LANES..][..N::LANES];
            N::store(N::Vector::from_slice(simd, numbers), line);
        }
        transpose::<S, N>(simd, tile);
    }
}

/// The reverse of [`to_lanes`]. It spoils `lines`.
#[inline(always)]
pub(super) fn to_grids<S: Simd, N: Lane>(
    simd: S,
    lines: &mut [Line],
    cells: usize,
    grids: &mut [N],
) {
    // The junk of the last tile runs into the next grid, so it is written first.
    for (index, tile) in lines.chunks_exact_mut(N::LANES).enumerate().rev() {
        transpose::<S, N>(simd, tile);
        for (lane, line) in tile.iter().enumerate() {
            N::load(simd, line)
                .store_slice(&mut grids[lane * cells + index * N::LANES..][..N::LANES]);
        }
    }
}

/// Transposes a square tile. A perfect shuffle rotates the bits of each number's index by one, so
/// log₂ `LANES` of them swap its line and its lane.
#[inline(always)]
fn transpose<S: Simd, N: Lane>(simd: S, tile: &mut [Line]) {
    let tile = &mut tile[..N::LANES];
    // Each round pairs the lines that differ in one bit of their index, and works in place.
    for round in (0..N::LANES.ilog2()).rev() {
        let apart = 1 << round;
        for pair in 0..N::LANES / 2 {
            let first = pair / apart * 2 * apart + pair % apart;
            let (low, high) =
                N::load(simd, &tile[first]).interleave(N::load(simd, &tile[first + apart]));
            N::store(low, &mut tile[first]);
            N::store(high, &mut tile[first + apart]);
        }
    }
}
