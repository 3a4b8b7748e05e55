//! The rules, cell by cell, as functions of 64 unknown walls.
//!
//! Nothing here shifts a bitboard or runs forwards in time, so it is an independent statement for
//! the proof to hold the fast code against.

use biodivine_lib_bdd::{Bdd, BddVariable, BddVariableSet};

/// The bit of a board that a variable stands for, and the other way round. The bottom row comes
/// first, as the player meets it first: that keeps the diagrams small.
pub(super) const fn reorder(index: usize) -> usize {
    index ^ 56
}

/// By then the walls have had eight seconds to leave, and the player seven more to cross.
const LONGEST_GAME: u8 = 15;

pub(super) struct Rules(BddVariableSet);

impl Rules {
    pub fn new() -> Self {
        Self(BddVariableSet::new_anonymous(64))
    }

    pub fn constant(&self, value: bool) -> Bdd {
        if value { self.0.mk_true() } else { self.0.mk_false() }
    }

    /// The boards that start with a wall on this bit.
    pub fn wall(&self, bit: usize) -> Bdd {
        self.0.mk_var(BddVariable::from_index(reorder(bit)))
    }

    /// The boards with no wall on any of `cells`.
    pub fn all_free(&self, cells: u64) -> Bdd {
        let bits = (0..64).filter(|bit| cells >> bit & 1 == 1);
        bits.fold(self.constant(true), |free, bit| free.and_not(&self.wall(bit)))
    }

    pub fn escapable(&self) -> Bdd {
        self.escapable_within(LONGEST_GAME)
    }

    /// The boards on which the player can enter the goal with at most `limit` moves.
    pub fn escapable_within(&self, limit: u8) -> Bdd {
        // `wins[8 * row + column]`: a player who is alive there at this second can still win in time.
        let mut wins = vec![self.constant(false); 64];
        for second in (0..usize::from(limit.min(LONGEST_GAME))).rev() {
            let good_target = |row: usize, column: usize| {
                let outcome = match (row, column) {
                    (0, 7) => self.constant(true),
                    _ => self.free(second + 1, row, column).and(&wins[8 * row + column]),
                };
                self.free(second, row, column).and(&outcome)
            };
            let targets = self.each_cell_within(second + 1, good_target);
            let any_near = |row: usize, column: usize| {
                let cells =
                    near(row).flat_map(|row| near(column).map(move |column| 8 * row + column));
                cells.fold(self.constant(false), |any, cell| any.or(&targets[cell]))
            };
            wins = self.each_cell_within(second, any_near);
        }
        self.free(0, 7, 0).and(&wins[8 * 7])
    }

    /// The boards on which no wall stands here at this second.
    fn free(&self, second: usize, row: usize, column: usize) -> Bdd {
        match row.checked_sub(second) {
            Some(first_row) => self.wall(8 * first_row + column).not(),
            None => self.constant(true),
        }
    }

    /// Asks `question` of each cell that is at most `moves` from the start. No other can matter.
    fn each_cell_within(&self, moves: usize, question: impl Fn(usize, usize) -> Bdd) -> Vec<Bdd> {
        let answer = |(row, column): (usize, usize)| {
            if column.max(7 - row) <= moves { question(row, column) } else { self.constant(false) }
        };
        (0..64).map(|cell| (cell / 8, cell % 8)).map(answer).collect()
    }
}

/// A row or column and its neighbours on the board.
fn near(line: usize) -> impl Iterator<Item = usize> {
    line.saturating_sub(1)..=(line + 1).min(7)
}
