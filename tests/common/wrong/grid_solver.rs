//! Contest-style grid solvers with a bug of your choice: `grid_solver PROBLEM BUG`.
//!
//! | problem | in the style of | input | output |
//! |---|---|---|---|
//! | `maze` | Baekjoon 2178 | `N M`, rows where 1 is free | cells on a route of 4 moves |
//! | `matrix` | LeetCode 1091 | a square JSON matrix where 0 is free | cells on one of 8 moves, or -1 |
//! | `estates` | Baekjoon 2667 | `N`, rows where 1 is a house | regions, and their sizes ascending |
//!
//! The tests call it, and also compile it by itself. It shares no code with the library.

use std::collections::{HashMap, HashSet, VecDeque};

/// Each with its problem, and words from the name that `stress` has for it, if any.
pub const BUGS: &[(&str, &str, &str)] = &[
    ("maze", "greater-than-zero", "cannot enter row 0"),
    ("maze", "swapped-bounds", "swaps rows and columns"),
    ("maze", "stack", ""),
    ("maze", "down-and-right", "only down and right"),
    ("maze", "negative-index", "negative index"),
    ("maze", "byte", "in a byte"),
    ("matrix", "no-up-left", "-1,-1"),
    ("matrix", "no-squeeze", "a cell beside the move is free"),
    ("matrix", "single-cell", ""),
    ("estates", "unsorted", "does not sort"),
    ("estates", "diagonal", "also moves diagonally"),
    ("estates", "sorts-text", "as text"),
    // No targeted case was chosen with these in mind.
    ("maze", "three-sweeps", ""),
    ("maze", "ring-of-8", ""),
    ("maze", "stride-of-rows", ""),
    ("maze", "joined-digits", ""),
    ("matrix", "manhattan-a-star", ""),
    ("matrix", "mark-before-check", ""),
    ("estates", "labels-never-merge", ""),
    ("estates", "set-of-sizes", ""),
    ("estates", "short-scan", ""),
    ("estates", "room-for-25", ""),
];

type Grid = Vec<Vec<bool>>;
type Cell = (i32, i32);

