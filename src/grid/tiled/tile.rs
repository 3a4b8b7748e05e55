//! How a grid is cut into 8x8 bitboards.
//!
//! A search front is a thin line. Stored as rows of 64 cells, a front that runs down the grid
//! would hold one cell a word. A square tile holds up to eight, whichever way the front runs.

use std::ops::Range;

use crate::grid::{Point, Size};

pub(in crate::grid) const TOP: u64 = 0xff;
pub(in crate::grid) const LEFT: u64 = 0x0101_0101_0101_0101;
pub(in crate::grid) const RIGHT: u64 = LEFT << 7;

/// A tile's place in a [`Tiling`].
pub(in crate::grid) type TileId = u32;

/// Tiles in reading order, framed by empty ones, so that a short move needs no test for the edge.
///
/// One column of frame serves both sides: it ends one row of tiles and so precedes the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::grid) struct Tiling {
    pub size: Size,
}

impl Tiling {
    /// How far apart a tile and the one below it are.
    pub const fn stride(self) -> usize {
        self.size.columns().div_ceil(8) + 1
    }

    /// How many tiles there are, with the frame.
    pub const fn len(self) -> usize {
        (self.size.rows().div_ceil(8) + 2) * self.stride() + 1
    }

    /// The tile that holds `point`, and its bit there. A point off the grid has no bit.
    #[inline]
    pub const fn locate(self, point: Point) -> (usize, u64) {
        if !self.size.contains(point) {
            return (0, 0);
        }
        let tile = (point.row / 8 + 1) * self.stride() + point.column / 8 + 1;
        (tile, 1 << (point.row % 8 * 8 + point.column % 8))
    }

    /// Whether the set stored as `tiles` has `point`.
    #[inline]
    pub fn has(self, tiles: &[u64], point: Point) -> bool {
        let (tile, bit) = self.locate(point);
        tiles[tile] & bit != 0
    }

    /// The top-left cell of a tile that is not in the frame.
    #[inline]
    pub const fn corner(self, tile: TileId) -> Point {
        let stride = self.stride() as TileId;
        Point::new((tile / stride - 1) as usize * 8, (tile % stride - 1) as usize * 8)
    }

    /// Where the `cells` of a tile are on the grid.
    #[inline]
    pub fn points(self, tile: TileId, cells: u64) -> impl Iterator<Item = Point> + Clone {
        let corner = if cells == 0 { Point::default() } else { self.corner(tile) };
        let offsets = crate::Bitboard::from_bits(cells).cells();
        offsets.map(move |cell| corner.plus((cell.row().into(), cell.column().into())))
    }
}

/// The tiles that a search may have changed, so that a short search is also quick to undo.
#[derive(Clone, Debug, Default)]
pub(in crate::grid) struct Dirty(Range<usize>);

impl Dirty {
    pub fn range(&self) -> Range<usize> {
        self.0.clone()
    }

    pub fn take(&mut self) -> Range<usize> {
        std::mem::take(&mut self.0)
    }

    pub fn add(&mut self, tile: usize) {
        let first = if self.0.is_empty() { tile } else { self.0.start.min(tile) };
        self.0 = first..self.0.end.max(tile + 1);
    }

    /// Allows for `rounds` that each went at most `hop` places. A bound costs the search nothing.
    pub fn widen(&mut self, rounds: usize, hop: usize, tiling: Tiling) {
        let margin = rounds.saturating_mul(hop).min(tiling.len());
        self.0 = self.0.start.saturating_sub(margin)..tiling.len().min(self.0.end + margin);
    }
}

/// The first `len` items of a buffer that never shrinks.
#[inline(always)]
pub(in crate::grid) fn grow_to<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    #[cold]
    fn grow<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
        buffer.resize(len, T::default());
    }
    if buffer.len() < len {
        grow(buffer, len);
    }
    &mut buffer[..len]
}
