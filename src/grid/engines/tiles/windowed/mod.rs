//! Distances by four moves a round, for moves of one cell: temporal blocking.
//!
//! A [wave](super::wave) spends most of its time on its lists, not on bitboards, and it visits a
//! tile once for each distance in it: 15 times, when the frontier is a diagonal. To make several
//! moves in one visit, there must be room around the cells to make them in. So take a *window* of
//! two by two tiles, which is one 256-bit vector, and let it move only the cells in its core:
//!
//! ```text
//!  . . . . . . . . | . . . . . . . .
//!  . . . . . . . . | . . . . . . . .     a halo of four rows and four columns, so
//!  . . . . . . . . | . . . . . . . .     four moves cannot leave the window
//!  . . . . . . . . | . . . . . . . .
//!  . . . . o o o o | o o o o . . . .     the core: a quarter of each tile
//!  . . . . o o o o | o o o o . . . .
//!  . . . . o o o o | o o o o . . . .     (the two lower tiles are the mirror image)
//!  . . . . o o o o | o o o o . . . .
//!  ----------------+----------------
//! ```
//!
//! There is a window at every tile, so their cores cover the grid exactly once. After round `r` the
//! cells within `4r` moves are seen, and no others. No frontier of cells is stored: a window moves
//! every seen cell in its core, since the older ones have nowhere new to go. It is enough to list
//! the windows in whose cores the fourth move landed.
//!
//! For every cell's distance, each round is also added to bit [planes]. When the frontier narrows to
//! one cell, a [corridor] is followed without windows.

mod corridor;
mod planes;
mod round;
mod window;

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use self::corridor::{Cell, Corridor};
use self::planes::Planes;
pub use self::window::Neighbours;
use self::window::{CORE, HALO, any, load, to_rows, to_tiles};
use super::field::Field;
use super::{CellSet, Limit};
use crate::base::{Isa, with_isa};
use crate::grid::memory::{with_capacity, zeroed};
use crate::grid::model::tiling::{TileId, Tiling};
use crate::grid::{Grid, Point, SizeError};

const MOVES_PER_ROUND: usize = HALO;
/// The [parts](window::parts) of this many windows are scanned as one `u64`.
const WINDOWS_PER_WORD: usize = 4;
/// Clearing this many tiles in bulk costs about as much as clearing one window alone.
const TILES_PER_LOGGED_WINDOW: usize = 16;
/// After so many rounds in a row with one window, a search looks for a [`Corridor`].
const LONE_ROUNDS: u32 = 4;

/// The rows of a window's new cells within 1, 2, 3 and 4 moves.
type NewCells = [[u16; 16]; MOVES_PER_ROUND];

/// What a search is for.
enum Target<'a> {
    Goal(Point),
    Field(&'a mut Planes, &'a mut Field),
}

/// The buffers of a windowed search. A window is named by its top-left tile.
#[derive(Clone)]
pub struct Windowed {
    isa: Isa,
    neighbours: Neighbours,
    stride: usize,
    seen: Vec<u64>,
    /// This round's windows, and the next one's.
    windows: [Vec<TileId>; 2],
    /// For each window in this round, its new cells,
    new: Vec<NewCells>,
    /// and the [parts](window::parts) in which its fourth move found more.
    parts: Vec<u16>,
    /// Whether a window is listed for the next round.
    listed: Vec<bool>,
    /// Every window that was listed, so that a short search is also quick to undo. A search that
    /// fills it is long enough to pay for clearing the whole grid.
    log: Vec<TileId>,
    /// They come with the first field.
    planes: Option<Planes>,
}

impl Windowed {
    pub fn new(isa: Isa, tiling: Tiling, neighbours: Neighbours) -> Result<Self, SizeError> {
        let frontier = tiling.frontier_capacity() + WINDOWS_PER_WORD;
        Ok(Self {
            isa,
            neighbours,
            stride: tiling.stride(),
            seen: zeroed(tiling.len())?,
            windows: [zeroed(tiling.len() + 1)?, zeroed(tiling.len() + 1)?],
            new: with_capacity(frontier)?,
            parts: with_capacity(frontier)?,
            listed: zeroed(tiling.len())?,
            log: with_capacity(tiling.len() / TILES_PER_LOGGED_WINDOW)?,
            planes: None,
        })
    }

