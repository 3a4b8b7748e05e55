//! Every question by a plain queue, sharing no code with the library. The fuzz target uses it too.

use std::collections::VecDeque;
use std::mem::{replace, take};

use wallfall::grid::{Batch, Diagonals, Point, Replay, Routes, Rules, RulesError};
use wallfall::internal::batch_variants;

type Cell = (i64, i64);

/// One grid, with its rules and its ends.
#[derive(Clone, Debug)]
pub struct Puzzle<'a> {
    pub rules: &'a Rules,
    pub rows: usize,
    pub columns: usize,
    pub walls: &'a [u8],
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
}

fn cells(points: &[Point]) -> Vec<Cell> {
    points.iter().map(|at| (at.row as i64, at.column as i64)).collect()
}

/// For each cell, those that are one move away.
type Graph = Vec<Vec<usize>>;

fn search(graph: &Graph, sources: &[usize]) -> Vec<i32> {
    let mut distances = vec![-1; graph.len()];
    sources.iter().for_each(|&source| distances[source] = 0);
    let mut queue = VecDeque::from(sources.to_vec());
    while let Some(cell) = queue.pop_front() {
        for &next in &graph[cell] {
            if distances[next] < 0 {
                distances[next] = distances[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

impl Puzzle<'_> {
    fn index(&self, (row, column): Cell) -> Option<usize> {
        let inside =
            row >= 0 && row < self.rows as i64 && column >= 0 && column < self.columns as i64;
        inside.then(|| row as usize * self.columns + column as usize)
    }

    fn all(&self) -> impl Iterator<Item = Cell> {
        (0..self.walls.len()).map(|at| ((at / self.columns) as i64, (at % self.columns) as i64))
    }

    fn is_free(&self, cell: Cell, second: i64) -> bool {
        self.index(cell).is_some()
            && self.index((cell.0 - second, cell.1)).is_none_or(|at| self.walls[at] == 0)
    }

    fn moves(&self) -> impl Iterator<Item = Cell> {
        self.rules.moves().vectors().iter().map(|&(down, right)| (down.into(), right.into()))
    }

    fn target(&self, (row, column): Cell, (down, right): Cell, second: i64) -> Option<Cell> {
        let to = (row + down, column + right);
        let beside =
            || [(to.0, column), (row, to.1)].iter().filter(|&&at| self.is_free(at, 0)).count();
        let passes = (down.abs(), right.abs()) != (1, 1)
            || match self.rules.diagonals() {
                Diagonals::Always => true,
                Diagonals::OneFree => beside() >= 1,
                Diagonals::BothFree => beside() == 2,
            };
        (self.is_free(to, second) && passes).then_some(to)
    }

    /// With a `sign` of -1, the moves are made backwards.
    fn graph(&self, sign: i64) -> Graph {
        let mut graph = vec![Vec::new(); self.walls.len()];
        for (cell, next) in self.all().zip(&mut graph).filter(|&(cell, _)| self.is_free(cell, 0)) {
            for (down, right) in self.moves() {
                if let Some(to) = self.target(cell, (sign * down, sign * right), 0) {
                    next.push(self.index(to).unwrap());
                }
            }
        }
        graph
    }

    fn free(&self, ends: &[Point]) -> Vec<usize> {
        let free = cells(ends).into_iter().filter(|&cell| self.is_free(cell, 0));
        free.map(|cell| self.index(cell).unwrap()).collect()
    }

    pub fn distances(&self) -> Vec<i32> {
        search(&self.graph(1), &self.free(&self.starts))
    }

    /// Keeps where the player can be at each second, and traces back through that.
    fn route(&self) -> Option<Vec<Point>> {
        let fall = i64::from(self.rules.falls());
        let (goals, mut entered) = (cells(&self.goals), cells(&self.starts));
        entered.retain(|&cell| self.is_free(cell, 0));
        let mut met = vec![vec![false; self.walls.len()]; fall as usize * self.rows + 1];
        let mut seconds = Vec::<Vec<Cell>>::new();
        let mut route = loop {
            if let Some(&goal) = goals.iter().filter(|goal| entered.contains(goal)).min() {
                break vec![goal];
            }
            let fallen = fall * seconds.len() as i64;
            let met = &mut met[self.rows.min(fallen as usize)];
            entered.retain(|&cell| {
                self.is_free(cell, fallen) && !replace(&mut met[self.index(cell).unwrap()], true)
            });
            entered.first()?;
            let from = take(&mut entered);
            for &cell in &from {
                entered.extend(self.moves().filter_map(|step| self.target(cell, step, fallen)));
            }
            seconds.push(from);
        };
        while let Some(before) = seconds.pop() {
            let (to, fallen) = (route[route.len() - 1], fall * seconds.len() as i64);
            let mut sources = self.moves().map(|step| ((to.0 - step.0, to.1 - step.1), step));
            let legal = |&(from, step): &_| {
                before.contains(&from) && self.target(from, step, fallen).is_some()
            };
            route.push(sources.find(legal).unwrap().0);
        }
        Some(
            route
                .iter()
                .rev()
                .map(|&(row, column)| Point::new(row as usize, column as usize))
                .collect(),
        )
    }

    fn labels(&self) -> Vec<i32> {
        let (graph, mut labels, mut count) = (self.graph(1), vec![0; self.walls.len()], 0);
        for first in 0..graph.len() {
            if self.walls[first] == 0 && labels[first] == 0 {
                count += 1;
                let mut stack = vec![first];
                while let Some(cell) = stack.pop() {
                    if replace(&mut labels[cell], count) == 0 {
                        stack.extend(&graph[cell]);
                    }
                }
            }
        }
        labels
    }

    fn diameter(&self) -> i32 {
        let graph = self.graph(1);
        (0..graph.len()).flat_map(|cell| search(&graph, &[cell])).fold(0, i32::max)
    }

    fn best_moves(&self) -> Vec<u32> {
        let left = search(&self.graph(-1), &self.free(&self.goals));
        let left = |cell| left[self.index(cell).unwrap()];
        let is_best = |cell, step| {
            left(cell) > 0
                && self.target(cell, step, 0).is_some_and(|to| left(to) == left(cell) - 1)
        };
        let mask = |cell| {
            self.moves().enumerate().map(|(bit, step)| u32::from(is_best(cell, step)) << bit).sum()
        };
        self.all().map(mask).collect()
    }
}

/// Holds every engine's answer to every question about `batch` against those for `puzzles`.
pub fn check(batch: Batch<'_>, rules: &Rules, puzzles: &[Puzzle]) {
    fn ask<'a, T: Copy + PartialEq + std::fmt::Debug>(
        (batch, what, junk): (Batch<'a>, &str, T),
        question: fn(&Batch<'a>, &mut [T]) -> Result<(), RulesError>,
        expected: impl Iterator<Item = T>,
    ) {
        let expected: Vec<T> = expected.collect();
        for (engine, batch) in batch_variants(batch) {
            let mut found = vec![junk; expected.len()];
            question(&batch, &mut found).unwrap();
            assert_eq!(found, expected, "{what} on {engine}");
        }
    }

    let routes: Vec<_> = puzzles.iter().map(Puzzle::route).collect();
    let mut found = Routes::default();
    for (engine, batch) in batch_variants(batch) {
        batch.routes(&mut found).unwrap();
        let found: Vec<_> = found.iter().map(|route| route.map(<[_]>::to_vec)).collect();
        assert_eq!(found, routes, "routes on {engine}");
    }
    // A best route is accepted, and meets no goal before its last cell.
    for cut in [0, 1] {
        let route = |index: usize, cells: &mut Vec<Point>| {
            cells.extend(routes[index].iter().flat_map(|route| &route[..route.len() - cut]));
        };
        let mut replays = vec![Replay::default(); routes.len()];
        batch.check(&route, &mut replays).unwrap();
        let expected = routes.iter().map(|route| match route {
            Some(route) if cut == 0 => Replay::Arrives { cost: (route.len() - 1) as f64 },
            _ => Replay::EndsShort,
        });
        assert_eq!(replays, Vec::from_iter(expected));
    }
    let distances =
        routes.iter().map(|route| route.as_ref().map_or(-1, |route| route.len() as i32 - 1));
    ask((batch, "distance", -7), Batch::distance, distances);
    ask((batch, "reachable", true), Batch::reachable, routes.iter().map(Option::is_some));
    if rules.falls() {
        return assert_eq!(batch.regions(&mut vec![0; puzzles.len()]), Err(RulesError::WallsFall));
    }

    let maps: Vec<_> = puzzles.iter().map(Puzzle::distances).collect();
    let reach = maps.iter().map(|map| map.iter().filter(|&&distance| distance >= 0).count() as i32);
    ask((batch, "reach", -7), Batch::reach, reach);
    ask((batch, "distances", -7), Batch::distances, maps.into_iter().flatten());
    ask((batch, "best moves", !0), Batch::best_moves, puzzles.iter().flat_map(Puzzle::best_moves));
    // A search from every cell is slow.
    if puzzles.iter().map(|puzzle| puzzle.walls.len().pow(2)).sum::<usize>() < 400_000 {
        ask((batch, "diameter", -7), Batch::diameter, puzzles.iter().map(Puzzle::diameter));
    }

    let moves = rules.moves().vectors();
    if moves.iter().all(|&(down, right)| moves.contains(&(-down, -right))) {
        let labels: Vec<_> = puzzles.iter().map(Puzzle::labels).collect();
        ask(
            (batch, "regions", -7),
            Batch::regions,
            labels.iter().map(|map| *map.iter().max().unwrap()),
        );
        ask((batch, "labels", -7), Batch::labels, labels.into_iter().flatten());
    } else {
        assert!(matches!(batch.regions(&mut vec![0; puzzles.len()]), Err(RulesError::OneWay(_))));
    }
}
