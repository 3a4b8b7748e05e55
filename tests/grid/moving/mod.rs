//! Walls that move, on every engine and instruction set, against a plain queue.

mod case;
mod fire;
mod large;
mod plain;

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prelude::*;
use proptest::sample::select;
use wallfall::grid::{
    Batch, CellFault, Cost, Diagonals, Ends, Grid, Grids, Layer, Motion, Moves, Playback, Point,
    Query, Question, Replay, Rules, RulesError, Searcher, Size, SizeError, Timing, Wrap,
};
use wallfall::internal::batch_variants;

use self::case::Sets;
use self::plain::World;
use crate::common::{self, numbers};

const RIGHT: Layer = Layer::Drift { down: 0, right: 1 };
const DOWN: Layer = Layer::Drift { down: 1, right: 0 };
const FOUR_AND_STAY: [plain::Cell; 5] = [(-1, 0), (1, 0), (0, -1), (0, 1), (0, 0)];

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

fn rules(motion: Motion) -> Rules {
    Rules::builder().motion(motion).build().unwrap()
}

fn layers(layers: &[Layer]) -> Motion {
    Motion::default().with_layers(layers.iter().copied())
}

fn sets(size: Size, count: usize, is_set: impl Fn(usize, Point) -> bool) -> Sets {
    let cells = (0..count).flat_map(|index| size.points().map(move |at| (index, at)));
    Sets::new(size, cells.map(|(index, at)| u8::from(is_set(index, at))).collect(), false)
}

/// From corner to corner, by the usual moves.
fn world(size: Size) -> World {
    let (rows, columns) = (size.rows() as i64, size.columns() as i64);
    let (starts, goals) = ([(0, 0)].into(), [(rows - 1, columns - 1)].into());
    World { rows, columns, moves: FOUR_AND_STAY.into(), starts, goals, ..World::default() }
}

proptest! {
    #![proptest_config(common::seeded(320))]

    /// Widths lie on both sides of each lane's and word's, and counts on both sides of each block's.
    #[test]
    fn every_motion_matches_the_queue(
        kind in 0..case::KINDS,
        rows in prop_oneof![6 => 1..7_usize, 1 => 7..20_usize],
        columns in select(&[1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33, 63, 64, 65, 128, 130][..]),
        count in select(&[1, 2, 8, 9, 16, 17, 33, 65][..]),
        seed: u64,
    ) {
        // A period can be as long as there are cells, and the queue visits each cell at each phase.
        let may_wrap = [2, 4, 5].contains(&kind);
        let rows = if may_wrap { rows.min(1 + 260 / columns) } else { rows };
        let budget = if may_wrap { 20_000 / (rows * columns).pow(2) } else { 2000 / (rows * columns) };
        case::check(kind, size(rows, columns), count.min(2 + budget), &mut numbers(seed));
    }
}

/// The gate opens in the last frame, long after a byte or two bytes would have overflowed.
#[test]
fn a_wait_may_be_longer_than_a_lane_can_count() {
    let size = size(1, 3);
    for (frames, playback, departures) in [
        (300, Playback::Hold, &[0, 290, 5][..]),
        (300, Playback::Repeat, &[0, 290, 5]),
        (66_000, Playback::Hold, &[5]),
    ] {
        let walls = sets(size, frames, |frame, at| at.column == 1 && frame + 1 < frames);
        let rules = rules(Motion::frames(NonZeroU32::new(frames as u32).unwrap(), playback));
        let world = |&departure: &u32| World {
            frames: (0..frames).map(|frame| walls.of(frame)).collect(),
            repeats: playback == Playback::Repeat,
            departure,
            ..world(size)
        };
        let worlds = Vec::from_iter(departures.iter().map(world));
        case::compare(&rules, Query::new(walls.grids()).departures(departures), &worlds);
    }
}

