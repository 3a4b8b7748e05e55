//! One row of a sweep: each cell takes its weight plus the least total of its neighbours.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::vector::{Lane, Line};
use crate::base::Prefetch;
use crate::grid::engines::lanes::prefetch::Prefetches;

/// The moves for which there is a loop of its own, as a const parameter.
pub(super) const FOUR: u8 = 0;
pub(super) const EIGHT: u8 = 1;
/// Eight, where a diagonal has a rule to pass or a price of its own.
pub(super) const CORNERS: u8 = 2;

/// A row of totals, and what it depends on.
pub(super) struct Row<'a> {
    pub above: &'a [Line],
    pub totals: &'a mut [Line],
    pub below: &'a [Line],
    pub weights: &'a [Line],
    /// For the corner above and right of each cell: 0 if it can be crossed, or else a wall.
    pub corners_above: &'a [Line],
    pub corners_below: &'a [Line],
}

/// The totals of three cells, one above another, and the corners on the way to them.
#[derive(Clone, Copy)]
struct Column<V> {
    above: V,
    middle: V,
    below: V,
    corner_above: V,
    corner_below: V,
}

impl<V> Column<V> {
    /// The same corners, with the totals of one `column` of three rows.
    #[inline(always)]
    fn with_totals<S: Simd, N: Lane<Vector<S> = V>>(
        self,
        simd: S,
        [above, middle, below]: [&[Line]; 3],
        column: usize,
    ) -> Self {
        Self {
            above: N::load(simd, &above[column]),
            middle: N::load(simd, &middle[column]),
            below: N::load(simd, &below[column]),
            ..self
        }
    }
}

/// What a sweep carries from cell to cell. AVX2 has registers for no more, so the rest is read again.
struct Window<S: Simd, N: Lane> {
    /// The lesser of the totals above and below this column's cell.
    vertical: N::Vector<S>,
    /// The total that was just written. With [`EIGHT`], the least of it and those above and below it.
    behind: N::Vector<S>,
    /// With [`CORNERS`], the lesser of those two that has a way past its corner.
    diagonally_behind: N::Vector<S>,
    diagonal_factor: N,
    changed: u8x64<S>,
}

impl<S: Simd, N: Lane> Window<S, N> {
    /// Gives the new total of this column's cell, and moves on to the column `ahead`.
    ///
    /// Each cell waits for the one just written, so that one joins last: the chain from cell to cell
    /// is one sum and one minimum.
    #[inline(always)]
    fn advance<const MOVES: u8>(
        &mut self,
        weight: N::Vector<S>,
        here: Column<N::Vector<S>>,
        ahead: Column<N::Vector<S>>,
    ) -> N::Vector<S> {
        let vertical = self.vertical;
        self.vertical = ahead.above.min(ahead.below);
        let straight = vertical.min(ahead.middle);
        let offered = match MOVES {
            FOUR => N::add_lanes(straight, weight),
            EIGHT => N::add_lanes(straight.min(self.vertical), weight),
            _ => {
                let Column { corner_above, corner_below, .. } = ahead;
                let diagonally_ahead =
                    ahead.above.max(corner_above).min(ahead.below.max(corner_below));
                let diagonal = self.diagonally_behind.min(diagonally_ahead);
                self.diagonally_behind =
                    here.above.max(corner_above).min(here.below.max(corner_below));
                let diagonal_cost = weight * self.diagonal_factor;
                N::add_lanes(straight, weight).min(N::add_lanes(diagonal, diagonal_cost))
            }
        };
        let from_elsewhere = here.middle.min(offered);
        let from_behind = N::add_lanes(self.behind, weight);
        let total = from_elsewhere.min(from_behind);
        self.behind = match MOVES {
            EIGHT => from_elsewhere.min(vertical).min(from_behind),
            _ => total,
        };
        self.changed |= total.to_bytes() ^ here.middle.to_bytes();
        total
    }
}

/// The first column of a sweep, and the step to the next.
#[inline(always)]
pub(super) const fn first_and_step(columns: usize, rightwards: bool) -> (usize, isize) {
    if rightwards { (0, 1) } else { (columns - 1, -1) }
}

/// Relaxes a row in place. A lane of the result is zero if nothing in it changed.
#[inline(always)]
pub(super) fn relax<S: Simd + Prefetch, N: Lane, const MOVES: u8>(
    simd: S,
    row: Row<'_>,
    diagonal_factor: N,
    rightwards: bool,
    mut prefetches: Prefetches,
) -> u8x64<S> {
    let columns = row.totals.len();
    let (above, below) = (&row.above[..columns], &row.below[..columns]);
    let weights = &row.weights[..columns];
    let wall = N::WALL.repeat(simd);
    let outside =
        Column { above: wall, middle: wall, below: wall, corner_above: wall, corner_below: wall };
    let (mut at, step) = first_and_step(columns, rightwards);

    let mut window = Window::<S, N> {
        vertical: N::load(simd, &above[at]).min(N::load(simd, &below[at])),
        behind: wall,
        diagonally_behind: wall,
        diagonal_factor,
        changed: u8x64::splat(simd, 0),
    };
    while at < columns && at.wrapping_add_signed(step) < columns {
        let next = at.wrapping_add_signed(step);
        let here = outside.with_totals::<S, N>(simd, [above, row.totals, below], at);
        let mut ahead = outside.with_totals::<S, N>(simd, [above, row.totals, below], next);
        if MOVES == CORNERS {
            ahead.corner_above = N::load(simd, &row.corners_above[at.min(next)]);
            ahead.corner_below = N::load(simd, &row.corners_below[at.min(next)]);
        }
        let total = window.advance::<MOVES>(N::load(simd, &weights[at]), here, ahead);
        N::store(total, &mut row.totals[at]);
        prefetches.issue(simd);
        at = next;
    }
    let here = outside.with_totals::<S, N>(simd, [above, row.totals, below], at);
    let total = window.advance::<MOVES>(N::load(simd, &weights[at]), here, outside);
    N::store(total, &mut row.totals[at]);
    window.changed
}
