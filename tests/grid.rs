//! The bitboard searches against plain ones that share no code with them.

mod common;

use std::collections::VecDeque;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use wallfall::Board;
use wallfall::grid::{Falling, Grid, Moves, Point, Search, SizeError};

#[derive(Clone, Debug)]
struct Case {
    free: Vec<Vec<bool>>,
    moves: Moves,
}

/// Some starts, and a goal.
type Query = (Vec<Point>, Point);

impl Case {
    fn grid(&self) -> Grid {
        Grid::from_rows(&self.free, true).unwrap()
    }

    fn cells(&self) -> impl Iterator<Item = Point> {
        let columns = self.free[0].len();
        (0..self.free.len() * columns).map(move |at| Point::new(at / columns, at % columns))
    }

    fn table<T: Clone>(&self, value: T) -> Vec<Vec<T>> {
        vec![vec![value; self.free[0].len()]; self.free.len()]
    }

    /// Whether `cell` is on the grid and free once the walls have fallen `fallen` rows.
    fn is_free(&self, cell: Point, fallen: usize) -> bool {
        let on_grid = cell.row < self.free.len() && cell.column < self.free[0].len();
        on_grid && (cell.row < fallen || self.free[cell.row - fallen][cell.column])
    }

    fn steps(&self, from: Point, fallen: usize) -> impl Iterator<Item = Point> {
        let step = move |&(down, right): &(i32, i32)| {
            let row = from.row.checked_add_signed(down as isize)?;
            Some(Point::new(row, from.column.checked_add_signed(right as isize)?))
        };
        self.moves.vectors().iter().filter_map(step).filter(move |&to| self.is_free(to, fallen))
    }

    /// The visiting order, and the distances.
    fn bfs(&self, starts: &[Point]) -> (Vec<Point>, Vec<Vec<Option<u32>>>) {
        let (mut order, mut distances) = (Vec::new(), self.table(None));
        let starts = starts.iter().filter(|&&start| self.is_free(start, 0));
        let mut queue: VecDeque<_> = starts.map(|&start| (start, 0)).collect();
        while let Some((cell, distance)) = queue.pop_front() {
            if distances[cell.row][cell.column].is_none() {
                distances[cell.row][cell.column] = Some(distance);
                order.push(cell);
                queue.extend(self.steps(cell, 0).map(|to| (to, distance + 1)));
            }
        }
        (order, distances)
    }

    fn dfs(&self, cell: Point, seen: &mut [Vec<bool>], order: &mut Vec<Point>) {
        if self.is_free(cell, 0) && !seen[cell.row][cell.column] {
            seen[cell.row][cell.column] = true;
            order.push(cell);
            self.steps(cell, 0).for_each(|to| self.dfs(to, seen, order));
        }
    }

    /// A BFS over (rows fallen, row, column).
    fn falling(&self, starts: &[Point], goal: Point) -> Option<u32> {
        let mut seen = vec![self.table(false); self.free.len() + 1];
        let starts = starts.iter().filter(|&&start| self.is_free(start, 0));
        let mut queue: VecDeque<_> = starts.map(|&start| (start, 0)).collect();
        while let Some((cell, second)) = queue.pop_front() {
            if cell == goal {
                return Some(second as u32);
            }
            for to in self.steps(cell, second) {
                let seen = &mut seen[self.free.len().min(second + 1)][to.row][to.column];
                if !*seen && (to == goal || self.is_free(to, second + 1)) {
                    *seen = true;
                    queue.push_back((to, second + 1));
                }
            }
        }
        None
    }

    /// The length of `route`, which must be legal when the walls fall `speed` rows a second.
    fn replay(&self, route: &[Point], (starts, goal): &Query, speed: usize) -> u32 {
        assert!(starts.contains(&route[0]) && route.last() == Some(goal), "{route:?}");
        for (second, step) in route.windows(2).enumerate() {
            assert!(self.is_free(step[0], speed * second), "crushed at {second} on {route:?}");
            assert!(self.steps(step[0], speed * second).any(|to| to == step[1]), "{route:?}");
        }
        route.len() as u32 - 1
    }
}

fn side() -> impl Strategy<Value = usize> {
    prop_oneof![select(&[1, 7, 8, 9, 63, 64, 65][..]), 1..24_usize]
}

