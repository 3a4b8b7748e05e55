//! A queue over (second, row, column), among walls that are moved one by one. It shares no code with
//! the library. The fuzz target uses it too.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem::replace;

pub type Cell = (i64, i64);
pub type Cells = BTreeSet<Cell>;

/// One grid, as a problem's statement would give it.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub rows: i64,
    pub columns: i64,
    pub moves: Vec<Cell>,
    pub is_player_first: bool,
    pub fixed: Cells,
    pub drifting: Vec<(Cell, Cells)>,
    /// How thick the border is that drifting walls wrap inside.
    pub wrap: Option<i64>,
    pub fire: Cells,
    pub safe: Cells,
    pub frames: Vec<Cells>,
    pub repeats: bool,
    pub starts: Cells,
    pub goals: Cells,
    pub departure: u32,
}

/// All that changes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    frame: usize,
    drifting: Vec<Vec<Cell>>,
    /// In the order in which they caught fire.
    fire: Vec<Cell>,
}

/// The walls at each second, until they are as they have been before.
pub struct Timeline {
    walls: Vec<Vec<bool>>,
    /// The second that follows the last.
    again: usize,
}

impl Timeline {
    fn phase(&self, second: usize) -> usize {
        match second.checked_sub(self.again) {
            Some(later) => self.again + later % (self.walls.len() - self.again),
            None => second,
        }
    }
}

impl World {
    fn has(&self, (row, column): Cell) -> bool {
        (0..self.rows).contains(&row) && (0..self.columns).contains(&column)
    }

    fn index(&self, (row, column): Cell) -> usize {
        (row * self.columns + column) as usize
    }

