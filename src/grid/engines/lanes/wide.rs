//! Detour sweeps on grids that are wider than a lane.
//!
//! A grid is cut into *strips* of 64 columns, which are swept from left to right. A strip takes what
//! ran off the right edge of the one before in this sweep, and what steps off the left edge of the one
//! after from the last:
//!
//! ```text
//!    strip 0     strip 1
//!  . . . . . | . . . . .
//!  . . # o o > o o # . .       no detour: the carry goes on
//!  . . . # o < o . . . .       one detour
//! ```
//!
//! Each grid is first turned so that its goal is down and right of its start. Among scattered walls a
//! few sweeps then do, at any size. A grid that needs many is [given up](crate::grid::engines::fallback).

use std::ops::Range;

use fearless_simd::{Simd, u64x8};

use super::prefetch::Prefetcher;
use super::row::{Row, vectorized};
use super::sweep::fill_right;
use crate::base::Prefetch;
use crate::grid::engines::job::{Engine, Job};
use crate::grid::{Answers, Point, Question, RulesError, Size, SizeError, memory};

pub(crate) const LANES: usize = 8;
/// A goal that is walled in would keep its lane busy until the whole grid is swept. So one that is
/// not reached by so many detours is tested for that.
const DETOURS_BEFORE_POCKET_TEST: usize = 2;
/// The test finds a pocket whose cells are all nearer than this to the goal.
const POCKET_RADIUS: usize = 7;

/// One lane's search, on its grid as that is turned.
#[derive(Clone, Copy)]
struct Trip {
    start: Point,
    goal: Point,
    is_upside_down: bool,
}

impl Trip {
    /// `None` if an end is off the grid. The four moves can be undone, so the ends may change places.
    fn new(size: Size, mut ends: [Point; 2]) -> Option<Self> {
        ends.iter().all(|&end| size.contains(end)).then_some(())?;
        if ends[0].column > ends[1].column {
            ends.reverse();
        }
        let is_upside_down = ends[0].row > ends[1].row;
        let turn = |end: Point| Point::new(turned(size, end.row, is_upside_down), end.column);
        Some(Self { start: turn(ends[0]), goal: turn(ends[1]), is_upside_down })
    }

    fn length(self, detours: usize) -> usize {
        (self.goal.row - self.start.row) + (self.goal.column - self.start.column) + 2 * detours
    }
}

#[inline(always)]
fn turned(size: Size, row: usize, is_upside_down: bool) -> usize {
    if is_upside_down { size.rows() - 1 - row } else { row }
}

/// Finds the distance between two cells by the four moves.
pub(super) struct Wide<S: Simd> {
    simd: S,
    size: Size,
    /// Strip after strip, with an empty one on each side. Each has an empty row below its last.
    free: Vec<u64x8<S>>,
    reached: Vec<u64x8<S>>,
    prefetcher: Prefetcher,
    unanswered: Vec<usize>,
}

impl<S: Simd + Prefetch> Engine for Wide<S> {
    fn answer(
        &mut self,
        question: Question,
        job: &Job<'_>,
        mut answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        // The tiles take about as long as so many sweeps of a block. They flood faster than they count.
        let sweeps_per_grid = if question == Question::Reachable { 6 } else { 24 };
        self.unanswered.clear();
        for grids in job.blocks(LANES) {
            let trips = self.load(job, grids.clone());
            let lengths = self.search(trips, grids.start, sweeps_per_grid);
            for (grid, length) in grids.zip(lengths) {
                match &mut answers {
                    Answers::Bool(out) => out[grid] = length.is_some(),
                    Answers::I32(out) => out[grid] = length.map_or(-1, |length| length as i32),
                    _ => unreachable!("the plan gives wide lanes no {question}"),
                }
            }
        }
        Ok(())
    }

    fn unanswered(&self) -> &[usize] {
        &self.unanswered
    }
}

impl<S: Simd + Prefetch> Wide<S> {
    pub fn new(simd: S, size: Size) -> Result<Self, SizeError> {
        let len = (size.columns().div_ceil(64) + 2) * (size.rows() + 1);
        let plane = || memory::filled(len, <u64x8<S> as Row>::repeat(simd, 0));
        let (prefetcher, unanswered) = Default::default();
        Ok(Self { simd, size, free: plane()?, reached: plane()?, prefetcher, unanswered })
    }

    /// The vectors in a strip.
    #[inline(always)]
    fn height(&self) -> usize {
        self.size.rows() + 1
    }

    /// The vector that holds a cell, and its bit there.
    #[inline(always)]
    fn locate(&self, cell: Point) -> (usize, u64) {
        ((cell.column / 64 + 1) * self.height() + cell.row, 1 << (cell.column % 64))
    }

    #[inline(always)]
    fn has(&self, plane: &[u64x8<S>], lane: usize, cell: Point) -> bool {
        let (vector, bit) = self.locate(cell);
        plane[vector].lane(lane) & bit != 0
    }

