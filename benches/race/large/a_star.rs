//! The octile search to beat: A* on arrays, with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wallfall::grid::{Grid, Moves, Point};

use super::queue::ArrayQueue;

/// Their ratio is √2 to one part in 10⁸.
const STRAIGHT: u32 = 5741;
const DIAGONAL: u32 = 8119;
/// A heap entry is one word: the estimate of the whole route, the top of what is left, and the cell.
const CELL_BITS: u32 = 21;
const TIE_BITS: u32 = 15;

/// It knows each cell's legal moves in advance, clears nothing between queries, and breaks ties
/// toward the goal. It cuts no corner.
pub struct AStar {
    stride: u32,
    /// Each move's offset, rows, columns and cost.
    moves: [(i32, i32, i32, u32); 8],
    legal: Vec<u8>,
    /// For each cell, the query that last came to it, and its cost then.
    costs: Vec<(u32, u32)>,
    query: u32,
    heap: BinaryHeap<Reverse<u64>>,
}

impl AStar {
    pub fn new(grid: &Grid) -> Self {
        let eight = Moves::eight();
        let ArrayQueue::<8> { stride, offsets, free, .. } = ArrayQueue::new(grid, eight.vectors());
        assert!(free.len() < 1 << CELL_BITS);
        let moves = std::array::from_fn(|at| {
            let (down, right) = eight.vectors()[at];
            (offsets[at] as i32, down, right, if at < 4 { STRAIGHT } else { DIAGONAL })
        });
        let legal_moves = |cell: usize| {
            let is_free = |offset: i32| free[cell.wrapping_add_signed(offset as isize)];
            let is_legal = |&(offset, _, right, _): &_| {
                is_free(offset) & is_free(right) & is_free(offset - right)
            };
            moves.iter().rfold(0, |mask, step| mask << 1 | is_legal(step))
        };
        let legal = (0..free.len())
            .map(|cell| if free[cell] == 0 { 0 } else { legal_moves(cell) })
            .collect();
        let costs = vec![(0, 0); free.len()];
        Self { stride: stride as u32, moves, legal, costs, query: 0, heap: BinaryHeap::new() }
    }

    pub fn distance(&mut self, start: Point, goal: Point) -> Option<f64> {
        let index = |point: Point| (point.row as u32 + 1) * self.stride + point.column as u32 + 1;
        let (start, goal, goal_at) =
            (index(start), index(goal), (goal.row as i32 + 1, goal.column as i32 + 1));
        let estimate = |row: i32, column: i32| {
            let (rows, columns) = (row.abs_diff(goal_at.0), column.abs_diff(goal_at.1));
            rows.max(columns) * STRAIGHT + rows.min(columns) * (DIAGONAL - STRAIGHT)
        };
        self.query += 1;
        self.costs[start as usize] = (self.query, 0);
        self.heap.clear();
        self.heap.push(Reverse(start.into()));
        while let Some(Reverse(entry)) = self.heap.pop() {
            let cell = entry as u32 % (1 << CELL_BITS);
            let (row, column) = ((cell / self.stride) as i32, (cell % self.stride) as i32);
            let cost = self.costs[cell as usize].1;
            if cell == goal {
                return Some(f64::from(cost) / f64::from(STRAIGHT));
            } else if (entry >> (CELL_BITS + TIE_BITS)) as u32 > cost + estimate(row, column) {
                continue;
            }
            let mut legal = self.legal[cell as usize];
            while legal != 0 {
                let (offset, down, right, step) = self.moves[legal.trailing_zeros() as usize];
                legal &= legal - 1;
                let next = cell.wrapping_add_signed(offset);
                let known = &mut self.costs[next as usize];
                if known.0 != self.query || cost + step < known.1 {
                    *known = (self.query, cost + step);
                    let left = estimate(row + down, column + right);
                    let key = u64::from(cost + step + left) << TIE_BITS | u64::from(left >> 10);
                    self.heap.push(Reverse(key << CELL_BITS | u64::from(next)));
                }
            }
        }
        None
    }
}
