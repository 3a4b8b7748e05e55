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
#[cfg(target_arch = "x86_64")]
mod x86;

pub use engine::{Engine, ParseEngineError};

use crate::Board;

/// What [`solve_seconds`] writes for a trapped board.
pub const TRAPPED: i8 = -1;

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

/// Whether each board is escapable.
#[must_use]
pub fn solve(boards: &[Board]) -> Vec<bool> {
    const WORDS: usize = 16;
    let mut answers = Vec::with_capacity(boards.len());
    let (mut walls, mut verdicts) = ([0; 64 * WORDS], [0; WORDS]);
    for boards in boards.chunks(walls.len()) {
        for (bits, board) in walls.iter_mut().zip(boards) {
            *bits = board.bits();
        }
        solve_bits(&walls[..boards.len()], &mut verdicts[..boards.len().div_ceil(64)]);
        for (boards, word) in boards.chunks(64).zip(verdicts) {
            answers.extend((0..boards.len()).map(|bit| word >> bit & 1 == 1));
        }
    }
    answers
}
