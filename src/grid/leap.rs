//! Distances by four moves a round, for moves of one cell.
//!
//! A [wave](super::wave) spends most of its time on its lists, not on bitboards, and it visits a
//! tile once for each distance in it: 15 times, when the front is a diagonal. To make several moves
//! in one visit, there must be room around the cells to make them in. So take a *window* of two by
//! two tiles, which is one 256-bit vector, and let it move only the cells in its middle:
//!
//! ```text
//!  . . . . . . . . | . . . . . . . .
//!  . . . . . . . . | . . . . . . . .     four rows and four columns of margin, so
//!  . . . . . . . . | . . . . . . . .     four moves cannot leave the window
//!  . . . . . . . . | . . . . . . . .
//!  . . . . o o o o | o o o o . . . .     the middle: a quarter of each tile
//!  . . . . o o o o | o o o o . . . .
//!  . . . . o o o o | o o o o . . . .     (the two lower tiles are the mirror image)
//!  . . . . o o o o | o o o o . . . .
//!  ----------------+----------------
//! ```
//!
//! There is a window at every tile, so their middles cover the grid exactly once. The front of
//! round `r` holds every cell at distance `4r`. It may hold nearer ones too, because a window
//! cannot know that its neighbour has a shorter way; these only find what is found anyway.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u64x2, u64x4};

use super::tile::{Dirty, TileId, grow_to};
use super::{Grid, Point};
use crate::batch::{Isa, with_isa};

/// Moves in a round, and the width of a window's margin.
const LEAP: usize = 4;

/// A window's middle, in each of its tiles.
const MIDDLE: [u64; 4] = [0xf0f0_f0f0 << 32, 0x0f0f_0f0f << 32, 0xf0f0_f0f0, 0x0f0f_0f0f];

/// The buffers of a search by leaps. A window is named by its top-left tile.
#[derive(Clone, Debug, Default)]
pub(super) struct Leaps {
    unseen: Vec<u64>,
    /// The cells of this round's front and of the next one's.
    fronts: [Vec<u64>; 2],
    /// The windows whose middles hold them.
    windows: [Vec<TileId>; 2],
    /// For each window in this round, where it left cells for the next: see [`parts`].
    spilled: Vec<u16>,
    /// Whether a window is listed for the next round.
    listed: Vec<bool>,
    dirty: Dirty,
}

impl Leaps {
    /// The fewest moves from any of `starts` to `goal`, which must be free.
    pub fn distance<const DIAGONALS: bool>(
        &mut self,
        grid: &Grid,
        starts: impl Iterator<Item = (usize, u64)>,
        goal: Point,
    ) -> Option<u32> {
        let len = self.restart(grid, starts);
        with_isa!(Isa::best(), simd => self.run::<_, DIAGONALS>(simd, grid, len, goal))
    }

    /// Makes `starts` the first front, and returns how many windows it has.
    fn restart(&mut self, grid: &Grid, starts: impl Iterator<Item = (usize, u64)>) -> usize {
        if self.unseen.is_empty() {
            self.unseen = grid.free.clone();
            self.fronts = [(); 2].map(|()| vec![0; grid.free.len()]);
            self.listed = vec![false; grid.free.len()];
        }
        let dirty = self.dirty.take();
        self.unseen[dirty.clone()].copy_from_slice(&grid.free[dirty]);

        let (stride, mut len) = (grid.layout.stride(), 0);
        for (tile, cells) in starts.filter(|&(tile, cells)| grid.free[tile] & cells != 0) {
            self.fronts[0][tile] |= grid.free[tile] & cells;
            self.dirty.add(tile);
            for (back, quarter) in [0, 1, stride, stride + 1].into_iter().zip(MIDDLE) {
                if cells & quarter != 0 && !std::mem::replace(&mut self.listed[tile - back], true) {
                    grow_to(&mut self.windows[0], len + 1)[len] = (tile - back) as TileId;
                    len += 1;
                }
            }
        }
        len
    }

    #[inline(always)]
    fn run<S: Simd, const DIAGONALS: bool>(
        &mut self,
        simd: S,
        grid: &Grid,
        mut len: usize,
        goal: Point,
    ) -> Option<u32> {
        let stride = grid.layout.stride();
        let (last_window, near_goal) = around::<S, DIAGONALS>(simd, grid, goal);
        let mut round = 0;
        let mut distance = None;
        while len > 0 {
            let front = load(simd, &self.fronts[0], last_window, stride);
            if any(front & near_goal[LEAP - 1]) {
                let mut moves = 0;
                while !any(front & near_goal[moves]) {
                    moves += 1;
                }
                distance = Some((LEAP * round + moves) as u32);
                break;
            }
            self.leap::<S, DIAGONALS>(simd, grid, len);
            len = self.list_next(stride, len);
            self.fronts.swap(0, 1);
            self.windows.swap(0, 1);
            round += 1;
        }
        for &window in &self.windows[0][..len] {
            store(&mut self.fronts[0], window as usize, stride, u64x4::splat(simd, 0));
            self.listed[window as usize] = false;
        }
        self.dirty.widen(round, 2 * stride, grid.layout);
        distance
    }

