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
mod lesson;
#[cfg(feature = "proptest")]
pub mod strategy;
mod telling;

pub use telling::telling_boards;

use crate::{Bitboard, Board};

/// Removes walls from `board` for as long as `fails` stays true, and returns a board from which no
/// single wall can be removed.
///
/// `fails` is taken to be true of `board`. Walls are tried in large groups first, so it is called
/// far fewer times than there are walls when most of them do not matter.
pub fn shrink(board: Board, mut fails: impl FnMut(Board) -> bool) -> Board {
    let mut walls = board.walls();
    let mut group = walls.len().max(1);
    loop {
        let before = walls;
        let cells: Vec<_> = before.cells().collect();
        for cells in cells.chunks(group) {
            let fewer = walls & !cells.iter().copied().collect::<Bitboard>();
            if fails(fewer.into()) {
                walls = fewer;
            }
        }
        // Removing one wall can make another removable, so the last pass is one that removes none.
        if group == 1 && walls == before {
            return walls.into();
        }
        group = group.div_ceil(4);
    }
}

/// A board with a free start, at a density from 1/16 to 3/4 that is most often near 3/8.
#[doc(hidden)]
pub fn random_board(random: &mut crate::base::random::Random) -> Board {
    const SIXTEENTHS: [u64; 16] = [1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 6, 7, 7, 8, 9, 12];
    let sixteenths = SIXTEENTHS[random.word() as usize % SIXTEENTHS.len()];
    Board::from_bits(
        random.bits(sixteenths << 28) & !crate::Bitboard::from(crate::Cell::START).bits(),
    )
}
