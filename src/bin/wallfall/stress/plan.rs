//! Which board is tried when.

use wallfall::testing::{random_board, telling_boards};
use wallfall::{Bitboard, Board, Cell};

use crate::case::Spelling;

/// Saved failures, then telling boards, then random ones without end.
pub struct Plan {
    pub seed: u64,
    saved: Vec<Board>,
    pub telling: Vec<Board>,
    may_be_wall: Bitboard,
}

impl Plan {
    pub fn new(saved: Vec<Board>, spelling: Spelling, seed: u64) -> Self {
        let free = if spelling.needs_free_goal() { Cell::GOAL.into() } else { Bitboard::EMPTY };
        Self {
            seed,
            saved,
            telling: telling_boards(spelling.needs_free_goal()),
            may_be_wall: !free,
        }
    }

    /// How many boards come before the random ones.
    pub fn listed(&self) -> usize {
        self.saved.len() + self.telling.len()
    }

    pub fn board(&self, index: u64) -> Board {
        match index.checked_sub(self.listed() as u64) {
            Some(index) => (random_board(self.seed, index).walls() & self.may_be_wall).into(),
            None => {
                *self.saved.iter().chain(&self.telling).nth(index as usize).expect("it is listed")
            }
        }
    }

    /// How many of the first `count` boards are of each kind, leaving out kinds with none.
    pub fn breakdown(&self, mut count: u64) -> Vec<(u64, &'static str)> {
        let kinds = [
            (self.saved.len() as u64, "saved"),
            (self.telling.len() as u64, "telling"),
            (u64::MAX, "random"),
        ];
        let taken = kinds.map(|(len, kind)| {
            let taken = len.min(count);
            count -= taken;
            (taken, kind)
        });
        taken.into_iter().filter(|&(taken, _)| taken > 0).collect()
    }
}
