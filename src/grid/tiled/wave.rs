//! The search itself: a front that spreads over the tiles.
//!
//! Each round has two halves. *Gather* takes the cells that are new in each tile on the front.
//! *Scatter* moves each such word once, strikes what it lands on from `unseen`, and lists the tiles
//! that changed as the next front. Only tiles on the front cost anything, so a long corridor takes
//! linear time, where sweeping the whole grid once a round would be quadratic.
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

use std::ops::Range;

use super::front::{NextFront, OpenGround, Tile};
use super::stencil::{Chosen, Ground, Stencil};
use super::tile::{Dirty, TileId, Tiling, grow_to};
use crate::base::{Isa, with_isa};
use crate::grid::{Grid, Moves, Point};

/// Tiles filled side by side. Two AVX2 vectors hide each other's latency.
const LANES: usize = 8;
/// So few, as in one long corridor, are filled nearly twice as fast one by one.
const FEW_TILES: usize = 2;

/// Compiles `$body` for each stencil and instruction set, and runs the copy that fits.
macro_rules! specialised {
    ($chosen:expr, $stencil:ident => $body:expr) => {
        match $chosen {
            Chosen::Four($stencil) => with_isa!(Isa::best(), _simd => $body),
            Chosen::Eight($stencil) => with_isa!(Isa::best(), _simd => $body),
            Chosen::Any($stencil) => with_isa!(Isa::best(), _simd => $body),
        }
    };
}

/// The cells at one distance. No tile is listed twice.
#[derive(Clone, Copy, Debug)]
pub(in crate::grid) struct Level<'a> {
    pub distance: u32,
    tiles: &'a [TileId],
    cells: &'a [u64],
}

impl Level<'_> {
    #[inline(always)]
    pub fn tiles(&self) -> impl Iterator<Item = (TileId, u64)> {
        self.tiles.iter().copied().zip(self.cells.iter().copied())
    }
}

/// Where a search begins: a few points, or all the free cells of another grid of the same size.
pub(in crate::grid) trait Starts: Copy {
    fn tiles(self, tiling: Tiling) -> impl Iterator<Item = (usize, u64)>;
}

impl Starts for &[Point] {
    fn tiles(self, tiling: Tiling) -> impl Iterator<Item = (usize, u64)> {
        self.iter().map(move |&point| tiling.locate(point))
    }
}

impl Starts for &Grid {
    fn tiles(self, _: Tiling) -> impl Iterator<Item = (usize, u64)> {
        self.free.iter().copied().enumerate()
    }
}

/// A search in progress, and the buffers that outlive it.
#[derive(Clone, Debug)]
pub(in crate::grid) struct Wave<'g> {
    grid: &'g Grid,
    stencil: Chosen,
    /// How many places in the list of tiles a move can go.
    longest_hop: usize,
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    /// Empty until the first search.
    tiles: Vec<Tile>,
    dirty: Dirty,
    /// This round's tiles, and their new cells.
    front: Vec<TileId>,
    cells: Vec<u64>,
    /// The first `next_len` are the next round's tiles.
    next: Vec<TileId>,
    next_len: usize,
    /// Tiles that are filled from edge to edge, and not yet scattered.
    open: Vec<TileId>,
}

impl<'g> Wave<'g> {
    pub fn new(grid: &'g Grid, moves: &Moves) -> Self {
        let tiling = grid.tiling;
        let fitting = moves.within(tiling.size.rows(), tiling.size.columns());
        let rows = fitting.vectors().iter().map(|(down, _)| down.unsigned_abs() as usize).max();
        Self {
            grid,
            stencil: Chosen::new(tiling, moves),
            longest_hop: (rows.unwrap_or(0).div_ceil(8) + 1) * tiling.stride(),
            state: State::default(),
        }
    }

    pub fn stencil(&self) -> &Chosen {
        &self.stencil
    }

    pub fn tiling(&self) -> Tiling {
        self.grid.tiling
    }

    /// Forgets everything, and makes `starts` the first front.
    pub fn restart(&mut self, starts: impl Starts) {
        let State { tiles, dirty, next_len, .. } = &mut self.state;
        let (dirty, free) = (dirty.take(), &self.grid.free);
        tiles.extend(free[tiles.len()..].iter().copied().map(Tile::new));
        for (tile, &free) in tiles[dirty.clone()].iter_mut().zip(&free[dirty]) {
            *tile = Tile::new(free);
        }
        *next_len = 0;
        starts.tiles(self.tiling()).for_each(|(tile, cells)| self.seed(tile, cells));
    }