    /// The fewest moves from any of `starts` to `goal`, which must be free, if that is in `limit`.
    pub fn distance(
        &mut self,
        grid: &Grid,
        starts: CellSet,
        goal: Point,
        limit: Limit,
    ) -> Option<u32> {
        self.search(grid, starts, Target::Goal(goal), limit)
            .filter(|&distance| distance <= limit.moves)
    }

    /// Writes the distances up to `limit` into `field`.
    pub fn distances(
        &mut self,
        grid: &Grid,
        starts: CellSet,
        limit: Limit,
        field: &mut Field,
    ) -> Result<(), SizeError> {
        let mut planes =
            self.planes.take().map_or_else(|| Planes::new(self.isa, grid.tiling), Ok)?;
        starts.on(grid).for_each(|(tile, cells)| field.paint(tile as TileId, cells, 0));
        self.search(grid, starts, Target::Field(&mut planes, field), limit);
        self.planes = Some(planes);
        Ok(())
    }

    fn search(
        &mut self,
        grid: &Grid,
        starts: CellSet,
        target: Target,
        limit: Limit,
    ) -> Option<u32> {
        self.restart();
        let mut len = 0;
        starts.on(grid).for_each(|(tile, cells)| len = self.seed(tile, cells, len));
        // Each arm is compiled for its own constant.
        macro_rules! run {
            ($neighbours:expr) => {
                with_isa!(self.isa, simd => self.run(simd, $neighbours, grid, len, target, limit))
            };
        }
        match self.neighbours {
            Neighbours::Four => run!(Neighbours::Four),
            Neighbours::Eight => run!(Neighbours::Eight),
            Neighbours::EightIfOneFree => run!(Neighbours::EightIfOneFree),
            Neighbours::EightIfBothFree => run!(Neighbours::EightIfBothFree),
        }
    }

    /// From a window to each of its tiles.
    fn tile_offsets(&self) -> [usize; 4] {
        [0, 1, self.stride, self.stride + 1]
    }

    fn log_limit(&self) -> usize {
        self.seen.len() / TILES_PER_LOGGED_WINDOW
    }

    fn restart(&mut self) {
        let offsets = self.tile_offsets();
        if self.log.len() == self.log_limit() {
            self.seen.fill(0);
        } else {
            for &window in &self.log {
                offsets.iter().for_each(|offset| self.seen[window as usize + offset] = 0);
            }
        }
        self.log.clear();
    }

    /// Marks `cells`, lists their windows after the first `len`, and returns the new length.
    fn seed(&mut self, tile: usize, cells: u64, mut len: usize) -> usize {
        self.seen[tile] |= cells;
        for (offset, quarter) in self.tile_offsets().into_iter().zip(CORE) {
            if cells & quarter != 0 && !mem::replace(&mut self.listed[tile - offset], true) {
                self.windows[0][len] = (tile - offset) as TileId;
                len += 1;
            }
        }
        len
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        by: Neighbours,
        grid: &Grid,
        mut len: usize,
        mut target: Target,
        limit: Limit,
    ) -> Option<u32> {
        let (goal_window, near_goal) = match target {
            Target::Goal(goal) => self.around(simd, by, grid, goal),
            Target::Field(..) => (0, [u64x4::splat(simd, 0); MOVES_PER_ROUND]),
        };
        let (mut moves, mut rounds, mut lone_rounds) = (0, 0, 0);
        let distance = loop {
            lone_rounds = if len == 1 { lone_rounds + 1 } else { 0 };
            let logged = len.min(self.log_limit() - self.log.len());
            if logged > 0 {
                self.log.extend_from_slice(&self.windows[0][..logged]);
            }
            let seen = load(simd, &self.seen, goal_window, self.stride);
            if any(seen & near_goal[MOVES_PER_ROUND - 1]) {
                let mut rest = 0;
                while !any(seen & near_goal[rest]) {
                    rest += 1;
                }
                break Some(moves + rest as u32);
            } else if len == 0 || moves >= limit.moves || limit.is_cancelled_after(&mut rounds) {
                break None;
            } else if lone_rounds == LONE_ROUNDS {
                lone_rounds = 0;
                if let Some(cell) = self.lone_cell(simd, by, &grid.free) {
                    moves = self.follow_corridor(grid, cell, moves, limit.moves, &mut target);
                }
                continue;
            }

            self.make_first_moves(simd, by, &grid.free, len);
            self.make_last_move(simd, by, &grid.free, len);
            moves += MOVES_PER_ROUND as u32;
            if let Target::Field(planes, field) = &mut target {
                planes.add_round(&self.windows[0][..len], &self.new);
                if planes.are_full() {
                    planes.flush(field, moves, limit.moves);
                }
            }
            len = self.list_next(len);
        };
        if let Target::Field(planes, field) = target {
            planes.flush(field, moves, limit.moves);
        }
        for &window in &self.windows[0][..len] {
            self.listed[window as usize] = false;
        }
        distance
    }

