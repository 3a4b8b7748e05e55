//! Puts rows together into boards, and refuses any sequence that leaves doubt where one ends.
//!
//! It is a state machine with a method for each thing that can come next: rows, a whole board, a
//! bracket, a blank line, a remark, or the end of the input.

use super::PieceError;
use super::brackets::{Brackets, Held};
use super::cells::{Cells, Spelling, offset_of_cell};
use crate::format::{Format, Problem};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Assembler {
    /// Fixed by the options or by the first board.
    pub format: Option<Format>,
    pub brackets: Brackets,
    partial: Option<PartialBoard>,
    /// How many blank lines have come since a board ended, if nothing else has.
    gap_since_board: Option<u32>,
    remarks: EqualRemarks,
}

/// A board that has some of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PartialBoard {
    walls: u64,
    rows: u8,
    spelling: Spelling,
    first_line: u64,
    /// How many brackets enclose it.
    depth: u8,
    /// Blank lines between the board before and this one, if nothing else parts them.
    gap_before: Option<u32>,
    /// Blank lines after its first row. Every later row must have as many, as in double spacing.
    spacing: u32,
    /// Blank lines after its latest row.
    gap: u32,
}

/// The latest remarks in a row that are all of one width. Eight may be a board in other characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct EqualRemarks {
    width: u32,
    count: u8,
}

impl PartialBoard {
    fn cut_short(self, by: &'static str) -> Problem {
        let Self { rows, first_line, .. } = self;
        // A gap that every row has does not show where a board starts.
        let follows_board =
            self.gap_before.is_some_and(|gap| gap == 0 || (gap == self.spacing && rows > 1));
        Problem::CutShort { rows, first_line, by, follows_board }
    }

    /// Checks that `rows` more rows, inside `depth` brackets, can belong to this board.
    #[inline]
    fn check_continued_by(self, rows: u8, depth: u8) -> Result<(), Problem> {
        if self.gap != self.spacing {
            // With a gap after the first row and none after the second, the first stands alone.
            let rows = if self.rows == 2 { 1 } else { self.rows };
            return Err(Self { rows, ..self }.cut_short("a gap that not every row has"));
        }
        if self.depth != depth || self.rows + rows > 8 {
            return Err(self.cut_short("the start of another"));
        }
        Ok(())
    }

    fn format(self) -> Format {
        match self.spelling {
            Spelling::Letters => Format::Statues,
            _ if self.depth > 0 => Format::Json,
            _ => Format::Text,
        }
    }
}

impl Assembler {
    pub fn new(format: Option<Format>) -> Self {
        Self { format, ..Self::default() }
    }

    /// The state at the end of any board that is not inside brackets.
    pub fn after_board(format: Format) -> Self {
        Self { gap_since_board: Some(0), ..Self::new(Some(format)) }
    }

    /// Whether a board ended on the line before, or on this one.
    pub fn follows_board(&self) -> bool {
        self.gap_since_board == Some(0)
    }

    pub fn is_in_brackets(&self) -> bool {
        self.brackets.depth() > 0
    }

    pub fn is_between_boards(&self) -> bool {
        self.partial.is_none() && !self.is_in_brackets()
    }

    /// Renumbers lines that were counted from the middle of an input.
    pub fn shift_lines(&mut self, lines: u64) {
        if let Some(board) = &mut self.partial {
            board.first_line += lines;
        }
    }

