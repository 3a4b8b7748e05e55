//! Plain searches that share no code with the library.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use wallfall::grid::{Diagonals, Grid, Point, Rules};

#[derive(Clone, Debug)]
pub struct Case {
    pub free: Vec<Vec<bool>>,
    pub rules: Rules,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
    pub limit: Option<u32>,
}

/// A value for each cell, in reading order.
#[derive(Clone, Debug)]
pub struct Table<T> {
    columns: usize,
    pub values: Vec<T>,
}

impl<T> Index<Point> for Table<T> {
    type Output = T;

    fn index(&self, cell: Point) -> &T {
        &self.values[cell.row * self.columns + cell.column]
    }
}

impl<T> IndexMut<Point> for Table<T> {
    fn index_mut(&mut self, cell: Point) -> &mut T {
        &mut self.values[cell.row * self.columns + cell.column]
    }
}

fn plus(cell: Point, (down, right): (i32, i32)) -> Point {
    let row = cell.row.wrapping_add_signed(down as isize);
    Point::new(row, cell.column.wrapping_add_signed(right as isize))
}

impl Case {
    pub fn grid(&self) -> Grid {
        Grid::from_rows(&self.free, true).unwrap()
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> + use<> {
        let columns = self.free[0].len();
        (0..self.free.len() * columns).map(move |at| Point::new(at / columns, at % columns))
    }

    pub fn table<T: Clone>(&self, value: T) -> Table<T> {
        let columns = self.free[0].len();
        Table { columns, values: vec![value; self.free.len() * columns] }
    }

    pub fn vectors(&self) -> &[(i32, i32)] {
        self.rules.moves().vectors()
    }

    /// Whether `cell` is on the grid and free once the walls have fallen `fallen` rows.
    pub fn is_free(&self, cell: Point, fallen: usize) -> bool {
        let on_grid = cell.row < self.free.len() && cell.column < self.free[0].len();
        on_grid && (cell.row < fallen || self.free[cell.row - fallen][cell.column])
    }

    /// Where a move lands, if it is legal.
    pub fn step(&self, from: Point, (down, right): (i32, i32), fallen: usize) -> Option<Point> {
        let beside = |vector| self.is_free(plus(from, vector), 0);
        let passes = match self.rules.diagonals() {
            _ if (down.abs(), right.abs()) != (1, 1) => true,
            Diagonals::Always => true,
            Diagonals::OneFree => beside((down, 0)) || beside((0, right)),
            Diagonals::BothFree => beside((down, 0)) && beside((0, right)),
        };
        Some(plus(from, (down, right))).filter(|&to| passes && self.is_free(to, fallen))
    }

    pub fn steps(&self, from: Point, fallen: usize) -> impl Iterator<Item = Point> {
        self.vectors().iter().filter_map(move |&vector| self.step(from, vector, fallen))
    }

    /// The visiting order, and the distances from `ends` or, with a `sign` of -1, to them.
    pub fn bfs(&self, ends: &[Point], sign: i32) -> (Vec<Point>, Table<Option<u32>>) {
        let (mut order, mut distances) = (Vec::new(), self.table(None));
        let ends = ends.iter().filter(|&&end| self.is_free(end, 0));
        let mut queue: VecDeque<_> = ends.map(|&end| (end, 0)).collect();
        while let Some((cell, distance)) = queue.pop_front() {
            if distances[cell].is_none() {
                distances[cell] = Some(distance);
                order.push(cell);
                let step = |&(down, right): &_| self.step(cell, (sign * down, sign * right), 0);
                queue.extend(self.vectors().iter().filter_map(step).map(|to| (to, distance + 1)));
            }
        }
        (order, distances)
    }

    pub fn dfs(&self, cell: Point, seen: &mut Table<bool>, order: &mut Vec<Point>) {
        if self.is_free(cell, 0) && !seen[cell] {
            seen[cell] = true;
            order.push(cell);
            self.steps(cell, 0).for_each(|to| self.dfs(to, seen, order));
        }
    }

    /// The labels, and the size of each region.
    pub fn labels(&self) -> (Table<i32>, Vec<usize>) {
        let (mut labels, mut sizes) = (self.table(0), Vec::new());
        for first in self.cells().filter(|&cell| self.is_free(cell, 0)) {
            let (mut stack, mut size) = (vec![first], 0);
            while let Some(cell) = stack.pop() {
                if labels[cell] == 0 {
                    (labels[cell], size) = (sizes.len() as i32 + 1, size + 1);
                    stack.extend(self.steps(cell, 0));
                }
            }
            sizes.extend((size > 0).then_some(size));
        }
        (labels, sizes)
    }

    /// Keeps where the player can be after each move, and traces back by the first move that fits.
    pub fn route(&self, query: &Query) -> Option<Vec<Point>> {
        let rows = if self.rules.falls() { self.free.len() } else { 0 };
        let fallen = |second: usize| second.min(rows);
        let mut met = vec![self.table(false); rows + 1];
        let mut entered = query.starts.clone();
        entered.retain(|&start| self.is_free(start, 0));
        let mut levels = Vec::<Vec<Point>>::new();
        let mut route = loop {
            if let Some(&goal) = entered.iter().filter(|cell| query.goals.contains(cell)).min() {
                break vec![goal];
            }
            let fallen = fallen(levels.len());
            entered.retain(|&at| {
                self.is_free(at, fallen) && !std::mem::replace(&mut met[fallen][at], true)
            });
            if entered.is_empty() || query.limit == Some(levels.len() as u32) {
                return None;
            }
            let next = entered.iter().flat_map(|&cell| self.steps(cell, fallen)).collect();
            levels.push(std::mem::replace(&mut entered, next));
        };
        while let Some(level) = levels.pop() {
            let to = route[route.len() - 1];
            let source = self.vectors().iter().find_map(|&(down, right)| {
                let from = plus(to, (-down, -right));
                self.step(from, (down, right), fallen(levels.len()))
                    .filter(|_| level.contains(&from))?;
                Some(from)
            });
            route.push(source.unwrap());
        }
        route.reverse();
        Some(route)
    }
}
