//! Grids that are wider than a lane, many questions about one map, and the grids that lanes give up.

use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prelude::*;
use proptest::sample::select;
use wallfall::grid::{Batch, Ends, Grids, Point, Question, Rules, RulesError, Size};
use wallfall::internal::batch_variants;

use super::{case, size};
use crate::common::{self, numbers};

/// A corridor that winds through every other row.
pub fn snake(size: Size) -> impl Iterator<Item = u8> {
    let gap = move |row: usize| if row % 4 == 1 { size.columns() - 1 } else { 0 };
    size.points().map(move |at| u8::from(at.row % 2 == 1 && at.column != gap(at.row)))
}

fn points(size: Size, count: usize, below: &mut impl FnMut(usize) -> usize) -> Vec<Point> {
    (0..count).map(|_| Point::new(below(size.rows()), below(size.columns()))).collect()
}

/// Holds the plan and every instruction set against the tiles, which the queue has vouched for.
fn assert_engines_agree<T>(batch: Batch<'_>, question: Question, len: usize)
where
    T: Copy + Default + PartialEq,
    for<'a> &'a mut [T]: Into<wallfall::grid::Answers<'a>>,
{
    let mut expected = None;
    for (engine, batch) in batch_variants(batch).chain([("the plan", batch)]) {
        let mut found = vec![T::default(); len];
        batch.ask(question, &mut found[..]).unwrap();
        assert!(*expected.get_or_insert_with(|| found.clone()) == found, "{question} on {engine}");
    }
}

proptest! {
    #![proptest_config(common::seeded(60))]

    #[test]
    fn widths_beside_each_strip_match_the_queue(
        rows in 1..12_usize,
        columns in select(&[65, 66, 127, 128, 129, 191, 192, 193, 257][..]),
        count in select(&[1, 7, 8, 9][..]),
        seed: u64,
    ) {
        case::check(&Rules::default(), size(rows, columns), count, numbers(seed));
    }

    /// Ends lie every way from each other, and some goals are in pockets.
    #[test]
    fn any_two_ends_are_as_far_apart_as_on_the_tiles(
        rows in 1..70_usize,
        columns in 65..200_usize,
        percent in select(&[10, 25, 33, 40][..]),
        seed: u64,
    ) {
        let (size, count, mut below) = (size(rows, columns), 21, numbers(seed));
        let cells: Vec<u8> = (0..count * size.cells()).map(|_| u8::from(below(100) < percent)).collect();
        let [starts, goals] = [(); 2].map(|()| points(size, count, &mut below));
        let rules = Rules::default();
        let batch = Batch::new(&rules, Grids::from_bytes(size, &cells).unwrap());
        let batch = batch.starts(Ends::Each(&starts)).goals(Ends::Each(&goals));
        assert_engines_agree::<i32>(batch, Question::Distance, count);
        assert_engines_agree::<bool>(batch, Question::Reachable, count);
    }

    #[test]
    fn one_map_answers_many_queries_as_it_answers_each(
        rows in 1..40_usize,
        columns in select(&[65, 70, 128, 131][..]),
        percent in select(&[0, 10, 30, 42][..]),
        count in select(&[17, 63, 64, 65, 130][..]),
        seed: u64,
    ) {
        let (size, mut below) = (size(rows, columns), numbers(seed));
        let cells: Vec<u8> = size.points().map(|_| u8::from(below(100) < percent)).collect();
        let [starts, goals] = [(); 2].map(|()| points(size, count, &mut below));
        let rules = Rules::default();
        let batch = Batch::new(&rules, Grids::from_bytes(size, &cells).unwrap());
        let batch = batch.starts(Ends::Each(&starts)).goals(Ends::Each(&goals));
        assert_engines_agree::<i32>(batch, Question::Distances, count * size.cells());
        let (mut distances, mut reachable) = (vec![0; count], vec![false; count]);
        batch.distance(&mut distances).unwrap();
        batch.reachable(&mut reachable).unwrap();
        prop_assert_eq!(reachable, Vec::from_iter(distances.iter().map(|&moves| moves >= 0)));
    }
}

/// Each step back along the snake's last row, toward the start's column, is a detour.
#[test]
fn detours_on_both_sides_of_a_byte_are_counted() {
    let rules = Rules::default();
    for columns in 252..260 {
        let size = size(3, columns);
        let cells: Vec<u8> = snake(size).collect();
        // The lanes that overflow are the last of a full block, and a short block follows.
        let starts = Vec::from_iter((0..66).map(|at| Point::new(0, 63_usize.abs_diff(at))));
        let batch = Batch::new(&rules, Grids::from_bytes(size, &cells).unwrap());
        assert_engines_agree::<i32>(
            batch.starts(Ends::Each(&starts)),
            Question::Distances,
            starts.len() * size.cells(),
        );
    }
}

/// Open grids come between the snakes, so that the lanes are tried, paused and tried again.
#[test]
fn snakes_that_the_lanes_give_up_are_answered() {
    let rules = Rules::default();
    for (size, count) in [(size(127, 64), 19), (size(41, 100), 150)] {
        let grid = |index: usize| {
            snake(size).map(move |wall| wall * u8::from(index % 16 != 3 && index < 145))
        };
        let cells: Vec<u8> = (0..count).flat_map(grid).collect();
        let batch = Batch::new(&rules, Grids::from_bytes(size, &cells).unwrap());
        assert_engines_agree::<bool>(batch, Question::Reachable, count);
        assert_engines_agree::<i32>(batch, Question::Distance, count);
        assert_engines_agree::<i32>(batch, Question::Reach, count);
        assert_engines_agree::<i32>(batch, Question::Distances, cells.len());
        assert_engines_agree::<u32>(batch, Question::BestMoves, cells.len());
    }
}

/// Its loops let a cell be reached both ways, and some starts are walls, or are given twice.
#[test]
fn distance_maps_of_a_snake_with_short_cuts_are_those_of_the_tiles() {
    let (rules, mut below) = (Rules::default(), numbers(5));
    for size in [size(255, 63), size(9, 601)] {
        let cells: Vec<u8> = snake(size).map(|wall| wall * u8::from(below(900) != 0)).collect();
        let starts = points(size, 20, &mut below);
        let batch = Batch::new(&rules, Grids::from_bytes(size, &cells).unwrap());
        assert_engines_agree::<i32>(
            batch.starts(Ends::Each(&starts)),
            Question::Distances,
            20 * size.cells(),
        );
        let twice = [starts[0], Point::new(0, 0), Point::new(0, 0), Point::new(size.rows(), 0)];
        assert_engines_agree::<i32>(
            batch.starts(Ends::Same(&twice)),
            Question::Distances,
            size.cells(),
        );
    }
}

/// The signal comes just once, in the middle of the only search.
#[test]
fn a_search_that_is_cancelled_never_gives_an_answer() {
    let size = size(401, 400);
    let cells: Vec<u8> = snake(size).collect();
    for moves in ["4", "4 0,2"] {
        let rules = case::rules(moves, 0);
        for question in [Question::Reach, Question::Diameter] {
            let checks = AtomicUsize::new(0);
            let is_cancelled = || checks.fetch_add(1, Ordering::Relaxed) == 3;
            let batch = Batch::new(&rules, Grids::from_bytes(size, &cells).unwrap());
            let outcome = batch.cancel_if(&is_cancelled).ask(question, &mut [0][..]);
            assert_eq!(outcome, Err(RulesError::Cancelled), "{question} by {moves}");
        }
    }
}

#[test]
fn a_mask_of_most_cells_serves_as_starts_or_goals() {
    let (size, rules) = (size(90, 130), Rules::default());
    let far: Vec<u8> = size.points().map(|at| u8::from(at.row + at.column >= 50)).collect();
    let (open, corner) = (vec![0; size.cells()], [Point::new(0, 0)]);
    let batch = Batch::new(&rules, Grids::from_bytes(size, &open).unwrap());
    let (far, corner) = (Ends::Sets(Grids::from_bytes(size, &far).unwrap()), Ends::Same(&corner));
    for (starts, goals, expected) in [(corner, far, 50), (far, corner, 50), (far, far, 0)] {
        let mut moves = [-1];
        batch.starts(starts).goals(goals).distance(&mut moves).unwrap();
        assert_eq!(moves, [expected]);
    }
}