    /// Adds the `cells` of `piece`, and returns the board if they finish it. A row that
    /// `has_own_brackets`, as in a matrix, is one level deeper than its board.
    pub fn rows(
        &mut self,
        piece: &[u8],
        cells: &Cells,
        line: u64,
        has_own_brackets: bool,
    ) -> Result<Option<u64>, PieceError> {
        let at_cell = |index| move |problem: Problem| problem.at(offset_of_cell(piece, index));
        self.brackets.check_room().map_err(at_cell(0))?;
        let depth = self.brackets.depth() - u8::from(has_own_brackets);
        if depth == 0 && !matches!(cells.rows(), 1 | 8) {
            // Outside brackets, these are more likely boards side by side than a part of one.
            return Err(at_cell(8)(Problem::RowLength { found: cells.len.into() }));
        }

        let mut board = self.partial.unwrap_or(PartialBoard {
            walls: 0,
            rows: 0,
            spelling: cells.spelling,
            first_line: line,
            depth,
            gap_before: self.gap_since_board.filter(|_| depth == 0),
            spacing: 0,
            gap: 0,
        });
        board.check_continued_by(cells.rows(), depth).map_err(at_cell(0))?;
        board.spelling = board.spelling.merge(cells.spelling).map_err(at_cell(0))?;
        match board.spelling {
            Spelling::Letters => cells.check_markers(piece, board.rows)?,
            Spelling::Dots if self.format == Some(Format::Statues) => {
                return Err(at_cell(7)(Problem::MissingMarker { marker: 'A' }));
            }
            _ => {}
        }
        self.fix_format(board.format()).map_err(at_cell(0))?;

        board.walls |= cells.walls << (8 * board.rows);
        (board.rows, board.gap) = (board.rows + cells.rows(), 0);
        let is_whole = board.rows == 8;
        let fills_bracket = is_whole && depth > 0 && !has_own_brackets;
        self.brackets.hold(if fills_bracket { Held::Board } else { Held::Other });
        self.partial = (!is_whole).then_some(board);
        self.gap_since_board = is_whole.then_some(0);
        self.remarks = EqualRemarks::default();
        Ok(is_whole.then_some(board.walls))
    }

    /// A board that is given as one hex number, in an input of `format`.
    pub fn hex_board(&mut self, format: Format) -> Result<(), Problem> {
        if let Some(board) = self.partial {
            return Err(board.cut_short("a hex number"));
        }
        self.fix_format(format)?;
        self.brackets.check_room()?;
        self.brackets.hold(Held::Other);
        (self.gap_since_board, self.remarks) = (Some(0), EqualRemarks::default());
        Ok(())
    }

    /// Fails with [`Problem::NotAJsonBoard`] if the bracket is empty.
    pub fn close_bracket(&mut self) -> Result<(), Problem> {
        match (self.brackets.close(), self.partial) {
            (_, Some(board)) if board.depth > self.brackets.depth() => Err(board.cut_short("']'")),
            (Held::Nothing, _) => Err(Problem::NotAJsonBoard),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn blank_line(&mut self) -> Result<(), Problem> {
        self.gap_since_board = self.gap_since_board.map(|gap| gap.saturating_add(1));
        // Lines as wide as a row, with its cells together or apart, may be a double-spaced board.
        if !matches!(self.remarks.width, 8 | 15) {
            self.remarks = EqualRemarks::default();
        }
        // Brackets leave no doubt where a board ends, so within them a gap is only white space.
        if let Some(board) = self.partial.as_mut().filter(|board| board.depth == 0) {
            board.gap = board.gap.saturating_add(1);
            if board.rows == 1 {
                board.spacing = board.gap;
            } else if board.gap > board.spacing {
                return Err(board.cut_short("a blank line"));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn remark(&mut self, width: u32) -> Result<(), Problem> {
        let count = if width == self.remarks.width { self.remarks.count + 1 } else { 1 };
        (self.gap_since_board, self.remarks) = (None, EqualRemarks { width, count });
        match self.partial {
            Some(board) => Err(board.cut_short("a line that is not a row")),
            None if self.is_in_brackets() => Err(Problem::NotAJsonBoard),
            None if count == 8 => Err(Problem::UnreadableBoard),
            None => Ok(()),
        }
    }

    pub fn end_of_input(&self) -> Result<(), Problem> {
        match self.partial {
            Some(board) => Err(board.cut_short("the end of the input")),
            None if self.is_in_brackets() => Err(Problem::UnclosedBracket),
            None => Ok(()),
        }
    }

    fn fix_format(&mut self, found: Format) -> Result<(), Problem> {
        match *self.format.get_or_insert(found) {
            expected if expected == found => Ok(()),
            expected => Err(Problem::WrongFormat { expected, found }),
        }
    }
}
