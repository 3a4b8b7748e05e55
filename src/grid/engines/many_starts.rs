//! Distance maps of one map from many starts, by the four moves: a start to a lane.
//!
//! **Count only the detours.** A cell's distance is its rows and columns from the start, plus two for
//! each move that goes back toward the start's row or column. On most maps those moves are few, so a
//! byte holds their count, and one vector holds a cell's counts for 64 starts.
//!
//! **Relax a run at a time.** All lanes have the same walls, so the map is cut once into *runs* of free
//! cells along its rows. Passes go down and up the map in turn. A run takes what the row behind it
//! offers, and spreads any gain both ways along itself. Only a run beside a gain is visited again.
//!
//! ```text
//!  0 0 # 1 1        The top right cell is 1 row and 4 columns from the start S, and its route
//!  S 0 # 1 1        makes one move back toward the row of S. So its distance is
//!  0 0 0 0 0        1 + 4 + 2 x 1 = 7.
//! ```
//!
//! A maze needs more than a byte, or too many passes, and is [given up](super::fallback).

use std::mem;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::job::{Engine, Job};
use super::lanes::vectorized;
use super::transpose;
use crate::base::{Isa, with_isa};
use crate::grid::{Answers, Grid, Point, Question, RulesError, Size, SizeError, memory};

pub(crate) const LANES: usize = 64;
/// The count of a wall, or of a cell that has not been reached.
const UNREACHED: u8 = u8::MAX;
/// In the time that the tiles take for so many starts, a block can visit each cell once.
const STARTS_PER_VISIT: usize = 2;
/// A map with few loops settles in so many visits to each cell, or else is most likely a maze.
const VISITS_WITHOUT_LOOPS: usize = 8;
const RUNS_PER_RARE_LOOP: usize = 16;
/// A visit to a run costs as much as so many more cells would.
const RUN_OVERHEAD: usize = 3;
/// Maps are written in bands of rows with about so many cells, whose counts fit in the cache.
const CELLS_PER_BAND: usize = 2048;

#[derive(Clone, Copy)]
enum Heading {
    Down,
    Up,
}

/// Free cells side by side, from wall to wall.
struct Run {
    row: usize,
    columns: Range<usize>,
    /// For each [`Heading`], the runs that it leads to.
    next: [Range<usize>; 2],
}

/// The runs of a map, in reading order.
fn find_runs(grid: &Grid) -> Vec<Run> {
    let (mut runs, mut above) = (Vec::<Run>::new(), 0..0);
    for row in 0..grid.rows() {
        let is_free = |column: &usize| grid.is_free(Point::new(row, *column));
        let (first, mut column) = (runs.len(), 0);
        while let Some(start) = (column..grid.columns()).find(is_free) {
            column = start + (start..).take_while(is_free).count();
            above.start += runs[above.clone()].partition_point(|run| run.columns.end <= start);
            let touching = runs[above.clone()].partition_point(|run| run.columns.start < column);
            let (touching, own) = (above.start..above.start + touching, runs.len());
            for Run { next: [below, _], .. } in &mut runs[touching.clone()] {
                *below = if Range::is_empty(below) { own } else { below.start }..own + 1;
            }
            runs.push(Run { row, columns: start..column, next: [0..0, touching] });
        }
        above = first..runs.len();
    }
    runs
}

pub(crate) fn engine<'a>(isa: Isa, grid: &Grid) -> Result<Box<dyn Engine + 'a>, SizeError> {
    with_isa!(isa, simd => Ok(Box::new(ManyStarts::new(simd, grid)?) as Box<dyn Engine>))
}

struct ManyStarts<S: Simd> {
    simd: S,
    size: Size,
    runs: Vec<Run>,
    has_few_loops: bool,
    /// For each [`Heading`], whether a run may gain by a move that way.
    is_stale: [Vec<bool>; 2],
    /// A vector for each cell in reading order, and some spare ones.
    detours: Vec<u8x64<S>>,
    /// For each row, 1 in the lanes whose start is in it or below. And the same for columns.
    start_is_ahead: [Vec<u8x64<S>>; 2],
    /// The counts of a band, a lane after another.
    band: Vec<u8>,
    unanswered: Vec<usize>,
}

