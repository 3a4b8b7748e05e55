//! A line of numbers that may give the size of the grid below it. [`numbers`](super::numbers) decides
//! whether it does.

use std::borrow::Cow;

use crate::grid::Size;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::layout::dialect::Dialect;
use crate::grid::io::lines::Line;
use crate::grid::io::{Layout, Problem, ReadError};

/// The sides, and a few parameters of a problem.
pub(super) const MAX_NUMBERS: usize = 8;
const MAX_BYTES: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct SizeLine {
    /// Either way round. One number gives a square.
    pub sides: (usize, usize),
    /// How many it has.
    pub numbers: usize,
    /// Of its line.
    pub number: u64,
    text: Vec<u8>,
    /// What has been stated of the rows, and bears on their width.
    dialect: Dialect,
    skip_columns: usize,
}

impl SizeLine {
    pub fn of(line: Line, stated: &Layout) -> Option<Self> {
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let words = integers(line)?;
        let first = side(words.first()?)?;
        Some(Self {
            sides: (first, words.get(1).map_or(Some(first), |second| side(second))?),
            numbers: words.len(),
            number: line.number,
            text: line.text.to_vec(),
            dialect: stated.separator.map_or_else(Dialect::default, Dialect::of),
            skip_columns: stated.skip_columns.unwrap_or(0),
        })
    }

    /// The `0 0` that ends a judge's cases.
    pub fn is_terminator(line: Line) -> bool {
        line.words().all(|(_, word)| word == "0") && integers(line).is_some()
    }

    /// Its number, if it has only one.
    pub fn lone(&self) -> Option<u64> {
        (self.numbers == 1).then_some(self.sides.0 as u64)
    }

    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, offset: 0, text: &self.text }
    }

    /// Refuses a size that is over the limits, before any of the grid is read.
    pub fn check_limits(&self) -> Result<(), ReadError> {
        match Size::new(self.sides.0, self.sides.1) {
            // One long number is more likely a row of the wrong length.
            Err(error) if self.numbers > 1 => Err(self.line().fault(0, Problem::Size(error))),
            _ => Ok(()),
        }
    }

    pub fn fits(&self, rows: usize, columns: usize) -> bool {
        self.height(columns) == Some(rows)
    }

    pub fn check(&self, rows: usize, columns: usize) -> Result<(), ReadError> {
        match self.fits(rows, columns) {
            true => Ok(()),
            false => Err(self.line().fault(0, Problem::WrongSize { rows, columns })),
        }
    }

    /// The other side, if `width` is one.
    fn height(&self, width: usize) -> Option<usize> {
        let (a, b) = self.sides;
        (b == width).then_some(a).or((a == width).then_some(b))
    }

    /// The height of a grid whose first row is `row`, if that is as wide as a side.
    pub fn height_above(&self, row: Line, legend: &Legend) -> Option<usize> {
        let unskipped = |width: usize| width.saturating_sub(self.skip_columns);
        let blanks_may_count = legend.blank_may_be_cell() || self.skip_columns > 0;
        let with_blanks = blanks_may_count.then(|| unskipped(row.characters().count()));
        // Among walls, a count of them that happens to equal the height must not swap the sides.
        if with_blanks == Some(self.sides.1) && !row.text.iter().any(u8::is_ascii_digit) {
            return Some(self.sides.0);
        }
        let width = unskipped(self.dialect.measure(row, legend).cells);
        self.height(width).or_else(|| self.height(with_blanks?))
    }
}

/// The words of a line of a few whole numbers.
pub(super) fn integers(line: Line<'_>) -> Option<Vec<Cow<'_, str>>> {
    let first = line.text.iter().find(|byte| byte.is_ascii_graphic() && !b",;".contains(byte))?;
    if line.text.len() > MAX_BYTES || !first.is_ascii_digit() {
        return None;
    }
    let words: Vec<_> = line.words().take(MAX_NUMBERS + 1).map(|(_, word)| word).collect();
    (words.len() <= MAX_NUMBERS && words.iter().all(|word| word.parse::<i64>().is_ok()))
        .then_some(words)
}
