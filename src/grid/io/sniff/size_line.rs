//! A line of numbers above a grid. It may be the grid's size, a count of grids, or a row of digits.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::floor::may_have_blank_cells;
use super::preview::{Preview, may_be_row};
use crate::grid::Size;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::Value;
use crate::grid::io::layout::Extent;
use crate::grid::io::layout::dialect::Dialect;
use crate::grid::io::lines::{Input, LOOKAHEAD, Line, is_separator};
use crate::grid::io::note::Notes;
use crate::grid::io::remark::is_remark;
use crate::grid::io::{Layout, Problem, ReadError};

/// The sides, and a few parameters of a problem.
const MAX_NUMBERS: usize = 8;
const MAX_BYTES: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct SizeLine {
    /// Either way round. One number gives a square.
    pub sides: (usize, usize),
    numbers: usize,
    /// Of its line.
    pub number: u64,
    text: Vec<u8>,
}

impl SizeLine {
    pub fn of(line: Line) -> Option<Self> {
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let words = integers(line)?;
        let sides = match &words[..] {
            [only] => (side(only)?, side(only)?),
            [first, second, ..] => (side(first)?, side(second)?),
            [] => return None,
        };
        Some(Self { sides, numbers: words.len(), number: line.number, text: line.text.to_vec() })
    }

    /// The `0 0` that ends a judge's cases.
    pub fn is_terminator(line: Line) -> bool {
        line.words().all(|(_, word)| word == "0") && integers(line).is_some()
    }

    /// Its number, if it has only one.
    pub fn lone(&self) -> Option<u64> {
        (self.numbers == 1).then_some(self.sides.0 as u64)
    }

    /// Takes in more lines of numbers, such as a start and a goal, if the rows after them fit the
    /// first two numbers exactly. It is the next line of `input`. Returns how many those lines are.
    pub fn extend(
        &mut self,
        input: &mut Input,
        legend: &Legend,
        notes: &mut Notes,
    ) -> Result<Option<usize>, ReadError> {
        let below = Preview::of(input, 1, Extent::Input, legend)?;
        let Some(second) =
            below.lines.first().filter(|_| below.is_whole).and_then(|&line| integers(line))
        else {
            return Ok(None);
        };
        let sides = match self.lone() {
            Some(_) => (self.sides.0, second[0].parse().unwrap_or(0)),
            None => self.sides,
        };
        let size = Self { sides, numbers: 2, ..self.clone() };
        let fits = |height: usize| {
            let (extra, rows) =
                below.lines.split_at_checked(below.lines.len().checked_sub(height)?)?;
            let first = *rows.first()?;
            let cells = |line| Dialect::default().cells(line, legend).flatten();
            let is_known = |cell| {
                legend.mentions_value(cell)
                    || rows.iter().flat_map(|&row| cells(row)).any(|known| known == cell)
            };
            let measure = |line| Dialect::default().measure(line, legend);
            // Where every line has one shape, as in a list of coordinates, all are rows.
            let is_size_unlike_rows = measure(size.line()) != measure(first);
            let is_no_row = |line| {
                measure(line) != measure(first) || is_size_unlike_rows && !cells(line).all(is_known)
            };
            let is_fit = extra.len() <= MAX_NUMBERS
                && size.height_above(first, legend) == Some(height)
                && extra.iter().all(|&line| integers(line).is_some())
                && extra.iter().copied().any(is_no_row);
            is_fit.then(|| extra[extra.len() - 1].number)
        };
        let Some(last) = [sides.0, sides.1].into_iter().filter_map(fits).min() else {
            return Ok(None);
        };
        let took = "the lines of numbers after the size as no rows";
        notes.guess(below.lines[0].number, took, Layout::new().skip_lines(self.number));
        *self = size;
        Ok(Some((last - self.number) as usize))
    }

