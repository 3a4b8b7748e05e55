//! The four formats that are text: `text`, `statues`, `hex` and `json`.
//!
//! One forgiving [`Parser`] defines what an input means. It cuts the input into pieces (lines,
//! and the parts of a line that end in `]`), has [`piece`] say what each one is, and assembles
//! boards. Between boards it offers the input to [`clean`], which takes any run of records in
//! their written form with vector instructions.

mod assemble;
mod clean;
pub(super) mod guess;
mod heading;
mod hex;
mod parser;
mod piece;
mod remark;
mod strict;
mod symbol;

pub(super) use parser::Parser;

/// The most bytes in a line, or in one board of a JSON array that is all on one line.
pub(crate) const MAX_LINE: usize = 1 << 16;
/// The most brackets open at once. An array of matrices needs three.
pub(crate) const MAX_DEPTH: usize = 16;

/// A fault within a piece.
#[derive(Debug)]
struct Flaw {
    /// In bytes from the start of the piece.
    offset: usize,
    problem: super::Problem,
}

impl super::Problem {
    fn at(self, offset: usize) -> Flaw {
        Flaw { offset, problem: self }
    }
}
