//! Lets another thread parse a later part of the input, on a guess that can be checked.

use super::Parser;
use crate::format::text::assemble::Assembler;

impl Parser {
    /// A parser for a later part of the same input, on the guess that a board ends where it starts.
    /// `None` until a board has been read.
    pub fn fork(&self) -> Option<Self> {
        let assembler = Assembler::after_board(self.format().filter(|_| self.preamble.is_none())?);
        let Self { is_bare_hex, board_column, .. } = *self;
        Some(Self {
            assembler,
            is_bare_hex,
            board_column,
            preamble: None,
            ..Self::new(self.options)
        })
    }

    /// Whether this parser is now in the state that a [`fork`](Self::fork) started in.
    pub fn has_reached(&self, fresh_fork: &Self) -> bool {
        let at_line_start = self.carry.is_empty() && self.columns == 0 && !self.after_return;
        at_line_start
            && self.assembler == fresh_fork.assembler
            && self.board_column == fresh_fork.board_column
    }

    /// Goes on from where a fork that guessed right has got to.
    pub fn join(&mut self, mut fork: Self) {
        fork.assembler.shift_lines(self.tally.lines);
        *self = Self { tally: self.tally.followed_by(fork.tally), promised: self.promised, ..fork };
    }

    /// How many of the bytes fed so far come after the end of some board, if one is known.
    pub fn bytes_since_board(&self) -> Option<u64> {
        Some(self.since_vector_run? + self.carry.len() as u64)
    }
}
