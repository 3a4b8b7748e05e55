//! Many boards at once, on the widest vectors that the CPU has.
//!
//! The functions here use the best kernel on the calling thread. An [`Engine`] picks another way
//! to solve, or more threads.
//!
//! ```
//! use wallfall::{Board, batch};
//!
//! let boards = [0, 0xff, 0x7f].map(Board::from_bits);
//! assert_eq!(batch::solve(&boards), [true, false, true]);
//! ```

pub(crate) mod climb;
mod engine;
mod kernel;
mod lanes;
mod replay;
mod route;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use engine::{Engine, ParseEngineError};

use crate::Board;
use crate::base::Isa;

/// What [`solve_seconds`] writes for a trapped board.
pub const TRAPPED: i8 = -1;

/// What pads a [`PaddedRoute`].
pub const NO_MOVE: i8 = -1;

/// A route as indices into [`Move::ALL`](crate::Move::ALL), then [`NO_MOVE`] to the end.
pub type PaddedRoute = [i8; Board::MAX_SECONDS as usize];

/// Sets bit `i % 64` of `verdicts[i / 64]` if board `i` is escapable, and clears it if not.
/// Unused bits of the last word are zero.
///
/// It takes any length, runs on the calling thread, and does not allocate.
///
/// # Panics
///
/// Unless `verdicts.len() == walls.len().div_ceil(64)`.
///
/// ```
/// let mut verdicts = [0];
/// wallfall::batch::solve_bits(&[0, 0xff, 0x7f], &mut verdicts);
/// assert_eq!(verdicts, [0b101]);
/// ```
pub fn solve_bits(walls: &[u64], verdicts: &mut [u64]) {
    Engine::default().solve_bits(walls, verdicts);
}

/// Writes each board's [seconds](Board::seconds), or [`TRAPPED`].
///
/// It takes any length, runs on the calling thread, and does not allocate.
///
/// # Panics
///
/// Unless `seconds.len() == walls.len()`.
///
/// ```
/// let mut seconds = [0; 3];
/// wallfall::batch::solve_seconds(&[0, 0xff, 0x7f], &mut seconds);
/// assert_eq!(seconds, [7, -1, 13]);
/// ```
pub fn solve_seconds(walls: &[u64], seconds: &mut [i8]) {
    Engine::default().solve_seconds(walls, seconds);
}

/// Writes each board's [best moves](Board::best_moves): bit `k` is set if `Move::ALL[k]` begins
/// some fastest escape. A trapped board gets 0.
///
/// It takes any length, runs on the calling thread, and does not allocate.
///
/// # Panics
///
/// Unless `masks.len() == walls.len()`.
///
/// ```
/// use wallfall::{Move, batch};
///
/// let mut masks = [0; 2];
/// batch::best_moves(&[0, 0xff], &mut masks);
/// assert_eq!(masks, [1 << Move::NorthEast as u16, 0]);
/// ```
pub fn best_moves(walls: &[u64], masks: &mut [u16]) {
    Engine::default().best_moves(walls, masks);
}

/// Writes each board's [route](Board::route). A trapped board gets only padding.
///
/// It takes any length, runs on the calling thread, and does not allocate.
///
/// # Panics
///
/// Unless `routes.len() == walls.len()`.
///
/// ```
/// let mut routes = [[0; 14]];
/// wallfall::batch::routes(&[0x0002_0100_0000_0000], &mut routes);
/// assert_eq!(routes, [[8, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1]]);
/// ```
pub fn routes(walls: &[u64], routes: &mut [PaddedRoute]) {
    Engine::default().routes(walls, routes);
}

/// [Replays](Board::replay) a route on each board.
///
/// `moves` holds the routes one after another, all padded to the same length, which may be any.
/// A move is an index into [`Move::ALL`](crate::Move::ALL), a route ends at its first [`NO_MOVE`],
/// and any other number is an illegal move. So is every move from a start that holds a wall.
///
/// `seconds` gets the number of moves of each route that escapes, and -1 for the others.
/// `first_illegal` gets the index of each route's first illegal move, or -1 if it has none.
///
/// It runs on the calling thread, and does not allocate.
///
/// # Panics
///
/// Unless both outputs are as long as `walls`, and `moves` holds a whole number of moves, below
/// 2³¹, for each board.
///
/// ```
/// let moves = [[1, 1, 1, 1, 1, 1, 1], [1, 1, -1, -1, -1, -1, -1], [1, 4, 4, 1, 1, 1, 1]];
/// let (mut seconds, mut first_illegal) = ([0; 3], [0; 3]);
/// wallfall::batch::replay(&[0; 3], moves.as_flattened(), &mut seconds, &mut first_illegal);
/// assert_eq!((seconds, first_illegal), ([7, -1, -1], [-1, -1, 2]));
/// ```
pub fn replay(walls: &[u64], moves: &[i8], seconds: &mut [i32], first_illegal: &mut [i32]) {
    Engine::default().replay(walls, moves, seconds, first_illegal);
}

/// Whether each board is escapable.
#[must_use]
pub fn solve(boards: &[Board]) -> Vec<bool> {
    let mut answers = vec![false; boards.len()];
    solve_bools(Board::slice_bits(boards), &mut answers);
    answers
}

/// Writes whether each board is escapable.
///
/// It takes any length, runs on the calling thread, and does not allocate.
///
/// # Panics
///
/// Unless `verdicts.len() == walls.len()`.
pub fn solve_bools(walls: &[u64], verdicts: &mut [bool]) {
    engine::assert_room(walls, verdicts, 1);
    kernel::solve::<kernel::VerdictBool>(Isa::best(), walls, verdicts);
}
