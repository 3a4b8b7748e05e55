//! What both pictures show, and how they shrink a grid that is too large to show cell by cell.

use wallfall::grid::{Grid, Point};

use super::Game;

pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub starts: &'a [Point],
    pub goal: Point,
    /// Empty if there is none.
    pub route: Vec<Point>,
    falls: bool,
}

impl<'a> Scene<'a> {
    pub fn new(grid: &'a Grid, game: &mut Game, starts: &'a [Point], goal: Point) -> Self {
        let route = game.route(starts, goal).unwrap_or_default();
        Self { grid, starts, goal, route, falls: matches!(game, Game::Falling(_)) }
    }

    pub fn caption(&self) -> String {
        let (goal, unit) = (self.goal, if self.falls { "second" } else { "move" });
        let journey = match &self.route[..] {
            [] => format!("no route to {goal}"),
            [start, _] => format!("1 {unit} from {start} to {goal}"),
            [start, rest @ ..] => format!("{} {unit}s from {start} to {goal}", rest.len()),
        };
        if self.falls { journey + "; the walls are drawn before they fall" } else { journey }
    }
}

/// A grid seen in blocks of cells.
#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    pub grid: &'a Grid,
    /// Of one block, in cells.
    pub height: usize,
    pub width: usize,
}

impl Blocks<'_> {
    pub fn rows(self) -> usize {
        self.grid.rows().div_ceil(self.height)
    }

    pub fn columns(self) -> usize {
        self.grid.columns().div_ceil(self.width)
    }

    pub fn cells(self, block: Point) -> impl Iterator<Item = Point> {
        let span = |at: usize, size: usize, limit: usize| at * size..limit.min((at + 1) * size);
        let columns = span(block.column, self.width, self.grid.columns());
        span(block.row, self.height, self.grid.rows())
            .flat_map(move |row| columns.clone().map(move |column| Point::new(row, column)))
    }

    /// Whether most of a block's cells are walls.
    pub fn is_wall(self, block: Point) -> bool {
        self.cells(block).map(|cell| if self.grid.is_free(cell) { -1 } else { 1 }).sum::<i64>() > 0
    }
}
