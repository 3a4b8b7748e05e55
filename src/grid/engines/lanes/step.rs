//! One level of a breadth-first search, in every lane.
//!
//! Planes here have one more vector than the grid has rows. It is below the last, and empty.

use std::collections::HashSet;

use super::prefetch::Prefetches;
use super::row::{Row, vectorized};
use crate::grid::engines::plan::{MoveTraits, Stencil};
use crate::grid::{Diagonals, Moves, Rules, Size};

/// A move, as (rows down, columns right), and perhaps its mirror image: they share their loads.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub vector: (i32, i32),
    pub is_both_ways: bool,
}

/// Makes every move of a search at once.
pub(super) struct Stepper<'a> {
    pub stencil: Stencil,
    pub is_symmetric: bool,
    pub rules: &'a Rules,
    pub size: Size,
    /// The most rows that a move goes up or down.
    pub rise: usize,
    /// Whether moves are made backwards, as a search from the goals needs.
    pub reversed: bool,
    /// The moves of [`Stencil::Listed`].
    listed: Vec<Shift>,
}

impl<'a> Stepper<'a> {
    pub fn new(rules: &'a Rules, size: Size) -> Self {
        let (MoveTraits { stencil, may_stay, is_symmetric }, moves) =
            (MoveTraits::of(rules, size), rules.moves().vectors());
        // The usual stencils keep the cells that they start from, which is to stay.
        let stencil = if rules.walls_move() && !may_stay { Stencil::Listed } else { stencil };
        let rise = moves.iter().map(|(down, _)| down.unsigned_abs() as usize).max().unwrap_or(0);
        let listed =
            if stencil == Stencil::Listed { shifts(rules.moves(), size) } else { Vec::new() };
        Self { stencil, is_symmetric, rules, size, rise, reversed: false, listed }
    }

    /// Sets `next` to the free cells that are one move from `cells`, and to `cells` too if the
    /// player may stay or `keep` is set. A lane of the result is zero if `next` has no other cell in it.
    pub fn step<R: Row>(
        &self,
        cells: &[R],
        free: &[R],
        next: &mut [R],
        keep: bool,
        mut prefetches: Prefetches,
    ) -> R {
        vectorized!(cells[0].simd(), {
            // Each arm has its own copy of the loop, with its rule folded in.
            match self.stencil {
                Stencil::Four => step_to_neighbours(None, cells, free, next, prefetches),
                Stencil::Eight(Diagonals::Always) => {
                    step_to_neighbours(Some(Diagonals::Always), cells, free, next, prefetches)
                }
                Stencil::Eight(Diagonals::OneFree) => {
                    step_to_neighbours(Some(Diagonals::OneFree), cells, free, next, prefetches)
                }
                Stencil::Eight(Diagonals::BothFree) => {
                    step_to_neighbours(Some(Diagonals::BothFree), cells, free, next, prefetches)
                }
                Stencil::Listed => {
                    let mut changed = cells[0].none();
                    if keep {
                        next.copy_from_slice(cells)
                    } else {
                        next.fill(changed)
                    }
                    for &shift in &self.listed {
                        self.add_move(shift, cells, free, free, next);
                    }
                    for (&before, &after) in cells.iter().zip(&*next) {
                        changed = changed | after & !before;
                        prefetches.issue(after.simd());
                    }
                    changed
                }
            }
        })
    }

    /// The same without a call, for the two stencils that moving walls usually have. On a small grid
    /// the call is a good part of a second.
    #[inline(always)]
    pub fn step_inline<R: Row>(
        &self,
        cells: &[R],
        free: &[R],
        next: &mut [R],
        keep: bool,
        prefetches: Prefetches,
    ) -> R {
        match self.stencil {
            Stencil::Four => step_to_neighbours(None, cells, free, next, prefetches),
            Stencil::Eight(Diagonals::Always) => {
                step_to_neighbours(Some(Diagonals::Always), cells, free, next, prefetches)
            }
            _ => self.step(cells, free, next, keep, prefetches),
        }
    }

