//! Which ways a shortest route may go on from a cell, given how it came.
//!
//! Of the routes that are equally short, the search follows only those that make their diagonal
//! steps as early as they can. Such a route keeps its *natural* heading until a wall *forces* a turn:
//!
//! ```text
//!   natural             forced, if corners        forced, if they
//!                       may be cut                may not
//!   . . .    . n n      . # f    f n n            # f f
//!   > x n    . x n      > x n    # x n            > x n
//!   . . .    / . .      . . .    / . .            . . .
//! ```

use crate::grid::Diagonals;

/// One of the eight directions, clockwise from up, so that the odd ones are diagonal.
pub type Heading = usize;
/// In place of the heading by which a start was reached.
pub const NO_HEADING: Heading = 8;
/// The (rows down, columns right) of each heading.
pub const STEPS: [(i32, i32); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// The free cells of a 3x3 square, a bit each in reading order.
pub type Surroundings = usize;

/// For each heading and surroundings, a bit for each heading to go on by.
pub type Successors = [[u8; 1 << 9]; NO_HEADING + 1];

pub fn successors(rule: Diagonals) -> &'static Successors {
    static ALWAYS: Successors = table(Diagonals::Always);
    static ONE_FREE: Successors = table(Diagonals::OneFree);
    static BOTH_FREE: Successors = table(Diagonals::BothFree);
    match rule {
        Diagonals::Always => &ALWAYS,
        Diagonals::OneFree => &ONE_FREE,
        Diagonals::BothFree => &BOTH_FREE,
    }
}

const fn table(rule: Diagonals) -> Successors {
    let mut table = [[0; 1 << 9]; NO_HEADING + 1];
    let mut entry = 0;
    while entry < (NO_HEADING + 1) << 9 {
        let (came, around) = (entry >> 9, entry % (1 << 9));
        let mut next = 0;
        while next < 8 {
            if is_legal(rule, around, next)
                && (came == NO_HEADING || is_kept(rule, around, came, next))
            {
                table[came][around] |= 1 << next;
            }
            next += 1;
        }
        entry += 1;
    }
    table
}

const fn is_free(around: Surroundings, heading: Heading) -> bool {
    let (down, right) = STEPS[heading % 8];
    around >> (3 * (down + 1) + right + 1) & 1 == 1
}

const fn is_legal(rule: Diagonals, around: Surroundings, heading: Heading) -> bool {
    let (left, right) = (is_free(around, heading + 7), is_free(around, heading + 1));
    is_free(around, heading)
        && match rule {
            _ if heading.is_multiple_of(2) => true,
            Diagonals::Always => true,
            Diagonals::OneFree => left || right,
            Diagonals::BothFree => left && right,
        }
}

/// Whether `next` is natural or forced after `came`.
const fn is_kept(rule: Diagonals, around: Surroundings, came: Heading, next: Heading) -> bool {
    // The turn in eighths of a circle, and one eighth to the same side.
    let (turn, eighth) = match (next + 8 - came) % 8 {
        clockwise @ ..=4 => (clockwise, 1),
        clockwise => (8 - clockwise, 7),
    };
    let (came_diagonally, cuts_corners) = (came % 2 == 1, !matches!(rule, Diagonals::BothFree));
    match (came_diagonally, cuts_corners, turn) {
        (_, _, 0) | (true, _, 1) => true,
        (false, true, 1) => !is_free(around, came + 2 * eighth),
        (true, true, 2) | (false, false, 1 | 2) => !is_free(around, came + 3 * eighth),
        _ => false,
    }
}
