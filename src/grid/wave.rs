//! The search itself: a front that spreads over the tiles.
//!
//! Each round has two halves. *Gather* looks at the tiles that the last round touched and lists
//! the cells that are new in each. *Scatter* moves each such word once, strikes what it lands on
//! from `unseen`, and notes which tiles changed. Only the tiles on the front cost anything, so a
//! long corridor takes linear time, where sweeping the grid once a round would be quadratic.
//!
//! With one move a round, round `d` gathers exactly the cells at distance `d`. When distances do
//! not matter, each word is first grown until it stops changing, and a round crosses a whole tile:
//!
//! ```text
//!  gathered     grown       scattered
//!  . . # .     o o # .     o o # . | .
//!  o . # .     o o # .     o o # . | .
//!  # . . .     # o o o     # o o o | o
//!  . # # .     . # # o     . # # o | #
//! ```
//!
//! Whether a cell is new is a coin toss, so neither half branches on it. Both write their entry
//! in any case, and add one or nothing to the length of the list.

use std::ops::{ControlFlow, Range};

use super::stencil::{Chosen, Ground, Stencil};
use super::tile::{Dirty, Layout, TileId, grow_to};
use super::{Grid, Moves, Point};
use crate::batch::{Isa, with_isa};

/// Tiles grown side by side. Two AVX2 vectors hide each other's latency.
const LANES: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Tile {
    /// Free cells that the search has not landed on.
    unseen: u64,
    /// What `unseen` was at the last gather. The cells that differ are the new ones.
    before: u64,
}

/// The cells that are new in one round. No tile is listed twice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Front<'a> {
    pub round: u32,
    tiles: &'a [TileId],
    cells: &'a [u64],
}

impl Front<'_> {
    #[inline(always)]
    pub fn tiles(&self) -> impl Iterator<Item = (TileId, u64)> {
        self.tiles.iter().copied().zip(self.cells.iter().copied())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.cells.iter().map(|cells| cells.count_ones() as usize).sum()
    }
}

/// Where a search begins: a few points, or all the free cells of another grid of the same size.
pub(super) trait Starts {
    fn tiles(self, layout: Layout) -> impl Iterator<Item = (usize, u64)>;
}

impl Starts for &[Point] {
    fn tiles(self, layout: Layout) -> impl Iterator<Item = (usize, u64)> {
        self.iter().map(move |&point| layout.locate(point))
    }
}

impl Starts for &Grid {
    fn tiles(self, _: Layout) -> impl Iterator<Item = (usize, u64)> {
        self.free.iter().copied().enumerate()
    }
}

/// A search in progress, and the buffers that outlive it.
#[derive(Clone, Debug)]
pub(super) struct Wave<'g> {
    grid: &'g Grid,
    stencil: Chosen,
    state: State,
    /// How many places in the list of tiles a round can go.
    longest_hop: usize,
    dirty: Dirty,
}

#[derive(Clone, Debug, Default)]
struct State {
    tiles: Vec<Tile>,
    /// The first `touched_len` are the tiles with new cells.
    touched: Vec<TileId>,
    touched_len: usize,
    /// The front, column by column so that it can be loaded as vectors.
    front_tiles: Vec<TileId>,
    front_cells: Vec<u64>,
}

impl<'g> Wave<'g> {
    pub fn new(grid: &'g Grid, moves: &Moves) -> Self {
        let layout = grid.layout;
        let fitting = moves.within(layout.rows, layout.columns);
        let rows = fitting.vectors().iter().map(|(down, _)| down.unsigned_abs() as usize).max();
        let tiles = grid.free.iter().map(|&free| Tile { unseen: free, before: free }).collect();
        Self {
            grid,
            stencil: Chosen::new(layout, moves),
            state: State { tiles, ..State::default() },
            longest_hop: (rows.unwrap_or(0).div_ceil(8) + 1) * layout.stride(),
            dirty: Dirty::default(),
        }
    }

    pub fn stencil(&self) -> &Chosen {
        &self.stencil
    }

