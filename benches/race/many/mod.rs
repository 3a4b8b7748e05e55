//! Many small grids beside an array queue.
//!
//! Each row is one core, from a byte a cell in RAM, with the packing timed and the answers checked.

pub mod files;
mod queue;

use std::fmt::Debug;
use std::hint::black_box;

use queue::Queue;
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
}

fn make(walls: Walls, size: Size) -> Vec<u8> {
    let mut state = 16954_u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    let (rows, columns) = (size.rows(), size.columns());
    let mut all = vec![1; DISTINCT / size.cells() * size.cells()];
    for grid in all.chunks_mut(size.cells()) {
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
        rivals: [Rival<T>; 2],
    ) {
        let kind = match self.walls {
            Walls::Scattered(percent) => format!("{percent}% walls"),
            Walls::Maze => "mazes".to_owned(),
        };
        let (name, cells) = (format!("{}, {kind}, {}", self.name, self.size), self.size.cells());
        if !crate::wants_row(&name) {
            return;
        }
        let distinct = make(self.walls, self.size);
        let all = distinct.repeat(BYTES / DISTINCT / self.less);
        let few = &distinct[..distinct.len() / cells / self.less * cells];
        let batch = Batch::new(self.rules, Grids::from_bytes(self.size, &all).unwrap());
        let mut answers = vec![T::default(); all.len() / cells * self.each];
        ours(&batch, &mut answers).unwrap();
        let [mut usual, mut branchless] = rivals.map(|rival| {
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
            move || run(None)
        });
        let times = stopwatch::race(
            LAPS,
            &mut [
                &mut || ours(&batch, black_box(&mut answers)).unwrap(),
                &mut usual,
                &mut branchless,
                &mut || _ = black_box(memchr::memchr(2, black_box(&all))),
            ],
        );
        let each = |time: f64, bytes: &[u8]| time * 1e9 / (bytes.len() / cells) as f64;
        let (ours, queue) = (each(times[0], &all), each(times[1].min(times[2]), few));
        let [time, queue, gain, reading] =
            [ours, queue, queue / ours, times[0] / times[3]].map(figure);
        println!("| {name} | {time} | {queue} | {gain}x | {reading}x |");
    }
}

/// Races `$question` against both forms of a queue with `$moves` moves.
macro_rules! race {
    ($work:expr, $question:ident, $moves:literal, |$queue:ident, $grid:ident, $out:ident| $rival:expr) => {{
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
        "| work | ns a grid | the queue's | faster | of the time to read |\n|---|--:|--:|--:|--:|"
    );
    let sides = [8, 13, 16, 30, 32, 64];
    for side in sides {
        race!(square("distance", side), distance, 4, |queue, grid, out| out[0] =
            queue.distance(grid));
    }
    for side in sides {
        race!(square("reachable", side), reachable, 4, |queue, grid, out| out[0] =
            queue.distance(grid) >= 0);
    }
    for side in [15, 31, 63] {
        let work = Work { walls: Walls::Maze, ..square("distance", side) };
        race!(work, distance, 4, |queue, grid, out| out[0] = queue.distance(grid));
    }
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
