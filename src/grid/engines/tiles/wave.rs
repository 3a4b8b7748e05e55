//! A breadth-first search: a frontier that spreads over the tiles.
//!
//! Each round has two halves. *Gather* takes the cells that are new in each tile on the frontier.
//! *Scatter* moves each such word once, marks the free cells that it lands on as seen, and lists the
//! tiles that changed as the next frontier. Only tiles on the frontier cost anything, so a long
//! corridor takes linear time, where sweeping the whole grid once a round would be quadratic.
//!
//! With one move a round, round `d` gathers exactly the cells at distance `d`. When distances do
//! not matter, each word is first filled until it stops changing, and a round crosses a whole tile:
//!
//! ```text
//!  gathered    filled      scattered
//!  . . # .     o o # .     o o # . | .
//!  o . # .     o o # .     o o # . | .
//!  # . . .     # o o o     # o o o | o
//!  . # # .     . # # o     . # # o | #
//! ```

use std::mem;

use super::field::Field;
use super::frontier::{Discover, MOST_PIECES, NextFrontier, OpenTiles, Tile};
use super::stencil::{BestStencil, Stencil};
use super::{CellSet, Limit};
use crate::base::{Isa, with_isa};
use crate::grid::memory::{self, grow_to, with_capacity, zeroed};
use crate::grid::model::tiling::{TileId, Tiling};
use crate::grid::{Grid, Point, SizeError};

/// Tiles filled side by side. Two AVX2 vectors hide each other's latency.
const LANES: usize = 8;
/// So few, as in one long corridor, are filled nearly twice as fast one by one.
const FEW_TILES: usize = 2;
/// A search that has touched one tile in so many pays for a pass over all, and lists no more.
const TILES_PER_TOUCHED: usize = 16;

/// What to keep of each cell's distance.
pub enum Record<'a> {
    Nothing,
    /// For each tile, the cells whose distance leaves 0, 1 and 2 when divided by three.
    Residues(&'a mut [[u64; 3]]),
    Distances(&'a mut Field),
}

/// When a search stops, if it has not run out of cells.
#[derive(Clone, Copy)]
pub struct Until<'a> {
    /// The goals in each tile; empty if there are none.
    pub goals: &'a [u64],
    /// The tile of the goal, if there is only one.
    pub goal_tile: Option<usize>,
    /// A flood counts no moves.
    pub limit: Limit<'a>,
}

impl<'a> Until<'a> {
    /// With no goal.
    pub const fn exhausted(limit: Limit<'a>) -> Self {
        Self { goals: &[], goal_tile: None, limit }
    }

    /// Whether a goal has been seen. Of several, only those in the `listed` tiles are tried.
    #[inline(always)]
    fn has_goal(&self, tiles: &[Tile], listed: &[TileId]) -> bool {
        let has_goal = |tile: usize| self.goals[tile] & tiles[tile].seen != 0;
        let has_any = || !self.goals.is_empty() && listed.iter().any(|&id| has_goal(id as usize));
        self.goal_tile.map_or_else(has_any, has_goal)
    }
}

/// How a flood ended.
#[derive(Clone, Copy)]
pub struct Flooded {
    /// How many cells it met.
    pub cells: usize,
    /// If not, another flood can go on from here.
    pub is_complete: bool,
}

/// The last level of a search that met any cell.
#[derive(Clone, Copy)]
pub struct LastLevel {
    pub distance: u32,
    /// The first goal on it, in reading order.
    pub goal: Option<Point>,
}

/// A search in progress, and the buffers that outlive it. It holds nothing of the walls.
#[derive(Clone)]
pub struct Wave {
    pub isa: Isa,
    pub tiling: Tiling,
    tiles: Vec<Tile>,
    /// The first tiles to have a seen cell, so that a short search is also quick to undo.
    touched: TileList,
    /// This round's tiles, and their new cells.
    frontier: TileList,
    cells: Vec<u64>,
    next: TileList,
    /// The stack of [`OpenTiles`].
    open: Vec<TileId>,
    /// Those of all searches so far.
    rounds: u32,
}

/// A list with room for every tile and a few more, so that it can be written past its end.
#[derive(Clone)]
struct TileList {
    ids: Vec<TileId>,
    len: usize,
}

impl TileList {
    fn new(tiling: Tiling) -> Result<Self, SizeError> {
        Ok(Self { ids: zeroed(tiling.len() + LANES.max(MOST_PIECES))?, len: 0 })
    }

    #[inline(always)]
    fn push_if(&mut self, id: TileId, condition: bool) {
        self.ids[self.len] = id;
        self.len += usize::from(condition);
    }

    #[inline(always)]
    fn as_slice(&self) -> &[TileId] {
        &self.ids[..self.len]
    }
}

