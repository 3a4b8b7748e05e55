//! Batches of grids, on every engine and instruction set, against a plain queue.

mod case;
mod mazes;
mod queue;
mod routes;
mod wide;

use std::io::Write;
use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;
use wallfall::grid::{Batch, Ends, Grids, Moves, Point, Routes, Rules, RulesError, Size};
use wallfall::internal::batch_variants;

use crate::common::{self, numbers};

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

proptest! {
    #![proptest_config(common::seeded(400))]

    /// Widths lie on both sides of each lane's, and counts on both sides of each block's.
    #[test]
    fn every_question_matches_the_queue(
        moves in select(&case::MOVES[..]),
        variant in 0..4_usize,
        rows in prop_oneof![4 => 1..10_usize, 1 => 10..34_usize],
        columns in select(&[1, 2, 3, 5, 7, 8, 9, 13, 16, 17, 31, 32, 33, 63, 64, 65][..]),
        count in select(&[0, 1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 130][..]),
        seed: u64,
    ) {
        let count = count.min(9 + 5000 / (rows * columns));
        case::check(&case::rules(moves, variant), size(rows, columns), count, numbers(seed));
    }

    /// Four moves have sweeps of their own.
    #[test]
    fn four_moves_match_the_queue(rows in 1..20_usize, columns in 1..20_usize, seed: u64) {
        case::check(&Rules::default(), size(rows, columns), 5, numbers(seed));
    }
}

/// The slowest lanes of many blocks share one, whose lanes are used again and again.
#[test]
fn many_blocks_match_the_queue() {
    for (rows, columns, count) in [(6, 7, 400), (7, 13, 150), (5, 30, 80), (4, 40, 50)] {
        for (seed, moves) in (0..).zip(["4", "4", "4", "8", "knight", "1,0 0,1 1,1"]) {
            let numbers = numbers(seed + 10 * columns as u64);
            case::check(&case::rules(moves, 0), size(rows, columns), count, numbers);
        }
    }
}

/// When most lanes end at once, the rest leave their block before its first pass. A spare lane of the
/// last block must not be among them.
#[test]
fn any_count_of_grids_that_end_at_once_is_answered() {
    let rules = Rules::default();
    for columns in [5, 9, 17, 33] {
        for count in 1..=130 {
            let cells = vec![0; count * 2 * columns];
            let batch = Batch::new(&rules, Grids::from_bytes(size(2, columns), &cells).unwrap());
            let (mut distances, mut reachable) = (vec![0; count], vec![false; count]);
            batch.distance(&mut distances).unwrap();
            batch.goals(Ends::Same(&[Point::default()])).reachable(&mut reachable).unwrap();
            assert_eq!((distances, reachable), (vec![columns as i32; count], vec![true; count]));
        }
    }
}

/// Counts past 255 need a wider lane and a second byte, and a tall grid leaves the lanes.
#[test]
fn long_routes_and_tall_grids_match_the_queue() {
    for (rows, columns) in [(28, 8), (29, 8), (40, 8), (127, 1), (128, 1), (257, 3), (41, 33)] {
        for (moves, variant) in [("4", 0), ("8", 2), ("8 stay", 3)] {
            case::check(
                &case::rules(moves, variant),
                size(rows, columns),
                12,
                numbers(rows as u64),
            );
        }
    }
}

#[test]
fn falling_8x8_grids_take_the_seconds_of_their_boards() {
    let mut boards = common::mixed_walls(3000);
    boards.extend([0, u64::MAX, 1 << 7, 1 << 56, common::SLOWEST]);
    let mut seconds = vec![0; boards.len()];
    wallfall::batch::solve_seconds(&boards, &mut seconds);
    let rows: Vec<u8> = boards.iter().flat_map(|board| board.to_le_bytes()).collect();
    let rules = Rules::falling(None);
    let batch = Batch::new(&rules, Grids::from_bits(size(8, 8), &rows).unwrap());
    // Straight to the stream, since the harness hides what a passing test prints.
    let names: Vec<_> = batch_variants(batch).map(|(engine, _)| engine).collect();
    writeln!(std::io::stderr(), "batches of grids tested on: {}", names.join(" ")).unwrap();
    for (engine, batch) in batch_variants(batch) {
        let mut found = vec![0; boards.len()];
        batch.distance(&mut found).unwrap();
        assert!(found.iter().zip(&seconds).all(|(&a, &b)| a == i32::from(b)), "{engine}");
    }
}

