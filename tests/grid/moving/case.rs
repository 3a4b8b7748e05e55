//! A batch with moving walls, made up from a stream of numbers. The fuzz target uses it too.

use std::num::NonZeroU32;

use wallfall::grid::{
    Answers, Batch, Ends, Grids, Layer, Motion, Moves, Playback, Point, Query, Question, Replay,
    Routes, Rules, Size, Timing, Wrap,
};
use wallfall::internal::{batch_variants, searcher_variants};

use super::plain::{Cell, Cells, Timeline, World};

const MOVES: [&str; 7] =
    ["4 stay", "stay 4", "8 stay", "4", "knight stay", "1,0 0,1 stay", "8 0,9 -3,0 0,-64"];
const DRIFTS: [(i32, i32); 10] =
    [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 2), (2, -3), (0, 0), (0, 65), (-40, 0)];
pub const KINDS: usize = 8;

type Below<'a> = &'a mut dyn FnMut(usize) -> usize;

/// A set of cells for each grid, or one for all.
pub struct Sets {
    size: Size,
    bytes: Vec<u8>,
    bits: Option<Vec<u8>>,
}

impl Sets {
    pub fn new(size: Size, bytes: Vec<u8>, is_packed: bool) -> Self {
        let pack =
            |cells: &[u8]| cells.iter().rfold(!0_u8, |bits, &cell| bits << 1 | u8::from(cell != 0));
        let rows = bytes.chunks(size.columns());
        let bits = is_packed.then(|| rows.flat_map(|row| row.chunks(8).map(pack)).collect());
        Self { size, bytes, bits }
    }

    /// No cell is on a `border` so thick.
    fn random(size: Size, count: usize, percent: usize, border: usize, below: Below) -> Self {
        let inside = |at: usize, len: usize| at >= border && at + border < len;
        let cells = (0..count).flat_map(|_| size.points());
        let cells =
            cells.map(|at| inside(at.row, size.rows()) && inside(at.column, size.columns()));
        let bytes =
            cells.map(|may_be_set| u8::from(may_be_set && below(100) < percent) * 4).collect();
        Self::new(size, bytes, below(2) == 0)
    }

    pub fn grids(&self) -> Grids<'_> {
        match &self.bits {
            Some(bits) => Grids::from_bits(self.size, bits).unwrap(),
            None => Grids::from_bytes(self.size, &self.bytes).unwrap(),
        }
    }

    /// A lone set stands for all.
    pub fn of(&self, index: usize) -> Cells {
        let bytes = &self.bytes[index * self.size.cells() % self.bytes.len()..];
        self.size
            .points()
            .zip(bytes)
            .filter(|(_, byte)| **byte != 0)
            .map(|(at, _)| cell(at))
            .collect()
    }
}

fn cell(point: Point) -> Cell {
    (point.row as i64, point.column as i64)
}

/// Makes `count` grids whose walls move in one of the [`KINDS`] of way, and checks every answer.
pub fn check(kind: usize, size: Size, count: usize, below: Below) {
    let (falls, drifts, wraps, spreads) =
        (kind == 0 || kind == 5, [1, 2, 4, 5].contains(&kind), kind == 2, kind == 3 || kind == 4);
    let wrap = (wraps || kind > 3 && drifts && below(2) == 0)
        .then(|| Wrap::ALL[if falls { 0 } else { below(2) }]);
    let border = usize::from(wrap == Some(Wrap::Inside));
    let frames = if kind >= 6 { 1 + below(12) } else { 1 };
    let mut layers = Vec::new();
    for _ in 0..if drifts { 1 + below(3) } else { 0 } {
        let (down, right) = DRIFTS[below(DRIFTS.len())];
        layers.push(Layer::Drift { down, right });
    }
    if spreads {
        layers.extend(&[Layer::Spread, Layer::Safe, Layer::Spread][..1 + below(3)]);
    }
    let motion = match kind {
        6.. => Motion::frames(NonZeroU32::new(frames as u32).unwrap(), Playback::ALL[kind - 6]),
        _ if falls => Motion::falling(),
        _ => Motion::default(),
    };
    let rules = Rules::builder()
        .moves(MOVES[below(MOVES.len())].parse::<Moves>().unwrap())
        .motion(motion.with_layers(layers.clone()).with_wrap(wrap))
        .timing(Timing::ALL[below(2)]);
    let rules = rules.build().unwrap();

    let each_or_one = |below: Below| if below(4) == 0 { 1 } else { count };
    let walls =
        Sets::random(size, each_or_one(below) * frames, [0, 10, 25, 40][below(4)], 0, below);
    let sets = layers.iter().map(|layer| {
        let (percent, border) = match layer {
            Layer::Spread => (1 + 100 / size.cells(), 0),
            Layer::Safe => (20, 0),
            _ => ([3, 12, 30][below(3)], border),
        };
        Sets::random(size, each_or_one(below), percent, border, below)
    });
    let sets: Vec<_> = sets.collect();
    let starts: Vec<_> = (0..count)
        .map(|_| Point::new(below(size.rows()), below(8 * size.columns() + 1) / 8))
        .collect();
    let goals = Sets::random(size, each_or_one(below), 1 + 150 / size.cells(), 0, below);
    let latest = [1, 1, 4, 30, 300, u32::MAX as usize][below(6)];
    let departures: Vec<_> = (0..each_or_one(below)).map(|_| below(latest) as u32).collect();

    let world = |index: usize| {
        let of = |kind| {
            layers
                .iter()
                .zip(&sets)
                .filter(|(layer, _)| **layer == kind)
                .flat_map(|(_, set)| set.of(index))
                .collect()
        };
        let drifting = layers.iter().zip(&sets).filter_map(|(layer, set)| match *layer {
            Layer::Drift { down, right } => Some(((down.into(), right.into()), set.of(index))),
            _ => None,
        });
        World {
            rows: size.rows() as i64,
            columns: size.columns() as i64,
            moves: rules
                .moves()
                .vectors()
                .iter()
                .map(|&(down, right)| (down.into(), right.into()))
                .collect(),
            is_player_first: rules.timing() == Timing::PlayerFirst,
            fixed: if falls || kind >= 6 { Cells::new() } else { walls.of(index) },
            drifting: drifting.chain(falls.then(|| ((1, 0), walls.of(index)))).collect(),
            wrap: wrap.map(|_| border as i64),
            fire: of(Layer::Spread),
            safe: of(Layer::Safe),
            frames: (0..frames)
                .filter(|_| kind >= 6)
                .map(|frame| walls.of(index * frames + frame))
                .collect(),
            repeats: kind == 7,
            starts: [cell(starts[index])].into(),
            goals: goals.of(index),
            departure: departures[index % departures.len()],
        }
    };
    let grids: Vec<_> = sets.iter().map(Sets::grids).collect();
    let query = Query::new(walls.grids()).layers(&grids).departures(&departures);
    let query = query.starts(Ends::Each(&starts)).goals(Ends::Sets(goals.grids()));
    let worlds = Vec::from_iter((0..count).map(world));
    let timelines = compare(&rules, query, &worlds);
    for _ in 0..3 {
        let walks = worlds.iter().zip(&timelines).map(|(world, walls)| world.wander(walls, below));
        compare_replays(Batch::of(&rules, query), &worlds, &Vec::from_iter(walks));
    }
}

