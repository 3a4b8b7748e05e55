//! Contest-style solvers for fire, drifting walls, weights and printed routes, with a bug of your
//! choice: `level_solver PROBLEM BUG`.
//!
//! | problem | in the style of | input | output |
//! |---|---|---|---|
//! | `fire` | Baekjoon 4179 | `R C`, rows with `J`, `F` and `#` | seconds to leave, or `IMPOSSIBLE` |
//! | `valley` | Advent of Code 2022, day 24 | a walled valley with `<`, `>`, `^` and `v` | seconds from door to door, or -1 |
//! | `risk` | Advent of Code 2021, day 15 | rows of digits | the least total, corner to corner |
//! | `labyrinth` | CSES 1193 | `R C`, rows with `A`, `B` and `#` | `YES`, a length and moves, or `NO` |
//!
//! The tests call it, and also compile it by itself. It shares no code with the library.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};

/// Each with its problem, and words from the name that `stress` has for it, if any.
pub const BUGS: &[(&str, &str, &str)] = &[
    ("fire", "same-second", "a second late"),
    ("fire", "one-source", "only one source"),
    ("fire", "unburnt-is-zero", "never reaches"),
    ("valley", "one-visit", "each cell once"),
    ("valley", "walls-late", "a second late"),
    ("valley", "no-waiting", "cannot stay"),
    ("valley", "gives-up", "rows x columns seconds"),
    ("risk", "queue", "breadth-first"),
    ("risk", "down-and-right", "only down and right"),
    ("risk", "counts-start", "weight of the start"),
    ("labyrinth", "stack", ""),
    ("labyrinth", "backwards", ""),
    // These were written after the generator, and no level was chosen with them in mind.
    ("fire", "through-walls", ""),
    ("fire", "start-is-not-an-exit", ""),
    ("valley", "period-of-the-longer-side", ""),
    ("valley", "never-waits-at-the-door", ""),
    ("risk", "estimate-of-two", ""),
    ("risk", "byte", ""),
    ("labyrinth", "parent-overwritten", ""),
];

type Cell = (i32, i32);
type Grid = HashMap<Cell, char>;

/// Not in wallfall's order, so that ties are broken another way.
const MOVES: [(char, Cell); 4] = [('R', (0, 1)), ('L', (0, -1)), ('D', (1, 0)), ('U', (-1, 0))];

pub fn solve(problem: &str, bug: &str, input: &str) -> String {
    let rows = input.lines().skip(usize::from(matches!(problem, "fire" | "labyrinth"))).zip(0..);
    let cells =
        rows.flat_map(|(line, row)| line.chars().zip(0..).map(move |(c, at)| ((row, at), c)));
    let grid: Grid = cells.collect();
    let last = *grid.keys().max().unwrap();
    match problem {
        "fire" => fire(&grid, last, bug).map_or("IMPOSSIBLE\n".into(), |time| format!("{time}\n")),
        "valley" => format!("{}\n", valley(&grid, last, bug).unwrap_or(-1)),
        "risk" => format!("{}\n", risk(&grid, last, bug)),
        _ => labyrinth(&grid, bug)
            .map_or("NO\n".into(), |way| format!("YES\n{}\n{way}\n", way.len())),
    }
}

fn find(grid: &Grid, symbol: char) -> BTreeSet<Cell> {
    grid.iter().filter(|&(_, &own)| own == symbol).map(|(&cell, _)| cell).collect()
}

fn beside((row, column): Cell) -> [Cell; 4] {
    MOVES.map(|(_, (down, right))| (row + down, column + right))
}

/// The second at which each cell is reached.
fn flood(
    starts: impl IntoIterator<Item = Cell>,
    may_enter: impl Fn(Cell, i32) -> bool,
) -> HashMap<Cell, i32> {
    let mut queue = VecDeque::from_iter(starts);
    let mut times: HashMap<_, _> = queue.iter().map(|&cell| (cell, 0)).collect();
    while let Some(at) = queue.pop_front() {
        let time = times[&at] + 1;
        for to in beside(at) {
            if !times.contains_key(&to) && may_enter(to, time) {
                times.insert(to, time);
                queue.push_back(to);
            }
        }
    }
    times
}

