//! Walls that move, beside a tuned queue, A*, and a flood on bytes.
//!
//! Each row is one core, from a byte for each cell to the fewest moves, which are checked.

mod rivals;
mod walls;

use std::hint::black_box;
use std::iter;
use std::num::NonZeroU32;

use wallfall::grid::{
    Batch, Ends, Grids, Layer, Motion, Playback, Point, Query, Rules, Size, Wrap,
};

use self::rivals::{Cell, Rival};
use self::walls::{DRIFTS, Drifting, Frames, Walls};
use crate::stopwatch::{self, figure};

/// Cells of distinct grids in a batch: too many for a branch predictor to learn.
const CELLS: usize = 1 << 20;
const LAPS: usize = 7;
/// A set of frames has so many, of this side.
const FRAMES: usize = 128;
const SIDE: usize = 32;

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// Grids in which so many cells in a thousand are set. The first and the last are not.
    fn grids(&mut self, size: Size, count: usize, per_mille: usize) -> Vec<u8> {
        let mut cells = vec![0; count * size.cells()];
        for grid in cells.chunks_mut(size.cells()) {
            grid[1..size.cells() - 1].fill_with(|| u8::from(self.below(1000) < per_mille));
        }
        cells
    }
}

/// A name, and what fills the answers.
type Entrant<'a> = (&'a str, &'a mut dyn FnMut(&mut [i32]));

/// Races a batch of `count` queries against some rivals, and prints its row.
fn row(name: &str, count: usize, batch: Batch, rivals: &mut [Entrant]) -> f64 {
    let mut answers = vec![vec![0; count]; 1 + rivals.len()];
    let (ours, theirs) = answers.split_first_mut().unwrap();
    let mut ours = || batch.distance(black_box(ours)).unwrap();
    let calls = rivals.iter_mut().zip(theirs);
    let mut calls = Vec::from_iter(calls.map(|((_, rival), answers)| || rival(black_box(answers))));
    let mut all: Vec<&mut dyn FnMut()> = vec![&mut ours];
    all.extend(calls.iter_mut().map(|call| call as &mut dyn FnMut()));
    let times = stopwatch::race(LAPS, &mut all);
    assert!(answers.iter().all(|each| *each == answers[0]), "{name}: the answers differ");

    let microseconds = |time: f64| figure(time * 1e6 / count as f64);
    let against = rivals.iter().zip(&times[1..]).map(|((rival, _), &time)| {
        format!("{rival} {} ({}x)", microseconds(time), figure(time / times[0]))
    });
    let with_route = 100 * answers[0].iter().filter(|&&moves| moves >= 0).count() / count;
    let (ours, against) = (microseconds(times[0]), Vec::from_iter(against).join(", "));
    println!("| {name} | {with_route}% | {ours} | {against} |");
    times[0]
}

/// The same against all three rivals. `problem` gives the walls and the ends of one query.
fn row_of_three<const ROWS: usize, const COLUMNS: usize, W: Walls<COLUMNS>>(
    name: &str,
    count: usize,
    batch: Batch,
    problem: impl Fn(usize) -> (W, Cell, Cell),
) -> Option<f64> {
    let each = |search: fn(&mut Rival<ROWS, COLUMNS>, &W, Cell, Cell) -> i32| {
        let (mut rival, problem) = (Rival::new(), &problem);
        move |answers: &mut [i32]| {
            for (index, answer) in answers.iter_mut().enumerate() {
                let (walls, start, goal) = problem(index);
                *answer = search(&mut rival, &walls, start, goal);
            }
        }
    };
    let rivals: &mut [Entrant] = &mut [
        ("queue", &mut each(Rival::queue)),
        ("A*", &mut each(Rival::a_star)),
        ("bytes", &mut each(Rival::flood)),
    ];
    crate::wants_row(name).then(|| row(name, count, batch, rivals))
}

fn rules(motion: Motion) -> Rules {
    Rules::builder().motion(motion).build().unwrap()
}

fn shaped<const ROWS: usize, const COLUMNS: usize>(cells: &[u8]) -> &[[[u8; COLUMNS]; ROWS]] {
    cells.as_chunks().0.as_chunks().0
}

/// From corner to corner, under `N` layers. The densities are of the fixed walls, and of each layer.
fn drifting<const ROWS: usize, const COLUMNS: usize, const N: usize, const WRAPS: bool>(
    count: usize,
    densities: (usize, usize),
) {
    let (size, mut random) = (Size::new(ROWS, COLUMNS).unwrap(), Random(16954));
    let fixed = random.grids(size, count, densities.0);
    let layers = [(); N].map(|()| random.grids(size, count, densities.1));
    let drifts = DRIFTS[..N].iter().map(|&(down, right)| Layer::Drift { down, right });
    let rules = rules(Motion::default().with_layers(drifts).with_wrap(WRAPS.then_some(Wrap::Grid)));
    let views = layers.each_ref().map(|layer| Grids::from_bytes(size, layer).unwrap());
    let query = Query::new(Grids::from_bytes(size, &fixed).unwrap()).layers(&views);

    let (motion, alone) = (if WRAPS { "wrapping" } else { "drifting" }, count == 1);
    let name = format!("{size}, {motion} in {N} directions{}", if alone { ", alone" } else { "" });
    row_of_three::<ROWS, COLUMNS, _>(&name, count, Batch::of(&rules, query), |index| {
        let layers = layers.each_ref().map(|layer| &shaped(layer)[index]);
        let walls = Drifting::<ROWS, COLUMNS, N, WRAPS> { fixed: &shaped(&fixed)[index], layers };
        (walls, (0, 0), (ROWS - 1, COLUMNS - 1))
    });
}

