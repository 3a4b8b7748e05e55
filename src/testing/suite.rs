//! A small test set that catches every known mistake.

use std::cmp::Reverse;

use super::{Mistake, shrink, telling_boards};
use crate::Board;

/// A few boards on which every [`Mistake`] shows, each with no wall to spare. With `free_goal`
/// none has a wall on the goal, so a mistake that needs one there goes uncaught.
#[must_use]
pub fn suite(free_goal: bool) -> Vec<Board> {
    let candidates = telling_boards(free_goal);
    let (mut uncaught, mut chosen) = (Mistake::ALL.to_vec(), Vec::new());
    // Greedy set cover: the board that catches the most that are left, until none catches any.
    loop {
        let catches = |board| uncaught.iter().filter(|mistake| mistake.errs_on(board)).count();
        let best = candidates.iter().copied().min_by_key(|&board| Reverse(catches(board)));
        let Some(best) = best.filter(|&best| catches(best) > 0) else { return chosen };
        let caught: Vec<_> = uncaught.extract_if(.., |mistake| mistake.errs_on(best)).collect();
        chosen.push(shrink(best, |fewer| caught.iter().all(|mistake| mistake.errs_on(fewer))));
    }
}
