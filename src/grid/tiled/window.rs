//! Two by two tiles in one vector, for a search by [leaps](super::leap).
//!
//! A window is loaded and stored as four tiles, and moved as sixteen rows of sixteen cells.
//! Everything here must inline into its caller to be compiled for the caller's instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u64x2, u64x4};

/// A window's middle, in each of its tiles.
pub(in crate::grid) const MIDDLE: [u64; 4] =
    [0xf0f0_f0f0 << 32, 0x0f0f_0f0f << 32, 0xf0f0_f0f0, 0x0f0f_0f0f];

/// These cells and their neighbours.
#[inline(always)]
pub(in crate::grid) fn spread<S: Simd, const DIAGONALS: bool>(rows: u16x16<S>) -> u16x16<S> {
    let wide = rows << 1 | rows | rows >> 1;
    let from = if DIAGONALS { wide } else { rows };
    from.shift_elements_left::<1>(0) | wide | from.shift_elements_right::<1>(0)
}

/// Which of nine parts of a window have cells. Each part is in the middle of a different window.
///
/// The left margin, the middle and the right margin get four bits each: the top margin, the
/// middle, an unused bit, and the bottom margin.
#[inline(always)]
pub(in crate::grid) fn parts<S: Simd>(rows: u16x16<S>) -> u16 {
    #[inline(always)]
    fn empty_bands<S: Simd>(rows: u16x16<S>) -> u64 {
        rows.bitcast::<u64x4<S>>().simd_eq(0).to_bitmask()
    }
    let (left, right) = (empty_bands(rows & 0x000f), empty_bands(rows & 0xf000));
    let bands = !(left | empty_bands(rows & 0x0ff0) << 4 | right << 8);
    (bands & 0xbbb | (bands & 0x444) >> 1) as u16
}

#[inline(always)]
pub(in crate::grid) fn any<S: Simd>(cells: u64x4<S>) -> bool {
    cells.simd_eq(0).any_false()
}

#[inline(always)]
pub(in crate::grid) fn load<S: Simd>(
    simd: S,
    tiles: &[u64],
    window: usize,
    stride: usize,
) -> u64x4<S> {
    let upper = u64x2::from_slice(simd, &tiles[window..window + 2]);
    upper.combine(u64x2::from_slice(simd, &tiles[window + stride..window + stride + 2]))
}

#[inline(always)]
pub(in crate::grid) fn store<S: Simd>(
    tiles: &mut [u64],
    window: usize,
    stride: usize,
    cells: u64x4<S>,
) {
    let (upper, lower) = cells.split();
    upper.store_slice(&mut tiles[window..window + 2]);
    lower.store_slice(&mut tiles[window + stride..window + stride + 2]);
}

/// A tile's rows are its bytes, so riffling two tiles gives rows of 16 cells.
#[inline(always)]
pub(in crate::grid) fn to_rows<S: Simd>(tiles: u64x4<S>) -> u16x16<S> {
    shuffle(tiles.bitcast(), [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]).bitcast()
}

#[inline(always)]
pub(in crate::grid) fn to_tiles<S: Simd>(rows: u16x16<S>) -> u64x4<S> {
    shuffle(rows.bitcast(), [0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]).bitcast()
}

#[inline(always)]
fn shuffle<S: Simd>(bytes: u8x32<S>, order: [u8; 16]) -> u8x32<S> {
    bytes.swizzle_dyn_within_blocks(u8x32::from_slice(bytes.simd, [order; 2].as_flattened()))
}
