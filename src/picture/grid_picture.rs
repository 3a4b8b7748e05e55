//! What a picture of a grid shows.

use std::num::NonZeroUsize;

use super::blocks::Blocks;
use super::scenes::count;
use crate::grid::{Grid, Point};

/// A grid with its starts, its goals and a route.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use wallfall::grid::{Grid, Point};
/// use wallfall::picture::GridPicture;
///
/// let grid: Grid = ".#\n..".parse()?;
/// let route = [(0, 0), (1, 0), (1, 1)].map(Point::from);
/// let (starts, goals) = (&route[..1], &route[2..]);
/// let picture = GridPicture { grid: &grid, starts, goals, route: &route, falls: false };
/// assert_eq!(picture.caption(), "2 moves from 0,0 to 1,1");
/// assert_eq!(picture.ascii(NonZeroUsize::MIN, NonZeroUsize::MIN), "S#\n*G\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GridPicture<'a> {
    /// The walls.
    pub grid: &'a Grid,
    /// Where a route may start.
    pub starts: &'a [Point],
    /// Where it may end.
    pub goals: &'a [Point],
    /// From a start to a goal; empty if there is none.
    pub route: &'a [Point],
    /// Whether the walls fall, which the caption then says.
    pub falls: bool,
}

impl GridPicture<'_> {
    /// The route's length and ends, in a few words.
    #[must_use]
    pub fn caption(&self) -> String {
        let summary = summary(self.route, self.goals, if self.falls { "second" } else { "move" });
        if self.falls { summary + "; the walls are drawn before they fall" } else { summary }
    }

    /// Lines of `#` for a wall, `.` for a free cell, `*` for the route, `S` and `G`. Each character
    /// stands for `height` by `width` cells.
    #[must_use]
    pub fn ascii(&self, height: NonZeroUsize, width: NonZeroUsize) -> String {
        let blocks = Blocks { grid: self.grid, height: height.get(), width: width.get() };
        let line = blocks.columns() + 1;
        let mut text = Vec::with_capacity(blocks.rows() * line);
        for row in 0..blocks.rows() {
            let mark = |column| if blocks.is_wall(Point::new(row, column)) { b'#' } else { b'.' };
            text.extend((0..blocks.columns()).map(mark).chain([b'\n']));
        }
        for (cells, mark) in [(self.route, b'*'), (self.starts, b'S'), (self.goals, b'G')] {
            for cell in cells.iter().filter(|&&at| self.grid.contains(at)) {
                text[cell.row / height * line + cell.column / width] = mark;
            }
        }
        String::from_utf8(text).expect("the marks are ASCII")
    }
}

/// The length of a route, in some `unit`, and its ends.
pub(super) fn summary(route: &[Point], goals: &[Point], unit: &str) -> String {
    match (route, goals) {
        ([], []) => "no goal".into(),
        ([], [goal]) => format!("no route to {goal}"),
        ([], goals) => format!("no route to any of {} goals", goals.len()),
        ([start, rest @ ..], _) => {
            format!("{} from {start} to {}", count(rest.len(), unit), rest.last().unwrap_or(start))
        }
    }
}
