//! The four formats that are text: `text`, `statues`, `hex` and `json`.
//!
//! One forgiving [`Parser`] defines what an input means. It works in three steps:
//!
//! ```text
//! bytes --cut at each line end and ']'--> pieces --[piece]--> cells, or a hex board
//!                                                                 |
//!       a piece that is neither is a [remark], or an error        +--[assemble]--> boards
//! ```
//!
//! Between boards it offers the input to the [`vector`] path, which decodes any run of boards in
//! their written form.

mod answers;
mod assemble;
mod brackets;
mod cells;
mod csv;
pub(super) mod guess;
mod heading;
mod hex;
mod parser;
mod piece;
mod prefix;
mod remark;
mod strict;
mod symbol;
mod vector;

pub(super) use parser::Parser;

/// The most bytes in a line, or in one board of a JSON array that is all on one line.
pub(crate) const MAX_LINE: usize = 1 << 16;
/// The most brackets open at once. An array of matrices needs three.
pub(crate) const MAX_DEPTH: usize = 16;

/// A problem at a place within a piece.
#[derive(Clone, Debug)]
struct PieceError {
    /// In bytes from the start of the piece.
    offset: usize,
    problem: super::Problem,
}

impl super::Problem {
    fn at(self, offset: usize) -> PieceError {
        PieceError { offset, problem: self }
    }
}
