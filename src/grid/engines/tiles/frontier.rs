//! Where the moves of a [wave](super::wave) land, and how that makes its next frontier.

use bytemuck::Zeroable;

use crate::grid::model::tiling::TileId;

/// The most pieces that are discovered at once.
pub const MOST_PIECES: usize = 4;

/// What a search knows of a tile. All zeros is a tile that it has not come to.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
pub struct Tile {
    /// Free cells that the search has landed on.
    pub seen: u64,
    /// What `seen` was at the last gather. The cells that differ are the new ones, and a tile that
    /// has any is on the next frontier.
    pub before: u64,
}

impl Tile {
    /// A tile with no new cells.
    #[inline(always)]
    pub const fn settled(seen: u64) -> Self {
        Self { seen, before: seen }
    }
}

/// Takes the cells that moves land on.
pub trait Discover {
    /// Marks as seen the free ones of some cells, in each of a few different tiles.
    fn discover<const N: usize>(&mut self, pieces: [(TileId, u64); N]);

    /// The free cells of a tile.
    fn free(&self, tile: TileId) -> u64;
}

/// Lists each tile the first time in a round that a move finds a new cell in it.
pub struct NextFrontier<'a> {
    tiles: &'a mut [Tile],
    free: &'a [u64],
    /// It has room for every tile, and [`MOST_PIECES`] more.
    list: &'a mut [TileId],
    pub len: usize,
}

impl<'a> NextFrontier<'a> {
    #[inline(always)]
    pub fn new(tiles: &'a mut [Tile], free: &'a [u64], list: &'a mut [TileId], len: usize) -> Self {
        // With equal lengths, one bounds check serves both.
        Self { free: &free[..tiles.len()], tiles, list, len }
    }
}

impl Discover for NextFrontier<'_> {
    /// Among walls, whether a cell is new is a coin toss. So this does not branch: it writes each
    /// tile to the list in any case, and adds one or nothing to the length.
    ///
    /// The tiles are all read first, because a load can be held up behind a store whose address
    /// depends on the load before it.
    #[inline(always)]
    fn discover<const N: usize>(&mut self, pieces: [(TileId, u64); N]) {
        let mut is_first = [false; N];
        for (&(id, cells), is_first) in pieces.iter().zip(&mut is_first) {
            let tile = &mut self.tiles[id as usize];
            let seen = tile.seen | cells & self.free[id as usize];
            *is_first = (tile.seen == tile.before) & (tile.seen != seen);
            tile.seen = seen;
        }
        let (spare, mut added) = (&mut self.list[self.len..self.len + N], 0);
        for ((id, _), is_first) in pieces.into_iter().zip(is_first) {
            spare[added] = id;
            added += usize::from(is_first);
        }
        self.len += added;
    }

    #[inline(always)]
    fn free(&self, tile: TileId) -> u64 {
        self.free[tile as usize]
    }
}

/// A tile with no walls needs no filling, so a flood takes it whole and goes straight on. In the
/// open the branches are easy to predict.
pub struct OpenTiles<'a, 'b> {
    pub next: &'a mut NextFrontier<'b>,
    /// Tiles that were taken whole, and are yet to be scattered. It has room for every tile.
    pub stack: &'a mut [TileId],
    pub len: usize,
}

impl OpenTiles<'_, '_> {
    #[inline(always)]
    pub fn pop(&mut self) -> Option<TileId> {
        self.len = self.len.checked_sub(1)?;
        Some(self.stack[self.len])
    }
}

impl Discover for OpenTiles<'_, '_> {
    /// Every piece must have a cell.
    #[inline(always)]
    fn discover<const N: usize>(&mut self, pieces: [(TileId, u64); N]) {
        for (id, cells) in pieces {
            let tile = &mut self.next.tiles[id as usize];
            let unseen = self.next.free[id as usize] ^ tile.seen;
            if unseen == u64::MAX {
                *tile = Tile::settled(u64::MAX);
                self.stack[self.len] = id;
                self.len += 1;
            } else if unseen != 0 {
                self.next.discover([(id, cells)]);
            }
        }
    }

    #[inline(always)]
    fn free(&self, tile: TileId) -> u64 {
        self.next.free(tile)
    }
}
