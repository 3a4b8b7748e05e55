//! For testing your own solver: boards that expose mistakes, and a shrinker for those that do.
//!
//! ```
//! use wallfall::testing::{shrink, telling_boards};
//! use wallfall::Board;
//!
//! // This solver is sure that nobody needs more than 13 seconds.
//! let solver = |board: Board| board.seconds().is_some_and(|seconds| seconds <= 13);
//! let fails = |board: Board| solver(board) != board.is_escapable();
//!
//! let found = telling_boards(false).into_iter().find(|&board| fails(board)).unwrap();
//! assert!(shrink(found, fails).walls().len() < 20);
//! ```
//!
//! With the `proptest` feature, `strategy` has the same as strategies.

pub(crate) mod corridor;
mod feature;
mod illegal;
mod mistakes;
mod shrink;
mod steps;
#[cfg(feature = "proptest")]
pub mod strategy;
mod suite;
mod telling;

pub use illegal::illegal_step;
pub use mistakes::Mistake;
pub use shrink::shrink;
pub use suite::suite;
pub use telling::telling_boards;

use crate::base::random::Random;
use crate::{Bitboard, Board, Cell};

/// Board `index` of `seed`, the same in every release. Its start is free, and its density is from
/// 1/16 to 3/4, most often near 3/8.
#[must_use]
pub fn random_board(seed: u64, index: u64) -> Board {
    const SIXTEENTHS: [u64; 16] = [1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 6, 7, 7, 8, 9, 12];
    let mut random = Random::new(seed).fork(index);
    let sixteenths = SIXTEENTHS[random.word() as usize % SIXTEENTHS.len()];
    Board::from_bits(random.bits(sixteenths << 28) & !Bitboard::from(Cell::START).bits())
}