fn any_moves() -> impl Strategy<Value = Moves> {
    let lists = &["4", "8", "8 stay", "4 stay", "jump2", "4 jump2", "knight", "stay", "1,0 0,1"];
    let vectors = |far: i32| vec((-far..=far, -far..=far), 0..6).prop_map(Moves::new);
    let any = || prop_oneof![vectors(2), vectors(10), vectors(70)];
    let both_ways = |moves: Moves| {
        Moves::new(
            moves.vectors().iter().flat_map(|&(down, right)| [(down, right), (-down, -right)]),
        )
    };
    prop_oneof![
        2 => select(&["4", "8"][..]).prop_map(|list| list.parse().unwrap()),
        2 => select(&lists[..]).prop_map(|list| list.parse().unwrap()),
        1 => any(),
        1 => any().prop_map(both_ways),
        1 => any().prop_map(|moves| moves.and(Moves::four())),
    ]
}

/// A case, and queries to put to it in a row. A few of their points are just off the grid.
fn case_and_queries() -> impl Strategy<Value = (Case, Vec<Query>)> {
    let density = select(&[0.0, 0.03, 0.15, 0.3, 0.4, 0.6][..]);
    (side(), prop_oneof![9 => side(), 1 => 120..200_usize], density).prop_flat_map(
        |(rows, columns, walls)| {
            let free = vec(vec(prop::bool::weighted(1.0 - walls), columns), rows);
            let case = (free, any_moves()).prop_map(|(free, moves)| Case { free, moves });
            let point = move || {
                prop_oneof![19 => (0..rows, 0..columns), 1 => (0..=rows, Just(columns))]
                    .prop_map_into()
            };
            (case, vec((vec(point(), 0..4), point()), 3))
        },
    )
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn every_query_agrees_with_a_queue((case, queries) in case_and_queries()) {
        let grid = case.grid();
        let mut search = Search::new(&grid, &case.moves);
        for query @ (starts, goal) in &queries {
            let (mut order, table) = case.bfs(starts);
            let expected = |cell: Point| *table.get(cell.row)?.get(cell.column)?;
            prop_assert_eq!(&search.bfs(starts).collect::<Vec<_>>(), &order);
            prop_assert_eq!(search.distance(starts, *goal), expected(*goal));
            let route = search.route(starts, *goal);
            prop_assert_eq!(route.map(|route| case.replay(&route, query, 0)), expected(*goal));

            let map = search.distances(starts);
            prop_assert!(case.cells().chain([*goal]).all(|cell| map.get(cell) == expected(cell)));
            let most = order.last().and_then(|&cell| expected(cell));
            let farthest = case.cells().find(|&cell| expected(cell) == most).zip(most);
            prop_assert_eq!(map.farthest(), farthest);

            let reach = search.reach(starts);
            prop_assert!(case.cells().all(|cell| reach.contains(cell) == expected(cell).is_some()));
            let mut cells: Vec<_> = reach.cells().collect();
            cells.sort();
            order.sort();
            prop_assert_eq!((reach.len(), cells), (order.len(), order));
        }
    }

    #[test]
    fn dfs_has_the_recursive_order((case, queries) in case_and_queries()) {
        let starts = &queries[0].0;
        let (mut seen, mut order) = (case.table(false), Vec::new());
        std::thread::scope(|scope| {
            let deep = std::thread::Builder::new().stack_size(64 << 20);
            let recurse = || starts.iter().for_each(|&at| case.dfs(at, &mut seen, &mut order));
            deep.spawn_scoped(scope, recurse).unwrap();
        });
        prop_assert!(Search::new(&case.grid(), &case.moves).dfs(starts).eq(order));
    }

    #[test]
    fn regions_split_the_free_cells_or_are_refused((case, queries) in case_and_queries()) {
        let (grid, vectors) = (case.grid(), case.moves.vectors());
        let mut search = Search::new(&grid, &case.moves);
        search.distance(&queries[0].0, queries[0].1);
        let regions = search.regions().map(Vec::from_iter);
        let symmetric = vectors.iter().all(|&(down, right)| vectors.contains(&(-down, -right)));
        prop_assert_eq!(regions.is_ok(), symmetric);
        if let Ok(regions) = regions {
            let mut seen = case.table(false);
            for region in regions {
                let (mut stack, mut size) = (vec![region.cell], 0);
                while let Some(cell) = stack.pop() {
                    if !std::mem::replace(&mut seen[cell.row][cell.column], true) {
                        size += 1;
                        stack.extend(case.steps(cell, 0));
                    }
                }
                prop_assert_eq!(region.size, size);
            }
            prop_assert_eq!(seen, case.free.clone());
            let starts = &queries[1].0;
            prop_assert_eq!(search.reach(starts).len(), case.bfs(starts).0.len());
        }
    }

    #[test]
    fn falling_walls_agree_with_a_queue((case, queries) in case_and_queries()) {
        let grid = case.grid();
        let game = Falling::new(&grid, &case.moves).unwrap();
        let query @ (starts, goal) = &queries[0];
        let expected = case.falling(starts, *goal);
        prop_assert_eq!(game.distance(starts, *goal), expected);
        prop_assert_eq!(game.route(starts, *goal).map(|route| case.replay(&route, query, 1)), expected);
    }

    #[test]
    fn the_standard_game_agrees_with_the_board(boards in vec(common::any_board(), 20)) {
        for board in boards.into_iter().chain([Board::from_bits(common::SLOWEST)]) {
            let grid = Grid::from_fn(8, 8, |at| board.bits() >> (8 * at.row + at.column) & 1 == 0);
            let grid = grid.unwrap();
            let game = Falling::new(&grid, &"8 stay".parse().unwrap()).unwrap();
            let seconds = game.distance(&[Point::new(7, 0)], Point::new(0, 7));
            prop_assert_eq!(seconds, board.seconds().map(u32::from), "{:?}", board);
        }
    }
}