    pub fn layout(&self) -> Layout {
        self.grid.layout
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        let dirty = self.dirty.take();
        for (tile, &free) in self.state.tiles[dirty.clone()].iter_mut().zip(&self.grid.free[dirty])
        {
            *tile = Tile { unseen: free, before: free };
        }
        self.state.touched_len = 0;
    }

    /// Forgets everything, and makes `starts` the first front.
    pub fn restart(&mut self, starts: impl Starts) {
        self.clear();
        starts.tiles(self.layout()).for_each(|(tile, cells)| self.seed(tile, cells));
    }

    /// Adds those of `cells` that are unseen to the first front.
    pub fn seed(&mut self, tile: usize, cells: u64) {
        let State { tiles, touched, touched_len: len, .. } = &mut self.state;
        if tiles[tile].unseen & cells != 0 {
            self.dirty.add(tile);
            let mut front = NextFront { tiles, touched: grow_to(touched, *len + 1), len: *len };
            front.land([(tile as TileId, cells)]);
            *len = front.len;
        }
    }

    #[inline]
    pub fn unseen(&self, tile: usize) -> u64 {
        self.state.tiles[tile].unseen
    }

    #[inline]
    pub fn seen(&self, tile: usize) -> u64 {
        self.grid.free[tile] & !self.unseen(tile)
    }

    /// The tiles outside which nothing has been seen.
    pub fn extent(&self) -> Range<usize> {
        self.dirty.range()
    }

    /// Runs to the end, and returns how many cells it met.
    pub fn flood(&mut self) -> usize {
        let mut len = 0;
        self.run::<true>(None, |front| len += front.len());
        len
    }

    /// Shows `visit` the cells at each distance, up to that of `goal`, which it returns.
    pub fn levels(&mut self, goal: Option<Point>, visit: impl FnMut(Front)) -> Option<u32> {
        self.run::<false>(goal, visit)
    }

    #[inline]
    fn run<const FILL: bool>(
        &mut self,
        goal: Option<Point>,
        mut visit: impl FnMut(Front),
    ) -> Option<u32> {
        let goal = goal.map_or((0, 0), |goal| self.layout().locate(goal));
        let goal = (goal.0, goal.1 & self.grid.free[goal.0]);
        let (state, visit) = (&mut self.state, &mut visit);
        let end = match &self.stencil {
            &Chosen::Four(four) => {
                with_isa!(Isa::best(), _simd => state.run::<FILL>(&{four}, goal, visit))
            }
            &Chosen::Eight(eight) => {
                with_isa!(Isa::best(), _simd => state.run::<FILL>(&{eight}, goal, visit))
            }
            Chosen::Any(any) => {
                with_isa!(Isa::best(), _simd => state.run::<FILL>(any, goal, visit))
            }
        };
        let (ControlFlow::Break(rounds) | ControlFlow::Continue(rounds)) = end;
        self.dirty.widen(rounds as usize, self.longest_hop, self.grid.layout);
        end.break_value()
    }
}

impl State {
    /// Breaks at the goal. Either way it gives the number of rounds that were scattered.
    #[inline(always)]
    fn run<const FILL: bool>(
        &mut self,
        stencil: &impl Stencil,
        (goal_tile, goal_bit): (usize, u64),
        visit: &mut impl FnMut(Front),
    ) -> ControlFlow<u32, u32> {
        let mut round = 0;
        while self.touched_len > 0 {
            let len = std::mem::take(&mut self.touched_len);
            std::mem::swap(&mut self.touched, &mut self.front_tiles);
            if FILL {
                self.gather_and_fill(stencil, len);
            } else {
                self.gather(len);
            }
            visit(Front {
                round,
                tiles: &self.front_tiles[..len],
                cells: &self.front_cells[..len],
            });
            if goal_bit & !self.tiles[goal_tile].unseen != 0 {
                return ControlFlow::Break(round);
            }
            self.scatter::<FILL>(stencil, len);
            round += 1;
        }
        ControlFlow::Continue(round)
    }

