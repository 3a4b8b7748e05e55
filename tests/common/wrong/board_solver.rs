//! A contest-style solver with a bug of your choice: `board_solver BUG [batch]`.
//!
//! The tests compile it by itself and run it as a child. It shares no code with the catalogue.

use std::collections::{HashSet, VecDeque};

type Grid = [[bool; 8]; 8];

/// Bugs in the catalogue, each with words from its name there.
pub const CATALOGUED: &[(&str, &str)] = &[
    ("no-stay", "cannot stay"),
    ("no-n", "(N)"),
    ("no-ne", "(NE)"),
    ("no-e", "(E)"),
    ("no-se", "(SE)"),
    ("no-sw", "(SW)"),
    ("no-w", "(W)"),
    ("no-nw", "(NW)"),
    ("no-down", "never moves downward"),
    ("four", "four directions"),
    ("timeless", "without the time"),
    ("fall-per-cell", "each dequeued cell"),
    ("smear", "copies each row down"),
    ("cascade", "moved top-down"),
    ("before-only", "only before"),
    ("after-only", "only after"),
    ("early-removal", "a row early"),
    ("limit-8", "after second 8"),
    ("row-0-walls", "walls of row 0"),
    ("row-0", "row 0 or column 7"),
    ("column-0", "column 0"),
    ("no-floor", "floor"),
    ("no-squeeze", "squeeze"),
    ("goal-free", "goal is free"),
];

/// Bugs that the catalogue knows nothing of.
pub const UNLISTED: &[&str] = &[
    "limit-13",
    "limit-12",
    "wins-at-7",
    "no-sw-late",
    "no-stay-late",
    "no-nw-from-column-4",
    "no-se-at-second-4",
    "no-west-on-floor",
    "no-corner-cut",
    "wraps-left",
    "column-6-walls",
    "goal-wall-traps",
    "no-crush-late",
    "no-crush-when-staying",
    "no-crush-in-column-5",
    "first-40-walls",
];

fn fall(bug: &str, grid: &Grid) -> Grid {
    let mut next = [[false; 8]; 8];
    for row in 1..8 {
        next[row] = match bug {
            "smear" => grid[0],
            "cascade" => [false; 8],
            "early-removal" if row == 7 => [false; 8],
            _ => grid[row - 1],
        };
    }
    next
}

pub fn solve(bug: &str, mut grid: Grid) -> bool {
    match bug {
        "row-0-walls" => grid[0] = [false; 8],
        "goal-free" | "no-sw-and-goal-free" => grid[0][7] = false,
        "goal-wall-traps" if grid[0][7] => return false,
        "column-6-walls" => grid.iter_mut().for_each(|row| row[6] = false),
        "first-40-walls" => grid
            .as_flattened_mut()
            .iter_mut()
            .filter(|wall| **wall)
            .skip(40)
            .for_each(|wall| *wall = false),
        _ => {}
    }
    let mut grids = vec![grid];
    for second in 0..60 {
        grids.push(fall(bug, &grids[second]));
    }
    let limit = bug.strip_prefix("limit-").map_or(40, |limit| limit.parse().unwrap());
    let (mut queue, mut seen) = (VecDeque::from([(0, 7_i32, 0_i32)]), HashSet::from([(0, 7, 0)]));
    let mut falls = 0;
    while let Some((second, row, column)) = queue.pop_front() {
        let clock = if bug == "fall-per-cell" { falls } else { second };
        let wall = |clock: usize, row: i32, column: i32| match row - clock as i32 {
            first @ 0..8 if row > 7 => grid[first as usize][column as usize],
            _ => row < 8 && grids[clock][row as usize][column as usize],
        };
        if (row, column) == (0, 7)
            || (bug, second) == ("wins-at-7", 6)
            || (bug, clock) == ("fall-per-cell", 8)
        {
            return true;
        }
        if second == limit || (bug == "fall-per-cell" && wall(clock, row, column)) {
            continue;
        }
        falls += 1;
        for step @ (down, right) in (0..9).map(|index| (index / 3 - 1, index % 3 - 1)) {
            let (to_row, to_column) = (
                row + down,
                if bug == "wraps-left" { (column + right + 8) % 8 } else { column + right },
            );
            let floor = if bug == "no-floor" { 8 + second as i32 } else { 8 };
            if !(0..floor).contains(&to_row) || !(0..8).contains(&to_column) {
                continue;
            }
            let diagonal = down != 0 && right != 0;
            let beside = || [wall(clock, to_row, column), wall(clock, row, to_column)];
            let banned = match bug {
                "no-stay" => step == (0, 0),
                "no-n" => step == (-1, 0),
                "no-ne" => step == (-1, 1),
                "no-e" => step == (0, 1),
                "no-se" => step == (1, 1),
                "no-s" => step == (1, 0),
                "no-sw" | "no-sw-and-goal-free" => step == (1, -1),
                "no-w" => step == (0, -1),
                "no-nw" => step == (-1, -1),
                "no-down" => down == 1,
                "four" => diagonal,
                "row-0" => to_row == 0,
                "column-0" => to_column == 0,
                "no-squeeze" => diagonal && beside() == [true, true],
                "no-corner-cut" => diagonal && beside() != [false, false],
                "no-sw-late" => step == (1, -1) && second >= 5,
                "no-stay-late" => step == (0, 0) && second >= 4,
                "no-nw-from-column-4" => step == (-1, -1) && column == 4,
                "no-se-at-second-4" => step == (1, 1) && second == 4,
                "no-west-on-floor" => right == -1 && row == 7,
                _ => false,
            };
            let unchecked_after = matches!(bug, "before-only" | "fall-per-cell")
                || (bug == "no-crush-in-column-5" && to_column == 5)
                || (bug == "no-crush-late" && second >= 6)
                || (bug == "no-crush-when-staying" && step == (0, 0));
            if banned
                || (bug != "after-only" && wall(clock, to_row, to_column))
                || (!unchecked_after && wall(clock + 1, to_row, to_column))
            {
                continue;
            }
            let key = (if bug == "timeless" { 0 } else { second + 1 }, to_row, to_column);
            if seen.insert(key) || bug == "fall-per-cell" {
                queue.push_back((second + 1, to_row, to_column));
            }
        }
    }
    false
}

#[cfg(not(test))]
fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (bug, input) = (arguments[1].as_str(), std::io::read_to_string(std::io::stdin()).unwrap());
    assert!(input.ends_with('\n'));
    let rows: Vec<&[u8]> = input.lines().skip(arguments.len() - 2).map(str::as_bytes).collect();
    let (mut output, mut carried) = (String::new(), [false; 8]);
    for board in rows.chunks(8) {
        let mut grid: Grid = std::array::from_fn(|row| {
            std::array::from_fn(|column| b"#S".contains(&board[row][column]))
        });
        assert!(!grid[7][0]);
        assert!(bug != "panics" || !(grid[2][3] && grid[5][1]), "index out of \x1b[31mrange");
        if bug == "stale-row" {
            // The top row is never cleared between boards.
            carried = std::array::from_fn(|column| carried[column] || grid[0][column]);
            grid[0] = carried;
        }
        let words = if board[0][7] == b'A' { ["LOSE\r\n", "WIN \r\n"] } else { ["0\n", "1\n"] };
        output += words[usize::from(solve(bug, grid))];
    }
    print!("{output}");
}
