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
//!
//! Under a rule against cutting corners, a [`CornerRule`] first picks the cells that may make each
//! diagonal move.

use std::collections::HashMap;

use super::frontier::Discover;
use crate::grid::Diagonals;
use crate::grid::engines::plan;
use crate::grid::model::tiling::{LEFT, RIGHT, TOP, TileId, Tiling};

/// A move set, as it acts on tiles.
pub trait Stencil {
    /// Whether any cell of a tile with no walls can reach all the others without leaving it.
    const FILLS_OPEN_TILE: bool;

    /// Cells of a tile that are one move from `cells`. It may include `cells` themselves.
    fn within(&self, cells: u64) -> u64;

    /// Discovers the rest of what is one move from `cells`: in other tiles, or past a corner.
    fn beyond(&self, tile: TileId, cells: u64, frontier: &mut impl Discover);
}

#[inline(always)]
const fn sideways(cells: u64) -> u64 {
    (cells & !RIGHT) << 1 | (cells & !LEFT) >> 1
}

#[inline(always)]
const fn up_and_down(cells: u64) -> u64 {
    cells << 8 | cells >> 8
}

/// Up, down, left and right.
#[derive(Clone, Copy, Debug)]
pub struct Four {
    stride: TileId,
}

impl Stencil for Four {
    const FILLS_OPEN_TILE: bool = true;

    #[inline(always)]
    fn within(&self, cells: u64) -> u64 {
        sideways(cells) | up_and_down(cells)
    }

    #[inline(always)]
    fn beyond(&self, tile: TileId, cells: u64, frontier: &mut impl Discover) {
        frontier.discover([
            (tile - self.stride, cells << 56),
            (tile - 1, (cells & LEFT) << 7),
            (tile + 1, (cells & RIGHT) >> 7),
            (tile + self.stride, cells >> 56),
        ]);
    }
}

/// The king's moves.
#[derive(Clone, Copy, Debug)]
pub struct Eight {
    stride: TileId,
}

impl Stencil for Eight {
    const FILLS_OPEN_TILE: bool = true;

    #[inline(always)]
    fn within(&self, cells: u64) -> u64 {
        let wide = cells | sideways(cells);
        wide | up_and_down(wide)
    }

    #[inline(always)]
    fn beyond(&self, tile: TileId, cells: u64, frontier: &mut impl Discover) {
        let (above, below) = (tile - self.stride, tile + self.stride);
        let (wide, tall) = (cells | sideways(cells), cells | up_and_down(cells));
        frontier.discover([
            (above, wide << 56),
            (tile - 1, (tall & LEFT) << 7),
            (tile + 1, (tall & RIGHT) >> 7),
            (below, wide >> 56),
        ]);
        if cells & (LEFT | RIGHT) & (TOP | TOP << 56) != 0 {
            frontier.discover([
                (above - 1, cells << 63),
                (above + 1, (cells & RIGHT) >> 7 << 56),
                (below - 1, (cells & LEFT) << 7 >> 56),
                (below + 1, cells >> 63),
            ]);
        }
    }
}

/// The king's moves, under a rule against cutting corners.
#[derive(Clone, Copy, Debug)]
pub struct EightWithRule(CornerRule);

impl EightWithRule {
    /// Any diagonal step that is allowed can be made as two straight ones, so these reach the same.
    pub fn as_four(self) -> Four {
        Four { stride: self.0.stride }
    }
}

impl Stencil for EightWithRule {
    const FILLS_OPEN_TILE: bool = false;

    #[inline(always)]
    fn within(&self, _: u64) -> u64 {
        0
    }

    #[inline(always)]
    fn beyond(&self, tile: TileId, cells: u64, frontier: &mut impl Discover) {
        self.0.step(tile, cells, [cells; 4], frontier);
    }
}

/// Diagonal steps that depend on the two cells beside them.
#[derive(Clone, Copy, Debug)]
struct CornerRule {
    stride: TileId,
    /// All ones if one free cell will do, and zero if both must be free.
    one_will_do: u64,
}

impl CornerRule {
    const DIAGONALS: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

