//! Grids whose planes have many blocks, and routes so long that they are traced from checkpoints.

use std::num::NonZeroU32;

use wallfall::grid::{Ends, Layer, Motion, Moves, Playback, Point, Query, Rules, Timing};

use super::case::{self, Sets};
use super::plain::{Cell, World};
use super::{layers, sets, size, world};
use crate::common::numbers;

fn vectors(moves: &Moves) -> Vec<Cell> {
    moves.vectors().iter().map(|&(down, right)| (down.into(), right.into())).collect()
}

fn has_route(world: &World) -> bool {
    let timeline = world.timeline();
    world.route(&timeline, &world.arrivals(&timeline)).is_some()
}

/// Walls are moved only near the player, so most rows are out of date when the last frame comes.
#[test]
fn walls_far_from_the_player_match_the_queue() {
    for kind in [0, 1, 3, 6, 7] {
        for (seed, (rows, columns)) in (0..).zip([(150, 3), (110, 4), (40, 65)]) {
            case::check(kind, size(rows, columns), 2, &mut numbers(10 * seed + kind as u64));
        }
    }
}

#[test]
fn long_leaps_and_starts_far_from_the_first_row_match_the_queue() {
    for (size, moves, start, playback) in [
        (size(100, 2), "0,1 stay 41,0 -37,-1", Point::new(0, 0), Playback::Repeat),
        (size(1, 4200), "stay 0,2049", Point::new(0, 2047), Playback::Repeat),
        (size(100, 6), "4 stay", Point::new(99, 0), Playback::Hold),
        (size(70, 65), "4 stay", Point::new(54, 0), Playback::Hold),
    ] {
        let moves: Moves = moves.parse().unwrap();
        let walls = sets(size, 3, |frame, at| (at.row + 2 * at.column + frame) % 13 == 4);
        let world = World {
            moves: vectors(&moves),
            frames: (0..3).map(|frame| walls.of(frame)).collect(),
            repeats: playback == Playback::Repeat,
            starts: [(start.row as i64, start.column as i64)].into(),
            ..world(size)
        };
        let motion = Motion::frames(NonZeroU32::new(3).unwrap(), playback);
        let rules = Rules::builder().motion(motion).moves(moves).build().unwrap();
        case::compare(&rules, Query::new(walls.grids()).starts(Ends::Same(&[start])), &[world]);
    }
}

/// The routes differ in length, so that some end in the middle of a stretch.
#[test]
fn long_routes_among_frames_match_the_queue() {
    let (size, mut below) = (size(400, 3), numbers(3));
    let goals = [Point::new(398, 1), Point::new(399, 1)];
    for (frames, timing) in [(2, Timing::Together), (5, Timing::PlayerFirst)] {
        let is_wall = |at| at % size.cells() > 8 && below(9) == 0;
        let walls = (0..frames * size.cells()).map(is_wall).map(u8::from).collect();
        let walls = Sets::new(size, walls, true);
        let worlds = goals.map(|goal| World {
            frames: (0..frames).map(|frame| walls.of(frame)).collect(),
            repeats: true,
            is_player_first: timing == Timing::PlayerFirst,
            goals: [(goal.row as i64, goal.column as i64)].into(),
            ..world(size)
        });
        assert!(worlds.iter().all(has_route));
        let motion = Motion::frames(NonZeroU32::new(frames as u32).unwrap(), Playback::Repeat);
        let rules = Rules::builder().motion(motion).timing(timing).build().unwrap();
        case::compare(&rules, Query::new(walls.grids()).goals(Ends::Each(&goals)), &worlds);
    }
}

/// The middle column is safe, but has posts. A fire runs just ahead of the player, on the left in one
/// grid and on the right in the other, and so decides on which side the posts are passed.
#[test]
fn long_routes_beside_a_fire_match_the_queue() {
    let (size, moves) = (size(400, 3), Moves::eight());
    let walls = sets(size, 1, |_, at| at.column == 1 && at.row % 25 == 12);
    let fires = sets(size, 2, |grid, at| at == Point::new(1, 2 * grid));
    let safe = sets(size, 1, |_, at| at.column == 1);
    let worlds = [0, 1].map(|grid| World {
        moves: vectors(&moves),
        fixed: walls.of(0),
        fire: fires.of(grid),
        safe: safe.of(0),
        starts: [(0, 1)].into(),
        goals: [(360, 1)].into(),
        ..world(size)
    });
    let (sets, start, goal) =
        ([fires.grids(), safe.grids()], [Point::new(0, 1)], [Point::new(360, 1)]);
    let query = Query::new(walls.grids()).starts(Ends::Same(&start)).goals(Ends::Same(&goal));
    let rules = Rules::builder().motion(layers(&[Layer::Spread, Layer::Safe])).moves(moves);
    case::compare(&rules.build().unwrap(), query.layers(&sets), &worlds);
}
