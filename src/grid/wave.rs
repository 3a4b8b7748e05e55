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

use super::stencil::{Chosen, Stencil};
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

/// How far a round goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// One move, so that rounds count distance.
    Move,
    /// As many moves as stay inside a tile, and one that leaves it.
    Tile,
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
    /// The first `touched_len` are tiles with new cells, perhaps more than once each.
    touched: Vec<TileId>,
    touched_len: usize,
    /// The front, column by column so that it can be loaded as vectors.
    front_tiles: Vec<TileId>,
    front_cells: Vec<u64>,
    front_room: Vec<u64>,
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
        let State { tiles, touched, touched_len, .. } = &mut self.state;
        if tiles[tile].unseen & cells != 0 {
            tiles[tile].unseen &= !cells;
            grow_to(touched, *touched_len + 1)[*touched_len] = tile as TileId;
            *touched_len += 1;
            self.dirty.add(tile);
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
        self.run(Pace::Tile, None, |front| len += front.len());
        len
    }

    /// Shows `visit` every front, up to the one that holds `goal`, and returns that one's round.
    #[inline]
    pub fn run(
        &mut self,
        pace: Pace,
        goal: Option<Point>,
        mut visit: impl FnMut(Front),
    ) -> Option<u32> {
        let goal = goal.map_or((0, 0), |goal| self.layout().locate(goal));
        let goal = (goal.0, goal.1 & self.grid.free[goal.0]);
        let (state, visit) = (&mut self.state, &mut visit);
        let end = with_isa!(Isa::best(), _simd => match &self.stencil {
            Chosen::Four(stencil) => state.run(&{ *stencil }, pace, goal, visit),
            Chosen::Eight(stencil) => state.run(&{ *stencil }, pace, goal, visit),
            Chosen::Any(stencil) => state.run(stencil, pace, goal, visit),
        });
        let (ControlFlow::Break(rounds) | ControlFlow::Continue(rounds)) = end;
        self.dirty.widen(rounds as usize, self.longest_hop, self.grid.layout);
        end.break_value()
    }
}

impl State {
    /// Breaks at the goal. Either way it gives the number of rounds that were scattered.
    #[inline(always)]
    fn run(
        &mut self,
        stencil: &impl Stencil,
        pace: Pace,
        (goal_tile, goal_bit): (usize, u64),
        visit: &mut impl FnMut(Front),
    ) -> ControlFlow<u32, u32> {
        let mut round = 0;
        loop {
            let len = self.gather(pace);
            if len == 0 {
                return ControlFlow::Continue(round);
            }
            if pace == Pace::Tile {
                self.saturate(stencil, len);
            }
            visit(Front {
                round,
                tiles: &self.front_tiles[..len],
                cells: &self.front_cells[..len],
            });
            if goal_bit & !self.tiles[goal_tile].unseen != 0 {
                return ControlFlow::Break(round);
            }
            self.scatter(stencil, pace, len);
            round += 1;
        }
    }

    /// Lists the new cells of each touched tile, and returns how many tiles have any.
    #[inline(always)]
    fn gather(&mut self, pace: Pace) -> usize {
        let touched = &self.touched[..std::mem::take(&mut self.touched_len)];
        let most = touched.len() + LANES;
        let ids = grow_to(&mut self.front_tiles, most);
        let cells = grow_to(&mut self.front_cells, most);
        let room = grow_to(&mut self.front_room, most);
        let tiles = &mut self.tiles[..];
        let mut len = 0;
        for &id in touched {
            let tile = &mut tiles[id as usize];
            let new = tile.before ^ tile.unseen;
            (ids[len], cells[len]) = (id, new);
            if pace == Pace::Tile {
                room[len] = tile.before;
            }
            tile.before = tile.unseen;
            len += usize::from(new != 0);
        }
        len
    }

    /// Grows each word of the front as far as it can go in its tile.
    #[inline(always)]
    fn saturate(&mut self, stencil: &impl Stencil, len: usize) {
        self.front_cells[len..][..LANES].fill(0);
        let cells = self.front_cells[..len.next_multiple_of(LANES)].as_chunks_mut::<LANES>().0;
        for (cells, room) in cells.iter_mut().zip(self.front_room.as_chunks::<LANES>().0) {
            loop {
                let mut changed = 0;
                for (cells, &room) in cells.iter_mut().zip(room) {
                    let once = stencil.grow(*cells, room);
                    *cells = stencil.grow(once, room);
                    changed |= *cells ^ once;
                }
                if changed == 0 {
                    break;
                }
            }
        }
    }

    /// Moves each word of the front once.
    #[inline(always)]
    fn scatter(&mut self, stencil: &impl Stencil, pace: Pace, len: usize) {
        let tiles = &mut self.tiles[..];
        let mut count = 0;
        for (&id, &cells) in self.front_tiles[..len].iter().zip(&self.front_cells[..len]) {
            if pace == Pace::Tile {
                let tile = &mut tiles[id as usize];
                (tile.unseen, tile.before) = (tile.unseen & !cells, tile.before & !cells);
            }
            let touched = grow_to(&mut self.touched, count + stencil.fan_out() + 1);
            let touched = &mut touched[count..];
            let mut added = 0;
            let mut land = |id: TileId, cells: u64| {
                let unseen = &mut tiles[id as usize].unseen;
                touched[added] = id;
                added += usize::from(*unseen & cells != 0);
                *unseen &= !cells;
            };
            if pace == Pace::Move {
                land(id, stencil.within(cells));
            }
            stencil.beyond(id, cells, land);
            count += added;
        }
        self.touched_len = count;
    }
}