    /// Adds those of `cells` that are unseen to the first front.
    pub fn seed(&mut self, tile: usize, cells: u64) {
        let State { tiles, dirty, next, next_len: len, .. } = &mut self.state;
        if tiles[tile].unseen & cells != 0 {
            dirty.add(tile);
            let mut front = NextFront { tiles, list: grow_to(next, *len + 1), len: *len };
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
        self.state.dirty.range()
    }

    /// Runs to the end, and returns how many cells it met.
    pub fn flood(&mut self) -> usize {
        let state = &mut self.state;
        let (rounds, met) = specialised!(&self.stencil, stencil => state.flood(stencil));
        state.dirty.widen(rounds, self.longest_hop, self.grid.tiling);
        met
    }

    /// Shows `visit` the cells at each distance, up to that of `goal`, which it returns.
    pub fn levels(&mut self, goal: Option<Point>, mut visit: impl FnMut(Level)) -> Option<u32> {
        let (tile, bit) = goal.map_or((0, 0), |goal| self.tiling().locate(goal));
        let (state, goal) = (&mut self.state, (tile, bit & self.grid.free[tile]));
        let (rounds, found) =
            specialised!(&self.stencil, stencil => state.levels(stencil, goal, &mut visit));
        state.dirty.widen(rounds as usize, self.longest_hop, self.grid.tiling);
        found.then_some(rounds)
    }
}

impl State {
    /// Returns how many rounds it scattered, and whether it then came to the goal.
    #[inline(always)]
    fn levels(
        &mut self,
        stencil: &impl Stencil,
        (goal_tile, goal_bit): (usize, u64),
        visit: &mut impl FnMut(Level),
    ) -> (u32, bool) {
        let mut distance = 0;
        while let len @ 1.. = self.advance() {
            let (tiles, cells) = (&mut self.tiles[..], grow_to(&mut self.cells, len));
            for (&id, cells) in self.front.iter().zip(&mut *cells) {
                let Tile { unseen, before } = tiles[id as usize];
                (*cells, tiles[id as usize]) = (before ^ unseen, Tile::new(unseen));
            }
            let level = Level { distance, tiles: &self.front[..len], cells };
            visit(level);
            if goal_bit & !tiles[goal_tile].unseen != 0 {
                return (distance, true);
            }

            let mut next = NextFront::new(tiles, &mut self.next);
            for (id, cells) in level.tiles() {
                next.land([(id, stencil.within(cells))]);
                stencil.beyond(id, cells, &mut next);
            }
            self.next_len = next.len;
            distance += 1;
        }
        (distance, false)
    }

    /// Returns how many rounds it took, and how many cells it met.
    #[inline(always)]
    fn flood<S: Stencil>(&mut self, stencil: &S) -> (usize, usize) {
        let (mut rounds, mut met) = (0, 0);
        while let len @ 1.. = self.advance() {
            if len <= FEW_TILES {
                self.gather_and_fill::<1>(stencil, len);
            } else {
                self.gather_and_fill::<LANES>(stencil, len);
            }
            let mut next = NextFront::new(&mut self.tiles, &mut self.next);
            for (&id, &cells) in self.front[..len].iter().zip(&self.cells) {
                if S::FILLS_OPEN_TILE && cells == u64::MAX {
                    self.open.push(id);
                } else {
                    met += cells.count_ones() as usize;
                    stencil.beyond(id, cells, &mut next);
                }
            }
            while let Some(id) = self.open.pop() {
                met += 64;
                self.dirty.add(id as usize);
                stencil.beyond(
                    id,
                    u64::MAX,
                    &mut OpenGround { next: &mut next, open: &mut self.open },
                );
            }
            self.next_len = next.len;
            rounds += 1;
        }
        (rounds, met)
    }

    /// Makes the next front this one, and returns its length.
    #[inline(always)]
    fn advance(&mut self) -> usize {
        std::mem::swap(&mut self.front, &mut self.next);
        std::mem::take(&mut self.next_len)
    }

    /// Takes the new cells of each tile on the front, and all that they can reach inside it.
    #[inline(always)]
    fn gather_and_fill<const N: usize>(&mut self, stencil: &impl Stencil, len: usize) {
        let tiles = &mut self.tiles[..];
        // Spare lanes work on tile 0, which is in the frame and so is empty.
        let ids = grow_to(&mut self.front, len + N);
        ids[len..].fill(0);
        let filled = grow_to(&mut self.cells, len.next_multiple_of(N));
        for (&ids, filled) in ids.as_chunks::<N>().0.iter().zip(filled.as_chunks_mut().0) {
            let (mut cells, mut room) = ([0; N], [0; N]);
            for lane in 0..N {
                let Tile { unseen, before } = tiles[ids[lane] as usize];
                (cells[lane], room[lane]) = (before ^ unseen, before);
            }
            fill(stencil, &mut cells, &room);
            for lane in 0..N {
                tiles[ids[lane] as usize] = Tile::new(room[lane] ^ cells[lane]);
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
