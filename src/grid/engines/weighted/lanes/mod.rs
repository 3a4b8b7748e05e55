//! Min-plus sweeps over many small grids: a grid to a lane, and a vector for each cell.

mod neighbours;
mod sweep;
mod vector;

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use self::neighbours::{Neighbours, Planes};
use self::sweep::{CORNERS, EIGHT, FOUR, Row};
pub(super) use self::vector::Lane;
use self::vector::Line;
use super::field::Field;
use super::steps::{Origin, Steps};
use super::terrain::{self, Reader, for_each_end};
use crate::base::{Isa, Prefetch, with_isa};
use crate::grid::engines::job::Job;
use crate::grid::engines::lanes::prefetch::Prefetcher;
use crate::grid::engines::plan::Stencil;
use crate::grid::{Diagonals, Ends, Point, Size, SizeError};

/// A bit for each lane.
pub(super) type LaneSet = u64;

const MAX_CELLS_TO_PREFETCH: usize = 2048;

/// The ways that sweeps go, in turn: whether down, and whether right.
const DIRECTIONS: [(bool, bool); 4] = [(true, true), (false, false), (true, false), (false, true)];

/// How a block fared.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The lanes that have their totals.
    pub solved: LaneSet,
    /// How many whole sweeps would have taken as long.
    pub sweeps: usize,
}

#[derive(Clone)]
pub(super) struct Sweeps<N> {
    isa: Isa,
    size: Size,
    steps: Steps,
    reader: Reader,
    prefetcher: Prefetcher,
    neighbours: Neighbours,
    weights: Vec<Line>,
    /// With a row of walls above, and another below.
    totals: Vec<Line>,
    /// A row for the corners above each row of cells, and one more.
    corners: Vec<Line>,
    /// Whether a row, or one that it depends on, has changed since it was last relaxed.
    stale: Vec<bool>,
    heaviest: N,
}

impl<N: Lane> Sweeps<N> {
    pub fn new(isa: Isa, steps: Steps, size: Size) -> Self {
        let plane = size.cells().next_multiple_of(N::LANES) + 1;
        let has_corners = steps.list.iter().any(|step| step.rounds_corner);
        let lines = |len| vec![bytemuck::Zeroable::zeroed(); len];
        Self {
            isa,
            size,
            reader: Reader::default(),
            prefetcher: Prefetcher::default(),
            neighbours: Neighbours::default(),
            weights: lines(plane),
            totals: lines(plane + 2 * size.columns()),
            corners: lines(if has_corners { size.cells() + size.columns() } else { 0 }),
            stale: vec![false; size.rows()],
            heaviest: N::ZERO,
            steps,
        }
    }

    /// Searches a `block` of at most `LANES` grids, for at most `budget` sweeps.
    pub fn search(
        &mut self,
        block: &Job<'_>,
        origin: Origin,
        budget: usize,
    ) -> Result<Outcome, SizeError> {
        self.neighbours.aim(&self.steps, origin, self.size.columns());
        if !with_isa!(self.isa, simd => self.load(simd, block))? {
            return Ok(Outcome { solved: 0, sweeps: 0 });
        }
        if let Some(weights) = block.weights.filter(|_| self.prefetches()) {
            self.prefetcher.input.keep_ahead_of(weights.bytes(), 1);
        }
        self.seed(block, origin);
        let settled = with_isa!(self.isa, simd => self.settle(simd, budget));
        let saturated = with_isa!(self.isa, simd => self.saturated(simd));
        let used = LaneSet::MAX >> (LaneSet::BITS as usize - block.len);
        Ok(Outcome { solved: settled.solved & used & !saturated, ..settled })
    }

    /// Whether the cache has room for the next block beside this one.
    fn prefetches(&self) -> bool {
        self.size.cells() <= MAX_CELLS_TO_PREFETCH
    }

