//! What a line of numbers above the first grid is. Only the lines below it can tell:
//!
//! ```text
//!   a size    a size, and more    a count    a row
//!   2 3       2 3                 2          1 1 0
//!   ..#       0 0 1 2             1 3        0 1 1
//!   #..       ..#                 ..#
//!             #..                 1 3
//!                                 #..
//! ```

use std::collections::BTreeSet;

use super::floor::may_have_blank_cells;
use super::preview::{Preview, may_be_row};
use super::search::Search;
use super::size_line::{MAX_NUMBERS, SizeLine, integers};
use super::{Count, CountLikeRow};
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::Value;
use crate::grid::io::layout::Extent;
use crate::grid::io::layout::dialect::{Dialect, Measure};
use crate::grid::io::lines::{LOOKAHEAD, Line, is_separator};
use crate::grid::io::remark::is_remark;
use crate::grid::io::{Layout, Problem, ReadError};

/// Which of the two a line is taken as, and whether it could well be the other.
#[derive(Clone, Copy)]
enum Verdict {
    Size { is_sure: bool },
    Row { is_sure: bool },
}

/// In each of these, `numbers` is the next line of the input.
impl Search<'_, '_> {
    /// Takes the numbers as a size or a count, unless they are a row. Returns whether it did.
    pub(super) fn take_numbers(&mut self, mut numbers: SizeLine) -> Result<bool, ReadError> {
        let is_many = self.sniffer.is_many;
        let is_size = self.sniffer.state.series.is_some()
            || !is_many && self.pass_more_numbers(&mut numbers)?
            || self.is_above_blanks(&numbers)?;
        if !is_size {
            let count = numbers.lone().filter(|_| is_many && self.sniffer.count.is_none());
            if let Some(grids) = count
                && self.is_count(&numbers)?
            {
                let end = self.input.look_ahead(|input| {
                    input.skip_line().map(|_| input.scanner.position().offset)
                })?;
                self.sniffer.count = Some(Count { grids, end });
                return Ok(true);
            } else if !self.is_size(&numbers)? {
                let row = |count| CountLikeRow { line: numbers.number, count, rows_below: 0 };
                self.sniffer.count_like_row = count.map(row);
                return Ok(false);
            }
        }
        numbers.check_limits()?;
        self.sniffer.above.size = Some(numbers);
        Ok(true)
    }

    /// Moves to the last of several lines of numbers, such as a size, a start and a goal, if the rows
    /// after them fit the first two numbers exactly. Returns whether there were such lines.
    fn pass_more_numbers(&mut self, numbers: &mut SizeLine) -> Result<bool, ReadError> {
        let below = Preview::of(self.input, 1, Extent::Input, self.legend)?;
        let Some(&second) = below.lines.first().filter(|_| below.is_whole) else {
            return Ok(false);
        };
        let Some(words) = integers(second) else { return Ok(false) };
        let mut size = numbers.clone();
        if numbers.lone().is_some() {
            size.sides.1 = words[0].parse().unwrap_or(0);
        }
        size.numbers = 2;

        let last_above = |height| last_line_of_numbers(&size, &below.lines, height, self.legend);
        let Some(last) = [size.sides.0, size.sides.1].into_iter().filter_map(last_above).min()
        else {
            return Ok(false);
        };
        let took = "the lines of numbers after the size as no rows";
        self.notes.guess(second.number, took, Layout::new().skip_lines(size.number));
        (size.number..last).try_for_each(|_| self.input.next().map(drop))?;
        *numbers = size;
        Ok(true)
    }

    /// Whether a whole row of blank cells comes after them.
    fn is_above_blanks(&mut self, numbers: &SizeLine) -> Result<bool, ReadError> {
        let is_row = |row: Line| {
            may_be_row(row, self.legend)
                && row.is_blank()
                && row.characters().count() == numbers.sides.1
        };
        self.input.look_ahead(|input| {
            input.next()?;
            Ok(numbers.numbers == 2 && input.next()?.is_some_and(is_row))
        })
    }