#[test]
fn a_million_cell_corridor_is_safe_both_ways_round() {
    for (rows, columns) in [(1, 1_000_000), (1_000_000, 1)] {
        let grid = Grid::new(rows, columns).unwrap();
        let (start, end) = ([Point::new(0, 0)], Point::new(rows - 1, columns - 1));
        let mut search = Search::new(&grid, &Moves::four());
        assert_eq!(search.dfs(&start).enumerate().last(), Some((999_999, end)));
        assert_eq!(search.distance(&start, end), Some(999_999));
    }
}

#[test]
fn the_longest_vectors_go_nowhere() {
    let grid = Grid::new(3, 3).unwrap();
    let moves = Moves::new([(i32::MIN, i32::MAX), (0, i32::MIN), (1, 1)]);
    let (start, goal) = ([Point::new(0, 0), Point::new(usize::MAX, 0)], Point::new(2, 2));
    let mut search = Search::new(&grid, &moves);
    assert_eq!(search.reach(&start).len(), 3);
    assert!(search.regions().is_err());
    assert_eq!(Falling::new(&grid, &moves).unwrap().distance(&start, goal), Some(2));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for (rows, columns) in [(32_769, 32_768), (1, Grid::MAX_SIDE + 1), (usize::MAX, usize::MAX)] {
        assert_eq!(Grid::new(rows, columns), Err(SizeError::TooLarge { rows, columns }));
    }
    assert_eq!(Grid::new(0, 5), Err(SizeError::Empty));
    let ragged = SizeError::Ragged { row: 2, found: 1, expected: 2 };
    assert_eq!(Grid::from_rows(&["..", "..", "."], b'.'), Err(ragged));
    let tall = Grid::new(100_000, 1).unwrap();
    let refusal = SizeError::TooLargeToFall { rows: 100_000, columns: 1 };
    assert_eq!(Falling::new(&tall, &Moves::four()).err(), Some(refusal));
}

#[test]
fn move_lists_parse_in_order() {
    let vectors = |list: &str| list.parse().map(|moves: Moves| moves.vectors().to_vec());
    assert_eq!(vectors(" 0,1 (-3, +2)\tSTAY 0,1 "), Ok(vec![(0, 1), (-3, 2), (0, 0)]));
    assert_eq!(vectors("4 8"), vectors("8"));
    for bad in ["", "5", "1,", "1,2,3", "(1,2", "4 rook", "0,99999999999"] {
        assert!(vectors(bad).is_err(), "{bad:?}");
    }
}
