//! The boards on the border between escapable and trapped.
//!
//! A wall never helps the player. So a solver that is too strict about some move is wrong on some
//! *corridor*, an escapable board with no room for another wall, if it is wrong anywhere. And one
//! that is too lax shows it best on a *barricade*, a trapped board with no wall to spare.

use std::collections::HashSet;

use crate::{Bitboard, Board, Cell, Move};

/// Every escapable board that any further wall would trap, and no other.
///
/// A route needs certain cells free, and all the rest can be walls.
pub(crate) fn corridors() -> Vec<Board> {
    let mut finished = Vec::new();
    let mut routes = HashSet::from([(Cell::START, Bitboard::from(Cell::START).bits())]);
    for second in 0..8_u8 {
        let mut longer = HashSet::new();
        for (from, needed) in routes {
            for to in Move::ALL.into_iter().filter_map(|step| from.step(step)) {
                // The walls that would be here now, and a second later, started this far up.
                let now = Bitboard::from(to).bits() >> (8 * second);
                let needed = needed | now | now >> 8;
                if to.row() <= second + 1 {
                    finished.push(needed);
                } else {
                    longer.insert((to, needed));
                }
            }
        }
        routes = longer;
    }
    finished.sort_unstable();
    finished.dedup();
    let boards = finished.into_iter().map(|needed| Board::from_bits(!needed));
    boards.filter(|&board| one_more_wall(board).all(|fuller| !fuller.is_escapable())).collect()
}

/// `board` with each of its free cells walled in turn, but for the start.
pub(super) fn one_more_wall(board: Board) -> impl Iterator<Item = Board> {
    let free = !(board.walls() | Cell::START.into());
    free.cells().map(move |cell| (board.walls() | cell.into()).into())
}

/// A trapped board without the walls that it can spare. Those near the start go first, which lets
/// the player get as far as possible.
pub(super) fn barricade(trapped: Board) -> Board {
    (0..64).rev().fold(trapped, |board, bit| {
        let fewer = Board::from_bits(board.bits() & !(1 << bit));
        if fewer == board || fewer.is_escapable() { board } else { fewer }
    })
}
