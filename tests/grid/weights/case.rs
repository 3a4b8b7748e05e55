//! A whole batch of weighted maps, made up from a stream of numbers, and the check of its answers.

use std::fmt::Debug;
use std::num::NonZeroUsize;

use wallfall::grid::{
    Answers, Batch, Cost, Ends, Grids, Point, Query, Question, Replay, Routes, Rules, RulesError,
    Size, Weights,
};
use wallfall::internal::batch_variants;

use super::plain::{self, Map};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    U8,
    U32,
    F32,
    F64,
}

impl Type {
    pub const ALL: [Self; 4] = [Self::U8, Self::U32, Self::F32, Self::F64];

    /// Sets of weights to draw from: usual, tied, free, and so large that they saturate a lane,
    /// swallow the others, or overflow.
    fn palettes(self) -> &'static [&'static [f64]] {
        const DIGITS: &[f64] = &[1., 2., 3., 4., 5., 6., 7., 8., 9.];
        const INFINITY: f64 = f64::INFINITY;
        match self {
            Self::U8 => {
                &[DIGITS, &[1.], &[1., 2.], &[0.], &[0., 1.], &[0., 3., 4., 255.], &[254., 255.]]
            }
            Self::U32 => &[
                DIGITS,
                &[0., 1., 1., 1., 2.],
                &[700., 1000., 1700.],
                &[1., 2., 21845., 65534., 65535., 65536.],
                &[0., 1., 2., 1e6],
                &[1., 1., 1., 2147483646., 4294967295.],
            ],
            Self::F32 | Self::F64 => &[
                DIGITS,
                &[0.1, 0.2, 0.3, 0.7, 1.1, INFINITY],
                &[1.01, 1.5, 1.99, 2.3, 4.7, 9.99],
                &[-0., 0., 0.5, 0.25],
                &[1e-4, 0.013, 0.4, 0.77, 0.9],
                &[1e-44, 3e-44, 5e-324, 1e-310],
                &[1., 3., 16777216., 9007199254740992.],
                &[1., 1., 1., 2e38, 1e308],
            ],
        }
    }

    fn round(self, weight: f64) -> f64 {
        if self == Self::F32 { f64::from(weight as f32) } else { weight }
    }
}

/// What a batch should answer; or the grid and the cell of the first total that is too large.
type Expected<T> = Result<Vec<T>, (usize, Point)>;

struct Oracle {
    distance: Expected<f64>,
    distances: Expected<f64>,
    routes: Expected<Option<Vec<Point>>>,
    best_moves: Expected<u32>,
    /// What the route check makes of the best routes.
    replays: Vec<Replay>,
}

fn add<T>(
    expected: &mut Expected<T>,
    fault: Option<(usize, Point)>,
    more: impl FnOnce() -> Vec<T>,
) {
    match (expected.as_mut(), fault) {
        (Ok(_), Some(fault)) => *expected = Err(fault),
        (Ok(answers), None) => answers.extend(more()),
        (Err(_), _) => {}
    }
}

impl Oracle {
    /// `largest` is the greatest total that an answer can hold.
    fn add(&mut self, index: usize, map: &Map, [starts, goals]: [&[Point]; 2], largest: f64) {
        let ranks = map.search(starts, false);
        let reached = || goals.iter().filter_map(|&goal| Some((ranks.get(goal)?, goal)));
        let nearest = reached().min();
        let goal_over = |most| {
            let (rank, goal) = reached().min_by_key(|&((total, _), goal)| (total, goal))?;
            (plain::total(rank) > most).then_some((index, goal))
        };
        add(&mut self.distance, goal_over(largest), || {
            vec![nearest.map_or(-1.0, |(rank, _)| plain::total(rank))]
        });
        add(&mut self.routes, goal_over(f64::MAX), || {
            vec![nearest.map(|(_, goal)| map.route(&ranks, goal))]
        });
        let arrives = |(rank, _)| Replay::Arrives { cost: plain::total(rank) };
        self.replays.push(nearest.map_or(Replay::EndsShort, arrives));

        let cells = || map.size.points();
        add(&mut self.distances, ranks.first_over(largest).map(|cell| (index, cell)), || {
            cells().map(|cell| ranks.get(cell).map_or(-1.0, plain::total)).collect()
        });

        let ranks = map.search(goals, true);
        add(&mut self.best_moves, ranks.first_over(f64::MAX).map(|cell| (index, cell)), || {
            cells().map(|cell| map.best_moves(&ranks, cell)).collect()
        });
    }
}

fn compare<T: PartialEq + Debug>(
    found: Result<Vec<T>, RulesError>,
    expected: &Expected<T>,
    what: &str,
) {
    match (found, expected) {
        (Ok(found), Ok(expected)) => assert_eq!(&found, expected, "{what}"),
        (Err(RulesError::Cell { grid, cell, .. }), Err(place)) => {
            assert_eq!((grid, cell), *place, "{what}")
        }
        (found, _) => panic!("{what}: found {found:?}, expected {expected:?}"),
    }
}

/// Asks for `len` answers of type `T`.
pub fn ask<T: Clone + Default>(
    batch: Batch,
    question: Question,
    len: usize,
) -> Result<Vec<T>, RulesError>
where
    for<'a> &'a mut [T]: Into<Answers<'a>>,
{
    let mut answers = vec![T::default(); len];
    batch.ask(question, &mut answers[..])?;
    Ok(answers)
}

pub fn routes(batch: Batch) -> Result<Vec<Option<Vec<Point>>>, RulesError> {
    let mut routes = Routes::default();
    batch.ask(Question::Route, &mut routes)?;
    Ok(routes.iter().map(|route| route.map(<[_]>::to_vec)).collect())
}