    /// The frontier in the one listed window, if that is one cell.
    #[inline(always)]
    fn lone_cell<S: Simd>(&self, simd: S, by: Neighbours, free: &[u64]) -> Option<Cell> {
        let window = self.windows[0][0] as usize;
        let (free, seen) =
            (load(simd, free, window, self.stride), load(simd, &self.seen, window, self.stride));
        let near_unseen = to_tiles(by.spread(to_rows(free ^ seen), to_rows(free)));
        let frontier = (near_unseen & seen & u64x4::from_slice(simd, &CORE)).to_array();
        let mut tiles =
            self.tile_offsets().into_iter().zip(frontier).filter(|&(_, cells)| cells != 0);
        let (offset, cells) = tiles.next()?;
        (cells.is_power_of_two() && tiles.next().is_none()).then_some((window + offset, cells))
    }

    /// Replaces the one listed window with that of the corridor's end, and returns the moves to there.
    fn follow_corridor(
        &mut self,
        grid: &Grid,
        from: Cell,
        moves: u32,
        limit: u32,
        target: &mut Target,
    ) -> u32 {
        let (log_limit, log) = (self.log_limit(), &mut self.log);
        let mut log_tile = |tile: usize| {
            if log.len() < log_limit && log.last() != Some(&(tile as TileId)) {
                log.push(tile as TileId);
            }
        };
        let (free, seen, stride) = (&grid.free[..], &mut self.seen[..], self.stride);
        let corridor = Corridor {
            free,
            seen,
            stride,
            cuts_corners: self.neighbours.cut_corners(),
            goal: (0, 0),
        };
        let ((tile, bit), moves) = match target {
            Target::Goal(goal) => {
                let corridor = Corridor { goal: grid.tiling.locate(*goal), ..corridor };
                corridor.follow(from, moves, limit, |(tile, _), _| log_tile(tile))
            }
            Target::Field(planes, field) => {
                planes.flush(field, moves, limit);
                corridor.follow(from, moves, limit, |(tile, bit), moves| {
                    log_tile(tile);
                    field.paint(tile as TileId, bit, moves);
                })
            }
        };
        self.listed[self.windows[0][0] as usize] = false;
        self.seed(tile, bit, 0);
        moves
    }

    /// The window that has `goal` in its core, and the cells in it within 0, 1, 2 and 3 moves.
    #[inline(always)]
    fn around<S: Simd>(
        &self,
        simd: S,
        by: Neighbours,
        grid: &Grid,
        goal: Point,
    ) -> (usize, [u64x4<S>; MOVES_PER_ROUND]) {
        let (tile, bit) = grid.tiling.locate(goal);
        let quarter = CORE.iter().take_while(|&quarter| quarter & bit == 0).count();
        let window = tile - self.tile_offsets()[quarter];
        let free = to_rows(load(simd, &grid.free, window, self.stride));
        let mut near = [u64x4::from_slice(simd, &CORE) & bit; MOVES_PER_ROUND];
        for moves in 1..MOVES_PER_ROUND {
            near[moves] = to_tiles(by.spread(to_rows(near[moves - 1]), free) & free);
        }
        (window, near)
    }
}