/// The last query is alone in its block, whichever the width of the lanes.
#[test]
fn a_lone_departure_keeps_no_delay_from_the_block_before() {
    let (size, rules) = (size(1, 3), rules(layers(&[RIGHT])));
    let (fixed, on_start) = (sets(size, 1, |_, _| false), sets(size, 1, |_, at| at.column == 0));
    let drifting = [on_start.grids()];
    let world = World { drifting: vec![((0, 1), on_start.of(0))], ..world(size) };
    for count in [9, 17, 33, 65] {
        let departures = Vec::from_iter((0..count).map(|index| u32::from(index == 0)));
        let query = Query::new(fixed.grids()).layers(&drifting).departures(&departures);
        let worlds = departures.iter().map(|&departure| World { departure, ..world.clone() });
        case::compare(&rules, query, &Vec::from_iter(worlds));
    }
}

/// Each gate opens just before the one that leads to it, so the wait is a period for each.
#[test]
fn a_route_may_take_many_periods() {
    let (size, frames) = (size(1, 7), 100);
    let walls = sets(size, frames, |frame, at| at.column % 2 == 1 && frame + at.column != frames);
    let rules = rules(Motion::frames(NonZeroU32::new(frames as u32).unwrap(), Playback::Repeat));
    let frames = (0..frames).map(|frame| walls.of(frame)).collect();
    let world = World { frames, repeats: true, ..world(size) };
    case::compare(&rules, Query::new(walls.grids()), &[world]);
}

/// A fire follows the player down a winding corridor, which takes checkpoints and many spans.
#[test]
fn a_long_route_is_traced_through_checkpoints() {
    let size = size(701, 3);
    let is_wall =
        |_, at: Point| at.row % 2 == 1 && at.column != if at.row % 4 == 1 { 2 } else { 0 };
    let (walls, fire) = (sets(size, 1, is_wall), sets(size, 1, |_, at| at == Point::default()));
    for timing in Timing::ALL {
        let rules =
            Rules::builder().motion(layers(&[Layer::Spread])).timing(timing).build().unwrap();
        let (fires, starts) = ([fire.grids()], [Point::new(0, 2)]);
        let query = Query::new(walls.grids()).layers(&fires).starts(Ends::Same(&starts));
        let mut routes = wallfall::grid::Routes::default();
        Batch::of(&rules, query).routes(&mut routes).unwrap();
        let (mut standing, grid) =
            (Searcher::new(&Rules::default(), size).unwrap(), walls.grids().grid(0));
        assert_eq!(routes.get(0), standing.route(&grid, &starts, &[Point::new(700, 2)]).unwrap());
        assert_eq!(routes.get(0).map(<[_]>::len), Some(1401));
    }
}

#[test]
fn a_tall_grid_of_wrapping_walls_matches_the_queue() {
    let size = size(260, 2);
    let (walls, mut below) = (sets(size, 1, |_, _| false), numbers(5));
    let cars = Sets::new(
        size,
        (0..size.cells()).map(|at| u8::from(at % 2 == at / 2 % 2 && below(3) == 0)).collect(),
        true,
    );
    let rules = rules(layers(&[RIGHT]).with_wrap(Wrap::Grid));
    let world =
        World { drifting: vec![((0, 1), cars.of(0))], wrap: Some(0), departure: 1, ..world(size) };
    let cars = [cars.grids()];
    case::compare(&rules, Query::new(walls.grids()).layers(&cars).departures(&[1]), &[world]);
}