    /// Takes the new cells of each tile on the front.
    #[inline(always)]
    fn gather(&mut self, len: usize) {
        let tiles = &mut self.tiles[..];
        for (&id, cells) in self.front_tiles.iter().zip(grow_to(&mut self.front_cells, len)) {
            let tile = &mut tiles[id as usize];
            *cells = tile.before ^ tile.unseen;
            tile.before = tile.unseen;
        }
    }

    /// Takes the new cells of each tile on the front, and all that they can reach inside it.
    #[inline(always)]
    fn gather_and_fill(&mut self, stencil: &impl Stencil, len: usize) {
        let tiles = &mut self.tiles[..];
        // Spare lanes work on tile 0, which is in the frame and so is empty.
        let ids = grow_to(&mut self.front_tiles, len + LANES);
        ids[len..].fill(0);
        let front = grow_to(&mut self.front_cells, len.next_multiple_of(LANES));
        for (&ids, front) in ids.as_chunks::<LANES>().0.iter().zip(front.as_chunks_mut().0) {
            let (mut cells, mut room) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                let Tile { unseen, before } = tiles[ids[lane] as usize];
                (cells[lane], room[lane]) = (before ^ unseen, before);
            }
            fill(stencil, &mut cells, &room);
            for lane in 0..LANES {
                let unseen = room[lane] ^ cells[lane];
                tiles[ids[lane] as usize] = Tile { unseen, before: unseen };
            }
            *front = cells;
        }
    }

    /// Moves each word of the front once.
    #[inline(always)]
    fn scatter<const FILL: bool>(&mut self, stencil: &impl Stencil, len: usize) {
        // No tile is listed twice, and there must be a spare place for a write that is taken back.
        let most = len.saturating_mul(stencil.fan_out() + 1).min(self.tiles.len());
        let touched = grow_to(&mut self.touched, most + 4);
        let mut next = NextFront { tiles: &mut self.tiles, touched, len: 0 };
        for (&id, &cells) in self.front_tiles[..len].iter().zip(&self.front_cells[..len]) {
            if !FILL {
                next.land([(id, stencil.within(cells))]);
            }
            if FILL && cells == u64::MAX {
                stencil.beyond(id, u64::MAX, &mut InTheOpen(&mut next));
            } else {
                stencil.beyond(id, cells, &mut next);
            }
        }
        self.touched_len = next.len;
    }
}

#[inline(always)]
fn fill<S: Stencil>(stencil: &S, cells: &mut [u64; LANES], room: &[u64; LANES]) {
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

struct NextFront<'a> {
    tiles: &'a mut [Tile],
    touched: &'a mut [TileId],
    len: usize,
}

impl Ground for NextFront<'_> {
    /// All the loads come first: one that follows a store to the list may have to wait until that
    /// store's address is known, which in turn waits for the load before it.
    #[inline(always)]
    fn land<const N: usize>(&mut self, pieces: [(TileId, u64); N]) {
        let mut is_first = [false; N];
        for (&(id, cells), is_first) in pieces.iter().zip(&mut is_first) {
            let tile = &mut self.tiles[id as usize];
            *is_first = (tile.unseen == tile.before) & (tile.unseen & cells != 0);
            tile.unseen &= !cells;
        }
        let (spare, mut added) = (&mut self.touched[self.len..self.len + N], 0);
        for ((id, _), is_first) in pieces.into_iter().zip(is_first) {
            spare[added] = id;
            added += usize::from(is_first);
        }
        self.len += added;
    }
}

/// Where there are no walls a front moves in step, and branches are easy to predict.
struct InTheOpen<'a, 'b>(&'a mut NextFront<'b>);

impl Ground for InTheOpen<'_, '_> {
    #[inline(always)]
    fn land<const N: usize>(&mut self, pieces: [(TileId, u64); N]) {
        let NextFront { tiles, touched, len } = self.0;
        for (id, cells) in pieces {
            let tile = &mut tiles[id as usize];
            if tile.unseen & cells != 0 {
                if tile.unseen == tile.before {
                    touched[*len] = id;
                    *len += 1;
                }
                tile.unseen &= !cells;
            }
        }
    }
}
