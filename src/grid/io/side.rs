//! The sides of a grid, as starts or goals.

use crate::grid::{Point, Size};

/// A side of a grid, or all four.
///
/// ```
/// use wallfall::grid::Point;
/// use wallfall::grid::io::{ReadOptions, Side};
///
/// let maze = ReadOptions::new().goal_sides([Side::Bottom]).read("...\n#.#".as_bytes())?;
/// assert_eq!(maze.goals, [Point::new(1, 1)]);
/// # Ok::<(), wallfall::grid::io::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first row.
    Top,
    /// The last row.
    Bottom,
    /// The first column.
    Left,
    /// The last column.
    Right,
    /// All four.
    Edge,
}

impl Side {
    /// Every one.
    pub const ALL: [Self; 5] = [Self::Top, Self::Bottom, Self::Left, Self::Right, Self::Edge];

    /// Its name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
            Self::Left => "left",
            Self::Right => "right",
            Self::Edge => "edge",
        }
    }

    /// Its cells in a grid of `size`, walls included, in reading order.
    pub fn cells(self, size: Size) -> impl Iterator<Item = Point> {
        let (bottom, right) = (size.rows() - 1, size.columns() - 1);
        let cells = (0..=bottom).flat_map(move |row| {
            let step = if row == 0 || row == bottom { 1 } else { right.max(1) };
            (0..=right).step_by(step).map(move |column| Point::new(row, column))
        });
        cells.filter(move |&cell| self.has(cell, size))
    }

    pub(super) fn has(self, cell: Point, size: Size) -> bool {
        match self {
            Self::Top => cell.row == 0,
            Self::Bottom => cell.row == size.rows() - 1,
            Self::Left => cell.column == 0,
            Self::Right => cell.column == size.columns() - 1,
            Self::Edge => Self::ALL[..4].iter().any(|side| side.has(cell, size)),
        }
    }
}