/// Holds the route check against what is known of each walk: whether its last step is illegal.
fn compare_replays(batch: Batch<'_>, worlds: &[World], walks: &[(Vec<Cell>, bool)]) {
    let point = |&(row, column): &Cell| Point::new(row as usize, column as usize);
    let route =
        |index: usize, route: &mut Vec<Point>| route.extend(walks[index].0.iter().map(point));
    let mut replays = vec![Replay::default(); walks.len()];
    batch.check(&route, &mut replays).unwrap();
    for ((replay, (walk, is_illegal)), world) in replays.into_iter().zip(walks).zip(worlds) {
        let arrives = walk.last().is_some_and(|last| world.goals.contains(last));
        let is_right = match replay {
            Replay::Illegal { step, .. } => *is_illegal && step == walk.len() - 1,
            Replay::Arrives { cost } => !is_illegal && arrives && cost == (walk.len() - 1) as f64,
            Replay::EndsShort => !is_illegal && !arrives,
        };
        assert!(is_right, "{replay:?} for {walk:?} in {world:?}");
    }
}

/// Holds every engine's answer to every question about `query` against the queue's for `worlds`.
pub fn compare(rules: &Rules, query: Query<'_>, worlds: &[World]) -> Vec<Timeline> {
    let timelines: Vec<_> = worlds.iter().map(World::timeline).collect();
    let (mut distances, mut reach, mut routes) = (Vec::new(), Vec::new(), Vec::new());
    for (world, timeline) in worlds.iter().zip(&timelines) {
        let arrivals = world.arrivals(timeline);
        distances.extend(arrivals.iter().map(|moves| moves.map_or(-1, |moves| moves as i32)));
        reach.push(arrivals.iter().flatten().count() as i32);
        routes.push(world.route(timeline, &arrivals));
    }
    let distance: Vec<_> = routes
        .iter()
        .map(|route| route.as_ref().map_or(-1, |route| route.len() as i32 - 1))
        .collect();

    let check = |engine: &str, ask: &mut dyn FnMut(Question, Answers<'_>)| {
        for (question, expected) in [
            (Question::Distance, &distance),
            (Question::Reach, &reach),
            (Question::Distances, &distances),
        ] {
            let mut found = vec![-7; expected.len()];
            ask(question, Answers::I32(&mut found));
            assert_eq!(&found, expected, "{question} on {engine}: {rules:?}");
        }
        let mut found = vec![true; worlds.len()];
        ask(Question::Reachable, Answers::Bool(&mut found));
        assert!(
            found.into_iter().eq(routes.iter().map(Option::is_some)),
            "reachable on {engine}: {rules:?}"
        );
        let mut found = Routes::default();
        ask(Question::Route, Answers::Routes(&mut found));
        let found = found.iter().map(|route| Some(route?.iter().copied().map(cell).collect()));
        assert_eq!(Vec::from_iter(found), routes, "routes on {engine}: {rules:?}");
    };
    for (engine, batch) in batch_variants(Batch::of(rules, query)) {
        check(engine, &mut |question, answers| batch.ask(question, answers).unwrap());
    }
    for (engine, mut searcher) in searcher_variants(rules, query.size()).unwrap() {
        let engine = format!("a searcher with {engine}");
        check(&engine, &mut |question, answers| searcher.ask(question, query, answers).unwrap());
    }
    let best = routes.into_iter().map(|route| (route.unwrap_or_default(), false));
    compare_replays(Batch::of(rules, query), worlds, &Vec::from_iter(best));
    timelines
}
