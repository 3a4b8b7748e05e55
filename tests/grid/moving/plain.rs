//! A queue over (second, row, column), among walls that are moved one by one. It shares no code with
//! the library. The fuzz target uses it too.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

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
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    drifting: Vec<Cells>,
    fire: Cells,
    frame: usize,
}

/// The walls at each second, until they are as they have been before.
pub struct Timeline {
    walls: Vec<HashSet<Cell>>,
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
        let beside = state.fire.iter().flat_map(|&(row, column)| {
            [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        });
        let burns = |cell: &Cell| {
            self.has(*cell) && !self.fixed.contains(cell) && !self.safe.contains(cell)
        };
        let frame = match state.frame + 1 {
            next if next < self.frames.len() => next,
            _ if self.repeats => 0,
            _ => state.frame,
        };
        State {
            drifting: drifting.collect(),
            fire: beside.filter(burns).chain(state.fire.clone()).collect(),
            frame,
        }
    }

    pub fn timeline(&self) -> Timeline {
        let drifting = self.drifting.iter().map(|(_, walls)| walls.clone()).collect();
        let mut state = State { drifting, fire: self.fire.clone(), frame: 0 };
        let (mut met, mut walls) = (HashMap::new(), Vec::new());
        while !met.contains_key(&state) {
            let sets = state
                .drifting
                .iter()
                .chain([&self.fixed, &state.fire])
                .chain(self.frames.get(state.frame));
            walls.push(sets.flatten().copied().collect());
            let next = self.next(&state);
            met.insert(std::mem::replace(&mut state, next), met.len());
        }
        Timeline { walls, again: met[&state] }
    }

    fn is_free(&self, timeline: &Timeline, cell: Cell, moves: usize) -> bool {
        let second = timeline.phase(self.departure as usize + moves);
        self.has(cell) && !timeline.walls[second].contains(&cell)
    }

    /// Where a player who has made so many `moves` can land.
    fn landings(&self, timeline: &Timeline, (row, column): Cell, moves: usize) -> Vec<Cell> {
        let seen_at = if self.is_player_first { moves } else { moves + 1 };
        let targets = self.moves.iter().map(|(down, right)| (row + down, column + right));
        targets.filter(|&cell| self.is_free(timeline, cell, seen_at)).collect()
    }

    /// The fewest moves to each cell that can be reached.
    pub fn arrivals(&self, timeline: &Timeline) -> HashMap<Cell, usize> {
        let starts = self.starts.iter().filter(|&&start| self.is_free(timeline, start, 0));
        let mut queue: VecDeque<_> = starts.map(|&start| (0, start)).collect();
        let (mut arrivals, mut met) = (HashMap::new(), HashSet::new());
        while let Some((moves, cell)) = queue.pop_front() {
            arrivals.entry(cell).or_insert(moves);
            let phase = timeline.phase(self.departure as usize + moves);
            if self.is_free(timeline, cell, moves) && met.insert((phase, cell)) {
                queue.extend(
                    self.landings(timeline, cell, moves).into_iter().map(|next| (moves + 1, next)),
                );
            }
        }
        arrivals
    }

    /// Keeps every cell of every second, and traces back by the first move that fits.
    pub fn route(&self, timeline: &Timeline, arrivals: &HashMap<Cell, usize>) -> Option<Vec<Cell>> {
        let (distance, goal) =
            self.goals.iter().filter_map(|goal| Some((*arrivals.get(goal)?, *goal))).min()?;
        let (mut seconds, mut landed) = (Vec::new(), self.starts.clone());
        for moves in 0..distance {
            landed.retain(|&cell| self.is_free(timeline, cell, moves));
            let next =
                landed.iter().flat_map(|&cell| self.landings(timeline, cell, moves)).collect();
            seconds.push(std::mem::replace(&mut landed, next));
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
}