const FOUR: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONALS: [Cell; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

pub fn solve(problem: &str, bug: &str, input: &str) -> String {
    let cells = |row: &str, free| {
        row.chars().filter(char::is_ascii_digit).map(|cell| cell == free).collect()
    };
    let grid: Grid = match problem {
        "matrix" => input.split("],").map(|row| cells(row, '0')).collect(),
        _ => input.lines().skip(1).map(|row| cells(row, '1')).collect(),
    };
    let sides = input.split_once('\n').unwrap().0.split(' ').filter_map(|side| side.parse().ok());
    assert!(sides.zip([grid.len(), grid[0].len()]).all(|(said, found): (usize, _)| said == found));
    match problem {
        "maze" => format!("{}\n", shortest(&grid, &FOUR, bug)),
        "matrix" => format!("{}\n", shortest(&grid, &[FOUR, DIAGONALS].concat(), bug)),
        _ => estates(grid, bug),
    }
}

fn is_free(grid: &Grid, (row, column): Cell) -> bool {
    grid.get(row as usize).and_then(|row| row.get(column as usize)) == Some(&true)
}

fn cells(grid: &Grid) -> Vec<Cell> {
    let (rows, columns) = (grid.len() as i32, grid[0].len() as i32);
    (0..rows * columns).map(|at| (at / columns, at % columns)).collect()
}

fn shortest(grid: &Grid, moves: &[Cell], bug: &str) -> i32 {
    let (rows, columns) = (grid.len() as i32, grid[0].len() as i32);
    let goal = (rows - 1, columns - 1);
    match bug {
        "three-sweeps" => return relax(grid, goal),
        // It looks for the goal only among the neighbours.
        "single-cell" if rows == 1 => return -1,
        _ => {}
    }
    let key = |(row, column): Cell| match bug {
        "stride-of-rows" => row * rows + column,
        "joined-digits" => format!("1{row}{column}").parse().unwrap(),
        _ => row * columns + column,
    };
    let (mut queue, mut seen) = (VecDeque::from([((0, 0), 1)]), HashSet::from([key((0, 0))]));
    loop {
        if bug == "manhattan-a-star" {
            queue.make_contiguous().sort_by_key(|&((row, column), count)| count - row - column);
        }
        let next = if bug == "stack" { queue.pop_back() } else { queue.pop_front() };
        let Some((at @ (row, column), count)) = next else { return -1 };
        if at == goal {
            return if bug == "byte" { count % 256 } else { count };
        }
        for &step @ (down, right) in moves {
            let mut to = (row + down, column + right);
            if bug == "negative-index" {
                to = (
                    if to.0 < 0 { rows - 1 } else { to.0 },
                    if to.1 < 0 { columns - 1 } else { to.1 },
                );
            }
            let banned = match bug {
                "greater-than-zero" => to.0 == 0,
                "swapped-bounds" => to.0 >= columns || to.1 >= rows,
                "down-and-right" => down < 0 || right < 0,
                "no-up-left" => step == (-1, -1),
                "no-squeeze" => !is_free(grid, (row, to.1)) && !is_free(grid, (to.0, column)),
                _ => false,
            };
            if bug == "mark-before-check" && !is_free(grid, to) {
                // Off the left edge, that is the last cell of the row above.
                seen.extend((to.1 < 0).then(|| key(to)));
            }
            if !banned && is_free(grid, to) && seen.insert(key(to)) {
                queue.push_back((to, count + 1));
            }
            if bug == "ring-of-8" && queue.len() > 8 {
                queue.drain(..8);
            }
        }
    }
}

/// Dynamic programming, forward, backward and forward again.
fn relax(grid: &Grid, goal: Cell) -> i32 {
    let (mut counts, mut order) = (HashMap::from([((0, 0), 1)]), cells(grid));
    for _ in 0..3 {
        for &at in order.iter().filter(|&&at| at != (0, 0) && is_free(grid, at)) {
            let near =
                FOUR.iter().filter_map(|(down, right)| counts.get(&(at.0 + down, at.1 + right)));
            let best = near.min().map(|count| (at, count + 1));
            counts.extend(best);
        }
        order.reverse();
    }
    counts.get(&goal).copied().unwrap_or(-1)
}

fn estates(grid: Grid, bug: &str) -> String {
    let mut sizes = if bug == "labels-never-merge" { label(&grid) } else { flood(grid, bug) };
    match bug {
        "unsorted" => {}
        "sorts-text" => sizes.sort_by_key(usize::to_string),
        _ => sizes.sort_unstable(),
    }
    match bug {
        "set-of-sizes" => sizes.dedup(),
        "room-for-25" => sizes.truncate(25),
        _ => {}
    }
    [sizes.len()].iter().chain(&sizes).map(|number| format!("{number}\n")).collect()
}

fn flood(mut grid: Grid, bug: &str) -> Vec<usize> {
    let moves = if bug == "diagonal" { [FOUR, DIAGONALS].concat() } else { FOUR.into() };
    let (last, mut sizes) = (grid.len() as i32 - 1, Vec::new());
    for first in cells(&grid).into_iter().filter(|&(row, _)| bug != "short-scan" || row < last) {
        let (mut stack, mut size) = (vec![first], 0);
        while let Some((row, column)) = stack.pop() {
            if is_free(&grid, (row, column)) {
                grid[row as usize][column as usize] = false;
                size += 1;
                stack.extend(moves.iter().map(|(down, right)| (row + down, column + right)));
            }
        }
        sizes.extend((size > 0).then_some(size));
    }
    sizes
}

/// Each house takes the label above it or on its left.
fn label(grid: &Grid) -> Vec<usize> {
    let (mut labels, mut sizes) = (HashMap::new(), Vec::new());
    for at @ (row, column) in cells(grid).into_iter().filter(|&at| is_free(grid, at)) {
        let near = labels.get(&(row - 1, column)).or(labels.get(&(row, column - 1)));
        let label = near.copied().unwrap_or(sizes.len());
        sizes.resize(sizes.len().max(label + 1), 0);
        sizes[label] += 1;
        labels.insert(at, label);
    }
    sizes
}

#[cfg(not(test))]
fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("{}", solve(&arguments[1], &arguments[2], &input));
}