#[test]
fn an_8x8_drift_takes_the_seconds_of_its_board() {
    let boards = common::mixed_walls(2000);
    let mut seconds = vec![0; boards.len()];
    wallfall::batch::solve_seconds(&boards, &mut seconds);
    let rows: Vec<u8> = boards.iter().flat_map(|board| board.to_le_bytes()).collect();
    let rules = Rules::builder().moves(Moves::eight().and(Moves::stay())).motion(layers(&[DOWN]));
    let rules = rules.timing(Timing::PlayerFirst).build().unwrap();
    let (floor, drifting) =
        (Grid::new(8, 8).unwrap(), [Grids::from_bits(size(8, 8), &rows).unwrap()]);
    let (start, goal) = ([Point::new(7, 0)], [Point::new(0, 7)]);
    let query =
        Query::on(&floor).layers(&drifting).starts(Ends::Same(&start)).goals(Ends::Same(&goal));
    for (engine, batch) in batch_variants(Batch::of(&rules, query)) {
        let mut found = vec![0; boards.len()];
        batch.distance(&mut found).unwrap();
        assert!(found.iter().zip(&seconds).all(|(&a, &b)| a == i32::from(b)), "{engine}");
    }
}

#[test]
fn a_searcher_lends_the_arrivals_among_falling_walls() {
    let grid = Grid::from_rows(&["...", "##.", "..."], b'.').unwrap();
    let mut searcher = Searcher::new(&Rules::falling(Moves::four()), grid.size()).unwrap();
    let (starts, mut matrix) = ([Point::new(2, 1)], [0; 9]);
    searcher.distances(&grid, &starts).unwrap().write_to(&mut matrix);
    assert_eq!(matrix, [5, 4, 3, 4, 3, 2, 1, 0, 1]);
    searcher.set_limit(Some(2));
    let reach = searcher.reach(&grid, &starts).unwrap();
    assert!(
        reach.len() == 4 && reach.contains(Point::new(1, 2)) && !reach.contains(Point::new(1, 1))
    );
}

#[test]
fn a_drifting_wall_on_the_border_is_named() {
    let size = size(4, 5);
    let floor = Grid::new(4, 5).unwrap();
    let cars = sets(size, 70, |grid, at| at == Point::new(1, if grid < 67 { 3 } else { 4 }));
    let (rules, cars) = (rules(layers(&[RIGHT]).with_wrap(Wrap::Inside)), [cars.grids()]);
    let (cell, fault) = (Point::new(1, 4), CellFault::DriftsOnBorder);
    let expected = RulesError::Cell { grid: 67, cell, fault };
    let query = Query::on(&floor).layers(&cars);
    for (engine, batch) in batch_variants(Batch::of(&rules, query)) {
        assert_eq!(batch.distance(&mut [0; 70]), Err(expected.clone()), "{engine}");
    }
    let last = RulesError::Cell { grid: 69, cell, fault };
    for (engine, batch) in batch_variants(Batch::of(&rules, query.only(69..70))) {
        assert_eq!(batch.distance(&mut [0]), Err(last.clone()), "{engine}");
    }
    let outcome = Batch::of(&rules, query).check(&|_, _| {}, &mut [Replay::default(); 70]);
    assert_eq!(outcome, Err(expected));
    assert_eq!(Batch::of(&rules, query.only(60..67)).distance(&mut [0; 7]), Ok(()));
}

#[test]
fn rules_that_do_not_go_together_are_refused() {
    let build = |motion| Rules::builder().motion(motion);
    let frames = Motion::frames(NonZeroU32::MIN, Playback::Hold);
    for (rules, expected) in [
        (build(layers(&[Layer::Spread]).with_wrap(Wrap::Grid)), RulesError::NothingDrifts),
        (build(frames.with_layers([RIGHT])), RulesError::FramesAndLayers),
        (build(layers(&[RIGHT])).diagonals(Diagonals::OneFree), RulesError::FallingDiagonals),
        (build(layers(&[RIGHT])).cost(Cost::Octile), RulesError::NotOctile),
    ] {
        assert_eq!(rules.build(), Err(expected));
    }
    let (rules, floor) = (rules(layers(&[RIGHT])), Grid::new(2, 2).unwrap());
    assert_eq!(Question::Regions.check(&rules), Err(RulesError::WallsFall));
    let without_layers = Batch::of(&rules, Query::on(&floor)).distance(&mut [0]);
    assert_eq!(without_layers, Err(RulesError::Layers { expected: 1, found: 0 }));
}

