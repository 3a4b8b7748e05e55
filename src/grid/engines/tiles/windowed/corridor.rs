//! A frontier of one cell, followed along its corridor.
//!
//! With one cell a level there is nothing to do side by side, and a round of windows is all latency.
//! So this asks once for each tile which cells have only the way ahead open, and then steps from cell
//! to cell with one test each.

use crate::grid::model::tiling::{LEFT, RIGHT, TOP};

/// A tile, and one bit of it.
pub type Cell = (usize, u64);

/// A step up, down, left or right. Opposite ones are next to each other.
struct Heading {
    /// The cells from which it leaves the tile.
    edge: u64,
    /// How far it rotates a cell's bit to the left, within a tile and from that edge.
    within: u32,
    across: u32,
}

const HEADINGS: [Heading; 4] = [
    Heading { edge: TOP, within: 64 - 8, across: 64 - 8 },
    Heading { edge: TOP << 56, within: 8, across: 8 },
    Heading { edge: LEFT, within: 64 - 1, across: 7 },
    Heading { edge: RIGHT, within: 1, across: 64 - 7 },
];

pub struct Corridor<'a> {
    pub free: &'a [u64],
    pub seen: &'a mut [u64],
    pub stride: usize,
    /// Whether a diagonal step can lead out of a corridor that is one cell wide.
    pub cuts_corners: bool,
    /// It goes no further than this cell.
    pub goal: Cell,
}

impl Corridor<'_> {
    /// Steps on from a cell that was reached in `moves`, while there is just one way to go and `limit`
    /// allows. It marks each new cell, and shows it to `visit` with its moves. It returns the last.
    pub fn follow(
        self,
        (mut tile, mut bit): Cell,
        mut moves: u32,
        limit: u32,
        mut visit: impl FnMut(Cell, u32),
    ) -> (Cell, u32) {
        let Self { free, stride, goal, .. } = self;
        let seen = &mut self.seen[..free.len()];
        while moves < limit {
            // For each heading, the cells from which it leads to an unseen one.
            let unseen = |tile: usize| free[tile] ^ seen[tile];
            let left = |tile| (unseen(tile) & !RIGHT) << 1 | (unseen(tile - 1) & RIGHT) >> 7;
            let right = |tile| (unseen(tile) & !LEFT) >> 1 | (unseen(tile + 1) & LEFT) << 7;
            let (above, below) = (tile - stride, tile + stride);
            let up = unseen(tile) << 8 | unseen(above) >> 56;
            let open = [up, unseen(tile) >> 8 | unseen(below) << 56, left(tile), right(tile)];
            let Some(ahead) = open.iter().position(|open| open & bit != 0) else { break };

            let mut forks = open[ahead ^ 2] | open[ahead ^ 3];
            if self.cuts_corners {
                let sides = |tile| left(tile) | right(tile);
                forks |=
                    sides(tile) << 8 | sides(above) >> 56 | sides(tile) >> 8 | sides(below) << 56;
            }
            let goes_on = open[ahead] & !forks & !if tile == goal.0 { goal.1 } else { 0 };
            if bit & goes_on & !open[ahead ^ 1] == 0 {
                break;
            }

            let Heading { edge, within, across } = HEADINGS[ahead];
            let mut passed = seen[tile];
            while bit & goes_on & !edge != 0 && moves < limit {
                (bit, moves) = (bit.rotate_left(within), moves + 1);
                passed |= bit;
                visit((tile, bit), moves);
            }
            seen[tile] = passed;
            if bit & goes_on != 0 && moves < limit {
                tile = [above, below, tile - 1, tile + 1][ahead];
                (bit, moves) = (bit.rotate_left(across), moves + 1);
                seen[tile] |= bit;
                visit((tile, bit), moves);
            }
        }
        ((tile, bit), moves)
    }
}