/// From the middle to any edge, among 25% walls and two fires.
fn fire<const SIDE: usize>() {
    let (size, mut random) = (Size::new(SIDE, SIDE).unwrap(), Random(16954));
    let (count, middle) = (CELLS / size.cells(), SIDE / 2);
    let (mut walls, mut fires) = (random.grids(size, count, 250), vec![0; CELLS]);
    for (walls, fires) in walls.chunks_mut(size.cells()).zip(fires.chunks_mut(size.cells())) {
        walls[middle * SIDE + middle] = 0;
        (0..2).for_each(|_| fires[random.below(size.cells())] = 1);
    }
    let is_outer = |at: usize| at == 0 || at == SIDE - 1;
    let edge = Vec::from_iter(size.points().filter(|at| is_outer(at.row) || is_outer(at.column)));
    let (start, layers) =
        ([Point::new(middle, middle)], [Grids::from_bytes(size, &fires).unwrap()]);
    let query = Query::new(Grids::from_bytes(size, &walls).unwrap()).layers(&layers);
    let query = query.starts(Ends::Same(&start)).goals(Ends::Same(&edge));
    let rules = rules(Motion::default().with_layers([Layer::Spread]));

    let mut rival = Rival::<SIDE, SIDE>::new();
    let mut queues = |answers: &mut [i32]| {
        let grids = walls.chunks(size.cells()).zip(fires.chunks(size.cells()));
        for (answer, (walls, fires)) in answers.iter_mut().zip(grids) {
            *answer = rival.two_queues(walls, fires, (middle, middle));
        }
    };
    let name = format!("{size}, fire");
    if crate::wants_row(&name) {
        row(&name, count, Batch::of(&rules, query), &mut [("two queues", &mut queues)]);
    }
}

/// Frames of 30% walls, each drawn on its own.
fn own_frames() {
    let (size, mut random, count) = (Size::new(SIDE, SIDE).unwrap(), Random(16954), 256);
    let cells = random.grids(size, count * FRAMES, 300);
    let films = shaped::<SIDE, SIDE>(&cells).as_chunks::<FRAMES>().0;
    let rules = repeating_frames();
    let grids = Grids::from_bytes(size, &cells).unwrap();

    let (batch, heading) = (Batch::new(&rules, grids), "32x32, own frames");
    let problem = |index: usize| (Frames(&films[index]), (0, 0), (SIDE - 1, SIDE - 1));
    if let Some(ours) = row_of_three::<SIDE, SIDE, _>(heading, count, batch, problem) {
        let mut moves = vec![0; count];
        batch.distance(&mut moves).unwrap();
        let mut read = || {
            for (film, &moves) in films.iter().zip(&moves) {
                let used = film[..(moves + 1) as usize].as_flattened().as_flattened();
                black_box(memchr::memchr(2, used));
            }
        };
        let ratio = ours / stopwatch::race(LAPS, &mut [&mut read])[0];
        println!("| the same, over reading the frames used | | | {ratio:.2}x its time |");
    }
}

/// Many queries on one set of frames. A start is a free cell of the top left square of so many
/// cells a side, and a goal any cell of the bottom right one.
fn shared_frames(square: usize, ends: &str) {
    let (size, mut random, count) = (Size::new(SIDE, SIDE).unwrap(), Random(16954), 2048);
    let cells = random.grids(size, FRAMES, 300);
    let film = shaped::<SIDE, SIDE>(&cells).first_chunk::<FRAMES>().unwrap();
    let mut within = |first| Point::new(first + random.below(square), first + random.below(square));
    let is_free = |at: &Point| film[0][at.row][at.column] == 0;
    let starts = Vec::from_iter(iter::repeat_with(|| within(0)).filter(is_free).take(count));
    let goals = Vec::from_iter(iter::repeat_with(|| within(SIDE - square)).take(count));

    let rules = repeating_frames();
    let batch = Batch::new(&rules, Grids::from_bytes(size, &cells).unwrap());
    let batch = batch.starts(Ends::Each(&starts)).goals(Ends::Each(&goals));
    let name = format!("{size}, one set of frames, {ends}");
    row_of_three::<SIDE, SIDE, _>(&name, count, batch, |index| {
        let [start, goal] = [starts[index], goals[index]].map(|at| (at.row, at.column));
        (Frames(film), start, goal)
    });
}

fn repeating_frames() -> Rules {
    rules(Motion::frames(NonZeroU32::new(FRAMES as u32).unwrap(), Playback::Repeat))
}

pub fn race() {
    println!("| µs a query | with a route | wallfall | rivals (and how much slower) |");
    println!("|---|--:|--:|---|");
    let densities = (100, 150);
    drifting::<16, 16, 2, false>(CELLS / 256, densities);
    drifting::<32, 32, 2, false>(CELLS / 1024, densities);
    drifting::<16, 16, 2, true>(CELLS / 256, densities);
    drifting::<32, 32, 2, true>(CELLS / 1024, densities);
    fire::<16>();
    fire::<32>();
    own_frames();
    shared_frames(8, "far ends");
    shared_frames(SIDE, "any ends");
    drifting::<25, 120, 4, true>(1, (0, 200));
}