    fn line(&self) -> Line<'_> {
        Line { number: self.number, offset: 0, text: &self.text }
    }

    fn fault(&self, problem: Problem) -> ReadError {
        self.line().fault(0, problem)
    }

    /// Refuses a size that is over the limits, before any of the grid is read.
    pub fn check_limits(&self) -> Result<(), ReadError> {
        match Size::new(self.sides.0, self.sides.1) {
            // One long number is more likely a row of the wrong length.
            Err(error) if self.numbers > 1 => Err(self.fault(Problem::Size(error))),
            _ => Ok(()),
        }
    }

    pub fn fits(&self, rows: usize, columns: usize) -> bool {
        self.height(columns) == Some(rows)
    }

    pub fn check(&self, rows: usize, columns: usize) -> Result<(), ReadError> {
        match self.fits(rows, columns) {
            true => Ok(()),
            false => Err(self.fault(Problem::WrongSize { rows, columns })),
        }
    }

    /// The other side, if `width` is one.
    fn height(&self, width: usize) -> Option<usize> {
        let (a, b) = self.sides;
        (b == width).then_some(a).or((a == width).then_some(b))
    }

    /// The height of a grid whose first row is `row`, if that is as wide as a side.
    pub fn height_above(&self, row: Line, legend: &Legend) -> Option<usize> {
        let with_blanks = legend.blank_may_be_cell().then(|| row.characters().count());
        let width = Dialect::default().measure(row, legend).0;
        // Among walls, a count of them that happens to equal the height must not swap the sides.
        let is_maze = !row.text.iter().any(u8::is_ascii_digit);
        if is_maze && with_blanks == Some(self.sides.1) {
            return Some(self.sides.0);
        }
        self.height(width).or_else(|| self.height(with_blanks?))
    }

    /// Whether the line after it, which is the next of `input`, is a whole row of blank cells.
    pub fn is_above_blanks(&self, input: &mut Input, legend: &Legend) -> Result<bool, ReadError> {
        let is_row = |row: Line| {
            may_be_row(row, legend) && row.is_blank() && row.characters().count() == self.sides.1
        };
        input.look_ahead(|input| {
            input.next()?;
            Ok(self.numbers == 2 && input.next()?.is_some_and(is_row))
        })
    }

    /// Whether it has the shape of the first row of `body`, and cells that the body could have.
    fn could_be_row(&self, body: &[Line], legend: &Legend) -> bool {
        let dialect = Dialect::default();
        let values = |line| dialect.fields(line, legend).filter_map(|field| dialect.value(field));
        let (width, is_apart) = dialect.measure(self.line(), legend);
        let has_digits = || {
            legend.mentions_digits()
                || body.iter().any(|row| row.text.iter().any(u8::is_ascii_digit))
        };
        let is_long = |value| matches!(value, Value::Number(_));
        let is_strange = |value| is_apart && is_long(value) && !legend.lists_value(value);
        (width, is_apart) == dialect.measure(body[0], legend)
            && has_digits()
            && (!values(self.line()).any(is_strange)
                || body.iter().flat_map(|&row| values(row)).any(is_long))
    }

    /// Whether it says how many grids follow. It is the next line of `input`.
    pub fn is_count(&self, input: &mut Input, legend: &Legend) -> Result<bool, ReadError> {
        if self.numbers > 1 {
            return Ok(false);
        }
        let below = Preview::of(input, 1, Extent::Rows(1), legend)?;
        let Some(&second) = below.lines.first() else { return Ok(below.meets_literal) };
        let fits_as_size = self.height_above(second, legend).is_some();
        let is_no_row = !self.could_be_row(&below.lines, legend);
        let is_no_grid = is_no_row && second.number == self.number + 1;
        if !fits_as_size
            && (is_no_grid || self.is_size(&below, false, legend, &mut Notes::default())?)
        {
            return Ok(true);
        }
        // It could be a size or a row, but is neither if a size line and its row come next.
        if let Some(size) = Self::of(second).filter(|size| !fits_as_size || size.numbers <= 2) {
            let below = Preview::of(input, 1, Extent::Rows(2), legend)?;
            if below.lines.get(1).is_some_and(|&row| size.height_above(row, legend).is_some()) {
                return Ok(true);
            }
        }
        Ok(fits_as_size && is_no_row && self.is_above_bare_grids(input, legend)?)
    }

    /// Whether a row stands where the next size line would, if this were the side of a square.
    fn is_above_bare_grids(&self, input: &mut Input, legend: &Legend) -> Result<bool, ReadError> {
        let side = self.sides.0;
        let square = Preview::of(input, 1, Extent::Rows(side), legend)?.lines;
        let (first, shape) = (square[0].number, Dialect::default().measure(square[0], legend));
        let cells: BTreeSet<_> =
            square.iter().flat_map(|row| row.characters().map(|(_, cell)| cell)).collect();
        // A blank line ends the grid early, unless it may be a row of blank cells.
        let height = match may_have_blank_cells(&square, legend) {
            true => side,
            false => square.iter().zip(first..).take_while(|(row, at)| row.number == *at).count(),
        };
        let end = first + height as u64;
        input.look_ahead(|input| {
            let horizon = input.scanner.position().offset + LOOKAHEAD;
            while let Some(line) = input.next()?.filter(|line| line.offset < horizon) {
                if line.number < end || legend.is_blank(line) || is_remark(line, legend) {
                    continue;
                }
                let is_cell = |c| cells.contains(&c) || legend.mentions(c) || ".#".contains(c);
                let is_row = line.characters().all(|(_, c)| is_cell(c) || is_separator(c))
                    && (line.number > end || Dialect::default().measure(line, legend) == shape)
                    && !Self::is_terminator(line);
                let Some(size) = Self::of(line).filter(|_| is_row) else { return Ok(is_row) };
                return Ok(input
                    .next()?
                    .is_none_or(|row| size.height_above(row, legend).is_none()));
            }
            Ok(false)
        })
    }

    /// Whether it is the size of what follows, rather than a row. `Err` if it is the size of the
    /// first of several grids, and `is_one` says that there is only one.
    pub fn is_size(
        &self,
        below: &Preview,
        is_one: bool,
        legend: &Legend,
        notes: &mut Notes,
    ) -> Result<bool, ReadError> {
        let Some(&first) = below.lines.first() else {
            self.check_limits()?;
            return Ok(below.meets_literal);
        };
        let height = self.height_above(first, legend);
        let spacing = below.lines.get(1).map(|second| second.number - first.number);
        let is_in_step = !is_one || spacing.is_none_or(|step| self.number + step == first.number);
        let is_short = self.line().words().all(|(_, word)| word.len() == 1);
        if !(is_in_step && self.could_be_row(&below.lines, legend)) {
            let next = height.and_then(|height| below.lines.get(height));
            let is_size = |line: Line| {
                Self::of(line).is_some_and(|size| !size.could_be_row(&below.lines, legend))
            };
            if let Some(next) = next.filter(|&&line| is_one && is_size(line)) {
                return Err(next.fault(0, Problem::SeveralGrids));
            }
            let is_apart = Dialect::default().measure(first, legend).1;
            let is_listed =
                self.line().words().all(|(_, word)| word.chars().all(|c| legend.mentions(c)));
            let is_size = height.is_some() || !is_listed && (self.numbers <= 2 || !is_apart);
            if is_size && self.numbers > 2 && is_short && is_apart {
                notes.guess(self.number, "this as the size, not as a row", Layout::verbatim(first));
            }
            return Ok(is_size);
        }
        let rows = below.lines.len();
        let fits = height.is_some_and(|height| match (is_one, below.is_whole) {
            (true, true) => height == rows,
            (true, false) => height >= rows,
            (false, _) => true,
        });
        let is_size = fits && !(self.numbers > 2 && is_short);
        let has_symbols = |row: &Line| row.text.iter().any(|byte| b".#".contains(byte));
        let is_above_symbols = !legend.mentions_digits()
            && !legend.names_only_numbers()
            && below.lines.last().is_some_and(has_symbols);
        if is_size {
            notes.guess(self.number, "this as the size, not as a row", Layout::verbatim(first));
        } else if fits || self.numbers == 2 && (height.is_some() || is_above_symbols) {
            notes.guess(
                self.number,
                "this as a row, not as the size",
                Layout::new().skip_lines(self.number),
            );
        }
        Ok(is_size)
    }
}

/// The words of a line of a few whole numbers.
fn integers(line: Line<'_>) -> Option<Vec<Cow<'_, str>>> {
    let first = line.text.iter().find(|byte| byte.is_ascii_graphic() && !b",;".contains(byte))?;
    if line.text.len() > MAX_BYTES || !first.is_ascii_digit() {
        return None;
    }
    let words: Vec<_> = line.words().take(MAX_NUMBERS + 1).map(|(_, word)| word).collect();
    (words.len() <= MAX_NUMBERS && words.iter().all(|word| word.parse::<i64>().is_ok()))
        .then_some(words)
}
