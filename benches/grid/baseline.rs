//! The searches to beat: what a careful programmer writes without bitboards.

use wallfall::grid::{Grid, Point};

/// A BFS over one byte a cell, with a frame of walls and a queue that is allocated once.
pub struct ArrayQueue<const MOVES: usize> {
    stride: usize,
    offsets: [isize; MOVES],
    free: Vec<u8>,
    unseen: Vec<u8>,
    queue: Vec<u32>,
}

impl<const MOVES: usize> ArrayQueue<MOVES> {
    /// For moves of one cell.
    pub fn new(grid: &Grid, vectors: &[(i32, i32)]) -> Self {
        let stride = grid.columns() + 2;
        let at = |i: usize| Point::new((i / stride).wrapping_sub(1), (i % stride).wrapping_sub(1));
        let free: Vec<u8> =
            (0..(grid.rows() + 2) * stride).map(|i| grid.is_free(at(i)).into()).collect();
        let offset = |i: usize| vectors[i].0 as isize * stride as isize + vectors[i].1 as isize;
        let (unseen, queue) = (free.clone(), vec![0; free.len()]);
        Self { stride, offsets: std::array::from_fn(offset), free, unseen, queue }
    }

    /// How many cells were queued, and the distance to `goal`, where the search stops.
    ///
    /// The usual form tests each neighbour. The `BRANCHLESS` one queues it in any case and then
    /// takes it back, which is faster where the test is hard to predict.
    pub fn search<const BRANCHLESS: bool>(
        &mut self,
        start: Point,
        goal: Option<Point>,
    ) -> (usize, Option<u32>) {
        let index = |point: Point| (point.row + 1) * self.stride + point.column + 1;
        let (start, goal) = (index(start), goal.map(index));
        let (unseen, queue, offsets) = (&mut self.unseen[..], &mut self.queue[..], self.offsets);
        unseen.copy_from_slice(&self.free);
        (unseen[start], queue[0]) = (0, start as u32);
        let (mut head, mut tail, mut distance) = (0, 1, 0);
        while head < tail {
            if goal.is_some_and(|goal| unseen[goal] == 0) {
                return (tail, Some(distance));
            }
            let level = head..tail;
            (head, distance) = (tail, distance + 1);
            for at in level {
                let cell = queue[at] as usize;
                for offset in offsets {
                    let next = cell.wrapping_add_signed(offset);
                    if BRANCHLESS {
                        queue[tail] = next as u32;
                        tail += usize::from(std::mem::take(&mut unseen[next]));
                    } else if unseen[next] != 0 {
                        (unseen[next], queue[tail]) = (0, next as u32);
                        tail += 1;
                    }
                }
            }
        }
        (tail, None)
    }
}

fn neighbours(grid: &Grid, vectors: &[(i32, i32)], from: Point) -> impl Iterator<Item = Point> {
    let step = move |&(down, right): &(i32, i32)| {
        let row = from.row.wrapping_add_signed(down as isize);
        Point::new(row, from.column.wrapping_add_signed(right as isize))
    };
    vectors.iter().map(step).filter(|&to| grid.contains(to))
}

/// The `pathfinding` crate's count of reachable cells.
pub fn pathfinding_reach(grid: &Grid, vectors: &[(i32, i32)], start: Point) -> usize {
    let next = |&from: &Point| neighbours(grid, vectors, from).filter(|&to| grid.is_free(to));
    pathfinding::prelude::bfs_reach(start, next).count()
}

/// The `pathfinding` crate's distance.
pub fn pathfinding_distance(
    grid: &Grid,
    vectors: &[(i32, i32)],
    start: Point,
    goal: Point,
) -> Option<u32> {
    let next = |&from: &Point| neighbours(grid, vectors, from).filter(|&to| grid.is_free(to));
    pathfinding::prelude::bfs(&start, next, |&at| at == goal).map(|path| path.len() as u32 - 1)
}

/// A BFS over (second, row, column), with one stamp a cell in place of a 3D table.
pub fn falling(grid: &Grid, vectors: &[(i32, i32)], start: Point, goal: Point) -> Option<u32> {
    let (rows, columns) = (grid.rows(), grid.columns());
    let cell = |at: Point| at.row * columns + at.column;
    let free: Vec<bool> =
        (0..rows * columns).map(|i| grid.is_free(Point::new(i / columns, i % columns))).collect();
    let is_free = |at: Point, second: usize| at.row < second || free[cell(at) - second * columns];
    let mut stamps = vec![0; rows * columns];
    let (mut now, mut next) = (vec![start], Vec::new());
    let mut second = 0;
    while !now.is_empty() {
        // With the walls gone, all seconds are alike.
        let stamp = second.min(rows) as u32 + 1;
        for from in now.drain(..) {
            for to in neighbours(grid, vectors, from) {
                if stamps[cell(to)] != stamp && is_free(to, second) {
                    if to == goal {
                        return Some(second as u32 + 1);
                    }
                    stamps[cell(to)] = stamp;
                    next.extend(is_free(to, second + 1).then_some(to));
                }
            }
        }
        std::mem::swap(&mut now, &mut next);
        second += 1;
    }
    None
}