impl Wave {
    pub fn new(isa: Isa, tiling: Tiling) -> Result<Self, SizeError> {
        Ok(Self {
            isa,
            tiling,
            tiles: zeroed(tiling.len())?,
            touched: TileList::new(tiling)?,
            frontier: TileList::new(tiling)?,
            cells: with_capacity(tiling.frontier_capacity() + LANES)?,
            next: TileList::new(tiling)?,
            open: zeroed(tiling.len())?,
            rounds: 0,
        })
    }

    /// Forgets everything, and makes `starts` the first frontier.
    pub fn restart(&mut self, grid: &Grid, starts: CellSet) {
        // A flood that was cut short has yet to list its last frontier as touched.
        self.advance();
        if self.has_touched_many() {
            self.tiles.fill(Tile::default());
        } else {
            self.touched
                .as_slice()
                .iter()
                .for_each(|&id| self.tiles[id as usize] = Tile::default());
        }
        self.touched.len = 0;
        starts.on(grid).for_each(|(tile, cells)| self.seed(grid, tile, cells));
    }

    /// Adds those of `cells` that are free and unseen to the first frontier.
    #[inline]
    pub fn seed(&mut self, grid: &Grid, tile: usize, cells: u64) {
        let TileList { ids, len } = &mut self.next;
        let mut next = NextFrontier::new(&mut self.tiles, &grid.free, ids, *len);
        next.discover([(tile as TileId, cells)]);
        *len = next.len;
    }

    #[inline]
    pub fn seen(&self, tile: usize) -> u64 {
        self.tiles[tile].seen
    }

    #[inline]
    pub fn has_seen(&self, point: Point) -> bool {
        let (tile, bit) = self.tiling.locate(point);
        self.seen(tile) & bit != 0
    }

    #[inline(always)]
    fn has_touched_many(&self) -> bool {
        self.touched.len > self.tiles.len() / TILES_PER_TOUCHED
    }

    /// The tiles that have a seen cell, once each, with those cells.
    #[inline(always)]
    pub fn touched(&self) -> impl Iterator<Item = (TileId, u64)> {
        let (list, all) = match self.has_touched_many() {
            true => (&[][..], 0..self.tiles.len() as TileId),
            false => (self.touched.as_slice(), 0..0),
        };
        let tiles = list.iter().copied().chain(all).map(|id| (id, self.seen(id as usize)));
        tiles.filter(|&(_, seen)| seen != 0)
    }

