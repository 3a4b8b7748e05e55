//! Where the moves of a [wave](super::wave) land, and how that makes its next front.

use super::stencil::{Ground, MOST_PIECES};
use super::tile::{TileId, grow_to};

#[derive(Clone, Copy, Debug)]
pub(in crate::grid) struct Tile {
    /// Free cells that the search has not landed on.
    pub unseen: u64,
    /// What `unseen` was at the last gather. The cells that differ are the new ones, and a tile
    /// that has any is on the next front.
    pub before: u64,
}

impl Tile {
    /// A tile with no new cells.
    #[inline(always)]
    pub const fn new(unseen: u64) -> Self {
        Self { unseen, before: unseen }
    }
}

/// Lists each tile the first time in a round that a move finds a new cell in it.
pub(in crate::grid) struct NextFront<'a> {
    pub tiles: &'a mut [Tile],
    pub list: &'a mut [TileId],
    pub len: usize,
}

impl<'a> NextFront<'a> {
    #[inline(always)]
    pub fn new(tiles: &'a mut [Tile], buffer: &'a mut Vec<TileId>) -> Self {
        Self { list: grow_to(buffer, tiles.len() + MOST_PIECES), tiles, len: 0 }
    }
}

impl Ground for NextFront<'_> {
    /// Among walls, whether a cell is new is a coin toss. So this does not branch: it writes each
    /// tile to the list in any case, and adds one or nothing to the length.
    ///
    /// The tiles are all read first, because a load can be held up behind a store whose address
    /// depends on the load before it.
    #[inline(always)]
    fn land<const N: usize>(&mut self, pieces: [(TileId, u64); N]) {
        let mut is_first = [false; N];
        for (&(id, cells), is_first) in pieces.iter().zip(&mut is_first) {
            let tile = &mut self.tiles[id as usize];
            *is_first = (tile.unseen == tile.before) & (tile.unseen & cells != 0);
            tile.unseen &= !cells;
        }
        let (spare, mut added) = (&mut self.list[self.len..self.len + N], 0);
        for ((id, _), is_first) in pieces.into_iter().zip(is_first) {
            spare[added] = id;
            added += usize::from(is_first);
        }
        self.len += added;
    }
}

/// A tile with no walls needs no filling, so a flood takes it whole and goes straight on. In the
/// open the branches are easy to predict.
pub(in crate::grid) struct OpenGround<'a, 'b> {
    pub next: &'a mut NextFront<'b>,
    pub open: &'a mut Vec<TileId>,
}

impl Ground for OpenGround<'_, '_> {
    /// Every piece must have a cell.
    #[inline(always)]
    fn land<const N: usize>(&mut self, pieces: [(TileId, u64); N]) {
        for (id, cells) in pieces {
            let tile = &mut self.next.tiles[id as usize];
            if tile.unseen == u64::MAX {
                *tile = Tile::new(0);
                self.open.push(id);
            } else if tile.unseen != 0 {
                self.next.land([(id, cells)]);
            }
        }
    }
}
