//! The cells in the order of a breadth-first or depth-first search.
//!
//! An order is a matter of single cells, so these go one at a time.

use std::collections::VecDeque;
use std::iter;

use crate::grid::memory::{with_capacity, zeroed};
use crate::grid::{Grid, Point, Rules, SizeError};

/// A search that marks a cell when it queues it.
pub(crate) fn bfs<'a>(
    rules: &'a Rules,
    grid: &'a Grid,
    starts: &[Point],
) -> Result<impl Iterator<Item = Point> + use<'a>, SizeError> {
    let mut walk = Walk::new(rules, grid)?;
    // Half the size of a `Point`.
    let narrow = |cell: Point| (cell.row as u32, cell.column as u32);
    let mut queue: VecDeque<_> =
        starts.iter().copied().filter(|&at| walk.enter(at)).map(narrow).collect();
    Ok(iter::from_fn(move || {
        let (row, column) = queue.pop_front()?;
        let cell = Point::new(row as usize, column as usize);
        for &vector in rules.moves().vectors() {
            if walk.step(cell, vector) {
                queue.push_back(narrow(cell.plus(vector)));
            }
        }
        Some(cell)
    }))
}

/// A recursive search. Its stack holds only the moves that led to the present cell: undoing one
/// gives both the cell before, and the move to try next.
pub(crate) fn dfs<'a>(
    rules: &'a Rules,
    grid: &'a Grid,
    starts: &[Point],
) -> Result<impl Iterator<Item = Point> + use<'a>, SizeError> {
    let vectors = rules.moves().vectors();
    let free_cells = grid.free.iter().map(|tile| tile.count_ones() as usize).sum();
    let (mut walk, mut stack) =
        (Walk::new(rules, grid)?, MoveStack::new(vectors.len(), free_cells)?);
    let mut starts = Vec::from(starts).into_iter();
    // Before the first start, there is no move left to try.
    let (mut cell, mut untried) = (Point::default(), vectors.len());
    Ok(iter::from_fn(move || {
        loop {
            if let Some(index) = (untried..vectors.len()).find(|&at| walk.step(cell, vectors[at])) {
                stack.push(index);
                (cell, untried) = (cell.plus(vectors[index]), 0);
                return Some(cell);
            } else if let Some(index) = stack.pop() {
                (cell, untried) = (cell.minus(vectors[index]), index + 1);
            } else {
                (cell, untried) = (starts.find(|&start| walk.enter(start))?, 0);
                return Some(cell);
            }
        }
    }))
}

/// The cells that a search has entered.
struct Walk<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    seen: Vec<u64>,
}

impl<'a> Walk<'a> {
    fn new(rules: &'a Rules, grid: &'a Grid) -> Result<Self, SizeError> {
        Ok(Self { rules, grid, seen: zeroed(grid.free.len())? })
    }

    /// Marks `cell` if it is free and unseen, and says whether it was.
    #[inline]
    fn enter(&mut self, cell: Point) -> bool {
        let (tile, bit) = self.grid.tiling.locate(cell);
        let new = bit & self.grid.free[tile] & !self.seen[tile];
        self.seen[tile] |= new;
        new != 0
    }

    #[inline]
    fn step(&mut self, from: Point, vector: (i32, i32)) -> bool {
        self.rules.may_pass(from, vector, |beside| self.grid.is_free(beside))
            && self.enter(from.plus(vector))
    }
}

/// Places in the list of moves, each in as few bytes as the list allows.
struct MoveStack {
    width: usize,
    bytes: Vec<u8>,
}

impl MoveStack {
    fn new(moves: usize, depth: usize) -> Result<Self, SizeError> {
        let width = moves.saturating_sub(1).max(1).ilog(256) as usize + 1;
        Ok(Self { width, bytes: with_capacity(depth.saturating_mul(width))? })
    }

    #[inline]
    fn push(&mut self, index: usize) {
        (0..self.width).for_each(|byte| self.bytes.push((index >> (8 * byte)) as u8));
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        (0..self.width).try_fold(0, |high, _| Some(high << 8 | usize::from(self.bytes.pop()?)))
    }
}
