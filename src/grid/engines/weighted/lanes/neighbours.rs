//! Any moves at all, one after another: slower than the loops of [`sweep`](super::sweep).

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::LaneSet;
use super::sweep::first_and_step;
use super::vector::{Lane, Line};
use crate::grid::engines::weighted::steps::{Origin, Steps};

/// A neighbour that offers its total to a cell.
#[derive(Clone, Copy)]
struct Source {
    down: isize,
    right: isize,
    /// From the cell to it, in a plane.
    offset: isize,
    /// From the cell to the corner between the two, if that may be closed.
    corner: Option<isize>,
    /// The place of the move in the rules' list.
    place: usize,
}

/// The planes of a search, without any rows above or below.
pub(super) struct Planes<'a> {
    pub weights: &'a mut [Line],
    pub totals: &'a mut [Line],
    pub corners: &'a [Line],
}

#[derive(Clone, Default)]
pub(super) struct Neighbours {
    columns: usize,
    sources: Vec<Source>,
    /// From a row to each that depends on it.
    dependents: Vec<isize>,
}

impl Neighbours {
    /// Works out the offsets for a search from `origin`.
    pub fn aim(&mut self, steps: &Steps, origin: Origin, columns: usize) {
        self.columns = columns;
        self.sources.clear();
        self.sources.extend(steps.list.iter().map(|&step| {
            let (down, right) = origin.spread(step);
            let (down, right) = (-down as isize, -right as isize);
            let corner = down.max(0) * columns as isize + right.min(0);
            let offset = down * columns as isize + right;
            let corner = step.rounds_corner.then_some(corner);
            Source { down, right, offset, corner, place: step.place }
        }));
        self.dependents.clear();
        self.dependents.extend(self.sources.iter().map(|source| -source.down));
        self.dependents.sort_unstable();
        self.dependents.dedup();
    }

    /// Marks the rows that may gain, now that `row` has changed.
    #[inline(always)]
    pub fn mark_dependents(&self, row: usize, stale: &mut [bool]) {
        for &down in &self.dependents {
            if let Some(stale) = stale.get_mut(row.wrapping_add_signed(down)) {
                *stale = true;
            }
        }
    }

    /// The total of one neighbour of a cell, or a wall if the step cannot be made.
    #[inline(always)]
    fn offer<S: Simd, N: Lane>(
        &self,
        simd: S,
        planes: &Planes<'_>,
        source: &Source,
        (cell, column): (usize, usize),
    ) -> N::Vector<S> {
        let is_beside = column.wrapping_add_signed(source.right) < self.columns;
        match (planes.totals.get(cell.wrapping_add_signed(source.offset)), source.corner) {
            (Some(total), None) if is_beside => N::load(simd, total),
            (Some(total), Some(corner)) if is_beside => {
                let corner = &planes.corners[cell.wrapping_add_signed(corner)];
                N::load(simd, total).max(N::load(simd, corner))
            }
            _ => N::WALL.repeat(simd),
        }
    }

    #[inline(always)]
    fn least_offer<S: Simd, N: Lane>(
        &self,
        simd: S,
        planes: &Planes<'_>,
        place: (usize, usize),
    ) -> N::Vector<S> {
        let mut least = N::WALL.repeat(simd);
        for source in &self.sources {
            least = least.min(self.offer::<S, N>(simd, planes, source, place));
        }
        least
    }

    /// Relaxes a row in place. A lane of the result is zero if nothing in it changed.
    #[inline(always)]
    pub fn relax<S: Simd, N: Lane>(
        &self,
        simd: S,
        planes: Planes<'_>,
        row: usize,
        rightwards: bool,
    ) -> u8x64<S> {
        let mut changed = u8x64::splat(simd, 0);
        let (mut column, step) = first_and_step(self.columns, rightwards);
        while column < self.columns {
            let cell = row * self.columns + column;
            let least = self.least_offer::<S, N>(simd, &planes, (cell, column));
            let known = N::load(simd, &planes.totals[cell]);
            let total = known.min(N::add_lanes(least, N::load(simd, &planes.weights[cell])));
            N::store(total, &mut planes.totals[cell]);
            changed |= total.to_bytes() ^ known.to_bytes();
            column = column.wrapping_add_signed(step);
        }
        changed
    }

    /// After a search from the goals, replaces each weight with its cell's mask of best moves, which
    /// is junk on a goal. Tells which lanes have an idle step, and so may have too many bits.
    #[inline(always)]
    pub fn best_moves<S: Simd, N: Lane>(&self, simd: S, planes: Planes<'_>) -> LaneSet {
        let (zero, wall) = (N::ZERO.repeat(simd), N::WALL.repeat(simd));
        let mut idle = zero.simd_eq(wall);
        for (cell, column) in (0..planes.totals.len()).zip((0..self.columns).cycle()) {
            let least = self.least_offer::<S, N>(simd, &planes, (cell, column));
            let mut mask = zero;
            for source in &self.sources {
                let is_best =
                    self.offer::<S, N>(simd, &planes, source, (cell, column)).simd_eq(least);
                mask += is_best.select(N::from_count(1 << source.place).repeat(simd), zero);
            }
            let total = N::load(simd, &planes.totals[cell]);
            let is_reached = total.simd_ne(wall);
            let is_free_of_cost = N::load(simd, &planes.weights[cell]).simd_eq(zero);
            idle |= is_reached & (is_free_of_cost | total.simd_eq(least));
            N::store(is_reached.select(mask, zero), &mut planes.weights[cell]);
        }
        idle.to_bitmask()
    }
}
