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
//! There is a window at every tile, so their middles cover the grid exactly once. After round `r`
//! the cells within `4r` moves are seen, and no others. No front is stored: a window moves every
//! seen cell in its middle, since the older ones have nowhere new to go. It is enough to list the
//! windows in whose middles the fourth move landed.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u64x4};

use super::tile::{Dirty, TileId, grow_to};
use super::window::{MIDDLE, any, load, parts, spread, store, to_rows, to_tiles};
use crate::base::{Isa, with_isa};
use crate::grid::{Grid, Point};

/// Moves in a round, and the width of a window's margin.
const LEAP: usize = 4;

/// The buffers of a search by leaps. A window is named by its top-left tile.
#[derive(Clone, Debug, Default)]
pub(in crate::grid) struct Leaps {
    unseen: Vec<u64>,
    /// This round's windows, and the next one's.
    windows: [Vec<TileId>; 2],
    /// For each window in this round, the rows of new cells within three moves,
    inner: Vec<[u16; 16]>,
    /// and the [`parts`] where it left cells for the next round.
    spilled: Vec<u16>,
    /// Whether a window is listed for the next round.
    listed: Vec<bool>,
    dirty: Dirty,
}

impl Leaps {
    /// The fewest moves from any of `starts` to `goal`, which must be free.
    pub fn distance<const DIAGONALS: bool>(
        &mut self,
        isa: Isa,
        grid: &Grid,
        starts: impl Iterator<Item = (usize, u64)>,
        goal: Point,
    ) -> Option<u32> {
        let len = self.restart(grid, starts);
        with_isa!(isa, simd => self.run::<_, DIAGONALS>(simd, grid, len, goal))
    }

    /// Forgets all but `starts`, and returns how many windows they are in.
    fn restart(&mut self, grid: &Grid, starts: impl Iterator<Item = (usize, u64)>) -> usize {
        if self.unseen.is_empty() {
            self.unseen = grid.free.clone();
            self.listed = vec![false; grid.free.len()];
        }
        let dirty = self.dirty.take();
        self.unseen[dirty.clone()].copy_from_slice(&grid.free[dirty]);

        let (stride, mut len) = (grid.tiling.stride(), 0);
        for (tile, cells) in starts.filter(|&(tile, cells)| grid.free[tile] & cells != 0) {
            self.unseen[tile] &= !cells;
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
        let stride = grid.tiling.stride();
        let (last_window, near_goal) = around::<S, DIAGONALS>(simd, grid, goal);
        let mut round = 0;
        let mut distance = None;
        while len > 0 {
            let seen = !load(simd, &self.unseen, last_window, stride);
            if any(seen & near_goal[LEAP - 1]) {
                let mut moves = 0;
                while !any(seen & near_goal[moves]) {
                    moves += 1;
                }
                distance = Some((LEAP * round + moves) as u32);
                break;
            }
            self.run_up::<S, DIAGONALS>(simd, grid, len);
            self.land::<S, DIAGONALS>(simd, stride, len);
            len = self.list_next(stride, len);
            self.windows.swap(0, 1);
            round += 1;
        }
        for &window in &self.windows[0][..len] {
            self.listed[window as usize] = false;
        }
        self.dirty.widen(round, 2 * stride, grid.tiling);
        distance
    }

    /// Makes all but the last move in each of this round's windows.
    ///
    /// It strikes nothing from `unseen`, or one window's third move could block another's first.
    /// Each move waits for the one before, so two windows take turns.
    #[inline(always)]
    fn run_up<S: Simd, const DIAGONALS: bool>(&mut self, simd: S, grid: &Grid, len: usize) {
        let (stride, free) = (grid.tiling.stride(), &grid.free[..]);
        let (unseen, middle) = (&self.unseen[..free.len()], u64x4::from_slice(simd, &MIDDLE));
        let inner = grow_to(&mut self.inner, len.next_multiple_of(2)).as_chunks_mut().0;
        for (pair, inner) in self.windows[0][..len].chunks(2).zip(inner) {
            let (a, b) = (pair[0] as usize, pair[pair.len() - 1] as usize);
            let (room_a, room_b) = (load(simd, unseen, a, stride), load(simd, unseen, b, stride));
            let mut cells_a = to_rows(load(simd, free, a, stride) & !room_a & middle);
            let mut cells_b = to_rows(load(simd, free, b, stride) & !room_b & middle);
            let (room_a, room_b) = (to_rows(room_a), to_rows(room_b));
            for _ in 1..LEAP {
                cells_a = spread::<S, DIAGONALS>(cells_a) & room_a;
                cells_b = spread::<S, DIAGONALS>(cells_b) & room_b;
            }
            *inner = [cells_a.to_array(), cells_b.to_array()];
        }
    }

    /// Makes the last move, and notes where it found cells that the others did not.
    #[inline(always)]
    fn land<S: Simd, const DIAGONALS: bool>(&mut self, simd: S, stride: usize, len: usize) {
        let (unseen, listed) = (&mut self.unseen[..], &mut self.listed[..]);
        let spilled = grow_to(&mut self.spilled, len + 3);
        spilled[len..].fill(0);
        let windows = self.windows[0][..len].iter().map(|&window| window as usize);
        for ((window, inner), spilled) in windows.zip(&self.inner).zip(spilled) {
            let inner = u16x16::from_slice(simd, inner);
            let outer = spread::<S, DIAGONALS>(inner);
            let room = load(simd, unseen, window, stride);
            store(unseen, window, stride, room & !to_tiles(outer));
            (listed[window], *spilled) = (false, parts(outer & !inner & to_rows(room)));
        }
    }

    /// Lists, once each, the windows whose middles were landed in, and returns how many.
    #[inline(always)]
    fn list_next(&mut self, stride: usize, len: usize) -> usize {
        let stride = stride as TileId;
        // From a window to the one that has each of its parts in its middle.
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
    let stride = grid.tiling.stride();
    let (tile, bit) = grid.tiling.locate(goal);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::tiled::wave::Starts;
    use crate::grid::{Moves, Search};

    #[test]
    fn every_instruction_set_agrees_with_the_distance_map() {
        let grid =
            Grid::from_fn(37, 41, |at| (at.row * 59 + at.column + 1).pow(3) % 101 > 28).unwrap();
        let free =
            (0..37 * 41).map(|at| Point::new(at / 41, at % 41)).filter(|&at| grid.is_free(at));
        let start = &[free.clone().nth(500).unwrap()][..];
        let [four, eight] = [Moves::four(), Moves::eight()]
            .map(|moves| Search::new(&grid, &moves).distances(start));
        assert!(four.farthest().unwrap().1 > 30);
        for isa in Isa::available() {
            let mut leaps = Leaps::default();
            for goal in free.clone() {
                let starts = || start.tiles(grid.tiling);
                assert_eq!(leaps.distance::<false>(isa, &grid, starts(), goal), four.get(goal));
                assert_eq!(leaps.distance::<true>(isa, &grid, starts(), goal), eight.get(goal));
            }
        }
    }
}
