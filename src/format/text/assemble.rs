//! Puts pieces together into boards, and refuses any sequence that leaves doubt.

use super::piece::{Rows, Spelling, offset_of_cell};
use super::{Flaw, MAX_DEPTH};
use crate::format::{Format, Problem};
use crate::{Bitboard, Cell};

/// All that the meaning of later pieces depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Assembler {
    /// Fixed by the options or by the first board.
    pub format: Option<Format>,
    /// Whether a board ended on the line before, or on this one.
    pub follows_board: bool,
    unfinished: Option<Unfinished>,
    depth: usize,
    innermost: Bracket,
    /// The width of the latest remarks in a row, and how many have had it.
    remarks: (usize, u8),
}

/// What the innermost open bracket holds so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Bracket {
    Empty,
    #[default]
    Some,
    /// Eight rows of its own, so it must close next.
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Unfinished {
    walls: u64,
    rows: u8,
    spelling: Spelling,
    first_line: u64,
    follows_board: bool,
    /// How many brackets enclose the board.
    depth: usize,
    /// Blank lines after the first row, and after the latest: in double spacing they are equal.
    spacing: u64,
    gap: u64,
}

impl Unfinished {
    fn cut_short(self, by: &'static str) -> Problem {
        let Self { rows, first_line, follows_board, .. } = self;
        Problem::CutShort { rows, first_line, by, follows_board }
    }
}

impl Assembler {
    pub fn new(format: Option<Format>) -> Self {
        Self { format, ..Self::default() }
    }

    /// The state at the end of any board that is not inside brackets.
    pub fn after_board(format: Format) -> Self {
        Self { follows_board: true, ..Self::new(Some(format)) }
    }

    pub fn is_between_boards(&self) -> bool {
        self.unfinished.is_none() && self.depth == 0
    }

    /// Renumbers lines that were counted from the middle of an input.
    pub fn shift_lines(&mut self, lines: u64) {
        if let Some(board) = &mut self.unfinished {
            board.first_line += lines;
        }
    }

    pub fn open(&mut self, brackets: usize) -> Result<(), Problem> {
        if brackets > 0 {
            self.refuse_ninth_row()?;
            (self.depth, self.innermost) = (self.depth + brackets, Bracket::Empty);
        }
        if self.depth > MAX_DEPTH { Err(Problem::TooDeep) } else { Ok(()) }
    }

