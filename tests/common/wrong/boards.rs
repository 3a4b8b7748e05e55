//! The wrong solvers of the game, called on the library's boards.

use wallfall::Board;

use super::board_solver::{CATALOGUED, UNLISTED, solve};

/// Each with words from its name in the catalogue, if it is there.
pub fn bugs() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    let catalogued = CATALOGUED.iter().map(|&(bug, name)| (bug, Some(name)));
    catalogued.chain(UNLISTED.iter().map(|&bug| (bug, None)))
}

pub fn errs(bug: &str, board: Board) -> bool {
    let grid = std::array::from_fn(|row| {
        std::array::from_fn(|column| board.bits() >> (8 * row + column) & 1 == 1)
    });
    solve(bug, grid) != board.is_escapable()
}

pub fn is_minimal(bug: &str, board: Board) -> bool {
    errs(bug, board)
        && board.walls().cells().all(|wall| !errs(bug, (board.walls() ^ wall.into()).into()))
}
