//! The shape of a grid.

use std::fmt;

use super::{Grid, Point, SizeError};

/// The rows and columns of a grid, within the limits. It prints as `ROWSxCOLUMNS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// `rows` by `columns`.
    ///
    /// # Errors
    ///
    /// If that has no cells, or is over [`Grid::MAX_CELLS`] or [`Grid::MAX_SIDE`].
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        if rows == 0 || columns == 0 {
            Err(SizeError::Empty)
        } else if rows.max(columns) > Grid::MAX_SIDE || rows > Grid::MAX_CELLS / columns {
            Err(SizeError::TooLarge { rows, columns })
        } else {
            Ok(Self { rows, columns })
        }
    }

    /// How many rows.
    #[must_use]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// How many columns.
    #[must_use]
    pub const fn columns(self) -> usize {
        self.columns
    }

    /// Rows times columns.
    #[must_use]
    pub const fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Every cell, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |at| Point::new(row, at)))
    }

    /// The bits of one word of a packed row that are on the grid.
    #[inline(always)]
    pub(crate) fn columns_in_word(self, word: usize) -> u64 {
        u64::MAX >> (64 * (word + 1)).saturating_sub(self.columns)
    }

    /// Whether `point` is on a grid of this size.
    #[must_use]
    pub const fn contains(self, point: Point) -> bool {
        point.row < self.rows && point.column < self.columns
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