    /// A bracket that closes nothing is let pass: its partner was in a remark, such as `maze = [`.
    pub fn close(&mut self) -> Result<(), Problem> {
        self.depth = self.depth.saturating_sub(1);
        match (self.unfinished, std::mem::take(&mut self.innermost)) {
            (Some(board), _) if board.depth > self.depth => Err(board.cut_short("']'")),
            (_, Bracket::Empty) => Err(Problem::NotAJsonBoard),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn blank_line(&mut self) -> Result<(), Problem> {
        self.follows_board = false;
        // Lines as wide as a row, with its cells together or apart, may be a double-spaced board.
        if !matches!(self.remarks.0, 8 | 15) {
            self.remarks = (0, 0);
        }
        // Brackets leave no doubt where a board ends, so within them a gap is only white space.
        if let Some(board) = self.unfinished.as_mut().filter(|board| board.depth == 0) {
            board.gap += 1;
            if board.rows == 1 {
                board.spacing = board.gap;
            } else if board.gap > board.spacing {
                return Err(board.cut_short("a blank line"));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn remark(&mut self, width: usize) -> Result<(), Problem> {
        let alike = if width == self.remarks.0 { self.remarks.1 + 1 } else { 1 };
        (self.follows_board, self.remarks) = (false, (width, alike));
        match self.unfinished {
            Some(board) => Err(board.cut_short("a line that is not a row")),
            None if self.depth > 0 => Err(Problem::NotAJsonBoard),
            None if alike == 8 => Err(Problem::UnreadableBoard),
            None => Ok(()),
        }
    }

    pub fn hex(&mut self) -> Result<(), Problem> {
        if let Some(board) = self.unfinished {
            return Err(board.cut_short("a hex number"));
        }
        self.fix_format(Format::Hex)?;
        (self.follows_board, self.remarks, self.innermost) = (true, (0, 0), Bracket::Some);
        Ok(())
    }

    /// Adds the rows read from `piece`, and returns the board if they finish it. A row that is
    /// `self_enclosed` has a pair of brackets to itself, as in a matrix.
    pub fn rows(
        &mut self,
        piece: &[u8],
        rows: &Rows,
        line: u64,
        self_enclosed: bool,
    ) -> Result<Option<u64>, Flaw> {
        let at_first_cell = |problem: Problem| problem.at(offset_of_cell(piece, 0));
        self.refuse_ninth_row().map_err(at_first_cell)?;
        let depth = self.depth - usize::from(self_enclosed);
        if depth == 0 && !matches!(rows.count, 1 | 8) {
            // Outside brackets, these are more likely boards side by side than a part of one.
            return Err(Problem::RowLength { found: 8 * usize::from(rows.count) }
                .at(offset_of_cell(piece, 8)));
        }
        let mut board = self.unfinished.take().unwrap_or(Unfinished {
            walls: 0,
            rows: 0,
            spelling: rows.spelling,
            first_line: line,
            follows_board: self.follows_board && depth == 0,
            depth,
            spacing: 0,
            gap: 0,
        });
        if board.gap != board.spacing {
            let before_gap = Unfinished { rows: 1, ..board };
            let culprit = if board.rows == 2 { before_gap } else { board };
            return Err(at_first_cell(culprit.cut_short("a gap that not every row has")));
        }
        if board.depth != depth || board.rows + rows.count > 8 {
            return Err(at_first_cell(board.cut_short("the start of another")));
        }
        board.spelling =
            board.spelling.and(rows.spelling).ok_or_else(|| at_first_cell(Problem::MixedCells))?;
        if board.spelling == Spelling::Letters {
            check_markers(piece, rows, &board)?;
        }
        let format = match board.spelling {
            _ if depth > 0 && board.spelling != Spelling::Letters => Format::Json,
            Spelling::Letters => Format::Statues,
            _ => Format::Text,
        };
        if format != Format::Statues
            && self.format == Some(Format::Statues)
            && board.spelling == Spelling::Dots
        {
            return Err(Problem::MissingMarker { marker: 'A' }.at(offset_of_cell(piece, 7)));
        }
        self.fix_format(format).map_err(at_first_cell)?;

        board.walls |= rows.walls << (8 * board.rows);
        (board.rows, board.gap) = (board.rows + rows.count, 0);
        let finished = board.rows == 8;
        self.unfinished = (!finished).then_some(board);
        self.innermost =
            if finished && depth > 0 && !self_enclosed { Bracket::Board } else { Bracket::Some };
        (self.follows_board, self.remarks) = (finished, (0, 0));
        Ok(finished.then_some(board.walls))
    }

    pub fn end(&self) -> Result<(), Problem> {
        match self.unfinished {
            Some(board) => Err(board.cut_short("the end of the input")),
            None if self.depth > 0 => Err(Problem::UnclosedBracket),
            None => Ok(()),
        }
    }

    fn refuse_ninth_row(&self) -> Result<(), Problem> {
        if self.innermost == Bracket::Board { Err(Problem::TooManyRows) } else { Ok(()) }
    }

    fn fix_format(&mut self, found: Format) -> Result<(), Problem> {
        match *self.format.get_or_insert(found) {
            expected if expected == found => Ok(()),
            expected => Err(Problem::WrongFormat { expected, found }),
        }
    }
}

/// Checks that these rows have `A` and `M` exactly where their part of the board needs them.
fn check_markers(piece: &[u8], rows: &Rows, board: &Unfinished) -> Result<(), Flaw> {
    let within_rows = |cell: Cell| {
        Bitboard::from(cell).bits() >> (8 * board.rows) & u64::MAX >> (64 - 8 * rows.count)
    };
    for (marker, found, corner) in [('A', rows.goals, Cell::GOAL), ('M', rows.players, Cell::START)]
    {
        let wanted = within_rows(corner);
        let (cells, problem) = match found & !wanted {
            0 if found == wanted => continue,
            0 => (wanted, Problem::MissingMarker { marker }),
            strays => (strays, Problem::MisplacedMarker { marker }),
        };
        return Err(problem.at(offset_of_cell(piece, cells.trailing_zeros())));
    }
    Ok(())
}
