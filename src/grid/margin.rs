//! The blank margin round a picture of a maze, through which a route would skip the maze.

use std::ops::RangeInclusive;

use super::{Grid, Point};

/// A maze's outer wall has at least this many walls for each free cell.
const WALLS_PER_OPENING: usize = 4;

/// The outer wall of a maze: the smallest rectangle that holds every wall. What is outside is its
/// *margin*.
///
/// ```
/// use wallfall::grid::{Grid, Outline, Point};
///
/// let mut maze = Grid::from_rows(&[".....", ".#.#.", ".#.#.", ".###."], b'.')?;
/// let outline = Outline::of(&maze).unwrap();
/// outline.wall_off_margin(&mut maze);
/// assert_eq!(maze.to_string(), "#####\n##.##\n##.##\n#####");
/// assert_eq!(outline.doors(&maze), [[Point::new(1, 2)]]);
/// # Ok::<(), wallfall::grid::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
}

impl Outline {
    /// `None` if the grid has no wall.
    #[must_use]
    pub fn of(grid: &Grid) -> Option<Self> {
        let is_wall = |row, column| !grid.is_free(Point::new(row, column));
        let span = |len: usize, has_wall: &dyn Fn(usize) -> bool| {
            Some((0..len).find(|&at| has_wall(at))?..=(0..len).rfind(|&at| has_wall(at))?)
        };
        let rows = span(grid.rows(), &|row| (0..grid.columns()).any(|at| is_wall(row, at)))?;
        let columns = span(grid.columns(), &|column| rows.clone().any(|at| is_wall(at, column)))?;
        Some(Self { rows, columns })
    }

    /// The nearest cell that is not in the margin.
    #[must_use]
    pub fn clamp(&self, Point { row, column }: Point) -> Point {
        let Self { rows, columns } = self;
        Point::new(
            row.clamp(*rows.start(), *rows.end()),
            column.clamp(*columns.start(), *columns.end()),
        )
    }

    /// Its outermost cells, clockwise from the top left.
    fn cells(&self) -> Vec<Point> {
        let ((top, bottom), (left, right)) =
            (self.rows.clone().into_inner(), self.columns.clone().into_inner());
        let across = |row| (left..=right).map(move |column| Point::new(row, column));
        let down = |column| (top + 1..bottom).map(move |row| Point::new(row, column));
        across(top).chain(down(right)).chain(across(bottom).rev()).chain(down(left).rev()).collect()
    }

    /// The gaps in the outline, in reading order. A gap under half as wide as the widest is no door,
    /// but such a thing as a rounded corner.
    #[must_use]
    pub fn doors(&self, grid: &Grid) -> Vec<Vec<Point>> {
        let mut outline = self.cells();
        let first_wall = outline.iter().position(|&cell| !grid.is_free(cell));
        outline.rotate_left(first_wall.unwrap_or(0));
        let gaps = || outline.split(|&cell| !grid.is_free(cell));
        let least = gaps().map(<[_]>::len).max().unwrap_or(0).div_ceil(2).max(1);
        let mut doors: Vec<_> = gaps().filter(|gap| gap.len() >= least).map(Vec::from).collect();
        doors.sort_by_key(|door| door.iter().min().copied());
        doors
    }

    /// Makes the margin a wall.
    pub fn wall_off_margin(&self, grid: &mut Grid) {
        for cell in grid.size().points().filter(|&cell| self.clamp(cell) != cell) {
            grid.set_free(cell, false);
        }
    }

    /// Whether `grid` seems to be a maze with a margin all round it, and a way out to that.
    #[must_use]
    pub fn opens_on_margin(&self, grid: &Grid) -> bool {
        // A maze has room inside its outer wall.
        let is_inside = |span: &RangeInclusive<usize>, len: usize| {
            *span.start() > 0 && span.start() + 1 < *span.end() && span.end() + 1 < len
        };
        if !is_inside(&self.rows, grid.rows()) || !is_inside(&self.columns, grid.columns()) {
            return false;
        }
        let cells = self.cells();
        let free = cells.iter().filter(|&&cell| grid.is_free(cell)).count();
        free > 0 && cells.len() - free >= WALLS_PER_OPENING * free
    }
}