    /// Packs some `grids`, and marks their starts. A lane has no trip unless both its ends are free.
    fn load(&mut self, job: &Job<'_>, grids: Range<usize>) -> [Option<Trip>; LANES] {
        let (simd, size, height) = (self.simd, self.size, self.height());
        let (walls, pair) = (job.walls, job.pairs().expect("the plan gives wide lanes lone ends"));
        let strips = size.columns().div_ceil(64);
        vectorized!(simd, {
            let mut trips = [None; LANES];
            self.reached.fill(self.free[0]);
            let block = walls.slice_or_repeat(grids.clone()).data;
            let mut prefetches =
                self.prefetcher.input.keep_ahead_of(block, grids.len() * size.rows() * strips);
            for (lane, grid) in grids.enumerate() {
                let Some(trip) = Trip::new(size, pair(grid)) else { continue };
                let first_row = if job.has_one_map() { 0 } else { grid * size.rows() };
                for row in 0..size.rows() {
                    let mut vector = turned(size, row, trip.is_upside_down);
                    for strip in 0..strips {
                        let free = walls.unset_word(simd, first_row + row, strip);
                        vector += height;
                        self.free[vector].set_lane(lane, free & size.columns_in_word(strip));
                        prefetches.issue(simd);
                    }
                }
                if self.has(&self.free, lane, trip.start) && self.has(&self.free, lane, trip.goal) {
                    let (vector, bit) = self.locate(trip.start);
                    self.reached[vector].set_lane(lane, bit);
                    trips[lane] = Some(trip);
                }
            }
            trips
        })
    }

    /// Each lane's distance. Those still busy when the tiles would have been quicker go unanswered.
    fn search(
        &mut self,
        mut trips: [Option<Trip>; LANES],
        first_grid: usize,
        sweeps_per_grid: usize,
    ) -> [Option<usize>; LANES] {
        let mut lengths = [None; LANES];
        for detours in 0.. {
            let busy = trips.iter().flatten().count();
            if detours >= busy * sweeps_per_grid {
                break;
            }
            let has_grown = self.sweep(detours > 0);
            for (lane, slot) in trips.iter_mut().enumerate() {
                let Some(trip) = *slot else { continue };
                let has_arrived = self.has(&self.reached, lane, trip.goal);
                let is_stuck = detours > 0 && has_grown >> lane & 1 == 0;
                let is_shut_out =
                    || detours == DETOURS_BEFORE_POCKET_TEST && self.is_in_pocket(lane, trip);
                lengths[lane] = has_arrived.then(|| trip.length(detours));
                if has_arrived || is_stuck || is_shut_out() {
                    *slot = None;
                }
            }
        }
        self.unanswered
            .extend((0..LANES).filter(|&lane| trips[lane].is_some()).map(|lane| first_grid + lane));
        lengths
    }

    /// Adds what can be reached by any moves right and down, after one up or left if it `may_detour`.
    /// Returns a bit for each lane that gained a cell.
    fn sweep(&mut self, may_detour: bool) -> u64 {
        let (simd, rows, height) = (self.simd, self.size.rows(), self.height());
        vectorized!(simd, {
            let none = self.free[0];
            let detours_allowed = if may_detour { !none } else { none };
            let mut gained = none;
            for first in (height..self.free.len() - height).step_by(height) {
                let (left, rest) = self.reached[first - height..].split_at_mut(height);
                let (strip, right) = rest.split_at_mut(height);
                let (left, right, free) =
                    (&left[..rows], &right[..rows], &self.free[first..][..rows]);
                let strip = &mut strip[..rows + 1];
                let mut prefetches = self.prefetcher.take(rows);
                let mut above = none;
                for row in 0..rows {
                    let here = strip[row];
                    let by_detour =
                        (here >> 1 | right[row] << 63 | strip[row + 1]) & detours_allowed;
                    above = fill_right(here | left[row] >> 63 | by_detour | above, free[row]);
                    gained |= above ^ here;
                    strip[row] = above;
                    prefetches.issue(simd);
                }
            }
            gained.occupied()
        })
    }

    /// Whether a flood from the goal ends within [`POCKET_RADIUS`] moves, and the start is further.
    fn is_in_pocket(&self, lane: usize, trip: Trip) -> bool {
        const SIDE: usize = 2 * POCKET_RADIUS + 1;
        let mut free = [0_u16; SIDE];
        // The empty strip on the left makes room for the columns that are off the grid.
        let left = trip.goal.column + 64 - POCKET_RADIUS;
        for (offset, free) in free.iter_mut().enumerate() {
            let row = (trip.goal.row + offset).wrapping_sub(POCKET_RADIUS);
            if row < self.size.rows() {
                let word =
                    |strip: usize| u128::from(self.free[strip * self.height() + row].lane(lane));
                *free = ((word(left / 64) | word(left / 64 + 1) << 64) >> (left % 64)) as u16;
            }
        }
        let mut flooded = [0; SIDE + 2];
        flooded[POCKET_RADIUS + 1] = 1 << POCKET_RADIUS;
        let has_ended = (0..POCKET_RADIUS).any(|_| {
            let before = flooded;
            for (row, &[above, here, below]) in before.array_windows().enumerate() {
                flooded[row + 1] = (above | here << 1 | here | here >> 1 | below) & free[row];
            }
            flooded == before
        });
        has_ended && trip.length(0) >= POCKET_RADIUS
    }
}
