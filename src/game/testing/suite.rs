//! A small test set that catches every known mistake.

use super::{Mistake, shrink, telling_boards};
use crate::Board;
use crate::base::cover::cover;

/// A few boards on which every [`Mistake`] shows, each with no wall to spare. With `free_goal`
/// none has a wall on the goal, so a mistake that needs one there goes uncaught.
#[must_use]
pub fn suite(free_goal: bool) -> Vec<Board> {
    let candidates = telling_boards(free_goal);
    let catches = |&board: &Board| {
        (0..Mistake::ALL.len()).filter(|&index| Mistake::ALL[index].errs_on(board)).collect()
    };
    let mut uncaught = Mistake::ALL.to_vec();
    let shrunk = |index: usize| {
        let board = candidates[index];
        let caught: Vec<_> = uncaught.extract_if(.., |mistake| mistake.errs_on(board)).collect();
        shrink(board, |fewer| caught.iter().all(|mistake| mistake.errs_on(fewer)))
    };
    cover(candidates.iter().map(catches), |_| 1).into_iter().map(shrunk).collect()
}
