//! Mazes, which the lanes give up, and pockets, which they must tell from a long way round.

use wallfall::grid::{Batch, Ends, Grids, Point, Rules, Size};
use wallfall::internal::batch_variants;

use super::queue::Puzzle;
use super::size;
use super::wide::snake;
use crate::common::numbers;

/// Carved depth first, with a few loops. It has corridors in its last column.
fn maze(size: Size, below: &mut impl FnMut(usize) -> usize) -> Vec<u8> {
    let at = |cell: Point| cell.row * size.columns() + cell.column;
    let (mut walls, mut stack) = (vec![1; size.cells()], vec![Point::new(0, size.columns() - 1)]);
    while let Some(&here @ Point { row, column }) = stack.last() {
        walls[at(here)] = 0;
        let ways = [
            (row.wrapping_sub(2), column),
            (row + 2, column),
            (row, column.wrapping_sub(2)),
            (row, column + 2),
        ];
        let mut ways = ways.map(Point::from).to_vec();
        ways.retain(|&to| size.contains(to) && walls[at(to)] == 1);
        if ways.is_empty() {
            stack.pop();
        } else {
            let to = ways[below(ways.len())];
            walls[at(here).midpoint(at(to))] = 0;
            stack.push(to);
        }
    }
    (0..4).for_each(|_| walls[below(size.cells())] = 0);
    walls
}

fn distances(size: Size, walls: &[u8], starts: &[Point]) -> Vec<i32> {
    let (rules, rows, columns) = (&Rules::default(), size.rows(), size.columns());
    Puzzle { rules, rows, columns, walls, starts: starts.to_vec(), goals: Vec::new() }.distances()
}

fn assert_maps(batch: Batch<'_>, expected: impl Iterator<Item = i32>) {
    let expected = Vec::from_iter(expected);
    for (engine, batch) in batch_variants(batch) {
        let mut found = vec![-7; expected.len()];
        batch.distances(&mut found).unwrap();
        assert!(found == expected, "{engine}");
    }
}

/// Some starts are walls, some are next to each other, and each grid has more than the last.
#[test]
fn distance_maps_of_mazes_match_the_queue() {
    let (rules, mut below) = (Rules::default(), numbers(8));
    for size in [size(201, 64), size(201, 61)] {
        let walls = Vec::from_iter((0..3).flat_map(|_| maze(size, &mut below)));
        let starts = [(200, 20), (200, 21), (200, 25), (199, 25), (199, 24)].map(Point::from);
        let batch = Batch::new(&rules, Grids::from_bytes(size, &walls).unwrap());
        let starts = [&starts[..1], &starts[..3], &starts];
        let flags = |starts: &[Point]| {
            Vec::from_iter(size.points().map(|at| u8::from(starts.contains(&at))))
        };
        let sets = starts.map(flags).concat();
        let grids = walls.chunks(size.cells()).zip(starts);
        let expected = grids.flat_map(|(walls, starts)| distances(size, walls, starts));
        assert_maps(batch.starts(Ends::Sets(Grids::from_bytes(size, &sets).unwrap())), expected);
    }
}

/// While the lanes are passed by, the open grid is given up too. A few more mazes follow that pause.
#[test]
fn an_open_grid_among_many_mazes_has_its_own_map() {
    let (rules, size) = (Rules::default(), size(127, 64));
    let kinds = [snake(size).collect(), vec![0; size.cells()]];
    let maps = kinds.each_ref().map(|walls| distances(size, walls, &[Point::default()]));
    let grids = || (0..140).map(|index| usize::from(index == 100));
    let walls = Vec::from_iter(grids().map(|kind| &kinds[kind][..])).concat();
    let batch = Batch::new(&rules, Grids::from_bytes(size, &walls).unwrap());
    assert_maps(batch, grids().flat_map(|kind| maps[kind].iter().copied()));
}

/// The last is so wide that its maps are written a row at a time.
#[test]
fn distance_maps_of_one_wide_maze_match_the_queue() {
    let (rules, mut below) = (Rules::default(), numbers(9));
    for (size, is_open) in [(size(41, 72), false), (size(31, 67), false), (size(2, 2100), true)] {
        let walls = if is_open { vec![0; size.cells()] } else { maze(size, &mut below) };
        let starts =
            Vec::from_iter((0..12).map(|_| Point::new(below(size.rows()), below(size.columns()))));
        let batch = Batch::new(&rules, Grids::from_bytes(size, &walls).unwrap());
        let expected = starts.iter().flat_map(|&start| distances(size, &walls, &[start]));
        assert_maps(batch.starts(Ends::Each(&starts)), expected);
    }
}

/// The goals are on both sides of the edges of the strips, and of the grid.
#[test]
fn goals_in_nooks_are_as_far_as_by_the_queue() {
    let (rules, size, mut below) = (Rules::default(), size(12, 140), numbers(10));
    for _ in 0..12 {
        let walls = Vec::from_iter(size.points().map(|_| u8::from(below(100) < 30)));
        let (mut starts, mut goals, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for column in [1, 50, 60, 115, 125] {
            let start = Point::new(below(size.rows()), column);
            for (goal, distance) in size.points().zip(distances(size, &walls, &[start])) {
                // A goal that cannot be reached keeps its lane, and then the lanes are passed by.
                if goal.column.abs_diff(column + 10) <= 12 && (distance >= 0 || below(20) == 0) {
                    starts.push(start);
                    goals.push(goal);
                    expected.push(distance);
                }
            }
        }
        let batch = Batch::new(&rules, Grids::from_bytes(size, &walls).unwrap());
        for (engine, batch) in
            batch_variants(batch.starts(Ends::Each(&starts)).goals(Ends::Each(&goals)))
        {
            let mut found = vec![-7; expected.len()];
            batch.distance(&mut found).unwrap();
            assert_eq!(found, expected, "{engine}");
        }
    }
}