impl<S: Simd> Engine for ManyStarts<S> {
    fn answer(
        &mut self,
        question: Question,
        job: &Job<'_>,
        answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        let (Answers::I32(maps), Some(start)) = (answers, job.starts.lone_points()) else {
            unreachable!("the plan gives many starts no {question}")
        };
        self.unanswered.clear();
        for (grids, maps) in job.blocks(LANES).zip(maps.chunks_mut(LANES * self.size.cells())) {
            job.cancellation.check()?;
            let starts = &std::array::from_fn::<_, LANES, _>(|lane| start(grids.start + lane))
                [..grids.len()];
            self.begin(starts);
            let failed = if self.settle(grids.len()) { self.write(starts, maps) } else { u64::MAX };
            let lanes = grids.enumerate().filter(|(lane, _)| failed >> lane & 1 == 1);
            self.unanswered.extend(lanes.map(|(_, grid)| grid));
        }
        Ok(())
    }

    fn unanswered(&self) -> &[usize] {
        &self.unanswered
    }
}

impl<S: Simd> ManyStarts<S> {
    fn new(simd: S, grid: &Grid) -> Result<Self, SizeError> {
        let (size, runs) = (grid.size(), find_runs(grid));
        let links: usize = runs.iter().map(|run| run.next[Heading::Up as usize].len()).sum();
        let loops = links.saturating_sub(runs.len());
        let vectors = |len| memory::filled(len, u8x64::splat(simd, 0));
        Ok(Self {
            simd,
            size,
            is_stale: [vec![false; runs.len()], vec![false; runs.len()]],
            has_few_loops: loops * RUNS_PER_RARE_LOOP < runs.len(),
            runs,
            detours: vectors(size.cells() + LANES)?,
            start_is_ahead: [vectors(size.rows() + 1)?, vectors(size.columns())?],
            band: Vec::new(),
            unanswered: Vec::new(),
        })
    }

    /// Reaches each start's own run, which takes no detour.
    fn begin(&mut self, starts: &[Point]) {
        vectorized!(self.simd, {
            self.detours.fill(u8x64::splat(self.simd, UNREACHED));
            self.start_is_ahead.iter_mut().for_each(|flags| flags.fill(u8x64::splat(self.simd, 0)));
            self.is_stale.iter_mut().for_each(|flags| flags.fill(false));
            for (lane, &Point { row, column }) in starts.iter().enumerate() {
                let index =
                    self.runs.partition_point(|run| (run.row, run.columns.end) <= (row, column));
                let has_start = |run: &&Run| run.row == row && run.columns.contains(&column);
                let Some(run) = self.runs.get(index).filter(has_start) else { continue };
                let cells = &mut self.detours[row * self.size.columns()..][run.columns.clone()];
                cells.iter_mut().for_each(|detours| detours[lane] = 0);
                for (flags, place) in self.start_is_ahead.iter_mut().zip([row, column]) {
                    flags[place][lane] = 1;
                }
                self.mark_neighbours(index);
            }
            for flags in &mut self.start_is_ahead {
                for place in (1..flags.len()).rev() {
                    flags[place - 1] = flags[place - 1] | flags[place];
                }
            }
        });
    }

    #[inline(always)]
    fn mark_neighbours(&mut self, run: usize) {
        for (is_stale, next) in self.is_stale.iter_mut().zip(&self.runs[run].next) {
            next.clone().for_each(|run| is_stale[run] = true);
        }
    }

    /// Passes down and up until nothing is gained, unless the tiles would do so many `starts` sooner.
    fn settle(&mut self, starts: usize) -> bool {
        vectorized!(self.simd, {
            let most = if self.has_few_loops { VISITS_WITHOUT_LOOPS } else { usize::MAX };
            let budget = (starts / STARTS_PER_VISIT).clamp(1, most) * self.size.cells();
            let (mut visits, last) = (0, self.runs.len().wrapping_sub(1));
            while visits <= budget {
                let mut has_gained = false;
                for heading in [Heading::Down, Heading::Up] {
                    has_gained = false;
                    for turn in 0..self.runs.len() {
                        let run = if let Heading::Down = heading { turn } else { last - turn };
                        if !mem::take(&mut self.is_stale[heading as usize][run]) {
                            continue;
                        }
                        visits += self.runs[run].columns.len() + RUN_OVERHEAD;
                        if self.relax(run, heading) {
                            self.mark_neighbours(run);
                            has_gained = true;
                        }
                    }
                }
                if !has_gained {
                    return true;
                }
            }
            false
        })
    }

