//! How a grid is shrunk when it is too large to show cell by cell.

use super::svg::Map;
use crate::grid::{Grid, Point};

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

    pub fn len(self) -> usize {
        self.rows() * self.columns()
    }

    /// Whether each block is one cell.
    pub fn are_cells(self) -> bool {
        self.height == 1 && self.width == 1
    }

    /// Whether each cell is drawn large enough to hold a number.
    pub fn fit_numbers(self) -> bool {
        self.are_cells() && Map::new(self.rows(), self.columns()).fits_numbers()
    }

    /// Every block, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let columns = self.columns();
        (0..self.rows()).flat_map(move |row| (0..columns).map(move |at| Point::new(row, at)))
    }

    /// The block that holds `cell`.
    pub fn of(self, cell: Point) -> Point {
        Point::new(cell.row / self.height, cell.column / self.width)
    }

    /// The place in reading order of the block that holds `cell`.
    pub fn index_of(self, cell: Point) -> usize {
        let Point { row, column } = self.of(cell);
        row * self.columns() + column
    }

    /// The blocks that some `cells` pass through, in their order.
    pub fn along(self, cells: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let mut blocks = Vec::from_iter(cells.into_iter().map(|cell| self.of(cell)));
        blocks.dedup();
        blocks
    }

    pub fn cells(self, block: Point) -> impl Iterator<Item = Point> {
        let span = |at: usize, size: usize, limit: usize| at * size..limit.min((at + 1) * size);
        let columns = span(block.column, self.width, self.grid.columns());
        span(block.row, self.height, self.grid.rows())
            .flat_map(move |row| columns.clone().map(move |column| Point::new(row, column)))
    }

    /// How many cells a block has. Those at the bottom and the right may have fewer.
    pub fn area(self, block: Point) -> usize {
        let rows = self.height.min(self.grid.rows() - block.row * self.height);
        rows * self.width.min(self.grid.columns() - block.column * self.width)
    }

    /// Whether most of a block's cells are walls.
    pub fn is_wall(self, block: Point) -> bool {
        2 * self.cells(block).filter(|&cell| !self.grid.is_free(cell)).count() > self.area(block)
    }
}
