//! Numbers for each cell: from a grid after another to a *line* for each cell, which has that cell of
//! every grid, and back.
//!
//! The work is done in square *tiles* whose rows are a vector `V` of 16 bytes. Shuffles within 16 bytes
//! are the cheap ones, and a tile fits in the registers.

use fearless_simd::prelude::*;

/// The side of a tile of bytes, which is the largest.
const MAX_SIDE: usize = 16;
/// The tiles across a line of 64 bytes. As many go down, so that each cache line is used up at once.
const TILES: usize = 4;

/// Fills `lines` from `grids`, which are `stride` numbers apart. `numbers` are those of one line.
///
/// The lines must make whole tiles. Those past the last cell get junk.
#[inline(always)]
pub(super) fn to_lines<S: Simd, V: SimdBase<S>, Line>(
    simd: S,
    (grids, stride): (&[V::Element], usize),
    lines: &mut [Line],
    numbers: impl Fn(&mut Line) -> &mut [V::Element],
) {
    for (band, lines) in lines.chunks_mut(TILES * V::LEN).enumerate() {
        for first_lane in (0..TILES).map(|tile| tile * V::LEN) {
            for (tile, lines) in lines.chunks_exact_mut(V::LEN).enumerate() {
                let grids = &grids[first_lane * stride + (band * TILES + tile) * V::LEN..];
                let cells = transposed::<S, V>(simd, |lane| &grids[lane * stride..]);
                for cell in 0..V::LEN {
                    cells[cell].store_slice(&mut numbers(&mut lines[cell])[first_lane..][..V::LEN]);
                }
            }
        }
    }
}

/// The reverse of [`to_lines`]. The junk of the last grid needs room after it.
#[inline(always)]
pub(super) fn to_grids<S: Simd, V: SimdBase<S>, Line>(
    simd: S,
    lines: &[Line],
    numbers: impl Fn(&Line) -> &[V::Element],
    (grids, stride): (&mut [V::Element], usize),
) {
    // The junk of the last tile runs into the next grid, so it is written first.
    for (band, lines) in lines.chunks(TILES * V::LEN).enumerate().rev() {
        for first_lane in (0..TILES).map(|tile| tile * V::LEN) {
            for (tile, lines) in lines.chunks_exact(V::LEN).enumerate().rev() {
                let grids = &mut grids[first_lane * stride + (band * TILES + tile) * V::LEN..];
                let lanes = transposed::<S, V>(simd, |cell| &numbers(&lines[cell])[first_lane..]);
                for lane in 0..V::LEN {
                    lanes[lane].store_slice(&mut grids[lane * stride..][..V::LEN]);
                }
            }
        }
    }
}

/// The columns of the tile whose rows begin at `row(0)`, `row(1)` and so on; then junk.
///
/// A perfect shuffle rotates the bits of each number's index by one, so log₂ `LEN` of them swap its row
/// and its column.
#[inline(always)]
fn transposed<'a, S: Simd, V: SimdBase<S>>(
    simd: S,
    row: impl Fn(usize) -> &'a [V::Element],
) -> [V; MAX_SIDE] {
    let mut tile = [V::from_slice(simd, &row(0)[..V::LEN]); MAX_SIDE];
    for (index, vector) in tile[..V::LEN].iter_mut().enumerate() {
        *vector = V::from_slice(simd, &row(index)[..V::LEN]);
    }
    for _ in 0..V::LEN.ilog2() {
        let before = tile;
        for pair in 0..V::LEN / 2 {
            (tile[2 * pair], tile[2 * pair + 1]) =
                before[pair].interleave(before[pair + V::LEN / 2]);
        }
    }
    tile
}
