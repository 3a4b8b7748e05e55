//! Plain searches over (second, row, column): the oracle for the tests, and the baselines for the
//! benchmarks.
//!
//! They are dull on purpose, and share no code with the bitboards.
//!
//! ```
//! use wallfall::{Board, reference};
//!
//! let board = Board::from_bits(0x0002_0100_0000_0000);
//! assert_eq!(reference::bfs_seconds(board), board.seconds());
//! assert_eq!(reference::dfs(board), board.is_escapable());
//! ```

use std::collections::VecDeque;

use crate::Board;

const SIZE: usize = 8;
const GOAL: (usize, usize) = (0, SIZE - 1);
const DIRECTIONS: [(isize, isize); 9] =
    [(-1, 1), (-1, 0), (0, 1), (-1, -1), (0, 0), (1, 1), (0, -1), (1, 0), (1, -1)];

type Layer = [[bool; SIZE]; SIZE];

#[derive(Clone, Copy)]
struct State {
    second: usize,
    row: usize,
    column: usize,
}

const START: State = State { second: 0, row: SIZE - 1, column: 0 };

impl State {
    fn is_goal(self) -> bool {
        (self.row, self.column) == GOAL
    }
}

struct Maze {
    walls: Layer,
}

impl Maze {
    /// `None` when a wall stands on the start.
    fn new(board: Board) -> Option<Self> {
        let mut walls = [[false; SIZE]; SIZE];
        for (row, cells) in walls.iter_mut().enumerate() {
            for (column, wall) in cells.iter_mut().enumerate() {
                *wall = board.bits() >> (SIZE * row + column) & 1 == 1;
            }
        }
        (!walls[START.row][START.column]).then_some(Self { walls })
    }

    fn has_wall(&self, second: usize, row: usize, column: usize) -> bool {
        row >= second && self.walls[row - second][column]
    }

    /// Where a direction leads, if the move is legal and no wall then lands on the player.
    fn step(&self, from: State, (down, right): (isize, isize)) -> Option<State> {
        let row = from.row.checked_add_signed(down)?;
        let column = from.column.checked_add_signed(right)?;
        if row >= SIZE || column >= SIZE || self.has_wall(from.second, row, column) {
            return None;
        }
        let second = from.second + 1;
        let to = State { second, row, column };
        (to.is_goal() || !self.has_wall(second, row, column)).then_some(to)
    }
}

/// One layer for each second; the last stands for all later ones too.
struct Visited<const LAYERS: usize>([Layer; LAYERS]);

/// Once the walls are gone, every second looks alike.
const DISTINCT_SECONDS: usize = SIZE + 1;

impl<const LAYERS: usize> Visited<LAYERS> {
    fn new() -> Self {
        Self([[[false; SIZE]; SIZE]; LAYERS])
    }

    /// Marks the state, and says whether it is new.
    fn insert(&mut self, state: State) -> bool {
        let seen = &mut self.0[state.second.min(LAYERS - 1)][state.row][state.column];
        !std::mem::replace(seen, true)
    }
}

/// Whether the board is escapable, by breadth-first search with a queue.
#[must_use]
pub fn bfs(board: Board) -> bool {
    bfs_seconds(board).is_some()
}

/// The fewest moves that reach the goal, by breadth-first search with a queue.
#[must_use]
pub fn bfs_seconds(board: Board) -> Option<u8> {
    let maze = Maze::new(board)?;
    let mut visited = Visited::<DISTINCT_SECONDS>::new();
    let mut queue = VecDeque::with_capacity(2 * SIZE * SIZE);
    queue.push_back(START);
    while let Some(state) = queue.pop_front() {
        for direction in DIRECTIONS {
            match maze.step(state, direction) {
                Some(next) if next.is_goal() => return Some(next.second as u8),
                Some(next) if visited.insert(next) => queue.push_back(next),
                _ => {}
            }
        }
    }
    None
}

/// Whether the board is escapable, by recursive depth-first search that heads for the goal first.
#[must_use]
pub fn dfs(board: Board) -> bool {
    fn escapes(maze: &Maze, visited: &mut Visited<DISTINCT_SECONDS>, state: State) -> bool {
        state.is_goal()
            || DIRECTIONS.into_iter().any(|direction| {
                maze.step(state, direction)
                    .is_some_and(|next| visited.insert(next) && escapes(maze, visited, next))
            })
    }
    Maze::new(board).is_some_and(|maze| escapes(&maze, &mut Visited::new(), START))
}

/// The fewest moves that reach the goal, by a depth-first search that goes on until it has tried
/// every state that could beat its best.
#[must_use]
pub fn dfs_seconds(board: Board) -> Option<u8> {
    // Long enough to outlive the walls and then cross the board.
    const HORIZON: usize = 2 * SIZE;

    fn improve(maze: &Maze, visited: &mut Visited<HORIZON>, state: State, best: &mut usize) {
        for direction in DIRECTIONS {
            match maze.step(state, direction) {
                Some(next) if next.second >= *best => {}
                Some(next) if next.is_goal() => *best = next.second,
                Some(next) if visited.insert(next) => improve(maze, visited, next, best),
                _ => {}
            }
        }
    }
    let mut best = HORIZON;
    improve(&Maze::new(board)?, &mut Visited::new(), START, &mut best);
    (best < HORIZON).then_some(best as u8)
}
