//! Every question under every rule, on each instruction set that the CPU has.

use proptest::prelude::*;
use wallfall::grid::{Falling, Grid, Moves, Point, Rules, RulesError, Search, Searcher};
use wallfall::internal::searcher_variants;

use super::cases::{any_moves, series, standing};
use super::plain::{Case, Query};
use crate::common::seeded;

fn searchers(case: &Case) -> Vec<(&'static str, Searcher)> {
    searcher_variants(&case.rules, case.grid().size()).unwrap()
}

fn check_journey(searchers: &mut [(&str, Searcher)], case: &Case, query: &Query) {
    let (grid, Query { starts, goals, limit }) = (case.grid(), query);
    let route = case.route(query);
    let distance = route.as_ref().map(|route| route.len() as u32 - 1);
    for (isa, searcher) in searchers {
        searcher.set_limit(*limit);
        assert_eq!(searcher.distance(&grid, starts, goals), distance, "{isa}");
        assert_eq!(searcher.route(&grid, starts, goals), Ok(route.as_deref()), "{isa}");
        assert_eq!(searcher.reachable(&grid, starts, goals), route.is_some(), "{isa}");
    }
}

fn check_fields(searchers: &mut [(&str, Searcher)], case: &Case, query: &Query) {
    let (grid, Query { starts, goals, limit }) = (case.grid(), query);
    let [(order, from), (_, to)] = [(starts, 1), (goals, -1)].map(|(ends, sign)| {
        let (order, mut table) = case.bfs(ends, sign);
        for distance in &mut table.values {
            *distance = distance.filter(|&distance| distance <= limit.unwrap_or(u32::MAX));
        }
        (order, table)
    });
    let matrix: Vec<_> = from.values.iter().map(|at| at.map_or(-1, |at| at as i32)).collect();
    let most = from.values.iter().copied().max().flatten();
    let farthest = case.cells().find(|&cell| from[cell] == most).zip(most);
    let reached: Vec<_> = case.cells().filter(|&cell| from[cell].is_some()).collect();
    let is_best = |cell, vector| {
        let next = case.step(cell, vector, 0).and_then(|next| to[next]);
        next.is_some_and(|next| to[cell] == Some(next + 1))
    };
    let mask =
        |cell| case.vectors().iter().rfold(0, |mask, &v| mask << 1 | u32::from(is_best(cell, v)));
    let masks: Vec<u32> = case.cells().map(mask).collect();

    for (isa, searcher) in searchers {
        searcher.set_limit(*limit);
        assert!(searcher.bfs(&grid, starts).unwrap().eq(order.iter().copied()), "{isa}");

        let (map, mut found) = (searcher.distances(&grid, starts).unwrap(), vec![7; matrix.len()]);
        map.write_to(&mut found);
        assert_eq!((&found, map.farthest()), (&matrix, farthest), "{isa}");
        assert!(case.cells().all(|cell| map.get(cell) == from[cell]), "{isa}");
        assert_eq!(map.get(Point::new(0, grid.columns())), None);

        let reach = searcher.reach(&grid, starts).unwrap();
        assert!(case.cells().all(|cell| reach.contains(cell) == from[cell].is_some()), "{isa}");
        let mut cells: Vec<_> = reach.cells().collect();
        cells.sort();
        assert_eq!((reach.len(), &cells), (reached.len(), &reached), "{isa}");

        let mut found = vec![7; masks.len()];
        searcher.best_moves(&grid, goals, &mut found).unwrap();
        assert_eq!(found, masks, "{isa}");
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn standing_walls_agree_with_a_queue(series in series(standing(any_moves()))) {
        let mut searchers = searchers(&series[0].0);
        for (case, query) in &series {
            check_journey(&mut searchers, case, query);
            check_fields(&mut searchers, case, query);
        }
    }

    #[test]
    fn falling_walls_agree_with_a_queue(series in series(any_moves().prop_map(Rules::falling))) {
        let mut searchers = searchers(&series[0].0);
        for (case, query) in &series {
            check_journey(&mut searchers, case, query);
            prop_assert_eq!(searchers[0].1.diameter(&case.grid()), Err(RulesError::WallsFall));
        }
    }

    #[test]
    fn dfs_has_the_recursive_order(series in series(standing(any_moves()))) {
        let (case, Query { starts, .. }) = &series[0];
        let (mut seen, mut order) = (case.table(false), Vec::new());
        std::thread::scope(|scope| {
            let deep = std::thread::Builder::new().stack_size(64 << 20);
            let recurse = || starts.iter().for_each(|&at| case.dfs(at, &mut seen, &mut order));
            deep.spawn_scoped(scope, recurse).unwrap();
        });
        let grid = case.grid();
        let searcher = Searcher::new(&case.rules, grid.size()).unwrap();
        prop_assert!(searcher.dfs(&grid, starts).unwrap().eq(order));
    }

    #[test]
    fn regions_split_the_free_cells_or_are_refused(series in series(standing(any_moves()))) {
        let mut searchers = searchers(&series[0].0);
        for (case, query) in &series {
            let (grid, vectors) = (case.grid(), case.vectors());
            let symmetric = vectors.iter().all(|&(down, right)| vectors.contains(&(-down, -right)));
            let (labels, sizes) = case.labels();
            for (isa, searcher) in &mut searchers {
                searcher.set_limit(query.limit);
                let mut found = vec![7; labels.values.len()];
                let count = searcher.labels(&grid, &mut found);
                let regions = searcher.regions(&grid).map(Vec::from_iter);
                prop_assert_eq!((count.is_ok(), regions.is_ok()), (symmetric, symmetric));
                if let (Ok(count), Ok(mut regions)) = (count, regions) {
                    prop_assert_eq!((count, &found), (sizes.len(), &labels.values), "{}", isa);
                    regions.sort_by_key(|region| labels[region.cell]);
                    let found = regions.iter().map(|region| (labels[region.cell], region.size));
                    prop_assert!(found.eq((1..).zip(sizes.iter().copied())), "{}", isa);
                }
            }
        }
    }

    #[test]
    fn the_diameter_is_the_greatest_of_all_distances(mut series in series(standing(any_moves()))) {
        let case = &mut series[0].0;
        // A search from every cell is slow.
        case.free.truncate(12);
        case.free.iter_mut().for_each(|row| row.truncate(18));
        let all = case.cells().flat_map(|cell| case.bfs(&[cell], 1).1.values);
        let expected = all.flatten().max().unwrap_or(0);
        prop_assert_eq!(searchers(case)[0].1.diameter(&case.grid()), Ok(expected));
    }

    #[test]
    fn the_shorthands_agree_with_a_queue(series in series(any_moves().prop_map(Rules::new))) {
        let (case, Query { starts, goals, .. }) = &series[0];
        let (grid, moves, goal) = (case.grid(), case.rules.moves(), goals.first().copied().unwrap_or_default());
        let query = Query { starts: starts.clone(), goals: vec![goal], limit: None };
        let moves_in = |route: &Option<Vec<_>>| route.as_ref().map(|route| route.len() as u32 - 1);

        let (mut search, route) = (Search::new(&grid, moves), case.route(&query));
        prop_assert_eq!(search.distances(starts).get(goal), moves_in(&route));
        prop_assert_eq!(search.distance(starts, goal), moves_in(&route));
        prop_assert_eq!(search.reach(starts).contains(goal), route.is_some());
        prop_assert_eq!(search.route(starts, goal), route);

        let route = Case { rules: Rules::falling(moves.clone()), ..case.clone() }.route(&query);
        let game = Falling::new(&grid, moves).unwrap();
        prop_assert_eq!(game.distance(starts, goal), moves_in(&route));
        prop_assert_eq!(game.route(starts, goal), route);
    }
}

#[test]
fn dfs_undoes_moves_past_the_first_256() {
    let moves = Moves::new((0..400).map(|at| (at / 20 - 10, at % 20 - 10)));
    let free = (0..15).map(|row| (0..40).map(|column| (row * column) % 7 == 1).collect()).collect();
    let case = Case { free, rules: Rules::new(moves) };
    let (grid, start, mut order) = (case.grid(), Point::new(1, 1), Vec::new());
    case.dfs(start, &mut case.table(false), &mut order);
    assert!(order.len() > 50);
    assert!(Search::new(&grid, case.rules.moves()).dfs(&[start]).eq(order));
}

#[test]
#[should_panic = "a 2x3 grid in a 3x2 searcher"]
fn a_grid_of_another_size_is_refused() {
    let size = Grid::new(3, 2).unwrap().size();
    Searcher::new(&Rules::default(), size).unwrap().distance(&Grid::new(2, 3).unwrap(), &[], &[]);
}

/// Corridors one cell wide that wind down the grid, with stubs and gaps at random, and a room at the
/// end. So the frontier is by turns one cell and many, and the distances run into thousands.
fn corridors() -> impl Strategy<Value = Vec<Vec<bool>>> {
    let flips = prop::collection::vec((0..80_usize, 0..90_usize), 0..12);
    (30..80_usize, 30..90_usize, 2..4_usize, any::<bool>(), flips).prop_map(
        |(rows, columns, pitch, upright, flips)| {
            let is_free = |row: usize, column: usize| {
                let turn = if (row / pitch).is_multiple_of(2) { columns - 1 } else { 0 };
                (row.is_multiple_of(pitch) || column == turn || row + 6 > rows)
                    != flips.contains(&(row, column))
            };
            match upright {
                false => (0..rows)
                    .map(|row| (0..columns).map(|column| is_free(row, column)).collect())
                    .collect(),
                true => (0..columns)
                    .map(|column| (0..rows).map(|row| is_free(row, column)).collect())
                    .collect(),
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn long_corridors_agree_with_a_queue(
        free in corridors(),
        rules in standing(prop::sample::select(vec![Moves::four(), Moves::eight()])),
        queries in prop::collection::vec((any::<[prop::sample::Index; 2]>(), prop::option::of(0..900_u32)), 4),
    ) {
        let case = Case { free, rules };
        let (order, _) = case.bfs(&[Point::new(0, 0), Point::new(0, 1)], 1);
        let mut searchers = searchers(&case);
        for (index, ([start, goal], limit)) in queries.into_iter().enumerate() {
            let start = if index % 2 == 0 { order[0] } else { *start.get(&order) };
            let query = Query { starts: vec![start], goals: vec![*goal.get(&order)], limit };
            check_journey(&mut searchers, &case, &query);
            check_fields(&mut searchers, &case, &query);
        }
    }
}
