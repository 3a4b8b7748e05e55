//! What one move does to a whole tile.
//!
//! A move shifts all 64 cells at once. Those that go over an edge come back in on the other side,
//! which is just where they belong in the next tile. So a move is a rotation of the word, cut into
//! at most four pieces by masks. Here is "one down, two right" on a 4x4 tile:
//!
//! ```text
//!  a b c d      . . . . | . . . .
//!  e f g h      . . a b | c d . .       this tile | the tile to its right
//!  i j k l      . . e f | g h . .
//!  m n o p      . . i j | k l . .
//!               --------+--------
//!               . . m n | o p . .       the two tiles below
//! ```
//!
//! A move longer than a tile differs only in which four tiles get the pieces. [`AnyMoves`] works
//! the pieces out when a search is built; [`Four`] and [`Eight`] have them written down.

use std::collections::BTreeMap;

use super::tile::{LEFT, RIGHT, TOP, TileId, Tiling};
use crate::grid::Moves;

/// The most pieces that land at once.
pub(in crate::grid) const MOST_PIECES: usize = 4;

/// Where moves land.
pub(in crate::grid) trait Ground {
    /// Takes some cells for each of a few different tiles.
    fn land<const N: usize>(&mut self, pieces: [(TileId, u64); N]);
}

/// A move set, as it acts on tiles.
pub(in crate::grid) trait Stencil {
    /// Whether any cell of a tile with no walls can reach all the others without leaving it.
    const FILLS_OPEN_TILE: bool;

    /// The cells of a tile that are one move from `cells`. It may include `cells` themselves.
    fn within(&self, cells: u64) -> u64;

    /// Lands the cells of other tiles that are one move from `cells`.
    fn beyond(&self, tile: TileId, cells: u64, ground: &mut impl Ground);
}

#[inline(always)]
const fn sideways(cells: u64) -> u64 {
    (cells & !RIGHT) << 1 | (cells & !LEFT) >> 1
}

#[inline(always)]
const fn upright(cells: u64) -> u64 {
    cells << 8 | cells >> 8
}

/// Up, down, left and right.
#[derive(Clone, Copy, Debug)]
pub(in crate::grid) struct Four {
    stride: TileId,
}

impl Stencil for Four {
    const FILLS_OPEN_TILE: bool = true;

    #[inline(always)]
    fn within(&self, cells: u64) -> u64 {
        sideways(cells) | upright(cells)
    }

    #[inline(always)]
    fn beyond(&self, tile: TileId, cells: u64, ground: &mut impl Ground) {
        ground.land([
            (tile - self.stride, cells << 56),
            (tile - 1, (cells & LEFT) << 7),
            (tile + 1, (cells & RIGHT) >> 7),
            (tile + self.stride, cells >> 56),
        ]);
    }
}

/// The king's moves.
#[derive(Clone, Copy, Debug)]
pub(in crate::grid) struct Eight {
    stride: TileId,
}

impl Stencil for Eight {
    const FILLS_OPEN_TILE: bool = true;

    #[inline(always)]
    fn within(&self, cells: u64) -> u64 {
        let wide = cells | sideways(cells);
        wide | upright(wide)
    }

    #[inline(always)]
    fn beyond(&self, tile: TileId, cells: u64, ground: &mut impl Ground) {
        let (above, below) = (tile - self.stride, tile + self.stride);
        let (wide, tall) = (cells | sideways(cells), cells | upright(cells));
        ground.land([
            (above, wide << 56),
            (tile - 1, (tall & LEFT) << 7),
            (tile + 1, (tall & RIGHT) >> 7),
            (below, wide >> 56),
        ]);
        if cells & (LEFT | RIGHT) & (TOP | TOP << 56) != 0 {
            ground.land([
                (above - 1, cells << 63),
                (above + 1, (cells & RIGHT) >> 7 << 56),
                (below - 1, (cells & LEFT) << 7 >> 56),
                (below + 1, cells >> 63),
            ]);
        }
    }
}

/// The part of one move that lands in one tile.
#[derive(Clone, Copy, Debug)]
struct Piece {
    rotation: u32,
    landing: u64,
}

#[inline(always)]
fn apply(pieces: &[Piece], cells: u64) -> u64 {
    pieces.iter().fold(0, |all, piece| all | cells.rotate_left(piece.rotation) & piece.landing)
}

/// Any list of vectors.
#[derive(Clone, Debug)]
pub(in crate::grid) struct AnyMoves {
    tiling: Tiling,
    within: Vec<Piece>,
    /// Pieces by where they land, as a move in cells between the corners of two tiles.
    beyond: Vec<((i32, i32), Vec<Piece>)>,
}

impl AnyMoves {
    fn new(tiling: Tiling, moves: &Moves) -> Self {
        let mut pieces = BTreeMap::<_, Vec<_>>::new();
        for &(down, right) in moves.vectors() {
            let (rows, columns) = (down.rem_euclid(8), right.rem_euclid(8));
            let lower = u64::MAX << (8 * rows);
            let righter = LEFT * (TOP << columns & TOP);
            for (over_bottom, row_mask) in [(0, lower), (8, !lower)] {
                for (over_side, column_mask) in [(0, righter), (8, !righter)] {
                    let rotation = (8 * rows + columns - over_side).rem_euclid(64) as u32;
                    let landing = row_mask & column_mask;
                    if landing != 0 {
                        let to = (down - rows + over_bottom, right - columns + over_side);
                        pieces.entry(to).or_default().push(Piece { rotation, landing });
                    }
                }
            }
        }
        let within = pieces.remove(&(0, 0)).unwrap_or_default();
        Self { tiling, within, beyond: pieces.into_iter().collect() }
    }
}

impl Stencil for AnyMoves {
    const FILLS_OPEN_TILE: bool = false;

    #[inline(always)]
    fn within(&self, cells: u64) -> u64 {
        apply(&self.within, cells)
    }

    #[inline(always)]
    fn beyond(&self, tile: TileId, cells: u64, ground: &mut impl Ground) {
        let corner = self.tiling.corner(tile);
        for (to, pieces) in &self.beyond {
            // A point off the grid is located in the frame, where nothing can land.
            let (target, _) = self.tiling.locate(corner.plus(*to));
            ground.land([(target as TileId, apply(pieces, cells))]);
        }
    }
}

/// The fastest stencil for a move set.
#[derive(Clone, Debug)]
pub(in crate::grid) enum Chosen {
    Four(Four),
    Eight(Eight),
    Any(AnyMoves),
}

impl Chosen {
    pub fn new(tiling: Tiling, moves: &Moves) -> Self {
        // Neither order nor staying changes what can be reached, or how soon.
        let set = |moves: &Moves| {
            let mut vectors =
                moves.within(tiling.size.rows(), tiling.size.columns()).vectors().to_vec();
            vectors.retain(|&vector| vector != (0, 0));
            vectors.sort_unstable();
            vectors
        };
        let stride = tiling.stride() as TileId;
        match set(moves) {
            vectors if vectors == set(&Moves::four()) => Self::Four(Four { stride }),
            vectors if vectors == set(&Moves::eight()) => Self::Eight(Eight { stride }),
            vectors => Self::Any(AnyMoves::new(tiling, &Moves::new(vectors))),
        }
    }
}
