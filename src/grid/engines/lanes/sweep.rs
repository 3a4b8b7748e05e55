//! Sweeps: many moves in one pass over the rows, made in place.
//!
//! Planes here have one more vector than the grid has rows. It is below the last, and empty.
//!
//! In 31x31 mazes, sweeping only the rows that changed took 3.6x the time, since in some lane most
//! still do. Searching from both ends saved 8%, before the test of whether they have met.

use super::prefetch::Prefetches;
use super::row::Row;

/// The reached cells, the free cells, and the memory to ask for on the way.
pub(super) type Planes<'p, R> = (&'p mut [R], &'p [R], Prefetches);

/// The free ones of `cells`, and the free cells to their right up to the next wall.
///
/// ```text
///  free           1 1 1 1 0 1 1 0       column 0 is the lowest bit, drawn on the left
///  cells          0 1 0 0 0 0 0 0
///  their sum      1 0 0 0 1 1 1 0       the carry clears what it runs through
///  free, not sum  0 1 1 1 0 0 0 0
/// ```
#[inline(always)]
pub(super) fn fill_right<R: Row>(cells: R, free: R) -> R {
    let cells = cells & free;
    cells | free & !(free + cells)
}

/// `cells` and up to three free cells to their left. No carry runs this way, so it doubles.
#[inline(always)]
fn extend_left<R: Row>(cells: R, free: R) -> R {
    let cells = cells | cells >> 1 & free;
    cells | cells >> 2 & free & free >> 1
}

/// Adds all that can be reached by moving right and down, and with `DIAGONALS` diagonally down.
#[inline(always)]
pub(super) fn down<R: Row, const DIAGONALS: bool>((cells, free, mut prefetches): Planes<R>) {
    let mut above = free[0].none();
    for (row, &free) in cells.iter_mut().zip(&free[..free.len() - 1]) {
        let entering = if DIAGONALS { above | above.sideways() } else { above };
        above = fill_right(*row | entering, free);
        *row = above;
        prefetches.issue(free.simd());
    }
}

/// The same going up, and some way to the left. A lane of the result is zero if nothing was added
/// to it. Just after a sweep [`down`], that means that nothing more can be reached.
#[inline(always)]
pub(super) fn up<R: Row, const DIAGONALS: bool>((cells, free, mut prefetches): Planes<R>) -> R {
    let (mut below, mut changed) = (free[0].none(), free[0].none());
    for (row, &free) in cells.iter_mut().zip(&free[..free.len() - 1]).rev() {
        let entering = if DIAGONALS { below | below.sideways() } else { below };
        below = fill_right(extend_left(*row, free) | entering, free);
        changed = changed | (below ^ *row);
        *row = below;
        prefetches.issue(free.simd());
    }
    changed
}

/// One row after a move up or left, and then any number right and down. `above` has made them.
///
/// The cells of `here` need not be kept, since a neighbour leads to each again. Only a start that has
/// no free neighbour is lost.
#[inline(always)]
fn detour<R: Row>(above: R, here: R, below: R, free: R) -> R {
    fill_right(above | here >> 1 | below, free)
}

/// Makes a [`detour`] in every row, and then another. `halfway` gets the cells after the first. A
/// lane of the result is zero if the second added nothing.
///
/// Each row of a sweep waits for the row above. So the second sweep runs one row behind the first,
/// and fills its gaps (software pipelining).
#[inline(always)]
pub(super) fn two_detours<R: Row>(
    (cells, free, mut prefetches): Planes<R>,
    halfway: &mut [R],
) -> R {
    let (rows, none) = (cells.len() - 1, free[0].none());
    let (free, halfway) = (&free[..rows], &mut halfway[..rows]);
    let mut once = detour(none, cells[0], cells[1], free[0]);
    let (mut twice, mut changed) = (none, none);
    for row in 0..rows - 1 {
        let once_below = detour(once, cells[row + 1], cells[row + 2], free[row + 1]);
        twice = detour(twice, once, once_below, free[row]);
        (halfway[row], cells[row], changed) = (once, twice, changed | (once ^ twice));
        once = once_below;
        prefetches.issue(none.simd());
        prefetches.issue(none.simd());
    }
    twice = detour(twice, once, none, free[rows - 1]);
    (halfway[rows - 1], cells[rows - 1]) = (once, twice);
    changed | (once ^ twice)
}

/// Adds to `cells` the free cells that have no free neighbour, and counts them.
#[inline(always)]
pub(super) fn add_isolated<R: Row>(cells: &mut [R], free: &[R], diagonals: bool) -> R {
    let (mut above, mut count) = (free[0].none(), free[0].none());
    for (row, &[here, below]) in cells.iter_mut().zip(free.array_windows()) {
        let beside = if diagonals { above | here | below } else { here };
        let isolated = here & !(above | below | beside.sideways());
        (*row, count, above) = (*row | isolated, count + isolated.population(), here);
    }
    count
}

/// In each of the flagged `lanes`, adds to `cells` the first of `candidates` in reading order that
/// it lacks. Flags the lanes in which there was none.
#[inline(always)]
pub(super) fn add_first<R: Row>(cells: &mut [R], candidates: &[R], mut lanes: R) -> R {
    for (row, &candidates) in cells.iter_mut().zip(candidates) {
        let new = candidates & !*row & lanes;
        *row = *row | new & (new.none() - new);
        lanes = lanes & new.is_empty();
    }
    lanes
}
