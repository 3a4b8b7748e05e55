//! A place on a grid.

use std::fmt;
use std::str::FromStr;

/// A cell's place. Row 0 is the top, column 0 the left. It prints as, and parses from,
/// `row,column`.
///
/// ```
/// use wallfall::grid::Point;
///
/// assert_eq!("2,5".parse(), Ok(Point::new(2, 5)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Counted down from the top.
    pub row: usize,
    /// Counted from the left.
    pub column: usize,
}

impl Point {
    /// The cell at `row` and `column`.
    #[must_use]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Where a move leads. Going above or left of the grid wraps to a point far off its other side.
    pub(crate) const fn plus(self, (down, right): (i32, i32)) -> Self {
        Self::new(self.row.wrapping_add(down as usize), self.column.wrapping_add(right as usize))
    }

    /// Where a move came from.
    pub(crate) const fn minus(self, (down, right): (i32, i32)) -> Self {
        Self::new(self.row.wrapping_sub(down as usize), self.column.wrapping_sub(right as usize))
    }
}

impl From<(usize, usize)> for Point {
    fn from((row, column): (usize, usize)) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

/// Allows blanks around the numbers, and parentheses around the pair.
impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_pair(text).map(Self::from).ok_or_else(|| ParsePointError(text.to_owned()))
    }
}

/// Reads `a,b` or `(a, b)`.
pub(crate) fn parse_pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let text = text.trim();
    let bare = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let (first, second) = bare.split_once(',')?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// Text that names no [`Point`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a cell: expected ROW,COLUMN, both counted from 0, such as 3,12")]
pub struct ParsePointError(String);
