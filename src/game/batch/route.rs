//! Routes on vectors: [`Board::route`](crate::Board::route), with a board in each byte lane.
//!
//! The [climb](super::climb) stops once the player is out from under the walls, but the tie-break
//! starts from the goal. So this floods the real board, a vector for each row, and keeps every
//! second. It skips the rows that are too far from the start, or too far from the goal:
//!
//! ```text
//!  second  0 1 2 3 4 5 6 7 8 9 . . . 13
//!  row 0                 o o o o o o o
//!  row 1               o o o o o o o o
//!  row 2             o o o o o o o o
//!   ...
//!  row 6     o o o o o o o o
//!  row 7   o o o o o o o o
//! ```
//!
//! Then each lane walks back from the goal, holding its row and column as numbers. All lanes start
//! at second 14. One that arrived sooner, or never, waits on the goal and writes padding.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::climb::Row;
use super::kernel::Question;
use super::lanes::{COLUMN_BITS, COLUMNS_RIGHT, Lanes, MAX_LANES, ROWS_DOWN, VectorRow};
use super::{NO_MOVE, PaddedRoute};
use crate::game::route::PREFERENCE;
use crate::{Board, Cell};

const SECONDS: usize = Board::MAX_SECONDS as usize;

/// Stands for [`NO_MOVE`] while moves index the tables, where it leads nowhere.
const WAIT: u8 = 15;

/// Runs the body with each value as a constant, so that every row is known when it is compiled.
macro_rules! unroll {
    ($name:ident in [$($value:literal),*] $body:block) => {
        $({ const $name: usize = $value; $body })*
    };
}

/// The rows on which a fastest route can be at `second`.
#[inline(always)]
const fn band(second: usize) -> Range<usize> {
    7_usize.saturating_sub(second)..if second < 7 { 8 } else { SECONDS + 1 - second }
}

/// Where the player can be at one second: rows -1 to 8, of which the first and last stay empty.
type Reach<S> = [VectorRow<S>; 10];

/// A board's [`PaddedRoute`].
pub(super) struct Routes;

impl Question for Routes {
    type Answer = PaddedRoute;

    #[inline(always)]
    fn answer<S: Lanes>(simd: S, walls: [VectorRow<S>; 8], answers: &mut [PaddedRoute]) {
        let empty = walls[0].constant(0);
        let mut reach = [[empty; 10]; SECONDS];
        reach[0][8] = empty.constant(1).without(walls[7]);
        unroll!(SECOND in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13] {
            reach[SECOND] = tick::<SECOND, { SECOND as u8 - 1 }, S>(&reach[SECOND - 1], &walls);
        });

        let (row, column) = (Cell::GOAL.row(), Cell::GOAL.column());
        let mut player =
            Player { row: S::u8s::splat(simd, row), column: S::u8s::splat(simd, column) };
        let mut moves = [empty.0; SECONDS];
        unroll!(SECOND in [13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0] {
            moves[SECOND] = player.step_back::<SECOND>(simd, &reach[SECOND]);
        });
        store(simd, moves, answers);
    }
}

/// The reach at `SECOND`, from that of the second before, which is empty beyond column `LAST`.
#[inline(always)]
fn tick<const SECOND: usize, const LAST: u8, S: Lanes>(
    before: &Reach<S>,
    walls: &[VectorRow<S>; 8],
) -> Reach<S> {
    let mut reach = [before[0]; 10];
    for row in band(SECOND) {
        let mut cells = before[row].or(before[row + 1]).or(before[row + 2]).spread::<LAST>();
        if row + 1 >= SECOND {
            cells = cells.without(walls[row + 1 - SECOND]);
        }
        if row >= SECOND {
            cells = cells.without(walls[row - SECOND]);
        }
        reach[row + 1] = cells;
    }
    reach
}

struct Player<S: Lanes> {
    row: S::u8s,
    column: S::u8s,
}

impl<S: Lanes> Player<S> {
    /// Goes back to `SECOND` by the preferred move that comes from a cell in `reach`, and gives it.
    #[inline(always)]
    fn step_back<const SECOND: usize>(&mut self, simd: S, reach: &Reach<S>) -> S::u8s {
        // The rows above, at and below each lane's player.
        let mut rows = [reach[0].0; 3];
        for row in band(SECOND + 1) {
            let is_here = self.row.simd_eq(row as u8);
            for (near, cells) in rows.iter_mut().zip(&reach[row..]) {
                *near = is_here.select(cells.0, *near);
            }
        }
        let here = simd.look_up(COLUMN_BITS, self.column);
        let columns = [here >> 1, here, here + here];

        let wait = S::u8s::splat(simd, WAIT);
        let mut best = wait;
        for step in PREFERENCE.into_iter().rev() {
            let (down, right) = step.offset();
            let from = rows[(1 - down) as usize] & columns[(1 - right) as usize];
            best = from.simd_eq(0).select(best, S::u8s::splat(simd, step as u8));
        }
        if SECOND >= usize::from(Board::MIN_SECONDS) {
            let on_goal = reach[1].0 & (1 << Cell::GOAL.column());
            best = on_goal.simd_eq(0).select(best, wait);
        }

        self.row -= simd.look_up(ROWS_DOWN, best);
        self.column -= simd.look_up(COLUMNS_RIGHT, best);
        best.simd_eq(wait).select(S::u8s::splat(simd, NO_MOVE.cast_unsigned()), best)
    }
}

/// Transposes a vector for each second into a route for each board, as two overlapping words.
#[inline(always)]
fn store<S: Lanes>(simd: S, moves: [S::u8s; SECONDS], routes: &mut [PaddedRoute]) {
    let mut words = [[[0; 8]; MAX_LANES]; 2];
    let [first @ .., _, _, _, _, _, _] = moves;
    let [_, _, _, _, _, _, last @ ..] = moves;
    for (words, moves) in words.iter_mut().zip([first, last]) {
        let chunks = words.as_flattened_mut().chunks_exact_mut(S::u8s::LEN);
        for (vector, bytes) in simd.join_rows(moves).iter().zip(chunks) {
            vector.store_slice(bytes);
        }
    }
    for ((route, first), last) in routes.iter_mut().zip(&words[0]).zip(&words[1]) {
        route[..8].copy_from_slice(bytemuck::cast_slice(first));
        route[SECONDS - 8..].copy_from_slice(bytemuck::cast_slice(last));
    }
}