    /// Makes the four straight moves from `straight`, and each of the [`Self::DIAGONALS`] from those
    /// of its cells that the rule lets pass.
    #[inline(always)]
    fn step(self, tile: TileId, straight: u64, diagonal: [u64; 4], frontier: &mut impl Discover) {
        let (above, below) = (tile - self.stride, tile + self.stride);
        // The cells whose neighbour on each side is free.
        let free = frontier.free(tile);
        let up = free << 8 | frontier.free(above) >> 56;
        let down = free >> 8 | frontier.free(below) << 56;
        let left = (free & !RIGHT) << 1 | (frontier.free(tile - 1) & RIGHT) >> 7;
        let right = (free & !LEFT) >> 1 | (frontier.free(tile + 1) & LEFT) << 7;

        let pass = |one: u64, other: u64| one & other | (one | other) & self.one_will_do;
        let (up_left, up_right) = (diagonal[0] & pass(up, left), diagonal[1] & pass(up, right));
        let down_left = diagonal[2] & pass(down, left);
        let down_right = diagonal[3] & pass(down, right);
        let rising = straight | (up_left & !LEFT) >> 1 | (up_right & !RIGHT) << 1;
        let sinking = straight | (down_left & !LEFT) >> 1 | (down_right & !RIGHT) << 1;
        frontier.discover([(tile, rising >> 8 | sinking << 8 | sideways(straight))]);
        frontier.discover([
            (above, rising << 56),
            (tile - 1, ((straight | up_left >> 8 | down_left << 8) & LEFT) << 7),
            (tile + 1, ((straight | up_right >> 8 | down_right << 8) & RIGHT) >> 7),
            (below, sinking >> 56),
        ]);
        let corners = [
            (above - 1, up_left << 63),
            (above + 1, (up_right & RIGHT) >> 7 << 56),
            (below - 1, (down_left & LEFT) << 7 >> 56),
            (below + 1, down_right >> 63),
        ];
        if corners[0].1 | corners[1].1 | corners[2].1 | corners[3].1 != 0 {
            frontier.discover(corners);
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
pub struct AnyMoves {
    tiling: Tiling,
    within: Vec<Piece>,
    /// Pieces by where they land, as a move in cells between the corners of two tiles.
    beyond: Vec<((i32, i32), Vec<Piece>)>,
    /// The diagonal steps that a rule keeps out of the pieces: all ones for each that is a move.
    ruled: Option<(CornerRule, [u64; 4])>,
}

impl AnyMoves {
    fn new(tiling: Tiling, mut vectors: Vec<(i32, i32)>, rule: Option<CornerRule>) -> Self {
        let listed = CornerRule::DIAGONALS.map(|step| if vectors.contains(&step) { !0 } else { 0 });
        let ruled = rule.filter(|_| listed != [0; 4]).map(|rule| (rule, listed));
        vectors.retain(|step| ruled.is_none() || !CornerRule::DIAGONALS.contains(step));

        let mut pieces = HashMap::<_, Vec<_>>::new();
        for (down, right) in vectors {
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
        Self { tiling, within, beyond: pieces.into_iter().collect(), ruled }
    }
}

impl Stencil for AnyMoves {
    const FILLS_OPEN_TILE: bool = false;

    #[inline(always)]
    fn within(&self, cells: u64) -> u64 {
        apply(&self.within, cells)
    }

    #[inline(always)]
    fn beyond(&self, tile: TileId, cells: u64, frontier: &mut impl Discover) {
        let corner = self.tiling.corner(tile);
        for (to, pieces) in &self.beyond {
            // A point off the grid is located in the frame, where nothing can land.
            let (target, _) = self.tiling.locate(corner.plus(*to));
            frontier.discover([(target as TileId, apply(pieces, cells))]);
        }
        if let Some((rule, listed)) = self.ruled {
            rule.step(tile, 0, listed.map(|mask| cells & mask), frontier);
        }
    }
}

/// The fastest stencil for a move set.
#[derive(Clone, Debug)]
pub enum BestStencil {
    Four(Four),
    Eight(Eight),
    EightWithRule(EightWithRule),
    Any(AnyMoves),
}

impl BestStencil {
    /// The `vectors` must fit on the grid.
    pub fn new(
        tiling: Tiling,
        kind: plan::Stencil,
        mut vectors: Vec<(i32, i32)>,
        diagonals: Diagonals,
    ) -> Self {
        let stride = tiling.stride() as TileId;
        let rule = match diagonals {
            Diagonals::Always => None,
            Diagonals::OneFree => Some(CornerRule { stride, one_will_do: u64::MAX }),
            Diagonals::BothFree => Some(CornerRule { stride, one_will_do: 0 }),
        };
        // Staying changes neither what can be reached, nor how soon.
        vectors.retain(|&vector| vector != (0, 0));
        match (kind, rule) {
            (plan::Stencil::Four, _) => Self::Four(Four { stride }),
            (plan::Stencil::Eight(_), None) => Self::Eight(Eight { stride }),
            (plan::Stencil::Eight(_), Some(rule)) => Self::EightWithRule(EightWithRule(rule)),
            (plan::Stencil::Listed, _) => Self::Any(AnyMoves::new(tiling, vectors, rule)),
        }
    }
}