    /// Whether a lone number says how many grids follow.
    fn is_count(&mut self, numbers: &SizeLine) -> Result<bool, ReadError> {
        let legend = self.legend;
        let below = Preview::of(self.input, 1, Extent::Rows(1), legend)?;
        let Some(&second) = below.lines.first() else { return Ok(below.meets_literal) };
        let fits_as_size = numbers.height_above(second, legend).is_some();
        let is_no_row = !could_be_row(numbers, &below.lines, legend);
        let is_no_grid = is_no_row && second.number == numbers.number + 1;
        // A size that does not fit the row below can only be a count.
        let looks_like_size =
            || matches!(unlike_rows(numbers, second, legend), Verdict::Size { .. });
        if !fits_as_size && (is_no_grid || is_no_row && looks_like_size()) {
            return Ok(true);
        }
        // It could be a size or a row, but is neither if a size line and its row come next.
        let size = SizeLine::of(second, &self.sniffer.state.stated);
        if let Some(size) = size.filter(|size| !fits_as_size || size.numbers <= 2) {
            let below = Preview::of(self.input, 1, Extent::Rows(2), legend)?;
            if below.lines.get(1).is_some_and(|&row| size.height_above(row, legend).is_some()) {
                return Ok(true);
            }
        }
        Ok(fits_as_size && is_no_row && self.is_above_bare_grids(numbers.sides.0)?)
    }

    /// Whether a row stands where the next size line would, if the next line gave the `side` of a square.
    fn is_above_bare_grids(&mut self, side: usize) -> Result<bool, ReadError> {
        let (legend, stated) = (self.legend, &self.sniffer.state.stated);
        let square = Preview::of(self.input, 1, Extent::Rows(side), legend)?;
        let shape = measure(square.lines[0], legend);
        let cells: BTreeSet<_> =
            square.lines.iter().flat_map(|row| row.characters().map(|(_, cell)| cell)).collect();
        // A blank line ends the grid early, unless it may be a row of blank cells.
        let height = if may_have_blank_cells(&square.lines, legend) {
            side
        } else {
            square.unbroken_lines()
        };
        let end = square.lines[0].number + height as u64;

        let is_cell = |c| cells.contains(&c) || legend.mentions(c) || ".#".contains(c);
        let is_row = |line: Line| {
            line.characters().all(|(_, c)| is_cell(c) || is_separator(c))
                && (line.number > end || measure(line, legend) == shape)
                && !SizeLine::is_terminator(line)
        };
        self.input.look_ahead(|input| {
            let horizon = input.scanner.position().offset + LOOKAHEAD;
            while let Some(line) = input.next()?.filter(|line| line.offset < horizon) {
                if line.number < end || legend.is_blank(line) || is_remark(line, legend) {
                    continue;
                } else if !is_row(line) {
                    break;
                }
                let Some(size) = SizeLine::of(line, stated) else { return Ok(true) };
                return Ok(input
                    .next()?
                    .is_none_or(|row| size.height_above(row, legend).is_none()));
            }
            Ok(false)
        })
    }

    /// Whether they are the size of what follows, rather than a row.
    fn is_size(&mut self, numbers: &SizeLine) -> Result<bool, ReadError> {
        let (is_many, legend) = (self.sniffer.is_many, self.legend);
        let extent = if is_many { Extent::Rows(1) } else { Extent::Input };
        let below = Preview::of(self.input, 1, extent, legend)?;
        let Some(&first) = below.lines.first() else {
            // Where cells are numbers, a line that stands alone is a row, however great they are.
            if !legend.mentions_digits() && !legend.names_only_numbers() {
                numbers.check_limits()?;
            }
            return Ok(below.meets_literal);
        };
        let as_row = Layout::strict_from(numbers.number, first);
        let height = numbers.height_above(first, legend);
        let is_in_step =
            |second: &Line| second.number - first.number == first.number - numbers.number;

        let verdict = if !below.lines.get(1).is_none_or(is_in_step)
            || !could_be_row(numbers, &below.lines, legend)
        {
            if let Some(&next) = height.and_then(|height| below.lines.get(height))
                && let Some(size) = SizeLine::of(next, &self.sniffer.state.stated)
                && !could_be_row(&size, &below.lines, legend)
            {
                return Err(next.fault(0, Problem::SeveralGrids));
            }
            unlike_rows(numbers, first, legend)
        } else {
            let is_above_symbols = !legend.mentions_digits()
                && !legend.names_only_numbers()
                && below.lines[below.lines.len() - 1].text.iter().any(|byte| b".#".contains(byte));
            let rows = below.lines.len();
            let is_whole = below.is_whole;
            let fits = match height {
                None => false,
                // Any weights could spell a size, so those that do must have the rows for it.
                Some(height) if is_many => !legend.has_weights || self.has_rows(height)?,
                Some(height) => height == rows || height > rows && !is_whole,
            };
            if fits && !is_many_digits(numbers) {
                Verdict::Size { is_sure: false }
            } else {
                let may_be_wrong_size =
                    numbers.numbers == 2 && (height.is_some() || is_above_symbols);
                Verdict::Row { is_sure: !fits && !may_be_wrong_size }
            }
        };
        match verdict {
            Verdict::Size { is_sure: false } => {
                self.notes.guess(numbers.number, "this as the size, not as a row", as_row);
            }
            Verdict::Row { is_sure: false } => {
                let as_size = Layout::new().skip_lines(numbers.number);
                self.notes.guess(numbers.number, "this as a row, not as the size", as_size);
            }
            _ => {}
        }
        Ok(matches!(verdict, Verdict::Size { .. }))
    }

