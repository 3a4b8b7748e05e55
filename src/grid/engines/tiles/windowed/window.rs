//! Two by two tiles in one vector, for a [windowed search](super).
//!
//! A window is loaded and stored as four tiles, and moved as sixteen rows of sixteen cells.
//! Everything here must inline into its caller to be compiled for the caller's instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u64x2, u64x4};

use crate::grid::model::tiling::TileId;

/// Cells from a window's edge to its core.
pub const HALO: usize = 4;

/// The columns of the left halo, the core and the right halo, in a row of a window.
const LEFT_HALO: u16 = (1 << HALO) - 1;
const RIGHT_HALO: u16 = LEFT_HALO.reverse_bits();
const CORE_COLUMNS: u16 = !(LEFT_HALO | RIGHT_HALO);

const TOP_LEFT_QUARTER: u64 = 0x0f0f_0f0f;
/// A window's core: in each of its tiles, in reading order, the quarter that faces the others.
pub const CORE: [u64; 4] = [
    TOP_LEFT_QUARTER << (8 * HALO + HALO),
    TOP_LEFT_QUARTER << (8 * HALO),
    TOP_LEFT_QUARTER << HALO,
    TOP_LEFT_QUARTER,
];

/// The move sets that a window can make.
#[derive(Clone, Copy, Debug)]
pub enum Neighbours {
    Four,
    Eight,
    EightIfOneFree,
    EightIfBothFree,
}

impl Neighbours {
    pub fn cut_corners(self) -> bool {
        matches!(self, Self::Eight | Self::EightIfOneFree)
    }

    /// These `cells`, which must be free, and all that are one move away, walls included.
    #[inline(always)]
    pub fn spread<S: Simd>(self, cells: u16x16<S>, free: u16x16<S>) -> u16x16<S> {
        match self {
            Self::Four => widen(cells) | up(cells) | down(cells),
            Self::Eight => heighten(widen(cells)),
            // By way of a free cell in the same row, or of one in the same column.
            Self::EightIfOneFree => heighten(widen(cells) & free) | widen(heighten(cells) & free),
            // Within any free square of two by two, which is marked at its top left.
            Self::EightIfBothFree => {
                let (free_pairs, pairs) = (free & free >> 1, cells | cells >> 1);
                let squares = free_pairs & up(free_pairs) & (pairs | up(pairs));
                let tops = squares | squares << 1;
                widen(cells) | up(cells) | down(cells | tops) | tops
            }
        }
    }
}

#[inline(always)]
fn up<S: Simd>(rows: u16x16<S>) -> u16x16<S> {
    rows.shift_elements_left::<1>(0)
}

#[inline(always)]
fn down<S: Simd>(rows: u16x16<S>) -> u16x16<S> {
    rows.shift_elements_right::<1>(0)
}

#[inline(always)]
fn widen<S: Simd>(rows: u16x16<S>) -> u16x16<S> {
    rows << 1 | rows | rows >> 1
}

#[inline(always)]
fn heighten<S: Simd>(rows: u16x16<S>) -> u16x16<S> {
    up(rows) | rows | down(rows)
}

/// Which of a window's nine parts have cells. Each part is in the core of a different window.
///
/// A 64-bit lane is a band of four rows, so one comparison tests four bands. The core has two, and
/// the lower one's bit is folded into the upper one's. The bits are:
///
/// ```text
///              left halo   core   right halo
///  top halo        0         4        8
///  core            1         5        9
///  bottom halo     3         7       11
/// ```
#[inline(always)]
pub fn parts<S: Simd>(rows: u16x16<S>) -> u16 {
    const LOWER_CORE_BANDS: u64 = 0b0100_0100_0100;
    const ALL_BANDS: u64 = 0b1111_1111_1111;
    #[inline(always)]
    fn empty_bands<S: Simd>(rows: u16x16<S>) -> u64 {
        rows.bitcast::<u64x4<S>>().simd_eq(0).to_bitmask()
    }
    let (left, right) = (empty_bands(rows & LEFT_HALO), empty_bands(rows & RIGHT_HALO));
    let bands = ALL_BANDS ^ (left | empty_bands(rows & CORE_COLUMNS) << 4 | right << 8);
    (bands & !LOWER_CORE_BANDS | (bands & LOWER_CORE_BANDS) >> 1) as u16
}

/// For each bit of [`parts`], what to add to a window to name the one that has that part in its core.
#[inline(always)]
pub fn part_offsets(stride: usize) -> [TileId; 16] {
    std::array::from_fn(|bit| {
        let (down, right) = ([-1, 0, 0, 1][bit % 4], bit as isize / 4 - 1);
        (down * stride as isize + right) as TileId
    })
}

#[inline(always)]
pub fn any<S: Simd>(cells: u64x4<S>) -> bool {
    cells.simd_eq(0).any_false()
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, tiles: &[u64], window: usize, stride: usize) -> u64x4<S> {
    let tiles = &tiles[window..][..stride + 2];
    u64x2::from_slice(simd, &tiles[..2]).combine(u64x2::from_slice(simd, &tiles[stride..]))
}

/// The same as rows, for a window that may overlap one that has just been stored. A load cannot be
/// forwarded from a store that covers only half of it, so this reads each tile alone.
#[inline(always)]
pub fn load_rows<S: Simd>(simd: S, tiles: &[u64], window: usize, stride: usize) -> u16x16<S> {
    let tiles = &tiles[window..][..stride + 2];
    let left = u64x4::from_slice(simd, &[tiles[0], 0, tiles[stride], 0]).bitcast::<u8x32<S>>();
    let right = u64x4::from_slice(simd, &[tiles[1], 0, tiles[stride + 1], 0]).bitcast::<u8x32<S>>();
    let ((top_left, bottom_left), (top_right, bottom_right)) = (left.split(), right.split());
    top_left.zip_low(top_right).combine(bottom_left.zip_low(bottom_right)).bitcast()
}

#[inline(always)]
pub fn store<S: Simd>(tiles: &mut [u64], window: usize, stride: usize, cells: u64x4<S>) {
    let (upper, lower) = cells.split();
    let tiles = &mut tiles[window..][..stride + 2];
    upper.store_slice(&mut tiles[..2]);
    lower.store_slice(&mut tiles[stride..]);
}

/// A tile's rows are its bytes, so interleaving two tiles gives rows of 16 cells.
#[inline(always)]
pub fn to_rows<S: Simd>(tiles: u64x4<S>) -> u16x16<S> {
    shuffle(tiles.bitcast(), [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]).bitcast()
}

#[inline(always)]
pub fn to_tiles<S: Simd>(rows: u16x16<S>) -> u64x4<S> {
    shuffle(rows.bitcast(), [0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]).bitcast()
}

#[inline(always)]
fn shuffle<S: Simd>(bytes: u8x32<S>, order: [u8; 16]) -> u8x32<S> {
    bytes.swizzle_dyn_within_blocks(u8x32::from_slice(bytes.simd, [order; 2].as_flattened()))
}