    /// Adds to `next` the cells of `targets` where a shift of `cells` can land.
    #[inline(always)]
    pub fn add_move<R: Row>(
        &self,
        Shift { vector: (down, right), is_both_ways }: Shift,
        cells: &[R],
        free: &[R],
        targets: &[R],
        next: &mut [R],
    ) {
        let (rise, run) = (down.unsigned_abs() as usize, right.unsigned_abs());
        if rise >= cells.len() - 1 || run as usize >= self.size.columns() {
            return;
        }
        let (from, to) = if (down > 0) != self.reversed { (0, rise) } else { (rise, 0) };
        let (up, back) = if (right > 0) != self.reversed { (run, 0) } else { (0, run) };
        let len = cells.len() - 1 - rise;
        let (cells, targets, next) =
            (&cells[from..][..len], &targets[to..][..len], &mut next[to..][..len]);
        let rule = if (rise, run) == (1, 1) { self.rules.diagonals() } else { Diagonals::Always };
        if is_both_ways && rule == Diagonals::Always {
            for row in 0..len {
                next[row] = next[row] | (cells[row] << run | cells[row] >> run) & targets[row];
            }
            return;
        }
        let (free_from, free_to) = (&free[from..][..len], &free[to..][..len]);
        for &(up, back) in &[(up, back), (back, up)][..=usize::from(is_both_ways)] {
            for row in 0..len {
                let beside = (free_from[row], free_to[row] << up >> back);
                let passable = match rule {
                    Diagonals::Always => targets[row],
                    Diagonals::OneFree => targets[row] & (beside.0 | beside.1),
                    Diagonals::BothFree => targets[row] & beside.0 & beside.1,
                };
                next[row] = next[row] | cells[row] << up >> back & passable;
            }
        }
    }
}

/// The moves that fit on the grid, each with its mirror image if that is one too.
fn shifts(moves: &Moves, size: Size) -> Vec<Shift> {
    let all: HashSet<_> = moves.within(size).collect();
    let shift = |vector @ (down, right): (i32, i32)| {
        let is_both_ways = right != 0 && all.contains(&(down, -right));
        (!is_both_ways || right > 0).then_some(Shift { vector, is_both_ways })
    };
    moves.within(size).filter_map(shift).collect()
}

/// Four moves, or eight under a rule.
#[inline(always)]
fn step_to_neighbours<R: Row>(
    rule: Option<Diagonals>,
    cells: &[R],
    free: &[R],
    next: &mut [R],
    mut prefetches: Prefetches,
) -> R {
    // It counts rows, since without LTO a `zip` is made by a call, which spills every vector.
    let rows = cells.len() - 1;
    let (cells_below, free_below, next) = (&cells[1..], &free[1..][..rows], &mut next[..rows]);
    let (mut changed, free) = (cells[0].none(), &free[..rows]);
    let (mut above, mut here, mut free_above) = (changed, cells[0], changed);
    for row in 0..rows {
        let (below, free_here, free_below) = (cells_below[row], free[row], free_below[row]);
        let column = above | here | below;
        // A diagonal step passes one cell in the row that it enters, and one in the row it leaves.
        let sideways = match rule {
            None => here.sideways(),
            Some(Diagonals::Always) => column.sideways(),
            Some(Diagonals::OneFree) => {
                (column & free_here).sideways()
                    | above.sideways() & free_above
                    | below.sideways() & free_below
            }
            Some(Diagonals::BothFree) => {
                here.sideways()
                    | (above & free_here).sideways() & free_above
                    | (below & free_here).sideways() & free_below
            }
        };
        next[row] = (column | sideways) & free_here;
        changed = changed | next[row] & !here;
        prefetches.issue(here.simd());
        (above, here, free_above) = (here, below, free_here);
    }
    changed
}
