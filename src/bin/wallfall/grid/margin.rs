//! The blank margin round a picture of a maze, through which a route would skip the maze.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use wallfall::grid::io::Reading;
use wallfall::grid::{Grid, Point};

use crate::io::report;

/// The most cells of a grid whose margin is looked for without being asked.
const MAX_NOTED_CELLS: usize = 1 << 26;
/// A maze's outer wall has at least this many walls for each free cell.
const WALLS_PER_OPENING: usize = 4;

/// The smallest rectangle that holds every wall.
struct BoundingBox {
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
}

impl BoundingBox {
    fn of(grid: &Grid) -> Option<Self> {
        let is_wall = |row, column| !grid.is_free(Point::new(row, column));
        let span = |len: usize, has_wall: &dyn Fn(usize) -> bool| {
            Some((0..len).find(|&at| has_wall(at))?..=(0..len).rfind(|&at| has_wall(at))?)
        };
        let rows = span(grid.rows(), &|row| (0..grid.columns()).any(|at| is_wall(row, at)))?;
        let columns = span(grid.columns(), &|column| rows.clone().any(|at| is_wall(at, column)))?;
        Some(Self { rows, columns })
    }

    /// The nearest cell that is inside.
    fn clamp(&self, Point { row, column }: Point) -> Point {
        let Self { rows, columns } = self;
        Point::new(
            row.clamp(*rows.start(), *rows.end()),
            column.clamp(*columns.start(), *columns.end()),
        )
    }

    /// Its outermost cells, clockwise from the top left.
    fn outline(&self) -> Vec<Point> {
        let ((top, bottom), (left, right)) =
            (self.rows.clone().into_inner(), self.columns.clone().into_inner());
        let across = |row| (left..=right).map(move |column| Point::new(row, column));
        let down = |column| (top + 1..bottom).map(move |row| Point::new(row, column));
        across(top).chain(down(right)).chain(across(bottom).rev()).chain(down(left).rev()).collect()
    }

    /// The gaps in the outline, in reading order. A gap under half as wide as the widest is no door,
    /// but such a thing as a rounded corner.
    fn doors(&self, grid: &Grid) -> Vec<Vec<Point>> {
        let mut outline = self.outline();
        let first_wall = outline.iter().position(|&cell| !grid.is_free(cell));
        outline.rotate_left(first_wall.expect("each side has a wall"));
        let gaps = || outline.split(|&cell| !grid.is_free(cell));
        let least = gaps().map(<[_]>::len).max().unwrap_or(0).div_ceil(2).max(1);
        let mut doors: Vec<_> = gaps().filter(|gap| gap.len() >= least).map(Vec::from).collect();
        doors.sort_by_key(|door| door.iter().min().copied());
        doors
    }
}

/// Makes the margin a wall. Ends that are in it move to the nearest cell inside, and doors stand in
/// for the start and the goal if they are `needed`, and were not given.
pub fn wall_off(
    Reading { grid, starts, goals, .. }: &mut Reading,
    needed: [bool; 2],
) -> Result<()> {
    let Some(maze) = BoundingBox::of(grid) else { return Ok(()) };
    for cell in grid.size().points().filter(|&cell| maze.clamp(cell) != cell) {
        grid.set_free(cell, false);
    }
    for ends in [&mut *starts, &mut *goals] {
        ends.iter_mut().for_each(|end| *end = maze.clamp(*end));
        if ends.iter().any(|&end| grid.is_free(end)) {
            ends.retain(|&end| grid.is_free(end));
        }
    }
    if !(needed[0] && starts.is_empty() || needed[1] && goals.is_empty()) {
        return Ok(());
    }

    let mut doors = maze.doors(grid);
    doors.retain(|door| !starts.iter().chain(&*goals).any(|end| door.contains(end)));
    let wanted = usize::from(starts.is_empty()) + usize::from(goals.is_empty());
    ensure!(
        doors.len() == wanted,
        "the outer wall has {} unused doors, not {wanted}; give --start and --goal",
        doors.len()
    );
    let missing = [("start", starts), ("goal", goals)].into_iter().filter(|end| end.1.is_empty());
    for ((name, ends), door) in missing.zip(doors) {
        report::note(format_args!("the {name} is the door at {}", door[door.len() / 2]));
        *ends = door;
    }
    Ok(())
}

/// Says so if `grid` seems to be a maze with a margin all round it, and a way out to that.
pub fn note(grid: &Grid) {
    let has_margin = |BoundingBox { rows, columns }: &BoundingBox| {
        // A maze has room inside its outer wall.
        let is_inside = |span: &RangeInclusive<usize>, len: usize| {
            *span.start() > 0 && span.start() + 1 < *span.end() && span.end() + 1 < len
        };
        is_inside(rows, grid.rows()) && is_inside(columns, grid.columns())
    };
    let maze = (grid.size().cells() <= MAX_NOTED_CELLS).then(|| BoundingBox::of(grid)).flatten();
    let Some(outline) = maze.filter(has_margin).map(|maze| maze.outline()) else { return };
    let free = outline.iter().filter(|&&cell| grid.is_free(cell)).count();
    if free > 0 && outline.len() - free >= WALLS_PER_OPENING * free {
        report::note("a route may go round the outside of the maze; --no-margin keeps it inside");
    }
}
