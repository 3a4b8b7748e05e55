//! Whole maps of weighted cells, beside the better of a binary heap and Dial's buckets.
//!
//! Each row is one core, from arrays of walls and weights to an array of totals, which are checked.

mod rivals;

use std::fmt::Debug;
use std::hint::black_box;

use wallfall::grid::generate::Recipe;
use wallfall::grid::{Answers, Batch, Grids, Moves, Query, Question, Rules, Size, Weights};

use self::rivals::{Number, Rival};
use crate::stopwatch::{self, figure};

/// Cells of distinct maps in a batch: too many for a branch predictor to learn.
const CELLS: usize = 1 << 20;
const LAPS: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Terrain {
    /// No walls, and each weight drawn on its own.
    Random,
    /// No walls, and hills some 12 cells across.
    Smooth,
    /// A perfect maze, with random weights.
    Maze,
}

/// Square maps of one kind, whose weights are from 1 to just under 10.
struct Maps {
    size: Size,
    terrain: Terrain,
    walls: Vec<u8>,
    weights: Vec<f32>,
}

impl Maps {
    fn new(terrain: Terrain, side: usize, count: usize) -> Self {
        let size = Size::new(side, side).unwrap();
        let mut walls = vec![false; count * size.cells()];
        if terrain == Terrain::Maze {
            Recipe::new(size, 1).maze(true).build().unwrap().fill(0, &mut walls).unwrap();
        }
        let mut state = 16954_u64;
        let mut fraction = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 44) as f32 / (1 << 20) as f32
        };
        let mut weights = Vec::new();
        for _ in 0..count {
            let waves: [[f32; 3]; 4] = [(); 4].map(|()| [(); 3].map(|()| fraction() - 0.5));
            weights.extend(size.points().map(|cell| {
                let wave = |[down, right, phase]: [f32; 3]| {
                    (down * cell.row as f32 + right * cell.column as f32 + 6.3 * phase).sin()
                };
                let height = match terrain {
                    Terrain::Smooth => 0.5 + waves.map(wave).iter().sum::<f32>() / 8.1,
                    Terrain::Random | Terrain::Maze => fraction(),
                };
                1.0 + 9.0 * height
            }));
        }
        Self { size, terrain, walls: walls.into_iter().map(u8::from).collect(), weights }
    }

    fn race_integers(&self) {
        let weights: Vec<u8> = self.weights.iter().map(|&weight| weight as u8).collect();
        self.race::<_, 4>("integers", Weights::U8(&weights), &weights);
    }

    fn race_floats(&self) {
        self.race::<_, 8>("`f32`", Weights::F32(&self.weights), &self.weights);
    }

    fn race<N: Number, const MOVES: usize>(&self, kind: &str, ours: Weights, theirs: &[N])
    where
        N::Total: Default + PartialEq + Debug,
        for<'a> &'a mut [N::Total]: Into<Answers<'a>>,
    {
        let (cells, count) = (self.size.cells(), theirs.len() / self.size.cells());
        let terrain = match self.terrain {
            Terrain::Random => "random",
            Terrain::Smooth => "smooth",
            Terrain::Maze => "mazes",
        };
        let alone = if count == 1 { ", alone" } else { "" };
        let name = format!("{}, {terrain}, {kind}, {MOVES} moves{alone}", self.size);
        if !crate::wants_row(&name) {
            return;
        }

        let rules = Rules::new(if MOVES == 4 { Moves::four() } else { Moves::eight() });
        let query = Query::new(Grids::from_bytes(self.size, &self.walls).unwrap()).weights(ours);
        let mut answers = [(); 3].map(|()| vec![N::Total::default(); theirs.len()]);
        let [by_batch, by_heap, by_buckets] = &mut answers;
        let mut batch = || {
            let batch = Batch::of(&rules, query);
            batch.ask(Question::Distances, black_box(&mut by_batch[..])).unwrap();
        };
        type Search<N, const MOVES: usize> =
            fn(&mut Rival<MOVES>, &[u8], &[N], &mut [<N as Number>::Total]);
        let each_map = |search: Search<N, MOVES>, rival: &mut _, answers: &mut [N::Total]| {
            let maps = self.walls.chunks(cells).zip(theirs.chunks(cells));
            for ((walls, weights), answers) in maps.zip(answers.chunks_mut(cells)) {
                search(rival, walls, weights, black_box(answers));
            }
        };
        let [mut first, mut second] = [(); 2].map(|()| Rival::new(self.size.rows()));
        let mut heap = || each_map(Rival::heap, &mut first, by_heap);
        let mut buckets = || each_map(Rival::buckets, &mut second, by_buckets);
        let times = stopwatch::race(LAPS, &mut [&mut batch, &mut heap, &mut buckets]);
        assert!(answers[0] == answers[1] && answers[0] == answers[2], "{name}: the answers differ");

        let microseconds: Vec<_> =
            times.iter().map(|time| figure(time * 1e6 / count as f64)).collect();
        let ratio = figure(times[1].min(times[2]) / times[0]);
        println!("| {name} | {} | {ratio}x |", microseconds.join(" | "));
    }
}

pub fn race() {
    println!("| µs a map | wallfall | heap | buckets | faster by |");
    println!("|---|--:|--:|--:|--:|");
    let batch =
        |terrain, side: usize| Maps::new(terrain, side, (CELLS / side.pow(2)).next_multiple_of(32));
    for terrain in [Terrain::Random, Terrain::Smooth] {
        for side in [12, 30, 64] {
            batch(terrain, side).race_integers();
        }
        for side in [12, 30, 64] {
            batch(terrain, side).race_floats();
        }
    }
    for side in [13, 31, 63, 95, 255] {
        batch(Terrain::Maze, side).race_integers();
    }
    batch(Terrain::Maze, 63).race_floats();
    Maps::new(Terrain::Maze, 501, 1).race_integers();
    let large = Maps::new(Terrain::Random, 500, 1);
    large.race_integers();
    large.race_floats();
}
