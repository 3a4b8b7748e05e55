//! Many small grids beside the best scalar search.
//!
//! Each row is one core, from a byte a cell in RAM, with the packing timed and the answers checked.

pub mod files;
mod queue;
pub mod routes;
mod two_stacks;
pub mod wide;

use std::fmt::Debug;
use std::hint::black_box;

use queue::Queue;
use two_stacks::TwoStacks;
use wallfall::grid::{Batch, Diagonals, Grids, Moves, Rules, RulesError, Size};

use crate::stopwatch::{self, figure};

/// Far more than any cache holds.
const BYTES: usize = 128 << 20;
/// Cells of distinct grids: too many for a branch predictor to learn. The rival is timed on these.
const DISTINCT: usize = 2 << 20;
const LAPS: usize = 5;

#[derive(Clone, Copy)]
enum Walls {
    /// This many in a hundred, with the corners free.
    Scattered(u64),
    /// Corridors with no loops, dug by a random depth-first walk.
    Maze,
    /// One corridor that winds through every other row.
    Snake,
}

fn make(walls: Walls, size: Size, cells: usize) -> Vec<u8> {
    let mut state = 16954_u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    let (rows, columns) = (size.rows(), size.columns());
    let mut all = vec![1; cells / size.cells() * size.cells()];
    for grid in all.chunks_mut(size.cells()) {
        if let Walls::Snake = walls {
            let gap = |row: usize| if row % 4 == 1 { columns - 1 } else { 0 };
            for (cell, at) in grid.iter_mut().zip(size.points()) {
                *cell = u8::from(at.row % 2 == 1 && at.column != gap(at.row));
            }
            continue;
        }
        let Walls::Scattered(percent) = walls else {
            let mut trail = vec![(0_usize, 0_usize)];
            grid[0] = 0;
            while let Some(&(row, column)) = trail.last() {
                let (up, left) = (row.wrapping_sub(2), column.wrapping_sub(2));
                let mut undug =
                    vec![(up, column), (row + 2, column), (row, left), (row, column + 2)];
                undug.retain(|&(r, c)| r < rows && c < columns && grid[r * columns + c] == 1);
                if undug.is_empty() {
                    trail.pop();
                    continue;
                }
                let (r, c) = undug[below(undug.len() as u64) as usize];
                (grid[r * columns + c], grid[(r + row) / 2 * columns + (c + column) / 2]) = (0, 0);
                trail.push((r, c));
            }
            continue;
        };
        grid.fill_with(|| u8::from(below(100) < percent));
        for corner in [0, columns - 1, (rows - 1) * columns, rows * columns - 1] {
            grid[corner] = 0;
        }
    }
    all
}

struct Work<'a> {
    name: &'a str,
    rules: &'a Rules,
    walls: Walls,
    size: Size,
    /// Answers for each grid.
    each: usize,
    /// How many times less than the usual amount to do, as the work is slow.
    less: usize,
}

type Rival<'a, T> = &'a mut dyn FnMut(&[u8], &mut [T]);

impl Work<'_> {
    fn race<T: Copy + Default + PartialEq + Debug>(
        &self,
        ours: impl Fn(&Batch, &mut [T]) -> Result<(), RulesError>,
        queues: [Rival<T>; 2],
        a_star: Option<Rival<T>>,
    ) {
        let kind = match self.walls {
            Walls::Scattered(percent) => format!("{percent}% walls"),
            Walls::Maze => "mazes".to_owned(),
            Walls::Snake => "snakes".to_owned(),
        };
        let (name, cells) = (format!("{}, {kind}, {}", self.name, self.size), self.size.cells());
        if !crate::wants_row(&name) {
            return;
        }
        let distinct = make(self.walls, self.size, DISTINCT);
        let all = distinct.repeat(BYTES / DISTINCT / self.less);
        let few = &distinct[..distinct.len() / cells / self.less * cells];
        let batch = Batch::new(self.rules, Grids::from_bytes(self.size, &all).unwrap());
        let mut answers = vec![T::default(); all.len() / cells * self.each];
        ours(&batch, &mut answers).unwrap();
        let mut rivals = Vec::new();
        for rival in queues
            .into_iter()
            .map(|rival| rival as Rival<T>)
            .chain(a_star.map(|rival| rival as Rival<T>))
        {
            let mut theirs = vec![T::default(); few.len() / cells * self.each];
            let mut run = move |check: Option<&[T]>| {
                few.chunks(cells)
                    .zip(theirs.chunks_mut(self.each))
                    .for_each(|(grid, out)| rival(grid, out));
                assert!(
                    check.is_none_or(|ours| ours.starts_with(black_box(&theirs))),
                    "they disagree"
                );
            };
            run(Some(&answers));
            rivals.push(move || run(None));
        }
        let mut run_ours = || ours(&batch, black_box(&mut answers)).unwrap();
        let mut read = || _ = black_box(memchr::memchr(2, black_box(&all)));
        let mut runs: Vec<&mut dyn FnMut()> = vec![&mut run_ours, &mut read];
        runs.extend(rivals.iter_mut().map(|run| run as &mut dyn FnMut()));
        let times = stopwatch::race(LAPS, &mut runs);
        let each = |time: f64, bytes: &[u8]| time * 1e9 / (bytes.len() / cells) as f64;
        let ours = each(times[0], &all);
        let gain = |time: f64| figure(each(time, few) / ours) + "x";
        let (over_queue, over_a_star) =
            (gain(times[2].min(times[3])), times.get(4).copied().map(gain));
        let [time, reading] = [ours, times[0] / times[1]].map(figure);
        println!(
            "| {name} | {time} | {over_queue} | {} | {reading}x |",
            over_a_star.unwrap_or_default()
        );
    }
}