fn widen<T: Into<f64>>(totals: Vec<T>) -> Vec<f64> {
    totals.into_iter().map(T::into).collect()
}

/// Sets of ends, as a byte for each cell of each grid.
fn end_sets(size: Size, count: usize, below: &mut impl FnMut(usize) -> usize) -> Vec<u8> {
    let most = 1 + below(3);
    let mut sets = vec![0; count * size.cells()];
    for set in sets.chunks_mut(size.cells()) {
        (0..most).for_each(|_| set[below(size.cells())] = 1);
    }
    sets
}

/// Makes `count` maps with their ends from numbers `below` a bound, and checks every answer.
pub fn check(
    rules: &Rules,
    kind: Type,
    size: Size,
    count: usize,
    mut below: impl FnMut(usize) -> usize,
) {
    let cells = size.cells();
    let (wall_maps, weight_maps) =
        [(1, 1), (1, count), (count, 1), (count, count), (count, count)][below(5)];
    let mut walls = Vec::new();
    for _ in 0..wall_maps {
        let percent = [0, 0, 10, 25, 40][below(5)];
        // A corridor that winds through every other column takes the most sweeps.
        let winds = below(8) == 0;
        walls.extend(size.points().map(|cell| {
            let gap = if cell.column % 4 == 1 { size.rows() - 1 } else { 0 };
            u8::from(if winds {
                cell.column % 2 == 1 && cell.row != gap
            } else {
                below(100) < percent
            })
        }));
    }
    let palette = kind.palettes()[below(kind.palettes().len())];
    let weights: Vec<f64> =
        (0..weight_maps * cells).map(|_| kind.round(palette[below(palette.len())])).collect();
    let starts = end_sets(size, count, &mut below);
    let goals = end_sets(size, if below(2) == 0 { 1 } else { count }, &mut below);

    let is_integer = matches!(kind, Type::U8 | Type::U32) && rules.cost() == Cost::Moves;
    let mut oracle = Oracle {
        distance: Ok(vec![]),
        distances: Ok(vec![]),
        routes: Ok(vec![]),
        best_moves: Ok(vec![]),
        replays: vec![],
    };
    for index in 0..count {
        // A lone grid stands for all.
        let at = |cell: Point, len: usize| {
            (index * cells + cell.row * size.columns() + cell.column) % len
        };
        let set = |sets: &[u8]| -> Vec<_> {
            size.points().filter(|&cell| sets[at(cell, sets.len())] != 0).collect()
        };
        let weight = |cell| match walls[at(cell, walls.len())] {
            0 => weights[at(cell, weights.len())],
            _ => f64::INFINITY,
        };
        let map = Map {
            rules,
            size,
            weights: size.points().map(weight).collect(),
            sums_in_f32: kind == Type::F32,
        };
        oracle.add(
            index,
            &map,
            [&set(&starts), &set(&goals)],
            if is_integer { i32::MAX.into() } else { f64::MAX },
        );
    }

    let bytes: Vec<_> = weights.iter().map(|&weight| weight as u8).collect();
    let words: Vec<_> = weights.iter().map(|&weight| weight as u32).collect();
    let floats: Vec<_> = weights.iter().map(|&weight| weight as f32).collect();
    let weights = match kind {
        Type::U8 => Weights::U8(&bytes),
        Type::U32 => Weights::U32(&words),
        Type::F32 => Weights::F32(&floats),
        Type::F64 => Weights::F64(&weights),
    };
    let pack = |cells: &[u8]| cells.iter().rfold(!0, |bits, &cell| bits << 1 | cell);
    let bits = |cells: &[u8]| -> Vec<_> {
        cells.chunks(size.columns()).flat_map(|row| row.chunks(8).map(pack)).collect()
    };
    let sets = [walls, starts, goals].map(|bytes| (bits(&bytes), bytes));
    let [walls, starts, goals] = [
        (&sets[0], below(2) == 0),
        (&sets[1], size.rows() % 4 == 1),
        (&sets[2], size.rows() % 3 == 1),
    ]
    .map(|((bits, bytes), is_packed)| {
        if is_packed { Grids::from_bits(size, bits) } else { Grids::from_bytes(size, bytes) }
            .unwrap()
    });
    let query = Query::new(walls).starts(Ends::Sets(starts)).goals(Ends::Sets(goals));
    let batch =
        Batch::of(rules, query.weights(weights)).threads(NonZeroUsize::new(1 + below(2)).unwrap());

    if let Ok(routes) = &oracle.routes {
        let route =
            |index: usize, cells: &mut Vec<Point>| cells.extend(routes[index].iter().flatten());
        let mut replays = vec![Replay::default(); count];
        batch.check(&route, &mut replays).unwrap();
        assert_eq!(replays, oracle.replays, "weights from {palette:?}");
    }
    for (name, batch) in batch_variants(batch).chain([("planned", batch)]) {
        let totals = |question, len| match kind {
            _ if is_integer => ask::<i32>(batch, question, len).map(widen),
            Type::F32 => ask::<f32>(batch, question, len).map(widen),
            _ => ask::<f64>(batch, question, len),
        };
        let what = |question| format!("{question}, {name}, weights from {palette:?}");
        compare(totals(Question::Distance, count), &oracle.distance, &what("distance"));
        compare(totals(Question::Distances, count * cells), &oracle.distances, &what("distances"));
        compare(routes(batch), &oracle.routes, &what("routes"));
        compare(
            ask(batch, Question::BestMoves, count * cells),
            &oracle.best_moves,
            &what("best moves"),
        );
    }
}
