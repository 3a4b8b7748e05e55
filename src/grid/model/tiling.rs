//! How a grid is cut into 8x8 bitboards.
//!
//! A search frontier is a thin line. Stored as rows of 64 cells, a frontier that runs down the grid
//! would hold one cell a word. A square tile holds up to eight, whichever way the frontier runs.

use super::{Point, Size};

pub const TOP: u64 = 0xff;
pub const LEFT: u64 = 0x0101_0101_0101_0101;
pub const RIGHT: u64 = LEFT << 7;

/// A tile's place in a [`Tiling`].
pub type TileId = u32;

/// Tiles in reading order, framed by empty ones, so that a short move needs no test for the edge.
///
/// One column of frame serves both sides: it ends one row of tiles and so precedes the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiling {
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

    /// How many tiles a frontier has room for from the start: all, on a grid up to 2,000 a side.
    pub fn frontier_capacity(self) -> usize {
        self.len().min(1 << 16)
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
