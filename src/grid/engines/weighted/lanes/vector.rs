//! One cell of each of many grids: the only part of the kernel that knows the type of a lane.

use std::ops::Add;
use std::slice;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, f64x8, u16x32};

use crate::grid::engines::transpose;
use crate::grid::engines::weighted::total::Total;

/// A vector at rest, in a cache line of its own.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Line([u8; 64]);

impl Line {
    #[inline(always)]
    fn numbers<N: Pod>(&self) -> &[N] {
        bytemuck::cast_slice(slice::from_ref(self))
    }

    #[inline(always)]
    fn numbers_mut<N: Pod>(&mut self) -> &mut [N] {
        bytemuck::cast_slice_mut(slice::from_mut(self))
    }
}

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
        Self::Vector::from_slice(simd, line.numbers())
    }

    #[inline(always)]
    fn store<S: Simd>(vector: Self::Vector<S>, line: &mut Line) {
        vector.store_slice(line.numbers_mut());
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

/// The 16 bytes of a vector that are transposed at once.
type Block<S, N> = <<N as Lane>::Vector<S> as SimdBase<S>>::Block;

/// Turns numbers that are stored a grid after another into a line for each of their `cells`. Both need
/// room for a line's worth of cells more, which get junk.
#[inline(always)]
pub(super) fn to_lines<S: Simd, N: Lane>(simd: S, grids: &[N], cells: usize, lines: &mut [Line]) {
    let lines = &mut lines[..cells.next_multiple_of(Block::<S, N>::LEN)];
    transpose::to_lines::<S, Block<S, N>, _>(simd, (grids, cells), lines, Line::numbers_mut);
}

/// The reverse of [`to_lines`].
#[inline(always)]
pub(super) fn to_grids<S: Simd, N: Lane>(simd: S, lines: &[Line], cells: usize, grids: &mut [N]) {
    let lines = &lines[..cells.next_multiple_of(Block::<S, N>::LEN)];
    transpose::to_grids::<S, Block<S, N>, _>(simd, lines, Line::numbers, (grids, cells));
}
