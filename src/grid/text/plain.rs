//! Finds the grid among what surrounds it, and reads it if it is plain rows.

use std::collections::BTreeSet;
use std::io::Read;

use super::json::{self, Matrix};
use super::lines::{Line, Lines, is_separator};
use super::rows::Rows;
use super::{Note, Problem, ReadError, Reading, map};
use crate::grid::Size;

/// In bytes. A longer line is a row.
const MAX_REMARK: usize = 1024;

pub(super) fn read(lines: &mut Lines<impl Read>, open: Option<&str>) -> Result<Reading, ReadError> {
    let mut reader = Reader {
        rows: Rows::new(open, "."),
        size_line: None,
        matrix: None,
        remarks: None,
        last_row: 0,
        spacing: None,
    };
    while let Some(line) = lines.next()? {
        if reader.is_at_start() && map::starts_map(line) {
            return map::read_map(lines, open);
        }
        reader.take(line)?;
    }
    reader.finish(lines)
}

struct Reader {
    rows: Rows,
    size_line: Option<SizeLine>,
    matrix: Option<Matrix>,
    /// How many lines were remarks, the first of them, and the last.
    remarks: Option<(u64, u64, u64)>,
    /// The line of the latest row, and how many lines apart rows are.
    last_row: u64,
    spacing: Option<u64>,
}

/// A first line of one or two numbers. It may yet turn out to be a row of digits.
struct SizeLine {
    number: u64,
    text: Vec<u8>,
    sides: (usize, usize),
    /// Whether it has two numbers.
    is_apart: bool,
    /// Whether the first row under it has its cells apart too, or together too.
    looks_like_the_rows: bool,
}

impl Reader {
    fn is_at_start(&self) -> bool {
        self.rows.count == 0 && self.size_line.is_none() && self.matrix.is_none()
    }

    fn take(&mut self, line: Line) -> Result<(), ReadError> {
        let locate = |(offset, problem)| line.fault(offset, problem);
        if self.matrix.is_none() && self.rows.count == 0 {
            self.matrix = json::start(line);
        }
        if let Some(matrix) = self.matrix.as_mut().filter(|matrix| !matrix.is_closed()) {
            return matrix.take(line, &mut self.rows).map_err(locate);
        }
        if line.characters().all(|(_, c)| is_separator(c) && !self.rows.is_open(c)) {
            return Ok(());
        }
        if self.is_remark(line) {
            let (count, first, _) = self.remarks.unwrap_or((0, line.number, 0));
            self.remarks = Some((count + 1, first, line.number));
            return Ok(());
        }
        if self.matrix.is_some() {
            return Err(line.fault(0, json::TRAILING));
        }
        if self.is_at_start() {
            self.size_line = SizeLine::of(line)?;
            if self.size_line.is_some() {
                return Ok(());
            }
        }

        if self.rows.count > 0 {
            let gap = line.number - self.last_row;
            let after_remark = self.remarks.is_some_and(|(.., last)| last > self.last_row);
            if after_remark || *self.spacing.get_or_insert(gap) != gap {
                return Err(line.fault(0, Problem::Interrupted));
            }
        } else if let Some(size) = &mut self.size_line {
            size.looks_like_the_rows = size.is_apart == line.words().nth(1).is_some();
        }
        self.last_row = line.number;
        self.rows.push_line(line).map_err(locate)
    }

    /// A Markdown fence, or prose that can be neither a row nor a damaged one.
    fn is_remark(&self, line: Line) -> bool {
        let has_mark = || line.text.iter().any(|byte| b" :`".contains(byte));
        if line.text.len() > MAX_REMARK || !has_mark() {
            return false;
        }
        let text = String::from_utf8_lossy(line.text);
        let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        let Some(&first) = words.first() else { return false };
        let is_fence =
            first.strip_prefix("```").is_some_and(|tag| tag.chars().all(char::is_alphabetic));
        if is_fence && words.len() == 1 {
            return true;
        }

        let is_cell = |c: char| c == '#' || c.is_ascii_digit() || self.rows.is_open(c);
        let mostly_cells = 2 * text.chars().filter(|&c| is_cell(c)).count() >= text.chars().count();
        let starts_as_row = first.len() >= 3 && first != "###" && first.chars().all(is_cell);
        let singles = words.iter().filter(|word| word.chars().count() == 1).count();
        let cells_apart = singles >= 2 && 2 * singles >= words.len();
        let letters: BTreeSet<_> = text.chars().filter(|c| c.is_alphabetic()).collect();
        // Where a blank is a cell, a row may well look like words.
        let has_words = words.len() > 1 && !self.rows.is_open(' ');
        let is_prose = letters.len() >= 3 && (has_words || text.trim_end().ends_with(':'));
        is_prose && !(mostly_cells || starts_as_row || cells_apart)
    }

    fn finish(mut self, lines: &Lines<impl Read>) -> Result<Reading, ReadError> {
        if self.matrix.as_ref().is_some_and(|matrix| !matrix.is_closed()) {
            let expected = "']' before the end of the input";
            return Err(lines.fault_at_end(Problem::Syntax { expected }));
        }
        if let Some(size) = self.size_line.take() {
            self.settle(&size)?;
        }
        if self.rows.count == 0 {
            return Err(lines.fault_at_end(Problem::NoGrid));
        }
        let (grid, walls) = self.rows.finish("#")?;
        let remarks =
            self.remarks.map(|(lines, first_line, _)| Note::Remarks { lines, first_line });
        Ok(Reading { grid, notes: remarks.into_iter().chain(walls).collect() })
    }

    /// The first line is a size if the rows fit it, or else a row if it is like the others.
    fn settle(&mut self, size: &SizeLine) -> Result<(), ReadError> {
        let (rows, (columns, first_row)) = (self.rows.count, self.rows.width.unwrap_or_default());
        if size.sides == (rows, columns) || size.sides == (columns, rows) {
            return Ok(());
        }
        let line = Line { number: size.number, text: &size.text };
        let in_step = self.spacing.is_none_or(|spacing| size.number + spacing == first_row);
        let may_be_row =
            size.looks_like_the_rows && in_step && self.matrix.is_none() && self.rows.has_digits();
        if !(may_be_row || rows == 0) || self.rows.push_line(line).is_err() {
            return Err(line.fault(0, Problem::WrongSize { rows, columns }));
        }
        self.rows.move_last_to_top();
        Ok(())
    }
}

impl SizeLine {
    fn of(line: Line) -> Result<Option<Self>, ReadError> {
        let number = |(_, word): (_, String)| {
            word.starts_with(|first| ('1'..='9').contains(&first)).then(|| word.parse().ok())?
        };
        let (sides, is_apart) = match line.words().take(3).map(number).collect::<Vec<_>>()[..] {
            [Some(side)] => ((side, side), false),
            [Some(first), Some(second)] => ((first, second), true),
            _ => return Ok(None),
        };
        // Two long numbers are no row, so there is no need to read on before refusing them.
        if is_apart && let Err(error) = Size::new(sides.0, sides.1) {
            return Err(line.fault(0, Problem::Size(error)));
        }
        let (number, text) = (line.number, line.text.to_vec());
        Ok(Some(Self { number, text, sides, is_apart, looks_like_the_rows: false }))
    }
}
