//! What the parser has counted so far, and the notes that follow from it.

use crate::format::Note;
use crate::format::text::hex::{DIGITS, HexBoard};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// Whole lines.
    pub lines: u64,
    pub boards: u64,
    pub remarks: u64,
    first_remark_line: Option<u64>,
    /// Hex boards that could as well be decimal numbers.
    decimal_boards: u64,
    /// How many digits the shortest hex board lacks.
    most_missing_digits: usize,
    short_last_board: Option<Note>,
}

impl Tally {
    /// The current line, counted from 1.
    pub fn line(&self) -> u64 {
        self.lines + 1
    }

    #[inline]
    pub fn add_remark(&mut self) {
        self.remarks += 1;
        self.first_remark_line.get_or_insert(self.lines + 1);
    }

    /// `ends_input` says that its last digit is the last byte, so it may have been cut off.
    #[inline]
    pub fn add_hex_spelling(&mut self, board: HexBoard, ends_input: bool) {
        let missing = DIGITS - board.digits;
        if ends_input && self.boards > 0 && missing > self.most_missing_digits {
            self.short_last_board =
                Some(Note::ShortLastBoard { line: self.line(), digits: board.digits });
        }
        self.most_missing_digits = self.most_missing_digits.max(missing);
        self.decimal_boards += u64::from(board.may_be_decimal());
    }

    /// The tally of this part of an input and the `next` together.
    pub fn followed_by(self, next: Self) -> Self {
        let next_remark_line = next.first_remark_line.map(|line| self.lines + line);
        Self {
            lines: self.lines + next.lines,
            boards: self.boards + next.boards,
            remarks: self.remarks + next.remarks,
            first_remark_line: self.first_remark_line.or(next_remark_line),
            decimal_boards: self.decimal_boards + next.decimal_boards,
            most_missing_digits: self.most_missing_digits.max(next.most_missing_digits),
            short_last_board: next.short_last_board,
        }
    }

    pub fn notes(&self, promised: Option<u64>) -> Vec<Note> {
        let Self { boards: found, remarks: lines, .. } = *self;
        let remarks = self.first_remark_line.map(|first_line| Note::Remarks { lines, first_line });
        let extra = promised.filter(|&promised| promised < found);
        let extra = extra.map(|promised| Note::ExtraBoards { promised, found });
        let decimal = (found > 0 && self.decimal_boards == found).then_some(Note::MayBeDecimal);
        [remarks, extra, decimal, self.short_last_board].into_iter().flatten().collect()
    }
}
