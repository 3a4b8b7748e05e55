//! The batch kernel's core: a whole game in fifteen row steps.
//!
//! Three changes of view turn the [flood](crate::game::flood) into something much shorter.
//!
//! **Slice by rows.** One value holds the same row of many boards, a byte each. Moving up or down
//! is then a choice of variable, and costs nothing.
//!
//! **Hold the walls still,** and let the player drift up a row each second instead. A move down,
//! level or up now climbs 0, 1 or 2 rows. To land on row `y` the player passes through row `y + 1`
//! and is not crushed by row `y`, so both must be free in that column. The floor drifts up too:
//! after `t` seconds it is row `7 - t`. Whoever gets to row 0 or above has nothing left overhead.
//!
//! **Skip what cannot be.** Climbing at most two rows a second, ahead of a floor that climbs one,
//! the player is confined to this band:
//!
//! ```text
//!  second    0   1   2   3   4   5   6   7
//!  row -1                    *   *   *   *     * an exit
//!  row  0                    *   *   *         o a row step
//!  row  1                o   o   o   o
//!  row  2                o   o   o
//!  row  3            o   o   o
//!  row  4            o   o
//!  row  5        o   o
//!  row  6        o
//!  row  7    start
//! ```
//!
//! Each `o` is fed by the second before: its own row and the two below. Columns are confined
//! likewise, to `0..=t`, which is why only 42 cells can change a verdict.

use crate::Board;

/// One row of each of many boards, a bit for each column.
///
/// The core is generic over these operations so that it serves every instruction set, and so that
/// the proof can run it on symbolic bits.
pub(crate) trait Row: Copy {
    fn or(self, other: Self) -> Self;
    /// The cells that are not in `other`.
    fn without(self, other: Self) -> Self;
    /// The same `columns` on every board. `self` only lends its kind of vector.
    fn constant(self, columns: u8) -> Self;
    /// These cells and their neighbours to the left and right. The row is empty beyond column
    /// `LAST`, so a small table may hold every answer.
    fn spread<const LAST: u8>(self) -> Self;
}

/// A way out from under the walls.
#[derive(Clone, Copy)]
struct Exit<R> {
    second: u8,
    /// The row of the real board: the moves up that are still to make.
    row: u8,
    columns: R,
}

/// Every exit, in the order of the soonest arrival that each allows.
#[inline(always)]
fn climb<R: Row>(walls: [R; 8]) -> [Exit<R>; 7] {
    // Where the player cannot land on each row.
    let mut blocked = walls;
    for y in 0..7 {
        blocked[y] = walls[y].or(walls[y + 1]);
    }

    // From here on `nY` is every column next to, or at, a player on row Y.
    let n7 = walls[7].constant(1).without(walls[7]).spread::<0>();

    // Second 1.
    let n6 = n7.without(blocked[6]).spread::<1>();
    let n5 = n7.without(blocked[5]).spread::<1>();

    // Second 2.
    let n3 = n5.without(blocked[3]).spread::<2>();
    let n4 = n5.or(n6).without(blocked[4]).spread::<2>();
    let n5 = n5.or(n6).without(blocked[5]).spread::<2>();

    // Second 3.
    let n1 = n3.without(blocked[1]).spread::<3>();
    let n2 = n3.or(n4).without(blocked[2]).spread::<3>();
    let n3 = n3.or(n4).or(n5).without(blocked[3]).spread::<3>();
    let n4 = n4.or(n5).without(blocked[4]).spread::<3>();

    // Second 4. From row 1, a leap to row -1 beats a step to row 0 and needs less.
    let (leap4, step4) = (n1.without(walls[0]), n2.without(blocked[0]));
    let r1 = n1.or(n2.or(n3)).without(blocked[1]);
    let r2 = n2.or(n3).or(n4).without(blocked[2]);
    let r3 = n3.or(n4).without(blocked[3]);
    let (n1, n2, n23) = (r1.spread::<4>(), r2.spread::<4>(), r2.or(r3).spread::<4>());

    // Second 5.
    let (leap5, step5) = (n1.without(walls[0]), n2.without(blocked[0]));
    let n1 = n1.or(n23).without(blocked[1]).spread::<5>();
    let n2 = n23.without(blocked[2]).spread::<5>();

    // Second 6.
    let (leap6, step6) = (n1.without(walls[0]), n2.without(blocked[0]));
    let n1 = n1.or(n2).without(blocked[1]).spread::<6>();

    // Second 7.
    let leap7 = n1.without(walls[0]);

    let exit = |second: u8, row: u8, columns: R| Exit { second, row, columns };
    [
        exit(4, 3, leap4),
        exit(4, 4, step4),
        exit(5, 4, leap5),
        exit(5, 5, step5),
        exit(6, 5, leap6),
        exit(6, 6, step6),
        exit(7, 6, leap7),
    ]
}

/// A row that is empty exactly on the trapped boards.
///
/// A player can hold a place by stepping down until the floor arrives, so the last two exits
/// include all earlier ones, and the compiler drops the work for those.
#[inline(always)]
pub(crate) fn escapes<R: Row>(walls: [R; 8]) -> R {
    let [.., step, leap] = climb(walls);
    step.columns.or(leap.columns)
}

/// How many different times an escape can take.
pub(crate) const TIMES: usize = (Board::MAX_SECONDS - Board::MIN_SECONDS + 1) as usize;

/// Row `i` is empty exactly on the boards that cannot be escaped within `MIN_SECONDS + i` seconds.
///
/// After an exit the way is clear, and takes as many moves as the longer of its rise and its run.
#[inline(always)]
pub(crate) fn escapes_within<R: Row>(walls: [R; 8]) -> [R; TIMES] {
    let exits = climb(walls);
    let mut within = [walls[0].constant(0); TIMES];
    for (in_time, limit) in within.iter_mut().zip(Board::MIN_SECONDS..) {
        for exit in &exits {
            let moves_left = limit - exit.second;
            if exit.row <= moves_left {
                let too_far_left = exit.columns.constant((0x7f_u32 >> moves_left) as u8);
                *in_time = in_time.or(exit.columns.without(too_far_left));
            }
        }
    }
    within
}