#[test]
fn threads_share_a_large_batch_and_keep_its_order() {
    let (size, count, mut below) = (size(30, 30), 5000, numbers(1));
    let cells: Vec<u8> = (0..count * size.cells()).map(|_| u8::from(below(4) == 0)).collect();
    let starts: Vec<_> = (0..count).map(|_| Point::new(below(30), below(30))).collect();
    let (rules, walls) = (Rules::default(), Grids::from_bytes(size, &cells).unwrap());
    let batch = Batch::new(&rules, walls).starts(Ends::Each(&starts)).threads(NonZeroUsize::MAX);
    let (mut distances, mut routes) = (vec![0; count], Routes::default());
    batch.distance(&mut distances).unwrap();
    batch.routes(&mut routes).unwrap();
    assert_eq!(routes.len(), count);
    for index in 0..count {
        let mut alone = [0];
        let one = Batch::new(&rules, walls.slice(index..index + 1));
        one.starts(Ends::Same(&starts[index..=index])).distance(&mut alone).unwrap();
        assert_eq!(distances[index], alone[0]);
        let route = routes.get(index).map(|route| (route[0], route.len() as i32 - 1));
        assert_eq!(route, (alone[0] >= 0).then_some((starts[index], alone[0])));
    }
}

#[test]
fn a_mask_of_too_many_moves_is_refused() {
    let rules = Rules::new(Moves::new((0..33).map(|right| (0, right))));
    let batch = Batch::new(&rules, Grids::from_bytes(size(1, 1), &[0]).unwrap());
    assert_eq!(batch.best_moves(&mut [0]), Err(RulesError::TooManyMoves(33)));
}

#[test]
fn octile_lengths_and_routes_need_the_eight_moves() {
    let (walls, mut lengths) = (Grids::from_bytes(size(2, 3), &[0; 6]).unwrap(), [0.0; 2]);
    let goals = [Point::new(1, 2), Point::new(2, 0)];
    let mut ask =
        |rules| Batch::new(&rules, walls).goals(Ends::Each(&goals)).octile_lengths(&mut lengths);
    assert_eq!(ask(Rules::default()), Err(RulesError::NotOctile));
    assert_eq!(ask(Rules::falling(Moves::eight())), Err(RulesError::NotOctile));
    assert_eq!(ask(Rules::new(Moves::eight())), Ok(()));
    assert_eq!(lengths, [1.0 + 2_f64.sqrt(), -1.0]);

    let (rules, mut routes) = (Rules::new(Moves::eight()), Routes::default());
    assert!(routes.is_empty());
    Batch::new(&rules, walls).goals(Ends::Each(&goals)).octile_routes(&mut routes).unwrap();
    let route = [Point::new(0, 0), Point::new(1, 1), Point::new(1, 2)];
    assert!(!routes.is_empty() && routes.iter().eq([Some(&route[..]), None]), "{routes:?}");
}

#[test]
#[should_panic(expected = "are for [2, 3, 1] grids")]
fn ends_for_another_number_of_grids_panic() {
    let (rules, starts) = (Rules::default(), [Point::default(); 3]);
    let batch = Batch::new(&rules, Grids::from_bytes(size(1, 1), &[0, 0]).unwrap());
    _ = batch.starts(Ends::Each(&starts)).distance(&mut [0; 2]);
}

#[test]
#[ignore = "needs WALLFALL_DATA"]
fn published_levels_have_their_regions_and_diameters() {
    let text = std::fs::read_to_string(common::data_folder().join("cases/levels.jsonl")).unwrap();
    let levels: Vec<serde_json::Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let rows = levels.iter().flat_map(|level| level["rows"].as_array().unwrap());
    let cells: Vec<u8> = rows
        .flat_map(|row| row.as_str().unwrap().bytes())
        .map(|cell| u8::from(cell == b'#'))
        .collect();
    let rules = Rules::default();
    let published =
        |key: &str| Vec::from_iter(levels.iter().map(|level| level[key].as_i64().unwrap() as i32));
    for (engine, batch) in
        batch_variants(Batch::new(&rules, Grids::from_bytes(size(14, 14), &cells).unwrap()))
    {
        let mut found = vec![0; 100];
        batch.regions(&mut found).unwrap();
        assert_eq!(found, published("regions"), "{engine}");
        batch.diameter(&mut found).unwrap();
        assert_eq!(found, published("diameter"), "{engine}");
    }
}
