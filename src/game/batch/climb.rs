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
//!
//! Slicing to single bits took 1.4x the time (1.8x with GFNI), in transposes. Climbing two vectors at
//! once, or from both ends, gained at most 5%.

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
pub(crate) struct Exit {
    second: u8,
    /// The row of the real board: the moves up that are still to make.
    row: u8,
}

/// Every exit, in the order of the soonest arrival that each allows.
pub(crate) const EXITS: [Exit; 7] = [
    Exit { second: 4, row: 3 },
    Exit { second: 4, row: 4 },
    Exit { second: 5, row: 4 },
    Exit { second: 5, row: 5 },
    Exit { second: 6, row: 5 },
    Exit { second: 6, row: 6 },
    Exit { second: 7, row: 6 },
];

impl Exit {
    /// The columns from which this exit reaches the goal within `limit` seconds.
    ///
    /// After an exit the way is clear, and takes as many moves as the longer of its rise and its run.
    #[inline(always)]
    pub const fn columns_in_time(self, limit: u8) -> u8 {
        let moves_left = limit - self.second;
        if self.row <= moves_left { !(0x7f_u32 >> moves_left) as u8 } else { 0 }
    }
}

/// Where the player cannot land on each row.
#[inline(always)]
fn blocked<R: Row>(walls: [R; 8]) -> [R; 8] {
    let mut blocked = walls;
    for y in 0..7 {
        blocked[y] = walls[y].or(walls[y + 1]);
    }
    blocked
}

/// The columns in which the player can take each of the [`EXITS`].
#[inline(always)]
fn climb<R: Row>(walls: [R; 8]) -> [R; 7] {
    let blocked = blocked(walls);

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

    [leap4, step4, leap5, step5, leap6, step6, leap7]
}

/// A row that is empty exactly on the trapped boards.
///
/// A player can hold a place by stepping down until the floor arrives, so the last two exits
/// include all earlier ones, and the compiler drops the work for those.
#[inline(always)]
pub(crate) fn escapes<R: Row>(walls: [R; 8]) -> R {
    let [.., step, leap] = climb(walls);
    step.or(leap)
}

/// How many different times an escape can take.
pub(crate) const TIMES: usize = (Board::MAX_SECONDS - Board::MIN_SECONDS + 1) as usize;

/// Row `i` is empty exactly on the boards that cannot be escaped within `MIN_SECONDS + i` seconds.
#[inline(always)]
pub(crate) fn escapes_within<R: Row>(walls: [R; 8]) -> [R; TIMES] {
    let taken = climb(walls);
    let mut within = [walls[0].constant(0); TIMES];
    for (in_time, limit) in within.iter_mut().zip(Board::MIN_SECONDS..) {
        for (exit, columns) in EXITS.iter().zip(&taken) {
            let too_late = columns.constant(!exit.columns_in_time(limit));
            *in_time = in_time.or(columns.without(too_late));
        }
    }
    within
}

/// The climb in reverse: where the player can be after one second, and still take one of the
/// [`EXITS`] in its `wanted` columns. The answer is the real board's bottom row, then the row above.
#[inline(always)]
pub(crate) fn first_steps<R: Row>(walls: [R; 8], wanted: [R; 7]) -> [R; 2] {
    /// The cells of a row that are next to, or at, a column of `after`.
    #[inline(always)]
    fn before<R: Row>(after: R, blocked: R) -> R {
        after.spread::<7>().without(blocked)
    }
    let blocked = blocked(walls);
    let [leap4, step4, leap5, step5, leap6, step6, leap7] = wanted;

    // `rY` is every column of row Y that leads to a wanted exit. Second 6.
    let r1 = before(leap7.without(walls[0]), blocked[1]);

    // Second 5.
    let r2 = before(r1.or(step6.without(blocked[0])), blocked[2]);
    let r1 = before(r1.or(leap6.without(walls[0])), blocked[1]);

    // Second 4.
    let r3 = before(r1.or(r2), blocked[3]);
    let r2 = before(r1.or(r2).or(step5.without(blocked[0])), blocked[2]);
    let r1 = before(r1.or(leap5.without(walls[0])), blocked[1]);

    // Second 3.
    let r4 = before(r2.or(r3), blocked[4]);
    let r3 = before(r1.or(r2).or(r3), blocked[3]);
    let r2 = before(r1.or(r2).or(step4.without(blocked[0])), blocked[2]);
    let r1 = before(r1.or(leap4.without(walls[0])), blocked[1]);

    // Second 2.
    let r5 = before(r3.or(r4), blocked[5]);
    let r4 = before(r2.or(r3).or(r4), blocked[4]);
    let r3 = before(r1.or(r2).or(r3), blocked[3]);

    // Second 1. The start is next to columns 0 and 1 only.
    let too_far = r3.constant(!0b11);
    [before(r4.or(r5), blocked[6].or(too_far)), before(r3.or(r4).or(r5), blocked[5].or(too_far))]
}