    /// Fills the weights and clears the totals, unless some weight is not valid.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, block: &Job<'_>) -> Result<bool, SizeError> {
        let cells = self.size.cells();
        let grids: &mut [N] = bytemuck::cast_slice_mut(&mut self.totals);
        let (used, unused) = grids[..N::LANES * cells].split_at_mut(block.len * cells);
        self.reader.read(block, 0..block.len, N::from_count(1), used)?;
        unused.fill(N::WALL);
        let Ok(extremes) = terrain::survey(used) else { return Ok(false) };
        self.heaviest = extremes.heaviest;
        vector::to_lines(simd, grids, cells, &mut self.weights);
        for line in &mut self.totals {
            N::store(N::WALL.repeat(simd), line);
        }
        if self.steps.diagonals != Diagonals::Always && !self.corners.is_empty() {
            self.close_corners(simd);
        }
        Ok(true)
    }

    /// Applies the diagonal rule to each square of four cells. Both diagonals can share the verdict,
    /// since what blocks the one is an end of the other.
    #[inline(always)]
    fn close_corners<S: Simd>(&mut self, simd: S) {
        let columns = self.size.columns();
        let (open, wall) = (N::ZERO.repeat(simd), N::WALL.repeat(simd));
        // The squares that straddle the edge get junk, which is never read.
        for first in 0..self.size.cells() - columns - 1 {
            let square = &self.weights[first..first + columns + 2];
            let falling = (N::load(simd, &square[0]), N::load(simd, &square[columns + 1]));
            let rising = (N::load(simd, &square[1]), N::load(simd, &square[columns]));
            let worst = if self.steps.diagonals == Diagonals::BothFree {
                falling.0.max(falling.1).max(rising.0.max(rising.1))
            } else {
                falling.0.min(falling.1).max(rising.0.min(rising.1))
            };
            N::store(worst.simd_eq(wall).select(wall, open), &mut self.corners[first + columns]);
        }
    }

    /// Gives the origins their totals. From the goals, a total includes its cell's own weight,
    /// which makes that search the same as one from the starts.
    fn seed(&mut self, block: &Job<'_>, origin: Origin) {
        let columns = self.size.columns();
        let weights: &[N] = bytemuck::cast_slice(&self.weights);
        let totals: &mut [N] = bytemuck::cast_slice_mut(&mut self.totals[columns..]);
        for lane in 0..block.len {
            for_each_end(origin.ends(block), lane, self.size, |cell| {
                let at = (cell.row * columns + cell.column) * N::LANES + lane;
                let is_paid = origin == Origin::Goals || !weights[at].is_finite();
                totals[at] = if is_paid { weights[at] } else { N::ZERO };
            });
        }
        self.stale.fill(true);
    }

    /// Sweeps until nothing changes, or for as long as `budget` whole sweeps take. It gives up
    /// after a quarter of that if it has not reached a third of the cells, as in a large maze.
    #[inline(always)]
    fn settle<S: Simd + Prefetch>(&mut self, simd: S, budget: usize) -> Outcome {
        let rows = self.size.rows();
        let (mut relaxed, mut is_reviewed) = (0, false);
        for (downwards, rightwards) in DIRECTIONS.into_iter().cycle() {
            let mut changed = u8x64::splat(simd, 0);
            for turn in 0..rows {
                let row = if downwards { turn } else { rows - 1 - turn };
                if !mem::take(&mut self.stale[row]) {
                    continue;
                }
                relaxed += 1;
                let changes = self.relax(simd, row, rightwards);
                changed |= changes;
                if changes.simd_eq(0).any_false() {
                    self.neighbours.mark_dependents(row, &mut self.stale);
                }
            }
            let changed = N::Vector::from_bytes(changed).simd_ne(N::ZERO).to_bitmask();
            let is_review_due =
                4 * relaxed > budget * rows && !mem::replace(&mut is_reviewed, true);
            if changed == 0 || relaxed > budget * rows || is_review_due && self.is_behind() {
                return Outcome { solved: !changed, sweeps: relaxed / rows };
            }
        }
        unreachable!("the directions cycle")
    }

    /// Whether under a third of the free cells have been reached.
    fn is_behind(&self) -> bool {
        let finite = |lines: &[Line]| {
            let numbers: &[N] = bytemuck::cast_slice(lines);
            numbers.iter().map(|number| u32::from(number.is_finite())).sum::<u32>()
        };
        3 * finite(&self.totals) < finite(&self.weights[..self.size.cells()])
    }

    #[inline(always)]
    fn relax<S: Simd + Prefetch>(&mut self, simd: S, row: usize, rightwards: bool) -> u8x64<S> {
        let columns = self.size.columns();
        let first = row * columns;
        let factor = N::from_count(1).times(self.steps.diagonal_factor);
        if self.steps.stencil == Stencil::Listed {
            let totals = &mut self.totals[columns..][..self.size.cells()];
            let planes = Planes { weights: &mut self.weights, totals, corners: &self.corners };
            return self.neighbours.relax::<S, N>(simd, planes, row, rightwards);
        }
        let weights = &self.weights[first..first + columns];
        let (above, rest) = self.totals[first..].split_at_mut(columns);
        let (totals, below) = rest.split_at_mut(columns);
        let corners_above = self.corners.get(first..).unwrap_or_default();
        let corners_below = self.corners.get(first + columns..).unwrap_or_default();
        let row = Row { above, totals, below, weights, corners_above, corners_below };
        let prefetches = self.prefetcher.take(columns - 1);
        match self.steps.stencil {
            Stencil::Four => sweep::relax::<S, N, FOUR>(simd, row, factor, rightwards, prefetches),
            _ if self.corners.is_empty() => {
                sweep::relax::<S, N, EIGHT>(simd, row, factor, rightwards, prefetches)
            }
            _ => sweep::relax::<S, N, CORNERS>(simd, row, factor, rightwards, prefetches),
        }
    }

    /// The lanes in which one more step might not fit, so that a far cell could pass for a wall.
    #[inline(always)]
    fn saturated<S: Simd>(&self, simd: S) -> LaneSet {
        let heaviest_step = self.heaviest.times(self.steps.diagonal_factor);
        if heaviest_step.to_f64() * (self.size.cells() as f64) < N::SAFE_SUM {
            return 0;
        }
        let (zero, wall) = (N::ZERO.repeat(simd), N::WALL.repeat(simd));
        let mut farthest = zero;
        for line in &self.totals {
            let total = N::load(simd, line);
            farthest = farthest.max(total.simd_eq(wall).select(zero, total));
        }
        N::add_lanes(farthest, heaviest_step.repeat(simd)).simd_eq(wall).to_bitmask()
    }

    /// One of the grids that were searched from their starts.
    pub fn lane(&self, lane: usize) -> LaneField<'_, N> {
        LaneField {
            size: self.size,
            steps: &self.steps,
            weights: &bytemuck::cast_slice(&self.weights)[lane..],
            totals: &bytemuck::cast_slice(&self.totals[self.size.columns()..])[lane..],
        }
    }

    /// Writes every cell's total, for as many grids as `answers` holds. It ends the search.
    pub fn write_totals(&mut self, answers: &mut [N::Answer]) {
        if self.prefetches() {
            self.prefetcher.output.keep_ahead_of(answers, 1);
        }
        with_isa!(self.isa, simd => {
            let cells = self.size.cells();
            let totals = &self.totals[self.size.columns()..];
            let grids: &mut [N] = bytemuck::cast_slice_mut(&mut self.weights);
            vector::to_grids(simd, totals, cells, grids);
            for (answer, total) in answers.iter_mut().zip(grids) {
                *answer = total.answer();
            }
        });
    }

    /// Writes every cell's best moves, for as many grids as `masks` holds. It ends a search from the
    /// `goals`, and tells which lanes have an idle step, and so have no answer.
    pub fn write_best_moves(&mut self, goals: Ends<'_>, masks: &mut [u32]) -> LaneSet {
        let (cells, columns) = (self.size.cells(), self.size.columns());
        let idle = with_isa!(self.isa, simd => {
            let totals = &mut self.totals[columns..][..cells];
            let planes = Planes { weights: &mut self.weights, totals, corners: &self.corners };
            let idle = self.neighbours.best_moves::<_, N>(simd, planes);
            let grids: &mut [N] = bytemuck::cast_slice_mut(&mut self.totals);
            vector::to_grids(simd, &self.weights, cells, grids);
            for (mask, number) in masks.iter_mut().zip(grids) {
                *mask = number.to_mask();
            }
            idle
        });
        for (lane, masks) in masks.chunks_exact_mut(cells).enumerate() {
            for_each_end(goals, lane, self.size, |goal| {
                masks[goal.row * columns + goal.column] = 0
            });
        }
        idle
    }
}

/// One lane of a finished search.
pub(super) struct LaneField<'a, N> {
    size: Size,
    steps: &'a Steps,
    weights: &'a [N],
    totals: &'a [N],
}

impl<N: Lane> LaneField<'_, N> {
    #[inline(always)]
    fn get(&self, plane: &[N], cell: Point) -> N {
        if !self.size.contains(cell) {
            return N::WALL;
        }
        plane[(cell.row * self.size.columns() + cell.column) * N::LANES]
    }
}

impl<N: Lane> Field for LaneField<'_, N> {
    type Total = N;

    fn steps(&self) -> &Steps {
        self.steps
    }

    #[inline(always)]
    fn weight(&self, cell: Point) -> N {
        self.get(self.weights, cell)
    }

    #[inline(always)]
    fn total(&self, cell: Point) -> Option<N> {
        Some(self.get(self.totals, cell)).filter(|total| total.is_finite())
    }

    #[inline(always)]
    fn idle_steps(&self, _: Point) -> Option<u32> {
        None
    }
}
