//! Best moves, routes and their check, a cell at a time. It shares no code with the library.

type At = (i32, i32);

const START: At = (7, 0);
const GOAL: At = (0, 7);
/// `N NE E SE S SW W NW stay`.
const MOVES: [At; 9] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (0, 0)];
/// `N E NE stay NW SE W S SW`.
const TIE_BREAK: [usize; 9] = [0, 2, 1, 8, 7, 3, 6, 4, 5];

fn has_wall(walls: u64, second: usize, (row, column): At) -> bool {
    let row = row - second as i32;
    row >= 0 && walls >> (8 * row + column) & 1 == 1
}

/// Where a move that is made at `second` leads, if it is legal.
fn step(walls: u64, second: usize, from: At, index: usize) -> Option<At> {
    let (down, right) = MOVES.get(index)?;
    let to = (from.0 + down, from.1 + right);
    let is_legal = (0..8).contains(&to.0)
        && (0..8).contains(&to.1)
        && from != GOAL
        && !has_wall(walls, second, from)
        && !has_wall(walls, second, to)
        && !has_wall(walls, second + 1, to);
    is_legal.then_some(to)
}

/// The cells of each second, up to the first that has the goal, each with the first moves that
/// lead there. `None` if the board is trapped.
fn search(walls: u64) -> Option<Vec<Vec<(At, u16)>>> {
    let mut levels = vec![vec![(START, 0)]];
    loop {
        let second = levels.len() - 1;
        let mut first_moves = [[0; 8]; 8];
        for &(from, first) in &levels[second] {
            for index in 0..9 {
                if let Some((row, column)) = step(walls, second, from, index) {
                    let first = if second == 0 { 1 << index } else { first };
                    first_moves[row as usize][column as usize] |= first;
                }
            }
        }
        let cells = (0..64).map(|at| ((at as i32 / 8, at as i32 % 8), first_moves[at / 8][at % 8]));
        levels.push(cells.filter(|&(_, first)| first != 0).collect());
        levels[second + 1].first()?;
        if first_moves[0][7] != 0 {
            return Some(levels);
        }
    }
}

pub fn best_moves(walls: u64) -> u16 {
    let last = search(walls).and_then(|mut levels| levels.pop()).unwrap_or_default();
    last.into_iter().find(|&(at, _)| at == GOAL).map_or(0, |(_, first)| first)
}

pub fn route(walls: u64) -> [i8; 14] {
    let (mut route, mut at) = ([-1; 14], GOAL);
    for (second, level) in search(walls).unwrap_or_default().iter().enumerate().rev().skip(1) {
        let from = |index: usize| (at.0 - MOVES[index].0, at.1 - MOVES[index].1);
        let was_reached = |&index: &usize| level.iter().any(|&(cell, _)| cell == from(index));
        let best = TIE_BREAK.into_iter().find(was_reached).unwrap();
        (route[second], at) = (best as i8, from(best));
    }
    route
}

/// The seconds of an escape, and the first illegal move; each -1 if there is none.
pub fn replay(walls: u64, route: &[i8]) -> (i32, i32) {
    let (mut at, mut second) = (START, 0);
    for &index in route.iter().take_while(|&&index| index != -1) {
        let Some(to) = step(walls, second, at, index as usize) else { return (-1, second as i32) };
        (at, second) = (to, second + 1);
    }
    (if at == GOAL { second as i32 } else { -1 }, -1)
}
