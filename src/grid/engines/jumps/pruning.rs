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

use std::array;
use std::sync::OnceLock;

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

/// Each table is made on first use. The compiler would take seconds over them, in every build.
pub fn successors(rule: Diagonals) -> &'static Successors {
    static TABLES: [OnceLock<Successors>; Diagonals::ALL.len()] = [const { OnceLock::new() }; _];
    TABLES[rule as usize].get_or_init(|| {
        array::from_fn(|came| array::from_fn(|around| next_headings(rule, around, came)))
    })
}

fn next_headings(rule: Diagonals, around: Surroundings, came: Heading) -> u8 {
    let may_follow = |next| came == NO_HEADING || is_kept(rule, around, came, next);
    let headings =
        (0..STEPS.len()).filter(|&next| is_legal(rule, around, next) && may_follow(next));
    headings.map(|next| 1 << next).sum()
}

fn is_free(around: Surroundings, heading: Heading) -> bool {
    let (down, right) = STEPS[heading % 8];
    around >> (3 * (down + 1) + right + 1) & 1 == 1
}

fn is_legal(rule: Diagonals, around: Surroundings, heading: Heading) -> bool {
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
fn is_kept(rule: Diagonals, around: Surroundings, came: Heading, next: Heading) -> bool {
    // The turn in eighths of a circle, and one eighth to the same side.
    let (turn, eighth) = match (next + 8 - came) % 8 {
        clockwise @ ..=4 => (clockwise, 1),
        clockwise => (8 - clockwise, 7),
    };
    let (came_diagonally, cuts_corners) = (came % 2 == 1, rule != Diagonals::BothFree);
    match (came_diagonally, cuts_corners, turn) {
        (_, _, 0) | (true, _, 1) => true,
        (false, true, 1) => !is_free(around, came + 2 * eighth),
        (true, true, 2) | (false, false, 1 | 2) => !is_free(around, came + 3 * eighth),
        _ => false,
    }
}