    /// Makes four moves in each of this round's windows.
    #[inline(always)]
    fn leap<S: Simd, const DIAGONALS: bool>(&mut self, simd: S, grid: &Grid, len: usize) {
        let (stride, free) = (grid.layout.stride(), &grid.free[..]);
        let [front, next] = &mut self.fronts;
        let (front, next) = (&mut front[..free.len()], &mut next[..free.len()]);
        let (unseen, listed) = (&mut self.unseen[..free.len()], &mut self.listed[..free.len()]);
        let spilled = grow_to(&mut self.spilled, len + 4);
        spilled[len..].fill(0);
        let middle = u64x4::from_slice(simd, &MIDDLE);
        for (&window, spilled) in self.windows[0][..len].iter().zip(spilled) {
            let window = window as usize;
            let cells = load(simd, front, window, stride);
            let room = to_rows(load(simd, free, window, stride));
            let was_unseen = load(simd, unseen, window, stride);
            let was_next = load(simd, next, window, stride);
            listed[window] = false;
            store(front, window, stride, cells & !middle);

            let mut inner = to_rows(cells & middle);
            for _ in 1..LEAP {
                inner = spread::<S, DIAGONALS>(inner) & room;
            }
            let outer = to_tiles(spread::<S, DIAGONALS>(inner));
            let rim = outer & !to_tiles(inner) & was_unseen;
            store(unseen, window, stride, was_unseen & !outer);
            store(next, window, stride, was_next | rim);
            *spilled = parts(to_rows(rim));
        }
    }

    /// Lists, once each, the windows whose middles the last leap landed in, and returns how many.
    #[inline(always)]
    fn list_next(&mut self, stride: usize, len: usize) -> usize {
        let stride = stride as TileId;
        let offsets: [TileId; 16] = std::array::from_fn(|part| {
            ([0, 1, 1, 2][part % 4] * stride + part as TileId / 4).wrapping_sub(stride + 1)
        });
        let [windows, next] = &mut self.windows;
        let next = grow_to(next, 9 * len + 1);
        let listed = &mut self.listed[..];
        let mut count = 0;
        for (windows, spilled) in windows.chunks(4).zip(self.spilled[..len + 3].as_chunks::<4>().0)
        {
            let mut parts: u64 = bytemuck::cast(*spilled);
            while parts != 0 {
                let part = parts.trailing_zeros() as usize;
                parts &= parts - 1;
                let window = windows[part / 16].wrapping_add(offsets[part % 16]);
                let is_new = !std::mem::replace(&mut listed[window as usize], true);
                next[count] = window;
                count += usize::from(is_new);
            }
        }
        count
    }
}

/// The window that has `goal` in its middle, and the cells in it within 0, 1, 2 and 3 moves.
#[inline(always)]
fn around<S: Simd, const DIAGONALS: bool>(
    simd: S,
    grid: &Grid,
    goal: Point,
) -> (usize, [u64x4<S>; LEAP]) {
    let stride = grid.layout.stride();
    let (tile, bit) = grid.layout.locate(goal);
    let cell = u64x4::from_slice(simd, &MIDDLE) & bit;
    let quarter = MIDDLE.iter().take_while(|&quarter| quarter & bit == 0).count();
    let window = tile - [0, 1, stride, stride + 1][quarter];
    let room = to_rows(load(simd, &grid.free, window, stride));
    let mut near = [cell; LEAP];
    for moves in 1..LEAP {
        near[moves] = to_tiles(spread::<S, DIAGONALS>(to_rows(near[moves - 1])) & room);
    }
    (window, near)
}

/// These cells and their neighbours.
#[inline(always)]
fn spread<S: Simd, const DIAGONALS: bool>(rows: u16x16<S>) -> u16x16<S> {
    let wide = rows << 1 | rows | rows >> 1;
    let from = if DIAGONALS { wide } else { rows };
    from.shift_elements_left::<1>(0) | wide | from.shift_elements_right::<1>(0)
}

/// Which of nine parts of a window have cells. Each part is in the middle of a different window.
///
/// The left margin, the middle and the right margin get four bits each: the top margin, the
/// middle, an unused bit, and the bottom margin.
#[inline(always)]
fn parts<S: Simd>(rows: u16x16<S>) -> u16 {
    #[inline(always)]
    fn empty_bands<S: Simd>(rows: u16x16<S>) -> u64 {
        rows.bitcast::<u64x4<S>>().simd_eq(0).to_bitmask()
    }
    let (left, right) = (empty_bands(rows & 0x000f), empty_bands(rows & 0xf000));
    let bands = !(left | empty_bands(rows & 0x0ff0) << 4 | right << 8);
    (bands & 0xbbb | (bands & 0x444) >> 1) as u16
}

#[inline(always)]
fn any<S: Simd>(cells: u64x4<S>) -> bool {
    cells.simd_eq(0).any_false()
}

#[inline(always)]
fn load<S: Simd>(simd: S, tiles: &[u64], window: usize, stride: usize) -> u64x4<S> {
    let upper = u64x2::from_slice(simd, &tiles[window..window + 2]);
    upper.combine(u64x2::from_slice(simd, &tiles[window + stride..window + stride + 2]))
}

#[inline(always)]
fn store<S: Simd>(tiles: &mut [u64], window: usize, stride: usize, cells: u64x4<S>) {
    let (upper, lower) = cells.split();
    upper.store_slice(&mut tiles[window..window + 2]);
    lower.store_slice(&mut tiles[window + stride..window + stride + 2]);
}

/// A tile's rows are its bytes, so riffling two tiles gives rows of 16 cells.
#[inline(always)]
fn to_rows<S: Simd>(tiles: u64x4<S>) -> u16x16<S> {
    shuffle(tiles.bitcast(), [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]).bitcast()
}

#[inline(always)]
fn to_tiles<S: Simd>(rows: u16x16<S>) -> u64x4<S> {
    shuffle(rows.bitcast(), [0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]).bitcast()
}

#[inline(always)]
fn shuffle<S: Simd>(bytes: u8x32<S>, order: [u8; 16]) -> u8x32<S> {
    bytes.swizzle_dyn_within_blocks(u8x32::from_slice(bytes.simd, [order; 2].as_flattened()))
}
