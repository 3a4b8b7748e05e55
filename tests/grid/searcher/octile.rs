//! Jump point search against Dijkstra's algorithm, and against the published lengths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::{self, File};
use std::path::Path;

use proptest::prelude::*;
use wallfall::grid::io::read_scenarios;
use wallfall::grid::{Diagonals, Grid, Length, Moves, Octile, Point};

use super::cases::{series, standing};
use super::plain::{Case, Query};
use crate::common::seeded;

fn after_step(Length { straight, diagonal }: Length, from: Point, to: Point) -> Length {
    let is_diagonal = u32::from(from.row != to.row && from.column != to.column);
    Length { straight: straight + 1 - is_diagonal, diagonal: diagonal + is_diagonal }
}

/// The nearest goal and its length. On grids this small, an `f64` tells all lengths apart.
fn dijkstra(case: &Case, query: &Query) -> Option<(Point, Length)> {
    let entry = |length: Length, cell| Reverse((length.to_f64().to_bits(), cell, length));
    let starts = query.starts.iter().filter(|&&start| case.is_free(start, 0));
    let mut queue: BinaryHeap<_> = starts.map(|&start| entry(Length::default(), start)).collect();
    let mut done = case.table(false);
    while let Some(Reverse((_, cell, length))) = queue.pop() {
        if query.goals.contains(&cell) {
            return Some((cell, length));
        } else if !std::mem::replace(&mut done[cell], true) {
            queue.extend(case.steps(cell, 0).map(|to| entry(after_step(length, cell, to), to)));
        }
    }
    None
}

/// Where a route ends and its length, if every step is legal.
fn replay(case: &Case, route: &[Point]) -> (Point, Length) {
    route[1..].iter().fold((route[0], Length::default()), |(from, length), &to| {
        assert!(case.steps(from, 0).any(|legal| legal == to), "{from} to {to} on {route:?}");
        (to, after_step(length, from, to))
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn lengths_and_routes_agree_with_dijkstra(series in series(standing(Just(Moves::eight()))), by_cells: bool) {
        let first = &series[0].0;
        let mut map = Octile::new(&first.grid(), first.rules.diagonals()).unwrap();
        for (case, _) in &series {
            if by_cells {
                case.cells().for_each(|cell| map.set_free(cell, case.is_free(cell, 0)));
            } else {
                map.fill(&case.grid());
            }
            for (_, query @ Query { starts, goals, .. }) in &series {
                let expected = dijkstra(case, query);
                prop_assert_eq!(map.distance(starts, goals), expected.map(|(_, length)| length));
                let route = map.route(starts, goals);
                let mut unused = Octile::new(&case.grid(), case.rules.diagonals()).unwrap();
                prop_assert_eq!(route, unused.route(starts, goals));
                prop_assert!(route.is_none_or(|route| starts.contains(&route[0])));
                prop_assert_eq!(route.map(|route| replay(case, route)), expected);
            }
        }
    }
}

#[test]
fn lengths_compare_and_print() {
    let (short, long) = (Length { straight: 7, diagonal: 0 }, Length { straight: 0, diagonal: 5 });
    assert!(short < long);
    assert_eq!(format!("{short} {long:.2} {long:>11}"), "7.00000000 7.07  7.07106781");
}

#[test]
#[ignore = "needs the Moving AI maps in WALLFALL_DATA"]
fn every_published_length_is_found() {
    let maps = Path::new(&std::env::var_os("WALLFALL_DATA").unwrap()).join("maps");
    let mut count = 0;
    for name in ["Berlin_0_1024", "8room_000", "random512-25-0", "maze512-1-0"] {
        let grid: Grid =
            fs::read_to_string(maps.join(format!("{name}.map"))).unwrap().parse().unwrap();
        let mut map = Octile::new(&grid, Diagonals::BothFree).unwrap();
        let file = File::open(maps.join(format!("{name}.map.scen"))).unwrap();
        for query in read_scenarios(file, &grid).unwrap() {
            let found = map.distance(&[query.start], &[query.goal]).map_or(0.0, Length::to_f64);
            assert!(
                (found - query.length).abs() <= 1e-5 * query.length,
                "{name}: {query:?}: {found}"
            );
            count += 1;
        }
    }
    assert_eq!(count, 19_590);
}