fn fire(grid: &Grid, last: Cell, bug: &str) -> Option<i32> {
    let sources =
        find(grid, 'F').into_iter().take(if bug == "one-source" { 1 } else { usize::MAX });
    let burns = flood(sources, |cell, _| match (grid.get(&cell), bug) {
        (Some('#'), _) => bug == "through-walls",
        (symbol, _) => symbol.is_some_and(|&symbol| symbol != 'F'),
    });
    let times = flood(find(grid, 'J'), |cell, time| {
        let never = if bug == "unburnt-is-zero" { 0 } else { i32::MAX };
        let burns = burns.get(&cell).copied().unwrap_or(never);
        grid.get(&cell) == Some(&'.') && (time < burns || time == burns && bug == "same-second")
    });
    let is_exit = |&(&(row, column), &time): &(&Cell, &i32)| {
        let is_on_edge = row == 0 || column == 0 || row == last.0 || column == last.1;
        is_on_edge && (time > 0 || bug != "start-is-not-an-exit")
    };
    times.iter().filter(is_exit).map(|(_, time)| time + 1).min()
}

fn valley(grid: &Grid, last: Cell, bug: &str) -> Option<i32> {
    let (height, width) = (last.0 - 1, last.1 - 1);
    let (start, goal) = ((0, 1), (last.0, width));
    let is_free = |cell @ (row, column): Cell, time: i32| {
        let back = |line: i32, step: i32, len: i32| (line - 1 - step * time).rem_euclid(len) + 1;
        let blows = |(symbol, down, right)| {
            grid[&(back(row, down, height), back(column, right, width))] == symbol
        };
        let is_inside = (1..=height).contains(&row) && (1..=width).contains(&column);
        let winds = [('>', 0, 1), ('<', 0, -1), ('v', 1, 0), ('^', -1, 0)];
        cell == start || cell == goal || is_inside && !winds.into_iter().any(blows)
    };
    let period = match bug {
        "one-visit" => 1,
        "period-of-the-longer-side" => height.max(width),
        _ => height * width,
    };
    let (mut queue, mut seen) = (VecDeque::from([(start, 0)]), HashSet::from([(start, 0)]));
    while let Some((at, time)) = queue.pop_front() {
        if at == goal {
            return Some(time).filter(|_| bug != "gives-up" || time <= grid.len() as i32);
        }
        let waits = bug != "no-waiting" && (at != start || bug != "never-waits-at-the-door");
        for to in beside(at).into_iter().chain(waits.then_some(at)) {
            let seen_at = if bug == "walls-late" { time } else { time + 1 };
            if is_free(to, seen_at) && seen.insert((to, (time + 1) % period)) {
                queue.push_back((to, time + 1));
            }
        }
    }
    None
}

fn risk(grid: &Grid, last: Cell, bug: &str) -> i32 {
    let weight = |cell: Cell| grid[&cell] as i32 - '0' as i32;
    let first = if bug == "counts-start" { weight((0, 0)) } else { 0 };
    let (mut heap, mut done) = (BinaryHeap::from([Reverse((0, first, (0, 0)))]), HashSet::new());
    let mut pushed = 0;
    loop {
        let Reverse((_, total, at)) = heap.pop().unwrap();
        if at == last {
            return if bug == "byte" { total % 256 } else { total };
        } else if !done.insert(at) {
            continue;
        }
        let is_allowed = |to: &Cell| grid.contains_key(to) && (bug != "down-and-right" || *to > at);
        for to in beside(at).into_iter().filter(is_allowed) {
            pushed += 1;
            let priority = match bug {
                "queue" => pushed,
                "estimate-of-two" => total + weight(to) - 2 * (to.0 + to.1),
                _ => total + weight(to),
            };
            heap.push(Reverse((priority, total + weight(to), to)));
        }
    }
}

fn labyrinth(grid: &Grid, bug: &str) -> Option<String> {
    let (start, goal) = (*find(grid, 'A').first()?, *find(grid, 'B').first()?);
    let (mut queue, mut done) = (VecDeque::from([start]), HashSet::new());
    let mut came_by: HashMap<Cell, (char, Cell)> = HashMap::new();
    while let Some(at) = if bug == "stack" { queue.pop_back() } else { queue.pop_front() } {
        if !done.insert(at) {
            continue;
        }
        for ((letter, _), to) in MOVES.into_iter().zip(beside(at)) {
            let is_open = grid.get(&to).is_some_and(|&symbol| symbol != '#') && to != start;
            // It never leaves the goal, whose way back is then written again by each neighbour.
            let overwrites =
                bug == "parent-overwritten" && !done.contains(&to) || !came_by.contains_key(&to);
            if is_open && overwrites {
                came_by.insert(to, (letter, at));
                queue.extend((to != goal || bug != "parent-overwritten").then_some(to));
            }
        }
    }
    let back = std::iter::successors(Some(came_by.get(&goal)?), |(_, from)| came_by.get(from));
    let letters: String = back.map(|&(letter, _)| letter).collect();
    Some(if bug == "backwards" { letters } else { letters.chars().rev().collect() })
}

#[cfg(not(test))]
fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("{}", solve(&arguments[1], &arguments[2], &input));
}