    /// A flag for each cell, in reading order.
    fn flags<'a>(&self, cells: impl Iterator<Item = &'a Cell>) -> Vec<bool> {
        let mut flags = vec![false; (self.rows * self.columns) as usize];
        cells.for_each(|&cell| flags[self.index(cell)] = true);
        flags
    }

    fn next(&self, state: &State) -> State {
        let drift = |(row, column): Cell, (down, right): Cell| match self.wrap {
            None => Some((row + down, column + right)).filter(|&cell| self.has(cell)),
            Some(border) => {
                let wrap = |at: i64, len: i64| border + (at - border).rem_euclid(len - 2 * border);
                Some((wrap(row + down, self.rows), wrap(column + right, self.columns)))
            }
        };
        let drifting = self.drifting.iter().zip(&state.drifting).map(|(&(step, _), walls)| {
            walls.iter().filter_map(|&wall| drift(wall, step)).collect()
        });
        let mut fire = state.fire.clone();
        let mut is_spent = self.flags(self.fixed.iter().chain(&self.safe).chain(&fire));
        for &(row, column) in &state.fire {
            for to in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
                if self.has(to) && !replace(&mut is_spent[self.index(to)], true) {
                    fire.push(to);
                }
            }
        }
        let frame = match state.frame + 1 {
            next if next < self.frames.len() => next,
            _ if self.repeats => 0,
            _ => state.frame,
        };
        State { frame, drifting: drifting.collect(), fire }
    }

    pub fn timeline(&self) -> Timeline {
        let list = |cells: &Cells| cells.iter().copied().collect();
        let drifting = self.drifting.iter().map(|(_, walls)| list(walls)).collect();
        let mut state = State { frame: 0, drifting, fire: list(&self.fire) };
        let (mut met, mut walls) = (BTreeMap::new(), Vec::new());
        while !met.contains_key(&state) {
            let moving = state.drifting.iter().flatten().chain(&state.fire);
            let frame = self.frames.get(state.frame).into_iter().flatten();
            walls.push(self.flags(moving.chain(frame).chain(&self.fixed)));
            let next = self.next(&state);
            met.insert(replace(&mut state, next), met.len());
        }
        Timeline { walls, again: met[&state] }
    }

    fn phase(&self, timeline: &Timeline, moves: usize) -> usize {
        timeline.phase(self.departure as usize + moves)
    }

    pub fn is_free(&self, timeline: &Timeline, cell: Cell, moves: usize) -> bool {
        self.has(cell) && !timeline.walls[self.phase(timeline, moves)][self.index(cell)]
    }

    /// Tells `land` of each cell where a player who has made so many `moves` can land.
    fn landings(&self, timeline: &Timeline, from: Cell, moves: usize, mut land: impl FnMut(Cell)) {
        let seen_at = if self.is_player_first { moves } else { moves + 1 };
        let walls = &timeline.walls[self.phase(timeline, seen_at)];
        for (down, right) in &self.moves {
            let to = (from.0 + down, from.1 + right);
            if self.has(to) && !walls[self.index(to)] {
                land(to);
            }
        }
    }

    /// The fewest moves to each cell, in reading order.
    pub fn arrivals(&self, timeline: &Timeline) -> Vec<Option<usize>> {
        let starts = self.starts.iter().filter(|&&start| self.is_free(timeline, start, 0));
        let mut queue: VecDeque<_> = starts.map(|&start| (0, start)).collect();
        let mut arrivals = vec![None; (self.rows * self.columns) as usize];
        queue.iter().for_each(|&(_, start)| arrivals[self.index(start)] = Some(0));
        // To have been on a cell at some phase is as good as a wall there.
        let mut is_closed = timeline.walls.clone();
        while let Some((moves, cell)) = queue.pop_front() {
            let is_closed = &mut is_closed[self.phase(timeline, moves + 1)];
            self.landings(timeline, cell, moves, |to| {
                arrivals[self.index(to)].get_or_insert(moves + 1);
                if !replace(&mut is_closed[self.index(to)], true) {
                    queue.push_back((moves + 1, to));
                }
            });
        }
        arrivals
    }

    /// Keeps every cell of every second, and traces back by the first move that fits.
    pub fn route(&self, timeline: &Timeline, arrivals: &[Option<usize>]) -> Option<Vec<Cell>> {
        let arrival = |&goal: &Cell| Some((arrivals[self.index(goal)]?, goal));
        let (distance, goal) = self.goals.iter().filter_map(arrival).min()?;
        let (mut seconds, mut landed) = (Vec::new(), Vec::from_iter(self.starts.clone()));
        for moves in 0..distance {
            landed.retain(|&cell| self.is_free(timeline, cell, moves));
            let (mut next, mut is_next) = (Vec::new(), vec![false; arrivals.len()]);
            for &cell in &landed {
                self.landings(timeline, cell, moves, |to| {
                    if !replace(&mut is_next[self.index(to)], true) {
                        next.push(to);
                    }
                });
            }
            seconds.push(replace(&mut landed, next));
        }
        let mut route = vec![goal];
        for before in seconds.iter().rev() {
            let (row, column) = route[route.len() - 1];
            let mut sources = self.moves.iter().map(|(down, right)| (row - down, column - right));
            route.push(sources.find(|cell| before.contains(cell)).unwrap());
        }
        route.reverse();
        Some(route)
    }

    /// A walk from the first start that mostly keeps to the rules, and whether its last step breaks one.
    pub fn wander(
        &self,
        timeline: &Timeline,
        below: &mut dyn FnMut(usize) -> usize,
    ) -> (Vec<Cell>, bool) {
        let mut walk = vec![*self.starts.first().unwrap()];
        let mut is_legal = self.is_free(timeline, walk[0], 0);
        let wins = |cell| self.is_player_first && self.goals.contains(&cell);
        while is_legal && walk.len() < 200 && below(20) > 0 {
            let (moves, from) = (walk.len() - 1, walk[walk.len() - 1]);
            let may_enter = |to| {
                let may_land = !self.is_player_first || self.is_free(timeline, to, moves);
                !wins(from) && may_land && (wins(to) || self.is_free(timeline, to, moves + 1))
            };
            let mut to = from;
            for _ in 0..4 {
                let (down, right) = self.moves[below(self.moves.len())];
                to = (from.0 + down, from.1 + right);
                is_legal = may_enter(to);
                if is_legal {
                    break;
                }
            }
            walk.push(to);
        }
        (walk, !is_legal)
    }
}