    /// Enters a run by `heading`, and says whether any lane gained by that.
    #[inline(always)]
    fn relax(&mut self, run: usize, heading: Heading) -> bool {
        let Run { row, ref columns, .. } = self.runs[run];
        let (width, first) = (self.size.columns(), row * self.size.columns() + columns.start);
        let [rows_ahead, columns_ahead] = &self.start_is_ahead;
        // A move is a detour if it ends no further on than the start is.
        let (cells, sources, entry_cost) = match heading {
            Heading::Down => {
                let (above, here) = self.detours[first - width..].split_at_mut(width);
                (here, above, rows_ahead[row])
            }
            Heading::Up => {
                let (here, below) = self.detours[first..].split_at_mut(width);
                (here, below, rows_ahead[row + 1] ^ 1)
            }
        };
        let (cells, rightward_costs) =
            (&mut cells[..columns.len()], &columns_ahead[columns.clone()]);

        let unreached = u8x64::splat(self.simd, UNREACHED);
        let (mut behind, mut gained) = (unreached, u8x64::splat(self.simd, 0));
        for ((cell, &source), &cost) in cells.iter_mut().zip(&*sources).zip(rightward_costs) {
            behind = cell.min(source.saturating_add(entry_cost)).min(behind.saturating_add(cost));
            gained |= behind ^ *cell;
            *cell = behind;
        }
        if gained.simd_eq(0).all_true() {
            return false;
        }
        let mut offered = unreached;
        for (cell, &cost) in cells.iter_mut().zip(rightward_costs).rev() {
            *cell = cell.min(offered);
            offered = cell.saturating_add(cost ^ 1);
        }
        true
    }

    /// Writes the map of each start. Returns a bit for each lane whose counts may have outgrown a byte.
    fn write(&mut self, starts: &[Point], maps: &mut [i32]) -> u64 {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let band_rows = (CELLS_PER_BAND / columns).max(1);
        // One more cache line keeps the lanes from falling in the same sets of the cache.
        let stride = (band_rows * columns).next_multiple_of(LANES) + LANES;
        self.band.resize(LANES * stride, 0);
        vectorized!(self.simd, {
            let mut greatest = u8x64::splat(self.simd, 0);
            for top in (0..rows).step_by(band_rows) {
                let cells = top * columns..rows.min(top + band_rows) * columns;
                // Adding one turns `UNREACHED` into 0.
                for &detours in &self.detours[cells.clone()] {
                    greatest = greatest.max(detours + 1);
                }
                let lines = &self.detours[cells.start..][..cells.len().next_multiple_of(LANES)];
                let band = (&mut self.band[..], stride);
                transpose::to_grids::<S, u8x16<S>, _>(self.simd, lines, u8x64::as_slice, band);
                let lanes =
                    maps.chunks_exact_mut(rows * columns).zip(self.band.chunks_exact(stride));
                for ((map, band), &start) in lanes.zip(starts) {
                    let rows =
                        map[cells.clone()].chunks_exact_mut(columns).zip(band.chunks(columns));
                    for (row, (distances, detours)) in (top..).zip(rows) {
                        write_row(start, row, detours, distances);
                    }
                }
            }
            greatest.simd_eq(UNREACHED).to_bitmask()
        })
    }
}

/// A start that is off the grid reaches nothing, so its sums need only not overflow.
#[inline(always)]
fn write_row(start: Point, row: usize, detours: &[u8], distances: &mut [i32]) {
    let (rows_apart, start_column) = (row.abs_diff(start.row) as i32, start.column as i32);
    for (column, (distance, &detours)) in (0_i32..).zip(distances.iter_mut().zip(detours)) {
        let direct = rows_apart.wrapping_add(column.wrapping_sub(start_column).wrapping_abs());
        *distance =
            if detours == UNREACHED { -1 } else { direct.wrapping_add(2 * i32::from(detours)) };
    }
}
