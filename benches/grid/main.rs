//! Grid searches beside their rivals: `cargo bench --bench grid -- [static] [falling] [scaling]`.
//!
//! Every figure is a ratio, so the contestants take turns within one run, and each keeps its best
//! time. They must agree on the answer first.

mod baseline;
mod maps;

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use baseline::ArrayQueue;
use wallfall::grid::{Falling, Grid, Moves, Point, Search};

fn main() {
    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let parts = [("static", standing as fn()), ("falling", falling), ("scaling", scaling)];
    // `cargo test --all-targets` runs this program too, unoptimised and without `--bench`.
    if std::env::args().any(|arg| arg == "--bench") {
        for (name, part) in parts {
            if asked.is_empty() || asked.iter().any(|arg| arg == name) {
                part();
            }
        }
    }
}

/// Each contestant's best time, in microseconds.
fn race<T: PartialEq + Debug, const N: usize>(mut field: [&mut dyn FnMut() -> T; N]) -> [f64; N] {
    let answers = field.each_mut().map(|run| run());
    assert!(answers.iter().all(|answer| *answer == answers[0]), "they disagree: {answers:?}");
    let mut best = [f64::INFINITY; N];
    for _ in 0..3 {
        for (run, best) in field.iter_mut().zip(&mut best) {
            let turn = Instant::now();
            while turn.elapsed() < Duration::from_millis(10) {
                let began = Instant::now();
                black_box(run());
                *best = best.min(began.elapsed().as_secs_f64() * 1e6);
            }
        }
    }
    best
}

/// The first cell in reading order of the largest region.
fn start_of(search: &mut Search) -> Point {
    let largest = search.regions().unwrap().max_by_key(|region| region.size).unwrap();
    search.reach(&[largest.cell]).cells().min().unwrap()
}

fn standing() {
    let mut maps = maps::published();
    maps.extend([
        ("empty 1024", maps::scattered(1024, 0)),
        ("10% walls 1024", maps::scattered(1024, 10)),
        ("35% walls 1024", maps::scattered(1024, 35)),
        ("maze 1023", maps::maze(1023)),
        ("spiral 511", maps::spiral(511)),
    ]);
    let mut rows = Vec::new();
    for (name, grid) in &maps {
        rows.push((name, 4, compare::<4>(grid, &Moves::four())));
        rows.push((name, 8, compare::<8>(grid, &Moves::eight())));
    }
    for (query, title) in ["reach", "distance to the farthest cell"].into_iter().enumerate() {
        println!("\n| {title} | moves | µs | array queue | branchless queue | pathfinding |");
        println!("|---|--:|--:|--:|--:|--:|");
        let mut logs = [0.0; 3];
        for (name, moves, times) in &rows {
            let [ours, rivals @ ..] = times[query];
            let [a, b, c] = rivals.map(|time| time / ours);
            println!("| {name} | {moves} | {ours:.0} | {a:.1}x | {b:.1}x | {c:.0}x |");
            logs = [logs[0] + a.ln(), logs[1] + b.ln(), logs[2] + c.ln()];
        }
        let [a, b, c] = logs.map(|sum| (sum / rows.len() as f64).exp());
        println!("| geometric mean | | | {a:.1}x | {b:.1}x | {c:.0}x |");
    }
}

fn compare<const MOVES: usize>(grid: &Grid, moves: &Moves) -> [[f64; 4]; 2] {
    let vectors = moves.vectors();
    let mut search = Search::new(grid, moves);
    let start = start_of(&mut search);
    let (goal, _) = search.distances(&[start]).farthest().unwrap();
    let [mut usual, mut branchless] = [(); 2].map(|()| ArrayQueue::<MOVES>::new(grid, vectors));
    let reach = race([
        &mut || search.reach(&[start]).len(),
        &mut || usual.search::<false>(start, None).0,
        &mut || branchless.search::<true>(start, None).0,
        &mut || baseline::pathfinding_reach(grid, vectors, start),
    ]);
    let distance = race([
        &mut || search.distance(&[start], goal),
        &mut || usual.search::<false>(start, Some(goal)).1,
        &mut || branchless.search::<true>(start, Some(goal)).1,
        &mut || baseline::pathfinding_distance(grid, vectors, start, goal),
    ]);
    [reach, distance]
}

fn falling() {
    println!("\n| falling walls, 512x512 | seconds | µs | (second, row, column) BFS |");
    println!("|---|--:|--:|--:|");
    let moves = Moves::eight().and(Moves::stay());
    let (start, goal) = (Point::new(511, 0), Point::new(0, 511));
    for percent in [2, 10, 25] {
        let grid = maps::scattered(512, percent);
        let mut ours = || Falling::new(&grid, &moves).unwrap().distance(&[start], goal);
        let seconds = ours().expect("a trapped player would make a short race");
        let [ours, plain] =
            race([&mut ours, &mut || baseline::falling(&grid, moves.vectors(), start, goal)]);
        println!("| {percent}% walls | {seconds} | {ours:.0} | {:.0}x |", plain / ours);
    }
}

/// Each side is √10 times the one before.
fn scaling() {
    println!("\n| ten times the cells | sides | reach | distance |");
    println!("|---|---|--:|--:|");
    let kinds = [
        ("empty", (|side| maps::scattered(side, 0)) as fn(usize) -> Grid),
        ("25% walls", |side| maps::scattered(side, 25)),
        ("maze", maps::maze),
        ("spiral", maps::spiral),
    ];
    for (name, make) in kinds {
        let sides = [511, 1615, 5107];
        let times = sides.map(|side| {
            let grid = make(side);
            let mut search = Search::new(&grid, &Moves::four());
            let start = [start_of(&mut search)];
            let (goal, _) = search.distances(&start).farthest().unwrap();
            let [reach] = race([&mut || search.reach(&start).len()]);
            let [distance] = race([&mut || search.distance(&start, goal)]);
            (reach, distance)
        });
        for step in 1..sides.len() {
            let (small, large) = (times[step - 1], times[step]);
            let (reach, distance) = (large.0 / small.0, large.1 / small.1);
            let (from, to) = (sides[step - 1], sides[step]);
            println!("| {name} | {from} to {to} | {reach:.1}x | {distance:.1}x |");
        }
    }
}