    /// The seen cells.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.touched().flat_map(|(id, seen)| self.tiling.points(id, seen))
    }

    /// Goes any number of moves a round. It may run on past a goal.
    pub fn flood(&mut self, grid: &Grid, stencil: &BestStencil, until: Until) -> Flooded {
        macro_rules! run {
            ($stencil:ident) => {
                with_isa!(self.isa, _simd => self.flood_with(&grid.free, $stencil, until))
            };
        }
        match stencil {
            BestStencil::Four(stencil) => run!(stencil),
            BestStencil::Eight(stencil) => run!(stencil),
            BestStencil::EightWithRule(eight) => {
                self.flood(grid, &BestStencil::Four(eight.as_four()), until)
            }
            BestStencil::Any(stencil) => run!(stencil),
        }
    }

    /// Goes one move a round. `None` if it had no start.
    pub fn levels(
        &mut self,
        grid: &Grid,
        stencil: &BestStencil,
        until: Until,
        record: Record,
    ) -> Option<LastLevel> {
        macro_rules! run {
            ($stencil:ident) => {
                with_isa!(self.isa, _simd => self.levels_with(&grid.free, $stencil, until, record))
            };
        }
        match stencil {
            BestStencil::Four(stencil) => run!(stencil),
            BestStencil::Eight(stencil) => run!(stencil),
            BestStencil::EightWithRule(stencil) => run!(stencil),
            BestStencil::Any(stencil) => run!(stencil),
        }
    }

    #[inline(always)]
    fn levels_with(
        &mut self,
        free: &[u64],
        stencil: &impl Stencil,
        until: Until,
        mut record: Record,
    ) -> Option<LastLevel> {
        let mut distance = 0;
        while self.advance() {
            let (tiles, ids) = (&mut self.tiles[..], self.frontier.as_slice());
            let cells = grow_to(&mut self.cells, ids.len());
            for (&id, cells) in ids.iter().zip(&mut *cells) {
                let Tile { seen, before } = tiles[id as usize];
                (*cells, tiles[id as usize]) = (seen ^ before, Tile::settled(seen));
            }

            let level = || ids.iter().copied().zip(cells.iter().copied());
            match &mut record {
                Record::Nothing => {}
                Record::Residues(residues) => {
                    let residue = distance as usize % 3;
                    level().for_each(|(id, cells)| residues[id as usize][residue] |= cells);
                }
                Record::Distances(field) => {
                    level().for_each(|(id, cells)| field.paint(id, cells, distance));
                }
            }
            if until.has_goal(tiles, ids) {
                let goals = |(id, cells)| self.tiling.points(id, cells & until.goals[id as usize]);
                return Some(LastLevel { distance, goal: level().flat_map(goals).min() });
            } else if distance == until.limit.moves
                || until.limit.is_cancelled_after(&mut self.rounds)
            {
                return Some(LastLevel { distance, goal: None });
            }

            let mut next = NextFrontier::new(tiles, free, &mut self.next.ids, 0);
            for (id, cells) in level() {
                next.discover([(id, stencil.within(cells))]);
                stencil.beyond(id, cells, &mut next);
            }
            self.next.len = next.len;
            distance += 1;
        }
        Some(LastLevel { distance: distance.checked_sub(1)?, goal: None })
    }

    #[inline(always)]
    fn flood_with<S: Stencil>(&mut self, free: &[u64], stencil: &S, until: Until) -> Flooded {
        let mut met = 0;
        while self.advance() {
            if self.frontier.len <= FEW_TILES {
                self.gather_and_fill::<1>(free, stencil);
            } else {
                self.gather_and_fill::<LANES>(free, stencil);
            }
            // Open tiles are taken without end, which a search for a near goal must not pay for.
            let takes_open_tiles =
                S::FILLS_OPEN_TILE && (until.goals.is_empty() || self.has_touched_many());
            let mut next = NextFrontier::new(&mut self.tiles, free, &mut self.next.ids, 0);
            for (&id, &cells) in self.frontier.as_slice().iter().zip(&self.cells) {
                met += cells.count_ones() as usize;
                if !takes_open_tiles || cells != u64::MAX {
                    stencil.beyond(id, cells, &mut next);
                    continue;
                }
                let mut open = OpenTiles { next: &mut next, stack: &mut self.open, len: 0 };
                stencil.beyond(id, u64::MAX, &mut open);
                while let Some(id) = open.pop() {
                    met += 64;
                    self.touched.push_if(id, true);
                    stencil.beyond(id, u64::MAX, &mut open);
                }
            }
            self.next.len = next.len;
            let has_goal = until.has_goal(&self.tiles, self.frontier.as_slice());
            if has_goal || until.limit.is_cancelled_after(&mut self.rounds) {
                return Flooded { cells: met, is_complete: false };
            }
        }
        Flooded { cells: met, is_complete: true }
    }

    /// Makes the next frontier this one, and says whether it has any tile.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        // To swap the lists whole would be a wide load of the length just stored, which stalls.
        memory::swap(&mut self.frontier.ids, &mut self.next.ids);
        self.frontier.len = mem::take(&mut self.next.len);
        if !self.has_touched_many() {
            for &id in self.frontier.as_slice() {
                self.touched.push_if(id, self.tiles[id as usize].before == 0);
            }
        }
        self.frontier.len > 0
    }

    /// Takes the new cells of each tile on the frontier, and all that they can reach inside it.
    #[inline(always)]
    fn gather_and_fill<const N: usize>(&mut self, free: &[u64], stencil: &impl Stencil) {
        let (tiles, len) = (&mut self.tiles[..free.len()], self.frontier.len);
        // Spare lanes work on tile 0, which is in the frame and so is empty.
        let ids = &mut self.frontier.ids[..len + N];
        ids[len..].fill(0);
        let filled = grow_to(&mut self.cells, len.next_multiple_of(N));
        for (&ids, filled) in ids.as_chunks::<N>().0.iter().zip(filled.as_chunks_mut().0) {
            let (mut cells, mut room) = ([0; N], [0; N]);
            for lane in 0..N {
                let Tile { seen, before } = tiles[ids[lane] as usize];
                (cells[lane], room[lane]) = (seen ^ before, free[ids[lane] as usize] ^ before);
            }
            fill(stencil, &mut cells, &room);
            for lane in 0..N {
                let tile = &mut tiles[ids[lane] as usize];
                *tile = Tile::settled(tile.before | cells[lane]);
            }
            *filled = cells;
        }
    }
}

/// Grows each word of `cells` as far as it can go in its `room`. The compiler vectorises it.
#[inline(always)]
fn fill<S: Stencil, const N: usize>(stencil: &S, cells: &mut [u64; N], room: &[u64; N]) {
    for (cells, &room) in cells.iter_mut().zip(room) {
        *cells |= if S::FILLS_OPEN_TILE && room == u64::MAX { room } else { 0 };
    }
    loop {
        let mut changed = 0;
        for (cells, &room) in cells.iter_mut().zip(room) {
            let once = *cells | stencil.within(*cells) & room;
            *cells = once | stencil.within(once) & room;
            changed |= *cells ^ once;
        }
        if changed == 0 {
            return;
        }
    }
}