#[test]
fn sizes_over_the_limits_are_refused_at_once() {
    let refusal = |motion, size| Searcher::new(&rules(motion), size).err();
    let wrapping = || layers(&[RIGHT, DOWN]).with_wrap(Wrap::Grid);
    assert_eq!(refusal(wrapping(), size(1024, 1024)), None);
    let coprime = size(200, 201);
    assert_eq!(
        refusal(wrapping(), coprime),
        Some(SizeError::PeriodTooLong { size: coprime, period: 40_200 })
    );
    let large = size(7000, 7000);
    assert_eq!(
        refusal(layers(&[Layer::Spread]), large),
        Some(SizeError::TooLargeToMove { size: large, seconds: 14_000 })
    );
}

#[test]
fn the_limit_on_work_is_exact_and_spares_frames() {
    let refusal = |motion, size| Searcher::new(&rules(motion), size).err();
    let (largest, wider) = (size(1 << 16, 128), size(1 << 16, 129));
    assert_eq!(refusal(layers(&[DOWN]), largest), None);
    let too_large = SizeError::TooLargeToMove { size: wider, seconds: 1 << 16 };
    assert_eq!(refusal(layers(&[DOWN]), wider), Some(too_large));
    // These leave by the side, long before they would reach the bottom.
    assert_eq!(refusal(layers(&[Layer::Drift { down: 1, right: 1 }]), size(100_000, 2)), None);
    assert_eq!(refusal(Motion::frames(NonZeroU32::MAX, Playback::Hold), size(3, 3)), None);
}

#[test]
fn a_search_can_be_cancelled() {
    let (floor, rules) =
        (Grid::new(300, 4).unwrap(), rules(layers(&[RIGHT]).with_wrap(Wrap::Grid)));
    let none = sets(floor.size(), 1, |_, _| false);
    let (calls, layers) = (AtomicUsize::new(0), [none.grids()]);
    let is_cancelled = || calls.fetch_add(1, Ordering::Relaxed) == 3;
    let batch = Batch::of(&rules, Query::on(&floor).layers(&layers)).cancel_if(&is_cancelled);
    assert_eq!(batch.distance(&mut [0]), Err(RulesError::Cancelled));
}

/// The gate never opens, and the one block would wait for a whole period.
#[test]
fn a_long_wait_in_lanes_can_be_cancelled() {
    let (size, frames) = (size(1, 3), NonZeroU32::new(10_000).unwrap());
    let walls = sets(size, frames.get() as usize, |_, at| at.column == 1);
    let rules = rules(Motion::frames(frames, Playback::Repeat));
    for (engine, batch) in batch_variants(Batch::new(&rules, walls.grids())) {
        let calls = AtomicUsize::new(0);
        let is_cancelled = || calls.fetch_add(1, Ordering::Relaxed) == 4;
        let outcome = batch.cancel_if(&is_cancelled).distance(&mut [0]);
        assert_eq!(outcome, Err(RulesError::Cancelled), "{engine}");
        assert!(calls.into_inner() < 8, "{engine} went on");
    }
}

#[test]
fn the_wait_for_a_late_departure_can_be_cancelled() {
    let (rules, corridor) = (rules(layers(&[Layer::Spread])), Grid::new(1, 2000).unwrap());
    let fire = sets(corridor.size(), 1, |_, at| at.column == 1999);
    let (calls, fire) = (AtomicUsize::new(0), [fire.grids()]);
    let is_cancelled = || calls.fetch_add(1, Ordering::Relaxed) >= 5;
    let batch = Batch::of(&rules, Query::on(&corridor).layers(&fire).departures(&[1995]));
    assert_eq!(batch.cancel_if(&is_cancelled).distance(&mut [0]), Err(RulesError::Cancelled));
}