    /// Whether so many rows come after the next line, with no gap among them.
    fn has_rows(&mut self, height: usize) -> Result<bool, ReadError> {
        let below = Preview::of(self.input, 1, Extent::Rows(height), self.legend)?;
        Ok(below.unbroken_lines() == if below.is_whole { height } else { below.lines.len() })
    }
}

/// The verdict on numbers that have another shape than the `first` row, or other cells. If they are no
/// size either, the grid is ragged.
fn unlike_rows(numbers: &SizeLine, first: Line, legend: &Legend) -> Verdict {
    let is_apart = measure(first, legend).is_apart;
    let are_cells =
        numbers.line().words().all(|(_, word)| word.chars().all(|c| legend.mentions(c)));
    let may_be_wrong_size = !are_cells && (numbers.numbers <= 2 || !is_apart);
    if numbers.height_above(first, legend).is_some() || may_be_wrong_size {
        Verdict::Size { is_sure: !(is_apart && is_many_digits(numbers)) }
    } else {
        Verdict::Row { is_sure: true }
    }
}

/// Whether they are three or more single digits, as in `2 3 1`. That is more often a row than a size.
fn is_many_digits(numbers: &SizeLine) -> bool {
    numbers.numbers > 2 && numbers.line().words().all(|(_, word)| word.len() == 1)
}

/// Whether they have the shape of the first row of `body`, and cells that the body could have.
fn could_be_row(numbers: &SizeLine, body: &[Line], legend: &Legend) -> bool {
    let dialect = Dialect::default();
    let values = |line| dialect.fields(line, legend).filter_map(|field| dialect.value(field));
    let shape = measure(numbers.line(), legend);
    let has_digits = || {
        legend.mentions_digits() || body.iter().any(|row| row.text.iter().any(u8::is_ascii_digit))
    };
    let is_long = |value| matches!(value, Value::Number(_));
    let is_strange = |value| is_long(value) && !legend.has_weights && !legend.lists_value(value);
    let has_strange_cells = || {
        shape.is_apart
            && values(numbers.line()).any(is_strange)
            && !body.iter().flat_map(|&row| values(row)).any(is_long)
    };
    shape == measure(body[0], legend) && has_digits() && !has_strange_cells()
}

/// If the last `height` of the lines `below` fit `size`, and those before them are a few lines of
/// numbers that are not all like rows: the number of the last of these.
fn last_line_of_numbers(
    size: &SizeLine,
    below: &[Line],
    height: usize,
    legend: &Legend,
) -> Option<u64> {
    let (extra, rows) = below.split_at(below.len().checked_sub(height)?);
    let (&last, &first_row) = (extra.last()?, rows.first()?);
    let cells = |line| Dialect::default().cells(line, legend).flatten();
    let is_known = |cell| {
        legend.mentions_value(cell)
            || rows.iter().flat_map(|&row| cells(row)).any(|known| known == cell)
    };
    let has_other_shape = |line| measure(line, legend) != measure(first_row, legend);
    // Where every line has one shape, as in a list of coordinates, all are rows.
    let is_no_row =
        |line| has_other_shape(line) || has_other_shape(size.line()) && !cells(line).all(is_known);
    let fits = extra.len() <= MAX_NUMBERS
        && size.height_above(first_row, legend) == Some(height)
        && extra.iter().all(|&line| integers(line).is_some())
        && extra.iter().copied().any(is_no_row);
    fits.then_some(last.number)
}

fn measure(line: Line, legend: &Legend) -> Measure {
    Dialect::default().measure(line, legend)
}