/// Races `$question` against both forms of a queue with `$moves` moves, and perhaps A*.
macro_rules! race {
    ($work:expr, $question:ident, $moves:literal, |$queue:ident, $grid:ident, $out:ident| $rival:expr) => {
        race!($work, $question, $moves, |$queue, $grid, $out| $rival, None)
    };
    ($work:expr, $question:ident, $moves:literal, |$queue:ident, $grid:ident, $out:ident| $rival:expr, $a_star:expr) => {{
        let work = $work;
        let mut usual = Queue::<$moves, false>::new(work.rules, work.size);
        let mut branchless = Queue::<$moves, true>::new(work.rules, work.size);
        work.race(
            |batch, answers| batch.$question(answers),
            [
                &mut |$grid, $out| {
                    let $queue = &mut usual;
                    $rival
                },
                &mut |$grid, $out| {
                    let $queue = &mut branchless;
                    $rival
                },
            ],
            $a_star,
        );
    }};
}

pub fn in_memory() {
    let four = Rules::default();
    let square = |name, side| Work {
        name,
        rules: &four,
        walls: Walls::Scattered(25),
        size: Size::new(side, side).unwrap(),
        each: 1,
        less: 1,
    };
    println!(
        "| work | ns a grid | over the queue | over A* | of the time to read |\n|---|--:|--:|--:|--:|"
    );
    let sides = [8, 13, 16, 30, 32, 64];
    let mazes = [15, 31, 63].map(|side| Work { walls: Walls::Maze, ..square("distance", side) });
    for work in sides.map(|side| square("distance", side)).into_iter().chain(mazes) {
        let mut a_star = TwoStacks::new(work.size);
        race!(
            work,
            distance,
            4,
            |queue, grid, out| out[0] = queue.distance(grid),
            Some(&mut |grid, out| out[0] = a_star.distance(grid))
        );
    }
    for work in sides.map(|side| square("reachable", side)) {
        let mut a_star = TwoStacks::new(work.size);
        race!(
            work,
            reachable,
            4,
            |queue, grid, out| out[0] = queue.distance(grid) >= 0,
            Some(&mut |grid, out| out[0] = a_star.distance(grid) >= 0)
        );
    }
    let size = Size::new(255, 64).unwrap();
    let snakes = Work {
        walls: Walls::Snake,
        size,
        each: size.cells(),
        less: 8,
        ..square("distance maps", 1)
    };
    race!(snakes, distances, 4, |queue, grid, out| queue.distances(grid, out));
    for side in [16, 32] {
        let work = Work { each: side * side, ..square("distance maps", side) };
        race!(work, distances, 4, |queue, grid, out| queue.distances(grid, out));
    }
    for (percent, side) in [(25, 16), (25, 32), (50, 16), (50, 32), (50, 64)] {
        let work = Work { walls: Walls::Scattered(percent), ..square("regions", side) };
        race!(work, regions, 4, |queue, grid, out| out[0] = queue.regions(grid));
    }
    race!(Work { less: 32, ..square("diameter", 14) }, diameter, 4, |queue, grid, out| out[0] =
        queue.diameter(grid));
    for rule in Diagonals::ALL {
        let (name, rules) =
            (format!("8 moves, {rule}"), Rules::new(Moves::eight()).with_diagonals(rule).unwrap());
        let work = Work { name: &name, rules: &rules, ..square("", 16) };
        race!(work, distance, 8, |queue, grid, out| out[0] = queue.distance(grid));
    }
    let rules = Rules::new(Moves::knight());
    race!(Work { rules: &rules, ..square("knight", 16) }, distance, 8, |queue, grid, out| out[0] =
        queue.distance(grid));
    let (rules, size) = (Rules::falling(None), Size::new(12, 10).unwrap());
    race!(Work { rules: &rules, size, ..square("falling", 1) }, distance, 9, |queue, grid, out| {
        out[0] = queue.falling(grid)
    });
}
